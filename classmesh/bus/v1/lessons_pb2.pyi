from classmesh.v1 import agent_pb2 as _agent_pb2
from classmesh.v1 import common_pb2 as _common_pb2
from classmesh.v1 import cue_pb2 as _cue_pb2
from classmesh.v1 import lesson_pb2 as _lesson_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class LessonChanged(_message.Message):
    __slots__ = ("lesson_id", "revision")
    LESSON_ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    lesson_id: str
    revision: int
    def __init__(self, lesson_id: _Optional[str] = ..., revision: _Optional[int] = ...) -> None: ...

class AddLessonRequest(_message.Message):
    __slots__ = ("lesson", "wishes")
    LESSON_FIELD_NUMBER: _ClassVar[int]
    WISHES_FIELD_NUMBER: _ClassVar[int]
    lesson: _lesson_pb2.Lesson
    wishes: Wishes
    def __init__(self, lesson: _Optional[_Union[_lesson_pb2.Lesson, _Mapping]] = ..., wishes: _Optional[_Union[Wishes, _Mapping]] = ...) -> None: ...

class Wishes(_message.Message):
    __slots__ = ("scene_count", "language", "cast")
    SCENE_COUNT_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    CAST_FIELD_NUMBER: _ClassVar[int]
    scene_count: int
    language: str
    cast: _containers.RepeatedCompositeFieldContainer[_agent_pb2.Agent]
    def __init__(self, scene_count: _Optional[int] = ..., language: _Optional[str] = ..., cast: _Optional[_Iterable[_Union[_agent_pb2.Agent, _Mapping]]] = ...) -> None: ...

