from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Access(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ACCESS_UNSPECIFIED: _ClassVar[Access]
    ACCESS_LEARNER: _ClassVar[Access]
    ACCESS_TEACHER: _ClassVar[Access]
    ACCESS_OWNER: _ClassVar[Access]
ACCESS_UNSPECIFIED: Access
ACCESS_LEARNER: Access
ACCESS_TEACHER: Access
ACCESS_OWNER: Access

class Problem(_message.Message):
    __slots__ = ("reason", "message", "retryable")
    REASON_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    RETRYABLE_FIELD_NUMBER: _ClassVar[int]
    reason: str
    message: str
    retryable: bool
    def __init__(self, reason: _Optional[str] = ..., message: _Optional[str] = ..., retryable: _Optional[bool] = ...) -> None: ...

class Person(_message.Message):
    __slots__ = ("id", "school_id", "name", "access", "guest_room_id", "guest_lesson_id")
    ID_FIELD_NUMBER: _ClassVar[int]
    SCHOOL_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ACCESS_FIELD_NUMBER: _ClassVar[int]
    GUEST_ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    GUEST_LESSON_ID_FIELD_NUMBER: _ClassVar[int]
    id: str
    school_id: str
    name: str
    access: Access
    guest_room_id: str
    guest_lesson_id: str
    def __init__(self, id: _Optional[str] = ..., school_id: _Optional[str] = ..., name: _Optional[str] = ..., access: _Optional[_Union[Access, str]] = ..., guest_room_id: _Optional[str] = ..., guest_lesson_id: _Optional[str] = ...) -> None: ...
