import pytest

from bench.measures import CONTENT


@pytest.fixture(scope="session")
async def created(server):
    """What `lesson create --json` printed for the scripted lesson."""
    return await server.cli("lesson", "create", CONTENT["request"], "--json")


@pytest.fixture(scope="session")
def lesson_id(created):
    return created.lines[0]["accepted"]["lessonId"]


@pytest.fixture
async def room_id(server, lesson_id):
    async with server.client() as client:
        return (await client.start_class(lesson_id)).id
