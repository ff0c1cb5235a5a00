import datetime

from classmesh.v1 import common_pb2 as _common_pb2
from classmesh.v1 import cue_pb2 as _cue_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Room(_message.Message):
    __slots__ = ("id", "lesson_id", "host_id", "create_time")
    ID_FIELD_NUMBER: _ClassVar[int]
    LESSON_ID_FIELD_NUMBER: _ClassVar[int]
    HOST_ID_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    id: str
    lesson_id: str
    host_id: str
    create_time: _timestamp_pb2.Timestamp
    def __init__(self, id: _Optional[str] = ..., lesson_id: _Optional[str] = ..., host_id: _Optional[str] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class Position(_message.Message):
    __slots__ = ("scene_number", "cue_index")
    SCENE_NUMBER_FIELD_NUMBER: _ClassVar[int]
    CUE_INDEX_FIELD_NUMBER: _ClassVar[int]
    scene_number: int
    cue_index: int
    def __init__(self, scene_number: _Optional[int] = ..., cue_index: _Optional[int] = ...) -> None: ...

class Heard(_message.Message):
    __slots__ = ("turn_id", "cue_count")
    TURN_ID_FIELD_NUMBER: _ClassVar[int]
    CUE_COUNT_FIELD_NUMBER: _ClassVar[int]
    turn_id: str
    cue_count: int
    def __init__(self, turn_id: _Optional[str] = ..., cue_count: _Optional[int] = ...) -> None: ...

class RoomEvent(_message.Message):
    __slots__ = ("cursor", "time", "request_id", "traceparent", "turn_id", "cue_index", "opened", "asked", "moved", "turn_granted", "text_delta", "speech", "action", "turn_ended", "floor_returned", "problem", "caught_up", "questions_retried")
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    TRACEPARENT_FIELD_NUMBER: _ClassVar[int]
    TURN_ID_FIELD_NUMBER: _ClassVar[int]
    CUE_INDEX_FIELD_NUMBER: _ClassVar[int]
    OPENED_FIELD_NUMBER: _ClassVar[int]
    ASKED_FIELD_NUMBER: _ClassVar[int]
    MOVED_FIELD_NUMBER: _ClassVar[int]
    TURN_GRANTED_FIELD_NUMBER: _ClassVar[int]
    TEXT_DELTA_FIELD_NUMBER: _ClassVar[int]
    SPEECH_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    TURN_ENDED_FIELD_NUMBER: _ClassVar[int]
    FLOOR_RETURNED_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    CAUGHT_UP_FIELD_NUMBER: _ClassVar[int]
    QUESTIONS_RETRIED_FIELD_NUMBER: _ClassVar[int]
    cursor: str
    time: _timestamp_pb2.Timestamp
    request_id: str
    traceparent: str
    turn_id: str
    cue_index: int
    opened: Room
    asked: Asked
    moved: Moved
    turn_granted: TurnGranted
    text_delta: TextDelta
    speech: _cue_pb2.Speech
    action: _cue_pb2.Action
    turn_ended: TurnEnded
    floor_returned: FloorReturned
    problem: _common_pb2.Problem
    caught_up: CaughtUp
    questions_retried: QuestionsRetried
    def __init__(self, cursor: _Optional[str] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., request_id: _Optional[str] = ..., traceparent: _Optional[str] = ..., turn_id: _Optional[str] = ..., cue_index: _Optional[int] = ..., opened: _Optional[_Union[Room, _Mapping]] = ..., asked: _Optional[_Union[Asked, _Mapping]] = ..., moved: _Optional[_Union[Moved, _Mapping]] = ..., turn_granted: _Optional[_Union[TurnGranted, _Mapping]] = ..., text_delta: _Optional[_Union[TextDelta, _Mapping]] = ..., speech: _Optional[_Union[_cue_pb2.Speech, _Mapping]] = ..., action: _Optional[_Union[_cue_pb2.Action, _Mapping]] = ..., turn_ended: _Optional[_Union[TurnEnded, _Mapping]] = ..., floor_returned: _Optional[_Union[FloorReturned, _Mapping]] = ..., problem: _Optional[_Union[_common_pb2.Problem, _Mapping]] = ..., caught_up: _Optional[_Union[CaughtUp, _Mapping]] = ..., questions_retried: _Optional[_Union[QuestionsRetried, _Mapping]] = ...) -> None: ...

class Asked(_message.Message):
    __slots__ = ("question_id", "person_id", "person_name", "text", "position", "heard")
    QUESTION_ID_FIELD_NUMBER: _ClassVar[int]
    PERSON_ID_FIELD_NUMBER: _ClassVar[int]
    PERSON_NAME_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    HEARD_FIELD_NUMBER: _ClassVar[int]
    question_id: str
    person_id: str
    person_name: str
    text: str
    position: Position
    heard: Heard
    def __init__(self, question_id: _Optional[str] = ..., person_id: _Optional[str] = ..., person_name: _Optional[str] = ..., text: _Optional[str] = ..., position: _Optional[_Union[Position, _Mapping]] = ..., heard: _Optional[_Union[Heard, _Mapping]] = ...) -> None: ...

class Moved(_message.Message):
    __slots__ = ("position", "heard")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    HEARD_FIELD_NUMBER: _ClassVar[int]
    position: Position
    heard: Heard
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ..., heard: _Optional[_Union[Heard, _Mapping]] = ...) -> None: ...

class TurnGranted(_message.Message):
    __slots__ = ("agent_id", "question_ids")
    AGENT_ID_FIELD_NUMBER: _ClassVar[int]
    QUESTION_IDS_FIELD_NUMBER: _ClassVar[int]
    agent_id: str
    question_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, agent_id: _Optional[str] = ..., question_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class TextDelta(_message.Message):
    __slots__ = ("text", "index")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    INDEX_FIELD_NUMBER: _ClassVar[int]
    text: str
    index: int
    def __init__(self, text: _Optional[str] = ..., index: _Optional[int] = ...) -> None: ...

class TurnEnded(_message.Message):
    __slots__ = ("outcome", "problem")
    class Outcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        OUTCOME_UNSPECIFIED: _ClassVar[TurnEnded.Outcome]
        OUTCOME_COMPLETED: _ClassVar[TurnEnded.Outcome]
        OUTCOME_FAILED: _ClassVar[TurnEnded.Outcome]
        OUTCOME_INTERRUPTED: _ClassVar[TurnEnded.Outcome]
    OUTCOME_UNSPECIFIED: TurnEnded.Outcome
    OUTCOME_COMPLETED: TurnEnded.Outcome
    OUTCOME_FAILED: TurnEnded.Outcome
    OUTCOME_INTERRUPTED: TurnEnded.Outcome
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    outcome: TurnEnded.Outcome
    problem: _common_pb2.Problem
    def __init__(self, outcome: _Optional[_Union[TurnEnded.Outcome, str]] = ..., problem: _Optional[_Union[_common_pb2.Problem, _Mapping]] = ...) -> None: ...

class FloorReturned(_message.Message):
    __slots__ = ("unanswered_question_ids",)
    UNANSWERED_QUESTION_IDS_FIELD_NUMBER: _ClassVar[int]
    unanswered_question_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, unanswered_question_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class QuestionsRetried(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class CaughtUp(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
