"""Models, the part that services call."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from enum import StrEnum
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from cachetools import LRUCache
from opentelemetry.trace import SpanKind
from pydantic import BaseModel

from classmesh.platform.connections import Connections
from classmesh.platform.identity import NO_SCHOOL
from classmesh.platform.limits import Limits
from classmesh.platform.mesh import Mesh
from classmesh.platform.models.drafts import D, compact_schema, fault_of, read_draft
from classmesh.platform.models.failures import ProviderError, failure
from classmesh.platform.models.habits import Habits, known_habits
from classmesh.platform.models.library import load_litellm
from classmesh.platform.models.reply import Reply
from classmesh.platform.models.warmup import warm_up
from classmesh.platform.models.wire import Message
from classmesh.platform.shares import model_limit
from classmesh.platform.telemetry import log, span
from classmesh.v1.school_service_pb2 import Connection

Schema = type[BaseModel] | Mapping[str, Any]

_ROUNDS = 3
_REPAIR = "That reply cannot be used:\n{}\n\nSend the whole JSON object again, corrected, and nothing else."
_PROBE = "This is a connection test. Reply with the single word OK."
# Where OpenTelemetry's name for a provider is not litellm's.
_PROVIDER_NAMES = {"gemini": "gcp.gemini", "vertex_ai": "gcp.vertex_ai", "bedrock": "aws.bedrock"}


class Use(StrEnum):
    """What a call is for."""

    OUTLINE = "outline"
    CAST = "cast"
    SCENE = "scene"
    AGENT = "agent"
    DIRECTOR = "director"
    SUMMARY = "summary"
    MARKING = "marking"
    TEST = "test"


class _Call(NamedTuple):
    school_id: str
    use: Use
    messages: Sequence[Message]
    live: bool
    schema: Schema | None
    max_tokens: int | None


class Models:
    def __init__(self, mesh: Mesh) -> None:
        self._connections = mesh.part(Connections)
        self._limits = mesh.part(Limits)
        self._limit = model_limit(settings := mesh.settings)
        self._fallback = Connection(
            model=settings.fallback_model,
            base_url=settings.fallback_model_base_url,
            api_key=settings.fallback_model_api_key.get_secret_value(),
        )
        self._habits: LRUCache[tuple[str, str], Habits] = LRUCache(1000)
        self._loaded = False

    async def load(self) -> None:
        if not self._loaded:
            self._loaded = True
            await warm_up()

    async def connected(self, school_id: str) -> bool:
        return bool((await self._connections.of(school_id)).model.model)

    @asynccontextmanager
    async def stream(
        self,
        school_id: str,
        use: Use,
        messages: Sequence[Message],
        *,
        live: bool = True,
        schema: Schema | None = None,
        max_tokens: int | None = None,
        model: str = "",
    ) -> AsyncIterator[AsyncIterator[str]]:
        """The reply's text as it comes, without reasoning. Leaving the block ends the request.

        Reading raises ClassmeshError, also after some text if the reply stalls or is cut short.
        `model` names another model of the same provider, so the school's key goes nowhere new.
        """
        connection = await self._connection(school_id)
        if model:
            name = f"{connection.model.partition('/')[0]}/{model}"
            connection = Connection(model=name, base_url=connection.base_url, api_key=connection.api_key)
        async with self._reply(
            connection, _Call(school_id, use, messages, live, schema, max_tokens)
        ) as reply:
            yield reply

    async def write(
        self,
        school_id: str,
        use: Use,
        messages: Sequence[Message],
        draft: type[D],
        *,
        check: Callable[[D], object] | None = None,
        live: bool = False,
        max_tokens: int | None = None,
    ) -> D:
        """A valid draft. A faulty one, or one for which `check` raises ValueError, goes back for repair."""
        connection = await self._connection(school_id)
        conversation, failed = messages, failure("model", "REPLY_UNREADABLE")
        for _ in range(_ROUNDS):
            parts = []
            try:
                call = _Call(school_id, use, conversation, live, draft, max_tokens)
                async with self._reply(connection, call) as reply:
                    async for part in reply:
                        parts.append(part)
            except ProviderError as error:
                # Until the first text, the reply has made its own retries.
                if not parts or error.kind != "CUT_SHORT":
                    raise
                failed = error
                continue
            text = "".join(parts)
            try:
                written = read_draft(text, draft)
                if check:
                    check(written)
                return written
            except ValueError as error:
                fault = fault_of(error)
            if not text.startswith("{") or "Field required" in fault:
                # No server that enforces the schema could have sent this.
                (await self._habits_of(connection)).ignores_schema = True
            log.info("asking a model to repair its reply", use=use.value)
            failed = failure("model", "REPLY_UNREADABLE")
            conversation = [
                *messages,
                {"role": "assistant", "content": text},
                {"role": "user", "content": _REPAIR.format(fault)},
            ]
        raise failed

    async def probe(self, connection: Connection) -> None:
        """Returns as soon as a connection, which need not be saved, gives some text."""
        messages = [{"role": "user", "content": _PROBE}]
        async with self._reply_from(
            connection, _Call(NO_SCHOOL, Use.TEST, messages, True, None, None), 2
        ) as reply:
            await anext(reply)

    async def _connection(self, school_id: str) -> Connection:
        connection = (await self._connections.of(school_id)).model
        if not connection.model:
            raise failure("model", "NOT_CONNECTED")
        return connection

    async def _habits_of(self, connection: Connection) -> Habits:
        key = connection.model, connection.base_url
        if key not in self._habits:
            catalogue = (await load_litellm()).model_cost
            self._habits.setdefault(key, known_habits(connection.model, catalogue))
        return self._habits[key]

    @asynccontextmanager
    async def _reply(self, connection: Connection, call: _Call) -> AsyncIterator[AsyncIterator[str]]:
        """From the school's model or, if that fails before its first word, from the operator's fallback."""
        async with AsyncExitStack() as stack:

            async def texts() -> AsyncGenerator[str, None]:
                spare = self._fallback.model and self._fallback != connection
                try:
                    # With somewhere else to go, a waiting learner should not sit through every retry.
                    first_try = self._reply_from(connection, call, 2 if spare and call.live else None)
                    reply = await stack.enter_async_context(first_try)
                    first = await anext(reply)
                except ProviderError as error:
                    # A content filter's refusal is an answer, not an outage.
                    if not spare or error.kind == "DECLINED":
                        raise
                    await stack.__aexit__(type(error), error, error.__traceback__)
                    log.warning("using the fallback model", reason=error.reason, use=call.use.value)
                    reply = await stack.enter_async_context(self._reply_from(self._fallback, call, None))
                    first = await anext(reply)
                yield first
                async for text in reply:
                    yield text

            async with aclosing(texts()) as reply:
                yield reply

    @asynccontextmanager
    async def _reply_from(
        self, connection: Connection, call: _Call, attempts: int | None
    ) -> AsyncIterator[AsyncIterator[str]]:
        school_id, use, messages, live, schema, max_tokens = call
        provider, _, name = connection.model.partition("/")
        attributes: dict[str, str | int] = {
            "gen_ai.operation.name": "chat",
            "gen_ai.provider.name": _PROVIDER_NAMES.get(provider, provider),
            "gen_ai.request.model": name,
            "gen_ai.output.type": "json" if schema else "text",
            "classmesh.model.use": use.value,
        }
        if max_tokens:
            attributes["gen_ai.request.max_tokens"] = max_tokens
        if host := urlsplit(connection.base_url).hostname:
            attributes["server.address"] = host
        shape = compact_schema(schema) if isinstance(schema, type) else schema
        habits = await self._habits_of(connection)
        with span(f"chat {name}", attributes, kind=SpanKind.CLIENT) as current:
            account = "model", provider, connection.base_url, connection.api_key
            slot = partial(self._limits.hold, account, self._limit, school_id, live=live)
            reply = Reply(connection, habits, messages, shape, max_tokens, live, slot, current, use.value)
            async with aclosing(reply.text(attempts)) as texts:
                yield texts
