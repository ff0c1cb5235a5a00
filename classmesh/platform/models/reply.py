"""One reply from one model: its retries, its filter, and the check that it is whole."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, aclosing
from dataclasses import dataclass
from typing import Any

from opentelemetry.trace import Span

from classmesh.platform import metrics
from classmesh.platform.models import silence
from classmesh.platform.models.backoff import Backoff
from classmesh.platform.models.drafts import schema_note
from classmesh.platform.models.failures import ProviderError, failure
from classmesh.platform.models.habits import Habits
from classmesh.platform.models.silence import Watch
from classmesh.platform.models.thoughts import ThoughtFilter
from classmesh.platform.models.wire import Message, Request, pieces
from classmesh.v1.school_service_pb2 import Connection

# Reasoning is paid for out of max_tokens, which callers size for the answer alone.
_REASONING_TOKENS = 8192
# Ends a model that loops for ever. The longest scene is a small part of this.
_MOST_PIECES = 100_000


@dataclass
class Reply:
    connection: Connection
    habits: Habits
    messages: Sequence[Message]
    schema: Mapping[str, Any] | None
    max_tokens: int | None
    live: bool
    slot: Callable[[], AbstractAsyncContextManager[None]]
    span: Span
    use: str

    async def text(self, attempts: int | None = None) -> AsyncGenerator[str, None]:
        """Tries again until the first text, since what has been passed on cannot be taken back."""
        backoff = Backoff(live=self.live, attempts=attempts)
        habits, begun = self.habits, False
        refuses_schema, refuses_options = habits.refuses_schema, habits.refuses_options
        while True:
            request = self._request(refuses_schema, refuses_options)
            try:
                async with self.slot(), aclosing(self._attempt(request)) as texts:
                    async for text in texts:
                        begun = True
                        # Only a plainer request that works shows what was refused.
                        habits.refuses_schema |= refuses_schema
                        habits.refuses_options |= refuses_options
                        yield text
                return
            except ProviderError as error:
                metrics.count_error("model", error)
                if begun:
                    raise
                failed = error
            if failed.kind == "REQUEST_REFUSED" and request.schema:
                refuses_schema = True
            elif failed.kind == "REQUEST_REFUSED" and not refuses_options:
                refuses_options = True
            else:
                await backoff.wait(failed)

    def _meter(self, usage: tuple[int, int]) -> None:
        model = self.connection.model
        for direction, count in zip(("input", "output"), usage, strict=True):
            self.span.set_attribute(f"gen_ai.usage.{direction}_tokens", count)
            metrics.TOKENS.labels(model, self.use, direction).inc(count)
        if prices := self.habits.prices:
            metrics.COST.labels(model, self.use).inc(usage[0] * prices[0] + usage[1] * prices[1])
        else:
            metrics.UNPRICED_TOKENS.labels(model).inc(sum(usage))

    def _request(self, refuses_schema: bool, refuses_options: bool) -> Request:
        habits, messages = self.habits, list(self.messages)
        if self.schema and (refuses_schema or habits.ignores_schema):
            first = messages[0]
            messages[0] = {**first, "content": f"{first['content']}\n\n{schema_note(self.schema)}"}
        return Request(
            self.connection,
            messages,
            schema=None if refuses_schema else self.schema,
            max_tokens=self.max_tokens and self.max_tokens + (_REASONING_TOKENS if habits.reasons else 0),
            effort=habits.least_effort if self.live and not refuses_options else "",
            asks_usage=not refuses_options,
        )

    async def _attempt(self, request: Request) -> AsyncGenerator[str, None]:
        habits = self.habits
        watch = Watch(silence.LIVE) if self.live else Watch(silence.BATCH, habits.under_way)
        thoughts = ThoughtFilter(leading_only=self.schema is not None)
        finish, spoke, count = "", False, 0
        usage: tuple[int, int] | None = None
        habits.under_way.add(watch)
        try:
            async with aclosing(pieces(request)) as stream:
                while count < _MOST_PIECES and (piece := await watch.wait(anext(stream, None))):
                    count += 1
                    if count % 8 == 0:
                        # Pieces that have piled up are read without a pause, which would starve heartbeats.
                        await asyncio.sleep(0)
                    finish = piece.finish or finish
                    if piece.usage:
                        usage = piece.usage
                    if text := thoughts.feed(piece.text):
                        spoke = True
                        yield text
                    if piece.reasoning or thoughts.thinking:
                        habits.reasons = True
                    # After the yield, so that a slow reader is not taken for a silent model.
                    if piece.text or piece.reasoning:
                        watch.heard()
        except ProviderError as error:
            if error.kind == "UNAVAILABLE" and spoke:
                raise failure("model", "CUT_SHORT") from None
            raise
        finally:
            if usage:
                self._meter(usage)
            habits.under_way.discard(watch)
            watch.close()
        self.span.set_attribute("gen_ai.response.finish_reasons", [finish or "error"])
        if finish == "content_filter":
            raise failure("model", "DECLINED")
        if finish == "length" and not spoke:
            # Some providers show no sign of reasoning but the tokens that it used up.
            habits.reasons = True
        if finish == "length" or thoughts.thinking or (spoke and not finish):
            raise failure("model", "CUT_SHORT")
        if finish and (rest := thoughts.flush()):
            yield rest
        elif not spoke:
            raise failure("model", "EMPTY_REPLY")
