from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Optional as _Optional

DESCRIPTOR: _descriptor.FileDescriptor

class MarkingJob(_message.Message):
    __slots__ = ("attempt_id", "position")
    ATTEMPT_ID_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    attempt_id: str
    position: int
    def __init__(self, attempt_id: _Optional[str] = ..., position: _Optional[int] = ...) -> None: ...
