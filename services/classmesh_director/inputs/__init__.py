"""Checks what members send. Pure: each check raises, or returns the event to log."""

from collections.abc import Callable
from typing import Any

from google.protobuf.message import Message

from classmesh.v1 import room_service_pb2 as rooms
from classmesh.v1.room_pb2 import RoomEvent
from classmesh_director.inputs import activities, conduct, members, questions
from classmesh_director.inputs.scope import Scope, not_now

Check = Callable[[Scope, Any], RoomEvent]

CHECKS: dict[type[Message], Check] = {
    rooms.AskRequest: questions.ask,
    rooms.RetryQuestionsRequest: questions.retry,
    rooms.UpdateQuestionRequest: questions.update,
    rooms.MoveRequest: conduct.move,
    rooms.FinishTurnRequest: conduct.finish_turn,
    rooms.UpdateRoomSettingsRequest: conduct.update_settings,
    rooms.StartDiscussionRequest: conduct.start_discussion,
    rooms.EndDiscussionRequest: conduct.end_discussion,
    rooms.CallOnRequest: conduct.call_on,
    rooms.HoldFloorRequest: conduct.hold_floor,
    rooms.SendNoteRequest: conduct.send_note,
    rooms.EndClassRequest: conduct.end_class,
    rooms.UpdateMemberRequest: members.update,
    rooms.StartPollRequest: activities.start_poll,
    rooms.VoteRequest: activities.vote,
    rooms.ShowResultsRequest: activities.show_results,
    rooms.DrawRequest: activities.draw,
}


def checked(scope: Scope, request: Any) -> RoomEvent:
    scope.require_live()
    if scope.state.room.parent_room_id and type(request) not in (
        rooms.AskRequest,
        rooms.RetryQuestionsRequest,
    ):
        raise not_now("PRIVATE_CHAT", "A private chat takes only questions.")
    event = CHECKS[type(request)](scope, request)
    event.request_id, event.sender_id = request.request_id, scope.caller.id
    return event
