"""Tells what a file is, and reads it. Only a worker process runs this."""

import pkgutil
import resource
import zipfile
from contextlib import suppress
from pathlib import Path, PurePath

from classmesh.bus.v1.materials_pb2 import Reading
from classmesh.language import detect_language
from classmesh.platform.errors import ClassmeshError, invalid
from classmesh.v1.material_service_pb2 import Material
from classmesh_media.documents.document import (
    MOST_CHARACTERS,
    Document,
    damaged,
    heading_text,
    passages_of,
    too_long,
    visible,
)

_MOST_MEMORY = 2 << 30
_PDF, _WORD, _MARKDOWN, _TEXT = "PDF", "Word document", "Markdown file", "text file"
_KINDS = {
    ".pdf": _PDF,
    ".docx": _WORD,
    ".md": _MARKDOWN,
    ".markdown": _MARKDOWN,
    ".txt": _TEXT,
    ".text": _TEXT,
}
# Named, so that a file costs the imports of its own reader only.
_READERS = {
    _PDF: "pdf:read_pdf",
    _WORD: "word:read_word",
    _MARKDOWN: "text:read_markdown",
    _TEXT: "text:read_text",
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_UNSUPPORTED = {
    _OLD_OFFICE: "in an old Office format",
    b"{\\rtf": "in Rich Text Format",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"PK\x03\x04": "an archive or another program's document",
}


def read_capped(path: Path, file_name: str) -> bytes:
    # macOS refuses this limit.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    try:
        return read_file(path, file_name).SerializeToString()
    except (MemoryError, RecursionError):
        raise invalid("FILE_TOO_COMPLEX", "This file is too complex to read. Split it into parts.") from None


def read_file(path: Path, file_name: str) -> Reading:
    kind = _kind(path, PurePath(file_name).suffix.lower())
    document: Document = pkgutil.resolve_name(f"classmesh_media.documents.{_READERS[kind]}")(path)
    passages = passages_of(document)
    text = "\n\n".join(each.text for each in passages)
    if not any(map(str.isalnum, text)):
        raise invalid("FILE_EMPTY", f"This {kind} is empty: it has no text to teach from.")
    if len(text) > 1.1 * MOST_CHARACTERS:
        raise too_long()
    opening = [each.text for each in passages[:5] if each.text.startswith("# ") and each.page <= 1]
    opening.append(passages[0].text)
    title = document.title or next(filter(None, map(heading_text, opening)), "")
    material = Material(
        title=" ".join(visible(title).split())[:200],
        page_count=document.page_count,
        passage_count=len(passages),
        character_count=len(text),
        language=detect_language(text),
        gaps=document.gaps,
    )
    return Reading(material=material, passages=passages)


def _kind(path: Path, suffix: str) -> str:
    with path.open("rb") as file:
        head = file.read(1024)
    if not head:
        raise invalid("FILE_EMPTY", "This file is empty.")
    named, found = _KINDS.get(suffix), None
    if head.lstrip().startswith(b"%PDF-") or (named == _PDF and b"%PDF-" in head):
        found = _PDF
    elif head.startswith(b"PK\x03\x04"):
        try:
            with zipfile.ZipFile(path) as archive:
                found = _WORD if any(name.startswith("word/") for name in archive.namelist()) else None
        except (zipfile.BadZipFile, NotImplementedError, UnicodeError):
            if named == _WORD:
                raise damaged(_WORD) from None
    elif head.startswith(_OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in path.read_bytes():
        message = "This document is protected by a password. Save a copy without the password, and use that."
        raise invalid("FILE_LOCKED", message)
    if found and named not in (found, None):
        ending = next(each for each, kind in _KINDS.items() if kind == found)
        raise invalid(
            "FILE_MISNAMED", f"This file is a {found}, not a {named}. Rename it to end in {ending}."
        )
    if found:
        return found
    if suffix and not named:
        raise _unsupported(f"Files that end in {suffix[:12]} cannot be read.")
    for magic, what in _UNSUPPORTED.items():
        if head.startswith(magic):
            raise _unsupported(f"This file is {what}, which cannot be read.")
    if named in (_PDF, _WORD):
        really = "a web page" if b"<html" in head.lower() else "something else, or is damaged"
        raise invalid("FILE_MISNAMED", f"This file is named as a {named}, but it is {really}.")
    return named or _TEXT


def _unsupported(cause: str) -> ClassmeshError:
    return invalid("FILE_UNSUPPORTED", f"{cause} Use PDF, DOCX, Markdown or text.")
