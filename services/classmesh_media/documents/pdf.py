"""Reads a PDF with PDFium: pdf_page gives its lines, and pdf_layout makes paragraphs of them."""

import re
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from classmesh.platform.errors import invalid
from classmesh.prose import LOST_FORMULA
from classmesh_media.documents.document import MOST_CHARACTERS, MOST_PAGES, Document, damaged, too_long
from classmesh_media.documents.pdf_layout import blocks_of
from classmesh_media.documents.pdf_page import Page
from classmesh_media.documents.pdf_tables import with_tables

_MADE_UP_TITLE = re.compile(
    r"untitled|^about:|://|microsoft |powerpoint|^(document|slide|presentation) ?\d*$|\.\w{2,4}$"
)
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
    pages, scanned, broken, loose, characters = [], [], [], [], 0
    for number in range(1, len(pdf) + 1):
        try:
            with closing(pdf[number - 1]) as page:
                lines = (reader := Page(page, number)).lines()
                text = "".join(line.text for line in lines)
                if reader.unmapped:
                    broken.append(number)
                    continue
                if sum(map(str.isalpha, text[:1000])) < _FEWEST_LETTERS and _is_picture(page):
                    scanned.append(number)
                lines, lost = with_tables(lines, reader)
                loose += [number] * lost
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
    blocks = blocks_of(pages, {mark.get_title(): mark.level for mark in pdf.get_toc(max_depth=4)})
    formulas = sorted({block.page for block in blocks if LOST_FORMULA in block.text})
    gaps = [
        f"{what}: {'page' if len(numbers) == 1 else 'pages'} {_ranges(numbers)}."
        for what, numbers in (
            ("Scanned, with no text to read", scanned),
            ("Damaged or unreadable", broken),
            ("Formulas that could not be read are left out", formulas),
            ("Tables read as loose text", loose),
        )
        if numbers
    ]
    title = pdf.get_metadata_value("Title").strip()
    return Document(blocks, "" if _MADE_UP_TITLE.search(title.lower()) else title, len(pdf), gaps)


def _is_picture(page: Any) -> bool:
    width, height = page.get_size()
    bounds = [each.get_bounds() for each in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE])]
    return bool(
        sum((right - left) * (top - bottom) for left, bottom, right, top in bounds) > width * height / 4
    )


def _ranges(numbers: list[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
