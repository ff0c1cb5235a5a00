"""Decides whether a model's draft will do, or goes back to it."""

from collections.abc import Sequence

from classmesh.bus.v1.lessons_pb2 import Written
from classmesh.language import language_name
from classmesh.script.reader import Sentence, read_script
from classmesh.script.targets import describe_block
from classmesh.v1.lesson_pb2 import Scene
from classmesh_generation.drafts.quizzes import QuizDraft
from classmesh_generation.drafts.slides import SlideDraft
from classmesh_generation.languages import strays
from classmesh_generation.text import terms


class Review:
    def __init__(self) -> None:
        self._objected = False

    def object_once(self, faults: Sequence[str]) -> None:
        """For faults that can be lived with, or cut out: they earn one rewrite, and never fail a lesson."""
        if faults and not self._objected:
            self._objected = True
            raise ValueError("\n".join(faults))


class SceneReview(Review):
    def __init__(self, language: str) -> None:
        super().__init__()
        self._language = language
        self.accepted = Written()

    def check(self, draft: SlideDraft | QuizDraft) -> None:
        written, faults = draft.written()
        name = language_name(self._language)
        spoken = " ".join(piece.text for piece in read_script(written.script) if isinstance(piece, Sentence))
        if not terms(spoken):
            raise ValueError('"say" must hold the words that the teacher speaks.')
        explanations = " ".join(question.key.explanation for question in written.scene.quiz.questions)
        if strays(f"{spoken} {explanations}", self._language):
            raise ValueError(f"This lesson is in {name}. Write the whole scene in {name}.")
        # A language lesson rightly shows much of another language.
        if strays(_shown(written.scene), self._language):
            faults.append(
                f"Write what learners read in {name}, apart from examples of a language being taught."
            )
        self.object_once(faults)
        self.accepted = written


def _shown(scene: Scene) -> str:
    prose = [
        block for block in scene.slide.blocks if block.WhichOneof("kind") in ("points", "text", "callout")
    ]
    lines = [text for block in prose for _, text in describe_block(block)]
    return " ".join([scene.slide.subtitle, *lines, *(question.prompt for question in scene.quiz.questions)])
