"""The marks that need no judgement, and the checks on what learners and teachers send."""

import re
import unicodedata
from collections.abc import Sequence

from classmesh.platform.errors import invalid
from classmesh.v1.learning_service_pb2 import Answer, Mark
from classmesh.v1.quiz_pb2 import Question, Quiz

LONGEST_TEXT = 4000

_LOOKALIKES = str.maketrans("‘’“”−–‐", "''\"\"---")
_SUPERSCRIPT = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_MARKUP = re.compile(r"(\$|`|\*\*?)(.+)\1")
# The space in "1 1/2" matters.
_SPACING = re.compile(r"(?<!\d) | (?!\d)")


def first_marks(quiz: Quiz, answers: Sequence[Answer], *, has_model: bool) -> list[Mark]:
    """One mark for each question. A short answer is left for the model or, without one, the teacher."""
    given = {answer.question_id: answer for answer in answers}
    if len(given) < len(answers):
        raise invalid("DUPLICATE_ANSWER", "A question can be answered only once in an attempt.")
    if given.keys() - {question.id for question in quiz.questions}:
        raise invalid("UNKNOWN_QUESTION", "An answer names a question that is not in this quiz.")
    marks = []
    for question in quiz.questions:
        answer = _checked(question, given.get(question.id, Answer()))
        mark = Mark(question=question, answer=answer)
        if question.kind == Question.KIND_SHORT and answer.text:
            mark.state = Mark.STATE_PENDING if has_model else Mark.STATE_AWAITING_TEACHER
        else:
            mark.state, mark.score = Mark.STATE_MARKED, score_for(question, _share(question, answer))
        marks.append(mark)
    return marks


def teachers_mark(mark: Mark, score: float, feedback: str) -> Mark:
    if not 0 <= score <= mark.question.points:
        raise invalid("BAD_SCORE", f"The score must be between 0 and {mark.question.points}.")
    text = _checked_text(feedback, "Feedback")
    return Mark(
        question=mark.question, answer=mark.answer, state=Mark.STATE_MARKED, score=score, feedback=text
    )


def score_for(question: Question, share: float) -> float:
    return round(question.points * share, 2)


def same_words(typed: str, key: str) -> bool:
    """Forgives case, width, spacing, markup, quotation marks and the punctuation that ends a sentence."""
    return bool(typed.strip()) and _plain(typed) == _plain(key)


def _plain(text: str) -> str:
    # Normalising alone would make 10² the same as 102.
    text = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(r"^\g<0>", text)).casefold().translate(_LOOKALIKES)
    text = _SPACING.sub("", " ".join(text.replace("\u200b", "").split()))
    # Where the punctuation is all there is, it is the answer.
    text = text.lstrip("\"'「『《¿¡").rstrip("\"'」』》.,;:!?。、؟।") or text
    return marked[2] if (marked := _MARKUP.fullmatch(text)) else text


def _share(question: Question, answer: Answer) -> float:
    if question.kind == Question.KIND_CLOZE:
        return same_words(answer.text, question.key.text)
    chosen, right = set(answer.choices), set(question.key.choices)
    if not chosen & right:
        return 0
    if question.kind == Question.KIND_SINGLE:
        return 1
    # Wrong choices cancel right ones in proportion, so that ticking everything earns nothing.
    wrong = len(chosen - right) / max(1, len(question.options) - len(right))
    return max(0, len(chosen & right) / len(right) - wrong)


def _checked(question: Question, answer: Answer) -> Answer:
    choices, text = sorted(set(answer.choices)), _checked_text(answer.text, "An answer")
    written = question.kind in (Question.KIND_SHORT, Question.KIND_CLOZE)
    if choices if written else text:
        needs = "text, not choices" if written else "choices, not text"
        raise invalid("BAD_ANSWER", f"Question {question.id} takes {needs}.")
    if any(not 0 <= choice < len(question.options) for choice in choices):
        last = len(question.options) - 1
        raise invalid("BAD_ANSWER", f"The choices for question {question.id} run from 0 to {last}.")
    if question.kind == Question.KIND_SINGLE and len(choices) > 1:
        raise invalid("BAD_ANSWER", f"Question {question.id} takes one choice.")
    return Answer(question_id=question.id, choices=choices, text=text)


def _checked_text(text: str, what: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise invalid("TEXT_TOO_LONG", f"{what} can have at most {LONGEST_TEXT:,} characters.")
    if "\0" in text:
        raise invalid("BAD_TEXT", f"{what} cannot hold a NUL character.")
    return text.strip()
