"""Builds a cover, slides and cloze quizzes from a document.

A scene's `parts` are places among the passages: a first and a last for each slide that it draws on.
"""

import asyncio
import re
import zlib
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass

import regex

from classmesh.bus.v1.lessons_pb2 import Outline, Written
from classmesh.language import base_language
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.v1.block_pb2 import Block, Points, Text
from classmesh.v1.lesson_pb2 import Lesson, Scene, Slide, Theme
from classmesh.v1.quiz_pb2 import Question
from classmesh_generation.author import MOST_SCENES, Commission
from classmesh_generation.documents import Document, spread
from classmesh_generation.drafts.casts import stock_cast
from classmesh_generation.extractive import cloze
from classmesh_generation.extractive.division import (
    Stretch,
    divide,
    fitting_count,
    focus,
    heading_of,
    teachable,
)
from classmesh_generation.extractive.reading import Reading, best_sentences, leads_on, read, stands_alone
from classmesh_generation.text import clipped, size

_STATED_COUNT = re.compile(r"\b(\d{1,3}) scenes?\b|(\d{1,3}) ?个场景")
_DEFINITION = re.compile(r"([\w ,()（）-]{2,40}) – ([^a-z].+)")
_NOT_LATIN = regex.compile(r"[^\P{L}\p{Latin}\p{Greek}]")
_SLIDES_A_QUIZ = 4


@dataclass(frozen=True)
class _Phrases:
    """The few words that are not the document's. Other languages get headings alone, rather than English."""

    label: str = ""
    welcome: str = "{}"
    heading: str = "{}"
    look: str = ""
    quiz: str = "{title} ?"
    fill_in: str = ""
    also: str = ", "
    plan: str = "{}"
    more: str = "{} …"


_PHRASES = {
    "en": _Phrases(
        "In the document's own words, put together without a model",
        "Welcome. Today we are reading {}.",
        "Our next part: {}",
        "Take a moment to look at this.",
        "Quick Check {number}",
        "Time for a check. Fill each gap with the word from the text.",
        plan="Here is what we will look at: {}.",
        more="{}, continued",
    ),
    "zh": _Phrases(
        "摘自文档原文，未使用模型",
        "同学们好，今天我们一起读《{}》。",
        "接下来看：{}",
        "请看这里。",
        "随堂小测 {number}",
        "来做个小测验，请用原文中的词语填空。",
        "、",
        "这节课的内容有：{}。",
        "{}（续）",
    ),
}


def require_substance(document: Document) -> None:
    if not any(teachable(document)):
        message = (
            "The document has no whole sentences or tables to teach from. "
            "Add a fuller one, or connect a model in Settings."
        )
        raise ClassmeshError(Code.FAILED_PRECONDITION, "NOTHING_TO_EXTRACT", message)


class ExtractiveAuthor:
    async def outline(self, commission: Commission) -> AsyncGenerator[Outline, None]:
        yield await asyncio.to_thread(_Extraction(commission).outline)

    async def cast(self, commission: Commission) -> Lesson:
        assert commission.document
        lesson = stock_cast(commission.lesson.language)
        lesson.theme = _theme(commission.document)
        return lesson

    async def scene(self, commission: Commission, scene: Scene, parts: Sequence[int]) -> Written:
        extraction = _Extraction(commission)
        if scene.kind == Scene.KIND_QUIZ:
            return await asyncio.to_thread(extraction.quiz, scene, parts)
        return await asyncio.to_thread(extraction.slide, scene, parts) if parts else extraction.cover()


