"""Decides whether a model's draft will do, or goes back to it."""

from collections.abc import Sequence

from classmesh.bus.v1.lessons_pb2 import Written
from classmesh.bus.v1.scripts_pb2 import CompileRequest
from classmesh.language import language_name
from classmesh.script.actions import perform
from classmesh.script.reader import Command, Sentence, read_script
from classmesh.script.stage import Skipped, Stage
from classmesh.script.targets import describe_block, targets
from classmesh.v1.common_pb2 import Problem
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
        faults += _faulty_actions(written)
        if faults:
            count = (
                "1 part of this scene was" if len(faults) == 1 else f"{len(faults)} parts of this scene were"
            )
            message = (
                f"{count} left out, because the model kept making mistakes. A retry writes the scene again."
            )
            written.problem.CopyFrom(Problem(reason="PARTS_LEFT_OUT", message=message, retryable=True))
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


def _faulty_actions(written: Written) -> list[str]:
    """The drawings and questions that would be skipped. A pointer that misses is not worth another call."""
    stage, faults = Stage(CompileRequest(targets=targets(written.scene))), []
    for piece in read_script(written.script):
        if isinstance(piece, Command):
            try:
                perform(piece, stage)
            except Skipped as fault:
                if piece.name in ("draw", "poll", "pop_question"):
                    faults.append(f"The action {piece.name}: {fault.advice}")
    return faults


def _shown(scene: Scene) -> str:
    prose = [
        block for block in scene.slide.blocks if block.WhichOneof("kind") in ("points", "text", "callout")
    ]
    lines = [text for block in prose for _, text in describe_block(block)]
    return " ".join([scene.slide.subtitle, *lines, *(question.prompt for question in scene.quiz.questions)])
