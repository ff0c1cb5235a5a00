from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Ledger(_message.Message):
    __slots__ = ("claims", "grant_count", "cut_to", "cut_time")
    class Claim(_message.Message):
        __slots__ = ("replica", "school_id", "live", "held", "waiting", "served", "expire_time")
        REPLICA_FIELD_NUMBER: _ClassVar[int]
        SCHOOL_ID_FIELD_NUMBER: _ClassVar[int]
        LIVE_FIELD_NUMBER: _ClassVar[int]
        HELD_FIELD_NUMBER: _ClassVar[int]
        WAITING_FIELD_NUMBER: _ClassVar[int]
        SERVED_FIELD_NUMBER: _ClassVar[int]
        EXPIRE_TIME_FIELD_NUMBER: _ClassVar[int]
        replica: str
        school_id: str
        live: bool
        held: int
        waiting: int
        served: int
        expire_time: float
        def __init__(self, replica: _Optional[str] = ..., school_id: _Optional[str] = ..., live: _Optional[bool] = ..., held: _Optional[int] = ..., waiting: _Optional[int] = ..., served: _Optional[int] = ..., expire_time: _Optional[float] = ...) -> None: ...
    CLAIMS_FIELD_NUMBER: _ClassVar[int]
    GRANT_COUNT_FIELD_NUMBER: _ClassVar[int]
    CUT_TO_FIELD_NUMBER: _ClassVar[int]
    CUT_TIME_FIELD_NUMBER: _ClassVar[int]
    claims: _containers.RepeatedCompositeFieldContainer[Ledger.Claim]
    grant_count: int
    cut_to: int
    cut_time: float
    def __init__(self, claims: _Optional[_Iterable[_Union[Ledger.Claim, _Mapping]]] = ..., grant_count: _Optional[int] = ..., cut_to: _Optional[int] = ..., cut_time: _Optional[float] = ...) -> None: ...
