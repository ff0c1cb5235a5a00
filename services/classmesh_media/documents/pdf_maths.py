"""Writes down the raised and lowered glyphs of a PDF, and marks the mathematics that cannot be read."""

import re
from collections.abc import Collection

import regex

from classmesh.prose import LOST_FORMULA

# In a line's text: a glyph that cannot be read, and the brackets around a superscript or a subscript.
LOST, RAISED, LOWERED, LEVEL = "\ufffd", "\x03", "\x04", "\x05"

_PLAIN = "0123456789+-−"
_SMALL = {RAISED: str.maketrans(_PLAIN, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"), LOWERED: str.maketrans(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋")}
_FULL_SIZE = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻₀₁₂₃₄₅₆₇₈₉₊₋", "0123456789+-" * 2)
_ESCAPES = str.maketrans({"\\": r"\backslash ", "~": r"\sim "} | {each: f"\\{each}" for each in "{}%&#_$"})
_CJK = r"\p{Han}\p{Hira}\p{Kana}\p{Hang}\u3000-\u303f\uff00-\uffef"
_SCRIPT = re.compile(f"([{RAISED}{LOWERED}])([^{LEVEL}]*){LEVEL}")
_TOKEN = regex.compile(rf"[^\s{_CJK}]+")
_NOTE = re.compile(rf"{RAISED}(\d{{1,3}}){LEVEL} ?(?=\w\w|[\"“])")
_NOTE_MARK = regex.compile(rf"(?<=\p{{L}}{{4}}|\d[.,]?\d{{3}}|[.,;:?”%{_CJK}]){RAISED}(\d+){LEVEL}")
_ORDINAL = re.compile(f"{RAISED}(st|nd|rd|th|er|[*∗†‡®™°′♠♢♡♣]+){LEVEL}")
_WORD = r"\(?(?:\p{L}\p{Ll}{2,}(?:[-'’]\p{L}+)*|[Ii][fnst]|o[fnr]|[Ww]e|to|as|be|by|an)\)?[.,:;?]?"
# Whatever stands between words, list marks and the numbers of equations.
_SYMBOLS = regex.compile(
    rf"(?<![^\s{_CJK}])(?:(?!(?:{_WORD}|\(\d\)|^\d+[.)]|^-|–)(?![^\s{_CJK}]))[^\s{_CJK}]+\s*)+"
)


def note_number(line: str) -> str:
    """The number of the footnote that a line begins, if it begins one."""
    return match[1] if (match := _NOTE.match(line)) else ""


def written(line: str, notes: Collection[str]) -> str:
    """With small digits in Unicode, other scripts in LaTeX, and the page's footnotes as in Markdown."""
    if LEVEL not in line:
        return line
    if note := _NOTE.match(line):
        line = f"[^{note[1]}]: {line[note.end() :]}"
    line = _NOTE_MARK.sub(lambda mark: f"[^{mark[1]}]" if mark[1] in notes else mark[0], line)
    line = _ORDINAL.sub(r"\1", line)
    return _TOKEN.sub(lambda token: _token(token[0]), line)


def _token(token: str) -> str:
    scripts = _SCRIPT.findall(token)
    if LOST in token or all(not text.strip(_PLAIN) for _, text in scripts):
        small = _SCRIPT.sub(lambda script: script[2].translate(_SMALL[script[1]]), token)
        return re.sub(f"[{RAISED}{LOWERED}{LEVEL}]", "", small)
    body = token.rstrip(".,;:?")
    latex = _SCRIPT.sub(lambda s: f"{'^' if s[1] == RAISED else '_'}{{{s[2]}}}", body.translate(_ESCAPES))
    return f"${latex}${token[len(body) :]}"


def displayed(text: str) -> str:
    """A line of nothing but mathematics, as one formula."""
    parts = text.split("$")
    parts[::2] = [
        re.sub(r"(?<![\\A-Za-z])([A-Za-z][a-z]{2,})", r"\\text{ \1 }", part.translate(_ESCAPES))
        for part in parts[::2]
    ]
    latex = "".join(parts)
    for sign, small in (("^", "[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻]+"), ("_", "[₀-₋]+")):
        latex = re.sub(small, rf"{sign}{{\g<0>}}", latex)
    return f"$${latex.translate(_FULL_SIZE)}$$"


def with_losses_marked(text: str) -> str:
    """Half a formula is a wrong formula, so all the symbols around a lost glyph go with it."""

    def marked(run: regex.Match[str]) -> str:
        symbols = run[0].rstrip().rstrip(".,:;?")
        return LOST_FORMULA + run[0][len(symbols) :] if LOST in symbols else run[0]

    return _SYMBOLS.sub(marked, text).replace(LOST, LOST_FORMULA) if LOST in text else text
