"""Checks each dependency, and says how to mend it. It migrates and downloads nothing."""

import asyncio
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable
from difflib import get_close_matches
from pathlib import Path

import nats.errors
from sqlalchemy.exc import DBAPIError

from classmesh.admin.stores import hooks, is_cluster, packages, running_bus, unconnected
from classmesh.bus.v1.school_pb2 import ListSchoolsRequest, ListSchoolsResponse
from classmesh.local.install import nats_server
from classmesh.platform import topology
from classmesh.platform.database import Database, schema
from classmesh.platform.errors import DOWNLOAD_ADVICE, ClassmeshError, Code
from classmesh.platform.findings import Finding, fault, fine, warning
from classmesh.platform.identity import NO_SCHOOL, system
from classmesh.platform.mesh import SERVICES, Mesh, connected
from classmesh.platform.objects import Objects
from classmesh.platform.settings import Settings
from classmesh.v1.cue_pb2 import Clip
from classmesh.v1.school_service_pb2 import (
    Connection,
    GetSchoolSettingsRequest,
    SchoolSettings,
    TestModelRequest,
    TestModelResponse,
)
from classmesh.v1.voice_service_pb2 import GetVoiceStatusRequest, SpeakRequest, VoiceStatus

_CHECK_S = 60
# The commands' own errors say "try again", which is no help to an operator.
_REMEDIES = {
    "DATABASE_UNAVAILABLE": "Check that PostgreSQL runs, and the host and port in CLASSMESH_DATABASE_URL.",
    "OBJECTS_UNAVAILABLE": "Check that the store runs, and CLASSMESH_S3_ENDPOINT.",
    "BUS_UNAVAILABLE": "Check that NATS runs, with JetStream on and most of its servers up.",
}


async def findings(settings: Settings) -> AsyncIterator[Finding]:
    yield _settings(settings)
    own_files = not (
        settings.database_url.get_secret_value() and settings.s3_endpoint and is_cluster(settings)
    )
    if own_files:
        yield _folder("data folder", settings.data, "CLASSMESH_DATA")
    yield _folder("temporary folder", Path(os.environ.get("TMPDIR") or tempfile.gettempdir()), "TMPDIR")
    async with unconnected(settings) as mesh:
        yield await _tried("database", _database(mesh))
        yield await _tried("object store", _objects(mesh))
    for check in hooks("check_local_models"):
        for finding in check(settings):
            yield finding
    if not is_cluster(settings):
        yield await _tried("nats-server", asyncio.to_thread(_program, settings))
    if not (reached := running_bus(settings)):
        remedy = "Start `classmesh up`, or set CLASSMESH_NATS_URL for a cluster."
        yield warning(
            "server", "Not running, so the bus, services, model and voice were not checked.", remedy
        )
        return
    try:
        async with connected(reached) as mesh:
            async for finding in _on_the_bus(mesh):
                yield finding
    except ClassmeshError as error:
        yield _failed("bus", error)


async def _on_the_bus(mesh: Mesh) -> AsyncIterator[Finding]:
    yield await _tried("bus", _bus(mesh))
    up = dict(zip(SERVICES, await asyncio.gather(*map(mesh.answering, SERVICES)), strict=True))
    for name, answers in up.items():
        remedy = f"Start `classmesh serve {name}`, or read its log."
        yield fine(name, "Answers.") if answers else fault(name, "No replica answers.", remedy)
    yield await _tried("dead letters", _dead_letters(mesh))
    if not up["school"]:
        return
    # Schools that use the same model or voice are checked once.
    seen = set()
    for school_id in (
        await mesh.call(system(NO_SCHOOL), ListSchoolsRequest(), ListSchoolsResponse)
    ).school_ids:
        chosen = await mesh.call(system(school_id), GetSchoolSettingsRequest(), SchoolSettings)
        for name, check in (("model", _model), ("voice", _voice)):
            connection = getattr(chosen, name)
            if (key := (name, connection.model, connection.base_url)) not in seen:
                seen.add(key)
                if name == "model" or up["media"]:
                    yield await _tried(name, check(mesh, school_id, connection))


def _failed(name: str, error: ClassmeshError) -> Finding:
    return fault(name, error.message.removesuffix(" Try again shortly."), _REMEDIES.get(error.reason, ""))


async def _tried(name: str, check: Awaitable[Finding]) -> Finding:
    try:
        return await asyncio.wait_for(check, _CHECK_S)
    except ClassmeshError as error:
        return _failed(name, error)
    except TimeoutError:
        return fault(name, f"No answer in {_CHECK_S} s.", "Check its address, and the network on the way.")
    except OSError as error:
        return fault(name, f"{error}.", "Check that the path exists and that this user may use it.")
    except DBAPIError as error:
        return fault(name, f"{error.orig}.", "If it is damaged, restore a backup into a new one.")


def _settings(settings: Settings) -> Finding:
    known = [f"CLASSMESH_{name.upper()}" for name in Settings.model_fields]
    for name in sorted(os.environ):
        unknown = name.startswith("CLASSMESH_") and name.upper() not in known
        if unknown and (close := get_close_matches(name, known, 1, cutoff=0.9)):
            return warning("settings", f"{name} is not a setting.", f"Did you mean {close[0]}?")
    if is_cluster(settings) and bool(settings.database_url.get_secret_value()) != bool(settings.s3_endpoint):
        detail = "Only one of the database and the object store is outside the data folder."
        return warning(
            "settings", detail, "For several machines, set CLASSMESH_DATABASE_URL and _S3_ENDPOINT."
        )
    return fine("settings", "Valid.")


