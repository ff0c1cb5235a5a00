from classmesh.v1 import room_pb2 as _room_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CreateRoomRequest(_message.Message):
    __slots__ = ("request_id", "lesson_id")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    LESSON_ID_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    lesson_id: str
    def __init__(self, request_id: _Optional[str] = ..., lesson_id: _Optional[str] = ...) -> None: ...

class GetRoomRequest(_message.Message):
    __slots__ = ("room_id",)
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    room_id: str
    def __init__(self, room_id: _Optional[str] = ...) -> None: ...

class ListRoomsRequest(_message.Message):
    __slots__ = ("lesson_id", "page_size", "page_token")
    LESSON_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    lesson_id: str
    page_size: int
    page_token: str
    def __init__(self, lesson_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListRoomsResponse(_message.Message):
    __slots__ = ("rooms", "next_page_token")
    ROOMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    rooms: _containers.RepeatedCompositeFieldContainer[_room_pb2.Room]
    next_page_token: str
    def __init__(self, rooms: _Optional[_Iterable[_Union[_room_pb2.Room, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class WatchRoomRequest(_message.Message):
    __slots__ = ("room_id", "cursor", "skip_history")
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    SKIP_HISTORY_FIELD_NUMBER: _ClassVar[int]
    room_id: str
    cursor: str
    skip_history: bool
    def __init__(self, room_id: _Optional[str] = ..., cursor: _Optional[str] = ..., skip_history: _Optional[bool] = ...) -> None: ...

class AskRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "text", "position", "heard")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    HEARD_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    text: str
    position: _room_pb2.Position
    heard: _room_pb2.Heard
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., text: _Optional[str] = ..., position: _Optional[_Union[_room_pb2.Position, _Mapping]] = ..., heard: _Optional[_Union[_room_pb2.Heard, _Mapping]] = ...) -> None: ...

class RetryQuestionsRequest(_message.Message):
    __slots__ = ("request_id", "room_id")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ...) -> None: ...

class MoveRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "position", "heard")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    HEARD_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    position: _room_pb2.Position
    heard: _room_pb2.Heard
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., position: _Optional[_Union[_room_pb2.Position, _Mapping]] = ..., heard: _Optional[_Union[_room_pb2.Heard, _Mapping]] = ...) -> None: ...

class AttendRequest(_message.Message):
    __slots__ = ("watch", "ask", "retry_questions", "move")
    WATCH_FIELD_NUMBER: _ClassVar[int]
    ASK_FIELD_NUMBER: _ClassVar[int]
    RETRY_QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    watch: WatchRoomRequest
    ask: AskRequest
    retry_questions: RetryQuestionsRequest
    move: MoveRequest
    def __init__(self, watch: _Optional[_Union[WatchRoomRequest, _Mapping]] = ..., ask: _Optional[_Union[AskRequest, _Mapping]] = ..., retry_questions: _Optional[_Union[RetryQuestionsRequest, _Mapping]] = ..., move: _Optional[_Union[MoveRequest, _Mapping]] = ...) -> None: ...
