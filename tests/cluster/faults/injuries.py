"""The faults. Each makes sure that it strikes work in flight, and returns when the part is back."""

import asyncio
import time

from classmesh.platform import topology
from tests.cluster.faults.cluster import until
from tests.cluster.faults.records import stream_info

# A killed replica stays away this long, so that it is the other which takes over.
AWAY_S = 5
# These hold work for seconds. The others answer calls too quickly to be caught at it.
_HOLDINGS = {"agent": "classmesh_in_hand", "generation": "classmesh_in_hand"}
_HOLDINGS["gateway"] = "classmesh_open_streams"


async def _calls_sent_to(cluster, replica):
    subscriptions = (await cluster.bus_connection(replica))["subscriptions_list_detail"]
    return sum(each["msgs"] for each in subscriptions if each["subject"].startswith("call."))


async def _caught_at_work(cluster, replica):
    """Leaves the replica stopped with work that it has not finished, and returns when it was stopped."""
    if gauge := _HOLDINGS.get(replica.service):
        if await replica.metric(gauge) < 2:
            return None
        replica.process.suspend()
        return time.monotonic()
    replica.process.suspend()
    stopped, before = time.monotonic(), await _calls_sent_to(cluster, replica)
    while time.monotonic() < stopped + 0.4:
        await asyncio.sleep(0.05)
        if await _calls_sent_to(cluster, replica) > before:
            return stopped
    replica.process.resume()
    await asyncio.sleep(0.2)
    return None


async def _stop_at_work(cluster, replica):
    return await until(lambda: _caught_at_work(cluster, replica), 60, f"{replica.service} to have work")


async def kill(cluster, service, random):
    """Like the other faults, returns when it struck."""
    replica = random.choice(cluster.of(service))
    if service == "gateway":
        # After an earlier fault, one may have all the connections.
        replica = max(cluster.of(service), key=lambda each: cluster.balancer.open[each.grpc_port])
    struck = await _stop_at_work(cluster, replica)
    replica.process.kill()
    # A Service goes on sending connections to a dead pod for a moment.
    await asyncio.sleep(1)
    cluster.withdraw(replica)
    await asyncio.sleep(AWAY_S - 1)
    await cluster.add(service)
    return struck


async def freeze_director(cluster, random):
    replica = random.choice(cluster.of("director"))
    struck = await _stop_at_work(cluster, replica)
    await asyncio.sleep(10)
    replica.process.resume()
    await until(replica.ready, 60, "the thawed director to be ready")
    return struck


async def kill_bus_leader(cluster):
    async def leader():
        return (await stream_info(cluster, topology.ROOMS)).cluster.leader

    async def caught_up():
        infos = [await stream_info(cluster, stream.name) for stream in topology.streams(3)]
        return all(peer.current for info in infos for peer in info.cluster.replicas)

    name = await until(leader, 60, "a leader")
    node = next(node for node in cluster.brokers if node.name == name)
    struck = time.monotonic()
    await node.kill()
    assert await until(leader, 60, "a new leader") != name
    await asyncio.sleep(AWAY_S)
    await node.start()
    await until(caught_up, 90, "the NATS node to catch up")
    return struck


async def restart_store(cluster, part, complaint):
    """It is killed, and stays away until a service has met its absence, and for at least three seconds."""
    before, struck = cluster.logged(complaint), time.monotonic()
    await part.kill()
    await asyncio.sleep(3)
    await until(lambda: cluster.logged(complaint) > before, 30, f"a service to log '{complaint}'")
    await part.start()
    return struck


async def roll(cluster, replica):
    """As a Deployment does it: the new one is ready before the old one is told to stop."""
    await cluster.add(replica.service)
    cluster.withdraw(replica)
    replica.process.terminate()
