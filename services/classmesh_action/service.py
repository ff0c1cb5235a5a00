"""The action service: checks a script, and has its sentences voiced."""

import asyncio
from functools import partial

from opentelemetry import trace

from classmesh.bus.v1.scripts_pb2 import CompileRequest, CompileResponse, VoiceRequest
from classmesh.platform.errors import ClassmeshError, invalid
from classmesh.platform.mesh import Mesh
from classmesh.script.actions import ACTIONS
from classmesh.v1.common_pb2 import Person
from classmesh.v1.cue_pb2 import Clip, Speech
from classmesh.v1.lesson_service_pb2 import ListActionsRequest, ListActionsResponse
from classmesh.v1.voice_service_pb2 import SpeakRequest
from classmesh_action.cues import cues_of

_LONGEST_SCRIPT = 50_000
# A script up to this long compiles in less time than a hop to a thread takes on a busy server.
_SHORT_SCRIPT = 2000
# With these a player speaks by itself, so nothing is missing.
_NO_VOICE = {"VOICE_OFF", "VOICE_UNAVAILABLE", "VOICE_DOWNLOADING"}


async def start(mesh: Mesh) -> None:
    await mesh.answer(CompileRequest, partial(_compile, mesh))
    await mesh.answer(ListActionsRequest, _list_actions)


async def _list_actions(_: Person, __: ListActionsRequest) -> ListActionsResponse:
    entries = [
        ListActionsResponse.Entry(name=name, roles=sorted(each.roles)) for name, each in ACTIONS.items()
    ]
    return ListActionsResponse(actions=entries)


async def _compile(mesh: Mesh, caller: Person, request: CompileRequest) -> CompileResponse:
    if len(request.script) > _LONGEST_SCRIPT:
        raise invalid("SCRIPT_TOO_LONG", f"A script may have at most {_LONGEST_SCRIPT:,} characters.")
    short = len(request.script) + len(request.earlier) <= _SHORT_SCRIPT
    cues, skipped = cues_of(request) if short else await asyncio.to_thread(cues_of, request)
    for name, reason in skipped:
        attributes = {"classmesh.action.name": name, "classmesh.action.reason": reason}
        trace.get_current_span().add_event("action skipped", attributes)
    if not request.silent:
        async with asyncio.TaskGroup() as tasks:
            for cue in cues:
                if cue.speech.spoken:
                    tasks.create_task(_voice(mesh, caller, request, cue.speech))
    return CompileResponse(cues=cues)


async def _voice(mesh: Mesh, caller: Person, request: CompileRequest, speech: Speech) -> None:
    speak = SpeakRequest(text=speech.spoken, language=request.language, voice=request.agent.voice)
    try:
        speech.clip.CopyFrom(await mesh.call(caller, VoiceRequest(speak=speak, live=request.live), Clip))
    except ClassmeshError as error:
        # A class cannot wait for a clip, but a lesson's job can.
        if error.outage and not request.live:
            raise
        if error.reason not in _NO_VOICE:
            speech.problem.CopyFrom(error.problem)
