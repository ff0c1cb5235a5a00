import datetime

from classmesh.v1 import common_pb2 as _common_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Cue(_message.Message):
    __slots__ = ("speech", "action")
    SPEECH_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    speech: Speech
    action: Action
    def __init__(self, speech: _Optional[_Union[Speech, _Mapping]] = ..., action: _Optional[_Union[Action, _Mapping]] = ...) -> None: ...

class Speech(_message.Message):
    __slots__ = ("text", "spoken", "agent_id", "clip", "problem")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SPOKEN_FIELD_NUMBER: _ClassVar[int]
    AGENT_ID_FIELD_NUMBER: _ClassVar[int]
    CLIP_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    text: str
    spoken: str
    agent_id: str
    clip: Clip
    problem: _common_pb2.Problem
    def __init__(self, text: _Optional[str] = ..., spoken: _Optional[str] = ..., agent_id: _Optional[str] = ..., clip: _Optional[_Union[Clip, _Mapping]] = ..., problem: _Optional[_Union[_common_pb2.Problem, _Mapping]] = ...) -> None: ...

class Clip(_message.Message):
    __slots__ = ("media_id", "duration")
    MEDIA_ID_FIELD_NUMBER: _ClassVar[int]
    DURATION_FIELD_NUMBER: _ClassVar[int]
    media_id: str
    duration: _duration_pb2.Duration
    def __init__(self, media_id: _Optional[str] = ..., duration: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class Action(_message.Message):
    __slots__ = ("spotlight", "laser")
    SPOTLIGHT_FIELD_NUMBER: _ClassVar[int]
    LASER_FIELD_NUMBER: _ClassVar[int]
    spotlight: Pointer
    laser: Pointer
    def __init__(self, spotlight: _Optional[_Union[Pointer, _Mapping]] = ..., laser: _Optional[_Union[Pointer, _Mapping]] = ...) -> None: ...

class Pointer(_message.Message):
    __slots__ = ("target",)
    TARGET_FIELD_NUMBER: _ClassVar[int]
    target: str
    def __init__(self, target: _Optional[str] = ...) -> None: ...
