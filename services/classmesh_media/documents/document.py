"""What every reader gives, and how it becomes passages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from classmesh.platform.errors import ClassmeshError, invalid
from classmesh.v1.material_service_pb2 import Passage

MOST_BYTES = 200 << 20
MOST_PAGES = 2000
# About 2,000 dense pages. It also bounds the formats that have none.
MOST_CHARACTERS = 12_000_000
LONGEST_PASSAGE = 1500

_HEADING = re.compile(r"#{1,6} (.+)")
_TABLE_HEAD = re.compile(r".*\|.*\n[ |:-]*-[ |:-]*\n")
_FENCE = re.compile(r"(```+|~~~+).*\n")
# Where to cut a long block, best first.
_CUTS = [re.compile(each) for each in (r"\n", r"[.!?؟।]\s|[。！？]", r"[\s，、；]")]
# A terminal's colour codes, and characters that print nothing.
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")


@dataclass
class Block:
    """A heading, paragraph, list, table or listing, in Markdown."""

    text: str
    page: int = 0


@dataclass
class Document:
    blocks: list[Block]
    title: str = ""
    page_count: int = 0
    gaps: list[str] = field(default_factory=list)


def too_long() -> ClassmeshError:
    message = f"This file holds more than {MOST_CHARACTERS:,} characters of text. Split it into parts."
    return invalid("FILE_TOO_LONG", message)


def damaged(kind: str) -> ClassmeshError:
    return invalid("FILE_DAMAGED", f"This {kind} is damaged or incomplete. Save or download it again.")


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text).replace("\xa0", " ")


def heading(level: int, text: str) -> str:
    return f"{'#' * max(1, min(level, 6))} {' '.join(text.split())}"


def heading_text(block: str) -> str:
    match = _HEADING.fullmatch(block)
    return match.group(1).replace("**", "").strip()[:200] if match else ""


def passages_of(document: Document) -> list[Passage]:
    passages: list[Passage] = []
    section = ""
    for block in document.blocks:
        text = visible(block.text).strip("\n").rstrip()
        section = heading_text(text) or section
        for piece in filter(str.strip, _pieces(text)):
            passages.append(Passage(index=len(passages), page=block.page, section=section, text=piece))
    return passages


def _pieces(text: str) -> Iterator[str]:
    """Each piece of a long table has its header, and each piece of a long listing its fences."""
    if len(text) <= LONGEST_PASSAGE:
        yield text
        return
    before = after = ""
    if fence := _FENCE.match(text, 0, 100):
        before, after = fence.group(), f"\n{fence.group(1)}"
    elif head := _TABLE_HEAD.match(text, 0, LONGEST_PASSAGE // 2):
        before = head.group()
    body, room = text[len(before) :].removesuffix(after), LONGEST_PASSAGE - len(before) - len(after)
    at = 0
    while at < len(body):
        end = at + room
        if end < len(body):
            places = ([each.end() for each in cut.finditer(body, at + room // 4, end)] for cut in _CUTS)
            end = next(filter(None, places), [end])[-1]
        yield before + body[at:end].rstrip() + after
        at = end