class _Extraction:
    def __init__(self, commission: Commission) -> None:
        assert commission.document
        self._document: Document = commission.document
        self._lesson = commission.lesson
        stated = _STATED_COUNT.search(self._lesson.topic)
        self._count = commission.wishes.scene_count or min(
            int(stated[1] or stated[2]) if stated else 0, MOST_SCENES
        )
        self._phrases = _PHRASES.get(base_language(self._lesson.language), _Phrases())

    def outline(self) -> Outline:
        pieces = list(teachable(self._document))
        count = self._count
        quizzes = max(1, (count - 1) // (_SLIDES_A_QUIZ + 1)) if count > 2 else 0
        stretches = divide(pieces, max(1, count - 1 - quizzes) if count else fitting_count(pieces))
        quizzes = quizzes if count else max(1, round(len(stretches) / _SLIDES_A_QUIZ))
        quiz_after = {len(stretches) * n // quizzes for n in range(1, quizzes + 1)}
        stretches = list(map(focus, stretches))
        outline = Outline(title=self._title(stretches))

        def add(kind: Scene.Kind, title: str, brief: str, parts: Sequence[int]) -> None:
            scene = Scene(number=len(outline.entries) + 1, kind=kind, title=title, brief=brief)
            outline.entries.add(scene=scene, parts=parts)

        if count != 1:
            add(Scene.KIND_SLIDE, outline.title, outline.title, [])
        untested: list[int] = []
        for number, stretch in enumerate(stretches, 1):
            span = [stretch[0].place, stretch[-1].place]
            reading, _, chosen = self._choose(*span)
            shown = [reading.sentences[place] for place in chosen]
            taken = {entry.scene.title.casefold() for entry in outline.entries}
            title = self._slide_title(heading_of(stretch), shown, reading, taken)
            name = heading_of(stretch) or outline.title
            title = title or (self._phrases.more.format(name) if number > 1 else name)
            add(Scene.KIND_SLIDE, title, clipped(shown[0], 300) if shown else title, span)
            untested += span
            if number in quiz_after and self._questions(untested):
                asked = sum(entry.scene.kind == Scene.KIND_QUIZ for entry in outline.entries)
                title = self._phrases.quiz.format(title=title, number=asked + 1)
                add(Scene.KIND_QUIZ, title, self._phrases.fill_in or title, untested)
                untested = []
        return outline

    def cover(self) -> Written:
        cover, *scenes = self._lesson.scenes
        headings = dict.fromkeys(scene.title for scene in scenes if scene.kind == Scene.KIND_SLIDE)
        shown = list(spread([heading for heading in headings if heading != cover.title], 4))
        slide = Slide(layout=Slide.LAYOUT_COVER, subtitle=self._phrases.label)
        lines = [f"[[laser title]] {self._phrases.welcome.format(cover.title)}"]
        if len(shown) > 1:
            slide.blocks.add(id="b1", points=Points(items=[Points.Point(text=heading) for heading in shown]))
            # A long heading, or a question, would not fit into a spoken list.
            short = [
                each.rstrip(".!。！") for each in shown if size(each) < 50 and not re.search("[?？:：]", each)
            ]
            if len(short) > 1:
                lines.append(f"[[spotlight b1]] {self._phrases.plan.format(self._phrases.also.join(short))}")
        return Written(scene=Scene(slide=slide), script="\n".join(lines))

    def slide(self, scene: Scene, parts: Sequence[int]) -> Written:
        reading, visual, chosen = self._choose(parts[0], parts[1])
        sentences, slide = reading.sentences, Slide()
        lines: list[tuple[float, str]] = []
        if scene.title != self._lesson.title:
            lines.append((-1, f"[[laser title]] {self._phrases.heading.format(scene.title)}"))
        if len(chosen) == 1:
            slide.blocks.add(id="b1", text=Text(text=sentences[chosen[0]]))
        elif chosen:
            slide.blocks.add(id="b1", points=Points(items=[_point(sentences[at]) for at in chosen]))
        said = set(chosen)
        for number, place in enumerate(chosen, 1):
            lines.append(
                (place, f"[[spotlight b1{f'.{number}' if len(chosen) > 1 else ''}]] {sentences[place]}")
            )
            # What follows a sentence usually explains it, so the teacher says more than the slide shows.
            if place + 1 < len(sentences) and place + 1 not in said and _adds(sentences[place + 1]):
                said.add(place + 1)
                lines.append((place + 1, sentences[place + 1]))
        if visual:
            before, block = visual
            block.id = f"b{len(slide.blocks) + 1}"
            slide.blocks.append(block)
            introduced = before and before - 1 not in said and leads_on(sentences[before - 1])
            words = sentences[before - 1] if introduced else self._phrases.look or scene.title
            lines.append((before - 0.5, f"[[spotlight {block.id}]] {words}"))
            slide.layout = Slide.LAYOUT_SPLIT if chosen else Slide.LAYOUT_FEATURE
        elif len(chosen) == 1:
            slide.layout = Slide.LAYOUT_STATEMENT
        else:
            brief = all(size(sentences[place]) < 170 for place in chosen)
            slide.layout = Slide.LAYOUT_CARDS if brief and scene.number % 2 else Slide.LAYOUT_STACK
        return Written(scene=Scene(slide=slide), script="\n".join(line for _, line in sorted(lines)))

    def quiz(self, scene: Scene, parts: Sequence[int]) -> Written:
        written = Written(script=self._phrases.fill_in or scene.title)
        written.scene.quiz.questions.extend(self._questions(parts))
        return written

    def _title(self, stretches: Sequence[Stretch]) -> str:
        """A translation may keep its English title, and is then named by its first headings."""
        material = self._document.materials[0]
        title = material.title
        if material.file_name.startswith(f"{title}."):
            title = re.sub("[_-]+", " ", title[:1].upper() + title[1:])
        headings = list(dict.fromkeys(filter(None, map(heading_of, stretches))))
        if headings and not _NOT_LATIN.search(title) and all(map(_NOT_LATIN.search, headings)):
            title = self._phrases.also.join(headings[:2]) + "…" * (len(headings) > 2)
        return clipped(title, 200)

    def _slide_title(self, heading: str, shown: Sequence[str], reading: Reading, taken: set[str]) -> str:
        """Its heading, and where that is missing or used already, the terms that the slide is about."""
        if heading and heading.casefold() not in taken:
            return heading
        leads = [point.lead for point in map(_point, shown) if point.lead]
        terms = cloze.key_terms(shown, " ".join(reading.sentences), self._lesson.language)
        # The document's own title is on the cover, and would only be repeated.
        start = (
            f"{heading.rstrip('.!?:')}: " if heading not in ("", self._document.materials[0].title) else ""
        )
        for term in [self._phrases.also.join(leads[:2]), *terms]:
            title = start + term[:1].upper() + term[1:]
            if term.casefold().rstrip("s") not in heading.casefold() and title.casefold() not in taken:
                return title
        return ""

    def _choose(self, first: int, last: int) -> tuple[Reading, tuple[int, Block] | None, list[int]]:
        passages = self._document.passages
        # A definition's formula is the passage after it.
        last += any(after.text.startswith("$$") and after.page for after in passages[last + 1 : last + 2])
        reading = read(passages[first : last + 1])
        visual = max(reading.visuals, key=lambda each: _richness(each[1]), default=None)
        most, room = (3, 380) if visual else (4, 560)
        chosen = best_sentences(reading.sentences, self._lesson.language, most, room)
        if visual and visual[1].HasField("formula") and chosen and visual[0] - 1 not in chosen:
            # Beside other definitions, a formula would be taken for theirs.
            owner = _point(reading.sentences[visual[0] - 1]) if visual[0] else Points.Point()
            visual[1].heading = owner.lead
        complete = [place for place in chosen if stands_alone(reading.sentences[place])]
        return reading, visual, complete if complete or visual else chosen

    def _questions(self, parts: Sequence[int]) -> list[Question]:
        """Only on sentences that the slides have shown."""
        choices = [self._choose(first, last) for first, last in zip(parts[::2], parts[1::2], strict=True)]
        groups = [[reading.sentences[place] for place in chosen] for reading, _, chosen in choices]
        text = "\n".join(sentence for reading, _, _ in choices for sentence in reading.sentences)
        return cloze.questions(list(spread(groups, 5)), text[:100_000], self._lesson.language)


def _point(sentence: str) -> Points.Point:
    defined = _DEFINITION.fullmatch(sentence)
    return Points.Point(lead=defined[1], text=defined[2]) if defined else Points.Point(text=sentence)


def _adds(sentence: str) -> bool:
    """Whether it can follow a point aloud, rather than begin another."""
    return stands_alone(sentence) and not _DEFINITION.fullmatch(sentence)


def _theme(document: Document) -> Theme:
    text = "\n".join(passage.text for passage in spread(document.passages, 200))
    if text.count("```") > 3:
        return Theme.THEME_MIDNIGHT
    if text.count("=") > max(4, len(text) / 1000):
        return Theme.THEME_CHALK
    # Nothing here can tell the subject, so lessons at least differ.
    return (Theme.THEME_STUDIO, Theme.THEME_PAPER, Theme.THEME_MEADOW)[zlib.crc32(text.encode()) % 3]


def _richness(block: Block) -> tuple[bool, bool, int]:
    """A table beats a listing or a formula, a program beats its output, and more beats less."""
    return block.HasField("table"), block.code.language not in ("output", "error", "text"), block.ByteSize()
