"""Failures, deadlines, slots and traces."""

import asyncio
import time
from email.utils import formatdate

import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from classmesh.platform import telemetry
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.models import destination, load_litellm, retrying, silence
from classmesh.platform.models.silence import Patience, Watch
from classmesh.v1.school_service_pb2 import Connection
from tests.support.meshes import eventually
from tests.support.providers import Refuse, Say, Thought


async def reason_of(call):
    with pytest.raises(ClassmeshError) as raised:
        await call
    return raised.value.reason


@pytest.mark.parametrize(
    ("status", "message", "reason"),
    [
        (400, "API key not valid. Please pass a valid API key.", "MODEL_KEY_REFUSED"),
        (403, "Country not supported", "MODEL_FORBIDDEN"),
        (404, "The model `tutor` does not exist", "MODEL_NOT_FOUND"),
        (400, "Model Not Exist", "MODEL_NOT_FOUND"),
        (402, "Payment required", "MODEL_NO_CREDIT"),
        (400, "Your credit balance is too low", "MODEL_NO_CREDIT"),
        (429, "余额不足或无可用资源包", "MODEL_NO_CREDIT"),
        (400, "This model's maximum context length is 4096 tokens", "MODEL_CONTEXT_EXCEEDED"),
        (400, "the request exceeds the available context size", "MODEL_CONTEXT_EXCEEDED"),
        (400, "data_inspection_failed", "MODEL_DECLINED"),
    ],
)
async def test_lasting_failures_are_named_after_one_request(layer, provider, status, message, reason):
    provider.will(Refuse(status, message))
    assert await reason_of(layer.text(live=False)) == reason
    assert len(provider.seen) == 1


async def test_only_its_code_tells_an_empty_account_from_a_rate_limit(layer, provider):
    provider.will(Refuse(429, "You exceeded your current quota.", code="insufficient_quota"), "Hello.")
    assert await reason_of(layer.text()) == "MODEL_NO_CREDIT"
    provider.will(Refuse(429, "You exceeded your current quota."), "Hello.")
    assert await layer.text() == "Hello."


async def test_an_address_that_answers_with_no_stream_is_doubted(layer, provider):
    provider.will(Refuse(200, "Unexpected endpoint."))
    with pytest.raises(ClassmeshError, match="Check its address"):
        await layer.text(live=False)
    assert len(provider.seen) == 2


async def test_retries_end_and_end_sooner_for_live_work(layer, provider):
    counts = []
    for live in (True, False):
        provider.will(Refuse(503))
        assert await reason_of(layer.text(live=live)) == "MODEL_UNAVAILABLE"
        counts.append(len(provider.seen))
    assert counts == [4, 6]


@pytest.mark.parametrize(
    "wait", ["600", formatdate(time.time() + 7200, usegmt=True)], ids=["seconds", "date"]
)
async def test_a_wait_that_is_too_long_is_reported_at_once(layer, provider, wait):
    provider.will(Refuse(429, headers={"Retry-After": wait}), "Too soon.")
    assert await reason_of(layer.text()) == "MODEL_RATE_LIMITED"


@pytest.mark.parametrize("model", ["gpt-6-luna", "nobody/tutor", "openai/"])
async def test_a_name_that_does_not_resolve_is_not_guessed(connect, provider, model):
    provider.will("Hello.")
    assert await reason_of(connect(model).text()) == "MODEL_NAME_INVALID"
    assert not provider.seen


async def test_no_model(connect):
    layer = connect("")
    assert not await layer.models.connected("school")
    assert await reason_of(layer.text()) == "MODEL_NOT_CONNECTED"


async def test_only_the_operators_own_connection_may_use_the_environments_key():
    await load_litellm()
    assert destination(Connection(model="openai/x", fixed=True))["api_key"] is None
    assert destination(Connection(model="openai/x"))["api_key"]
    assert destination(Connection(model="openai/x", fixed=True, base_url="http://school/v1"))["api_key"]


async def test_warming_up_contacts_nothing(layer, provider):
    provider.will("Hello.")
    await layer.models.load()
    assert not provider.seen


async def test_a_think_block_is_never_passed_on(layer, provider):
    provider.will(Say(["<th", "ink>Say ", "no.</thi", "nk>\n\nYes", ", 1 <", " 2."]))
    assert await layer.text() == "Yes, 1 < 2."


@pytest.mark.parametrize(("text", "reason"), [("<think>So", "MODEL_CUT_SHORT"), (" \n", "MODEL_EMPTY_REPLY")])
async def test_a_reply_with_nothing_to_show_is_asked_for_again(layer, provider, text, reason):
    provider.will(text, "Now.")
    assert await layer.text() == "Now."
    provider.will(text)
    assert await reason_of(layer.text()) == reason


async def test_reasoning_that_uses_up_the_tokens_gets_more(layer, provider):
    provider.will(Say([Thought("Let me see")], "length"), "Four.")
    assert await layer.text(max_tokens=50) == "Four."
    first, second = (request.body["max_tokens"] for request in provider.seen)
    assert first == 50 < second


