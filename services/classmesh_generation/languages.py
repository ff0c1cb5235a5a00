"""Which language a lesson is in, and whether a model has kept to it."""

from contextlib import suppress

from babel import Locale, UnknownLocaleError

from classmesh.language import base_language, detect_language, language_tag
from classmesh_generation.text import folded, size

_ENOUGH_TO_TELL = 60
# Models drift into these, and no neighbouring language is mistaken for them.
_DISTINCT = {"en", "zh"}
_SAME = {"yue": "zh", "lzh": "zh", "sco": "en"}


def strays(text: str, language: str) -> bool:
    """Whether a text is plainly in another language. Close relatives, such as Malay and Indonesian, pass."""
    if size(text) < _ENOUGH_TO_TELL:
        return False
    pair = {_SAME.get(base, base) for base in map(base_language, (language, detect_language(text)))}
    return len(pair) == 2 and bool(pair & _DISTINCT)


def chosen_language(claimed: str, topic: str, expected: str, titles: str, sources: set[str]) -> str:
    """The language that the outline claims, if the request bears it out; otherwise the request's own."""
    try:
        tag = language_tag(claimed)
    except ValueError:
        return expected
    base = base_language(tag)
    if _names(topic, base, base_language(expected)):
        return tag
    drifted = base == "en" or base in map(base_language, sources)
    if base == base_language(expected) or drifted or base != base_language(detect_language(titles)):
        return expected
    # A topic of a word or two can fool the detector, and not the model.
    return tag


def _names(topic: str, language: str, written_in: str) -> bool:
    names = {"mandarin", "汉语", "漢語"} if language == "zh" else set()
    for locale in {written_in, language, "en"}:
        with suppress(UnknownLocaleError, ValueError, KeyError):
            name = folded(Locale(locale).languages[language])
            # The stem covers endings, as in "на английском"; Chinese says 英文 as well as 英语.
            names |= {name[:-2] if len(name) > 8 else name, name.replace("语", "文")}
    return any(name in folded(topic) for name in names)
