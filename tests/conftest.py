import os
import signal

import pytest

from bench.server import clean_environment
from classmesh.platform.settings import Settings
from tests.support.scripted import scripted_model
from tests.support.servers import Server, scripted_env


def pytest_addoption(parser):
    parser.addoption("--real-model", action="store_true", help="run the tests that need `make test-model`")


def pytest_configure(config):
    # Services that run inside a test must not see the developer's own settings or keys either.
    env = clean_environment()
    os.environ.clear()
    os.environ.update(env)
    Settings.model_config["toml_file"] = None
    # A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
async def server(tmp_path_factory):
    """A server with the scripted model and voice, which are `server.model`. Tests share it."""
    async with (
        scripted_model() as model,
        Server(tmp_path_factory.mktemp("server"), scripted_env(model)) as up,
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
