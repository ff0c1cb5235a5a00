"""Finds the options that a model's answer key means. A key that could mean two things is refused."""

import re
from collections.abc import Sequence
from unicodedata import normalize

LETTERS = "ABCDEFGH"
_LABELLED = re.compile(r"\s*[(（]?([A-Ha-hＡ-Ｈ])(?:[)）、．：]|[.:](?=\s|[^\x00-\x7f]))\s*(\S.*)")
_LETTER = re.compile(r"(?:option|选项)?\(?([a-h])[).]?", re.IGNORECASE)
_LETTERS = re.compile(r"[A-H](?:(?:[,;、&和]|and)?[A-H])+")


def plain(text: str) -> str:
    """Without the differences of width, spacing and markup that do not change an answer."""
    return re.sub(r"[\s$`]|\*\*|[.。]\s*$", "", normalize("NFKC", text)).replace("−", "-")


def _index(letter: str) -> int:
    return LETTERS.index(plain(letter).upper())


def unlabelled(options: Sequence[str]) -> list[str]:
    """Drops the "A. ", "B. " with which a model may have begun every option."""
    matches = [_LABELLED.fullmatch(option) for option in options]
    texts = [match[2] for place, match in enumerate(matches) if match and _index(match[1]) == place]
    return texts if len(texts) == len(options) else list(options)


def resolve(key: str, options: Sequence[str]) -> set[int]:
    """The indexes, from 0, for a letter, several letters, an option's text, or a letter and its text."""
    text, texts = plain(key), [plain(option) for option in options]
    matches = [n for n, option in enumerate(texts) if option == text]
    letters = [letter[1]] if (letter := _LETTER.fullmatch(text)) else []
    if not letters and not matches:
        matches = [n for n, option in enumerate(texts) if option.casefold() == text.casefold()]
        letters = re.findall("[A-H]", text) if _LETTERS.fullmatch(text) else []
    readings = {frozenset([n]) for n in matches}
    if letters and max(map(_index, letters)) < len(options):
        readings.add(frozenset(map(_index, letters)))
    if (both := _LABELLED.fullmatch(key)) and texts[_index(both[1]) :][:1] == [plain(both[2])]:
        readings.add(frozenset([_index(both[1])]))
    if len(readings) != 1:
        raise ValueError(
            f'The answer "{key}" does not name exactly one option. Give its letter and its text, such as '
            f'"A. {options[0]}", or word the options so that none is a bare letter.'
        )
    return set(readings.pop())
