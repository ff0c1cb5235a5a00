import datetime

from classmesh.v1 import common_pb2 as _common_pb2
from classmesh.v1 import cue_pb2 as _cue_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Room(_message.Message):
    __slots__ = ("id", "lesson_id", "host_id", "create_time", "parent_room_id")
    ID_FIELD_NUMBER: _ClassVar[int]
    LESSON_ID_FIELD_NUMBER: _ClassVar[int]
    HOST_ID_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    PARENT_ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    id: str
    lesson_id: str
    host_id: str
    create_time: _timestamp_pb2.Timestamp
    parent_room_id: str
    def __init__(self, id: _Optional[str] = ..., lesson_id: _Optional[str] = ..., host_id: _Optional[str] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., parent_room_id: _Optional[str] = ...) -> None: ...

class RoomSettings(_message.Message):
    __slots__ = ("mode", "policy", "seed", "turn_limit", "hints", "learners_draw", "auto_answer")
    class Mode(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        MODE_UNSPECIFIED: _ClassVar[RoomSettings.Mode]
        MODE_LECTURE: _ClassVar[RoomSettings.Mode]
        MODE_QUESTIONS: _ClassVar[RoomSettings.Mode]
        MODE_TEACHER_ONLY: _ClassVar[RoomSettings.Mode]
    MODE_UNSPECIFIED: RoomSettings.Mode
    MODE_LECTURE: RoomSettings.Mode
    MODE_QUESTIONS: RoomSettings.Mode
    MODE_TEACHER_ONLY: RoomSettings.Mode
    class Policy(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        POLICY_UNSPECIFIED: _ClassVar[RoomSettings.Policy]
        POLICY_MODEL: _ClassVar[RoomSettings.Policy]
        POLICY_ROUND_ROBIN: _ClassVar[RoomSettings.Policy]
        POLICY_PRIORITY: _ClassVar[RoomSettings.Policy]
        POLICY_RANDOM: _ClassVar[RoomSettings.Policy]
        POLICY_MANUAL: _ClassVar[RoomSettings.Policy]
    POLICY_UNSPECIFIED: RoomSettings.Policy
    POLICY_MODEL: RoomSettings.Policy
    POLICY_ROUND_ROBIN: RoomSettings.Policy
    POLICY_PRIORITY: RoomSettings.Policy
    POLICY_RANDOM: RoomSettings.Policy
    POLICY_MANUAL: RoomSettings.Policy
    MODE_FIELD_NUMBER: _ClassVar[int]
    POLICY_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    TURN_LIMIT_FIELD_NUMBER: _ClassVar[int]
    HINTS_FIELD_NUMBER: _ClassVar[int]
    LEARNERS_DRAW_FIELD_NUMBER: _ClassVar[int]
    AUTO_ANSWER_FIELD_NUMBER: _ClassVar[int]
    mode: RoomSettings.Mode
    policy: RoomSettings.Policy
    seed: int
    turn_limit: int
    hints: bool
    learners_draw: bool
    auto_answer: bool
    def __init__(self, mode: _Optional[_Union[RoomSettings.Mode, str]] = ..., policy: _Optional[_Union[RoomSettings.Policy, str]] = ..., seed: _Optional[int] = ..., turn_limit: _Optional[int] = ..., hints: _Optional[bool] = ..., learners_draw: _Optional[bool] = ..., auto_answer: _Optional[bool] = ...) -> None: ...

class Position(_message.Message):
    __slots__ = ("scene_number", "cue_index")
    SCENE_NUMBER_FIELD_NUMBER: _ClassVar[int]
    CUE_INDEX_FIELD_NUMBER: _ClassVar[int]
    scene_number: int
    cue_index: int
    def __init__(self, scene_number: _Optional[int] = ..., cue_index: _Optional[int] = ...) -> None: ...

class Heard(_message.Message):
    __slots__ = ("turn_id", "cue_count")
    TURN_ID_FIELD_NUMBER: _ClassVar[int]
    CUE_COUNT_FIELD_NUMBER: _ClassVar[int]
    turn_id: str
    cue_count: int
    def __init__(self, turn_id: _Optional[str] = ..., cue_count: _Optional[int] = ...) -> None: ...

class RoomEvent(_message.Message):
    __slots__ = ("cursor", "time", "request_id", "traceparent", "turn_id", "audience", "sender_id", "cue_index", "opened", "asked", "moved", "turn_granted", "text_delta", "speech", "action", "turn_ended", "floor_returned", "problem", "caught_up", "questions_retried", "settings_changed", "member_changed", "question_changed", "discussion_started", "discussion_ended", "called", "floor_held", "turn_played", "poll_started", "voted", "results_shown", "inked", "noted", "summarized", "beat", "ended", "rested")
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    TRACEPARENT_FIELD_NUMBER: _ClassVar[int]
    TURN_ID_FIELD_NUMBER: _ClassVar[int]
    AUDIENCE_FIELD_NUMBER: _ClassVar[int]
    SENDER_ID_FIELD_NUMBER: _ClassVar[int]
    CUE_INDEX_FIELD_NUMBER: _ClassVar[int]
    OPENED_FIELD_NUMBER: _ClassVar[int]
    ASKED_FIELD_NUMBER: _ClassVar[int]
    MOVED_FIELD_NUMBER: _ClassVar[int]
    TURN_GRANTED_FIELD_NUMBER: _ClassVar[int]
    TEXT_DELTA_FIELD_NUMBER: _ClassVar[int]
    SPEECH_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    TURN_ENDED_FIELD_NUMBER: _ClassVar[int]
    FLOOR_RETURNED_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    CAUGHT_UP_FIELD_NUMBER: _ClassVar[int]
    QUESTIONS_RETRIED_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_CHANGED_FIELD_NUMBER: _ClassVar[int]
    MEMBER_CHANGED_FIELD_NUMBER: _ClassVar[int]
    QUESTION_CHANGED_FIELD_NUMBER: _ClassVar[int]
    DISCUSSION_STARTED_FIELD_NUMBER: _ClassVar[int]
    DISCUSSION_ENDED_FIELD_NUMBER: _ClassVar[int]
    CALLED_FIELD_NUMBER: _ClassVar[int]
    FLOOR_HELD_FIELD_NUMBER: _ClassVar[int]
    TURN_PLAYED_FIELD_NUMBER: _ClassVar[int]
    POLL_STARTED_FIELD_NUMBER: _ClassVar[int]
    VOTED_FIELD_NUMBER: _ClassVar[int]
    RESULTS_SHOWN_FIELD_NUMBER: _ClassVar[int]
    INKED_FIELD_NUMBER: _ClassVar[int]
    NOTED_FIELD_NUMBER: _ClassVar[int]
    SUMMARIZED_FIELD_NUMBER: _ClassVar[int]
    BEAT_FIELD_NUMBER: _ClassVar[int]
    ENDED_FIELD_NUMBER: _ClassVar[int]
    RESTED_FIELD_NUMBER: _ClassVar[int]
    cursor: str
    time: _timestamp_pb2.Timestamp
    request_id: str
    traceparent: str
    turn_id: str
    audience: _containers.RepeatedScalarFieldContainer[str]
    sender_id: str
    cue_index: int
    opened: Room
    asked: Asked
    moved: Moved
    turn_granted: TurnGranted
    text_delta: TextDelta
    speech: _cue_pb2.Speech
    action: _cue_pb2.Action
    turn_ended: TurnEnded
    floor_returned: FloorReturned
    problem: _common_pb2.Problem
    caught_up: CaughtUp
    questions_retried: QuestionsRetried
    settings_changed: RoomSettings
    member_changed: Member
    question_changed: QuestionChanged
    discussion_started: Discussion
    discussion_ended: DiscussionEnded
    called: Called
    floor_held: FloorHeld
    turn_played: TurnPlayed
    poll_started: _cue_pb2.Poll
    voted: Voted
    results_shown: Results
    inked: Ink
    noted: _cue_pb2.Note
    summarized: Summarized
    beat: Beat
    ended: ClassEnded
    rested: Rested
    def __init__(self, cursor: _Optional[str] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., request_id: _Optional[str] = ..., traceparent: _Optional[str] = ..., turn_id: _Optional[str] = ..., audience: _Optional[_Iterable[str]] = ..., sender_id: _Optional[str] = ..., cue_index: _Optional[int] = ..., opened: _Optional[_Union[Room, _Mapping]] = ..., asked: _Optional[_Union[Asked, _Mapping]] = ..., moved: _Optional[_Union[Moved, _Mapping]] = ..., turn_granted: _Optional[_Union[TurnGranted, _Mapping]] = ..., text_delta: _Optional[_Union[TextDelta, _Mapping]] = ..., speech: _Optional[_Union[_cue_pb2.Speech, _Mapping]] = ..., action: _Optional[_Union[_cue_pb2.Action, _Mapping]] = ..., turn_ended: _Optional[_Union[TurnEnded, _Mapping]] = ..., floor_returned: _Optional[_Union[FloorReturned, _Mapping]] = ..., problem: _Optional[_Union[_common_pb2.Problem, _Mapping]] = ..., caught_up: _Optional[_Union[CaughtUp, _Mapping]] = ..., questions_retried: _Optional[_Union[QuestionsRetried, _Mapping]] = ..., settings_changed: _Optional[_Union[RoomSettings, _Mapping]] = ..., member_changed: _Optional[_Union[Member, _Mapping]] = ..., question_changed: _Optional[_Union[QuestionChanged, _Mapping]] = ..., discussion_started: _Optional[_Union[Discussion, _Mapping]] = ..., discussion_ended: _Optional[_Union[DiscussionEnded, _Mapping]] = ..., called: _Optional[_Union[Called, _Mapping]] = ..., floor_held: _Optional[_Union[FloorHeld, _Mapping]] = ..., turn_played: _Optional[_Union[TurnPlayed, _Mapping]] = ..., poll_started: _Optional[_Union[_cue_pb2.Poll, _Mapping]] = ..., voted: _Optional[_Union[Voted, _Mapping]] = ..., results_shown: _Optional[_Union[Results, _Mapping]] = ..., inked: _Optional[_Union[Ink, _Mapping]] = ..., noted: _Optional[_Union[_cue_pb2.Note, _Mapping]] = ..., summarized: _Optional[_Union[Summarized, _Mapping]] = ..., beat: _Optional[_Union[Beat, _Mapping]] = ..., ended: _Optional[_Union[ClassEnded, _Mapping]] = ..., rested: _Optional[_Union[Rested, _Mapping]] = ...) -> None: ...

class Asked(_message.Message):
    __slots__ = ("question_id", "person_id", "person_name", "text", "position", "heard", "agent_id", "target", "waits", "queued", "same_as", "paced")
    QUESTION_ID_FIELD_NUMBER: _ClassVar[int]
    PERSON_ID_FIELD_NUMBER: _ClassVar[int]
    PERSON_NAME_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    HEARD_FIELD_NUMBER: _ClassVar[int]
    AGENT_ID_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    WAITS_FIELD_NUMBER: _ClassVar[int]
    QUEUED_FIELD_NUMBER: _ClassVar[int]
    SAME_AS_FIELD_NUMBER: _ClassVar[int]
    PACED_FIELD_NUMBER: _ClassVar[int]
    question_id: str
    person_id: str
    person_name: str
    text: str
    position: Position
    heard: Heard
    agent_id: str
    target: str
    waits: bool
    queued: bool
    same_as: str
    paced: bool
    def __init__(self, question_id: _Optional[str] = ..., person_id: _Optional[str] = ..., person_name: _Optional[str] = ..., text: _Optional[str] = ..., position: _Optional[_Union[Position, _Mapping]] = ..., heard: _Optional[_Union[Heard, _Mapping]] = ..., agent_id: _Optional[str] = ..., target: _Optional[str] = ..., waits: _Optional[bool] = ..., queued: _Optional[bool] = ..., same_as: _Optional[str] = ..., paced: _Optional[bool] = ...) -> None: ...

class QuestionChanged(_message.Message):
    __slots__ = ("question_id", "status", "text")
    class Status(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        STATUS_UNSPECIFIED: _ClassVar[QuestionChanged.Status]
        STATUS_OPEN: _ClassVar[QuestionChanged.Status]
        STATUS_QUEUED: _ClassVar[QuestionChanged.Status]
        STATUS_DISMISSED: _ClassVar[QuestionChanged.Status]
    STATUS_UNSPECIFIED: QuestionChanged.Status
    STATUS_OPEN: QuestionChanged.Status
    STATUS_QUEUED: QuestionChanged.Status
    STATUS_DISMISSED: QuestionChanged.Status
    QUESTION_ID_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    question_id: str
    status: QuestionChanged.Status
    text: str
    def __init__(self, question_id: _Optional[str] = ..., status: _Optional[_Union[QuestionChanged.Status, str]] = ..., text: _Optional[str] = ...) -> None: ...

class Member(_message.Message):
    __slots__ = ("person_id", "name", "hand_raised", "muted", "removed")
    PERSON_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    HAND_RAISED_FIELD_NUMBER: _ClassVar[int]
    MUTED_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    person_id: str
    name: str
    hand_raised: bool
    muted: bool
    removed: bool
    def __init__(self, person_id: _Optional[str] = ..., name: _Optional[str] = ..., hand_raised: _Optional[bool] = ..., muted: _Optional[bool] = ..., removed: _Optional[bool] = ...) -> None: ...

class Discussion(_message.Message):
    __slots__ = ("id", "kind", "topic", "opener_id", "for_agent_ids", "against_agent_ids", "rounds", "position", "paced")
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        KIND_UNSPECIFIED: _ClassVar[Discussion.Kind]
        KIND_OPEN: _ClassVar[Discussion.Kind]
        KIND_DEBATE: _ClassVar[Discussion.Kind]
        KIND_FOLLOW_UP: _ClassVar[Discussion.Kind]
    KIND_UNSPECIFIED: Discussion.Kind
    KIND_OPEN: Discussion.Kind
    KIND_DEBATE: Discussion.Kind
    KIND_FOLLOW_UP: Discussion.Kind
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    OPENER_ID_FIELD_NUMBER: _ClassVar[int]
    FOR_AGENT_IDS_FIELD_NUMBER: _ClassVar[int]
    AGAINST_AGENT_IDS_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    PACED_FIELD_NUMBER: _ClassVar[int]
    id: str
    kind: Discussion.Kind
    topic: str
    opener_id: str
    for_agent_ids: _containers.RepeatedScalarFieldContainer[str]
    against_agent_ids: _containers.RepeatedScalarFieldContainer[str]
    rounds: int
    position: Position
    paced: bool
    def __init__(self, id: _Optional[str] = ..., kind: _Optional[_Union[Discussion.Kind, str]] = ..., topic: _Optional[str] = ..., opener_id: _Optional[str] = ..., for_agent_ids: _Optional[_Iterable[str]] = ..., against_agent_ids: _Optional[_Iterable[str]] = ..., rounds: _Optional[int] = ..., position: _Optional[_Union[Position, _Mapping]] = ..., paced: _Optional[bool] = ...) -> None: ...

class DiscussionEnded(_message.Message):
    __slots__ = ("reason", "heard")
    class Reason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        REASON_UNSPECIFIED: _ClassVar[DiscussionEnded.Reason]
        REASON_CONCLUDED: _ClassVar[DiscussionEnded.Reason]
        REASON_TURN_LIMIT: _ClassVar[DiscussionEnded.Reason]
        REASON_STOPPED: _ClassVar[DiscussionEnded.Reason]
        REASON_FAILED: _ClassVar[DiscussionEnded.Reason]
    REASON_UNSPECIFIED: DiscussionEnded.Reason
    REASON_CONCLUDED: DiscussionEnded.Reason
    REASON_TURN_LIMIT: DiscussionEnded.Reason
    REASON_STOPPED: DiscussionEnded.Reason
    REASON_FAILED: DiscussionEnded.Reason
    REASON_FIELD_NUMBER: _ClassVar[int]
    HEARD_FIELD_NUMBER: _ClassVar[int]
    reason: DiscussionEnded.Reason
    heard: Heard
    def __init__(self, reason: _Optional[_Union[DiscussionEnded.Reason, str]] = ..., heard: _Optional[_Union[Heard, _Mapping]] = ...) -> None: ...

class Called(_message.Message):
    __slots__ = ("agent_id", "person_id")
    AGENT_ID_FIELD_NUMBER: _ClassVar[int]
    PERSON_ID_FIELD_NUMBER: _ClassVar[int]
    agent_id: str
    person_id: str
    def __init__(self, agent_id: _Optional[str] = ..., person_id: _Optional[str] = ...) -> None: ...

class FloorHeld(_message.Message):
    __slots__ = ("held", "heard")
    HELD_FIELD_NUMBER: _ClassVar[int]
    HEARD_FIELD_NUMBER: _ClassVar[int]
    held: bool
    heard: Heard
    def __init__(self, held: _Optional[bool] = ..., heard: _Optional[_Union[Heard, _Mapping]] = ...) -> None: ...

class TurnPlayed(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Voted(_message.Message):
    __slots__ = ("poll_id", "person_id", "choice", "key")
    POLL_ID_FIELD_NUMBER: _ClassVar[int]
    PERSON_ID_FIELD_NUMBER: _ClassVar[int]
    CHOICE_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    poll_id: str
    person_id: str
    choice: int
    key: _cue_pb2.Poll.Key
    def __init__(self, poll_id: _Optional[str] = ..., person_id: _Optional[str] = ..., choice: _Optional[int] = ..., key: _Optional[_Union[_cue_pb2.Poll.Key, _Mapping]] = ...) -> None: ...

class Results(_message.Message):
    __slots__ = ("tallies", "source_id", "keys_shown")
    class Tally(_message.Message):
        __slots__ = ("prompt", "options", "counts", "right", "total")
        PROMPT_FIELD_NUMBER: _ClassVar[int]
        OPTIONS_FIELD_NUMBER: _ClassVar[int]
        COUNTS_FIELD_NUMBER: _ClassVar[int]
        RIGHT_FIELD_NUMBER: _ClassVar[int]
        TOTAL_FIELD_NUMBER: _ClassVar[int]
        prompt: str
        options: _containers.RepeatedScalarFieldContainer[str]
        counts: _containers.RepeatedScalarFieldContainer[int]
        right: _containers.RepeatedScalarFieldContainer[int]
        total: int
        def __init__(self, prompt: _Optional[str] = ..., options: _Optional[_Iterable[str]] = ..., counts: _Optional[_Iterable[int]] = ..., right: _Optional[_Iterable[int]] = ..., total: _Optional[int] = ...) -> None: ...
    TALLIES_FIELD_NUMBER: _ClassVar[int]
    SOURCE_ID_FIELD_NUMBER: _ClassVar[int]
    KEYS_SHOWN_FIELD_NUMBER: _ClassVar[int]
    tallies: _containers.RepeatedCompositeFieldContainer[Results.Tally]
    source_id: str
    keys_shown: bool
    def __init__(self, tallies: _Optional[_Iterable[_Union[Results.Tally, _Mapping]]] = ..., source_id: _Optional[str] = ..., keys_shown: _Optional[bool] = ...) -> None: ...

class Ink(_message.Message):
    __slots__ = ("person_id", "scene_number", "stroke", "undo", "clear")
    class Stroke(_message.Message):
        __slots__ = ("points", "pen")
        POINTS_FIELD_NUMBER: _ClassVar[int]
        PEN_FIELD_NUMBER: _ClassVar[int]
        points: _containers.RepeatedScalarFieldContainer[float]
        pen: int
        def __init__(self, points: _Optional[_Iterable[float]] = ..., pen: _Optional[int] = ...) -> None: ...
    PERSON_ID_FIELD_NUMBER: _ClassVar[int]
    SCENE_NUMBER_FIELD_NUMBER: _ClassVar[int]
    STROKE_FIELD_NUMBER: _ClassVar[int]
    UNDO_FIELD_NUMBER: _ClassVar[int]
    CLEAR_FIELD_NUMBER: _ClassVar[int]
    person_id: str
    scene_number: int
    stroke: Ink.Stroke
    undo: bool
    clear: bool
    def __init__(self, person_id: _Optional[str] = ..., scene_number: _Optional[int] = ..., stroke: _Optional[_Union[Ink.Stroke, _Mapping]] = ..., undo: _Optional[bool] = ..., clear: _Optional[bool] = ...) -> None: ...

class Summarized(_message.Message):
    __slots__ = ("text", "entry_count")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    ENTRY_COUNT_FIELD_NUMBER: _ClassVar[int]
    text: str
    entry_count: int
    def __init__(self, text: _Optional[str] = ..., entry_count: _Optional[int] = ...) -> None: ...

class Beat(_message.Message):
    __slots__ = ("position", "on_air", "playing", "speed", "elapsed_ms")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    ON_AIR_FIELD_NUMBER: _ClassVar[int]
    PLAYING_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    ELAPSED_MS_FIELD_NUMBER: _ClassVar[int]
    position: Position
    on_air: Heard
    playing: bool
    speed: float
    elapsed_ms: int
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ..., on_air: _Optional[_Union[Heard, _Mapping]] = ..., playing: _Optional[bool] = ..., speed: _Optional[float] = ..., elapsed_ms: _Optional[int] = ...) -> None: ...

class ClassEnded(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Moved(_message.Message):
    __slots__ = ("position", "heard")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    HEARD_FIELD_NUMBER: _ClassVar[int]
    position: Position
    heard: Heard
    def __init__(self, position: _Optional[_Union[Position, _Mapping]] = ..., heard: _Optional[_Union[Heard, _Mapping]] = ...) -> None: ...

class TurnGranted(_message.Message):
    __slots__ = ("agent_id", "question_ids", "purpose")
    class Purpose(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        PURPOSE_UNSPECIFIED: _ClassVar[TurnGranted.Purpose]
        PURPOSE_ANSWER: _ClassVar[TurnGranted.Purpose]
        PURPOSE_OPEN: _ClassVar[TurnGranted.Purpose]
        PURPOSE_CONTRIBUTE: _ClassVar[TurnGranted.Purpose]
        PURPOSE_SUM_UP: _ClassVar[TurnGranted.Purpose]
    PURPOSE_UNSPECIFIED: TurnGranted.Purpose
    PURPOSE_ANSWER: TurnGranted.Purpose
    PURPOSE_OPEN: TurnGranted.Purpose
    PURPOSE_CONTRIBUTE: TurnGranted.Purpose
    PURPOSE_SUM_UP: TurnGranted.Purpose
    AGENT_ID_FIELD_NUMBER: _ClassVar[int]
    QUESTION_IDS_FIELD_NUMBER: _ClassVar[int]
    PURPOSE_FIELD_NUMBER: _ClassVar[int]
    agent_id: str
    question_ids: _containers.RepeatedScalarFieldContainer[str]
    purpose: TurnGranted.Purpose
    def __init__(self, agent_id: _Optional[str] = ..., question_ids: _Optional[_Iterable[str]] = ..., purpose: _Optional[_Union[TurnGranted.Purpose, str]] = ...) -> None: ...

class TextDelta(_message.Message):
    __slots__ = ("text", "index")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    INDEX_FIELD_NUMBER: _ClassVar[int]
    text: str
    index: int
    def __init__(self, text: _Optional[str] = ..., index: _Optional[int] = ...) -> None: ...

class TurnEnded(_message.Message):
    __slots__ = ("outcome", "problem")
    class Outcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        OUTCOME_UNSPECIFIED: _ClassVar[TurnEnded.Outcome]
        OUTCOME_COMPLETED: _ClassVar[TurnEnded.Outcome]
        OUTCOME_FAILED: _ClassVar[TurnEnded.Outcome]
        OUTCOME_INTERRUPTED: _ClassVar[TurnEnded.Outcome]
    OUTCOME_UNSPECIFIED: TurnEnded.Outcome
    OUTCOME_COMPLETED: TurnEnded.Outcome
    OUTCOME_FAILED: TurnEnded.Outcome
    OUTCOME_INTERRUPTED: TurnEnded.Outcome
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    outcome: TurnEnded.Outcome
    problem: _common_pb2.Problem
    def __init__(self, outcome: _Optional[_Union[TurnEnded.Outcome, str]] = ..., problem: _Optional[_Union[_common_pb2.Problem, _Mapping]] = ...) -> None: ...

class FloorReturned(_message.Message):
    __slots__ = ("unanswered_question_ids", "waiting")
    UNANSWERED_QUESTION_IDS_FIELD_NUMBER: _ClassVar[int]
    WAITING_FIELD_NUMBER: _ClassVar[int]
    unanswered_question_ids: _containers.RepeatedScalarFieldContainer[str]
    waiting: bool
    def __init__(self, unanswered_question_ids: _Optional[_Iterable[str]] = ..., waiting: _Optional[bool] = ...) -> None: ...

class QuestionsRetried(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class CaughtUp(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Rested(_message.Message):
    __slots__ = ("event_count",)
    EVENT_COUNT_FIELD_NUMBER: _ClassVar[int]
    event_count: int
    def __init__(self, event_count: _Optional[int] = ...) -> None: ...
