import datetime

from classmesh.v1 import common_pb2 as _common_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class GetCallerRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Caller(_message.Message):
    __slots__ = ("person", "model_connected", "setup_needed")
    PERSON_FIELD_NUMBER: _ClassVar[int]
    MODEL_CONNECTED_FIELD_NUMBER: _ClassVar[int]
    SETUP_NEEDED_FIELD_NUMBER: _ClassVar[int]
    person: _common_pb2.Person
    model_connected: bool
    setup_needed: bool
    def __init__(self, person: _Optional[_Union[_common_pb2.Person, _Mapping]] = ..., model_connected: _Optional[bool] = ..., setup_needed: _Optional[bool] = ...) -> None: ...

class Connection(_message.Message):
    __slots__ = ("provider_id", "model", "base_url", "api_key", "has_api_key", "fixed")
    PROVIDER_ID_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    BASE_URL_FIELD_NUMBER: _ClassVar[int]
    API_KEY_FIELD_NUMBER: _ClassVar[int]
    HAS_API_KEY_FIELD_NUMBER: _ClassVar[int]
    FIXED_FIELD_NUMBER: _ClassVar[int]
    provider_id: str
    model: str
    base_url: str
    api_key: str
    has_api_key: bool
    fixed: bool
    def __init__(self, provider_id: _Optional[str] = ..., model: _Optional[str] = ..., base_url: _Optional[str] = ..., api_key: _Optional[str] = ..., has_api_key: _Optional[bool] = ..., fixed: _Optional[bool] = ...) -> None: ...

class SchoolSettings(_message.Message):
    __slots__ = ("model", "voice", "recognition")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    VOICE_FIELD_NUMBER: _ClassVar[int]
    RECOGNITION_FIELD_NUMBER: _ClassVar[int]
    model: Connection
    voice: Connection
    recognition: Connection
    def __init__(self, model: _Optional[_Union[Connection, _Mapping]] = ..., voice: _Optional[_Union[Connection, _Mapping]] = ..., recognition: _Optional[_Union[Connection, _Mapping]] = ...) -> None: ...

class GetSchoolSettingsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class UpdateSchoolSettingsRequest(_message.Message):
    __slots__ = ("request_id", "settings")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    settings: SchoolSettings
    def __init__(self, request_id: _Optional[str] = ..., settings: _Optional[_Union[SchoolSettings, _Mapping]] = ...) -> None: ...

class Provider(_message.Message):
    __slots__ = ("id", "name", "model_prefix", "models", "base_url", "asks_base_url", "needs_api_key")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    MODEL_PREFIX_FIELD_NUMBER: _ClassVar[int]
    MODELS_FIELD_NUMBER: _ClassVar[int]
    BASE_URL_FIELD_NUMBER: _ClassVar[int]
    ASKS_BASE_URL_FIELD_NUMBER: _ClassVar[int]
    NEEDS_API_KEY_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    model_prefix: str
    models: _containers.RepeatedScalarFieldContainer[str]
    base_url: str
    asks_base_url: bool
    needs_api_key: bool
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., model_prefix: _Optional[str] = ..., models: _Optional[_Iterable[str]] = ..., base_url: _Optional[str] = ..., asks_base_url: _Optional[bool] = ..., needs_api_key: _Optional[bool] = ...) -> None: ...

class ListProvidersRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListProvidersResponse(_message.Message):
    __slots__ = ("providers", "next_page_token")
    PROVIDERS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    providers: _containers.RepeatedCompositeFieldContainer[Provider]
    next_page_token: str
    def __init__(self, providers: _Optional[_Iterable[_Union[Provider, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class TestModelRequest(_message.Message):
    __slots__ = ("model",)
    MODEL_FIELD_NUMBER: _ClassVar[int]
    model: Connection
    def __init__(self, model: _Optional[_Union[Connection, _Mapping]] = ...) -> None: ...

class TestModelResponse(_message.Message):
    __slots__ = ("latency",)
    LATENCY_FIELD_NUMBER: _ClassVar[int]
    latency: _duration_pb2.Duration
    def __init__(self, latency: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ...) -> None: ...
