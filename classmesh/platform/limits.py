"""Limits on calls at once to each provider, which hold across replicas.

There is no keeper. Each provider has one ledger on the bus. A replica writes its own claims into it by
compare-and-set, taking the slots that shares.allot gives them, and looks again when another replica writes.
"""

import asyncio
import time
from collections import Counter, defaultdict, deque
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress

from nats.aio.msg import Msg

from classmesh.bus.v1.limits_pb2 import Ledger
from classmesh.platform import metrics, topology
from classmesh.platform.bus import LostRace
from classmesh.platform.envelope import header
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.identity import NO_SCHOOL, derived_id, new_id, system
from classmesh.platform.mesh import Mesh
from classmesh.platform.shares import Limit, allot, cut, limit_now
from classmesh.platform.streams import Stream

# A dead replica's slots come free after this long.
_LEASE_S = 3.0
_RENEW_S = 1.0
_LINGER_S = 30.0
# Past this many live calls waiting for each slot, a new one would be answered too late to be of use.
_LIVE_QUEUE = 16

# A school, and whether its calls are live.
_Kind = tuple[str, bool]


class Limits:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._pools: dict[str, _Pool] = {}

    def hold(
        self, provider: tuple[str, ...], limit: Limit, school_id: str, *, live: bool
    ) -> AbstractAsyncContextManager[None]:
        """A slot for one call; enter it at once. A RATE_LIMITED error from the block lowers the limit.

        Calls share slots if `provider` is equal. Only its hash leaves the process, so it may hold a key.
        """
        name = derived_id(*provider)
        if name not in self._pools:
            self._pools[name] = pool = _Pool(self._mesh, name, limit)
            self._mesh.tasks.spawn(pool.run(lambda: self._pools.pop(name)))
        return self._pools[name].hold((school_id, live))


class _Pool:
    def __init__(self, mesh: Mesh, name: str, limit: Limit) -> None:
        self._bus = mesh.bus
        self._name = name
        self._limit = limit
        self._replica = new_id()
        self._held: Counter[_Kind] = Counter()
        self._waiting: defaultdict[_Kind, deque[asyncio.Future[None]]] = defaultdict(deque)
        self._refused = False
        self._ledger, self._sequence = Ledger(), 0
        self._changed = asyncio.Event()

    @asynccontextmanager
    async def hold(self, kind: _Kind) -> AsyncIterator[None]:
        if kind[1] and self._live_waiting() >= _LIVE_QUEUE * self._limit.total:
            message = "Too many people are waiting for an answer. Try again in a minute."
            raise ClassmeshError(Code.RESOURCE_EXHAUSTED, "OVERLOADED", message)
        turn = asyncio.get_running_loop().create_future()
        self._waiting[kind].append(turn)
        self._changed.set()
        try:
            with metrics.SLOT_WAIT_SECONDS.labels("live" if kind[1] else "batch").time():
                await turn
            yield
        except ClassmeshError as error:
            self._refused |= error.reason.endswith("RATE_LIMITED")
            raise
        finally:
            if turn.done() and not turn.cancelled():
                self._held[kind] -= 1
            elif turn in self._waiting[kind]:
                self._waiting[kind].remove(turn)
            self._changed.set()

    async def run(self, retire: Callable[[], object]) -> None:
        async with self._bus.subscribed(topology.limit_changed_subject(self._name), self._heard):
            try:
                used = time.monotonic()
                while self._busy() or time.monotonic() < used + _LINGER_S:
                    used = time.monotonic() if self._busy() else used
                    self._changed.clear()
                    # While the bus is away, calls wait.
                    with suppress(ClassmeshError):
                        await self._settle()
                    with suppress(TimeoutError):
                        async with asyncio.timeout(_RENEW_S / 2):
                            await self._changed.wait()
            finally:
                retire()

    def _busy(self) -> bool:
        return bool(self._held.total() or any(self._waiting.values()))

    def _live_waiting(self) -> int:
        others = (claim for claim in self._ledger.claims if claim.live and claim.replica != self._replica)
        return sum(claim.waiting for claim in others) + sum(
            len(each) for kind, each in self._waiting.items() if kind[1]
        )

    def _heard(self, message: Msg) -> None:
        if (sequence := int(header(message, "Nats-Sequence"))) > self._sequence:
            self._ledger, self._sequence = Ledger.FromString(message.data), sequence
            if any(self._waiting.values()):
                self._changed.set()

    async def _settle(self) -> None:
        subject = topology.limit_subject(self._name)
        while True:
            refused, after = self._refused, self._sequence
            ledger, granted = self._drafted(time.time())
            if ledger == self._ledger or not (self._busy() or refused or self._mine(self._ledger)):
                return
            try:
                stored = await self._bus.append(subject, system(NO_SCHOOL), ledger, after=after)
                break
            except LostRace:
                last = await Stream(self._bus, topology.LIMITS).last(subject)
                self._ledger = Ledger.FromString(last.data if last else b"")
                self._sequence = last.sequence if last else 0
        if stored.seq > self._sequence:
            self._ledger, self._sequence = ledger, stored.seq
        self._refused &= not refused
        for kind in granted:
            # A slot whose waiter has left is given back by the next write.
            while self._waiting[kind]:
                if not (turn := self._waiting[kind].popleft()).done():
                    self._held[kind] += 1
                    turn.set_result(None)
                    break

    def _mine(self, ledger: Ledger) -> dict[_Kind, Ledger.Claim]:
        return {
            (claim.school_id, claim.live): claim for claim in ledger.claims if claim.replica == self._replica
        }

    def _drafted(self, now: float) -> tuple[Ledger, list[_Kind]]:
        """The ledger as this replica would write it now, and the slots that it takes in doing so."""
        known = self._ledger
        ledger = Ledger(grant_count=known.grant_count, cut_to=known.cut_to, cut_time=known.cut_time)
        if self._refused:
            cut(ledger, sum(claim.held for claim in known.claims), now)
        claims = [
            claim for claim in known.claims if claim.replica != self._replica and claim.expire_time > now
        ]
        before = self._mine(known)
        for school_id, live in {*self._held, *self._waiting}:
            held, waiting = self._held[school_id, live], len(self._waiting[school_id, live])
            if held or waiting:
                old = before.get((school_id, live), Ledger.Claim())
                fresh = old.expire_time > now + _LEASE_S - _RENEW_S
                claim = Ledger.Claim(replica=self._replica, school_id=school_id, live=live, served=old.served)
                claim.held, claim.waiting, claim.expire_time = (
                    held,
                    waiting,
                    old.expire_time if fresh else now + _LEASE_S,
                )
                claims.append(claim)
        ledger.claims.extend(sorted(claims, key=lambda claim: (claim.replica, claim.school_id, claim.live)))
        granted = []
        for place in allot(ledger, limit_now(ledger, self._limit, now)):
            if (claim := ledger.claims[place]).replica == self._replica:
                ledger.grant_count += 1
                claim.held, claim.waiting, claim.served = (
                    claim.held + 1,
                    claim.waiting - 1,
                    ledger.grant_count,
                )
                granted.append((claim.school_id, claim.live))
        return ledger, granted
