import json

from bench.model.prompt import compact
from classmesh.v1.common_pb2 import ACCESS_LEARNER, Person
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.lesson_service_pb2 import GetLessonRequest


async def test_a_lecture_draws_asks_and_offers_and_learners_get_no_key_or_note(studio, model):
    beats = [
        r'[[draw {"id":"w1","formula":["\frac{1}{2} \times x"]}]] Halve it. [[highlight w1.1]] So.',
        '[[note {"to":"all","text":"Hush."}]]',
        '[[pop_question {"ask":"From where?","options":["air","soil"],"answer":"soil","why":"Roots."}]]',
        "[[discuss Could a plant live on the Moon?]]",
    ]
    model.fault("narration of scene 2 ", text=lambda reply: compact(json.loads(reply) | {"say": beats}))
    lesson = await studio.make()

    drawn, marked, asked, offered = (c.action for c in lesson.scenes[1].narration if c.HasField("action"))
    assert drawn.board.draw.formula.steps[0].latex == r"\frac{1}{2} \times x"
    assert (marked.highlight.target, asked.poll.key.choice) == ("w1.1", 1)
    assert offered.discuss.agent_id.startswith("classmate")
    assert len(model.asked("[[discuss ")) == len(model.asked("[[pop_question ")) == 2

    learner = Person(id="pupil", school_id=studio.owner.school_id, access=ACCESS_LEARNER)
    seen = await studio.mesh.call(learner, GetLessonRequest(lesson_id=lesson.id), Lesson)
    asked.poll.ClearField("key")
    assert seen.scenes[1] == lesson.scenes[1]
