"""A lesson's materials as one document in numbered parts, and the views of it that prompts get."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from classmesh.script.fields import one_line
from classmesh.v1.material_service_pb2 import Material, Passage
from classmesh_generation.text import clipped, size, terms

_T = TypeVar("_T")

# In bytes. A model with a context of 8,000 tokens can take either.
_DIGEST = 18_000
_EXCERPTS = 7_000
_PARTS = 80
_SMALLEST_PART = 900


@dataclass(frozen=True)
class Document:
    materials: Sequence[Material]
    passages: Sequence[Passage]

    @cached_property
    def size(self) -> int:
        return sum(size(passage.text) for passage in self.passages)

    @cached_property
    def parts(self) -> list[list[Passage]]:
        """Runs of passages of like length, which begin at headings where they can."""
        target = max(_SMALLEST_PART, self.size / _PARTS)
        parts: list[list[Passage]] = []
        filled = 0
        for passage in self.passages:
            last = parts[-1][-1] if parts else None
            if (
                last is None
                or last.material_id != passage.material_id
                or filled >= target * (1.5 if passage.section == last.section else 0.7)
            ):
                parts.append([])
                filled = 0
            parts[-1].append(passage)
            filled += size(passage.text)
        return parts

    def digest(self) -> str:
        """Every part: in full if the whole is short, else by its headings and its opening."""
        titles = {material.id: material.title for material in self.materials}
        share, lines = _DIGEST // max(1, len(self.parts)), []
        for number, part in enumerate(self.parts, 1):
            if title := titles.pop(part[0].material_id, ""):
                lines.append(f"Document: {one_line(title)}")
            if self.size <= _DIGEST:
                body = "\n".join(passage.text for passage in part)
            else:
                sections = list(dict.fromkeys(one_line(each.section) for each in part if each.section))
                room = share * 2 // 3
                shown = list(spread(sections, max(1, room // 30)))
                headings = "; ".join(clipped(section, room // len(shown)) for section in shown)
                opening = " ".join(each.text for each in part[:12] if not each.text.startswith("#"))
                body = f"[{headings}] {clipped(one_line(opening), share - size(headings))}"
            lines.append(f"§{number}{_pages(part)} {body.replace('§', 'section ')}")
        return _as_data("\n".join(lines))

    def share_of(self, number: int, count: int) -> range:
        """The parts that fall to a scene if all share alike."""
        total = len(self.parts)
        return range((number - 1) * total // count + 1, -(-number * total // count) + 1)

    def excerpts(self, parts: Iterable[int], about: str, found: Sequence[Passage]) -> str:
        """For one scene: its own parts, or the most relevant of them, and what a search found."""
        own = [
            passage for number in parts if 0 < number <= len(self.parts) for passage in self.parts[number - 1]
        ]
        wanted = {term for term in terms(about) if size(term) > 3}
        if sum(size(passage.text) for passage in own) > _EXCERPTS:
            # Ties go to an even spread, as when the lesson and the materials differ in language.
            even = {id(passage) for passage in spread(own, 10)}
            own.sort(key=lambda each: (-len(wanted.intersection(terms(each.text))), id(each) not in even))
            own[4:4] = found[:2]
        chosen: dict[tuple[int, int], str] = {}
        order = {material.id: place for place, material in enumerate(self.materials)}
        room = _EXCERPTS
        for passage in [*own, *found]:
            key = order[passage.material_id], passage.index
            text = clipped(passage.text, _EXCERPTS // 2)
            if key not in chosen and size(text) <= room:
                chosen[key] = f"{_pages([passage])} {text}".strip()
                room -= size(text)
        return _as_data("\n\n".join(chosen[key] for key in sorted(chosen)))


def spread(items: Sequence[_T], most: int) -> Iterator[_T]:
    count = min(most, len(items))
    return (items[n * len(items) // count] for n in range(count))


def _pages(passages: Sequence[Passage]) -> str:
    first, last = passages[0].page, passages[-1].page
    return "" if not first else f" (p. {first})" if first == last else f" (pp. {first}-{last})"


def _as_data(text: str) -> str:
    """A material cannot close the tag that marks it as data, or pose as the request."""
    return re.sub(r"<(?=\s*/?\s*(material|request)\b)", "‹", text, flags=re.IGNORECASE)
