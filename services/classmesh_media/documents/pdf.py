"""Reads a PDF's lines with PDFium. pdf_layout makes paragraphs of them."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from classmesh.platform.errors import invalid
from classmesh_media.documents.document import MOST_CHARACTERS, MOST_PAGES, Document, damaged, too_long
from classmesh_media.documents.pdf_layout import HYPHEN, Line, blocks_of

# PDFium puts no line break after a hyphen that ends a line.
_LINE = re.compile(rf"[^\s{HYPHEN}](?:[^\r\n{HYPHEN}]*[^\s{HYPHEN}])?{HYPHEN}?")
_BOLD = re.compile(r"Bold|Black|Heavy|Demi|-Medi|CMBX|SFBX|CMB10")
_PRESENTATION_FORM = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]")
_UNMAPPED = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_BRACKET_PIECE = re.compile("[\uf8e5-\uf8fe]")
_LOOSE_ACCENT = re.compile("([¨´`ˆ˜])([aeiouyn])", re.IGNORECASE)
_ACCENTS = dict(zip("¨´`ˆ˜", "\u0308\u0301\u0300\u0302\u0303", strict=True))
_MADE_UP_TITLE = re.compile(r"untitled|microsoft |powerpoint|^(document|slide|presentation) ?\d*$|\.\w{2,4}$")
# A page with a picture and fewer letters than this holds at most a stamp or a page number.
_FEWEST_LETTERS = 25


def read_pdf(path: Path) -> Document:
    try:
        pdf = pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            message = "This PDF is protected by a password. Save a copy without the password, and use that."
            raise invalid("FILE_LOCKED", message) from None
        raise damaged("PDF") from None
    if len(pdf) > MOST_PAGES:
        message = f"This PDF has {len(pdf):,} pages, and the limit is {MOST_PAGES:,}. Split it into parts."
        raise invalid("FILE_TOO_LONG", message)
    pages, scanned, broken, characters = [], [], [], 0
    for number in range(1, len(pdf) + 1):
        try:
            with closing(pdf[number - 1]) as page:
                lines = list(_Page(page, number).lines())
                text = "".join(line.text for line in lines)
                if len(_UNMAPPED.findall(text)) > len(text) / 3:
                    broken.append(number)
                    continue
                if sum(map(str.isalpha, text[:1000])) < _FEWEST_LETTERS and _is_picture(page):
                    scanned.append(number)
        except pypdfium2.PdfiumError:
            broken.append(number)
            continue
        pages.append(lines)
        if (characters := characters + len(text)) > MOST_CHARACTERS:
            raise too_long()
    if scanned and all(not lines or lines[0].page in scanned for lines in pages):
        message = (
            "This PDF is a scan: its pages are pictures with no text. Run it through OCR, and try again."
        )
        raise invalid("FILE_SCANNED", message)
    if broken and not characters:
        message = "This PDF's pages or fonts are damaged, so its text cannot be read. Export it again."
        raise invalid("FILE_DAMAGED", message)
    gaps = [
        f"{what}: {'page' if len(numbers) == 1 else 'pages'} {_ranges(numbers)}."
        for what, numbers in (("Scanned, with no text to read", scanned), ("Damaged or unreadable", broken))
        if numbers
    ]
    bookmarks = {mark.get_title(): mark.level for mark in pdf.get_toc(max_depth=4)}
    title = pdf.get_metadata_value("Title").strip()
    return Document(
        blocks_of(pages, bookmarks), "" if _MADE_UP_TITLE.search(title.lower()) else title, len(pdf), gaps
    )


def _is_picture(page: Any) -> bool:
    width, height = page.get_size()
    bounds = [each.get_bounds() for each in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])]
    return bool(
        sum((right - left) * (top - bottom) for left, bottom, right, top in bounds) > width * height / 4
    )


def _ranges(numbers: list[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


class _Page:
    def __init__(self, page: Any, number: int) -> None:
        self._number = number
        _, self._bottom, _, self._top = page.get_bbox()
        self._text_page = page.get_textpage()
        self._raw = self._text_page.raw

    def lines(self) -> Iterator[Line]:
        # One by one, so that a place in the text is also a character's index.
        unicode = pdfium.FPDFText_GetUnicode
        codes = [unicode(self._raw, at) for at in range(self._text_page.count_chars())]
        text = self._mended("".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes]))
        for match in _LINE.finditer(_BRACKET_PIECE.sub(" ", text)):
            first, last = match.start(), match.end() - 1
            letters = [at for at in range(first, last + 1) if text[at].isalpha()] or [first]
            samples = letters[0], letters[len(letters) // 2], letters[-1]
            boxes = [self._text_page.get_charbox(at, loose=True) for at in (first, last, *samples)]
            baseline = sorted(map(self._baseline, samples))[1]
            yield Line(
                text=_readable(match.group()),
                page=self._number,
                left=min(box[0] for box in boxes),
                right=max(box[2] for box in boxes),
                baseline=baseline,
                size=sorted(map(self._size, samples))[1],
                bold=all(_BOLD.search(self._font(at)) for at in samples),
                marginal=not 0.12 < (baseline - self._bottom) / (self._top - self._bottom or 1) < 0.88,
            )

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

        return re.sub("[6>]", slanted, re.sub("[اأإآ]ل", lam_alef, text))

    def _font(self, at: int) -> str:
        name = ctypes.create_string_buffer(128)
        pdfium.FPDFText_GetFontInfo(self._raw, at, name, len(name), None)
        return name.value.decode("latin-1")

    def _size(self, at: int) -> float:
        matrix = pdfium.FS_MATRIX()
        pdfium.FPDFText_GetMatrix(self._raw, at, matrix)
        return round(float(pdfium.FPDFText_GetFontSize(self._raw, at)) * math.hypot(matrix.c, matrix.d), 1)

    def _baseline(self, at: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._raw, at, x, y)
        return y.value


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
