"""All that a guest may do. Whatever is not named here is refused, so a new method is closed to guests."""

from collections.abc import Iterator
from typing import Any

from classmesh.platform.allowance import Allowance
from classmesh.platform.errors import ClassmeshError, Code, not_found
from classmesh.platform.lessons import Lessons
from classmesh.platform.mesh import Mesh
from classmesh.platform.objects import content_type
from classmesh.room.audience import private_chat_id
from classmesh.room.log import Rooms
from classmesh.v1.common_pb2 import Person
from classmesh.v1.cue_pb2 import Cue
from classmesh.v1.voice_service_pb2 import SpeakRequest

# Whoever answers these reads the room's log, and so already refuses a guest who has been removed.
_IN_THE_ROOM = "WatchRoom Attend Ask RetryQuestions UpdateQuestion UpdateMember Vote Draw CreateRoom"
_AROUND_IT = """
    GetCaller GetRoom GetLesson WatchLesson ReadMedia Speak GetVoiceStatus
    Transcribe GetRecognitionStatus CreateAttempt GetAttempt ListAttempts
"""
_LOGGED = frozenset(_IN_THE_ROOM.split())
GUEST_METHODS = _LOGGED | frozenset(_AROUND_IT.split())


def _refusal() -> ClassmeshError:
    return ClassmeshError(Code.PERMISSION_DENIED, "GUEST_NOT_ALLOWED", "A guest of a class cannot do that.")


class Guests:
    def __init__(self, mesh: Mesh) -> None:
        self._rooms = mesh.part(Rooms)
        self._lessons = mesh.part(Lessons)
        # For calls that cost the school money with no teacher in between.
        self._paid_calls = Allowance(burst=20, every_s=10)

    async def check(self, caller: Person, method: str, request: Any) -> None:
        """Raises unless the caller is no guest, or may make this request."""
        if not caller.guest_room_id:
            return
        if method not in GUEST_METHODS:
            raise _refusal()
        if method not in _LOGGED:
            await self._rooms.entered(caller, caller.guest_room_id)
        chat_id = private_chat_id(caller.school_id, caller.guest_room_id, caller.id)
        if getattr(request, "room_id", chat_id) not in (caller.guest_room_id, chat_id):
            raise not_found("room")
        match method:
            case "CreateRoom" if request.parent_room_id != caller.guest_room_id:
                raise _refusal()
            case "GetLesson" | "WatchLesson" if request.lesson_id != caller.guest_lesson_id:
                raise not_found("lesson")
            case "ReadMedia" if not await self._may_read(caller, request.media_id):
                raise not_found("media")
            case "Speak" if not await self._is_said_in_class(caller, request, chat_id):
                raise _refusal()
            case "Ask" | "RetryQuestions" if request.room_id == chat_id:
                self._count(caller)
            case "Transcribe":
                self._count(caller)

    def _count(self, caller: Person) -> None:
        if self._paid_calls.used_up(caller.id):
            message = "That is too much at once. Wait a few seconds."
            raise ClassmeshError(Code.RESOURCE_EXHAUSTED, "TOO_FAST", message, retryable=True)
        self._paid_calls.spend(caller.id)

    async def _may_read(self, caller: Person, media_id: str) -> bool:
        # A clip is named by the hash of its sound, which a guest learns only from what they may hear.
        if content_type(media_id) == "audio/mpeg":
            return True
        lesson = await self._lessons.get(caller.school_id, caller.guest_lesson_id)
        return any(media_id.encode() in scene.SerializeToString() for scene in lesson.scenes)

    async def _is_said_in_class(self, caller: Person, request: SpeakRequest, chat_id: str) -> bool:
        """Only the class's own sentences in their own voices, each of which is paid for once."""
        lesson = await self._lessons.get(caller.school_id, caller.guest_lesson_id)
        speakers = {agent.id for agent in lesson.cast if agent.voice == request.voice}

        def cues() -> Iterator[Cue]:
            for scene in lesson.scenes:
                yield from scene.narration
            for room_id in (caller.guest_room_id, chat_id):
                for turn in self._rooms.log(caller.school_id, room_id).state.turns.values():
                    yield from turn.cues

        return request.language == lesson.language and any(
            cue.speech.spoken == request.text and (cue.speech.agent_id or "teacher") in speakers
            for cue in cues()
        )
