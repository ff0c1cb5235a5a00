"""A loopback stand-in for model providers. It speaks the streams of OpenAI, Anthropic, Gemini and Ollama."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web


@dataclass
class Thought:
    """A reasoning token."""

    text: str


@dataclass
class Say:
    """A streamed reply. A part is text, a Thought, seconds to pause, or an event to wait for."""

    parts: list
    # "stop", "length", "" to end the stream with no reason, or "drop" to break the connection.
    finish: str = "stop"


@dataclass
class Refuse:
    status: int
    message: str = "Something went wrong."
    headers: dict = field(default_factory=dict)
    code: str = ""


@dataclass
class Seen:
    path: str
    headers: dict
    body: dict
    time: float
    hung_up: bool = False


def _sse(value, event=""):
    return (f"event: {event}\n" if event else "") + f"data: {json.dumps(value)}\n\n"


def _openai(part, finish):
    def chunk(choices, **more):
        return _sse(
            {"id": "1", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": choices}
            | more
        )

    if finish:
        usage = {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18}
        ending = chunk([{"index": 0, "delta": {}, "finish_reason": finish}])
        return ending + chunk([], usage=usage) + "data: [DONE]\n\n"
    if part is None:
        delta = {"role": "assistant", "content": ""}
    else:
        delta = {"reasoning_content": part.text} if isinstance(part, Thought) else {"content": part}
    return chunk([{"index": 0, "delta": delta, "finish_reason": None}])


def _anthropic(part, finish):
    def event(kind, **fields):
        return _sse({"type": kind, **fields}, kind)

    if finish:
        delta = {"stop_reason": {"stop": "end_turn", "length": "max_tokens"}[finish]}
        ending = event("message_delta", delta=delta, usage={"output_tokens": 7})
        return event("content_block_stop", index=0) + ending + event("message_stop")
    if part is None:
        message = {
            "id": "1",
            "role": "assistant",
            "content": [],
            "usage": {"input_tokens": 11, "output_tokens": 1},
        }
        block = event("content_block_start", index=0, content_block={"type": "text", "text": ""})
        return event("message_start", message=message) + block
    if isinstance(part, Thought):
        return event("content_block_delta", index=0, delta={"type": "thinking_delta", "thinking": part.text})
    return event("content_block_delta", index=0, delta={"type": "text_delta", "text": part})


def _gemini(part, finish):
    if finish:
        reason = {"stop": "STOP", "length": "MAX_TOKENS"}[finish]
        candidate = {"content": {"role": "model", "parts": [{"text": ""}]}, "finishReason": reason}
        usage = {"promptTokenCount": 11, "candidatesTokenCount": 7, "totalTokenCount": 18}
        return _sse({"candidates": [candidate], "usageMetadata": usage})
    if part is None:
        return ""
    piece = {"text": part.text, "thought": True} if isinstance(part, Thought) else {"text": part}
    return _sse({"candidates": [{"content": {"role": "model", "parts": [piece]}}]})


def _ollama(part, finish):
    if part is None and not finish:
        return ""
    said = {"thinking": part.text} if isinstance(part, Thought) else {"content": part or ""}
    line = {"model": "m", "message": {"role": "assistant", "content": ""} | said, "done": bool(finish)}
    ending = {"done_reason": finish, "prompt_eval_count": 11, "eval_count": 7} if finish else {}
    return json.dumps(line | ending) + "\n"


_FORMATS = {
    "/chat/completions": _openai,
    "/v1/messages": _anthropic,
    ":streamGenerateContent": _gemini,
    "/api/chat": _ollama,
}


class StandIn:
    def __init__(self):
        self.url = ""
        self.seen = []
        self._replies = []

    def will(self, *replies):
        """Forgets past requests and sets the next replies: text, Say, Refuse, or a function of the request's
        body that gives one of those. The last one repeats."""
        self.seen, self._replies = [], list(replies)

    async def handle(self, request):
        seen = Seen(
            request.path, dict(request.headers), await request.json(), asyncio.get_running_loop().time()
        )
        self.seen.append(seen)
        encode = next((encode for end, encode in _FORMATS.items() if request.path.endswith(end)), None)
        if encode is None:
            return web.Response(status=404)
        reply = self._replies.pop(0) if len(self._replies) > 1 else self._replies[0]
        reply = reply(seen.body) if callable(reply) else reply
        if isinstance(reply, Refuse):
            return web.json_response(
                {"error": {"message": reply.message, "code": reply.code}},
                status=reply.status,
                headers=reply.headers,
            )
        try:
            return await self._stream(request, encode, Say([reply]) if isinstance(reply, str) else reply)
        except (asyncio.CancelledError, ConnectionError):
            seen.hung_up = True
            raise

    async def _stream(self, request, encode, reply):
        kind = "application/x-ndjson" if encode is _ollama else "text/event-stream"
        response = web.StreamResponse(headers={"Content-Type": kind})
        await response.prepare(request)
        for part in [None, *reply.parts]:
            if isinstance(part, asyncio.Event):
                await part.wait()
            elif isinstance(part, float):
                await asyncio.sleep(part)
            elif data := encode(part, ""):
                await response.write(data.encode())
        if reply.finish == "drop":
            request.transport.close()
        elif reply.finish:
            await response.write(encode(None, reply.finish).encode())
        return response


@asynccontextmanager
async def stand_in():
    provider, app = StandIn(), web.Application()
    app.router.add_post("/{path:.*}", provider.handle)
    runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        provider.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        yield provider
    finally:
        await runner.cleanup()
