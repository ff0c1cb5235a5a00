"""A quiz with its introduction."""

import re
from typing import Annotated, Any

from pydantic import Discriminator, Field, Tag, WithJsonSchema

from classmesh.bus.v1.lessons_pb2 import Written
from classmesh.script.answer_keys import LETTERS, plain, resolve, unlabelled
from classmesh.script.fields import Draft, Line, Listed, Paragraph, filled
from classmesh.v1.quiz_pb2 import AnswerKey, Question
from classmesh_generation.text import terms

# The schema asks for a letter, but an option's text is read too.
_Key = Annotated[str, WithJsonSchema({"type": "string", "enum": list(LETTERS[:6])})]


class ChoiceDraft(Draft):
    ask: Paragraph = Field(min_length=1)
    options: list[Line] = Field(min_length=2, max_length=6)
    answer: Annotated[list[_Key], Field(min_length=1, max_length=6), Listed]
    why: Paragraph

    def question(self) -> Question:
        options = unlabelled(self.options)
        if not all(options) or len({plain(option) for option in options}) < len(options):
            raise ValueError("Its options must all differ, and none may be empty.")
        choices = sorted({choice for key in self.answer for choice in resolve(key, options)})
        return Question(
            kind=Question.KIND_MULTIPLE if len(choices) > 1 else Question.KIND_SINGLE,
            prompt=filled(self.ask, "The question"),
            options=options,
            points=2 if len(choices) > 1 else 1,
            key=AnswerKey(choices=choices, explanation=self.why),
        )


class ShortDraft(Draft):
    ask: Paragraph = Field(min_length=1)
    model: Paragraph
    rubric: Annotated[list[Line], Field(min_length=1, max_length=4), Listed]
    why: Paragraph

    def question(self) -> Question:
        for text in (self.ask, self.model, *self.rubric):
            filled(text, "The question, its model answer or its rubric")
        key = AnswerKey(text=self.model, rubric=self.rubric, explanation=self.why)
        return Question(kind=Question.KIND_SHORT, prompt=self.ask, points=len(self.rubric), key=key)


def _kind(question: Any) -> str:
    return "choice" if isinstance(question, dict) and question.get("options") else "short"


QuestionDraft = Annotated[
    Annotated[ChoiceDraft, Tag("choice")] | Annotated[ShortDraft, Tag("short")], Discriminator(_kind)
]


class QuizDraft(Draft):
    say: Paragraph
    questions: list[QuestionDraft] = Field(min_length=1, max_length=12)

    def written(self) -> tuple[Written, list[str]]:
        """The scene without its faulty and repeated questions, and their faults."""
        kept: dict[int, Question] = {}
        faults = []
        for number, draft in enumerate(self.questions, 1):
            try:
                question = draft.question()
                if first := next((n for n, earlier in kept.items() if repeats(question, earlier)), 0):
                    raise ValueError(f"It repeats question {first}. Ask about something else.")
            except ValueError as fault:
                faults.append(f"Question {number}: {fault}")
                continue
            question.id = f"q{len(kept) + 1}"
            kept[number] = question
        if not kept:
            raise ValueError("\n".join(faults))
        written = Written(script=self.say)
        written.scene.quiz.questions.extend(kept.values())
        return written, faults


def repeats(one: Question, other: Question) -> bool:
    """Whether two questions are one question reworded. The same words with other numbers are a new one."""
    if plain(one.prompt) == plain(other.prompt) and set(one.options) == set(other.options):
        return True
    figures = _figures(one.prompt), _figures(other.prompt)
    if all(figures) and figures[0] != figures[1]:
        return False
    answers = [" ".join(sorted(q.options[n] for n in q.key.choices)) or q.key.text for q in (one, other)]
    if _figures(answers[0]) != _figures(answers[1]):
        return False
    first, second = (set(terms(answer)) for answer in answers)
    asked = _likeness(set(terms(one.prompt)), set(terms(other.prompt)))
    # "True", "No" or "4" can well answer two different questions.
    if 2 in (len(one.options), len(other.options)) or all(term.isdigit() for term in first):
        return asked >= 0.6 and first == second
    answered = _likeness(first, second)
    return answered >= 0.75 or (asked >= 0.5 and (first <= second or second <= first))


def _figures(text: str) -> list[str]:
    return re.findall(r"\d+|[+=<>×÷^]|-(?=\d)", plain(text))


def _likeness(first: set[str], second: set[str]) -> float:
    return len(first & second) / max(1, len(first | second))
