import asyncio
from dataclasses import replace

import pytest

from classmesh.platform import calls, topology
from classmesh.platform.bus import bus_unavailable
from classmesh.platform.errors import ClassmeshError, Code, invalid
from classmesh.platform.identity import system
from classmesh.platform.mesh import running
from classmesh.platform.workers import Worker
from classmesh.v1.common_pb2 import Person, Problem
from tests.support.meshes import broker, eventually, mesh_of

PUPIL = Person(id="p", school_id="s", name="李雷\r\nInjected: header")


async def test_a_call_carries_its_caller_and_its_errors(tmp_path):
    async def handler(caller, request):
        if request.reason == "refuse":
            raise invalid("NO", "Not that.")
        if request.reason == "crash":
            raise KeyError("what a learner typed")
        return caller

    async with mesh_of(tmp_path) as mesh:
        await mesh.answer(Problem, handler)
        assert await mesh.call(PUPIL, Problem(), Person) == PUPIL
        with pytest.raises(ClassmeshError, match="Not that") as refused:
            await mesh.call(PUPIL, Problem(reason="refuse"), Person)
        assert (refused.value.code, refused.value.reason) == (Code.INVALID_ARGUMENT, "NO")
        with pytest.raises(ClassmeshError) as crashed:
            await mesh.call(PUPIL, Problem(reason="crash"), Person)
        assert crashed.value.code == Code.INTERNAL
        assert "learner" not in crashed.value.message
        with pytest.raises(ClassmeshError, match="over 8 MiB"):
            await mesh.call(PUPIL, Problem(message="x" * (8 << 20)), Person)
        assert await mesh.call(PUPIL, Problem(), Person) == PUPIL


async def test_a_call_waits_for_a_service_that_starts_late(tmp_path):
    async def handler(caller, _):
        return caller

    async with broker(tmp_path) as settings, running(settings, []) as first:
        call = asyncio.create_task(first.call(PUPIL, Problem(), Person))
        async with running(settings, []) as second:
            await second.answer(Problem, handler)
            assert await call == PUPIL


async def test_a_long_call_runs_once_and_stops_when_its_caller_does(tmp_path, monkeypatch):
    monkeypatch.setattr(calls, "_HEARTBEAT_S", 0.05)
    monkeypatch.setattr(calls, "_SILENCE_S", 1)
    started, stopped = [], asyncio.Event()

    async def handler(caller, _):
        started.append(caller)
        try:
            await asyncio.Event().wait()
        finally:
            stopped.set()

    async with mesh_of(tmp_path) as mesh:
        await mesh.answer(Problem, handler)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(mesh.call(PUPIL, Problem(), Person), 1.5)
        await asyncio.wait_for(stopped.wait(), 10)
    assert len(started) == 1


async def test_a_failing_job_is_retried_and_then_kept_as_a_dead_letter(tmp_path):
    attempts = []

    async def handler(delivery):
        attempts.append((delivery.attempt, delivery.last))
        raise ClassmeshError(Code.UNAVAILABLE, "DOWN", "Down.")

    async with mesh_of(tmp_path) as mesh:
        await mesh.consume(topology.job_consumer(Problem, attempts=2), Problem, handler, concurrency=2)
        for _ in range(2):
            await mesh.bus.enqueue(system("s"), Problem(reason="job"), key="same")

        async def dead():
            return (await mesh.bus.jetstream.stream_info(topology.DEAD)).state.messages

        await eventually(dead)
        letter = await mesh.bus.jetstream.get_msg(topology.DEAD, 1)
    assert attempts == [(1, False), (2, True)]
    assert Problem.FromString(letter.data).reason == "job"
    assert letter.headers["Classmesh-Reason"] == "DOWN"


async def test_a_stopping_replica_hands_its_job_on(tmp_path):
    taken, finished = asyncio.Event(), asyncio.Queue()

    async def stuck(_):
        taken.set()
        await asyncio.Event().wait()

    consumer = topology.job_consumer(Problem)
    async with broker(tmp_path) as settings:
        async with running(settings, []) as first:
            await first.consume(consumer, Problem, stuck, concurrency=1)
            await first.bus.enqueue(PUPIL, Problem(reason="job"))
            await taken.wait()
        async with running(settings, []) as second:
            await second.consume(consumer, Problem, finished.put, concurrency=1)
            delivery = await finished.get()
    assert (delivery.caller, delivery.message.reason, delivery.attempt) == (PUPIL, "job", 2)


async def test_an_outage_makes_no_dead_letter(tmp_path):
    done = asyncio.Event()

    async def handler(delivery):
        if delivery.attempt <= 3:
            raise bus_unavailable()
        done.set()

    async with mesh_of(tmp_path) as mesh:
        consumer = replace(topology.job_consumer(Problem, attempts=2), backoff=0.01)
        await mesh.consume(consumer, Problem, handler, concurrency=1)
        await mesh.bus.enqueue(PUPIL, Problem())
        await asyncio.wait_for(done.wait(), 20)


async def test_a_job_whose_heartbeats_are_lost_is_not_begun_again_by_its_holder(tmp_path, monkeypatch):
    monkeypatch.setattr(Worker, "_send_heartbeats", lambda _: asyncio.sleep(0))
    attempts = []

    async def handler(delivery):
        attempts.append(delivery.attempt)
        await asyncio.Event().wait()

    async def delivered_thrice():
        info = await mesh.bus.jetstream.consumer_info(consumer.stream, consumer.name)
        return info.delivered.consumer_seq >= 3

    async with mesh_of(tmp_path, drain_seconds=0) as mesh:
        consumer = replace(topology.job_consumer(Problem), ack_wait=0.2)
        await mesh.consume(consumer, Problem, handler, concurrency=5)
        await mesh.bus.enqueue(PUPIL, Problem())
        await eventually(delivered_thrice)
    assert len(attempts) == 1


async def test_a_replica_that_is_only_slow_still_gives_the_reply(tmp_path, monkeypatch):
    monkeypatch.setattr(calls, "_HEARTBEAT_S", 1000)
    monkeypatch.setattr(calls, "_SILENCE_S", 0.05)

    async def handler(caller, _):
        await asyncio.sleep(0.4)
        return caller

    async with mesh_of(tmp_path) as mesh:
        await mesh.answer(Problem, handler)
        assert await mesh.call(PUPIL, Problem(), Person) == PUPIL
