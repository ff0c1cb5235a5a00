import json
import zipfile
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from hypothesis import given, settings
from hypothesis import strategies as st

from classmesh.platform.errors import ClassmeshError
from classmesh_media.documents.document import LONGEST_PASSAGE, Block, Document, passages_of
from classmesh_media.documents.reading import read_file
from tests.media.files import column, pdf, saved

CORPUS = Path(__file__).parents[3] / "shared/corpus"
needs_corpus = pytest.mark.skipif(not CORPUS.exists(), reason="The shared corpus is not beside the checkout.")
PAGE = pdf(column(50, 700, "One page of words, which is long enough to count."))


@pytest.fixture
def read(tmp_path):
    def read(name, data):
        (tmp_path / "file").write_bytes(data)
        return read_file(tmp_path / "file", name)

    return read


def texts(reading):
    return [passage.text for passage in reading.passages]


def test_a_pdf_in_two_columns_becomes_paragraphs_under_headings(read):
    def page(number, *lines):
        return [(50, 770, "Biology for schools"), *lines, (300, 30, f"Page {number}")]

    reading = read(
        "leaves.pdf",
        pdf(
            page(
                1,
                (50, 690, "Leaves", 20, "Helvetica"),
                (50, 660, "1.1 Making food", 10, "Helvetica-Bold"),
                *column(
                    50,
                    640,
                    "Plants make their food by means of photo-",
                    "synthesis, which is a process that is well-",
                    "known to every gardener and that takes place",
                ),
                *column(320, 640, "in the green parts of every well-known plant.", "It needs light."),
                *column(
                    320,
                    600,
                    "Water rises from the roots through narrow",
                    "tubes in the stem until it finally reaches the",
                ),
            ),
            page(2, *column(50, 690, "leaves at the top. There most of it is lost to the", "air.")),
            None,
            page(4, *column(50, 690, "• light", "• water")),
        ),
    )
    assert [(each.page, each.section, each.text) for each in reading.passages] == [
        (1, "Leaves", "# Leaves"),
        (1, "1.1 Making food", "### 1.1 Making food"),
        (
            1,
            "1.1 Making food",
            "Plants make their food by means of photosynthesis, which is a process that is well-known "
            "to every gardener and that takes place in the green parts of every well-known plant. "
            "It needs light.",
        ),
        (
            1,
            "1.1 Making food",
            "Water rises from the roots through narrow tubes in the stem until it finally reaches the "
            "leaves at the top.",
        ),
        (2, "1.1 Making food", "There most of it is lost to the air."),
        (4, "1.1 Making food", "- light\n- water"),
    ]
    assert (reading.material.title, reading.material.page_count) == ("Leaves", 4)
    assert reading.material.gaps == ["Scanned, with no text to read: page 3."]


def test_similar_lines_on_every_page_are_not_taken_for_headers(read):
    pages = [
        [
            (50, 770, f"Exercise {n}", 10, "Helvetica-Bold"),
            (50, 740, f"Box {n} holds {7 * n} pears."),
            (50, 400, "Count them."),
        ]
        for n in range(1, 6)
    ]
    found = texts(read("sheet.pdf", pdf(*pages)))
    assert all(f"### Exercise {n}" in found and f"Box {n} holds {7 * n} pears." in found for n in range(1, 6))


def test_an_aligned_table_is_kept_with_its_wrapped_cells_and_footnotes(read):
    rows = [
        *[(50, 660, "River"), (150, 660, "Source"), (300, 660, "Length")],
        *[(50, 640, "Nile"), *column(150, 640, "Lakes of central", "Africa"), (300, 640, "6,650")],
        (325.2, 644, "1", 6, "Helvetica"),
        *[(50, 608, "Rhine"), (150, 608, "The Alps"), (300, 608, "1,233")],
    ]
    note = [(50, 204, "1", 6, "Helvetica"), (56, 200, "An estimate.")]
    page = [(50, 700, "Two long rivers are compared here."), *rows, (50, 580, "Both reach the sea."), *note]
    assert texts(read("rivers.pdf", pdf(page)))[1:] == [
        "| River | Source | Length |\n| --- | --- | --- |\n"
        "| Nile | Lakes of central Africa | 6,650[^1] |\n| Rhine | The Alps | 1,233 |",
        "Both reach the sea.",
        "[^1]: An estimate.",
    ]


