import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classmesh.platform.errors import ClassmeshError
from classmesh.platform.models import load_litellm
from classmesh.v1.school_service_pb2 import Connection
from classmesh_school.connections import chosen
from classmesh_school.pasted import cleaned
from classmesh_school.providers import PROVIDERS, SAVABLE_PREFIXES


def clean(**fields):
    return cleaned(Connection(**{"model": "openai/tutor"} | fields), "model")


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" https://api.example.com/v1/ \n", "https://api.example.com/v1"),
        ("https://api.example.com/v1/chat/completions/", "https://api.example.com/v1"),
        ("\u200b“HTTPS：//API.example.com/V1”", "https://api.example.com/V1"),
        ("api.example.com/v1", "https://api.example.com/v1"),
        ("localhost:8000/v1", "http://localhost:8000/v1"),
        ("192.168.1.20:8000/v1#", "http://192.168.1.20:8000/v1"),
        ("http://[::1]:8000/v1/audio/speech", "http://[::1]:8000/v1"),
    ],
)
def test_addresses_as_people_paste_them(typed, address):
    assert clean(base_url=typed).base_url == address


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/chat/completions", "/api/chat"])
def test_any_of_ollamas_addresses_will_do(path):
    connection = clean(model=" Ollama/ qwen3:8b", base_url=f"localhost:11434{path}")
    assert (connection.model, connection.base_url) == ("ollama_chat/qwen3:8b", "http://localhost:11434")


@pytest.mark.parametrize("typed", [" sk-1\r\n", "Bearer sk-1", '"sk-1"', "\ufeffsk-1\u3000"])
def test_keys_as_people_paste_them(typed):
    assert clean(api_key=typed).api_key == "sk-1"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"model": "gpt-6-luna"}, "MODEL_NAME_INVALID"),
        ({"model": "openai/"}, "MODEL_NAME_INVALID"),
        ({"model": "openai/a\0b"}, "MODEL_NAME_INVALID"),
        ({"model": "meta-llama/Llama-4"}, "MODEL_NAME_INVALID"),
        ({"model": "vertex_ai/gemini", "base_url": "https://example.com"}, "MODEL_NAME_INVALID"),
        ({"base_url": "ftp://example.com"}, "ADDRESS_INVALID"),
        ({"base_url": "http://example.com:port"}, "ADDRESS_INVALID"),
        ({"base_url": "https://me:sk-secret@example.com"}, "ADDRESS_INVALID"),
        ({"base_url": "https://example.com/v1?key=sk-secret"}, "ADDRESS_INVALID"),
        ({"provider_id": "compatible"}, "ADDRESS_MISSING"),
        ({"api_key": "sk-secret\r\nHost: x"}, "API_KEY_INVALID"),
        ({"api_key": "sk-secret" * 1000}, "SETTING_TOO_LONG"),
        ({"api_key": ""}, "API_KEY_MISSING"),
    ],
)
def test_what_cannot_work_is_named_and_not_quoted(fields, reason):
    with pytest.raises(ClassmeshError) as raised:
        chosen(Connection(**{"model": "openai/tutor", "api_key": "k"} | fields), "model", Connection())
    assert raised.value.reason == reason
    assert "sk-secret" not in raised.value.message


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.sampled_from(["http://", "host", ".com", ":80", "/", "/v1", " ", "[", "@", "\0"])).map(
        "".join
    )
)
def test_a_saved_address_is_the_same_when_it_is_sent_back(typed):
    try:
        once = clean(base_url=typed)
    except ClassmeshError as error:
        assert error.reason == "ADDRESS_INVALID"
    else:
        assert cleaned(once, "model") == once


def test_each_provider_is_saved_as_itself():
    for provider in PROVIDERS:
        address = provider.base_url or ("http://school/v1" if provider.asks_base_url else "")
        typed = Connection(model=f"{provider.model_prefix}tutor", base_url=address, api_key="k")
        assert chosen(typed, "model", Connection()).provider_id == provider.id


async def test_litellm_knows_every_prefix_and_hosted_model():
    litellm = await load_litellm()
    assert all(prefix.removesuffix("/") in litellm.provider_list for prefix in SAVABLE_PREFIXES)
    for provider in (each for each in PROVIDERS if each.needs_api_key):
        for name in provider.models:
            facts = litellm.model_cost.get(provider.model_prefix + name) or litellm.model_cost[name]
            assert (facts["mode"], facts.get("deprecation_date")) == ("chat", None), name
