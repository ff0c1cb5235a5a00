"""The scripted model in the test's own process, with a record of its requests and faults on demand.

async with scripted_model() as model, mesh_of(folder, *services, **model.settings) as mesh:
    model.fault("narration of scene 4 ", status=500, times=3)
"""

import asyncio
from collections.abc import Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web
from pydantic import SecretStr

from bench.model.prompt import Prompt, load_lesson
from bench.model.server import TRANSCRIPT, ScriptedModel, closing_events, completion, refusal, text_events
from bench.model.speech import hum


@dataclass
class Request:
    # "chat", "speech" or "transcription".
    kind: str
    body: dict
    headers: dict
    # Every message's content, or the words to be spoken.
    text: str
    hung_up: bool = False


@dataclass
class Fault:
    # Text that a request holds, or a function of the Request.
    match: str | Callable = ""
    kind: str = "chat"
    # How many requests it strikes; None for all, until `clear`.
    times: int | None = 1
    status: int = 0
    retry_after: float | None = None
    message: str = "A scripted fault."
    # Replaces the reply: text, or a function of the scripted reply. For speech, bytes.
    text: str | bytes | Callable | None = None
    # Drops the connection after this many characters (for speech, bytes).
    cut: int | None = None
    # Waits after this many characters, until `release` is set.
    stall: int | None = None
    finish_reason: str = "stop"
    hits: int = 0
    struck: asyncio.Event = field(default_factory=asyncio.Event)
    release: asyncio.Event = field(default_factory=asyncio.Event)

    def strikes(self, request):
        if request.kind != self.kind or (self.times is not None and self.hits >= self.times):
            return False
        return self.match(request) if callable(self.match) else self.match in request.text

    def replaced(self, reply):
        if self.text is None:
            return reply
        return self.text(reply) if callable(self.text) else self.text


class FaultyModel(ScriptedModel):
    def __init__(self, lesson):
        super().__init__(lesson)
        self.url = ""
        self.requests = []
        self.faults = []

    @property
    def settings(self):
        """Settings that point the model, the voice and recognition here."""
        return {
            "model": "openai/scripted",
            "model_base_url": self.url,
            "model_api_key": SecretStr("scripted-key"),
            "voice": "openai/scripted-voice",
            "voice_base_url": self.url,
            "voice_api_key": SecretStr("scripted-key"),
            "recognition": "openai/scripted-ear",
            "recognition_base_url": self.url,
            "recognition_api_key": SecretStr("scripted-key"),
        }

    def fault(self, match="", **how):
        """Adds a Fault. The earliest that strikes a request wins."""
        self.faults.append(fault := Fault(match, **how))
        return fault

    def clear(self):
        """Ends every fault, and lets stalled replies go on."""
        for fault in self.faults:
            fault.release.set()
        self.faults.clear()

    def asked(self, text="", kind="chat"):
        return [request for request in self.requests if request.kind == kind and text in request.text]

    async def chat(self, request):
        prompt = Prompt(await request.json(), self.lesson)
        seen, fault = self._record("chat", request, prompt.body, prompt.text)
        if not fault:
            return await super().chat(request)
        if fault.status:
            return _refusal(fault)
        text = fault.replaced(self.answer(prompt))
        if not prompt.body.get("stream"):
            body = completion(prompt, text, fault.finish_reason).body
            return await _send(request, seen, fault, "application/json", body, bytes, b"")
        closing = b"".join(closing_events(prompt, text, fault.finish_reason))
        return await _send(
            request, seen, fault, "text/event-stream", text, lambda part: b"".join(text_events(part)), closing
        )

    async def speech(self, request):
        body = await request.json()
        seen, fault = self._record("speech", request, body, body["input"])
        if not fault:
            return await super().speech(request)
        if fault.status:
            return _refusal(fault)
        # A WAV file states its length, so a cut shows.
        audio = fault.replaced(hum(body["input"], "wav"))
        return await _send(request, seen, fault, "audio/wav", audio, bytes, b"")

    async def transcription(self, request):
        form = dict(await request.post())
        _, fault = self._record("transcription", request, form | {"file": form["file"].file.read()}, "")
        if not fault:
            return await super().transcription(request)
        return _refusal(fault) if fault.status else web.json_response({"text": fault.replaced(TRANSCRIPT)})

    def _record(self, kind, request, body, text):
        self.requests.append(seen := Request(kind, body, dict(request.headers), text))
        if fault := next((fault for fault in self.faults if fault.strikes(seen)), None):
            fault.hits += 1
            fault.struck.set()
        return seen, fault


def _refusal(fault):
    response = refusal(fault.status, fault.message)
    if fault.retry_after is not None:
        response.headers["Retry-After"] = f"{fault.retry_after:g}"
    return response


async def _send(request, seen, fault, content_type, reply, encode, closing):
    response = web.StreamResponse(headers={"Content-Type": content_type})
    pause = next((at for at in (fault.cut, fault.stall) if at is not None), len(reply))
    try:
        await response.prepare(request)
        await response.write(encode(reply[:pause]))
        if fault.stall is not None:
            await fault.release.wait()
        if fault.cut is not None:
            request.transport.close()
        else:
            await response.write_eof(encode(reply[pause:]) + closing)
    except (asyncio.CancelledError, ConnectionResetError):
        seen.hung_up = True
        raise
    return response


@asynccontextmanager
async def scripted_model(lesson=None):
    """Yields a FaultyModel on a free loopback port. `lesson` is a dict shaped like bench/lesson.json."""
    model = FaultyModel(lesson or load_lesson())
    runner = web.AppRunner(model.app(), handler_cancellation=True, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        model.url = f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
        yield model
    finally:
        model.clear()
        await runner.cleanup()
