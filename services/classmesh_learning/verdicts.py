"""What the model is asked about a short answer, and how its verdict becomes a mark."""

import json
from functools import cache
from typing import Annotated

from babel.core import get_global
from pydantic import BaseModel, Field, StrictBool, StringConstraints, create_model

from classmesh.language import base_language, language_name
from classmesh.platform.models import Message
from classmesh.platform.prompts import render
from classmesh.v1.learning_service_pb2 import Mark
from classmesh.v1.quiz_pb2 import Question
from classmesh_learning.rules import score_for


class Judgement(BaseModel):
    # Before `met`, so that the model looks at the answer before it decides.
    reason: str = Field(max_length=400)
    met: StrictBool


class Verdict(BaseModel):
    criteria: list[Judgement]
    feedback: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]


def rubric_of(question: Question) -> list[str]:
    return list(question.key.rubric) or ["Answers the question correctly."]


@cache
def verdict_type(criteria: int) -> type[Verdict]:
    exactly = Field(min_length=criteria, max_length=criteria)
    return create_model("Verdict", __base__=Verdict, criteria=(list[Judgement], exactly))


def marking_messages(mark: Mark, language: str, audience: str) -> list[Message]:
    instructions = render(
        "classmesh_learning",
        "marking.md",
        question=mark.question,
        rubric=rubric_of(mark.question),
        language=language_name(language or "en"),
        audience=audience,
    )
    # As a JSON string, the answer cannot end its own quotation and go on as instructions.
    answer = json.dumps(mark.answer.text, ensure_ascii=False)
    return [{"role": "system", "content": instructions}, {"role": "user", "content": answer}]


def check_language(verdict: Verdict, language: str) -> None:
    """Catches the usual slip, English feedback in a lesson that has another script."""
    script = str(get_global("likely_subtags").get(base_language(language), "Latn"))
    if "Latn" not in script and verdict.feedback.isascii():
        raise ValueError(f"The feedback must be in {language_name(language)}.")


def models_mark(mark: Mark, verdict: Verdict) -> Mark:
    met = [judgement.met for judgement in verdict.criteria]
    return Mark(
        question=mark.question,
        answer=mark.answer,
        state=Mark.STATE_MARKED,
        score=score_for(mark.question, sum(met) / len(met)),
        feedback=verdict.feedback,
        rubric_met=met if mark.question.key.rubric else [],
    )
