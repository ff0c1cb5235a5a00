"""Reads DOCX."""

import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from docx.package import Package
from lxml.etree import LxmlError

from classmesh_media.documents.document import MOST_BYTES, Block, Document, damaged, heading, too_long
from classmesh_media.documents.equations import latex_of
from classmesh_media.documents.lines import ends_sentence

_VALUE = qn("w:val")
# Settings, deleted text, a second copy of each text box, and the readings above Chinese characters.
_UNREAD = {"pPr", "rPr", "del", "moveFrom", "Fallback", "rt"}
_SIGNS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SCRIPTS = {
    "superscript": str.maketrans("0123456789+-n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ"),
    "subscript": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}


def read_word(path: Path) -> Document:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(each.file_size for each in archive.infolist()) > 2 * MOST_BYTES:
                raise too_long()
        return _Reader(Package.open(str(path))).document()
    except (
        zipfile.BadZipFile,
        zlib.error,
        LxmlError,
        OpcError,
        KeyError,
        ValueError,
        EOFError,
        NotImplementedError,
    ):
        raise damaged("Word document") from None


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _value(element: Any, *path: str) -> str | None:
    found = None if element is None else element.find("/".join(qn(f"w:{name}") for name in path))
    return None if found is None else str(found.get(_VALUE, "1"))


class _Reader:
    def __init__(self, package: Any) -> None:
        self._main = package.main_document_part
        self._styles = {each.get(qn("w:styleId")): each for each in self._entries("styles", "style")}
        schemes = {
            each.get(qn("w:abstractNumId")): each for each in self._entries("numbering", "abstractNum")
        }
        self._numbered = {
            (each.get(qn("w:numId")), level.get(qn("w:ilvl")))
            for each in self._entries("numbering", "num")
            if (scheme := schemes.get(_value(each, "abstractNumId"))) is not None
            for level in scheme.iter(qn("w:lvl"))
            if _value(level, "numFmt") not in ("bullet", "none")
        }
        self._counts: Counter[tuple[str, int]] = Counter()
        self._title = ""

    def document(self) -> Document:
        body = parse_xml(self._main.blob)
        blocks: list[list[str]] = []
        in_list = False
        for text, item in self._blocks(body):
            if item and in_list:
                blocks[-1].append(text)
            else:
                blocks.append([text])
            in_list = item
        for kind in ("footnote", "endnote"):
            for note in self._entries(f"{kind}s", kind):
                if text := self._flat(note):
                    blocks.append([f"[^{kind[0]}{note.get(qn('w:id'))}]: {text}"])
        return Document([Block("\n".join(each)) for each in blocks], self._title)

    def _entries(self, part: str, name: str) -> list[Any]:
        kind = getattr(RELATIONSHIP_TYPE, part.upper())
        parts = [each.target_part for each in self._main.rels.values() if each.reltype == kind]
        return [entry for each in parts for entry in parse_xml(each.blob).findall(qn(f"w:{name}"))]

    def _blocks(self, parent: Any) -> Iterator[tuple[str, bool]]:
        """Each block's Markdown, and whether it is a list's item."""
        for element in parent:
            if _name(element) == "p":
                if text := self._inline(element).strip():
                    yield self._paragraph(element, text)
            elif _name(element) == "tbl":
                yield from self._table(element)
            elif _name(element) not in _UNREAD:
                yield from self._blocks(element)

    def _paragraph(self, element: Any, text: str) -> tuple[str, bool]:
        # The paragraph, then its style, then the styles that that is based on.
        chain, style = [element], _value(element, "pPr", "pStyle")
        while style in self._styles and len(chain) < 10:
            chain.append(self._styles[style])
            style = _value(chain[-1], "basedOn")

        def inherited(*path: str) -> str:
            return next((value for each in chain if (value := _value(each, *path)) is not None), "")

        name, outline = inherited("name").lower(), inherited("pPr", "outlineLvl")
        if name == "title":
            self._title = self._title or text
            return heading(1, text), False
        if named := re.fullmatch(r"heading (\d)", name):
            return heading(int(named.group(1)), text), False
        if outline.isdecimal() and int(outline) < 9 and len(text) < 200:
            return heading(int(outline) + 1, text), False
        if (list_id := inherited("pPr", "numPr", "numId")) not in ("", "0"):
            return self._item(list_id, min(int(inherited("pPr", "numPr", "ilvl") or 0), 8), text), True
        if len(text) < 70 and not ends_sentence(text) and "$" not in text:
            # Many people make a heading with the bold button.
            runs = [run for run in element.iter(qn("w:r")) if run.findtext(qn("w:t"), "").strip()]
            if runs and all(_value(run, "rPr", "b") in ("1", "true", "on") for run in runs):
                return heading(3, text), False
        return re.sub("(?m)^#", r"\\#", text), False

    def _item(self, list_id: str, level: int, text: str) -> str:
        self._counts[list_id, level] += 1
        for deeper in range(level + 1, 9):
            del self._counts[list_id, deeper]
        mark = f"{self._counts[list_id, level]}." if (list_id, str(level)) in self._numbered else "-"
        return f"{'   ' * level}{mark} {text}"

    def _table(self, table: Any) -> Iterator[tuple[str, bool]]:
        rows = [
            [cell for cell in row.iter(qn("w:tc")) if next(cell.iterancestors(qn("w:tr"))) is row]
            for row in table.iter(qn("w:tr"))
            if next(row.iterancestors(qn("w:tbl"))) is table
        ]
        if len(rows) < 2 or all(len(row) < 2 for row in rows):
            # A frame around some text, not a table of data.
            yield from (block for row in rows for cell in row for block in self._blocks(cell))
            return
        texts = [[text for cell in row for text in self._cell(cell)] for row in rows]
        width = max(map(len, texts))
        texts.insert(1, ["---"] * width)
        yield "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in texts), False

    def _cell(self, cell: Any) -> list[str]:
        span = min(int(_value(cell, "tcPr", "gridSpan") or 1), 63)
        return [self._flat(cell).replace("|", r"\|")] + [""] * (span - 1)

    def _flat(self, element: Any) -> str:
        return " ".join(self._inline(element).split())

    def _inline(self, parent: Any) -> str:
        pieces = []
        for element in parent:
            name = _name(element)
            if name == "t":
                script = _SCRIPTS.get(_value(parent, "rPr", "vertAlign") or "", {})
                pieces.append((element.text or "").translate(script))
            elif name in ("oMath", "oMathPara"):
                mark = "$" if name == "oMath" else "$$"
                formulas = [latex_of(each).strip() for each in element.iter(qn("m:oMath"))]
                pieces.append("\n".join(f"{mark}{each}{mark}" for each in formulas if each))
            elif name in ("footnoteReference", "endnoteReference"):
                pieces.append(f"[^{name[0]}{element.get(qn('w:id'))}]")
            elif name == "p":
                pieces.append(f"\n{self._inline(element)}\n")
            elif name not in _UNREAD and not (name == "r" and _value(element, "rPr", "vanish") == "1"):
                pieces.append(_SIGNS.get(name) or self._inline(element))
        return "".join(pieces)
