from classmesh.v1 import sharing_service_pb2 as _sharing_service_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class AdmitRequest(_message.Message):
    __slots__ = ("join", "address", "held_tokens")
    class HeldTokensEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    JOIN_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    HELD_TOKENS_FIELD_NUMBER: _ClassVar[int]
    join: _sharing_service_pb2.JoinRoomRequest
    address: str
    held_tokens: _containers.ScalarMap[str, str]
    def __init__(self, join: _Optional[_Union[_sharing_service_pb2.JoinRoomRequest, _Mapping]] = ..., address: _Optional[str] = ..., held_tokens: _Optional[_Mapping[str, str]] = ...) -> None: ...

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
