"""One streamed request through litellm. Retries, deadlines and filters are built on top of this."""

from collections.abc import AsyncGenerator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import httpx

from classmesh.platform.models.failures import provider_error
from classmesh.platform.models.library import destination, load_litellm
from classmesh.v1.school_service_pb2 import Connection

Message = Mapping[str, str]

# Only connecting is limited here. Silence has deadlines of its own.
_TIMEOUT = httpx.Timeout(86400, connect=5)
# Ollama's default is smaller than a scene's prompt, and it drops the excess without a word.
_OLLAMA_CONTEXT = 16384


@dataclass(frozen=True)
class Request:
    connection: Connection
    messages: Sequence[Message]
    schema: Mapping[str, Any] | None = None
    max_tokens: int | None = None
    effort: str = ""
    asks_usage: bool = True


class Piece(NamedTuple):
    text: str = ""
    reasoning: bool = False
    # The provider's own reason for ending, in OpenAI's words. A stream that just ends has none.
    finish: str = ""
    # Input and output tokens.
    usage: tuple[int, int] | None = None


async def pieces(request: Request, client: object = None) -> AsyncGenerator[Piece, None]:
    """Raises only ClassmeshError. Closing the generator closes the connection."""
    litellm = await load_litellm()
    arguments = destination(request.connection) | _options(request)
    if request.connection.model.startswith("ollama"):
        arguments["num_ctx"] = _OLLAMA_CONTEXT
    if request.connection.model.startswith(("zai/", "bigmodel/")):
        # These routes otherwise drop max_retries=0, and retry beneath our own retries.
        arguments["allowed_openai_params"] = ["max_retries"]
    try:
        stream = await litellm.acompletion(**arguments, client=client, stream=True, timeout=_TIMEOUT)
        async with stream:
            async for chunk in stream:
                if usage := getattr(chunk, "usage", None):
                    yield Piece(usage=(usage.prompt_tokens, usage.completion_tokens))
                for choice in chunk.choices:
                    reasoning = bool(getattr(choice.delta, "reasoning_content", None))
                    # On some routes litellm makes up a "stop" for a stream that just ended.
                    real = choice.finish_reason and (
                        stream.received_finish_reason or stream.intermittent_finish_reason
                    )
                    yield Piece(choice.delta.content or "", reasoning, choice.finish_reason if real else "")
    except Exception as error:
        raise provider_error(error) from None


def _options(request: Request) -> dict[str, Any]:
    options: dict[str, Any] = {"messages": [dict(message) for message in request.messages]}
    if request.max_tokens:
        options["max_tokens"] = request.max_tokens
    if request.effort:
        options["reasoning_effort"] = request.effort
    if request.asks_usage:
        options["stream_options"] = {"include_usage": True}
    if request.schema:
        shape = {"name": "reply", "schema": request.schema}
        options["response_format"] = {"type": "json_schema", "json_schema": shape}
    return options
