import asyncio
from collections import Counter
from contextlib import AsyncExitStack, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classmesh.bus.v1.limits_pb2 import Ledger
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.limits import Limits
from classmesh.platform.mesh import running
from classmesh.platform.shares import Limit, allot, limit_now
from tests.support.meshes import broker, eventually

CLAIMS = st.builds(
    Ledger.Claim,
    school_id=st.sampled_from("abc"),
    live=st.booleans(),
    held=st.integers(0, 3),
    waiting=st.integers(0, 9),
    served=st.integers(0, 5),
)


@settings(derandomize=True, deadline=None)
@given(st.lists(CLAIMS, max_size=6), st.integers(1, 20))
def test_slots_are_never_overdrawn_or_left_idle_and_live_calls_come_first(claims, most):
    limit = Limit(most, most).capped(most)
    given_to = Counter(allot(Ledger(claims=claims), limit))
    free = max(0, limit.total - sum(claim.held for claim in claims))
    live = sum(count for place, count in given_to.items() if claims[place].live)
    batch_room = max(0, limit.batch - sum(claim.held for claim in claims if not claim.live))
    assert all(count <= claims[place].waiting for place, count in given_to.items())
    assert live == min(free, sum(claim.waiting for claim in claims if claim.live))
    assert given_to.total() - live == min(
        free - live, batch_room, sum(c.waiting for c in claims if not c.live)
    )


def test_the_limit_grows_back_after_a_cut():
    ledger, limit = Ledger(cut_to=3, cut_time=1000), Limit(256, 12)
    assert [limit_now(ledger, limit, now) for now in (1000, 1005, 1400)] == [(3, 2), (8, 7), limit]


class Calls:
    """Calls that hold their slot until they are told to end."""

    def __init__(self, limit):
        self.limit, self.running, self.peak, self.started = limit, [], 0, []

    def start(self, mesh, school, count, live=False):
        return [mesh.tasks.spawn(self.call(mesh, school, live)) for _ in range(count)]

    async def call(self, mesh, school, live):
        async with mesh.part(Limits).hold(("provider", str(id(self))), self.limit, school, live=live):
            self.running.append(end := asyncio.get_running_loop().create_future())
            self.started.append(school)
            self.peak = max(self.peak, len(self.running))
            try:
                await end
            finally:
                self.running.remove(end)

    async def begun(self, count):
        async def enough():
            return len(self.started) >= count

        await eventually(enough)

    async def end_one(self):
        count = len(self.started)
        self.running[0].set_result(None)
        await self.begun(count + 1)


@pytest.fixture
async def replicas(tmp_path):
    async with AsyncExitStack() as stack:
        reach = await stack.enter_async_context(broker(tmp_path))
        yield [await stack.enter_async_context(running(reach, [])) for _ in range(2)]


async def test_replicas_share_one_limit_and_a_backlog_delays_nobody_else(replicas):
    first, second = replicas
    calls = Calls(Limit(total=5, batch=4))
    calls.start(first, "busy", 500)
    await calls.begun(4)
    calls.start(second, "busy", 500)
    calls.start(second, "quiet", 2)
    calls.start(second, "asking", 1, live=True)
    await calls.begun(5)
    calls.running[-1].set_result(None)
    for _ in range(30):
        await calls.end_one()
    assert calls.started[4:7] == ["asking", "quiet", "quiet"]
    assert calls.peak == 5


async def test_a_dead_replicas_slots_come_free(replicas):
    dying, other = replicas
    calls = Calls(Limit(total=2, batch=1))
    calls.start(dying, "school", 1)
    await calls.begun(1)
    await dying.bus.client.close()
    calls.start(other, "school", 1)
    await calls.begun(2)


async def test_a_429_lowers_the_limit_for_every_replica(replicas):
    first, second = replicas
    calls = Calls(Limit(total=64, batch=63))
    refused = calls.start(first, "school", 8)
    await calls.begun(8)
    for end in calls.running:
        end.set_exception(ClassmeshError(Code.UNAVAILABLE, "MODEL_RATE_LIMITED", "Slow down."))
    await asyncio.gather(*refused, return_exceptions=True)
    await asyncio.sleep(0.2)
    calls.start(second, "school", 60)
    await calls.begun(11)
    assert len(calls.running) < 20


async def test_a_live_call_that_would_wait_too_long_is_refused_at_once(replicas):
    calls = Calls(Limit(total=2, batch=1))
    calls.start(replicas[0], "school", 2, live=True)
    await calls.begun(2)
    waiting = calls.start(replicas[0], "school", 33, live=True)
    with pytest.raises(ClassmeshError, match="Too many people"):
        await waiting[-1]
    assert not any(task.done() for task in waiting[:-1])
    for task in waiting[:-1]:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
