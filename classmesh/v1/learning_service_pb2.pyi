import datetime

from classmesh.v1 import common_pb2 as _common_pb2
from classmesh.v1 import quiz_pb2 as _quiz_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Answer(_message.Message):
    __slots__ = ("question_id", "choices", "text")
    QUESTION_ID_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    question_id: str
    choices: _containers.RepeatedScalarFieldContainer[int]
    text: str
    def __init__(self, question_id: _Optional[str] = ..., choices: _Optional[_Iterable[int]] = ..., text: _Optional[str] = ...) -> None: ...

class Mark(_message.Message):
    __slots__ = ("question", "answer", "state", "score", "feedback", "rubric_met", "problem")
    class State(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        STATE_UNSPECIFIED: _ClassVar[Mark.State]
        STATE_MARKED: _ClassVar[Mark.State]
        STATE_PENDING: _ClassVar[Mark.State]
        STATE_AWAITING_TEACHER: _ClassVar[Mark.State]
        STATE_WITHHELD: _ClassVar[Mark.State]
    STATE_UNSPECIFIED: Mark.State
    STATE_MARKED: Mark.State
    STATE_PENDING: Mark.State
    STATE_AWAITING_TEACHER: Mark.State
    STATE_WITHHELD: Mark.State
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    RUBRIC_MET_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    question: _quiz_pb2.Question
    answer: Answer
    state: Mark.State
    score: float
    feedback: str
    rubric_met: _containers.RepeatedScalarFieldContainer[bool]
    problem: _common_pb2.Problem
    def __init__(self, question: _Optional[_Union[_quiz_pb2.Question, _Mapping]] = ..., answer: _Optional[_Union[Answer, _Mapping]] = ..., state: _Optional[_Union[Mark.State, str]] = ..., score: _Optional[float] = ..., feedback: _Optional[str] = ..., rubric_met: _Optional[_Iterable[bool]] = ..., problem: _Optional[_Union[_common_pb2.Problem, _Mapping]] = ...) -> None: ...

class Attempt(_message.Message):
    __slots__ = ("id", "room_id", "scene_id", "person_id", "marks", "create_time")
    ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    SCENE_ID_FIELD_NUMBER: _ClassVar[int]
    PERSON_ID_FIELD_NUMBER: _ClassVar[int]
    MARKS_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    id: str
    room_id: str
    scene_id: str
    person_id: str
    marks: _containers.RepeatedCompositeFieldContainer[Mark]
    create_time: _timestamp_pb2.Timestamp
    def __init__(self, id: _Optional[str] = ..., room_id: _Optional[str] = ..., scene_id: _Optional[str] = ..., person_id: _Optional[str] = ..., marks: _Optional[_Iterable[_Union[Mark, _Mapping]]] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class CreateAttemptRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "scene_id", "answers")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    SCENE_ID_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    scene_id: str
    answers: _containers.RepeatedCompositeFieldContainer[Answer]
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., scene_id: _Optional[str] = ..., answers: _Optional[_Iterable[_Union[Answer, _Mapping]]] = ...) -> None: ...

class GetAttemptRequest(_message.Message):
    __slots__ = ("attempt_id",)
    ATTEMPT_ID_FIELD_NUMBER: _ClassVar[int]
    attempt_id: str
    def __init__(self, attempt_id: _Optional[str] = ...) -> None: ...

class ListAttemptsRequest(_message.Message):
    __slots__ = ("room_id", "person_id", "page_size", "page_token")
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    PERSON_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    room_id: str
    person_id: str
    page_size: int
    page_token: str
    def __init__(self, room_id: _Optional[str] = ..., person_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListAttemptsResponse(_message.Message):
    __slots__ = ("attempts", "next_page_token")
    ATTEMPTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    attempts: _containers.RepeatedCompositeFieldContainer[Attempt]
    next_page_token: str
    def __init__(self, attempts: _Optional[_Iterable[_Union[Attempt, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class SetMarkRequest(_message.Message):
    __slots__ = ("request_id", "attempt_id", "question_id", "score", "feedback")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ATTEMPT_ID_FIELD_NUMBER: _ClassVar[int]
    QUESTION_ID_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    attempt_id: str
    question_id: str
    score: float
    feedback: str
    def __init__(self, request_id: _Optional[str] = ..., attempt_id: _Optional[str] = ..., question_id: _Optional[str] = ..., score: _Optional[float] = ..., feedback: _Optional[str] = ...) -> None: ...
