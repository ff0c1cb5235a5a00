import asyncio
import json
import re
import subprocess
from pathlib import Path

import aiohttp
import pytest
from huggingface_hub import hf_hub_download

from bench.server import free_port
from tests.model import prepare
from tests.support.servers import Server


def sampling_flags():
    """Left alone, a model this small repeats itself, copies the dots of an example, and lapses into HTML."""
    tokenizer = hf_hub_download(prepare.MODEL, "tokenizer.json", cache_dir=prepare.HUB, local_files_only=True)
    vocabulary = json.loads(Path(tokenizer).read_bytes())["model"]["vocab"]
    banned = [number for token, number in vocabulary.items() if re.search(r"\.\.|<(?!\|)", token)]
    return "--seed 1 --temp 0.6 --repeat-penalty 1.1" + "".join(f" --logit-bias {n}-inf" for n in banned)


@pytest.fixture(scope="package")
async def llama(request, tmp_path_factory):
    """The address of a real model under llama.cpp."""
    if not request.config.getoption("--real-model"):
        pytest.skip("needs a real model: run `make test-model`")
    if not (prepare.find_server() and prepare.WEIGHTS.exists()):
        pytest.fail("The model is not prepared. Run `make test-model`.")
    port, log = free_port(), tmp_path_factory.mktemp("llama") / "llama.log"
    # llama.cpp's threads spin while they wait for each other, which is ruinous on a busy machine.
    flags = f"--offline --port {port} --parallel 1 --ctx-size 8192 --threads 1 {sampling_flags()}"
    with log.open("wb") as output:
        process = await asyncio.create_subprocess_exec(
            prepare.find_server(),
            "--model",
            prepare.WEIGHTS,
            *flags.split(),
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        async with asyncio.timeout(120), aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
            while not await is_healthy(http):
                assert process.returncode is None, log.read_text()
                await asyncio.sleep(0.2)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def is_healthy(http):
    try:
        async with http.get("/health") as response:
            return response.ok
    except aiohttp.ClientConnectionError:
        return False


@pytest.fixture(scope="package")
async def client(llama, tmp_path_factory):
    env = {"CLASSMESH_MODEL": "openai/small", "CLASSMESH_MODEL_BASE_URL": llama, "CLASSMESH_VOICE": "off"}
    async with Server(tmp_path_factory.mktemp("real"), env) as server, server.client() as client:
        yield client
