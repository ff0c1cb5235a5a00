"""Polls, results and drawing."""

import math

from classmesh.platform.errors import invalid, not_found
from classmesh.platform.identity import id_for_request
from classmesh.room.polls import polls
from classmesh.v1.cue_pb2 import Poll
from classmesh.v1.room_pb2 import Ink, Position, RoomEvent, Voted
from classmesh.v1.room_service_pb2 import DrawRequest, ShowResultsRequest, StartPollRequest, VoteRequest
from classmesh_director.inputs.scope import Scope, not_allowed, not_now, text_of

_LARGEST_RESULTS = 32 << 10
_LONGEST_STROKE = 2000


def start_poll(scope: Scope, request: StartPollRequest) -> RoomEvent:
    scope.require_host()
    wanted = request.poll
    if not 2 <= len(wanted.options) <= 6:
        raise invalid("BAD_OPTIONS", "A poll has from 2 to 6 options.")
    if not 0 <= wanted.key.choice < len(wanted.options) or len(wanted.key.explanation) > 1000:
        raise invalid("BAD_KEY", "The key must name an option, and explain it in at most 1,000 characters.")
    poll = Poll(
        id=id_for_request(scope.caller, "poll", request.request_id),
        prompt=text_of(wanted.prompt, "question", 500),
        options=[text_of(option, "option", 200) for option in wanted.options],
        key=wanted.key if wanted.HasField("key") else None,
    )
    return RoomEvent(poll_started=poll)


def vote(scope: Scope, request: VoteRequest) -> RoomEvent:
    person_id = scope.caller.id
    poll = next((poll for poll in polls(scope.state, scope.lesson) if poll.id == request.poll_id), None)
    if poll is None:
        raise not_found("poll")
    if not 0 <= request.choice < len(poll.options):
        raise invalid("BAD_CHOICE", "The poll has no such option.")
    if poll.HasField("key") and (poll.id, person_id) in scope.state.votes:
        raise not_now("ALREADY_ANSWERED", "You have already answered this question.")
    key = poll.key if poll.HasField("key") else None
    voted = Voted(poll_id=poll.id, person_id=person_id, choice=request.choice, key=key)
    return RoomEvent(voted=voted, audience=[person_id])


def show_results(scope: Scope, request: ShowResultsRequest) -> RoomEvent:
    scope.require_host()
    tallies = request.results.tallies
    if request.ByteSize() > _LARGEST_RESULTS or any(
        len(each.counts) != len(each.options) for each in tallies
    ):
        raise invalid("BAD_RESULTS", "Results need a count for each option, and at most 32 KiB in all.")
    return RoomEvent(results_shown=request.results)


def draw(scope: Scope, request: DrawRequest) -> RoomEvent:
    ink = Ink()
    ink.CopyFrom(request.ink)
    ink.person_id = scope.caller.id
    scope.position(Position(scene_number=ink.scene_number))
    if ink.clear:
        scope.require_host()
    if not (scope.hosting or scope.state.settings.learners_draw):
        raise not_allowed("DRAWING_OFF", "Your teacher has not opened the board for drawing.")
    scope.require_unmuted()
    points = ink.stroke.points
    if not (ink.undo or ink.clear) and not (
        0 < len(points) <= _LONGEST_STROKE and len(points) % 2 == 0 and all(map(math.isfinite, points))
    ):
        raise invalid("BAD_STROKE", "A stroke has from 1 to 1,000 points, each an x and a y.")
    return RoomEvent(inked=ink)
