from classmesh.v1 import agent_pb2 as _agent_pb2
from classmesh.v1 import block_pb2 as _block_pb2
from classmesh.v1 import common_pb2 as _common_pb2
from classmesh.v1 import lesson_pb2 as _lesson_pb2
from google.protobuf import empty_pb2 as _empty_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CreateLessonRequest(_message.Message):
    __slots__ = ("request_id", "topic", "material_ids", "scene_count", "language", "cast_id")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    MATERIAL_IDS_FIELD_NUMBER: _ClassVar[int]
    SCENE_COUNT_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    CAST_ID_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    topic: str
    material_ids: _containers.RepeatedScalarFieldContainer[str]
    scene_count: int
    language: str
    cast_id: str
    def __init__(self, request_id: _Optional[str] = ..., topic: _Optional[str] = ..., material_ids: _Optional[_Iterable[str]] = ..., scene_count: _Optional[int] = ..., language: _Optional[str] = ..., cast_id: _Optional[str] = ...) -> None: ...

class WatchLessonRequest(_message.Message):
    __slots__ = ("lesson_id",)
    LESSON_ID_FIELD_NUMBER: _ClassVar[int]
    lesson_id: str
    def __init__(self, lesson_id: _Optional[str] = ...) -> None: ...

class LessonEvent(_message.Message):
    __slots__ = ("accepted", "progress", "scene_ready", "problem", "done", "failed")
    class Accepted(_message.Message):
        __slots__ = ("lesson_id",)
        LESSON_ID_FIELD_NUMBER: _ClassVar[int]
        lesson_id: str
        def __init__(self, lesson_id: _Optional[str] = ...) -> None: ...
    class SceneReady(_message.Message):
        __slots__ = ("number", "title")
        NUMBER_FIELD_NUMBER: _ClassVar[int]
        TITLE_FIELD_NUMBER: _ClassVar[int]
        number: int
        title: str
        def __init__(self, number: _Optional[int] = ..., title: _Optional[str] = ...) -> None: ...
    class Done(_message.Message):
        __slots__ = ("lesson_id", "scene_count")
        LESSON_ID_FIELD_NUMBER: _ClassVar[int]
        SCENE_COUNT_FIELD_NUMBER: _ClassVar[int]
        lesson_id: str
        scene_count: int
        def __init__(self, lesson_id: _Optional[str] = ..., scene_count: _Optional[int] = ...) -> None: ...
    ACCEPTED_FIELD_NUMBER: _ClassVar[int]
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    SCENE_READY_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    DONE_FIELD_NUMBER: _ClassVar[int]
    FAILED_FIELD_NUMBER: _ClassVar[int]
    accepted: LessonEvent.Accepted
    progress: _lesson_pb2.Lesson
    scene_ready: LessonEvent.SceneReady
    problem: _common_pb2.Problem
    done: LessonEvent.Done
    failed: _common_pb2.Problem
    def __init__(self, accepted: _Optional[_Union[LessonEvent.Accepted, _Mapping]] = ..., progress: _Optional[_Union[_lesson_pb2.Lesson, _Mapping]] = ..., scene_ready: _Optional[_Union[LessonEvent.SceneReady, _Mapping]] = ..., problem: _Optional[_Union[_common_pb2.Problem, _Mapping]] = ..., done: _Optional[_Union[LessonEvent.Done, _Mapping]] = ..., failed: _Optional[_Union[_common_pb2.Problem, _Mapping]] = ...) -> None: ...

class GetLessonRequest(_message.Message):
    __slots__ = ("lesson_id", "since_revision")
    LESSON_ID_FIELD_NUMBER: _ClassVar[int]
    SINCE_REVISION_FIELD_NUMBER: _ClassVar[int]
    lesson_id: str
    since_revision: int
    def __init__(self, lesson_id: _Optional[str] = ..., since_revision: _Optional[int] = ...) -> None: ...

class ListLessonsRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "query")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    QUERY_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    query: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., query: _Optional[str] = ...) -> None: ...

class ListLessonsResponse(_message.Message):
    __slots__ = ("lessons", "next_page_token")
    LESSONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    lessons: _containers.RepeatedCompositeFieldContainer[_lesson_pb2.Lesson]
    next_page_token: str
    def __init__(self, lessons: _Optional[_Iterable[_Union[_lesson_pb2.Lesson, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class UpdateLessonRequest(_message.Message):
    __slots__ = ("request_id", "lesson_id", "title", "theme", "video", "cast", "cast_id")
    class SceneVideo(_message.Message):
        __slots__ = ("scene_id", "video")
        SCENE_ID_FIELD_NUMBER: _ClassVar[int]
        VIDEO_FIELD_NUMBER: _ClassVar[int]
        scene_id: str
        video: _block_pb2.Video
        def __init__(self, scene_id: _Optional[str] = ..., video: _Optional[_Union[_block_pb2.Video, _Mapping]] = ...) -> None: ...
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    LESSON_ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    THEME_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    CAST_FIELD_NUMBER: _ClassVar[int]
    CAST_ID_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    lesson_id: str
    title: str
    theme: _lesson_pb2.Theme
    video: UpdateLessonRequest.SceneVideo
    cast: _agent_pb2.Cast
    cast_id: str
    def __init__(self, request_id: _Optional[str] = ..., lesson_id: _Optional[str] = ..., title: _Optional[str] = ..., theme: _Optional[_Union[_lesson_pb2.Theme, str]] = ..., video: _Optional[_Union[UpdateLessonRequest.SceneVideo, _Mapping]] = ..., cast: _Optional[_Union[_agent_pb2.Cast, _Mapping]] = ..., cast_id: _Optional[str] = ...) -> None: ...

class RetryLessonRequest(_message.Message):
    __slots__ = ("request_id", "lesson_id", "scene_id")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    LESSON_ID_FIELD_NUMBER: _ClassVar[int]
    SCENE_ID_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    lesson_id: str
    scene_id: str
    def __init__(self, request_id: _Optional[str] = ..., lesson_id: _Optional[str] = ..., scene_id: _Optional[str] = ...) -> None: ...

class DeleteLessonRequest(_message.Message):
    __slots__ = ("request_id", "lesson_id")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    LESSON_ID_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    lesson_id: str
    def __init__(self, request_id: _Optional[str] = ..., lesson_id: _Optional[str] = ...) -> None: ...

class ListActionsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListActionsResponse(_message.Message):
    __slots__ = ("actions",)
    class Entry(_message.Message):
        __slots__ = ("name", "roles")
        NAME_FIELD_NUMBER: _ClassVar[int]
        ROLES_FIELD_NUMBER: _ClassVar[int]
        name: str
        roles: _containers.RepeatedScalarFieldContainer[_agent_pb2.Agent.Role]
        def __init__(self, name: _Optional[str] = ..., roles: _Optional[_Iterable[_Union[_agent_pb2.Agent.Role, str]]] = ...) -> None: ...
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    actions: _containers.RepeatedCompositeFieldContainer[ListActionsResponse.Entry]
    def __init__(self, actions: _Optional[_Iterable[_Union[ListActionsResponse.Entry, _Mapping]]] = ...) -> None: ...
