"""Real PostgreSQL and MinIO on loopback, which can be stopped, killed, frozen and started again.

async with Postgres() as postgres, Minio() as minio:
    values = await postgres.new_database() | minio.new_bucket()   # for Settings(**values)
    env = variables(values)                                       # for a child process
    await postgres.restart()

`scripts/provide.sh postgres` and `scripts/provide.sh minio` get the programs.
"""

import asyncio
import os
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import aiohttp
import asyncpg
import psutil
from pydantic import SecretStr

from bench.server import free_port

TOOLS = Path.home() / ".cache/classmesh-dev"
# Characters that a careless reader of addresses or a shell would trip on.
PASSWORD = "p@ss:w/rd?#&= $'é"


def program(name):
    folders = [TOOLS / "minio/bin", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)]
    path = os.pathsep.join([*map(str, folders), str(TOOLS / "postgres/bin"), os.environ["PATH"]])
    if found := shutil.which(name, path=path):
        return Path(found).resolve()
    raise RuntimeError(f"{name} is missing. `make test-cluster` installs it.")


def variables(values):
    """Settings as environment variables."""
    return {
        f"CLASSMESH_{name.upper()}": value.get_secret_value() if isinstance(value, SecretStr) else str(value)
        for name, value in values.items()
    }


class Part:
    """Keeps its port and its data from one start to the next."""

    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        # Not pytest's folder, which only its own user may enter.
        self.folder = Path(tempfile.mkdtemp(prefix="classmesh-part-"))
        self.process = None

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_):
        await self.stop()
        shutil.rmtree(self.folder)

    async def start(self):
        """Returns once it answers."""
        with (self.folder / "log").open("ab") as log:
            self.process = await asyncio.to_thread(self._launch, log)
        async with asyncio.timeout(90):
            while not await self._answers():
                assert self.process.poll() is None, (self.folder / "log").read_text()
                await asyncio.sleep(0.05)

    async def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            await asyncio.to_thread(self.process.wait)

    async def kill(self):
        family = self._signal_all(signal.SIGKILL)
        await asyncio.to_thread(self.process.wait)
        # PostgreSQL will not start while a process of its last life holds the shared memory.
        while any(map(_alive, family)):  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    async def restart(self, *, kill=False):
        await (self.kill() if kill else self.stop())
        await self.start()

    @contextmanager
    def frozen(self):
        """Its sockets stay open, and nothing answers."""
        self._signal_all(signal.SIGSTOP)
        try:
            yield
        finally:
            self._signal_all(signal.SIGCONT)

    def _signal_all(self, number):
        root = psutil.Process(self.process.pid)
        # Stopped first, so that it starts no child meanwhile.
        root.suspend()
        family = [*root.children(recursive=True), root]
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)
        return family


def _alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


class Postgres(Part):
    # The "fast" shutdown, which does not wait for clients to leave.
    stop_signal = signal.SIGINT

    async def new_database(self):
        name = f"test_{secrets.token_hex(6)}"
        await self.sql(f"CREATE DATABASE {name}")
        return {
            "database_url": SecretStr(f"postgresql://classmesh@127.0.0.1:{self.port}/{name}"),
            "database_password": SecretStr(PASSWORD),
        }

    async def sql(self, statement, database="postgres"):
        db = await asyncpg.connect(
            host="127.0.0.1", port=self.port, user="classmesh", password=PASSWORD, database=database
        )
        try:
            return await db.fetch(statement)
        finally:
            await db.close()

    def _launch(self, log):
        programs, data = program("initdb").parent, self.folder / "data"
        options = {"cwd": self.folder, "stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        drop = []
        if os.geteuid() == 0:
            # It refuses to run as root. Popen's own `user` would fork, which can crash beside gRPC's threads.
            user = pwd.getpwnam("nobody")
            os.chown(self.folder, user.pw_uid, user.pw_gid)
            drop = ["setpriv", f"--reuid={user.pw_uid}", f"--regid={user.pw_gid}", "--clear-groups"]
        if not data.exists():
            (self.folder / "password").write_text(PASSWORD)
            (self.folder / "password").chmod(0o644)
            flags = "-U classmesh --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync"
            subprocess.run([*drop, programs / "initdb", "-D", data, *flags.split()], check=True, **options)
        flags = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c max_connections=300"
        return subprocess.Popen([*drop, programs / "postgres", "-D", data, *flags.split()], **options)

    async def _answers(self):
        with suppress(OSError, asyncpg.CannotConnectNowError, asyncpg.PostgresConnectionError):
            return bool(await self.sql("SELECT 1"))
        return False


class Minio(Part):
    def __init__(self):
        super().__init__()
        self.url, self._secret = f"http://127.0.0.1:{self.port}", secrets.token_hex(16)

    def new_bucket(self):
        """Only a name: making the bucket is left to Classmesh."""
        return {
            "s3_endpoint": self.url,
            "s3_bucket": f"test-{secrets.token_hex(6)}",
            "s3_access_key": SecretStr("classmesh"),
            "s3_secret_key": SecretStr(self._secret),
        }

    def _launch(self, log):
        env = {
            "HOME": str(self.folder),
            "PATH": os.environ["PATH"],
            "MINIO_ROOT_USER": "classmesh",
            "MINIO_ROOT_PASSWORD": self._secret,
            "MINIO_UPDATE": "off",
            "MINIO_BROWSER": "off",
        }
        command = [program("minio"), "server", "--quiet", "--address", f"127.0.0.1:{self.port}", "data"]
        return subprocess.Popen(
            command, env=env, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )

    async def _answers(self):
        with suppress(aiohttp.ClientError):
            async with aiohttp.request("GET", f"{self.url}/minio/health/cluster") as reply:
                return reply.status == 200
        return False
