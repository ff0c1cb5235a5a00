import pytest

from tests.cluster.kubernetes import api_server


@pytest.fixture(scope="module")
async def kubernetes(tmp_path_factory):
    async with api_server(tmp_path_factory.mktemp("kubernetes")) as cluster:
        yield cluster
