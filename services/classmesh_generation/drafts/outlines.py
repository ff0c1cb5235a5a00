"""An outline, whole or still arriving."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Annotated

from pydantic import Field, create_model

from classmesh.bus.v1.lessons_pb2 import Outline
from classmesh.platform.models import json_objects
from classmesh.script.fields import Draft, Filled, Label, Paragraph
from classmesh.v1.lesson_pb2 import Scene
from classmesh_generation.author import MOST_SCENES
from classmesh_generation.text import terms

_STRING_END = re.compile(r'"\s*[,\]]')
_NUMBER = re.compile(r"(\d{1,3})(?:[.):]\s+|[、．]\s*|\.(?=[^\x00-\x7f]))")
_QUIZ = re.compile(r"[?？]\s*")
_SPAN = r"(\d{1,4})(?:\s*[-–~]\s*§?(\d{1,4}))?"
_PARTS = re.compile(rf"\s*[(（\[]?§+{_SPAN}(?:\s*[,，、]\s*§?{_SPAN})*[)）\]]?(?=[.。]?$)")
_Title = Annotated[Label, Filled]


class OutlineDraft(Draft):
    language: str = Field(max_length=24)
    title: Annotated[Label, Filled] = Field(min_length=1)
    scenes: list[_Title] = Field(min_length=1, max_length=MOST_SCENES)
    briefs: list[Paragraph] = Field(max_length=MOST_SCENES)

    def planned(self, *, fixed: bool) -> list[Scene]:
        """Its scenes, without briefs. Unless their count is fixed, they end where a model began to loop."""
        scenes, seen = [], Counter[str]()
        for number, written in enumerate(self.scenes, 1):
            title = _unnumbered(written, number)
            quiz = _QUIZ.match(title)
            title = _unnumbered(title[quiz.end() :], number) if quiz else title
            seen[title] += not quiz
            if seen[title] > 2 and not fixed:
                break
            kind = Scene.KIND_QUIZ if quiz else Scene.KIND_SLIDE
            scenes.append(Scene(number=number, kind=kind, title=title or self.title))
        return scenes


class BriefsDraft(Draft):
    briefs: list[Paragraph] = Field(min_length=1, max_length=MOST_SCENES)


@cache
def outline_draft(count: int) -> type[OutlineDraft]:
    """The draft of an outline with just so many scenes, or with any number for 0."""
    if not count:
        return OutlineDraft
    return create_model(
        "OutlineDraft",
        __base__=OutlineDraft,
        scenes=(list[_Title], Field(min_length=count, max_length=count)),
        briefs=(list[Paragraph], Field(max_length=count)),
    )


@cache
def briefs_draft(count: int) -> type[BriefsDraft]:
    briefs = list[Paragraph], Field(min_length=1, max_length=count)
    return create_model("BriefsDraft", __base__=BriefsDraft, briefs=briefs)


class OutlineReader:
    """Reads a streamed outline again each time that a brief closes."""

    def __init__(self, draft: type[OutlineDraft]) -> None:
        self._draft = draft
        self._text = ""
        self._read_to = 0

    def feed(self, text: str) -> OutlineDraft | None:
        self._text += text
        start = self._text.find('"briefs"')
        ends = list(_STRING_END.finditer(self._text, max(start, self._read_to))) if start >= 0 else []
        if not ends:
            return None
        self._read_to = ends[-1].start() + 1
        with suppress(ValueError):
            *_, value = json_objects(self._text[: self._read_to] + "]}")
            # In any other order, the list that was just closed by force could be the titles.
            if list(value)[-1:] == ["briefs"]:
                return self._draft.model_validate(value)
        return None

    def finish(self) -> OutlineDraft | None:
        with suppress(ValueError):
            *_, value = json_objects(self._text)
            return self._draft.model_validate({"briefs": []} | value)
        return None


def brief_entries(briefs: Sequence[str], numbers: Sequence[int]) -> list[Outline.Entry]:
    """Matches briefs to scenes: by the number that each begins with, or else by their order."""
    entries: dict[int, Outline.Entry] = {}
    for expected, brief in zip(numbers, briefs, strict=False):
        stated = _NUMBER.match(brief)
        number = int(stated[1]) if stated and int(stated[1]) in numbers else expected
        text = _PARTS.sub("", brief[stated.end() :] if stated else brief).strip()
        spans = [span for match in _PARTS.finditer(brief) for span in re.findall(_SPAN, match[0])]
        parts = sorted({part for first, last in spans for part in range(int(first), int(last or first) + 1)})
        if terms(text):
            entries.setdefault(number, Outline.Entry(scene=Scene(number=number, brief=text), parts=parts))
    return list(entries.values())


def _unnumbered(title: str, number: int) -> str:
    stated = _NUMBER.match(title)
    return title[stated.end() :] if stated and int(stated[1]) == number else title
