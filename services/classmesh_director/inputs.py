"""Checks what members send, and turns it into events. Pure."""

from classmesh.platform.errors import ClassmeshError, Code, invalid
from classmesh.platform.identity import id_for_request
from classmesh.room.fold import RoomState
from classmesh.v1.common_pb2 import Person
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.room_pb2 import Asked, Heard, Moved, Position, QuestionsRetried, RoomEvent
from classmesh.v1.room_service_pb2 import AskRequest, MoveRequest, RetryQuestionsRequest

LONGEST_QUESTION = 2000
OPEN_QUESTIONS_A_PERSON = 10


def ask(state: RoomState, lesson: Lesson, caller: Person, request: AskRequest) -> RoomEvent:
    text = request.text.strip()
    if not text:
        raise invalid("QUESTION_EMPTY", "The question is empty.")
    if len(text) > LONGEST_QUESTION:
        raise invalid("QUESTION_TOO_LONG", f"A question can have at most {LONGEST_QUESTION:,} characters.")
    if sum(each.asked.person_id == caller.id for each in state.open_questions()) >= OPEN_QUESTIONS_A_PERSON:
        message = f"You have {OPEN_QUESTIONS_A_PERSON} questions waiting. Wait for an answer, then ask again."
        raise ClassmeshError(Code.RESOURCE_EXHAUSTED, "TOO_MANY_QUESTIONS", message, retryable=True)
    asked = Asked(
        question_id=id_for_request(caller, "question", request.request_id),
        person_id=caller.id,
        person_name=caller.name,
        text=text,
        position=_position(lesson, request.position) if request.HasField("position") else state.position,
        heard=_heard(state, request.heard),
    )
    return RoomEvent(asked=asked)


def move(state: RoomState, lesson: Lesson, _: Person, request: MoveRequest) -> RoomEvent:
    return RoomEvent(
        moved=Moved(position=_position(lesson, request.position), heard=_heard(state, request.heard))
    )


def retry_questions(
    _state: RoomState, _lesson: Lesson, _caller: Person, _: RetryQuestionsRequest
) -> RoomEvent:
    return RoomEvent(questions_retried=QuestionsRetried())


def _position(lesson: Lesson, position: Position) -> Position:
    # One past the last scene is the end page.
    if not 1 <= position.scene_number <= lesson.scene_count + 1 or position.cue_index < 0:
        raise invalid("BAD_POSITION", f"The lesson has no scene {position.scene_number}, or no such cue.")
    return position


def _heard(state: RoomState, heard: Heard) -> Heard | None:
    if not heard.turn_id:
        return None
    if heard.turn_id not in state.turns or heard.cue_count < 0:
        raise invalid("BAD_TURN", "This class has had no such turn, or no such cue.")
    return heard