def _folder(name: str, path: Path, setting: str) -> Finding:
    nearest = next(each for each in (path, *path.parents) if os.path.exists(each))  # noqa: PTH110
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        return fault(name, f"Cannot write to {nearest}.", f"Set {setting} to another folder.")
    free = shutil.disk_usage(nearest).free
    detail, remedy = f"{path}, {free / 1e9:.1f} GB free.", f"Make room, or set {setting} to another disk."
    if free < 1e9:
        return (fault if free < 1e8 else warning)(name, detail, remedy)
    return fine(name, detail)


async def _database(mesh: Mesh) -> Finding:
    settings = mesh.settings
    if not settings.database_url.get_secret_value() and not (settings.data / "classmesh.db").exists():
        return fine("database", "SQLite. The first start will make it.")
    database = mesh.part(Database)
    async with database.read() as db:
        due = [package for package in packages() if await db.run_sync(schema.pending, package)]
    if due:
        names = ", ".join(package.removeprefix("classmesh_") for package in due)
        return warning(
            "database", f"{database.place} lacks migrations of {names}.", "Run `classmesh migrate`."
        )
    return fine("database", f"{database.place}, up to date.")


async def _objects(mesh: Mesh) -> Finding:
    objects = mesh.part(Objects)
    await objects.check()
    if mesh.settings.s3_endpoint:
        # Keys that may list a bucket need not be allowed to write to it.
        probe = await objects.put(NO_SCHOOL, content := b"classmesh doctor", "txt")
        if await objects.get(NO_SCHOOL, probe) != content:
            return fault("object store", "It gave back other bytes.", "Check CLASSMESH_S3_ENDPOINT.")
        await objects.delete(NO_SCHOOL, probe)
    return fine("object store", f"{objects.place}, writable.")


def _program(settings: Settings) -> Finding:
    program = nats_server(settings.cache)
    version = (
        subprocess.run([program, "-v"], capture_output=True, text=True).stdout.rpartition("v")[2].strip()
    )
    if [int(part) for part in version.split(".")[:2] if part.isdecimal()] < [2, 9]:
        return fault("nats-server", f"{program} is too old, or broken.", "Put version 2.9 or later on PATH.")
    return fine("nats-server", f"{program}, version {version}.")


async def _bus(mesh: Mesh) -> Finding:
    client, wanted = mesh.bus.client, mesh.settings.nats_replicas
    version = client.connected_server_version
    if client.max_payload < 8 << 20:
        return fault(
            "bus", "Its message limit is too low.", "Set max_payload: 8MB in the NATS configuration."
        )
    copies = wanted
    for stream in topology.streams(wanted):
        try:
            info = await mesh.bus.jetstream.stream_info(stream.name or "")
        except nats.js.errors.NotFoundError:
            return fault("bus", f"The stream {stream.name} is missing.", "Start a service, which makes it.")
        except (nats.errors.Error, TimeoutError):
            return fault("bus", "JetStream is not answering.", _REMEDIES["BUS_UNAVAILABLE"])
        copies, peers = info.config.num_replicas or 1, (info.cluster and info.cluster.replicas) or []
        if lost := [peer.name for peer in peers if peer.offline]:
            return fault("bus", f"{stream.name} has lost its copy on {lost[0]}.", "Start that NATS server.")
        if info.cluster and info.cluster.name and not info.cluster.leader:
            return fault("bus", f"{stream.name} has no leader.", _REMEDIES["BUS_UNAVAILABLE"])
        if copies < wanted or (copies == 1 and info.cluster and info.cluster.name):
            remedy = "Set CLASSMESH_NATS_REPLICAS=3 for every service, and restart them."
            return warning("bus", f"Copies of {stream.name} in the NATS cluster: {copies}.", remedy)
    return fine(
        "bus", f"NATS {version.major}.{version.minor}.{version.patch}, JetStream, replicas: {copies}."
    )


async def _dead_letters(mesh: Mesh) -> Finding:
    try:
        count = (await mesh.bus.jetstream.stream_info(topology.DEAD)).state.messages
    except (nats.errors.Error, TimeoutError):
        return warning("dead letters", "They cannot be counted.", "Mend the bus first.")
    remedy = (
        "See `classmesh dead-letters list`, mend the cause, then run `classmesh dead-letters retry --all`."
    )
    return warning("dead letters", f"{count} waiting.", remedy) if count else fine("dead letters", "None.")


async def _model(mesh: Mesh, school_id: str, connection: Connection) -> Finding:
    if not connection.model:
        detail = "None is connected, so lessons can only be made from documents."
        return warning("model", detail, "Choose one in Settings, or set CLASSMESH_MODEL.")
    reply = await mesh.call(system(school_id), TestModelRequest(), TestModelResponse)
    return fine("model", f"{connection.model} answered in {reply.latency.ToMilliseconds()} ms.")


async def _voice(mesh: Mesh, school_id: str, connection: Connection) -> Finding:
    status = await mesh.call(system(school_id), GetVoiceStatusRequest(language="en"), VoiceStatus)
    if status.state == VoiceStatus.STATE_UNAVAILABLE:
        if "downloaded" in status.problem.message:
            status.problem.message += f" {DOWNLOAD_ADVICE}"
        raise ClassmeshError.from_problem(Code.UNAVAILABLE, status.problem)
    if connection.model in ("local", "off"):
        return fine("voice", f"Set to {connection.model}.")
    # New words each time, or the answer would come from the cache.
    await mesh.call(system(school_id), SpeakRequest(text=f"Test {int(time.time())}.", language="en"), Clip)
    return fine("voice", f"{connection.model} spoke.")
