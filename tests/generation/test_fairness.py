import pytest

from classmesh.platform import topology
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.identity import system
from classmesh.v1.lesson_pb2 import Lesson
from classmesh_storage import dispatch
from tests.support.meshes import broker
from tests.support.scripted import scripted_model
from tests.support.studios import Studio, studio_on


async def test_one_schools_150_lessons_stay_off_the_bus_and_behind_another_schools_one(tmp_path, monkeypatch):
    async with (
        scripted_model() as model,
        broker(tmp_path, **model.settings | {"voice": "off"}) as settings,
        studio_on(settings) as busy,
    ):
        gate = model.fault("Backlog", stall=0, times=None)
        for number in range(150):
            await busy.create(f"Backlog {number}", scene_count=3, language="en")
        assert (await busy.mesh.bus.jetstream.stream_info(topology.JOBS)).state.messages <= 26
        monkeypatch.setattr(dispatch, "MOST_UNFINISHED", 150)
        with pytest.raises(ClassmeshError, match="lessons waiting"):
            await busy.create("One too many")

        quiet = Studio(busy.mesh, system("quiet"))
        lesson = await quiet.create("Ferns", scene_count=3, language="en")
        gate.release.set()
        assert (await quiet.finished(lesson)).state == Lesson.STATE_READY
        # In one queue, all 150 would have been begun first.
        assert len(model.asked("Backlog")) < 100
