import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classmesh.platform.errors import ClassmeshError
from classmesh.v1.learning_service_pb2 import Answer, Mark
from classmesh.v1.quiz_pb2 import Question, Quiz
from classmesh_learning.rules import first_marks, same_words, teachers_mark


def score(kind, key, choices):
    question = Question(id="q", kind=kind, options="abcde", points=6, key={"choices": key})
    (mark,) = first_marks(
        Quiz(questions=[question]), [Answer(question_id="q", choices=choices)], has_model=False
    )
    assert mark.HasField("score")
    return mark.score


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("  CARBON   dioxide. ", "carbon dioxide"),
        ("叶 绿 体。", "叶绿体"),
        ("（６，２）", "(6, 2)"),
        ("“Newton’s law”!", "Newton's law"),
        ("H2O", "H₂O"),
        ("x²", "$x^2$"),
        ("−5", "-5"),
        ("range", "`range`"),
        (";", ";"),
        ("cafe\u0301", "Café"),
    ],
)
def test_a_gap_forgives_how_it_was_typed(typed, key):
    assert same_words(typed, key)


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("5", "-5"),
        ("5", ".5"),
        ("15", "1.5"),
        ("102", "10²"),
        ("11/2", "1 1/2"),
        ("C", "C#"),
        ("?", ";"),
        ("", ""),
    ],
)
def test_a_gap_forgives_nothing_that_changes_the_meaning(typed, key):
    assert not same_words(typed, key)


def test_choices():
    assert [score(Question.KIND_SINGLE, [1], given) for given in ([1], [1, 1], [0], [])] == [6, 6, 0, 0]
    tries = [2, 0], [0], [0, 1, 2], [0, 1, 2, 3, 4]
    assert [score(Question.KIND_MULTIPLE, [0, 2], given) for given in tries] == [6, 3, 4, 0]


@settings(derandomize=True, database=None, deadline=None)
@given(st.sets(st.integers(0, 4), min_size=1), st.sets(st.integers(0, 4)))
def test_only_the_key_earns_full_marks(key, choices):
    earned = score(Question.KIND_MULTIPLE, key, choices)
    assert 0 <= earned <= 6
    assert (earned == 6) == (choices == key)


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        ([{"question_id": "other"}], "UNKNOWN_QUESTION"),
        ([{"question_id": "one"}] * 2, "DUPLICATE_ANSWER"),
        ([{"question_id": "one", "choices": [0, 1]}], "BAD_ANSWER"),
        ([{"question_id": "one", "choices": [-1]}], "BAD_ANSWER"),
        ([{"question_id": "one", "choices": [2]}], "BAD_ANSWER"),
        ([{"question_id": "one", "text": "a"}], "BAD_ANSWER"),
        ([{"question_id": "why", "choices": [0]}], "BAD_ANSWER"),
        ([{"question_id": "why", "text": "a" * 4001}], "TEXT_TOO_LONG"),
        ([{"question_id": "why", "text": "a\0"}], "BAD_TEXT"),
    ],
)
def test_an_answer_that_fits_no_question_is_refused(answers, reason):
    quiz = Quiz(
        questions=[{"id": "one", "kind": "KIND_SINGLE", "options": "ab"}, {"id": "why", "kind": "KIND_SHORT"}]
    )
    with pytest.raises(ClassmeshError) as raised:
        first_marks(quiz, [Answer(**answer) for answer in answers], has_model=True)
    assert raised.value.reason == reason


@pytest.mark.parametrize("points", [-1, 2.5, math.nan, math.inf])
def test_a_teachers_score_is_within_the_points(points):
    with pytest.raises(ClassmeshError, match="between 0 and 2"):
        teachers_mark(Mark(question={"points": 2}), points, "")
