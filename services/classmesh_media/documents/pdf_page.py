"""Makes lines of the glyphs on a page of a PDF."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from statistics import median_high
from typing import Any

import pypdfium2.raw as pdfium

from classmesh_media.documents.pdf_layout import HYPHEN, Line, Span
from classmesh_media.documents.pdf_maths import LEVEL, LOST, LOWERED, RAISED, note_number, written

# PDFium puts no line break after a hyphen that ends a line.
_LINE = re.compile(rf"[^\s{HYPHEN}](?:[^\r\n{HYPHEN}]*[^\s{HYPHEN}])?{HYPHEN}?")
_BOLD = re.compile(r"Bold|Black|Heavy|Demi|-Medi|CMBX|SFBX|CMB10")
_LARGE_SIGNS = re.compile("CMEX|MathExtension|[tp]xex|MTEX|esint")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff\ufb1d-\ufefc]")
_PRESENTATION_FORM = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]")
_UNMAPPED = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
# A piece of a tall bracket, or a sign with no Unicode that is neither a bullet nor part of a word.
_LOST_SIGN = re.compile(
    r"[\uf8e5-\uf8fe\u239b-\u23b3]|(?<=[^\na-z])[\x00\x01\x03-\x08\x0b\x0c\x0e-\x1f](?![a-z]{2})"
)
_NO_MARKS = str.maketrans(RAISED + LOWERED + LEVEL, "\0\0\0")
_LOOSE_ACCENT = re.compile("([¨´`ˆ˜])([aeiouyn])", re.IGNORECASE)
_ACCENTS = dict(zip("¨´`ˆ˜", "\u0308\u0301\u0300\u0302\u0303", strict=True))

# A vertical rule: where it stands, its foot and its top.
Rule = tuple[float, float, float]
# Its place in the page's text, and its origin.
_Glyph = tuple[int, float, float]


class Page:
    def __init__(self, page: Any, number: int) -> None:
        self._page, self._number = page, number
        self._text = ""
        # Its fonts do not say which characters they draw.
        self.unmapped = False
        _, self._bottom, _, self._top = page.get_bbox()
        self._text_page = page.get_textpage()
        self._raw = self._text_page.raw

    def lines(self) -> list[Line]:
        # One by one, so that a place in the text is also a character's index.
        unicode = pdfium.FPDFText_GetUnicode
        codes = [unicode(self._raw, at) for at in range(self._text_page.count_chars())]
        text = self._mended("".join([chr(code) if code < 0x110000 else LOST for code in codes]))
        self.unmapped = len(_UNMAPPED.findall(text)) > len(text) / 3
        self._text = _LOST_SIGN.sub(LOST, text).translate(_NO_MARKS)
        lines = [self._line(glyphs) for glyphs in self._rows()]
        notes = {note_number(line.text) for line in lines}
        for line in lines:
            for span in line.spans:
                span.text = _readable(written(span.text, notes))
            line.text = " ".join(span.text for span in line.spans)
        return lines

    @cached_property
    def rules(self) -> list[Rule]:
        bounds = (path.get_bounds() for path in self._page.get_objects([pdfium.FPDF_PAGEOBJ_PATH]))
        return [((left + right) / 2, foot, top) for left, foot, right, top in bounds if right - left < 4]

    def _rows(self) -> Iterator[list[_Glyph]]:
        """The glyphs of each line. PDFium also breaks a line at a superscript or a fraction."""
        x, y, origin = ctypes.c_double(), ctypes.c_double(), pdfium.FPDFText_GetCharOrigin
        row: list[_Glyph] = []
        size = 0.0
        for match in _LINE.finditer(self._text):
            glyphs = []
            for at, character in enumerate(match.group(), match.start()):
                if character != " ":
                    origin(self._raw, at, x, y)
                    glyphs.append((at, x.value, y.value))
            at, left, baseline = glyphs[0]
            if (
                row
                and left > max(row[0][1], row[-1][1] - 2.5 * size)
                and abs(baseline - row[0][2]) < 0.8 * size
            ):
                row += glyphs
                continue
            if row:
                yield row
            row, size = glyphs, max(self._size(at), self._size(glyphs[len(glyphs) // 2][0]))
        if row:
            yield row

    def _line(self, glyphs: list[_Glyph]) -> Line:
        letters = [glyph for glyph in glyphs if self._text[glyph[0]].isalpha()] or glyphs
        samples = letters[0], letters[len(letters) // 2], letters[-1]
        size = sorted(self._size(at) for at, _, _ in samples)[1]
        baseline = sorted(y for _, _, y in samples)[1]
        cuts = [
            place
            for place, (before, after) in enumerate(pairwise(glyphs), 1)
            if after[1] - before[1] > (0.8 if after[0] > before[0] + 1 else 1.3) * size
            and self._parted(before, after, size)
        ]
        spans = [self._span(glyphs[start:end]) for start, end in pairwise([0, *cuts, len(glyphs)])]
        return Line(
            text=spans[0].text,
            page=self._number,
            left=min(span.left for span in spans),
            right=max(span.right for span in spans),
            baseline=baseline,
            size=size,
            bold=all(_BOLD.search(self._font(at)) for at, _, _ in samples),
            marginal=not 0.12 < (baseline - self._bottom) / (self._top - self._bottom or 1) < 0.88,
            spans=spans,
        )

    def _parted(self, before: _Glyph, after: _Glyph, size: float) -> bool:
        """By a wide gap, or by a narrower one with a table's rule in it."""
        end, (_, start, y) = self._box(before[0])[2], after
        if not 0.45 * size < start - end <= 0.85 * size:
            return start - end > 0.85 * size
        return any(end < x < start and foot <= y <= top for x, foot, top in self.rules)

    def _span(self, glyphs: list[_Glyph]) -> Span:
        places, xs, ys = zip(*glyphs, strict=True)
        left, right = (self._box(places[xs.index(x)]) for x in (min(xs), max(xs)))
        text, baseline = self._text[places[0] : places[-1] + 1], ys[0]
        # Text that runs up the page, or from right to left, is taken as it comes.
        if max(ys) - min(ys) > 0.7 and not _RIGHT_TO_LEFT.search(text) and self._upright(places[0]):
            text, baseline = self._with_scripts(glyphs)
        return Span(" ".join(text.split()), left[0], right[2], baseline)

    def _with_scripts(self, glyphs: list[_Glyph]) -> tuple[str, float]:
        sizes = [self._size(at) for at, _, _ in glyphs]
        usual = median_high(sizes)
        size = max(each for each in sizes if each <= 1.7 * usual) or 1
        baseline = median_high(y for (_, _, y), each in zip(glyphs, sizes, strict=True) if each > 0.8 * size)
        pieces, before, level, height = [], glyphs[0][0], "", 0.0
        for (at, x, y), own in zip(glyphs, sizes, strict=True):
            character, rise = self._text[at], (y - baseline) / size
            small = own < 0.86 * size
            now = RAISED if small and rise > 0.15 else LOWERED if small and rise < -0.07 else ""
            # A fraction, a limit, a big bracket, or a script that has a script or stands over another.
            stacked = now and level and abs(rise - height) > 0.07
            moved = abs(rise) > (0.75 if now else 0.3) and abs(rise - height) > 0.07
            if stacked or character in "∑∏∫" or (moved and unicodedata.category(character) != "Mn"):
                character = f"{LOST} {character}"
            between = self._text[before + 1 : at]
            # PDFium adds spaces and line breaks around scripts, so there the gap itself decides.
            if between and (now or level or "\n" in between):
                between = " " * (not (now and level) and x - self._box(before)[2] > 0.17 * size)
            pieces += [LEVEL * bool(level and now != level), between, now * (now != level), character]
            before, level, height = at, now, rise
        return "".join(pieces) + LEVEL * bool(level), baseline

    def _box(self, at: int) -> tuple[float, float, float, float]:
        box = pdfium.FS_RECTF()
        pdfium.FPDFText_GetLooseCharBox(self._raw, at, box)
        return box.left, box.bottom, box.right, box.top

    def _upright(self, at: int) -> bool:
        matrix = pdfium.FS_MATRIX()
        pdfium.FPDFText_GetMatrix(self._raw, at, matrix)
        return bool(abs(matrix.b) <= 0.001 * abs(matrix.a))

    def _mended(self, text: str) -> str:
        def lam_alef(pair: re.Match[str]) -> str:
            # The two letters of a ligature share a box, and PDFium gives them in the wrong order.
            one, other = (self._text_page.get_charbox(pair.start() + step) for step in (0, 1))
            return pair.group()[::-1] if one == other else pair.group()

        def slanted(sign: re.Match[str]) -> str:
            # LaTeX's symbol fonts have slanted inequalities, and the stroke of "≠", at these codes.
            font = self._font(sign.start())
            if sign.group() == "6" and re.search("CMSY|MathSymbols", font):
                return "\u0338"
            return {"6": "≤", ">": "≥"}[sign.group()] if "MSAM" in font else sign.group()

        def large(sign: re.Match[str]) -> str:
            # TeX keeps its sums, integrals, roots and tall brackets at the codes of letters.
            return LOST if _LARGE_SIGNS.search(self._font(sign.start())) else sign.group()

        text = re.sub(r"[PQRSXYZ\[\\!ˆp-v](?<![a-z].)(?![a-z]{2})", large, text)
        return re.sub("[6>]", slanted, re.sub("[اأإآ]ل", lam_alef, text))

    def _font(self, at: int) -> str:
        name = ctypes.create_string_buffer(128)
        pdfium.FPDFText_GetFontInfo(self._raw, at, name, len(name), None)
        return name.value.decode("latin-1")

    def _size(self, at: int) -> float:
        matrix = pdfium.FS_MATRIX()
        pdfium.FPDFText_GetMatrix(self._raw, at, matrix)
        return round(float(pdfium.FPDFText_GetFontSize(self._raw, at)) * math.hypot(matrix.c, matrix.d), 1)


def _readable(text: str) -> str:
    if text.isascii():
        return text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    text = _PRESENTATION_FORM.sub(lambda form: unicodedata.normalize("NFKC", form.group()), text)
    text = re.sub("\u0338(.)", "\\1\u0338", text)
    # In Arabic, PDFium puts a vowel sign before its letter, and the space after a Latin word before it.
    text = re.sub(" ([\u064b-\u0652])(.)", r"\2\1", text)
    text = re.sub("(?<=[A-Za-z])(?=[\u0621-\u064a])", " ", text)
    text = _LOOSE_ACCENT.sub(lambda pair: pair.group(2) + _ACCENTS[pair.group(1)], text)
    return unicodedata.normalize("NFC", text) or "\ufffd"
