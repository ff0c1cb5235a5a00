"""The whole product on a real, tiny model. Its prose is poor, so these check only the plumbing."""

import pytest

from classmesh.v1 import school_service_pb2 as school
from classmesh.v1.evaluation_service_pb2 import DirectorReport, EvaluateDirectorRequest
from classmesh.v1.learning_service_pb2 import Answer, Mark
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh.v1.room_pb2 import TurnEnded
from tests.support.events import of, said

pytestmark = pytest.mark.timeout(1800)


@pytest.fixture(scope="module")
async def lesson(client):
    made = await client.create_lesson(
        "Why plants need sunlight, for 10-year-olds", scene_count=3, language="en"
    )
    return await client.finished_lesson(made.id)


async def test_the_connection_test_passes(client):
    response = await client.call(school.TestModelRequest(), school.TestModelResponse)
    assert response.latency.ToNanoseconds() > 0


async def test_the_lesson_is_playable(lesson):
    assert (lesson.state, lesson.author) == (Lesson.STATE_READY, Lesson.AUTHOR_MODEL), lesson
    assert len(lesson.scenes) == 3
    assert lesson.cast
    for scene in lesson.scenes:
        assert scene.state == Scene.STATE_READY
        assert scene.slide.blocks or scene.slide.subtitle or scene.quiz.questions
        assert any(cue.speech.text for cue in scene.narration)


async def test_a_question_is_answered(client, lesson):
    room = await client.start_class(lesson.id)
    events = [event async for event in client.ask(room.id, "Why are leaves green?")]
    assert of(events, "turn_ended")[-1].outcome == TurnEnded.OUTCOME_COMPLETED, events
    assert of(events, "text_delta")
    assert said(events)


async def test_a_short_answer_is_marked(client):
    examples = [await client.get_lesson(each.id) async for each in client.lessons()]
    example = next(
        each for each in examples if each.author == Lesson.AUTHOR_EXAMPLE and each.language == "en"
    )
    scene, question = next(
        (scene, question)
        for scene in example.scenes
        for question in scene.quiz.questions
        if question.key.rubric
    )
    room = await client.start_class(example.id)
    attempt = await client.submit_answers(
        room.id, scene.id, [Answer(question_id=question.id, text=question.key.text)]
    )
    mark = next(mark for mark in (await client.marked_attempt(attempt.id)).marks if mark.answer.text)
    assert mark.state == Mark.STATE_MARKED, mark.problem
    assert len(mark.rubric_met) == len(question.key.rubric)
    assert mark.feedback


async def test_the_director_is_evaluated(client):
    report = await client.call(EvaluateDirectorRequest(), DirectorReport)
    print(report.model_alone, report.with_rules, report.provider_errors)
    assert report.provider_errors == report.model_alone.unreadable_replies.count == 0
    assert report.with_rules.hogging.count == 0
