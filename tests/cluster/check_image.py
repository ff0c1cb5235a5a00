"""Builds deploy/Dockerfile on a debootstrap base, and runs it as the chart does: `make test-image`."""

import io
import secrets
import shutil
import ssl
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import aiohttp
import pytest
import soundfile

from bench.server import free_port
from classmesh.client import Client
from classmesh.platform.mesh import SERVICES
from classmesh.v1.cue_pb2 import Clip
from classmesh.v1.voice_service_pb2 import SpeakRequest, TranscribeRequest, Transcription
from tests.cluster.kubernetes import run
from tests.cluster.parts import TOOLS, variables
from tests.support.meshes import OWNER_TOKEN, broker, eventually

pytestmark = pytest.mark.timeout(1800)

BASE, IMAGE = "localhost/classmesh-test-base", "localhost/classmesh-test"
# crun refuses hybrid cgroups, and podman's default limits can be above the host's.
PODMAN = ["podman", "--runtime", "runc", "run", "--ulimit", "nofile=4096", "--ulimit", "nproc=4096"]
RESTRICTED = (
    "--read-only --read-only-tmpfs=false --tmpfs /tmp --cap-drop ALL --security-opt no-new-privileges"
)


@pytest.fixture(scope="module")
async def image():
    if not (root := TOOLS / "base").exists():
        shutil.rmtree(part := TOOLS / "base.part", ignore_errors=True)
        await run(
            "debootstrap", "--variant=minbase", "--include=python3-venv,ca-certificates", "bookworm", part
        )
        part.rename(root)
    # The build trusts what this machine trusts, as it must behind a school's proxy.
    trusted = "/etc/ssl/certs/ca-certificates.crt"
    working = (await run("buildah", "from", "scratch")).out.strip()
    await run("buildah", "add", working, root, "/")
    await run("buildah", "add", working, ssl.get_default_verify_paths().cafile or trusted, trusted)
    env = [f"--env={name}={trusted}" for name in ("SSL_CERT_FILE", "PIP_CERT", "NODE_EXTRA_CA_CERTS")]
    await run("buildah", "config", *env, "--env=PATH=/usr/sbin:/usr/bin", working)
    await run("buildah", "commit", "--rm", working, BASE)
    arguments = ["--build-arg", f"BASE_IMAGE={BASE}", "--build-arg", "MODEL_LANGUAGES=en"]
    flags = "--runtime runc --network host --ulimit nofile=4096 --ulimit nproc=4096 --pull-never"
    await run("buildah", "build", *flags.split(), *arguments, "-f", "deploy/Dockerfile", "-t", IMAGE, ".")
    yield IMAGE
    print((await run("podman", "images", IMAGE)).out)
    await run("podman", "rmi", IMAGE, BASE)


async def test_it_is_not_root(image):
    assert (
        await run(*PODMAN, "--rm", "--network", "none", "--entrypoint", "id", image, "-u")
    ).out == "10001\n"


async def test_it_serves_speaks_and_listens_offline_on_a_read_only_root(image, tmp_path):
    async with (
        broker(tmp_path, port=free_port(), grpc_port=free_port()) as settings,
        AsyncExitStack() as stack,
    ):
        given = settings.model_dump(include=settings.model_fields_set - {"data"})
        env = variables(given | {"host": "127.0.0.1", "cache": "/opt/classmesh/models"}) | {
            "HF_HUB_OFFLINE": "1"
        }
        flags = [*RESTRICTED.split(), "--network", "host", *(f"--env={name}" for name in env)]
        for service in SERVICES:
            name = f"classmesh-test-{service}-{secrets.token_hex(4)}"
            stack.push_async_callback(run, "podman", "rm", "--force", "--ignore", name)
            await run(*PODMAN, "--detach", "--name", name, *flags, image, "serve", service, env=env)
        url = f"http://127.0.0.1:{settings.port}"

        async def get(path):
            with suppress(aiohttp.ClientConnectionError):
                async with aiohttp.request("GET", url + path) as reply:
                    return reply.ok and await reply.text()
            return None

        await eventually(lambda: get("/readyz"), 180)
        assert "/assets/" in await get("/")
        async with Client(url, OWNER_TOKEN) as client:
            material = await client.upload(Path(__file__).parents[2] / "docs/architecture.md")
            lesson = await client.finished_lesson((await client.create_lesson(material_ids=[material.id])).id)
            room = await client.start_class(lesson.id)
            events = [event async for event in client.ask(room.id, "What is a room?")]
            assert any(event.speech.clip.media_id for event in events)
            clip = await client.call(SpeakRequest(text="The water is cold today.", language="en"), Clip)
            heard = TranscribeRequest(audio=_as_wav(await client.read_media(clip.media_id)), language="en")
            assert "water" in (await client.call(heard, Transcription)).text.lower()
        await run("podman", "stop", name)
        assert (await run("podman", "inspect", "--format", "{{.State.ExitCode}}", name)).out == "0\n"


def _as_wav(mp3):
    soundfile.write(wav := io.BytesIO(), *soundfile.read(io.BytesIO(mp3)), format="WAV")
    return wav.getvalue()
