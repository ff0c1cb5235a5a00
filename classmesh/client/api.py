"""A method for each common job. Any other RPC is one `call` or `stream` away."""

import asyncio
import io
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Iterator
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from typing import Any, BinaryIO

from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import Message

from classmesh.client.address import unreachable
from classmesh.client.attendance import Attendance, follow
from classmesh.client.transport import Retries, Transport
from classmesh.platform.errors import ClassmeshError, invalid
from classmesh.platform.identity import new_id
from classmesh.v1 import learning_service_pb2 as learning
from classmesh.v1 import lesson_service_pb2 as lesson_api
from classmesh.v1 import material_service_pb2 as materials
from classmesh.v1 import room_service_pb2 as rooms
from classmesh.v1 import sharing_service_pb2 as sharing
from classmesh.v1.cue_pb2 import Poll
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.room_pb2 import Called, Discussion, Heard, Position, Room, RoomEvent, RoomSettings, Voted

_PIECE = 512 << 10


class Client(Transport):
    """Use it with `async with`. Every failure is a ClassmeshError."""

    async def upload(self, file: Path | str | bytes, name: str = "") -> materials.Material:
        """Stores and reads a document. Bytes need a `name`, whose ending tells the format."""
        if isinstance(file, bytes):
            return await self._upload(io.BytesIO(file), name)
        path = Path(file)
        try:
            opened = await asyncio.to_thread(path.open, "rb")
        except OSError as error:
            raise invalid("FILE_UNREADABLE", f"Cannot read {path}: {error.strerror}.") from None
        with opened:
            # A retry starts again from the first byte, which a pipe cannot do.
            source = opened if opened.seekable() else io.BytesIO(await asyncio.to_thread(opened.read))
            return await self._upload(source, name or path.name)

    async def _upload(self, file: BinaryIO, name: str) -> materials.Material:
        def pieces() -> Iterator[materials.UploadMaterialRequest]:
            file.seek(0)
            yield materials.UploadMaterialRequest(file_name=name, data=file.read(_PIECE))
            while data := file.read(_PIECE):
                yield materials.UploadMaterialRequest(data=data)

        return await self.send(materials.UploadMaterialRequest, pieces, materials.Material)

    async def passages(self, material_id: str) -> AsyncGenerator[materials.Passage]:
        request = materials.ListPassagesRequest(material_id=material_id, page_size=1000)
        async for page in self._pages(request, materials.ListPassagesResponse):
            for passage in page.passages:
                yield passage

    async def read_media(self, media_id: str) -> bytes:
        request, retries = materials.ReadMediaRequest(media_id=media_id), Retries(self)
        while True:
            try:
                return b"".join([chunk.data async for chunk in self.stream(request, materials.MediaChunk)])
            except ClassmeshError as error:
                await retries.after(error)

    async def create_lesson(
        self,
        topic: str = "",
        *,
        material_ids: Iterable[str] = (),
        scene_count: int = 0,
        language: str = "",
        cast_id: str = "",
    ) -> Lesson:
        """Returns as soon as the request is stored. Follow the work with `watch_lesson`."""
        request = lesson_api.CreateLessonRequest(
            topic=topic,
            material_ids=material_ids,
            scene_count=scene_count,
            language=language,
            cast_id=cast_id,
        )
        return await self.call(request, Lesson)

    async def watch_lesson(self, lesson_id: str) -> AsyncGenerator[lesson_api.LessonEvent]:
        """What has happened so far and then each change, ending with done or failed."""
        request, retries = lesson_api.WatchLessonRequest(lesson_id=lesson_id), Retries(self)
        reported: set[bytes] = set()
        while True:
            # A new stream starts from the beginning.
            repeats = reported.copy()
            try:
                async with aclosing(self.stream(request, lesson_api.LessonEvent)) as events:
                    async for event in events:
                        retries.succeeded()
                        if not event.HasField("progress"):
                            if (data := event.SerializeToString()) in repeats:
                                continue
                            reported.add(data)
                        yield event
                        if event.WhichOneof("kind") in ("done", "failed"):
                            return
                raise unreachable(self.address)
            except ClassmeshError as error:
                await retries.after(error)

    async def finished_lesson(self, lesson_id: str) -> Lesson:
        """Waits until work on the lesson has stopped, and returns it: ready, or failed with its problem."""
        async for _ in self.watch_lesson(lesson_id):
            pass
        return await self.get_lesson(lesson_id)

    async def get_lesson(self, lesson_id: str) -> Lesson:
        return await self.call(lesson_api.GetLessonRequest(lesson_id=lesson_id), Lesson)

    async def lessons(self, query: str = "") -> AsyncGenerator[Lesson]:
        """Newest first, each with its first scene only."""
        async for page in self._pages(
            lesson_api.ListLessonsRequest(query=query), lesson_api.ListLessonsResponse
        ):
            for lesson in page.lessons:
                yield lesson

    async def retry_lesson(self, lesson_id: str, scene_id: str = "") -> Lesson:
        return await self.call(lesson_api.RetryLessonRequest(lesson_id=lesson_id, scene_id=scene_id), Lesson)

    async def delete_lesson(self, lesson_id: str) -> None:
        await self.call(lesson_api.DeleteLessonRequest(lesson_id=lesson_id), Empty)

    async def start_class(self, lesson_id: str, settings: RoomSettings | None = None) -> Room:
        return await self.call(rooms.CreateRoomRequest(lesson_id=lesson_id, settings=settings), Room)

    async def share_class(self, room_id: str) -> sharing.Share:
        """The class's join code and link."""
        return await self.call(sharing.ShareRoomRequest(room_id=room_id), sharing.Share)

    async def stop_sharing(self, room_id: str) -> None:
        await self.call(sharing.StopSharingRequest(room_id=room_id), sharing.Share)

    async def join_class(self, code: str, name: str) -> sharing.Guest:
        """From here on, this client is that guest. Open it as `Client(url, None)`."""
        guest = await self.call(sharing.JoinRoomRequest(code=code, name=name), sharing.Guest)
        self._use_token(guest.token)
        return guest

    async def get_room(self, room_id: str) -> Room:
        return await self.call(rooms.GetRoomRequest(room_id=room_id), Room)

    def watch_room(
        self, room_id: str, *, cursor: str = "", skip_history: bool = False
    ) -> AsyncGenerator[RoomEvent]:
        """The log after `cursor`, then caught_up, then events as they happen. It never ends by itself."""
        watch = rooms.WatchRoomRequest(room_id=room_id, cursor=cursor, skip_history=skip_history)
        return follow(self, watch, lambda request: self.stream(request, RoomEvent))

    @asynccontextmanager
    async def attend(
        self, room_id: str, *, cursor: str = "", skip_history: bool = False
    ) -> AsyncIterator[Attendance]:
        """Like `watch_room`, with actions on the same stream."""
        seat = Attendance(
            self, rooms.WatchRoomRequest(room_id=room_id, cursor=cursor, skip_history=skip_history)
        )
        async with aclosing(seat.events):
            yield seat

    def ask(
        self,
        room_id: str,
        text: str,
        *,
        position: Position | None = None,
        heard: Heard | None = None,
        target: str = "",
    ) -> AsyncGenerator[RoomEvent]:
        """Asks a question, and yields the room's events from `asked` to `floor_returned`.

        "@Name" or "@skill" in the text picks who answers. If no agent could, the last event lists the
        question as unanswered.
        """
        request = rooms.AskRequest(room_id=room_id, text=text, position=position, heard=heard, target=target)
        return self._until_floor_returns(request)

    def discuss(self, room_id: str, discussion: Discussion) -> AsyncGenerator[RoomEvent]:
        """Starts a discussion or a debate, and yields the room's events up to `floor_returned`.

        If that is `waiting`, go on with `ask`, `call_on` or `end_discussion`.
        """
        return self._until_floor_returns(rooms.StartDiscussionRequest(room_id=room_id, discussion=discussion))

    def call_on(self, room_id: str, agent_id: str = "") -> AsyncGenerator[RoomEvent]:
        """Gives an agent the floor or, with none, passes. Yields events up to `floor_returned`."""
        return self._until_floor_returns(
            rooms.CallOnRequest(room_id=room_id, called=Called(agent_id=agent_id))
        )

    def end_discussion(self, room_id: str) -> AsyncGenerator[RoomEvent]:
        """Yields events up to `floor_returned`, since open questions are still answered."""
        return self._until_floor_returns(rooms.EndDiscussionRequest(room_id=room_id))

    async def _until_floor_returns(self, request: Any) -> AsyncGenerator[RoomEvent]:
        request.request_id, begun = new_id(), False
        async with aclosing(self.watch_room(request.room_id, skip_history=True)) as events:
            async for event in events:
                # Deltas are not logged, so the action waits until the stream is live.
                if event.HasField("caught_up"):
                    await self.call(request, RoomEvent)
                if begun := begun or event.request_id == request.request_id:
                    yield event
                    if event.HasField("floor_returned"):
                        return

    async def finish_turn(self, room_id: str, turn_id: str) -> RoomEvent:
        """Reports that a turn of a paced discussion has been played."""
        return await self.call(rooms.FinishTurnRequest(room_id=room_id, turn_id=turn_id), RoomEvent)

    async def start_poll(self, room_id: str, poll: Poll) -> Poll:
        return (await self.call(rooms.StartPollRequest(room_id=room_id, poll=poll), RoomEvent)).poll_started

    async def vote(self, room_id: str, poll_id: str, choice: int) -> Voted:
        """`choice` counts from 0. For a pop question, the result holds the key."""
        request = rooms.VoteRequest(room_id=room_id, poll_id=poll_id, choice=choice)
        return (await self.call(request, RoomEvent)).voted

    async def move(self, room_id: str, scene_number: int, cue_index: int = 0) -> RoomEvent:
        position = Position(scene_number=scene_number, cue_index=cue_index)
        return await self.call(rooms.MoveRequest(room_id=room_id, position=position), RoomEvent)

    async def submit_answers(
        self, room_id: str, scene_id: str, answers: Iterable[learning.Answer]
    ) -> learning.Attempt:
        """Choices come back marked. Short answers may be pending: see `marked_attempt`."""
        request = learning.CreateAttemptRequest(room_id=room_id, scene_id=scene_id, answers=answers)
        return await self.call(request, learning.Attempt)

    async def marked_attempt(self, attempt_id: str) -> learning.Attempt:
        """Waits until the model has marked every answer, or has left it to a teacher."""
        while True:
            attempt = await self.call(learning.GetAttemptRequest(attempt_id=attempt_id), learning.Attempt)
            if all(mark.state != learning.Mark.STATE_PENDING for mark in attempt.marks):
                return attempt
            await asyncio.sleep(0.25)

    async def _pages(self, request: Any, response: type[Message]) -> AsyncGenerator[Any]:
        while True:
            page: Any = await self.call(request, response)
            yield page
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token
