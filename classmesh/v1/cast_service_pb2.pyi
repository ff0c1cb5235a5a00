from classmesh.v1 import agent_pb2 as _agent_pb2
from google.protobuf import empty_pb2 as _empty_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SuggestCastRequest(_message.Message):
    __slots__ = ("lesson_id", "wish", "agents")
    LESSON_ID_FIELD_NUMBER: _ClassVar[int]
    WISH_FIELD_NUMBER: _ClassVar[int]
    AGENTS_FIELD_NUMBER: _ClassVar[int]
    lesson_id: str
    wish: str
    agents: _containers.RepeatedCompositeFieldContainer[_agent_pb2.Agent]
    def __init__(self, lesson_id: _Optional[str] = ..., wish: _Optional[str] = ..., agents: _Optional[_Iterable[_Union[_agent_pb2.Agent, _Mapping]]] = ...) -> None: ...

class CreateCastRequest(_message.Message):
    __slots__ = ("request_id", "cast")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CAST_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    cast: _agent_pb2.Cast
    def __init__(self, request_id: _Optional[str] = ..., cast: _Optional[_Union[_agent_pb2.Cast, _Mapping]] = ...) -> None: ...

class GetCastRequest(_message.Message):
    __slots__ = ("cast_id",)
    CAST_ID_FIELD_NUMBER: _ClassVar[int]
    cast_id: str
    def __init__(self, cast_id: _Optional[str] = ...) -> None: ...

class ListCastsRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListCastsResponse(_message.Message):
    __slots__ = ("casts", "next_page_token")
    CASTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    casts: _containers.RepeatedCompositeFieldContainer[_agent_pb2.Cast]
    next_page_token: str
    def __init__(self, casts: _Optional[_Iterable[_Union[_agent_pb2.Cast, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class DeleteCastRequest(_message.Message):
    __slots__ = ("cast_id",)
    CAST_ID_FIELD_NUMBER: _ClassVar[int]
    cast_id: str
    def __init__(self, cast_id: _Optional[str] = ...) -> None: ...
