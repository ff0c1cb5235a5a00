from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Optional as _Optional

DESCRIPTOR: _descriptor.FileDescriptor

class LessonChanged(_message.Message):
    __slots__ = ("lesson_id", "revision")
    LESSON_ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    lesson_id: str
    revision: int
    def __init__(self, lesson_id: _Optional[str] = ..., revision: _Optional[int] = ...) -> None: ...
