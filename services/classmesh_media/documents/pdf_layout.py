"""Makes headings and paragraphs of a PDF's lines, taken in the order in which the file draws them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

import regex

from classmesh_media.documents.document import Block, heading
from classmesh_media.documents.lines import BULLET, ends_sentence, is_item, joined, unspaced
from classmesh_media.documents.pdf_maths import LOST, displayed, with_losses_marked

# PDFium's mark for a hyphen that ends a line.
HYPHEN = "\x02"

_WORD = re.compile(rf"[^\W\d_]+(?:-[^\W\d_]+|{HYPHEN} ?[^\W\d_]+)*")
_BROKEN_WORD = re.compile(rf"(\w{{0,40}}){HYPHEN} ?(\w*)")
_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:page |第 ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:/|of) ?\d+| ?页)?[-–— ]*", re.I
)
_SECTION_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z])((?:\.\d{1,2})*)\.? +(?=\D)")
_SENTENCE_END = re.compile(r"[.!?؟](?:\s+|$)|[。！？]")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Arabic}\p{Hebrew}]")
_REAL_WORD = regex.compile(r"\p{L}{5}|\p{Ll}{3} \p{Ll}{2}|[^\P{L}\p{Latin}\p{Greek}\p{Common}]{2}")
_EQUATION = regex.compile(rf"(?!.*(?:__|[{LOST}\p{{Han}}]))(?!- |\|).+[=≤≥<>].+")
_LARGER = 1.1


@dataclass
class Span:
    """Part of a line, set off by a wide gap."""

    text: str
    left: float
    right: float
    y: float


@dataclass
class Line:
    text: str
    page: int
    left: float
    right: float
    # Points from the foot of the page.
    baseline: float
    size: float
    bold: bool
    # Near the head or the foot of the page.
    marginal: bool
    spans: list[Span]
    # Its text is a whole table, in Markdown.
    table: bool = False


def blocks_of(pages: list[list[Line]], bookmarks: Mapping[str, int]) -> list[Block]:
    sizes: Counter[float] = Counter()
    for lines in pages:
        for line in lines:
            sizes[line.size] += len(line.text)
    if not sizes:
        return []
    body = sizes.most_common(1)[0][0] or 1
    pages = _without_running_lines(pages, body)
    leading = _leading(pages, body)
    groups = [group for lines in pages for group in _groups(lines, leading)]
    marked = {_folded(title): level for title, level in bookmarks.items()}
    large = sorted({group[0].size for group, text in groups if _could_head(group, text)}, reverse=True)
    blocks: list[Block] = []
    unfinished: Block | None = None
    formula: Block | None = None
    previous: Line | None = None
    for group, text in groups:
        line = group[0]
        if line.table:
            blocks.append(Block(text, line.page))
            continue
        if level := _level(group, text, body, large, marked):
            blocks.append(Block(heading(level, text), line.page))
            unfinished = None
            continue
        in_body = abs(line.size - body) < 0.6
        if unfinished and in_body and (text[0].islower() or unspaced(text[0])):
            text = _continue(unfinished, text, line.page)
            if not text:
                unfinished = None if ends_sentence(unfinished.text) else unfinished
                continue
        scrap = _is_scrap(text)
        if (
            scrap
            and formula
            and formula is blocks[-1]
            and formula.page == line.page
            and len(formula.text) < 500
        ):
            # Where a formula has several storeys, their order is unknown.
            formula.text += f" {LOST} " if _is_storey(line, previous) else " "
            formula.text += " ".join(text.split())
            previous = group[-1]
            continue
        blocks.append(Block(re.sub(r"(?m)^#", r"\\#", text), line.page))
        formula, previous = blocks[-1] if scrap else None, group[-1]
        if in_body:
            # Captions and footnotes, in smaller type, may come between the halves of a paragraph.
            prose = len(group[-1].text.encode()) > 35 and "\n" not in text[-len(group[-1].text) - 1 :]
            unfinished = blocks[-1] if prose and not ends_sentence(text) else None
    _mend_hyphens(blocks)
    for before, block, after in zip([Block(""), *blocks], blocks, [*blocks[1:], None], strict=False):
        alone = _is_scrap(block.text) and not (after and _is_scrap(after.text))
        if alone and before.text.endswith((":", "：")) and _EQUATION.fullmatch(block.text):
            block.text = displayed(block.text)
        block.text = with_losses_marked(block.text)
    return blocks


def _is_storey(line: Line, above: Line | None) -> bool:
    return above is not None and abs(above.baseline - line.baseline) < 0.95 * max(line.size, above.size)


def _is_scrap(text: str) -> bool:
    """Has no words, like each storey of a displayed formula."""
    return len(text) < 120 and not _REAL_WORD.search(text)


def _without_running_lines(pages: list[list[Line]], body: float) -> list[list[Line]]:
    """Drops page numbers, and lines that stand in the same margin of several pages."""
    forms = {id(line): _forms(line, body) for lines in pages for line in _outermost(lines, body)}
    seen = Counter(
        form for lines in pages for form in {form for line in lines for form in forms.get(id(line), [])}
    )

    def running(line: Line) -> bool:
        repeats = max((seen[form] for form in forms.get(id(line), [])), default=0)
        return repeats >= (2 if len(pages) < 4 else 3) or bool(repeats and _PAGE_NUMBER.fullmatch(line.text))

    return [[line for line in lines if not running(line)] or lines for lines in pages]


def _outermost(lines: list[Line], body: float) -> Iterator[Line]:
    """The lines at a page's head and foot that a gap parts from its body."""
    downwards = sorted(lines, key=lambda line: -line.baseline)
    for inwards in (downwards, downwards[::-1]):
        apart = 0
        for count, (line, inner) in enumerate(pairwise(inwards[:7]), 1):
            if not line.marginal:
                break
            if abs(line.baseline - inner.baseline) > 1.6 * body:
                apart = count
        yield from (line for line in inwards[:apart] if line.size < 1.5 * body and len(line.text) < 160)


