"""Divides a whole document among slides."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

from classmesh.script.fields import one_line
from classmesh_generation.documents import Document
from classmesh_generation.extractive.reading import read
from classmesh_generation.text import clipped, size

_DATE = re.compile(r"\w+ \d{1,2}, \d{4}|\d{4}[-/年].{3,6}")
_NUMBERING = re.compile(r"^(\d{1,2}|[A-Z](?=\.\d))(\.\d+)*\.? +(?=[^\da-z])")
_APPENDIX = re.compile(r"Appendi(x|ces)\b|Supplementary Material|Answer Key|附录|参考答案", re.IGNORECASE)
_VISUAL_WEIGHT = 80
_SHORT = 600


@dataclass(frozen=True)
class Piece:
    """A passage that has something to teach."""

    place: int
    # Empty where the document has no heading.
    section: str
    weight: int


Stretch = list[Piece]


def teachable(document: Document) -> Iterator[Piece]:
    runs = Counter(section for section, _ in groupby(passage.section for passage in document.passages))
    heading, taught, ended = "", set[str](), set[str]()
    for place, passage in enumerate(document.passages):
        section = one_line(passage.section)
        if passage.material_id in taught and _APPENDIX.match(section):
            ended.add(passage.material_id)
        if passage.material_id in ended:
            continue
        # A heading that keeps coming back, such as "Solution", belongs to the one before it.
        if runs[passage.section] < 3 or not section:
            heading = "" if _DATE.fullmatch(section) else section
        reading = read([passage])
        if weight := sum(map(size, reading.sentences)) + _VISUAL_WEIGHT * len(reading.visuals):
            taught.add(passage.material_id)
            yield Piece(place, heading, weight)


def fitting_count(pieces: Sequence[Piece]) -> int:
    """A slide for each few hundred words of a handout, and ever fewer as a document grows."""
    return max(1, min(32, round(math.sqrt(_weight(pieces) / 110))))


def divide(pieces: Sequence[Piece], count: int) -> list[Stretch]:
    """So many stretches of like weight that break at headings, or fewer if the passages run out."""
    share = _weight(pieces) / count
    stretches = [list(run) for _, run in groupby(pieces, key=lambda piece: piece.section)]
    while True:
        divisible = [
            place
            for place, stretch in enumerate(stretches)
            if len(stretch) > 1 and _weight(stretch) > _SHORT / 2
        ]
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


def focus(stretch: Stretch) -> Stretch:
    """What one slide can show under one title: the weightiest section, with a neighbour if both are short."""
    runs = [list(run) for _, run in groupby(stretch, key=lambda piece: piece.section)]
    pairs = [one + other for one, other in pairwise(runs) if _weight(one + other) < _SHORT]
    return max(runs + pairs, key=_weight)


def heading_of(stretch: Stretch) -> str:
    return " · ".join(dict.fromkeys(clipped(_NUMBERING.sub("", piece.section), 120) for piece in stretch))


def _weight(pieces: Sequence[Piece]) -> int:
    return sum(piece.weight for piece in pieces)


def _halves(stretch: Stretch) -> list[Stretch]:
    totals = list(accumulate(piece.weight for piece in stretch))
    cut = min(range(1, len(stretch)), key=lambda cut: abs(totals[cut - 1] - totals[-1] / 2))
    return [stretch[:cut], stretch[cut:]]
