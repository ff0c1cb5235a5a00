import pytest


@pytest.fixture(scope="session")
async def lesson(server):
    async with server.client() as client:
        return await client.finished_lesson(
            (await client.create_lesson("Photosynthesis for 14-year-olds")).id
        )


@pytest.fixture
async def client(server):
    async with server.client() as client:
        yield client


@pytest.fixture
async def room(client, lesson):
    return await client.start_class(lesson.id)
