from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable
from typing import ClassVar as _ClassVar, Optional as _Optional

DESCRIPTOR: _descriptor.FileDescriptor

class AuthenticateRequest(_message.Message):
    __slots__ = ("token",)
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    token: str
    def __init__(self, token: _Optional[str] = ...) -> None: ...

class GetConnectionsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ConnectionsChanged(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListSchoolsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListSchoolsResponse(_message.Message):
    __slots__ = ("school_ids",)
    SCHOOL_IDS_FIELD_NUMBER: _ClassVar[int]
    school_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, school_ids: _Optional[_Iterable[str]] = ...) -> None: ...
