"""Joining lines of text, in scripts with spaces and without."""

import regex

_UNSPACED = regex.compile(r"[\p{Han}\p{Hira}\p{Kana}\p{Thai}\u3000-\u303f\uff00-\uffef]")
_END = regex.compile(r"[.!?:;。！？：；؟।…][\"'”’)）」]*$")
BULLET = regex.compile(r"\s*(?:[•●○◦▪■□❒❑‣⁃∙❖➢✓\ue000-\uf8ff]\s*|[-–*]\s+)")
_NUMBER = regex.compile(r"\s*\(?(?:\d{1,2}|[a-z])[.)]\s")


def unspaced(character: str) -> bool:
    return bool(_UNSPACED.match(character))


def joined(before: str, after: str) -> list[str]:
    """The pieces of two lines as one, so that a long paragraph is not copied for each line."""
    return [before, "" if unspaced(before[-1:]) and unspaced(after[:1]) else " ", after]


def ends_sentence(text: str) -> bool:
    return bool(_END.search(text[-6:]))


def is_item(line: str) -> bool:
    return bool(BULLET.match(line) or _NUMBER.match(line))
