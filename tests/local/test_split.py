"""Each service in its own process, exporting traces to a collector."""

import asyncio
from dataclasses import dataclass

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.trace.v1.trace_pb2 import Span

from bench.measures import CONTENT
from classmesh.platform.mesh import SERVICES
from tests.local.test_up import alive
from tests.support.scripted import scripted_model
from tests.support.servers import Server, scripted_env


@dataclass
class Exported:
    service: str
    span: Span


@pytest.fixture
async def collector():
    async def receive(request):
        for group in ExportTraceServiceRequest.FromString(await request.read()).resource_spans:
            service = attributes(group.resource)["service.name"].removeprefix("classmesh-")
            server.spans += [Exported(service, span) for scope in group.scope_spans for span in scope.spans]
        return web.Response(content_type="application/x-protobuf")

    app = web.Application(client_max_size=64 << 20)
    app.router.add_post("/v1/traces", receive)
    async with TestServer(app) as server:
        server.spans = []
        yield server


def attributes(holder):
    return {each.key: getattr(each.value, each.value.WhichOneof("value")) for each in holder.attributes}


async def test_split_services_teach_restart_and_leave_one_trace_a_question(tmp_path, collector):
    async with scripted_model() as model:
        env = scripted_env(model) | {"OTEL_EXPORTER_OTLP_ENDPOINT": str(collector.make_url(""))}
        async with Server(tmp_path, env, ["--split"]) as server, server.client() as client:
            assert len({server.child(name).pid for name in SERVICES}) == len(SERVICES)
            made = await server.cli("lesson", "create", CONTENT["request"], "--json")
            assert len(made.all("sceneReady")) == 10
            room = await client.start_class(made.lines[-1]["done"]["lessonId"])

            killed = [server.child(name) for name in ("gateway", "director")]
            for process in killed:
                process.kill()
            async with asyncio.timeout(90):
                events = [event async for event in client.ask(room.id, CONTENT["question"])]
            speeches = [event.speech for event in events if event.HasField("speech")]
            assert " ".join(speech.text for speech in speeches) == CONTENT["answer"]
            assert all(speech.clip.media_id for speech in speeches)
            everything = server.processes()
    assert server.process.returncode == 0
    assert not alive(everything)

    trace_id = bytes.fromhex(events[0].traceparent.split("-")[1])
    trace = {each.span.span_id: each for each in collector.spans if each.span.trace_id == trace_id}

    def path(exported):
        """The services from the root down to a span. A missing parent is a KeyError."""
        above = path(trace[exported.span.parent_span_id]) if exported.span.parent_span_id else []
        return above if above[-1:] == [exported.service] else [*above, exported.service]

    assert ["gateway", "director", "agent", "action", "media"] in [path(each) for each in trace.values()]
    calls = [attributes(each.span) for each in trace.values() if each.service == "agent"]
    (chat,) = [call for call in calls if call.get("gen_ai.operation.name") == "chat"]
    assert "scripted" in chat["gen_ai.request.model"]
    assert chat["gen_ai.usage.input_tokens"] > 0 < chat["gen_ai.usage.output_tokens"]

    recorded = server.log.encode() + b"".join(each.span.SerializeToString() for each in collector.spans)
    for private in "stay alive at night", CONTENT["answer"][:30], "14-year-olds", "scripted-key":
        assert private.encode() not in recorded
