import aiohttp
import pytest

from classmesh.platform.errors import ClassmeshError
from classmesh.v1.block_pb2 import Video
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.lesson_service_pb2 import ListActionsRequest, ListActionsResponse, UpdateLessonRequest
from classmesh.v1.material_service_pb2 import UploadVideoRequest

MP4 = b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom" + bytes(range(200))
WEBM = b"\x1a\x45\xdf\xa3\x9f\x42\x86\x81\x01\x42\x82\x84webm" + bytes(200)


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (MP4, "video/mp4"),
        (WEBM, "video/webm"),
        (MP4.replace(b"mp42", b"heic"), None),
        (WEBM.replace(b"webm", b"matroska"), None),
        (b"<html>webm</html>", None),
        (b"", None),
    ],
    ids=["mp4", "webm", "picture", "matroska", "page", "empty"],
)
async def test_a_video_is_known_by_its_first_bytes_and_served_in_ranges(bare_server, content, kind):
    headers = {"Authorization": f"Bearer {bare_server.token}"}
    async with aiohttp.ClientSession(bare_server.url, headers=headers) as http:
        async with http.post("/uploads/video", data=content) as reply:
            stored = await reply.json()
        if kind is None:
            assert (reply.status, stored["reason"]) == (400, "NOT_A_VIDEO")
            return
        async with http.get(f"/media/{stored['mediaId']}", headers={"Range": "bytes=4-"}) as reply:
            assert (reply.status, reply.content_type, await reply.read()) == (206, kind, content[4:])


async def test_a_video_on_a_slide_is_played_last_offered_to_agents_and_can_be_taken_off(server, faults):
    async with server.client() as client:
        lesson = await client.finished_lesson((await client.create_lesson("Leaves in five scenes")).id)
        pieces = [UploadVideoRequest(data=MP4[:5]), UploadVideoRequest(data=MP4[5:])]
        media_id = (await client.send(UploadVideoRequest, lambda: iter(pieces), Video)).media_id

        async def change(number, **video):
            wanted = {"scene_id": lesson.scenes[number - 1].id, "video": video or None}
            changed = await client.call(UpdateLessonRequest(lesson_id=lesson.id, video=wanted), Lesson)
            return changed.scenes[number - 1]

        for number, stored, description, reason in [
            (5, media_id, "Bubbles", "NOT_A_SLIDE"),
            (1, media_id, " ", "BAD_DESCRIPTION"),
            (1, f"{'0' * 64}.mp4", "Bubbles", "MEDIA_NOT_FOUND"),
            (1, lesson.scenes[0].narration[-1].speech.clip.media_id, "Bubbles", "NOT_A_VIDEO"),
        ]:
            with pytest.raises(ClassmeshError) as refused:
                await change(number, media_id=stored, description=description)
            assert refused.value.reason == reason

        await change(1, media_id=media_id, description="A leaf")
        scene = await change(1, media_id=media_id, description="Pondweed gives off bubbles")
        assert scene.slide.blocks[:-1] == lesson.scenes[0].slide.blocks[:]
        assert scene.narration[:-1] == lesson.scenes[0].narration[:]
        assert scene.narration[-1].action.play_video.target == scene.slide.blocks[-1].id

        faults.fault("Show it again", text="Here it is. [[play_video video]]")
        room = await client.start_class(lesson.id)
        events = [event async for event in client.ask(room.id, "Show it again")]
        assert any(event.action.play_video.target == "video" for event in events)
        assert "video: (video) Pondweed gives off bubbles" in faults.asked("Show it again")[0].text

        scene = await change(1)
        assert (scene.slide, scene.narration) == (lesson.scenes[0].slide, lesson.scenes[0].narration)


async def test_the_actions_are_listed_with_their_roles(bare_server):
    async with bare_server.client() as client:
        listed = await client.call(ListActionsRequest(), ListActionsResponse)
    roles = {entry.name: set(entry.roles) for entry in listed.actions}
    assert roles["board_clear"] < roles["laser"]
