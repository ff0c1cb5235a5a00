import datetime

from classmesh.v1 import agent_pb2 as _agent_pb2
from classmesh.v1 import block_pb2 as _block_pb2
from classmesh.v1 import common_pb2 as _common_pb2
from classmesh.v1 import cue_pb2 as _cue_pb2
from classmesh.v1 import quiz_pb2 as _quiz_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Theme(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    THEME_UNSPECIFIED: _ClassVar[Theme]
    THEME_STUDIO: _ClassVar[Theme]
    THEME_PAPER: _ClassVar[Theme]
    THEME_MIDNIGHT: _ClassVar[Theme]
    THEME_MEADOW: _ClassVar[Theme]
    THEME_CHALK: _ClassVar[Theme]
    THEME_PLAY: _ClassVar[Theme]
THEME_UNSPECIFIED: Theme
THEME_STUDIO: Theme
THEME_PAPER: Theme
THEME_MIDNIGHT: Theme
THEME_MEADOW: Theme
THEME_CHALK: Theme
THEME_PLAY: Theme

class Lesson(_message.Message):
    __slots__ = ("id", "title", "language", "state", "author", "topic", "material_ids", "audience", "objectives", "cast", "theme", "scenes", "scene_count", "ready_scene_count", "written_scene_count", "revision", "problem", "create_time", "cast_problem")
    class State(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        STATE_UNSPECIFIED: _ClassVar[Lesson.State]
        STATE_PLANNING: _ClassVar[Lesson.State]
        STATE_WRITING: _ClassVar[Lesson.State]
        STATE_READY: _ClassVar[Lesson.State]
        STATE_FAILED: _ClassVar[Lesson.State]
    STATE_UNSPECIFIED: Lesson.State
    STATE_PLANNING: Lesson.State
    STATE_WRITING: Lesson.State
    STATE_READY: Lesson.State
    STATE_FAILED: Lesson.State
    class Author(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        AUTHOR_UNSPECIFIED: _ClassVar[Lesson.Author]
        AUTHOR_MODEL: _ClassVar[Lesson.Author]
        AUTHOR_EXTRACTIVE: _ClassVar[Lesson.Author]
        AUTHOR_EXAMPLE: _ClassVar[Lesson.Author]
    AUTHOR_UNSPECIFIED: Lesson.Author
    AUTHOR_MODEL: Lesson.Author
    AUTHOR_EXTRACTIVE: Lesson.Author
    AUTHOR_EXAMPLE: Lesson.Author
    ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    MATERIAL_IDS_FIELD_NUMBER: _ClassVar[int]
    AUDIENCE_FIELD_NUMBER: _ClassVar[int]
    OBJECTIVES_FIELD_NUMBER: _ClassVar[int]
    CAST_FIELD_NUMBER: _ClassVar[int]
    THEME_FIELD_NUMBER: _ClassVar[int]
    SCENES_FIELD_NUMBER: _ClassVar[int]
    SCENE_COUNT_FIELD_NUMBER: _ClassVar[int]
    READY_SCENE_COUNT_FIELD_NUMBER: _ClassVar[int]
    WRITTEN_SCENE_COUNT_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    CAST_PROBLEM_FIELD_NUMBER: _ClassVar[int]
    id: str
    title: str
    language: str
    state: Lesson.State
    author: Lesson.Author
    topic: str
    material_ids: _containers.RepeatedScalarFieldContainer[str]
    audience: str
    objectives: _containers.RepeatedScalarFieldContainer[str]
    cast: _containers.RepeatedCompositeFieldContainer[_agent_pb2.Agent]
    theme: Theme
    scenes: _containers.RepeatedCompositeFieldContainer[Scene]
    scene_count: int
    ready_scene_count: int
    written_scene_count: int
    revision: int
    problem: _common_pb2.Problem
    create_time: _timestamp_pb2.Timestamp
    cast_problem: _common_pb2.Problem
    def __init__(self, id: _Optional[str] = ..., title: _Optional[str] = ..., language: _Optional[str] = ..., state: _Optional[_Union[Lesson.State, str]] = ..., author: _Optional[_Union[Lesson.Author, str]] = ..., topic: _Optional[str] = ..., material_ids: _Optional[_Iterable[str]] = ..., audience: _Optional[str] = ..., objectives: _Optional[_Iterable[str]] = ..., cast: _Optional[_Iterable[_Union[_agent_pb2.Agent, _Mapping]]] = ..., theme: _Optional[_Union[Theme, str]] = ..., scenes: _Optional[_Iterable[_Union[Scene, _Mapping]]] = ..., scene_count: _Optional[int] = ..., ready_scene_count: _Optional[int] = ..., written_scene_count: _Optional[int] = ..., revision: _Optional[int] = ..., problem: _Optional[_Union[_common_pb2.Problem, _Mapping]] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., cast_problem: _Optional[_Union[_common_pb2.Problem, _Mapping]] = ...) -> None: ...

class Scene(_message.Message):
    __slots__ = ("id", "number", "kind", "state", "title", "brief", "slide", "quiz", "narration", "revision", "problem")
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        KIND_UNSPECIFIED: _ClassVar[Scene.Kind]
        KIND_SLIDE: _ClassVar[Scene.Kind]
        KIND_QUIZ: _ClassVar[Scene.Kind]
    KIND_UNSPECIFIED: Scene.Kind
    KIND_SLIDE: Scene.Kind
    KIND_QUIZ: Scene.Kind
    class State(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        STATE_UNSPECIFIED: _ClassVar[Scene.State]
        STATE_PLANNED: _ClassVar[Scene.State]
        STATE_WRITING: _ClassVar[Scene.State]
        STATE_VOICING: _ClassVar[Scene.State]
        STATE_READY: _ClassVar[Scene.State]
        STATE_FAILED: _ClassVar[Scene.State]
    STATE_UNSPECIFIED: Scene.State
    STATE_PLANNED: Scene.State
    STATE_WRITING: Scene.State
    STATE_VOICING: Scene.State
    STATE_READY: Scene.State
    STATE_FAILED: Scene.State
    ID_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    BRIEF_FIELD_NUMBER: _ClassVar[int]
    SLIDE_FIELD_NUMBER: _ClassVar[int]
    QUIZ_FIELD_NUMBER: _ClassVar[int]
    NARRATION_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    id: str
    number: int
    kind: Scene.Kind
    state: Scene.State
    title: str
    brief: str
    slide: Slide
    quiz: _quiz_pb2.Quiz
    narration: _containers.RepeatedCompositeFieldContainer[_cue_pb2.Cue]
    revision: int
    problem: _common_pb2.Problem
    def __init__(self, id: _Optional[str] = ..., number: _Optional[int] = ..., kind: _Optional[_Union[Scene.Kind, str]] = ..., state: _Optional[_Union[Scene.State, str]] = ..., title: _Optional[str] = ..., brief: _Optional[str] = ..., slide: _Optional[_Union[Slide, _Mapping]] = ..., quiz: _Optional[_Union[_quiz_pb2.Quiz, _Mapping]] = ..., narration: _Optional[_Iterable[_Union[_cue_pb2.Cue, _Mapping]]] = ..., revision: _Optional[int] = ..., problem: _Optional[_Union[_common_pb2.Problem, _Mapping]] = ...) -> None: ...

class Slide(_message.Message):
    __slots__ = ("layout", "subtitle", "blocks")
    class Layout(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        LAYOUT_UNSPECIFIED: _ClassVar[Slide.Layout]
        LAYOUT_COVER: _ClassVar[Slide.Layout]
        LAYOUT_STACK: _ClassVar[Slide.Layout]
        LAYOUT_SPLIT: _ClassVar[Slide.Layout]
        LAYOUT_FEATURE: _ClassVar[Slide.Layout]
        LAYOUT_CARDS: _ClassVar[Slide.Layout]
        LAYOUT_STEPS: _ClassVar[Slide.Layout]
        LAYOUT_COMPARE: _ClassVar[Slide.Layout]
        LAYOUT_STATEMENT: _ClassVar[Slide.Layout]
    LAYOUT_UNSPECIFIED: Slide.Layout
    LAYOUT_COVER: Slide.Layout
    LAYOUT_STACK: Slide.Layout
    LAYOUT_SPLIT: Slide.Layout
    LAYOUT_FEATURE: Slide.Layout
    LAYOUT_CARDS: Slide.Layout
    LAYOUT_STEPS: Slide.Layout
    LAYOUT_COMPARE: Slide.Layout
    LAYOUT_STATEMENT: Slide.Layout
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    SUBTITLE_FIELD_NUMBER: _ClassVar[int]
    BLOCKS_FIELD_NUMBER: _ClassVar[int]
    layout: Slide.Layout
    subtitle: str
    blocks: _containers.RepeatedCompositeFieldContainer[_block_pb2.Block]
    def __init__(self, layout: _Optional[_Union[Slide.Layout, str]] = ..., subtitle: _Optional[str] = ..., blocks: _Optional[_Iterable[_Union[_block_pb2.Block, _Mapping]]] = ...) -> None: ...
