"""Divides a whole document among slides."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from classmesh.script.fields import one_line
from classmesh_generation.documents import Document
from classmesh_generation.extractive.reading import read
from classmesh_generation.text import clipped, size

_DATE = re.compile(r"\w+ \d{1,2}, \d{4}|\d{4}[-/年].{3,6}")
_NUMBERING = re.compile(r"^(\d{1,2}|[A-Z](?=\.\d))(\.\d+)*\.? +(?=[^\da-z])")
_VISUAL_WEIGHT = 80


@dataclass(frozen=True)
class Piece:
    """A passage that has something to teach."""

    place: int
    section: str
    weight: int


Stretch = list[Piece]


def teachable(document: Document) -> list[Piece]:
    titles = {material.id: material.title for material in document.materials}
    runs = Counter(section for section, _ in groupby(passage.section for passage in document.passages))
    pieces, heading = [], ""
    for place, passage in enumerate(document.passages):
        reading, section = read([passage]), one_line(passage.section)
        # A heading that keeps coming back, such as "Solution", belongs to the one before it.
        if runs[passage.section] < 3 or not section:
            heading = "" if _DATE.fullmatch(section) else section
        if weight := sum(map(size, reading.sentences)) + _VISUAL_WEIGHT * len(reading.visuals):
            pieces.append(Piece(place, heading or titles[passage.material_id], weight))
    return pieces


def fitting_count(pieces: Sequence[Piece]) -> int:
    """A slide for each few hundred words of a handout, and ever fewer as a document grows."""
    return max(1, min(32, round(math.sqrt(_weight(pieces) / 110))))


def divide(pieces: Sequence[Piece], count: int) -> list[Stretch]:
    """So many stretches of like weight that break at headings, or fewer if the passages run out."""
    share = _weight(pieces) / count
    stretches = [list(run) for _, run in groupby(pieces, key=lambda piece: piece.section)]
    while True:
        divisible = [place for place, stretch in enumerate(stretches) if len(stretch) > 1]
        place = max(divisible, key=lambda place: _weight(stretches[place]), default=-1)
        if place < 0 or (len(stretches) >= count and _weight(stretches[place]) < 2 * share):
            break
        stretches[place : place + 1] = _halves(stretches[place])
    weights = list(map(_weight, stretches))
    while len(stretches) > count:
        place = min(range(len(weights) - 1), key=lambda place: weights[place] + weights[place + 1])
        stretches[place] += stretches.pop(place + 1)
        weights[place] += weights.pop(place + 1)
    return stretches


def titles_of(stretches: Sequence[Stretch]) -> list[str]:
    """The heading over most of each. One that spans several slides is numbered."""
    titles, seen = [], Counter[str]()
    for stretch in stretches:
        weights = Counter[str]()
        for piece in stretch:
            weights[piece.section] += piece.weight
        title = clipped(_NUMBERING.sub("", weights.most_common(1)[0][0]), 120)
        seen[title] += 1
        titles.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
    return titles


def _weight(pieces: Sequence[Piece]) -> int:
    return sum(piece.weight for piece in pieces)


def _halves(stretch: Stretch) -> list[Stretch]:
    totals = list(accumulate(piece.weight for piece in stretch))
    cut = min(range(1, len(stretch)), key=lambda cut: abs(totals[cut - 1] - totals[-1] / 2))
    return [stretch[:cut], stretch[cut:]]
