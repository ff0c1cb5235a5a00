"""The video that a teacher may put on a slide."""

from classmesh.platform.errors import ClassmeshError, Code, invalid, not_found
from classmesh.platform.identity import checked_id
from classmesh.platform.objects import Objects, content_type
from classmesh.script.fields import one_line
from classmesh.script.stage import VIDEO
from classmesh.v1.block_pb2 import Video
from classmesh.v1.cue_pb2 import Action, Pointer
from classmesh.v1.lesson_pb2 import Scene
from classmesh.v1.lesson_service_pb2 import UpdateLessonRequest
from classmesh_storage.revisions import Revision
from classmesh_storage.tables import scenes

_LONGEST_DESCRIPTION = 600


def video_of(scene: Scene | None) -> Video | None:
    blocks = scene.slide.blocks if scene else ()
    return next((block.video for block in blocks if block.id == VIDEO), None)


def put_video(scene: Scene, video: Video | None) -> None:
    """Makes it the slide's last block and the narration's last cue. None takes both away."""
    if not scene.HasField("slide"):
        return
    blocks = [block for block in scene.slide.blocks if block.id != VIDEO]
    cues = [cue for cue in scene.narration if not cue.action.HasField("play_video")]
    del scene.slide.blocks[:], scene.narration[:]
    scene.slide.blocks.extend(blocks)
    scene.narration.extend(cues)
    if video:
        scene.slide.blocks.add(id=VIDEO, video=video)
        scene.narration.add(action=Action(play_video=Pointer(target=VIDEO)))


async def change_video(revision: Revision, objects: Objects, change: UpdateLessonRequest.SceneVideo) -> None:
    own = scenes.c.id == checked_id(change.scene_id, "scene")
    if not (rows := await revision.scene_rows(own)):
        raise not_found("scene")
    body: Scene | None = rows[0].body
    if body is None or not body.HasField("slide"):
        message = "Only a slide that has been written can hold a video."
        raise ClassmeshError(Code.FAILED_PRECONDITION, "NOT_A_SLIDE", message)
    video = None
    if change.HasField("video"):
        video = Video(media_id=change.video.media_id, description=one_line(change.video.description))
        if not 0 < len(video.description) <= _LONGEST_DESCRIPTION:
            raise invalid("BAD_DESCRIPTION", f"Describe the video in 1 to {_LONGEST_DESCRIPTION} characters.")
        if not content_type(video.media_id).startswith("video/"):
            raise invalid("NOT_A_VIDEO", "Give the media id that UploadVideo returned.")
        await objects.size(revision.school_id, video.media_id)
    put_video(body, video)
    await revision.set_scenes(own, body=body)
