from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Quiz(_message.Message):
    __slots__ = ("questions",)
    QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    questions: _containers.RepeatedCompositeFieldContainer[Question]
    def __init__(self, questions: _Optional[_Iterable[_Union[Question, _Mapping]]] = ...) -> None: ...

class Question(_message.Message):
    __slots__ = ("id", "kind", "prompt", "options", "points", "key")
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        KIND_UNSPECIFIED: _ClassVar[Question.Kind]
        KIND_SINGLE: _ClassVar[Question.Kind]
        KIND_MULTIPLE: _ClassVar[Question.Kind]
        KIND_SHORT: _ClassVar[Question.Kind]
        KIND_CLOZE: _ClassVar[Question.Kind]
    KIND_UNSPECIFIED: Question.Kind
    KIND_SINGLE: Question.Kind
    KIND_MULTIPLE: Question.Kind
    KIND_SHORT: Question.Kind
    KIND_CLOZE: Question.Kind
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    id: str
    kind: Question.Kind
    prompt: str
    options: _containers.RepeatedScalarFieldContainer[str]
    points: int
    key: AnswerKey
    def __init__(self, id: _Optional[str] = ..., kind: _Optional[_Union[Question.Kind, str]] = ..., prompt: _Optional[str] = ..., options: _Optional[_Iterable[str]] = ..., points: _Optional[int] = ..., key: _Optional[_Union[AnswerKey, _Mapping]] = ...) -> None: ...

class AnswerKey(_message.Message):
    __slots__ = ("choices", "text", "rubric", "explanation")
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    RUBRIC_FIELD_NUMBER: _ClassVar[int]
    EXPLANATION_FIELD_NUMBER: _ClassVar[int]
    choices: _containers.RepeatedScalarFieldContainer[int]
    text: str
    rubric: _containers.RepeatedScalarFieldContainer[str]
    explanation: str
    def __init__(self, choices: _Optional[_Iterable[int]] = ..., text: _Optional[str] = ..., rubric: _Optional[_Iterable[str]] = ..., explanation: _Optional[str] = ...) -> None: ...
