"""NATS, PostgreSQL, MinIO and replicas of every service, each a process on loopback."""

import asyncio
import itertools
import secrets
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import aiohttp
import psutil
from prometheus_client.parser import text_string_to_metric_families

from bench.rig import paced_model
from bench.server import clean_environment, free_port
from classmesh.client import Client
from classmesh.platform.mesh import SERVICES, connected
from classmesh.platform.settings import Settings
from tests.cluster.faults.balancer import Balancer
from tests.cluster.faults.brokers import brokers, connections
from tests.cluster.parts import Minio, Postgres, variables

MODEL_LIMIT = 64


async def until(condition, seconds, what):
    """Returns the first true result of `condition`, which may be a coroutine function."""
    try:
        async with asyncio.timeout(seconds):
            while True:
                result = condition()
                if result := await result if asyncio.iscoroutine(result) else result:
                    return result
                await asyncio.sleep(0.05)
    except TimeoutError:
        raise AssertionError(f"After {seconds} s, still waiting for {what}.") from None


class Replica:
    """One `classmesh serve`. Like a pod, it is replaced and never started twice."""

    def __init__(self, service, folder, env):
        self.service, self.log = service, folder.with_suffix(".log")
        self._ops_port, self.grpc_port = free_port(), free_port()
        own = {"data": folder, "ops_port": self._ops_port, "port": 0, "grpc_port": self.grpc_port}
        folder.mkdir()
        with self.log.open("wb") as log:
            self.process = psutil.Popen(
                [sys.executable, "-m", "classmesh", "serve", service],
                env=env | variables(own),
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def ready(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(aiohttp.ClientError):
            return await self._get("readyz") == "ok"
        return False

    async def metric(self, name):
        """The sum over its labels."""
        families = text_string_to_metric_families(await self._get("metrics"))
        return sum(sample.value for family in families for sample in family.samples if sample.name == name)

    async def ended(self):
        await until(lambda: self.process.poll() is not None, 90, f"{self.service} to stop")
        return self.process.returncode

    async def _get(self, path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{self._ops_port}/{path}") as reply:
            return await reply.text()


class Cluster:
    def __init__(self, folder):
        self.folder, self.replicas, self.token = folder, [], secrets.token_hex(16)
        self._started, self._numbers = [], itertools.count()

    def client(self, *, guest=False):
        return Client(f"grpc://127.0.0.1:{self.balancer.port}", None if guest else self.token)

    def of(self, service):
        return [replica for replica in self.replicas if replica.service == service]

    async def add(self, service):
        """Starts a replica, and returns once it is ready."""
        replica = Replica(service, self.folder / f"{service}-{next(self._numbers)}", self._env)
        self._started.append(replica)
        await until(replica.ready, 170, f"{service} to be ready")
        self.replicas.append(replica)
        if service == "gateway":
            self.balancer.endpoints.append(replica.grpc_port)

    def withdraw(self, replica):
        self.replicas.remove(replica)
        if replica.service == "gateway":
            self.balancer.endpoints.remove(replica.grpc_port)

    def logged(self, text):
        """How often the replicas, past and present, have logged this."""
        return sum(replica.log.read_text().count(text) for replica in self._started)

    async def bus_connection(self, replica):
        """What NATS reports of the replica's connection, or None if it has none."""
        known, ports = await connections(self.brokers), {node.port for node in self.brokers}
        own = (each for each in replica.process.net_connections() if each.raddr and each.raddr.port in ports)
        return next((known[each.laddr.port] for each in own if each.laddr.port in known), None)

    async def sql(self, statement):
        return await self.postgres.sql(statement, self._database)

    async def _start(self, stack, count):
        enter = stack.enter_async_context
        self.brokers, self.model = await enter(brokers()), await enter(paced_model("--varied"))
        self.postgres, self.minio = await enter(Postgres()), await enter(Minio())
        self.balancer = await enter(Balancer())
        values = await self.postgres.new_database() | self.minio.new_bucket()
        self._database = values["database_url"].get_secret_value().rpartition("/")[2]
        values |= {
            "nats_url": ",".join(f"nats://127.0.0.1:{node.port}" for node in self.brokers),
            "nats_token": self.brokers[0].token,
            "nats_replicas": 3,
            "owner_token": self.token,
            "secret_key": secrets.token_hex(32),
            "drain_seconds": 25,
            "model_concurrency": MODEL_LIMIT,
        }
        for use in ("model", "voice"):
            values |= {use: "openai/scripted", f"{use}_base_url": f"{self.model.url}/v1"}
            values[f"{use}_api_key"] = "unused"
        self._env = clean_environment() | variables(values)
        stack.callback(self._kill_all)
        async with asyncio.TaskGroup() as tasks:
            for service in SERVICES * count:
                tasks.create_task(self.add(service))
        # The operator's own way onto the bus.
        self.mesh = await enter(connected(Settings(**values, data=self.folder)))

    def _kill_all(self):
        for replica in self._started:
            if replica.process.poll() is None:
                replica.process.kill()
                replica.process.wait()
        for node in self.brokers:
            (self.folder / f"{node.name}.log").write_bytes((node.folder / "log").read_bytes())


@asynccontextmanager
async def running_cluster(folder, replicas=2):
    """Each process leaves its log in `folder`."""
    async with AsyncExitStack() as stack:
        cluster = Cluster(folder)
        await cluster._start(stack, replicas)
        yield cluster
