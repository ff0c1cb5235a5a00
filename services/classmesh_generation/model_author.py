"""Writes a lesson with the school's model."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing

from classmesh.bus.v1.lessons_pb2 import Outline, Written
from classmesh.language import language_name
from classmesh.platform.mesh import Mesh
from classmesh.platform.models import Message, Models, ProviderError, Use
from classmesh.platform.prompts import render
from classmesh.script.actions import lecture_text
from classmesh.script.fields import filled
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh_generation.author import Commission
from classmesh_generation.drafts.casts import CastDraft, SettingDraft
from classmesh_generation.drafts.outlines import (
    OutlineDraft,
    OutlineReader,
    brief_entries,
    briefs_draft,
    outline_draft,
)
from classmesh_generation.drafts.quizzes import QuizDraft
from classmesh_generation.drafts.slides import SlideDraft
from classmesh_generation.languages import chosen_language, strays
from classmesh_generation.library import Library
from classmesh_generation.review import Review, SceneReview

# How many scenes on each side of its own a writer sees the briefs of.
_NEARBY = 12


class ModelAuthor:
    def __init__(self, mesh: Mesh) -> None:
        self._models = mesh.part(Models)
        self._library = mesh.part(Library)

    async def outline(self, commission: Commission) -> AsyncGenerator[Outline, None]:
        """Streams the outline. Whatever the stream did not deliver is then asked for in whole replies."""
        plan = _Plan(commission)
        if not plan.scenes:
            messages = _messages("outline", commission, material=_digest(commission))
            draft = outline_draft(commission.wishes.scene_count)
            async with aclosing(self._streamed(commission, messages, draft)) as drafts:
                async for so_far in drafts:
                    if not plan.scenes and plan.faults(so_far):
                        break
                    if (news := plan.take(so_far)).entries:
                        yield news
            if not plan.scenes:
                review = Review()
                whole = await self._models.write(
                    commission.school_id,
                    Use.OUTLINE,
                    messages,
                    draft,
                    check=lambda written: review.object_once(plan.faults(written)),
                )
                yield plan.take(whole)
        if plan.missing:
            yield await self._missing_briefs(commission, plan)

    async def _streamed(
        self, commission: Commission, messages: Sequence[Message], draft: type[OutlineDraft]
    ) -> AsyncGenerator[OutlineDraft, None]:
        reader, begun = OutlineReader(draft), False
        try:
            async with self._models.stream(
                commission.school_id, Use.OUTLINE, messages, live=False, schema=draft
            ) as reply:
                async for text in reply:
                    begun = True
                    if so_far := reader.feed(text):
                        yield so_far
        except ProviderError as error:
            # Until the first text, the model layer has made its own retries.
            if not (begun and error.retryable):
                raise
        else:
            if whole := reader.finish():
                yield whole

    async def _missing_briefs(self, commission: Commission, plan: "_Plan") -> Outline:
        numbers, review = plan.missing, Review()
        messages = _messages(
            "briefs",
            commission,
            material=_digest(commission),
            scenes=plan.scenes,
            numbers=numbers,
            language=language_name(plan.language),
        )
        fault = f"Give {len(numbers)} briefs, one for each of the numbers."
        draft = await self._models.write(
            commission.school_id,
            Use.OUTLINE,
            messages,
            briefs_draft(len(numbers)),
            check=lambda d: review.object_once(
                [fault] * (len(brief_entries(d.briefs, numbers)) < len(numbers))
            ),
        )
        entries = plan.note(brief_entries(draft.briefs, numbers))
        # A weak model may never manage them all, and a title is enough to write a scene from.
        entries += [
            Outline.Entry(scene=Scene(number=n, brief=plan.scenes[n - 1].title)) for n in plan.missing
        ]
        return Outline(entries=entries)

    async def cast(self, commission: Commission) -> Lesson:
        messages = _messages("cast", commission, material=_digest(commission))
        review, language = Review(), commission.wishes.language

        def check(draft: SettingDraft) -> None:
            lesson = draft.lesson()
            if not lesson.objectives:
                raise ValueError("The objectives are empty. Write three or four.")
            for objective in lesson.objectives:
                filled(objective, "An objective")
            for agent in lesson.cast:
                filled(agent.name, "A name")
                filled(agent.persona, "A persona")
            words = [*lesson.objectives, *(agent.persona for agent in lesson.cast[:1])]
            if language and strays(" ".join(words), language):
                review.object_once([f"Write the objectives and personas in {language_name(language)}."])

        draft = SettingDraft if commission.wishes.cast else CastDraft
        return (
            await self._models.write(commission.school_id, Use.CAST, messages, draft, check=check)
        ).lesson()

    async def scene(self, commission: Commission, scene: Scene, parts: Sequence[int]) -> Written:
        lesson, material = commission.lesson, ""
        if document := commission.document:
            about = f"{scene.title} {scene.brief}"
            found = await self._library.search(commission.school_id, lesson.material_ids, about)
            parts = [part for part in parts if 0 < part <= len(document.parts)]
            material = document.excerpts(
                parts or document.share_of(scene.number, len(lesson.scenes)), about, found
            )
        quiz = scene.kind == Scene.KIND_QUIZ
        messages = _messages(
            "quiz" if quiz else "slide",
            commission,
            material=material,
            scene=scene,
            nearby=range(scene.number - _NEARBY, scene.number + _NEARBY),
            actions=lecture_text(),
            activities=lecture_text(_activities(lesson, scene)),
        )
        review = SceneReview(lesson.language)
        draft: type[QuizDraft | SlideDraft] = QuizDraft if quiz else SlideDraft
        await self._models.write(commission.school_id, Use.SCENE, messages, draft, check=review.check)
        return review.accepted


class _Plan:
    """The outline as far as it is known."""

    def __init__(self, commission: Commission) -> None:
        self._commission = commission
        self.scenes = list(commission.lesson.scenes)
        self.language = commission.lesson.language

    @property
    def missing(self) -> list[int]:
        return [scene.number for scene in self.scenes if not scene.brief]

    def faults(self, draft: OutlineDraft) -> list[str]:
        language = self._language_of(draft)
        if strays(" ".join([draft.title, *draft.scenes, *draft.briefs]), language):
            return [f"Write the title, the scenes and the briefs in {language_name(language)}."]
        return []

    def take(self, draft: OutlineDraft) -> Outline:
        """What the draft adds."""
        first = not self.scenes
        if first:
            self.scenes = draft.planned(fixed=bool(self._commission.wishes.scene_count))
            self.language = self._language_of(draft)
        entries = self.note(brief_entries(draft.briefs, range(1, len(self.scenes) + 1)))
        if not first:
            return Outline(entries=entries)
        parts = {entry.scene.number: entry.parts for entry in entries}
        entries = [Outline.Entry(scene=scene, parts=parts.get(scene.number)) for scene in self.scenes]
        return Outline(title=draft.title, language=self.language, entries=entries)

    def note(self, entries: Sequence[Outline.Entry]) -> list[Outline.Entry]:
        """Keeps the briefs that are new, and returns them."""
        new = [entry for entry in entries if not self.scenes[entry.scene.number - 1].brief]
        for entry in new:
            self.scenes[entry.scene.number - 1].brief = entry.scene.brief
        return new

    def _language_of(self, draft: OutlineDraft) -> str:
        commission = self._commission
        if commission.wishes.language:
            return commission.wishes.language
        sources = {each.language for each in commission.document.materials} if commission.document else set()
        titles = " ".join([draft.title, *draft.scenes])
        return chosen_language(draft.language, commission.lesson.topic, self.language, titles, sources)


def _activities(lesson: Lesson, scene: Scene) -> list[str]:
    """Scenes are written apart, so code spreads out the activities: two offers and two questions at most."""
    middle = [each.number for each in lesson.scenes[1:-1] if each.kind == Scene.KIND_SLIDE]
    turns = [["pop_question", "poll"], ["discuss"]] * 2
    count = min(len(turns), len(middle) * 2 // 3)
    places = [middle[(2 * n + 1) * len(middle) // (2 * count)] for n in range(count)]
    return turns[places.index(scene.number)] if scene.number in places else []


def _digest(commission: Commission) -> str:
    return commission.document.digest() if commission.document else ""


def _messages(name: str, commission: Commission, **values: object) -> list[Message]:
    """The instructions, which a provider can cache across lessons, and then the task."""
    lesson = commission.lesson
    values = {
        "lesson": lesson,
        "wishes": commission.wishes,
        "language": language_name(lesson.language),
        "QUIZ": Scene.KIND_QUIZ,
    } | values
    return [
        {"role": "system", "content": render(__package__, f"{name}.system.md", **values)},
        {"role": "user", "content": render(__package__, f"{name}.user.md", **values)},
    ]
