import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from bench.server import free_port
from classmesh.platform.errors import ClassmeshError, Code
from tests.support.meshes import broker, eventually
from tests.support.scripted import scripted_model
from tests.support.studios import studio_on


async def test_probes_tell_an_outage_from_a_death_and_metrics_count_the_work(tmp_path):
    port = free_port()
    async with (
        scripted_model() as model,
        broker(tmp_path, **model.settings | {"model": "openai/gpt-4o-mini"}, ops_port=port) as settings,
        studio_on(settings) as studio,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):

        async def statuses():
            return [(await http.get(path)).status for path in ("/healthz", "/readyz")]

        async def total(name, **labels):
            families = text_string_to_metric_families(await (await http.get("/metrics")).text())
            samples = (sample for family in families for sample in family.samples)
            return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())

        assert await statuses() == [200, 200]
        model.fault("Write", status=500)
        await studio.make(scene_count=1)
        priced = {"model": "openai/gpt-4o-mini"}
        tokens = await total("classmesh_tokens_total", **priced)
        assert tokens > 1000
        assert 0 < await total("classmesh_cost_dollars_total", **priced) < tokens * 1e-6
        assert await total("classmesh_errors_total", source="model", reason="MODEL_UNAVAILABLE")
        assert await total("classmesh_call_seconds_count", method="CreateLesson")

        async def outage():
            raise ClassmeshError(Code.UNAVAILABLE, "DOWN", "Down.")

        assert studio.mesh.needs
        studio.mesh.needs.append(outage)
        assert await statuses() == [200, 503]
        await studio.mesh.bus.client.close()

        async def dead():
            return await statuses() == [503, 503]

        await eventually(dead)
