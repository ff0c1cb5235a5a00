import pytest

from tests.cluster.faults.cluster import running_cluster


@pytest.fixture(scope="module")
async def cluster(tmp_path_factory):
    async with running_cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running
