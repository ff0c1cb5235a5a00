import datetime

from classmesh.v1 import block_pb2 as _block_pb2
from classmesh.v1 import common_pb2 as _common_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Cue(_message.Message):
    __slots__ = ("speech", "action")
    SPEECH_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    speech: Speech
    action: Action
    def __init__(self, speech: _Optional[_Union[Speech, _Mapping]] = ..., action: _Optional[_Union[Action, _Mapping]] = ...) -> None: ...

class Speech(_message.Message):
    __slots__ = ("text", "spoken", "agent_id", "clip", "problem")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SPOKEN_FIELD_NUMBER: _ClassVar[int]
    AGENT_ID_FIELD_NUMBER: _ClassVar[int]
    CLIP_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    text: str
    spoken: str
    agent_id: str
    clip: Clip
    problem: _common_pb2.Problem
    def __init__(self, text: _Optional[str] = ..., spoken: _Optional[str] = ..., agent_id: _Optional[str] = ..., clip: _Optional[_Union[Clip, _Mapping]] = ..., problem: _Optional[_Union[_common_pb2.Problem, _Mapping]] = ...) -> None: ...

class Clip(_message.Message):
    __slots__ = ("media_id", "duration")
    MEDIA_ID_FIELD_NUMBER: _ClassVar[int]
    DURATION_FIELD_NUMBER: _ClassVar[int]
    media_id: str
    duration: _duration_pb2.Duration
    def __init__(self, media_id: _Optional[str] = ..., duration: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class Action(_message.Message):
    __slots__ = ("spotlight", "laser", "highlight", "reveal", "go_to_scene", "play_video", "discuss", "poll", "call_on", "board", "note", "hand_over")
    SPOTLIGHT_FIELD_NUMBER: _ClassVar[int]
    LASER_FIELD_NUMBER: _ClassVar[int]
    HIGHLIGHT_FIELD_NUMBER: _ClassVar[int]
    REVEAL_FIELD_NUMBER: _ClassVar[int]
    GO_TO_SCENE_FIELD_NUMBER: _ClassVar[int]
    PLAY_VIDEO_FIELD_NUMBER: _ClassVar[int]
    DISCUSS_FIELD_NUMBER: _ClassVar[int]
    POLL_FIELD_NUMBER: _ClassVar[int]
    CALL_ON_FIELD_NUMBER: _ClassVar[int]
    BOARD_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    HAND_OVER_FIELD_NUMBER: _ClassVar[int]
    spotlight: Pointer
    laser: Pointer
    highlight: Pointer
    reveal: Pointer
    go_to_scene: GoToScene
    play_video: Pointer
    discuss: Offer
    poll: Poll
    call_on: CallOnLearner
    board: BoardChange
    note: Note
    hand_over: HandOver
    def __init__(self, spotlight: _Optional[_Union[Pointer, _Mapping]] = ..., laser: _Optional[_Union[Pointer, _Mapping]] = ..., highlight: _Optional[_Union[Pointer, _Mapping]] = ..., reveal: _Optional[_Union[Pointer, _Mapping]] = ..., go_to_scene: _Optional[_Union[GoToScene, _Mapping]] = ..., play_video: _Optional[_Union[Pointer, _Mapping]] = ..., discuss: _Optional[_Union[Offer, _Mapping]] = ..., poll: _Optional[_Union[Poll, _Mapping]] = ..., call_on: _Optional[_Union[CallOnLearner, _Mapping]] = ..., board: _Optional[_Union[BoardChange, _Mapping]] = ..., note: _Optional[_Union[Note, _Mapping]] = ..., hand_over: _Optional[_Union[HandOver, _Mapping]] = ...) -> None: ...

class Pointer(_message.Message):
    __slots__ = ("target",)
    TARGET_FIELD_NUMBER: _ClassVar[int]
    target: str
    def __init__(self, target: _Optional[str] = ...) -> None: ...

class GoToScene(_message.Message):
    __slots__ = ("number",)
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    number: int
    def __init__(self, number: _Optional[int] = ...) -> None: ...

class Offer(_message.Message):
    __slots__ = ("topic", "agent_id")
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    AGENT_ID_FIELD_NUMBER: _ClassVar[int]
    topic: str
    agent_id: str
    def __init__(self, topic: _Optional[str] = ..., agent_id: _Optional[str] = ...) -> None: ...

class Poll(_message.Message):
    __slots__ = ("id", "prompt", "options", "key")
    class Key(_message.Message):
        __slots__ = ("choice", "explanation")
        CHOICE_FIELD_NUMBER: _ClassVar[int]
        EXPLANATION_FIELD_NUMBER: _ClassVar[int]
        choice: int
        explanation: str
        def __init__(self, choice: _Optional[int] = ..., explanation: _Optional[str] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    id: str
    prompt: str
    options: _containers.RepeatedScalarFieldContainer[str]
    key: Poll.Key
    def __init__(self, id: _Optional[str] = ..., prompt: _Optional[str] = ..., options: _Optional[_Iterable[str]] = ..., key: _Optional[_Union[Poll.Key, _Mapping]] = ...) -> None: ...

class CallOnLearner(_message.Message):
    __slots__ = ("person_name",)
    PERSON_NAME_FIELD_NUMBER: _ClassVar[int]
    person_name: str
    def __init__(self, person_name: _Optional[str] = ...) -> None: ...

class Note(_message.Message):
    __slots__ = ("agent_ids", "text")
    AGENT_IDS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    agent_ids: _containers.RepeatedScalarFieldContainer[str]
    text: str
    def __init__(self, agent_ids: _Optional[_Iterable[str]] = ..., text: _Optional[str] = ...) -> None: ...

class HandOver(_message.Message):
    __slots__ = ("agent_id",)
    AGENT_ID_FIELD_NUMBER: _ClassVar[int]
    agent_id: str
    def __init__(self, agent_id: _Optional[str] = ...) -> None: ...

class BoardChange(_message.Message):
    __slots__ = ("command", "draw", "delete", "edit_code")
    class Command(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        COMMAND_UNSPECIFIED: _ClassVar[BoardChange.Command]
        COMMAND_OPEN: _ClassVar[BoardChange.Command]
        COMMAND_CLOSE: _ClassVar[BoardChange.Command]
        COMMAND_CLEAR: _ClassVar[BoardChange.Command]
        COMMAND_UNDO: _ClassVar[BoardChange.Command]
    COMMAND_UNSPECIFIED: BoardChange.Command
    COMMAND_OPEN: BoardChange.Command
    COMMAND_CLOSE: BoardChange.Command
    COMMAND_CLEAR: BoardChange.Command
    COMMAND_UNDO: BoardChange.Command
    class CodeEdit(_message.Message):
        __slots__ = ("block_id", "first_line", "line_count", "lines")
        BLOCK_ID_FIELD_NUMBER: _ClassVar[int]
        FIRST_LINE_FIELD_NUMBER: _ClassVar[int]
        LINE_COUNT_FIELD_NUMBER: _ClassVar[int]
        LINES_FIELD_NUMBER: _ClassVar[int]
        block_id: str
        first_line: int
        line_count: int
        lines: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, block_id: _Optional[str] = ..., first_line: _Optional[int] = ..., line_count: _Optional[int] = ..., lines: _Optional[_Iterable[str]] = ...) -> None: ...
    COMMAND_FIELD_NUMBER: _ClassVar[int]
    DRAW_FIELD_NUMBER: _ClassVar[int]
    DELETE_FIELD_NUMBER: _ClassVar[int]
    EDIT_CODE_FIELD_NUMBER: _ClassVar[int]
    command: BoardChange.Command
    draw: _block_pb2.Block
    delete: str
    edit_code: BoardChange.CodeEdit
    def __init__(self, command: _Optional[_Union[BoardChange.Command, str]] = ..., draw: _Optional[_Union[_block_pb2.Block, _Mapping]] = ..., delete: _Optional[str] = ..., edit_code: _Optional[_Union[BoardChange.CodeEdit, _Mapping]] = ...) -> None: ...
