"""Small PDF and DOCX files, made to order."""

import ctypes
import io

import pypdfium2
import pypdfium2.raw as pdfium


def pdf(*pages):
    """Each page is a list of (x, y, text), with an optional size and font; None makes a scanned page."""
    document = pypdfium2.PdfDocument.new()
    for lines in pages:
        page = document.new_page(600, 800)
        if lines is None:
            picture = pypdfium2.PdfImage.new(document)
            picture.set_bitmap(pypdfium2.PdfBitmap.new_native(8, 8, pdfium.FPDFBitmap_Gray))
            picture.set_matrix(pypdfium2.PdfMatrix().scale(600, 800))
            page.insert_obj(picture)
        for x, y, text, *style in lines or []:
            size, font = style or (10, "Helvetica")
            line = pdfium.FPDFPageObj_NewTextObj(document, font.encode(), size)
            wide = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le"))
            pdfium.FPDFText_SetText(line, ctypes.cast(wide, pdfium.FPDF_WIDESTRING))
            pdfium.FPDFPageObj_Transform(line, 1, 0, 0, 1, x, y)
            pdfium.FPDFPage_InsertObject(page, line)
        page.gen_content()
    return saved(document)


def column(x, y, *texts):
    return [(x, y - 12 * number, text) for number, text in enumerate(texts)]


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()
