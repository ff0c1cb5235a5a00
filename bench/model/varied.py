"""The scripted model with no two replies alike, so that no cache of clips hides work."""

import asyncio
import itertools
import json
import random
import re

from aiohttp import web

from bench.model.prompt import Json, Prompt, compact
from bench.model.server import ScriptedModel
from bench.model.speech import hum


class VariedModel(ScriptedModel):
    """Each spoken sentence ends with its reply's number. "Ponder N s" in a prompt delays by N on average."""

    def __init__(self, lesson: Json) -> None:
        super().__init__(lesson)
        self._numbers = itertools.count(1)
        self._random = random.Random(0)

    def answer(self, prompt: Prompt) -> str | None:
        text, mark = super().answer(prompt), f", take {next(self._numbers)}"

        def marked(speech: str) -> str:
            return re.sub(r"(?<=[a-z])(?=[.!?]( |$))", mark, speech)

        if text is None or not text.startswith("{"):
            return text and marked(text)
        reply = json.loads(text)
        if say := reply.get("say"):
            reply["say"] = marked(say) if isinstance(say, str) else [marked(beat) for beat in say]
        return compact(reply)

    async def chat(self, request: web.Request) -> web.StreamResponse:
        if delay := re.search(r"Ponder (\d+) s", await request.text()):
            await asyncio.sleep(self._random.uniform(0, 2 * int(delay[1])))
        return await super().chat(request)

    async def speech(self, request: web.Request) -> web.StreamResponse:
        # Objects are named by their hash, and hums of one length are the same but for these spare bytes.
        sound = hum((await request.json())["input"])[:-4] + self._random.randbytes(4)
        return web.Response(body=sound, content_type="audio/mpeg")
