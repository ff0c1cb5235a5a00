import re
import subprocess
import sys
import sysconfig
import tarfile
import venv
import zipfile
from pathlib import Path

import aiohttp
import pytest

from bench.measures import CONTENT
from tests.support.meshes import eventually
from tests.support.scripted import scripted_model
from tests.support.servers import Server, scripted_env

ROOT = Path(__file__).parents[2]


def build(target, source, folder):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", target, "-d", folder], cwd=source, check=True
    )
    (artifact,) = folder.iterdir()
    return artifact


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the sdist, so that it shows both to be whole."""
    folder = tmp_path_factory.mktemp("dist")
    with tarfile.open(build("sdist", ROOT, folder / "sdist")) as sdist:
        assert not [name for name in sdist.getnames() if re.match(r"[^/]+/(bench|tests)/", name)]
        sdist.extractall(folder / "source", filter="data")
    return build("wheel", next((folder / "source").iterdir()), folder / "wheel")


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """An environment that holds the wheel, and borrows its dependencies from this one."""
    folder = tmp_path_factory.mktemp("installed")
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    subprocess.run([folder / "bin" / "python", "-m", "installer", "--no-compile-bytecode", wheel], check=True)
    return folder


def test_the_wheel_holds_the_product_and_nothing_else(wheel):
    names = set(zipfile.ZipFile(wheel).namelist())
    assert all(name.startswith("classmesh") for name in names)
    for parent in ROOT / "services", ROOT / "gateway", ROOT:
        for path in parent.glob("classmesh*/**/*"):
            if path.is_file() and not {"__pycache__", "static", ".DS_Store"} & set(path.parts):
                assert path.relative_to(parent).as_posix() in names


async def test_installed_outside_the_checkout_it_serves_the_app_and_teaches(installed, tmp_path):
    program = [str(installed / "bin" / "classmesh")]
    async with scripted_model() as model, Server(tmp_path, scripted_env(model), program=program) as server:
        async with aiohttp.ClientSession(server.url, raise_for_status=True) as http:
            page = await (await http.get("/")).text()
            script = await http.get(re.search(r'src="(/assets/[^"]+)"', page)[1])
            assert "javascript" in script.content_type
        async with server.client() as client:

            async def has_examples():
                return {lesson.language[:2] async for lesson in client.lessons()} == {"en", "zh"}

            await eventually(has_examples)
            lesson = await client.finished_lesson((await client.create_lesson(CONTENT["request"])).id)
            assert lesson.ready_scene_count == 10
            room = await client.start_class(lesson.id)
        answer = await server.cli("class", "ask", room.id, CONTENT["question"], "--json")
        assert answer.all("speech")[0]["clip"]
