from classmesh.v1 import room_pb2 as _room_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SaveRoomRequest(_message.Message):
    __slots__ = ("room",)
    ROOM_FIELD_NUMBER: _ClassVar[int]
    room: _room_pb2.Room
    def __init__(self, room: _Optional[_Union[_room_pb2.Room, _Mapping]] = ...) -> None: ...

class TakeTurn(_message.Message):
    __slots__ = ("room_id", "turn_id")
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    TURN_ID_FIELD_NUMBER: _ClassVar[int]
    room_id: str
    turn_id: str
    def __init__(self, room_id: _Optional[str] = ..., turn_id: _Optional[str] = ...) -> None: ...

class TurnDeadline(_message.Message):
    __slots__ = ("room_id", "turn_id")
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    TURN_ID_FIELD_NUMBER: _ClassVar[int]
    room_id: str
    turn_id: str
    def __init__(self, room_id: _Optional[str] = ..., turn_id: _Optional[str] = ...) -> None: ...

class WakeRoom(_message.Message):
    __slots__ = ("room_id", "event")
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    EVENT_FIELD_NUMBER: _ClassVar[int]
    room_id: str
    event: _room_pb2.RoomEvent
    def __init__(self, room_id: _Optional[str] = ..., event: _Optional[_Union[_room_pb2.RoomEvent, _Mapping]] = ...) -> None: ...

class SummarizeRoom(_message.Message):
    __slots__ = ("room_id",)
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    room_id: str
    def __init__(self, room_id: _Optional[str] = ...) -> None: ...

class SaveHistoryRequest(_message.Message):
    __slots__ = ("room_id", "lesson_id", "events")
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    LESSON_ID_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    room_id: str
    lesson_id: str
    events: _containers.RepeatedCompositeFieldContainer[_room_pb2.RoomEvent]
    def __init__(self, room_id: _Optional[str] = ..., lesson_id: _Optional[str] = ..., events: _Optional[_Iterable[_Union[_room_pb2.RoomEvent, _Mapping]]] = ...) -> None: ...

class ReadHistoryRequest(_message.Message):
    __slots__ = ("room_id", "cursor")
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    room_id: str
    cursor: str
    def __init__(self, room_id: _Optional[str] = ..., cursor: _Optional[str] = ...) -> None: ...

class History(_message.Message):
    __slots__ = ("events", "more")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    MORE_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_room_pb2.RoomEvent]
    more: bool
    def __init__(self, events: _Optional[_Iterable[_Union[_room_pb2.RoomEvent, _Mapping]]] = ..., more: _Optional[bool] = ...) -> None: ...

class RestRoomsRequest(_message.Message):
    __slots__ = ("idle_seconds",)
    IDLE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    idle_seconds: int
    def __init__(self, idle_seconds: _Optional[int] = ...) -> None: ...

class RestRoomsResponse(_message.Message):
    __slots__ = ("busy_count",)
    BUSY_COUNT_FIELD_NUMBER: _ClassVar[int]
    busy_count: int
    def __init__(self, busy_count: _Optional[int] = ...) -> None: ...
