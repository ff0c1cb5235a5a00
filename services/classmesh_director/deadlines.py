"""Ends a turn that has gone quiet, so that the director can try again or hand it on."""

import time

from classmesh.bus.v1.rooms_pb2 import TurnDeadline
from classmesh.platform.mesh import Mesh
from classmesh.platform.workers import Delivery, Later
from classmesh.room.log import Rooms
from classmesh.v1.common_pb2 import Problem
from classmesh.v1.room_pb2 import RoomEvent, TurnEnded

CHECK_S = 10.0
# Longer than the model layer waits for a live reply, since its error says more than this one can.
STALLED_S = 120.0


async def check_turn(mesh: Mesh, delivery: Delivery[TurnDeadline]) -> None:
    if delivery.attempt == 1:
        raise Later(CHECK_S)
    turn_id = delivery.message.turn_id
    log = mesh.part(Rooms).log(delivery.caller.school_id, delivery.message.room_id)
    await log.catch_up()
    if not log.state.writing(turn_id):
        return
    quiet = time.time() - log.state.turns[turn_id].active.ToMilliseconds() / 1000
    # That there is no agent at all is known at once. One that is only busy must not lose its turn.
    if quiet < STALLED_S and await mesh.answering("agent", CHECK_S):
        raise Later(CHECK_S)
    problem = Problem(reason="TURN_STALLED", message="The speaker did not respond in time.", retryable=True)
    await log.append(
        RoomEvent(turn_id=turn_id, turn_ended=TurnEnded(outcome=TurnEnded.OUTCOME_FAILED, problem=problem))
    )
