"""The checker of tests/cluster/faults must fail on a history that breaks any one promise."""

from copy import deepcopy

import pytest

from classmesh.v1.learning_service_pb2 import Attempt, Mark
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh.v1.room_pb2 import RoomEvent, TurnEnded
from tests.faults.checker import ClassHistory, History, LessonHistory, counted, violations


def speech(text, take):
    return {"text": f"{text}, take {take}.", "clip": {"media_id": text}}


def turn(turn_id, take, sentences, outcome):
    return [
        RoomEvent(turn_id=turn_id, turn_granted={"agent_id": "teacher", "question_ids": ["q"]}),
        *(RoomEvent(turn_id=turn_id, cue_index=n, speech=speech(s, take)) for n, s in enumerate(sentences)),
        RoomEvent(turn_id=turn_id, turn_ended={"outcome": outcome}),
    ]


def told(history, log):
    """Makes this the room's log, with an archive and streams that agree with it."""
    room = history.classes["room"]
    room.log = [deepcopy(event) for event in log]
    for number, event in enumerate(room.log, 1):
        event.cursor = f"1.{number}"
    room.archive, room.streams = counted(room.log), [counted(room.log), counted(room.log)]


ASKED = RoomEvent(cursor="1.1", asked={"question_id": "q", "text": "Why?"})
# A speaker is lost after one sentence, another goes on writing too late, and the answer is given again.
LOST = turn("a", 1, ["Leaves"], TurnEnded.OUTCOME_FAILED)
LATE = [RoomEvent(turn_id="a", cue_index=1, speech=speech("Light", 1)), LOST[-1]]
ANSWER = turn("b", 2, ["Leaves", "Light"], TurnEnded.OUTCOME_COMPLETED)


@pytest.fixture
def history():
    sheet = Attempt(id="sheet", marks=[{"answer": {"text": "Green"}, "state": Mark.STATE_MARKED}])
    scenes = [
        Scene(number=n, state=Scene.STATE_READY, slide={}, narration=[{"speech": speech("Roots", n)}])
        for n in (1, 2)
    ]
    history = History(
        answer="Leaves. Light.",
        narrations={1: "Roots.", 2: "Roots."},
        classes={"room": ClassHistory(questions=[ASKED], sheets=[sheet], stored_sheets=[deepcopy(sheet)])},
        lessons={"lesson": LessonHistory(2, [2, 1])},
        stored_lessons=[Lesson(id="lesson", state=Lesson.STATE_READY, cast=[{"id": "t"}], scenes=scenes)],
        objects={"Leaves", "Light", "Roots"},
    )
    told(history, [ASKED, *LOST, ANSWER[0], *LATE, ANSWER[1], *ANSWER[1:]])
    return history


def promises(history):
    return {promise for promise, _ in violations(history)}


def test_a_history_of_faults_that_were_survived_passes(history):
    assert violations(history) == []


@pytest.mark.parametrize(
    ("promise", "log"),
    [
        ("question lost", []),
        ("question doubled", [ASKED, ASKED, *ANSWER]),
        ("question unanswered", [ASKED]),
        ("question unanswered", [ASKED, *LOST]),
        ("question unanswered", [ASKED, *turn("b", 2, ["Leaves"], TurnEnded.OUTCOME_COMPLETED)]),
        (
            "question answered twice",
            [ASKED, *ANSWER, *turn("c", 3, ["Leaves", "Light"], "OUTCOME_COMPLETED")],
        ),
        ("two speakers", [ASKED, *LOST[:-1], *ANSWER, LOST[-1]]),
        ("two speakers", [ASKED, *LOST, *turn("a", 1, [], TurnEnded.OUTCOME_INTERRUPTED), *ANSWER]),
        ("two speakers", [ASKED, *turn("a", 9, ["Leaves"], 0)[:-1], LATE[0], turn("a", 9, [], 1)[-1]]),
        ("turn unfinished", [ASKED, *ANSWER, *LOST[:-1]]),
    ],
)
def test_a_broken_log_fails(history, promise, log):
    told(history, log)
    assert promises(history) == {promise}


def another(message, **changes):
    copy = deepcopy(message)
    copy.MergeFrom(type(message)(**changes))
    return copy


@pytest.mark.parametrize(
    ("promise", "spoil"),
    [
        ("stream differs", lambda room: room.streams[1].pop(2)),
        ("stream differs", lambda room: room.streams[1].pop()),
        ("stream differs", lambda room: room.streams[0].insert(2, room.streams[0][2])),
        ("stream differs", lambda room: room.streams[0].reverse()),
        ("stream differs", lambda room: room.streams.append(room.log)),
        ("archive differs", lambda room: room.archive.pop(0)),
        ("sheet lost", lambda room: room.stored_sheets.clear()),
        ("sheet lost", lambda room: room.stored_sheets[0].marks[0].ClearField("answer")),
        ("sheet doubled", lambda room: room.stored_sheets.append(another(room.sheets[0], id="twin"))),
        (
            "sheet unmarked",
            lambda room: room.stored_sheets[0].marks[0].MergeFrom(Mark(state="STATE_PENDING")),
        ),
    ],
)
def test_a_broken_class_fails(history, promise, spoil):
    spoil(history.classes["room"])
    assert promises(history) == {promise}


@pytest.mark.parametrize(
    ("promise", "spoil"),
    [
        ("lesson lost", lambda history, _: history.stored_lessons.clear()),
        ("lesson doubled", lambda history, lesson: history.stored_lessons.append(another(lesson, id="twin"))),
        ("lesson incomplete", lambda _, lesson: lesson.MergeFrom(Lesson(state=Lesson.STATE_WRITING))),
        ("scene lost or doubled", lambda _, lesson: lesson.scenes.pop()),
        ("scene lost or doubled", lambda _, lesson: lesson.scenes.append(lesson.scenes[0])),
        ("scene lost or doubled", lambda history, _: history.lessons["lesson"].announced.append(1)),
        ("scene incomplete", lambda _, lesson: lesson.scenes[0].narration.extend(lesson.scenes[1].narration)),
        ("scene incomplete", lambda _, lesson: lesson.scenes[0].ClearField("slide")),
        ("clip missing", lambda _, lesson: lesson.scenes[0].narration[0].speech.ClearField("clip")),
        ("clip missing", lambda history, _: history.objects.remove("Roots")),
        ("clip missing", lambda history, _: history.objects.remove("Light")),
    ],
)
def test_a_broken_lesson_or_a_lost_clip_fails(history, promise, spoil):
    spoil(history, history.stored_lessons[0])
    assert promises(history) == {promise}