def test_a_worksheet_keeps_its_scripts_and_its_questions_and_names_a_lost_fraction(read):
    small = 6, "Helvetica"
    reading = read(
        "sheet.pdf",
        pdf(
            [
                *[(50, 700, "Water is H"), (98, 698, "2", *small), (101.4, 700, "O and weighs little.")],
                *[(50, 670, "The term x"), (97.5, 674, "n", *small), (104, 670, "grows fast.")],
                *[(50, 640, "Shade"), (84, 646, "3"), (84, 633, "4"), (94, 640, "of the circle.")],
                *[
                    (x, 600 - 14 * n, text)
                    for n in range(3)
                    for x, text in ((50, f"{n + 1}."), (80, "Add them."))
                ],
            ]
        ),
    )
    assert texts(reading) == [
        "Water is H₂O and weighs little.",
        "The term $x^{n}$ grows fast.",
        "Shade [formula] of the circle.",
        "1. Add them.\n2. Add them.\n3. Add them.",
    ]
    assert reading.material.gaps == ["Formulas that could not be read are left out: page 1."]


def test_word(read):
    document = docx.Document()
    document.add_heading("Circles", 0)
    document.add_heading("Area", 2)
    document.add_paragraph("Half is ")._p.append(
        parse_xml(
            '<oMath xmlns="http://schemas.openxmlformats.org/officeDocument/2006/math">'
            "<f><num><r><t>A</t></r></num><den><r><t>2</t></r></den></f></oMath>"
        )
    )
    for step in ("Measure", "Square"):
        document.add_paragraph(step, "List Number")
    table = document.add_table(2, 2)
    for number, text in enumerate(["r", "A", "1", "a|b"]):
        table.cell(*divmod(number, 2)).text = text
    reading = read("circles.docx", saved(document))
    assert reading.material.title == "Circles"
    assert texts(reading) == [
        "# Circles",
        "## Area",
        r"Half is $\frac{A}{2}$",
        "1. Measure\n2. Square",
        "| r | A |\n| --- | --- |\n| 1 | a\\|b |",
    ]


def test_markdown(read):
    source = "---\ntitle: 'Loops'\n---\nFor\n===\n\n"
    source += "```python\n# not a heading\n\nx = 1\n```\n<!-- note -->\n\n![A loop](a.png)"
    reading = read("loops.md", source.encode())
    assert reading.material.title == "Loops"
    assert texts(reading) == ["# For", "```python\n# not a heading\n\nx = 1\n```", "A loop"]
    assert {passage.section for passage in reading.passages} == {"For"}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(read, encoding, newline):
    lines = "Le café préféré des élèves se trouve à côté de l’école, près", "du marché où ils déjeunent."
    reading = read("notes.TXT", newline.join(["Le café", "", *lines]).encode(encoding))
    assert texts(reading) == ["# Le café", " ".join(lines)]
    assert reading.material.language == "fr"


def test_the_only_accent_may_come_late_in_a_long_text(read):
    assert texts(read("long.txt", ("Plain words.\n\n" * 30000 + "A café.").encode()))[-1] == "A café."


def test_chinese_text_from_windows(read):
    lines = "绿色植物利用太阳的光能，把二氧化碳和水合成为储存着能量的有机", "物，并且释放出氧气。"
    assert texts(read("光合作用.txt", "\r\n".join(lines).encode("gbk"))) == ["".join(lines)]


