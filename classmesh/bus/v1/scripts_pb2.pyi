from classmesh.v1 import agent_pb2 as _agent_pb2
from classmesh.v1 import block_pb2 as _block_pb2
from classmesh.v1 import cue_pb2 as _cue_pb2
from classmesh.v1 import voice_service_pb2 as _voice_service_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CompileRequest(_message.Message):
    __slots__ = ("script", "language", "agent", "targets", "live", "silent", "board", "earlier", "cast", "person_names", "scene_count", "videos", "id", "discussing", "hidden", "board_open")
    SCRIPT_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    AGENT_FIELD_NUMBER: _ClassVar[int]
    TARGETS_FIELD_NUMBER: _ClassVar[int]
    LIVE_FIELD_NUMBER: _ClassVar[int]
    SILENT_FIELD_NUMBER: _ClassVar[int]
    BOARD_FIELD_NUMBER: _ClassVar[int]
    EARLIER_FIELD_NUMBER: _ClassVar[int]
    CAST_FIELD_NUMBER: _ClassVar[int]
    PERSON_NAMES_FIELD_NUMBER: _ClassVar[int]
    SCENE_COUNT_FIELD_NUMBER: _ClassVar[int]
    VIDEOS_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    DISCUSSING_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    BOARD_OPEN_FIELD_NUMBER: _ClassVar[int]
    script: str
    language: str
    agent: _agent_pb2.Agent
    targets: _containers.RepeatedScalarFieldContainer[str]
    live: bool
    silent: bool
    board: _containers.RepeatedCompositeFieldContainer[_block_pb2.Block]
    earlier: str
    cast: _containers.RepeatedCompositeFieldContainer[_agent_pb2.Agent]
    person_names: _containers.RepeatedScalarFieldContainer[str]
    scene_count: int
    videos: _containers.RepeatedScalarFieldContainer[str]
    id: str
    discussing: bool
    hidden: _containers.RepeatedScalarFieldContainer[str]
    board_open: bool
    def __init__(self, script: _Optional[str] = ..., language: _Optional[str] = ..., agent: _Optional[_Union[_agent_pb2.Agent, _Mapping]] = ..., targets: _Optional[_Iterable[str]] = ..., live: _Optional[bool] = ..., silent: _Optional[bool] = ..., board: _Optional[_Iterable[_Union[_block_pb2.Block, _Mapping]]] = ..., earlier: _Optional[str] = ..., cast: _Optional[_Iterable[_Union[_agent_pb2.Agent, _Mapping]]] = ..., person_names: _Optional[_Iterable[str]] = ..., scene_count: _Optional[int] = ..., videos: _Optional[_Iterable[str]] = ..., id: _Optional[str] = ..., discussing: _Optional[bool] = ..., hidden: _Optional[_Iterable[str]] = ..., board_open: _Optional[bool] = ...) -> None: ...

class CompileResponse(_message.Message):
    __slots__ = ("cues",)
    CUES_FIELD_NUMBER: _ClassVar[int]
    cues: _containers.RepeatedCompositeFieldContainer[_cue_pb2.Cue]
    def __init__(self, cues: _Optional[_Iterable[_Union[_cue_pb2.Cue, _Mapping]]] = ...) -> None: ...

class VoiceRequest(_message.Message):
    __slots__ = ("speak", "live")
    SPEAK_FIELD_NUMBER: _ClassVar[int]
    LIVE_FIELD_NUMBER: _ClassVar[int]
    speak: _voice_service_pb2.SpeakRequest
    live: bool
    def __init__(self, speak: _Optional[_Union[_voice_service_pb2.SpeakRequest, _Mapping]] = ..., live: _Optional[bool] = ...) -> None: ...
