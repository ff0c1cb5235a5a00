from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Gender(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    GENDER_UNSPECIFIED: _ClassVar[Gender]
    GENDER_FEMALE: _ClassVar[Gender]
    GENDER_MALE: _ClassVar[Gender]
GENDER_UNSPECIFIED: Gender
GENDER_FEMALE: Gender
GENDER_MALE: Gender

class Agent(_message.Message):
    __slots__ = ("id", "name", "role", "persona", "face", "voice", "model", "priority", "allowed_actions", "skills")
    class Role(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        ROLE_UNSPECIFIED: _ClassVar[Agent.Role]
        ROLE_TEACHER: _ClassVar[Agent.Role]
        ROLE_ASSISTANT: _ClassVar[Agent.Role]
        ROLE_STUDENT: _ClassVar[Agent.Role]
        ROLE_MODERATOR: _ClassVar[Agent.Role]
        ROLE_EXPERT: _ClassVar[Agent.Role]
    ROLE_UNSPECIFIED: Agent.Role
    ROLE_TEACHER: Agent.Role
    ROLE_ASSISTANT: Agent.Role
    ROLE_STUDENT: Agent.Role
    ROLE_MODERATOR: Agent.Role
    ROLE_EXPERT: Agent.Role
    class Actions(_message.Message):
        __slots__ = ("names",)
        NAMES_FIELD_NUMBER: _ClassVar[int]
        names: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, names: _Optional[_Iterable[str]] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    PERSONA_FIELD_NUMBER: _ClassVar[int]
    FACE_FIELD_NUMBER: _ClassVar[int]
    VOICE_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    PRIORITY_FIELD_NUMBER: _ClassVar[int]
    ALLOWED_ACTIONS_FIELD_NUMBER: _ClassVar[int]
    SKILLS_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    role: Agent.Role
    persona: str
    face: str
    voice: Voice
    model: str
    priority: int
    allowed_actions: Agent.Actions
    skills: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., role: _Optional[_Union[Agent.Role, str]] = ..., persona: _Optional[str] = ..., face: _Optional[str] = ..., voice: _Optional[_Union[Voice, _Mapping]] = ..., model: _Optional[str] = ..., priority: _Optional[int] = ..., allowed_actions: _Optional[_Union[Agent.Actions, _Mapping]] = ..., skills: _Optional[_Iterable[str]] = ...) -> None: ...

class Cast(_message.Message):
    __slots__ = ("id", "name", "agents")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    AGENTS_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    agents: _containers.RepeatedCompositeFieldContainer[Agent]
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., agents: _Optional[_Iterable[_Union[Agent, _Mapping]]] = ...) -> None: ...

class Voice(_message.Message):
    __slots__ = ("id", "gender", "variant", "rate_percent", "pitch_semitones", "volume_percent")
    ID_FIELD_NUMBER: _ClassVar[int]
    GENDER_FIELD_NUMBER: _ClassVar[int]
    VARIANT_FIELD_NUMBER: _ClassVar[int]
    RATE_PERCENT_FIELD_NUMBER: _ClassVar[int]
    PITCH_SEMITONES_FIELD_NUMBER: _ClassVar[int]
    VOLUME_PERCENT_FIELD_NUMBER: _ClassVar[int]
    id: str
    gender: Gender
    variant: int
    rate_percent: int
    pitch_semitones: int
    volume_percent: int
    def __init__(self, id: _Optional[str] = ..., gender: _Optional[_Union[Gender, str]] = ..., variant: _Optional[int] = ..., rate_percent: _Optional[int] = ..., pitch_semitones: _Optional[int] = ..., volume_percent: _Optional[int] = ...) -> None: ...