@pytest.mark.parametrize(
    ("name", "data", "reason", "cause"),
    [
        ("a.pdf", b"", "FILE_EMPTY", "empty"),
        ("a.txt", b" \n\n", "FILE_EMPTY", "empty"),
        ("a.pdf", pdf([]), "FILE_EMPTY", "no text"),
        ("a.pdf", pdf(None, None), "FILE_SCANNED", "scan"),
        ("a.pdf", PAGE[:300], "FILE_DAMAGED", "damaged"),
        ("a.pdf", pdf(*[[]] * 2001), "FILE_TOO_LONG", "2,001 pages"),
        ("a.docx", saved(docx.Document())[:2000], "FILE_DAMAGED", "damaged"),
        ("a.docx", PAGE, "FILE_MISNAMED", "is a PDF"),
        ("a.pdf", b"<html>Not found</html>", "FILE_MISNAMED", "web page"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "FILE_LOCKED", "password"),
        ("a.docx", b"\xd0\xcf\x11\xe0....", "FILE_UNSUPPORTED", "old Office"),
        ("a.xyz", b"words", "FILE_UNSUPPORTED", ".xyz"),
        ("a.txt", bytes(range(256)) * 4, "FILE_NOT_TEXT", "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(read, name, data, reason, cause):
    with pytest.raises(ClassmeshError) as raised:
        read(name, data)
    assert raised.value.reason == reason and cause in raised.value.message


def test_a_word_file_without_its_parts_is_damaged(tmp_path):
    with zipfile.ZipFile(tmp_path / "file", "w") as archive:
        archive.writestr("word/document.xml", "<unclosed")
    with pytest.raises(ClassmeshError, match="damaged"):
        read_file(tmp_path / "file", "a.docx")


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.tuples(st.sampled_from(["word ", "End. ", "字", "\n", "x"]), st.integers(1, 900)), max_size=8)
)
def test_cutting_a_long_block_loses_nothing(runs):
    text = "".join(piece * count for piece, count in runs)
    passages = passages_of(Document([Block(text)]))
    assert all(len(each.text) <= LONGEST_PASSAGE for each in passages)
    assert "".join("".join(each.text for each in passages).split()) == "".join(text.split())


def test_each_piece_of_a_long_table_has_the_header():
    head = "| a | b |\n| --- | --- |\n"
    passages = passages_of(Document([Block(head + "| one | two |\n" * 300)]))
    assert len(passages) > 2 and all(each.text.startswith(head + "| one") for each in passages)


@needs_corpus
@pytest.mark.parametrize(
    ("name", "language", "also"),
    [
        ("paper-two-column.pdf", "en", "## 1 Introduction"),
        ("table-countries.pdf", "en", "| Continent | Asia | Europe | Europe | Europe | Europe |"),
        ("formulas-linear-algebra.pdf", "en", "### Matrix operations"),
        ("chinese-probability.pdf", "zh", "0 ≤ P(E) ≤ 1"),
        ("arabic-programming.pdf", "ar", "للمشكلات"),
        ("headings-table-image.docx", "en", "1. Wear sunglasses"),
        ("equations.docx", "en", r"\frac{nx}{1!}"),
        ("lesson-loops.md", "en", "```python\nodds = [1, 3, 5, 7]\n```"),
    ],
)
def test_real_documents(name, language, also):
    reading = read_file(CORPUS / name, name)
    text = "\n\n".join(texts(reading))
    expected = json.loads((CORPUS / "expected.json").read_text())[name]["must_contain"]
    assert [phrase for phrase in [*expected, also] if phrase not in text] == []
    assert reading.material.language == language
    assert "Stanford University 2" not in text


@needs_corpus
@pytest.mark.parametrize(
    ("name", "cause"), [("password-protected.pdf", "password"), ("scan-encyclopedia-page.pdf", "scan")]
)
def test_real_refusals(name, cause):
    with pytest.raises(ClassmeshError, match=cause):
        read_file(CORPUS / name, name)
