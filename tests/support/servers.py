"""A real `classmesh up`, and the real command line pointed at it.

async with Server(tmp_path, {"CLASSMESH_VOICE": "off"}, ["--split"]) as server:
    lines = (await server.cli("lesson", "list", "--json")).lines
"""

import asyncio
import json
from asyncio.subprocess import PIPE
from dataclasses import dataclass

import psutil

from bench import server as processes

# What the shared server puts in join links. A browser is told that the name is that server, on loopback.
PUBLIC_URL = "http://classroom.test"


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        """What --json printed."""
        return [json.loads(line) for line in self.out.splitlines()]

    def all(self, key):
        return [line[key] for line in self.lines if key in line]

    @property
    def sentence(self):
        """The one line that a failed command printed."""
        assert self.status != 0, self.out
        assert len(self.err.splitlines()) == 1, self.err
        return self.err


class Server(processes.Server):
    async def spawn(self, *arguments, env=None):
        """Starts a command that finds this server by its data folder, with pipes on all three streams."""
        return await asyncio.create_subprocess_exec(
            *self.program,
            *map(str, arguments),
            env=self.env | (env or {}),
            cwd=self.folder,
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
        )

    async def cli(self, *arguments, env=None, typed="", check=True):
        """Runs a command to its end. With `check`, it must succeed."""
        process = await self.spawn(*arguments, env=env)
        try:
            out, err = await process.communicate(typed.encode())
        finally:
            if process.returncode is None:
                process.terminate()
        result = Result(process.returncode, out.decode(), err.decode())
        assert "Traceback" not in result.err, result.err
        assert not check or result.status == 0, result.err
        return result

    def child(self, name):
        """The broker ("nats-server") or, with --split, a service."""
        return psutil.Process(json.loads((self.data / "children" / f"{name}.json").read_bytes())["pid"])


def scripted_env(model):
    """The variables that point a server's model and voice at a running scripted model."""
    return {
        f"CLASSMESH_{name.upper()}": value if isinstance(value, str) else value.get_secret_value()
        for name, value in model.settings.items()
    }
