from classmesh.v1 import cue_pb2 as _cue_pb2
from classmesh.v1 import room_pb2 as _room_pb2
from google.protobuf import empty_pb2 as _empty_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CreateRoomRequest(_message.Message):
    __slots__ = ("request_id", "lesson_id", "settings", "parent_room_id")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    LESSON_ID_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    PARENT_ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    lesson_id: str
    settings: _room_pb2.RoomSettings
    parent_room_id: str
    def __init__(self, request_id: _Optional[str] = ..., lesson_id: _Optional[str] = ..., settings: _Optional[_Union[_room_pb2.RoomSettings, _Mapping]] = ..., parent_room_id: _Optional[str] = ...) -> None: ...

class GetRoomRequest(_message.Message):
    __slots__ = ("room_id",)
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    room_id: str
    def __init__(self, room_id: _Optional[str] = ...) -> None: ...

class ListRoomsRequest(_message.Message):
    __slots__ = ("lesson_id", "page_size", "page_token")
    LESSON_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    lesson_id: str
    page_size: int
    page_token: str
    def __init__(self, lesson_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListRoomsResponse(_message.Message):
    __slots__ = ("rooms", "next_page_token")
    ROOMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    rooms: _containers.RepeatedCompositeFieldContainer[_room_pb2.Room]
    next_page_token: str
    def __init__(self, rooms: _Optional[_Iterable[_Union[_room_pb2.Room, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class WatchRoomRequest(_message.Message):
    __slots__ = ("room_id", "cursor", "skip_history")
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    SKIP_HISTORY_FIELD_NUMBER: _ClassVar[int]
    room_id: str
    cursor: str
    skip_history: bool
    def __init__(self, room_id: _Optional[str] = ..., cursor: _Optional[str] = ..., skip_history: _Optional[bool] = ...) -> None: ...

class AskRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "text", "position", "heard", "agent_id", "target", "paced")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    HEARD_FIELD_NUMBER: _ClassVar[int]
    AGENT_ID_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    PACED_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    text: str
    position: _room_pb2.Position
    heard: _room_pb2.Heard
    agent_id: str
    target: str
    paced: bool
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., text: _Optional[str] = ..., position: _Optional[_Union[_room_pb2.Position, _Mapping]] = ..., heard: _Optional[_Union[_room_pb2.Heard, _Mapping]] = ..., agent_id: _Optional[str] = ..., target: _Optional[str] = ..., paced: _Optional[bool] = ...) -> None: ...

class RetryQuestionsRequest(_message.Message):
    __slots__ = ("request_id", "room_id")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ...) -> None: ...

class MoveRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "position", "heard")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    HEARD_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    position: _room_pb2.Position
    heard: _room_pb2.Heard
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., position: _Optional[_Union[_room_pb2.Position, _Mapping]] = ..., heard: _Optional[_Union[_room_pb2.Heard, _Mapping]] = ...) -> None: ...

class FinishTurnRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "turn_id")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    TURN_ID_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    turn_id: str
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., turn_id: _Optional[str] = ...) -> None: ...

class SendBeatRequest(_message.Message):
    __slots__ = ("room_id", "beat")
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    BEAT_FIELD_NUMBER: _ClassVar[int]
    room_id: str
    beat: _room_pb2.Beat
    def __init__(self, room_id: _Optional[str] = ..., beat: _Optional[_Union[_room_pb2.Beat, _Mapping]] = ...) -> None: ...

class UpdateRoomSettingsRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "settings")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    settings: _room_pb2.RoomSettings
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., settings: _Optional[_Union[_room_pb2.RoomSettings, _Mapping]] = ...) -> None: ...

class StartDiscussionRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "discussion")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    DISCUSSION_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    discussion: _room_pb2.Discussion
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., discussion: _Optional[_Union[_room_pb2.Discussion, _Mapping]] = ...) -> None: ...

class EndDiscussionRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "heard")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    HEARD_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    heard: _room_pb2.Heard
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., heard: _Optional[_Union[_room_pb2.Heard, _Mapping]] = ...) -> None: ...

class CallOnRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "called")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    CALLED_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    called: _room_pb2.Called
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., called: _Optional[_Union[_room_pb2.Called, _Mapping]] = ...) -> None: ...

class HoldFloorRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "held", "heard")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    HELD_FIELD_NUMBER: _ClassVar[int]
    HEARD_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    held: bool
    heard: _room_pb2.Heard
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., held: _Optional[bool] = ..., heard: _Optional[_Union[_room_pb2.Heard, _Mapping]] = ...) -> None: ...

class UpdateQuestionRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "question_id", "status")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    QUESTION_ID_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    question_id: str
    status: _room_pb2.QuestionChanged.Status
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., question_id: _Optional[str] = ..., status: _Optional[_Union[_room_pb2.QuestionChanged.Status, str]] = ...) -> None: ...

class UpdateMemberRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "person_id", "hand_raised", "muted", "removed")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    PERSON_ID_FIELD_NUMBER: _ClassVar[int]
    HAND_RAISED_FIELD_NUMBER: _ClassVar[int]
    MUTED_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    person_id: str
    hand_raised: bool
    muted: bool
    removed: bool
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., person_id: _Optional[str] = ..., hand_raised: _Optional[bool] = ..., muted: _Optional[bool] = ..., removed: _Optional[bool] = ...) -> None: ...

class StartPollRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "poll")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    POLL_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    poll: _cue_pb2.Poll
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., poll: _Optional[_Union[_cue_pb2.Poll, _Mapping]] = ...) -> None: ...

class VoteRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "poll_id", "choice")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    POLL_ID_FIELD_NUMBER: _ClassVar[int]
    CHOICE_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    poll_id: str
    choice: int
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., poll_id: _Optional[str] = ..., choice: _Optional[int] = ...) -> None: ...

class ShowResultsRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "results")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    results: _room_pb2.Results
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., results: _Optional[_Union[_room_pb2.Results, _Mapping]] = ...) -> None: ...

class DrawRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "ink")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    INK_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    ink: _room_pb2.Ink
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., ink: _Optional[_Union[_room_pb2.Ink, _Mapping]] = ...) -> None: ...

class SendNoteRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "to", "text")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    to: str
    text: str
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., to: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...

class EndClassRequest(_message.Message):
    __slots__ = ("request_id", "room_id", "dismiss_questions")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_ID_FIELD_NUMBER: _ClassVar[int]
    DISMISS_QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    room_id: str
    dismiss_questions: bool
    def __init__(self, request_id: _Optional[str] = ..., room_id: _Optional[str] = ..., dismiss_questions: _Optional[bool] = ...) -> None: ...

class AttendRequest(_message.Message):
    __slots__ = ("watch", "ask", "retry_questions", "move", "finish_turn", "send_beat", "update_room_settings", "start_discussion", "end_discussion", "call_on", "hold_floor", "update_question", "update_member", "start_poll", "vote", "show_results", "draw", "send_note", "end_class")
    WATCH_FIELD_NUMBER: _ClassVar[int]
    ASK_FIELD_NUMBER: _ClassVar[int]
    RETRY_QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    FINISH_TURN_FIELD_NUMBER: _ClassVar[int]
    SEND_BEAT_FIELD_NUMBER: _ClassVar[int]
    UPDATE_ROOM_SETTINGS_FIELD_NUMBER: _ClassVar[int]
    START_DISCUSSION_FIELD_NUMBER: _ClassVar[int]
    END_DISCUSSION_FIELD_NUMBER: _ClassVar[int]
    CALL_ON_FIELD_NUMBER: _ClassVar[int]
    HOLD_FLOOR_FIELD_NUMBER: _ClassVar[int]
    UPDATE_QUESTION_FIELD_NUMBER: _ClassVar[int]
    UPDATE_MEMBER_FIELD_NUMBER: _ClassVar[int]
    START_POLL_FIELD_NUMBER: _ClassVar[int]
    VOTE_FIELD_NUMBER: _ClassVar[int]
    SHOW_RESULTS_FIELD_NUMBER: _ClassVar[int]
    DRAW_FIELD_NUMBER: _ClassVar[int]
    SEND_NOTE_FIELD_NUMBER: _ClassVar[int]
    END_CLASS_FIELD_NUMBER: _ClassVar[int]
    watch: WatchRoomRequest
    ask: AskRequest
    retry_questions: RetryQuestionsRequest
    move: MoveRequest
    finish_turn: FinishTurnRequest
    send_beat: SendBeatRequest
    update_room_settings: UpdateRoomSettingsRequest
    start_discussion: StartDiscussionRequest
    end_discussion: EndDiscussionRequest
    call_on: CallOnRequest
    hold_floor: HoldFloorRequest
    update_question: UpdateQuestionRequest
    update_member: UpdateMemberRequest
    start_poll: StartPollRequest
    vote: VoteRequest
    show_results: ShowResultsRequest
    draw: DrawRequest
    send_note: SendNoteRequest
    end_class: EndClassRequest
    def __init__(self, watch: _Optional[_Union[WatchRoomRequest, _Mapping]] = ..., ask: _Optional[_Union[AskRequest, _Mapping]] = ..., retry_questions: _Optional[_Union[RetryQuestionsRequest, _Mapping]] = ..., move: _Optional[_Union[MoveRequest, _Mapping]] = ..., finish_turn: _Optional[_Union[FinishTurnRequest, _Mapping]] = ..., send_beat: _Optional[_Union[SendBeatRequest, _Mapping]] = ..., update_room_settings: _Optional[_Union[UpdateRoomSettingsRequest, _Mapping]] = ..., start_discussion: _Optional[_Union[StartDiscussionRequest, _Mapping]] = ..., end_discussion: _Optional[_Union[EndDiscussionRequest, _Mapping]] = ..., call_on: _Optional[_Union[CallOnRequest, _Mapping]] = ..., hold_floor: _Optional[_Union[HoldFloorRequest, _Mapping]] = ..., update_question: _Optional[_Union[UpdateQuestionRequest, _Mapping]] = ..., update_member: _Optional[_Union[UpdateMemberRequest, _Mapping]] = ..., start_poll: _Optional[_Union[StartPollRequest, _Mapping]] = ..., vote: _Optional[_Union[VoteRequest, _Mapping]] = ..., show_results: _Optional[_Union[ShowResultsRequest, _Mapping]] = ..., draw: _Optional[_Union[DrawRequest, _Mapping]] = ..., send_note: _Optional[_Union[SendNoteRequest, _Mapping]] = ..., end_class: _Optional[_Union[EndClassRequest, _Mapping]] = ...) -> None: ...
