from classmesh.v1 import agent_pb2 as _agent_pb2
from classmesh.v1 import common_pb2 as _common_pb2
from classmesh.v1 import cue_pb2 as _cue_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ListVoicesRequest(_message.Message):
    __slots__ = ("language", "page_size", "page_token")
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    language: str
    page_size: int
    page_token: str
    def __init__(self, language: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListVoicesResponse(_message.Message):
    __slots__ = ("voices", "next_page_token")
    class Choice(_message.Message):
        __slots__ = ("id", "name", "gender")
        ID_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        GENDER_FIELD_NUMBER: _ClassVar[int]
        id: str
        name: str
        gender: _agent_pb2.Gender
        def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., gender: _Optional[_Union[_agent_pb2.Gender, str]] = ...) -> None: ...
    VOICES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    voices: _containers.RepeatedCompositeFieldContainer[ListVoicesResponse.Choice]
    next_page_token: str
    def __init__(self, voices: _Optional[_Iterable[_Union[ListVoicesResponse.Choice, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class SpeakRequest(_message.Message):
    __slots__ = ("text", "language", "voice")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    VOICE_FIELD_NUMBER: _ClassVar[int]
    text: str
    language: str
    voice: _agent_pb2.Voice
    def __init__(self, text: _Optional[str] = ..., language: _Optional[str] = ..., voice: _Optional[_Union[_agent_pb2.Voice, _Mapping]] = ...) -> None: ...

class GetVoiceStatusRequest(_message.Message):
    __slots__ = ("language",)
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    language: str
    def __init__(self, language: _Optional[str] = ...) -> None: ...

class TranscribeRequest(_message.Message):
    __slots__ = ("audio", "language")
    AUDIO_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    audio: bytes
    language: str
    def __init__(self, audio: _Optional[bytes] = ..., language: _Optional[str] = ...) -> None: ...

class Transcription(_message.Message):
    __slots__ = ("text",)
    TEXT_FIELD_NUMBER: _ClassVar[int]
    text: str
    def __init__(self, text: _Optional[str] = ...) -> None: ...

class GetRecognitionStatusRequest(_message.Message):
    __slots__ = ("language", "prepare")
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    PREPARE_FIELD_NUMBER: _ClassVar[int]
    language: str
    prepare: bool
    def __init__(self, language: _Optional[str] = ..., prepare: _Optional[bool] = ...) -> None: ...

class VoiceStatus(_message.Message):
    __slots__ = ("state", "downloaded_bytes", "total_bytes", "problem")
    class State(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        STATE_UNSPECIFIED: _ClassVar[VoiceStatus.State]
        STATE_READY: _ClassVar[VoiceStatus.State]
        STATE_DOWNLOADING: _ClassVar[VoiceStatus.State]
        STATE_UNAVAILABLE: _ClassVar[VoiceStatus.State]
        STATE_OFF: _ClassVar[VoiceStatus.State]
    STATE_UNSPECIFIED: VoiceStatus.State
    STATE_READY: VoiceStatus.State
    STATE_DOWNLOADING: VoiceStatus.State
    STATE_UNAVAILABLE: VoiceStatus.State
    STATE_OFF: VoiceStatus.State
    STATE_FIELD_NUMBER: _ClassVar[int]
    DOWNLOADED_BYTES_FIELD_NUMBER: _ClassVar[int]
    TOTAL_BYTES_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    state: VoiceStatus.State
    downloaded_bytes: int
    total_bytes: int
    problem: _common_pb2.Problem
    def __init__(self, state: _Optional[_Union[VoiceStatus.State, str]] = ..., downloaded_bytes: _Optional[int] = ..., total_bytes: _Optional[int] = ..., problem: _Optional[_Union[_common_pb2.Problem, _Mapping]] = ...) -> None: ...
