"""Entering a class, raising a hand, and being muted or removed."""

from classmesh.platform.errors import ClassmeshError, Code, invalid, not_found
from classmesh.v1.room_pb2 import Member, RoomEvent
from classmesh.v1.room_service_pb2 import UpdateMemberRequest
from classmesh_director.inputs.scope import Scope

MOST_MEMBERS = 300


def update(scope: Scope, request: UpdateMemberRequest) -> RoomEvent:
    caller, members = scope.caller, scope.state.members
    member = Member(person_id=request.person_id or caller.id, name=caller.name)
    own = member.person_id == caller.id
    if not own or request.HasField("muted") or request.HasField("removed"):
        scope.require_host()
        if own:
            raise invalid("BAD_MEMBER", "The host cannot be muted or removed.")
    if member.person_id in members:
        member.CopyFrom(members[member.person_id])
    elif not own:
        raise not_found("member")
    elif sum(not each.removed for each in members.values()) >= MOST_MEMBERS:
        raise ClassmeshError(
            Code.RESOURCE_EXHAUSTED, "CLASS_FULL", f"A class holds at most {MOST_MEMBERS} people."
        )
    if request.hand_raised:
        scope.require_unmuted()
    for name in ("hand_raised", "muted", "removed"):
        if request.HasField(name):
            setattr(member, name, getattr(request, name))
    member.hand_raised &= not (member.muted or member.removed)
    return RoomEvent(member_changed=member)
