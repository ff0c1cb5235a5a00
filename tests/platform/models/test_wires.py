"""What every provider must do, each through litellm's own route for it."""

import asyncio

import pytest
from pydantic import BaseModel

from classmesh.platform.errors import ClassmeshError
from classmesh_school.providers import PROVIDERS, SAVABLE_PREFIXES
from tests.support.meshes import eventually
from tests.support.providers import Refuse, Say, Thought

MODELS = sorted({each.model_prefix + (each.models or ["tutor"])[0] for each in PROVIDERS})
every_model = pytest.mark.parametrize("model", MODELS)


class Fact(BaseModel):
    fact: str


@every_model
async def test_text_streams_without_reasoning(connect, provider, model):
    provider.will(Say([Thought("Hmm."), "Leaves ", "are 绿色."]))
    assert await connect(model).text(max_tokens=100) == "Leaves are 绿色."
    (request,) = provider.seen
    assert "sk-secret-123" in str(request.headers)
    assert model.partition("/")[2] in f"{request.path} {request.body.get('model')}"


@every_model
async def test_a_draft_is_written(connect, provider, model):
    provider.will('{"fact": "Ice floats."}')
    assert await connect(model).write(Fact) == Fact(fact="Ice floats.")
    assert "properties" in str(provider.seen[-1].body)


@every_model
@pytest.mark.parametrize("finish", ["length", "", "drop"])
async def test_a_reply_cut_short_is_never_accepted(connect, provider, model, finish):
    provider.will(Say(["Photosynth", 0.01], finish))
    with pytest.raises(ClassmeshError) as raised:
        await connect(model).text()
    assert raised.value.reason == "MODEL_CUT_SHORT"


@every_model
async def test_passing_failures_are_retried_after_the_time_asked_for(connect, provider, model):
    provider.will(Refuse(500), Refuse(429, "Slow down.", {"Retry-After": "0.15"}), "Here.")
    assert await connect(model).text() == "Here."
    _, limited, last = provider.seen
    assert last.time - limited.time >= 0.15


@every_model
async def test_nothing_retries_beneath_the_layer(connect, provider, model):
    provider.will(Refuse(503))
    layer = connect(model)
    with pytest.raises(ClassmeshError, match="overloaded"):
        await layer.models.probe(layer.connection)
    assert len(provider.seen) == 2
    assert "max_retries" not in provider.seen[0].body


@every_model
async def test_a_wrong_key_is_tried_once_and_never_quoted(connect, provider, model, capfd):
    provider.will(Refuse(401, "We do not know sk-secret-123."))
    with pytest.raises(ClassmeshError) as raised:
        await connect(model).text()
    assert (raised.value.reason, raised.value.retryable) == ("MODEL_KEY_REFUSED", False)
    assert len(provider.seen) == 1
    assert "sk-secret" not in raised.value.message + "".join(capfd.readouterr())


@every_model
async def test_an_unreachable_address_is_named(connect, model, closed_url):
    with pytest.raises(ClassmeshError) as raised:
        await connect(model, url=closed_url).text(live=False)
    assert raised.value.reason == "MODEL_UNREACHABLE"


@every_model
async def test_leaving_early_hangs_up(connect, provider, model):
    provider.will(Say(["First.", asyncio.Event()]))
    async with connect(model).stream() as reply:
        assert await anext(reply) == "First."

    async def hung_up():
        return provider.seen[0].hung_up

    await eventually(hung_up)


@pytest.mark.parametrize("prefix", sorted(SAVABLE_PREFIXES - {"elevenlabs/"}))
async def test_an_address_gets_no_key_from_the_environment(connect, provider, prefix, monkeypatch):
    route = prefix.removesuffix("/").removesuffix("_chat").upper()
    for name in (
        "OPENAI_API_KEY",
        "GOOGLE_API_KEY",
        f"{route}_API_KEY",
        f"{route}_AUTH_TOKEN",
        "AZURE_AD_TOKEN",
    ):
        monkeypatch.setenv(name, "the-operators-own")
    provider.will("Hello.")
    assert await connect(f"{prefix}tutor", key="").text() == "Hello."
    assert "the-operators-own" not in str(provider.seen)


async def test_ollama_is_given_room_for_a_whole_prompt(connect, provider):
    provider.will("Hello.")
    await connect("ollama_chat/qwen3:8b").text()
    assert provider.seen[0].body["options"]["num_ctx"] >= 16384


async def test_live_answers_ask_for_the_least_reasoning(connect, provider):
    provider.will("Hello.")
    layer = connect("deepseek/deepseek-flash")
    await layer.text(live=True)
    await layer.text(live=False)
    assert [request.body.get("thinking") for request in provider.seen] == [{"type": "disabled"}, None]
