import asyncio
import json
import os
import shutil
import signal
import socket
import stat
import sys
from pathlib import Path

import aiohttp
import psutil
import pytest

from classmesh.local.broker import broker_config
from classmesh.local.children import Child, end_leftovers
from classmesh.local.install import nats_server
from classmesh.platform.errors import ClassmeshError
from tests.support.meshes import eventually
from tests.support.servers import Server


def alive(processes):
    return [each for each in processes if each.is_running() and each.status() != psutil.STATUS_ZOMBIE]


async def test_it_is_ready_private_and_on_loopback(bare_server):
    async with aiohttp.ClientSession() as http, http.get(f"{bare_server.url}/readyz") as reply:
        assert reply.status == 200
    assert stat.S_IMODE(bare_server.data.stat().st_mode) == 0o700
    for name in "owner-token", "secret-key", "server.json", "nats/nats.conf":
        assert stat.S_IMODE((bare_server.data / name).stat().st_mode) == 0o600
    sockets = [each for process in bare_server.processes() for each in process.net_connections()]
    hosts = [each.laddr.ip.removeprefix("::ffff:") for each in sockets if each.status == psutil.CONN_LISTEN]
    assert hosts == ["127.0.0.1"] * 3


async def test_a_second_server_on_the_folder_is_refused_and_harms_nothing(bare_server):
    assert "already running" in (await bare_server.cli("up", "--port", 0, check=False)).sentence
    await bare_server.cli("lesson", "list")


@pytest.mark.parametrize("flag", ["--port", "--grpc-port"])
async def test_a_taken_port_gets_one_sentence(tmp_path, flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = await Server(tmp_path).cli("up", "--port", 0, "--grpc-port", 0, flag, port, check=False)
    assert f"Port {port} is already in use. Choose another with {flag}." in result.sentence


@pytest.mark.parametrize(
    ("toml", "env", "words"),
    [
        ("port = ", {}, "not valid TOML"),
        ('modle = "x"', {}, 'Did you mean "model"?'),
        ("", {"CLASSMESH_PORT": "eighty"}, "CLASSMESH_PORT"),
        ('\ufeffport = "eighty"\r\n', {}, "CLASSMESH_PORT"),
        ("", {"CLASSMESH_DATA": "classmesh.toml"}, "as the data folder"),
    ],
)
async def test_a_bad_setting_gets_one_sentence(tmp_path, toml, env, words):
    (tmp_path / "classmesh.toml").write_text(toml)
    assert words in (await Server(tmp_path, env).cli("up", check=False)).sentence


async def test_serve_names_the_services(tmp_path):
    assert "director" in (await Server(tmp_path).cli("serve", "directr", check=False)).sentence


async def test_ctrl_c_while_starting_leaves_nothing_behind(tmp_path):
    server = Server(tmp_path)
    server.launch()
    try:
        await eventually(lambda: asyncio.to_thread((server.data / "children" / "nats-server.json").exists))
        broker = server.child("nats-server")
        os.killpg(server.process.pid, signal.SIGINT)
        assert await asyncio.to_thread(server.process.wait) == 0
        assert not alive([broker])
    finally:
        await server.stop()
    assert "Traceback" not in server.log


async def test_a_leftover_is_ended_but_not_a_stranger_with_its_pid(tmp_path):
    sleeper = [sys.executable, "-c", "import signal; signal.pause()"]
    children = {name: Child(tmp_path / f"{name}.json", sleeper) for name in ("leftover", "stranger")}
    records = {}
    try:
        for name, child in children.items():
            await child.start()
            records[name] = json.loads((tmp_path / f"{name}.json").read_bytes())
        processes = [psutil.Process(record["pid"]) for record in records.values()]
        records["stranger"]["started"] -= 1
        (tmp_path / "stranger.json").write_text(json.dumps(records["stranger"]))
        (tmp_path / "torn.json").write_text("{")
        await asyncio.to_thread(end_leftovers, tmp_path.glob("*.json"))
        assert alive(processes) == processes[1:]
    finally:
        for child in children.values():
            await child.stop()


@pytest.mark.parametrize(
    ("version", "interval"), [("2.9.10", None), ("2.10.0", "always"), ("3.0.1", "always")]
)
def test_the_broker_syncs_every_write_where_it_can(version, interval):
    assert broker_config(f"nats-server: v{version}\n", "t")["jetstream"].get("sync_interval") == interval


def test_a_missing_broker_is_not_fetched_without_consent(tmp_path, monkeypatch):
    if Path("/usr/sbin/nats-server").exists():
        pytest.skip("the system has nats-server")
    (tmp_path / "apt-get").symlink_to(shutil.which("false"))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ClassmeshError, match="up --yes"):
        nats_server(tmp_path / "cache")
    assert not (tmp_path / "cache").exists()
    with pytest.raises(ClassmeshError, match="apt-get could not get nats-server"):
        nats_server(tmp_path / "cache", lambda _: True)
