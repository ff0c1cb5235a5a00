from classmesh.v1 import room_pb2 as _room_pb2
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Mapping as _Mapping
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

class SummarizeRoom(_message.Message):
    __slots__ = ("room_id",)
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    room_id: str
    def __init__(self, room_id: _Optional[str] = ...) -> None: ...
