"""Pays for litellm's first call, about half a second of imports and set-up, before anyone is waiting."""

from typing import Any

import httpx

from classmesh.platform.models.library import load_litellm
from classmesh.platform.models.wire import Request, pieces
from classmesh.v1.school_service_pb2 import Connection

_REPLY = (
    'data: {"id":"0","object":"chat.completion.chunk","created":0,"model":"warm-up",'
    '"choices":[{"index":0,"delta":{"content":"."},"finish_reason":"stop"}]}\n\ndata: [DONE]\n\n'
)


async def warm_up() -> None:
    """Runs one call against a transport that answers from memory."""
    await load_litellm()
    from openai import AsyncOpenAI

    connection = Connection(model="openai/warm-up", base_url="http://warm-up.invalid/v1", api_key="none")
    transport = httpx.MockTransport(lambda _: httpx.Response(200, text=_REPLY))
    http: Any = httpx.AsyncClient(transport=transport)
    async with http:
        client = AsyncOpenAI(base_url=connection.base_url, api_key=connection.api_key, http_client=http)
        async for _ in pieces(Request(connection, [{"role": "user", "content": "."}]), client):
            pass
