"""Finds tables among a page's lines: rows of cells that are drawn left to right and line up in columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from classmesh_media.documents.lines import is_item, joined
from classmesh_media.documents.pdf_layout import Line, Span
from classmesh_media.documents.pdf_maths import LOST
from classmesh_media.documents.pdf_page import Page, Rule


@dataclass
class _Row:
    cells: list[Span]
    # The places of its first and last lines.
    first: int
    last: int
    top: float
    foot: float


def with_tables(lines: list[Line], page: Page) -> tuple[list[Line], bool]:
    """Each table becomes one line of Markdown. Also says whether one had to be left as loose text."""
    found: list[Line] = []
    done, lost = 0, False
    for rows in _runs(lines):
        if len(rows) < (2 if min(len(row.cells) for row in rows) > 2 else 3):
            continue
        if grid := _grid(rows, page):
            grid.insert(1, ["---"] * len(grid[0]))
            text = "\n".join(f"| {' | '.join(row)} |" for row in grid)
            found += [*lines[done : rows[0].first], replace(lines[rows[0].first], text=text, table=True)]
            done = rows[-1].last + 1
        else:
            lost |= sum(len(row.cells) > 2 and LOST not in str(row.cells) for row in rows) > 2
    return found + lines[done:], lost


def _runs(lines: list[Line]) -> Iterator[list[_Row]]:
    run: list[_Row] = []
    for row in _rows(lines):
        # Numbered questions and their lettered choices line up too.
        tabular = len(row.cells) > 1 and not any(is_item(f"{cell.text} ") for cell in row.cells[:1])
        if run and not (tabular and 0 < run[-1].foot - row.top < 3.5 * lines[row.first].size):
            yield run
            run = []
        run += [row] * tabular
    if run:
        yield run


def _rows(lines: list[Line]) -> list[_Row]:
    rows: list[_Row] = []
    for at, line in enumerate(lines):
        start, *rest = line.spans
        row = rows[-1] if rows else None
        if (
            row
            and start.left > row.cells[-1].right
            and row.foot - 3 * line.size < start.y < row.top + 3 * line.size
        ):
            row.cells += line.spans
        elif row and _wraps(row, line):
            cell = row.cells[-1]
            text = "".join(joined(cell.text, start.text))
            row.cells[-1:] = [
                Span(text, min(cell.left, start.left), max(cell.right, start.right), start.y),
                *rest,
            ]
        else:
            rows.append(row := _Row(list(line.spans), at, at, start.y, start.y))
        row.last, heights = at, [span.y for span in line.spans]
        row.top, row.foot = max(row.top, *heights), min(row.foot, *heights)
    return rows


def _wraps(row: _Row, line: Line) -> bool:
    """Whether a line goes on with a row's last cell."""
    cell, (start, *rest) = row.cells[-1], line.spans
    if len(row.cells) > 1:
        inside = start.left > row.cells[-2].right
    else:
        # Otherwise a short line above a table would be taken into its first cell.
        inside = len(cell.text) < 60 and (not rest or rest[0].y > start.y + 1)
    return inside and start.left < cell.right and 0 < cell.y - start.y < 1.5 * line.size


def _grid(rows: list[_Row], page: Page) -> list[list[str]]:
    """Empty unless every cell has a clear column."""
    width = max(len(row.cells) for row in rows)
    full = [row.cells for row in rows if len(row.cells) == width]
    columns = [(min(c.left for c in cells), max(c.right for c in cells)) for cells in zip(*full, strict=True)]
    texts = "".join(cell.text for row in rows for cell in row.cells)
    if LOST in texts or "=" in rows[0].cells[0].text or any(a[1] > b[0] for a, b in pairwise(columns)):
        return []
    grid = []
    for row in rows:
        cells = [""] * width
        for number, cell in enumerate(row.cells):
            places = [number] if len(row.cells) == width else _places(cell, columns, page.rules)
            if not places or any(cells[place] for place in places):
                return []
            for place in places:
                cells[place] = cell.text.replace("|", r"\|")
        grid.append(cells)
    return grid


def _places(cell: Span, columns: list[tuple[float, float]], rules: Sequence[Rule]) -> list[int]:
    """A merged cell is repeated in each column between its rules. Without rules it must lie in just one."""
    beside = [x for x, foot, top in rules if foot <= cell.y <= top]
    before, after = [x for x in beside if x <= cell.left + 1], [x for x in beside if x >= cell.right - 1]
    if before and after and len(beside) > 2:
        return [n for n, (left, right) in enumerate(columns) if max(before) < (left + right) / 2 < min(after)]
    places = [n for n, (left, right) in enumerate(columns) if left < cell.right and cell.left < right]
    return places if len(places) == 1 else []
