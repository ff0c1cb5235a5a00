"""The OpenAI-compatible routes."""

from collections.abc import Iterator

from aiohttp import web

from bench.model.prompt import Json, Prompt, compact
from bench.model.responders import RESPONDERS
from bench.model.speech import hum

TRANSCRIPT = "Why do plants need light?"
_CHUNK_CHARS = 24
_HEAD = {"id": "chatcmpl-scripted", "created": 0, "model": "scripted"}


def refusal(status: int, message: str) -> web.Response:
    return web.json_response({"error": {"message": message, "type": "scripted"}}, status=status)


def _usage(prompt: Prompt, text: str) -> Json:
    asked, written = len(prompt.text) // 4, len(text) // 4
    return {"prompt_tokens": asked, "completion_tokens": written, "total_tokens": asked + written}


def completion(prompt: Prompt, text: str, finish_reason: str = "stop") -> web.Response:
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return web.json_response(
        _HEAD | {"object": "chat.completion", "choices": [choice], "usage": _usage(prompt, text)}
    )


def _event(**fields: object) -> bytes:
    return f"data: {compact(_HEAD | {'object': 'chat.completion.chunk'} | fields)}\n\n".encode()


def text_events(text: str) -> Iterator[bytes]:
    for start in range(0, len(text), _CHUNK_CHARS):
        delta = {"content": text[start : start + _CHUNK_CHARS]} | ({} if start else {"role": "assistant"})
        yield _event(choices=[{"index": 0, "delta": delta, "finish_reason": None}])


def closing_events(prompt: Prompt, text: str, finish_reason: str = "stop") -> Iterator[bytes]:
    yield _event(choices=[{"index": 0, "delta": {}, "finish_reason": finish_reason}])
    if (prompt.body.get("stream_options") or {}).get("include_usage"):
        yield _event(choices=[], usage=_usage(prompt, text))
    yield b"data: [DONE]\n\n"


class ScriptedModel:
    def __init__(self, lesson: Json) -> None:
        self.lesson = lesson

    def app(self) -> web.Application:
        app = web.Application(client_max_size=64 << 20)
        app.router.add_post("/v1/chat/completions", self.chat)
        app.router.add_post("/v1/audio/speech", self.speech)
        app.router.add_post("/v1/audio/transcriptions", self.transcription)
        return app

    def answer(self, prompt: Prompt) -> str | None:
        return next((text for respond in RESPONDERS if (text := respond(prompt)) is not None), None)

    async def chat(self, request: web.Request) -> web.StreamResponse:
        prompt = Prompt(await request.json(), self.lesson)
        if (text := self.answer(prompt)) is None:
            return refusal(400, f"The scripted model does not know this prompt: {prompt.text[:200]!r}")
        if not prompt.body.get("stream"):
            return completion(prompt, text)
        events = [*text_events(text), *closing_events(prompt, text)]
        return web.Response(body=b"".join(events), content_type="text/event-stream")

    async def speech(self, request: web.Request) -> web.StreamResponse:
        body = await request.json()
        kind = body.get("response_format", "mp3")
        return web.Response(
            body=hum(body["input"], kind), content_type="audio/mpeg" if kind == "mp3" else "audio/wav"
        )

    async def transcription(self, request: web.Request) -> web.StreamResponse:
        """Hears the same question in every recording."""
        if not isinstance((await request.post()).get("file"), web.FileField):
            return refusal(400, "A transcription needs a file.")
        return web.json_response({"text": TRANSCRIPT})
