"""Comparing and trimming text in any script."""

import unicodedata

import regex

UNSPACED = r"\p{Han}\p{Hira}\p{Kana}\p{Thai}"
_TERM = regex.compile(rf"(?P<run>[{UNSPACED}]+)|[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]+", regex.V1)


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def terms(text: str) -> list[str]:
    """Its words. Where a script has no spaces, each pair of characters counts as one."""
    found = []
    for match in _TERM.finditer(folded(text)):
        word = match[0]
        found += [word[at : at + 2] for at in range(max(1, len(word) - 1))] if match["run"] else [word]
    return found


def size(text: str) -> int:
    """Bytes, which follow tokens and reading time across scripts better than characters do."""
    return len(text.encode())


def clipped(text: str, most: int) -> str:
    if size(text) <= most:
        return text
    return text.encode()[: max(0, most - 3)].decode(errors="ignore").rstrip() + "…"