def _forms(line: Line, body: float) -> list[tuple[str, int]]:
    """What other pages would hold if this were a running line: the same, but for a page number."""
    texts = [line.text]
    # "Exercise 3" at the head of page 3 is a heading, though every page has one like it.
    prominent = (line.bold or line.size >= body * _LARGER) and line.baseline > 200
    if not prominent and not ends_sentence(line.text):
        texts += [
            f"{line.text[: number.start()]}\0{int(number.group()) - line.page}\0{line.text[number.end() :]}"
            for number in re.finditer(r"\d+", line.text)
        ]
    return [(text, round(line.baseline / 6)) for text in texts]


def _leading(pages: list[list[Line]], body: float) -> float:
    """The usual step from line to line, in font sizes."""
    steps = Counter(
        round((above.baseline - below.baseline) / body, 1)
        for lines in pages
        for above, below in pairwise(lines)
        if above.size == below.size == body and body < above.baseline - below.baseline < 2.6 * body
        if not ends_sentence(above.text)
    )
    return steps.most_common(1)[0][0] if steps else 1.2


def _groups(lines: list[Line], leading: float) -> Iterator[tuple[list[Line], str]]:
    """A page's paragraphs, each with its text."""
    group: list[Line] = []
    pieces: list[str] = []
    for at, line in enumerate(lines):
        text = BULLET.sub("- ", line.text, count=1) if BULLET.match(line.text) else line.text
        link = _link(group, line, lines[max(0, at - 5) : at + 4], leading) if group else ""
        if link == " ":
            pieces[-1:] = joined(pieces[-1], line.text)
        elif link:
            pieces += [link, text]
        else:
            if group:
                yield group, "".join(pieces)
            group, pieces = [], [text]
        group.append(line)
    if group:
        yield group, "".join(pieces)