class Job(_message.Message):
    __slots__ = ("lesson_id", "step", "scene_id", "revision")
    class Step(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        STEP_UNSPECIFIED: _ClassVar[Job.Step]
        STEP_OUTLINE: _ClassVar[Job.Step]
        STEP_CAST: _ClassVar[Job.Step]
        STEP_WRITE: _ClassVar[Job.Step]
        STEP_VOICE: _ClassVar[Job.Step]
    STEP_UNSPECIFIED: Job.Step
    STEP_OUTLINE: Job.Step
    STEP_CAST: Job.Step
    STEP_WRITE: Job.Step
    STEP_VOICE: Job.Step
    LESSON_ID_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    SCENE_ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    lesson_id: str
    step: Job.Step
    scene_id: str
    revision: int
    def __init__(self, lesson_id: _Optional[str] = ..., step: _Optional[_Union[Job.Step, str]] = ..., scene_id: _Optional[str] = ..., revision: _Optional[int] = ...) -> None: ...

class PlanJob(_message.Message):
    __slots__ = ("job",)
    JOB_FIELD_NUMBER: _ClassVar[int]
    job: Job
    def __init__(self, job: _Optional[_Union[Job, _Mapping]] = ...) -> None: ...

class WriteJob(_message.Message):
    __slots__ = ("job",)
    JOB_FIELD_NUMBER: _ClassVar[int]
    job: Job
    def __init__(self, job: _Optional[_Union[Job, _Mapping]] = ...) -> None: ...

class VoiceJob(_message.Message):
    __slots__ = ("job",)
    JOB_FIELD_NUMBER: _ClassVar[int]
    job: Job
    def __init__(self, job: _Optional[_Union[Job, _Mapping]] = ...) -> None: ...

class ClaimJobRequest(_message.Message):
    __slots__ = ("job", "claim", "take_over")
    JOB_FIELD_NUMBER: _ClassVar[int]
    CLAIM_FIELD_NUMBER: _ClassVar[int]
    TAKE_OVER_FIELD_NUMBER: _ClassVar[int]
    job: Job
    claim: str
    take_over: bool
    def __init__(self, job: _Optional[_Union[Job, _Mapping]] = ..., claim: _Optional[str] = ..., take_over: _Optional[bool] = ...) -> None: ...

class Assignment(_message.Message):
    __slots__ = ("lesson", "wishes", "parts", "script")
    LESSON_FIELD_NUMBER: _ClassVar[int]
    WISHES_FIELD_NUMBER: _ClassVar[int]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    SCRIPT_FIELD_NUMBER: _ClassVar[int]
    lesson: _lesson_pb2.Lesson
    wishes: Wishes
    parts: _containers.RepeatedScalarFieldContainer[int]
    script: str
    def __init__(self, lesson: _Optional[_Union[_lesson_pb2.Lesson, _Mapping]] = ..., wishes: _Optional[_Union[Wishes, _Mapping]] = ..., parts: _Optional[_Iterable[int]] = ..., script: _Optional[str] = ...) -> None: ...

class ReportJobRequest(_message.Message):
    __slots__ = ("job", "claim", "outline", "cast", "written", "voiced", "failure")
    JOB_FIELD_NUMBER: _ClassVar[int]
    CLAIM_FIELD_NUMBER: _ClassVar[int]
    OUTLINE_FIELD_NUMBER: _ClassVar[int]
    CAST_FIELD_NUMBER: _ClassVar[int]
    WRITTEN_FIELD_NUMBER: _ClassVar[int]
    VOICED_FIELD_NUMBER: _ClassVar[int]
    FAILURE_FIELD_NUMBER: _ClassVar[int]
    job: Job
    claim: str
    outline: Outline
    cast: _lesson_pb2.Lesson
    written: Written
    voiced: Voiced
    failure: Failure
    def __init__(self, job: _Optional[_Union[Job, _Mapping]] = ..., claim: _Optional[str] = ..., outline: _Optional[_Union[Outline, _Mapping]] = ..., cast: _Optional[_Union[_lesson_pb2.Lesson, _Mapping]] = ..., written: _Optional[_Union[Written, _Mapping]] = ..., voiced: _Optional[_Union[Voiced, _Mapping]] = ..., failure: _Optional[_Union[Failure, _Mapping]] = ...) -> None: ...

class Outline(_message.Message):
    __slots__ = ("title", "language", "entries")
    class Entry(_message.Message):
        __slots__ = ("scene", "parts")
        SCENE_FIELD_NUMBER: _ClassVar[int]
        PARTS_FIELD_NUMBER: _ClassVar[int]
        scene: _lesson_pb2.Scene
        parts: _containers.RepeatedScalarFieldContainer[int]
        def __init__(self, scene: _Optional[_Union[_lesson_pb2.Scene, _Mapping]] = ..., parts: _Optional[_Iterable[int]] = ...) -> None: ...
    TITLE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    title: str
    language: str
    entries: _containers.RepeatedCompositeFieldContainer[Outline.Entry]
    def __init__(self, title: _Optional[str] = ..., language: _Optional[str] = ..., entries: _Optional[_Iterable[_Union[Outline.Entry, _Mapping]]] = ...) -> None: ...

class Written(_message.Message):
    __slots__ = ("scene", "script", "problem")
    SCENE_FIELD_NUMBER: _ClassVar[int]
    SCRIPT_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    scene: _lesson_pb2.Scene
    script: str
    problem: _common_pb2.Problem
    def __init__(self, scene: _Optional[_Union[_lesson_pb2.Scene, _Mapping]] = ..., script: _Optional[str] = ..., problem: _Optional[_Union[_common_pb2.Problem, _Mapping]] = ...) -> None: ...

class Voiced(_message.Message):
    __slots__ = ("cues", "agent")
    CUES_FIELD_NUMBER: _ClassVar[int]
    AGENT_FIELD_NUMBER: _ClassVar[int]
    cues: _containers.RepeatedCompositeFieldContainer[_cue_pb2.Cue]
    agent: _agent_pb2.Agent
    def __init__(self, cues: _Optional[_Iterable[_Union[_cue_pb2.Cue, _Mapping]]] = ..., agent: _Optional[_Union[_agent_pb2.Agent, _Mapping]] = ...) -> None: ...

class Failure(_message.Message):
    __slots__ = ("problem", "halts")
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    HALTS_FIELD_NUMBER: _ClassVar[int]
    problem: _common_pb2.Problem
    halts: bool
    def __init__(self, problem: _Optional[_Union[_common_pb2.Problem, _Mapping]] = ..., halts: _Optional[bool] = ...) -> None: ...