async def test_a_server_that_refuses_stream_options_is_not_sent_them_again(layer, provider):
    provider.will(lambda body: Refuse(422, "Extra inputs") if "stream_options" in body else "Hello.")
    assert [await layer.text(), await layer.text()] == ["Hello."] * 2
    assert len(provider.seen) == 3


async def test_a_slow_model_finishes_while_tokens_of_any_kind_keep_coming(layer, provider, monkeypatch):
    monkeypatch.setattr(silence, "BATCH", Patience(30, 1))
    slowly = [part for n in range(12) for part in (Thought(f"{n}"), 0.1)]
    provider.will(Say(["So: ", *slowly, "done."]))
    assert await layer.text(live=False) == "So: done."


@pytest.mark.parametrize(("said", "patience"), [([], Patience(0.1, 30)), (["Well"], Patience(30, 0.1))])
async def test_silence_ends_a_live_turn(layer, provider, monkeypatch, said, patience):
    monkeypatch.setattr(silence, "LIVE", patience)
    provider.will(Say([*said, asyncio.Event()]), Say([asyncio.Event()]))
    assert await reason_of(layer.text()) == "MODEL_STALLED"
    assert len(provider.seen) <= 1


async def test_a_slow_reader_is_not_a_silent_model(layer, provider, monkeypatch):
    monkeypatch.setattr(silence, "LIVE", Patience(30, 0.5))
    provider.will(Say(["One", "Two", 0.7]))
    async with layer.stream() as reply:
        await anext(reply)
        await asyncio.sleep(0.6)
        assert [text async for text in reply] == ["Two"]


async def test_a_request_waits_its_turn_at_a_server_that_is_answering_another():
    patience = Patience(0.05, 0.05)
    ahead = Watch(patience)
    waiting = asyncio.create_task(Watch(patience, [ahead]).wait(asyncio.Event().wait()))
    until = time.monotonic() + 0.15
    while time.monotonic() < until:
        ahead.heard()
        await asyncio.sleep(0)
    assert not waiting.done()
    assert await reason_of(waiting) == "MODEL_STALLED"


@pytest.mark.parametrize(("limit", "batch"), [(1, 1), (4, 3), (12, 11)])
async def test_a_question_does_not_wait_behind_a_full_house(connect, provider, limit, batch):
    layer, written = connect(model_concurrency=limit), asyncio.Event()
    provider.will(lambda body: Say([written, "Scene."]) if "max_tokens" in body else "Answer.")
    scenes = asyncio.gather(*(layer.text(live=False, max_tokens=9) for _ in range(limit + 2)))

    async def full():
        return len(provider.seen) >= batch

    await eventually(full)
    assert await layer.text() == "Answer."
    assert len(provider.seen) == batch + 1
    written.set()
    assert set(await scenes) == {"Scene."}


async def test_a_span_has_the_usage_and_no_text(layer, provider, monkeypatch):
    spans, tracing = InMemorySpanExporter(), TracerProvider()
    tracing.add_span_processor(SimpleSpanProcessor(spans))
    monkeypatch.setattr(telemetry, "_tracer", tracing.get_tracer)
    provider.will("Because.", Refuse(401, "Why? sk-secret-123"))
    await layer.text()
    await reason_of(layer.text())
    good, bad = spans.get_finished_spans()
    assert good.name == "chat tutor"
    assert (
        dict(good.attributes).items()
        >= {
            "gen_ai.operation.name": "chat",
            "gen_ai.provider.name": "openai",
            "gen_ai.request.model": "tutor",
            "gen_ai.usage.input_tokens": 11,
            "gen_ai.usage.output_tokens": 7,
            "gen_ai.response.finish_reasons": ("stop",),
        }.items()
    )
    assert bad.attributes["error.type"] == "MODEL_KEY_REFUSED"
    assert not any(word in good.to_json() + bad.to_json() for word in ("Why", "Because", "sk-secret"))


async def test_speech_calls_share_the_retries_and_get_reasons_of_their_own(layer, provider):
    litellm = await load_litellm()
    provider.will(Refuse(429), Refuse(402))
    arguments = destination(layer.connection) | {"messages": [{"role": "user", "content": "."}]}
    assert (
        await reason_of(retrying(lambda: litellm.acompletion(**arguments), "voice", live=True))
        == "VOICE_NO_CREDIT"
    )
    assert len(provider.seen) == 2


async def test_the_fallback_takes_a_call_only_if_no_word_has_been_sent(connect, provider):
    layer = connect(fallback_model="openai/spare", fallback_model_base_url=provider.url)
    provider.will(lambda body: "Spare." if body["model"] == "spare" else Refuse(503, "Down."))
    assert await layer.text() == "Spare."
    provider.will(lambda body: "Spare." if body["model"] == "spare" else Say(["Half a"], finish="length"))
    assert await reason_of(layer.text()) == "MODEL_CUT_SHORT"
