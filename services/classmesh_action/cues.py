"""Turns a script into cues, not yet voiced."""

from contextlib import suppress

from classmesh.bus.v1.scripts_pb2 import CompileRequest
from classmesh.script.actions import ACTIONS, perform
from classmesh.script.reader import Command, Sentence, read_script
from classmesh.script.stage import Skipped, Stage
from classmesh.v1.cue_pb2 import Cue, Speech
from classmesh_action.spoken import spoken


def cues_of(request: CompileRequest) -> tuple[list[Cue], list[tuple[str, str]]]:
    """The cues, and the name of each action that was skipped with the reason."""
    stage = Stage(request)
    for earlier in read_script(request.earlier):
        if isinstance(earlier, Command):
            with suppress(Skipped):
                perform(earlier, stage)
    cues, skipped = [], []
    for piece in read_script(request.script):
        if isinstance(piece, Sentence):
            words = spoken(piece.text, request.language)
            cues.append(Cue(speech=Speech(text=piece.text, spoken=words, agent_id=request.agent.id)))
            continue
        try:
            cues.append(Cue(action=perform(piece, stage)))
        except Skipped as fault:
            # An unknown name is a model's own text, which traces do not hold.
            skipped.append((piece.name if piece.name in ACTIONS else "unknown", fault.reason))
    return cues, skipped
