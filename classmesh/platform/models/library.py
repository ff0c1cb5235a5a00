"""Loads litellm so that it contacts nothing but the chosen model, and tells it where that is."""

import asyncio
import logging
import os
import warnings
from functools import cache
from typing import Any

from classmesh.platform.models.failures import Service, failure
from classmesh.v1.school_service_pb2 import Connection

_NO_KEY = "none"


async def load_litellm() -> Any:
    """The litellm module. The first call takes seconds, which it spends off the event loop."""
    return _litellm() if _litellm.cache_info().currsize else await asyncio.to_thread(_litellm)


@cache
def _litellm() -> Any:
    # Otherwise the import fetches files from GitHub and reads any .env file that it finds.
    os.environ.update(
        LITELLM_LOCAL_MODEL_COST_MAP="True",
        LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True",
        LITELLM_MODE="PRODUCTION",
    )
    import litellm
    from litellm.llms.ollama.common_utils import OllamaModelInfo

    # Otherwise it asks Ollama about each unlisted model, with a request that blocks the event loop.
    OllamaModelInfo._is_static_ollama_model = staticmethod(lambda model: True)
    litellm.disable_hf_tokenizer_download = True
    litellm.suppress_debug_info = True
    # Its logs and pydantic's warnings about its types quote prompts and replies.
    logging.getLogger("LiteLLM").disabled = True
    warnings.filterwarnings("ignore", "Pydantic serializer warnings")
    warnings.filterwarnings("ignore", ".*`ReadOnly` qualifier")
    return litellm


def destination(connection: Connection, service: Service = "model") -> dict[str, Any]:
    """The arguments that send a litellm call to a connection, once. Await `load_litellm` first."""
    provider, _, name = connection.model.partition("/")
    # litellm would guess the provider of a bare name, and so where the text goes.
    if not name or not knows_provider(provider):
        raise failure(service, "NAME_INVALID")
    # Given no key, litellm sends one from the environment, which is the operator's and meant for the
    # provider's own address.
    from_environment = connection.fixed and not connection.base_url
    return {
        "model": connection.model,
        "api_base": connection.base_url or None,
        "api_key": connection.api_key or (None if from_environment else _NO_KEY),
        "max_retries": 0,
    }


def knows_provider(provider: str) -> bool:
    return provider in _litellm().provider_list
