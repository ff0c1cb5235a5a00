import pytest

from classmesh.platform.models import backoff
from tests.support.meshes import broker
from tests.support.scripted import scripted_model
from tests.support.studios import studio_on


@pytest.fixture(scope="module")
async def running_model():
    async with scripted_model() as model:
        yield model


@pytest.fixture
def model(running_model, monkeypatch):
    monkeypatch.setattr(backoff, "FIRST_PAUSE_S", 0.005)
    running_model.requests.clear()
    lesson = running_model.lesson
    yield running_model
    running_model.clear()
    running_model.lesson = lesson


@pytest.fixture(scope="module")
async def studio(running_model, tmp_path_factory):
    async with (
        broker(tmp_path_factory.mktemp("studio"), **running_model.settings) as settings,
        studio_on(settings) as studio,
    ):
        yield studio
