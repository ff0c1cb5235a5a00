from classmesh.v1 import material_service_pb2 as _material_service_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ReadMaterialRequest(_message.Message):
    __slots__ = ("file_name", "media_id")
    FILE_NAME_FIELD_NUMBER: _ClassVar[int]
    MEDIA_ID_FIELD_NUMBER: _ClassVar[int]
    file_name: str
    media_id: str
    def __init__(self, file_name: _Optional[str] = ..., media_id: _Optional[str] = ...) -> None: ...

class SearchPassagesRequest(_message.Message):
    __slots__ = ("material_ids", "query", "limit")
    MATERIAL_IDS_FIELD_NUMBER: _ClassVar[int]
    QUERY_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    material_ids: _containers.RepeatedScalarFieldContainer[str]
    query: str
    limit: int
    def __init__(self, material_ids: _Optional[_Iterable[str]] = ..., query: _Optional[str] = ..., limit: _Optional[int] = ...) -> None: ...

class SearchPassagesResponse(_message.Message):
    __slots__ = ("passages",)
    PASSAGES_FIELD_NUMBER: _ClassVar[int]
    passages: _containers.RepeatedCompositeFieldContainer[_material_service_pb2.Passage]
    def __init__(self, passages: _Optional[_Iterable[_Union[_material_service_pb2.Passage, _Mapping]]] = ...) -> None: ...

class Reading(_message.Message):
    __slots__ = ("material", "passages")
    MATERIAL_FIELD_NUMBER: _ClassVar[int]
    PASSAGES_FIELD_NUMBER: _ClassVar[int]
    material: _material_service_pb2.Material
    passages: _containers.RepeatedCompositeFieldContainer[_material_service_pb2.Passage]
    def __init__(self, material: _Optional[_Union[_material_service_pb2.Material, _Mapping]] = ..., passages: _Optional[_Iterable[_Union[_material_service_pb2.Passage, _Mapping]]] = ...) -> None: ...

class SaveMaterialRequest(_message.Message):
    __slots__ = ("material_id", "file_name", "media_id", "reading_media_id")
    MATERIAL_ID_FIELD_NUMBER: _ClassVar[int]
    FILE_NAME_FIELD_NUMBER: _ClassVar[int]
    MEDIA_ID_FIELD_NUMBER: _ClassVar[int]
    READING_MEDIA_ID_FIELD_NUMBER: _ClassVar[int]
    material_id: str
    file_name: str
    media_id: str
    reading_media_id: str
    def __init__(self, material_id: _Optional[str] = ..., file_name: _Optional[str] = ..., media_id: _Optional[str] = ..., reading_media_id: _Optional[str] = ...) -> None: ...
