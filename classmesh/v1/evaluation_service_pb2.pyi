from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class EvaluateDirectorRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class DirectorReport(_message.Message):
    __slots__ = ("model", "model_alone", "with_rules", "provider_errors", "scenarios")
    class Rate(_message.Message):
        __slots__ = ("count", "out_of")
        COUNT_FIELD_NUMBER: _ClassVar[int]
        OUT_OF_FIELD_NUMBER: _ClassVar[int]
        count: int
        out_of: int
        def __init__(self, count: _Optional[int] = ..., out_of: _Optional[int] = ...) -> None: ...
    class Score(_message.Message):
        __slots__ = ("early_endings", "unanswered_questions", "hogging", "late_endings", "unreadable_replies")
        EARLY_ENDINGS_FIELD_NUMBER: _ClassVar[int]
        UNANSWERED_QUESTIONS_FIELD_NUMBER: _ClassVar[int]
        HOGGING_FIELD_NUMBER: _ClassVar[int]
        LATE_ENDINGS_FIELD_NUMBER: _ClassVar[int]
        UNREADABLE_REPLIES_FIELD_NUMBER: _ClassVar[int]
        early_endings: DirectorReport.Rate
        unanswered_questions: DirectorReport.Rate
        hogging: DirectorReport.Rate
        late_endings: DirectorReport.Rate
        unreadable_replies: DirectorReport.Rate
        def __init__(self, early_endings: _Optional[_Union[DirectorReport.Rate, _Mapping]] = ..., unanswered_questions: _Optional[_Union[DirectorReport.Rate, _Mapping]] = ..., hogging: _Optional[_Union[DirectorReport.Rate, _Mapping]] = ..., late_endings: _Optional[_Union[DirectorReport.Rate, _Mapping]] = ..., unreadable_replies: _Optional[_Union[DirectorReport.Rate, _Mapping]] = ...) -> None: ...
    class Verdict(_message.Message):
        __slots__ = ("next", "faults")
        NEXT_FIELD_NUMBER: _ClassVar[int]
        FAULTS_FIELD_NUMBER: _ClassVar[int]
        next: str
        faults: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, next: _Optional[str] = ..., faults: _Optional[_Iterable[str]] = ...) -> None: ...
    class Scenario(_message.Message):
        __slots__ = ("id", "language", "model_alone", "with_rules", "error")
        ID_FIELD_NUMBER: _ClassVar[int]
        LANGUAGE_FIELD_NUMBER: _ClassVar[int]
        MODEL_ALONE_FIELD_NUMBER: _ClassVar[int]
        WITH_RULES_FIELD_NUMBER: _ClassVar[int]
        ERROR_FIELD_NUMBER: _ClassVar[int]
        id: str
        language: str
        model_alone: DirectorReport.Verdict
        with_rules: DirectorReport.Verdict
        error: str
        def __init__(self, id: _Optional[str] = ..., language: _Optional[str] = ..., model_alone: _Optional[_Union[DirectorReport.Verdict, _Mapping]] = ..., with_rules: _Optional[_Union[DirectorReport.Verdict, _Mapping]] = ..., error: _Optional[str] = ...) -> None: ...
    MODEL_FIELD_NUMBER: _ClassVar[int]
    MODEL_ALONE_FIELD_NUMBER: _ClassVar[int]
    WITH_RULES_FIELD_NUMBER: _ClassVar[int]
    PROVIDER_ERRORS_FIELD_NUMBER: _ClassVar[int]
    SCENARIOS_FIELD_NUMBER: _ClassVar[int]
    model: str
    model_alone: DirectorReport.Score
    with_rules: DirectorReport.Score
    provider_errors: int
    scenarios: _containers.RepeatedCompositeFieldContainer[DirectorReport.Scenario]
    def __init__(self, model: _Optional[str] = ..., model_alone: _Optional[_Union[DirectorReport.Score, _Mapping]] = ..., with_rules: _Optional[_Union[DirectorReport.Score, _Mapping]] = ..., provider_errors: _Optional[int] = ..., scenarios: _Optional[_Iterable[_Union[DirectorReport.Scenario, _Mapping]]] = ...) -> None: ...