def _link(group: list[Line], line: Line, near: list[Line], leading: float) -> str:
    """What joins a line to those above it: a space, a line break, or nothing if it starts a new block."""
    above = group[-1]
    if above.table or line.table or line.text.startswith("[^"):
        return ""
    step, size = above.baseline - line.baseline, max(above.size, line.size)
    if abs(step) < 0.6 * size and line.left > above.left:
        return " "
    restyled = abs(above.size - line.size) > 0.08 * size or above.bold != line.bold
    runs_on = line.text[0].islower() and not ends_sentence(above.text)
    spacing = (max(leading, 1.5) if line.bold and above.bold else leading) * 1.25 * size
    if not 0 < step < spacing or (restyled and not (runs_on and above.size < _LARGER * line.size)):
        return ""
    if is_item(line.text) and not (above.text.endswith(HYPHEN)):
        return "\n" if is_item(group[0].text) else ""
    column = [each for each in near if each.left < above.right and each.right > above.left]
    left, right = min(each.left for each in [above, *column]), max(each.right for each in [above, *column])
    backwards = len(_RIGHT_TO_LEFT.findall(above.text)) > len(above.text) / 3
    spare, indent = (
        (above.left - left, above.right - line.right)
        if backwards
        else (right - above.right, line.left - above.left)
    )
    word = 1 if unspaced(line.text[0]) else len(line.text.split()[0])
    wrapped = spare < (line.right - line.left) * word / len(line.text) + 1.5 * size
    # A table's row reaches the margin too, but with few characters.
    wrapped &= above.right - above.left < 0.72 * size * len(above.text.encode("gb18030", "replace"))
    if ends_sentence(above.text) and (not wrapped or (indent > 0.7 * size and not is_item(above.text))):
        return ""
    narrow = right - left < 12 * size
    return " " if above.text.endswith(HYPHEN) or (wrapped and not narrow) or runs_on or line.bold else "\n"


def _could_head(group: list[Line], text: str) -> bool:
    letters = sum(map(str.isalpha, text[:160]))
    return (
        len(group) <= 3
        and len(text) <= 160
        and letters >= max(2, len(text) * 0.4)
        and not re.search(f"[=−∑|{LOST}]", text)
        and len(group[0].spans) < 3
        and text[-1] not in ".。,"
    )


def _level(group: list[Line], text: str, body: float, large: list[float], marked: Mapping[str, int]) -> int:
    """A heading's level, or 0."""
    line = group[0]
    if not _could_head(group, text) or line.size < 0.9 * body or text.startswith("- "):
        return 0
    number = _SECTION_NUMBER.match(text)
    larger = line.size >= body * _LARGER
    if number and (larger or line.bold):
        return 2 + number.group(1).count(".")
    if larger:
        return min(large.index(line.size) + 1, 3)
    if (level := marked.get(_folded(text))) is not None:
        return 2 + level
    return 3 if line.bold and len(text) < 70 and not text[0].islower() and not ends_sentence(text) else 0


def _folded(title: str) -> str:
    return re.sub(r"[\W\d]+", "", title).casefold()


def _continue(unfinished: Block, text: str, page: int) -> str:
    """Joins a paragraph that a column or a page cut in two, and returns what belongs to the new page."""
    end = _SENTENCE_END.search(text) if page != unfinished.page else None
    cut = end.end() if end else len(text)
    # Text without sentences would otherwise all be cited as one page.
    if len(unfinished.text) > 5000 or (page != unfinished.page and cut > 500):
        return text
    unfinished.text = "".join(joined(unfinished.text, text[:cut].rstrip()))
    return text[cut:]


def _mend_hyphens(blocks: list[Block]) -> None:
    """Tells "pho-tosynthesis" from "well-known" by how the document writes its words elsewhere."""
    broken = [block for block in blocks if HYPHEN in block.text]
    words = {word for block in blocks for word in _WORD.findall(block.text.lower())} if broken else set()

    def mend(match: re.Match[str]) -> str:
        start, end = match.group(1).lower(), match.group(2).lower()
        compound = f"{start}-{end}" in words or (
            start in words and end in words and len(start) > 3 < len(end)
        )
        kept = (compound and start + end not in words) or not match.group(2)[:1].islower()
        return match.group(1) + "-" * kept + match.group(2)

    for block in broken:
        block.text = _BROKEN_WORD.sub(mend, block.text)
