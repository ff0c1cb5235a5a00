import os
import signal

import pytest

from bench.server import clean_environment
from classmesh.platform.settings import Settings
from tests.cluster.parts import Minio, Postgres
from tests.support import stores as shared
from tests.support.scripted import scripted_model
from tests.support.servers import PUBLIC_URL, Server, scripted_env


def pytest_addoption(parser):
    parser.addoption(
        "--stores",
        choices=["local", "cluster"],
        default="local",
        help="cluster: keep data in PostgreSQL and MinIO, and run tests/cluster too",
    )
    parser.addoption("--real-model", action="store_true", help="run the tests that need `make test-model`")


def pytest_configure(config):
    # Services that run inside a test must not see the developer's own settings or keys either.
    env = clean_environment()
    os.environ.clear()
    os.environ.update(env)
    Settings.model_config["toml_file"] = None
    # A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(config, items):
    if config.getoption("--stores") != "cluster":
        for item in items:
            if item.path.is_relative_to(config.rootpath / "tests/cluster"):
                item.add_marker(pytest.mark.skip("needs a cluster's parts: run `make test-cluster`"))


@pytest.fixture(scope="session", autouse=True)
async def stores(pytestconfig):
    """With --stores=cluster, each data folder's services get a database and a bucket of their own."""
    if pytestconfig.getoption("--stores") == "local":
        yield None
        return
    async with Postgres() as postgres, Minio() as minio:
        shared.parts = postgres, minio
        yield shared.parts


@pytest.fixture(scope="session")
async def server(tmp_path_factory):
    """A server with the scripted model and voice, which are `server.model`. Tests share it."""
    async with (
        scripted_model() as model,
        Server(
            tmp_path_factory.mktemp("server"), scripted_env(model) | {"CLASSMESH_PUBLIC_URL": PUBLIC_URL}
        ) as up,
    ):
        up.model = model
        yield up


@pytest.fixture
def faults(server):
    """The shared server's model, whose faults end with the test."""
    yield server.model
    server.model.clear()


@pytest.fixture(scope="session")
async def bare_server(tmp_path_factory):
    """A server with no model and the voice off. Tests share it."""
    async with Server(tmp_path_factory.mktemp("bare"), {"CLASSMESH_VOICE": "off"}) as up:
        yield up
