"""Who gets a provider's free slots. Pure, so every replica reaches the same answer from the same ledger."""

from collections import Counter
from typing import NamedTuple

from classmesh.bus.v1.limits_pb2 import Ledger
from classmesh.platform.settings import Settings

# A school's scenes being voiced at once. Each has about ten sentences.
VOICING_JOBS = 8

# After a 429 the limit is half of what was in flight, and then grows by one each second.
_LEAST = 2
_RECOVERED_S = 300.0
# Calls that were sent together are refused together, and count as one sign.
_ONE_BURST_S = 1.0


class Limit(NamedTuple):
    total: int
    # The most that batch work may hold. It is always less than the total, so a live call finds a slot.
    batch: int

    def capped(self, most: int) -> "Limit":
        total = max(_LEAST, min(self.total, most))
        return Limit(total, min(self.batch, total - max(1, total // 8)))


def _limit(chosen: int | None, usual: Limit) -> Limit:
    """An operator's number caps everything. Without one, only batch work is held to a small number."""
    return usual if chosen is None else Limit(chosen, chosen).capped(chosen)


def model_limit(settings: Settings) -> Limit:
    return _limit(settings.model_concurrency, Limit(total=256, batch=12))


def voice_limit(settings: Settings) -> Limit:
    return _limit(settings.voice_concurrency, Limit(total=256, batch=32))


def writing_jobs(settings: Settings) -> int:
    """How many of a school's writing jobs are queued or running at once: enough to keep every slot busy."""
    return 2 * model_limit(settings).batch + 2


def limit_now(ledger: Ledger, limit: Limit, now: float) -> Limit:
    since = max(0.0, now - ledger.cut_time)
    return limit.capped(ledger.cut_to + int(since)) if since < _RECOVERED_S else limit


def cut(ledger: Ledger, in_flight: int, now: float) -> None:
    if now - ledger.cut_time > _ONE_BURST_S:
        ledger.cut_to, ledger.cut_time = in_flight // 2, now


def allot(ledger: Ledger, limit: Limit) -> list[int]:
    """The places of the claims that the free slots go to, in order.

    Live calls go first. Among equals a slot goes to the school that holds fewest, then to whoever has waited
    longest since their last.
    """
    claims = ledger.claims
    held: Counter[tuple[str, bool]] = Counter()
    for claim in claims:
        held[claim.school_id, claim.live] += claim.held
    waiting = {place: claim.waiting for place, claim in enumerate(claims) if claim.waiting}
    served = {place: claims[place].served for place in waiting}
    batch = sum(claim.held for claim in claims if not claim.live)
    given: list[int] = []
    for _ in range(limit.total - held.total()):
        able = [
            place for place, count in waiting.items() if count and (claims[place].live or batch < limit.batch)
        ]
        if not able:
            break
        place = min(
            able,
            key=lambda at: (not claims[at].live, held[claims[at].school_id, claims[at].live], served[at]),
        )
        given.append(place)
        waiting[place] -= 1
        served[place] = ledger.grant_count + len(given)
        held[claims[place].school_id, claims[place].live] += 1
        batch += not claims[place].live
    return given
