"""Judges what a run left behind against the promises made to classes.

It shares only message types with the product, and has its own reading of a log. That reading covers classes
in which nobody interrupts a speaker. The model's replies are those of bench/model/varied.py.
"""

import re
from collections import Counter
from dataclasses import dataclass, field

from classmesh.v1.learning_service_pb2 import Mark
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh.v1.room_pb2 import TurnEnded

_TAKE = re.compile(r", take (\d+)")


@dataclass
class ClassHistory:
    # Every message that was stored for the room, in order, whether or not it counts.
    log: list = field(default_factory=list)
    # What the database holds once the room is at rest.
    archive: list = field(default_factory=list)
    # For each member, the logged events that their stream gave them.
    streams: list = field(default_factory=list)
    # The replies to Ask and CreateAttempt, and the attempts that the server lists at the end.
    questions: list = field(default_factory=list)
    sheets: list = field(default_factory=list)
    stored_sheets: list = field(default_factory=list)


@dataclass
class LessonHistory:
    scene_count: int
    # The numbers of the scenes that its watcher was told were ready.
    announced: list = field(default_factory=list)


@dataclass
class History:
    # The words of a whole answer, and of each scene's narration by its number.
    answer: str
    narrations: dict
    # By id: what was acknowledged, and what the server has at the end.
    classes: dict = field(default_factory=dict)
    lessons: dict = field(default_factory=dict)
    stored_lessons: list = field(default_factory=list)
    # The ids of the clips that the object store has.
    objects: set = field(default_factory=set)


def violations(history):
    """Each broken promise, as its name and where. Empty if all were kept."""
    found = list(_lessons(history))
    for room_id, room in history.classes.items():
        events = counted(room.log)
        broken = *_floor(events), *_questions(room, events, history), *_streams(room, events), *_sheets(room)
        found += [(promise, f"room {room_id}: {where}") for promise, where in broken]
    return found


def counted(log):
    """The log without what a dead or repeating writer left: late or repeated cues and endings."""
    events, cues, sealed = [], {}, set()
    for event in log:
        kind, epoch = event.WhichOneof("kind"), event.cursor.partition(".")[0]
        if epoch in sealed:
            continue
        if kind == "rested":
            sealed.add(epoch)
        elif kind == "turn_granted":
            cues[event.turn_id] = 0
        elif kind == "turn_ended" and cues.pop(event.turn_id, None) is None:
            continue
        elif kind in ("speech", "action"):
            if cues.get(event.turn_id) != event.cue_index:
                continue
            cues[event.turn_id] += 1
        events.append(event)
    return events


def unmarked(sentences):
    return _TAKE.sub("", " ".join(sentence.text for sentence in sentences))


def _takes(sentences):
    return {take for sentence in sentences for take in _TAKE.findall(sentence.text)}


def _said(events, turn_id):
    return [event.speech for event in events if event.turn_id == turn_id and event.HasField("speech")]


def _floor(events):
    speaking, granted = set(), set()
    for event in events:
        if event.HasField("turn_granted"):
            if speaking or event.turn_id in granted:
                yield "two speakers", f"a second grant at {event.cursor}"
            if len(_takes(_said(events, event.turn_id))) > 1:
                yield "two speakers", f"two replies are mixed in the turn at {event.cursor}"
            speaking.add(event.turn_id)
            granted.add(event.turn_id)
        elif event.HasField("turn_ended"):
            speaking.discard(event.turn_id)
    if speaking:
        yield "turn unfinished", f"{speaking}"


def _questions(room, events, history):
    asked = [event for event in events if event.HasField("asked")]
    for reply in room.questions:
        if reply not in asked:
            yield "question lost", reply.cursor
    # No member asks the same thing twice.
    for text, count in Counter(event.asked.text for event in asked).items():
        if count > 1:
            yield "question doubled", text
    completed = {event.turn_id for event in events if event.turn_ended.outcome == TurnEnded.OUTCOME_COMPLETED}
    answers = Counter(
        question_id
        for event in events
        if event.turn_id in completed and event.turn_granted.question_ids
        if unmarked(_said(events, event.turn_id)) == history.answer
        for question_id in event.turn_granted.question_ids
    )
    for event in asked:
        if (count := answers[event.asked.question_id]) != 1:
            yield "question answered twice" if count else "question unanswered", event.cursor
    for event in events:
        if event.speech.HasField("clip") and event.speech.clip.media_id not in history.objects:
            yield "clip missing", event.cursor


def _streams(room, events):
    if room.archive != events:
        yield "archive differs", _difference(room.archive, events)
    public = [event for event in events if event.WhichOneof("kind") not in ("summarized", "rested")]
    for stream in room.streams:
        if stream != public:
            yield "stream differs", _difference(stream, public)


def _difference(got, wanted):
    got, wanted = Counter(each.cursor for each in got), Counter(each.cursor for each in wanted)
    return f"it lacks {list(wanted - got)}, and has {list(got - wanted)} too many"


def _sheets(room):
    def answers(sheet):
        return tuple(mark.answer.SerializeToString() for mark in sheet.marks)

    stored = {sheet.id: answers(sheet) for sheet in room.stored_sheets}
    for sheet in room.sheets:
        if stored.get(sheet.id) != answers(sheet):
            yield "sheet lost", sheet.id
    # No two sheets that were handed in are alike.
    if len(set(stored.values())) < len(room.stored_sheets):
        yield "sheet doubled", f"{len(room.stored_sheets)} are stored"
    for sheet in room.stored_sheets:
        if not sheet.marks or any(mark.state != Mark.STATE_MARKED for mark in sheet.marks):
            yield "sheet unmarked", sheet.id


def _lessons(history):
    stored = {lesson.id: lesson for lesson in history.stored_lessons}
    # No two lessons are asked for in the same words.
    for topic, count in Counter(lesson.topic for lesson in history.stored_lessons).items():
        if count > 1:
            yield "lesson doubled", topic
    for lesson_id, wanted in history.lessons.items():
        if (lesson := stored.get(lesson_id)) is None:
            yield "lesson lost", lesson_id
            continue
        numbers = list(range(1, wanted.scene_count + 1))
        if lesson.state != Lesson.STATE_READY or lesson.HasField("cast_problem") or not lesson.cast:
            yield "lesson incomplete", f"{lesson_id}: {lesson.problem.reason}{lesson.cast_problem.reason}"
        if [scene.number for scene in lesson.scenes] != numbers or sorted(wanted.announced) != numbers:
            yield "scene lost or doubled", f"{lesson_id}: announced {wanted.announced}"
        for scene in lesson.scenes:
            where = f"{lesson_id}, scene {scene.number}: {scene.problem.message}"
            said = [cue.speech for cue in scene.narration if cue.HasField("speech")]
            whole = unmarked(said) == history.narrations.get(scene.number) and len(_takes(said)) <= 1
            if scene.state != Scene.STATE_READY or not scene.WhichOneof("content") or not whole:
                yield "scene incomplete", where
            if any(sentence.clip.media_id not in history.objects for sentence in said):
                yield "clip missing", where
