"""PostgreSQL, with advisory locks in the place of SQLite's single writer."""

import asyncio
import hashlib
import ssl
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from functools import partial
from typing import Any

import asyncpg
from sqlalchemy import NullPool, exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from classmesh.platform.database.address import parse_address
from classmesh.platform.database.nul import replace_nul
from classmesh.platform.errors import ClassmeshError, Code, invalid
from classmesh.platform.settings import Settings
from classmesh.platform.telemetry import log

_CONNECT_S = 3
_STATEMENT_S = 10
# The server ends the transaction of a replica that has frozen or vanished, which frees its locks.
_IDLE_MS = 5000
_LIMIT_IDLING = "SELECT set_config('idle_in_transaction_session_timeout', $1, true)"
# A pair of numbers, so it is no other lock's single number. Named writes share it; the rest take it whole.
_EVERYTHING = "1668050803, 0"
_WRITE_ALONE = f"{_LIMIT_IDLING}, pg_advisory_xact_lock({_EVERYTHING})"
_WRITE_ABOUT = f"{_LIMIT_IDLING}, pg_advisory_xact_lock_shared({_EVERYTHING}), pg_advisory_xact_lock($2)"
# Lost connection, read-only after failover, idled out, deadlock, no resources, lock wait, shutdown, I/O.
_PASSING_STATES = ("08", "25006", "25P03", "40", "53", "55P03", "57", "58")
_LOST = (
    OSError,
    exc.TimeoutError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.TargetServerAttributeNotMatched,
)


class _Connection(asyncpg.Connection):  # type: ignore[misc]
    async def close(self, *, timeout: float | None = None) -> None:  # noqa: ASYNC109
        # After a timeout the driver first waits, without limit, for the server to confirm a cancellation.
        try:
            await asyncio.wait_for(super().close(), 1)
        except TimeoutError:
            self.terminate()


class Postgres:
    def __init__(self, settings: Settings) -> None:
        self._address = parse_address(
            settings.database_url.get_secret_value(), settings.database_password.get_secret_value()
        )
        self.place = self._address.place
        pooled = self._engine(
            _STATEMENT_S, pool_size=settings.database_connections, max_overflow=0, pool_timeout=_STATEMENT_S
        )
        self._writers = {False: pooled, True: self._engine(None, poolclass=NullPool)}
        self._readers = {
            patient: engine.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
            for patient, engine in self._writers.items()
        }

    def read(self, patient: bool) -> AbstractAsyncContextManager[AsyncConnection]:
        return self._transaction(self._readers[patient], _LIMIT_IDLING, _idle_limit(patient))

    def write(self, about: tuple[str, ...], patient: bool) -> AbstractAsyncContextManager[AsyncConnection]:
        if not about:
            return self._transaction(self._writers[patient], _WRITE_ALONE, _idle_limit(patient))
        key = int.from_bytes(hashlib.sha256("\0".join(about).encode()).digest()[:8], signed=True)
        return self._transaction(self._writers[patient], _WRITE_ABOUT, _idle_limit(patient), key)

    async def close(self) -> None:
        await self._writers[False].dispose()

    def _engine(self, statement_seconds: float | None, **pool: Any) -> AsyncEngine:
        engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=partial(self._connect, statement_seconds),
            # Whatever the server's default: a write must see what was committed while it waited for its lock.
            isolation_level="READ COMMITTED",
            hide_parameters=True,
            **pool,
        )
        replace_nul(engine)
        return engine

    async def _connect(self, statement_seconds: float | None) -> Any:
        try:
            return await asyncpg.connect(
                self._address.dsn,
                user=self._address.user,
                password=self._address.password,
                timeout=_CONNECT_S,
                command_timeout=statement_seconds,
                connection_class=_Connection,
            )
        except asyncpg.InvalidPasswordError:
            cause = "It refused the user or password. Give a password with % in CLASSMESH_DATABASE_PASSWORD."
        except asyncpg.PostgresError as error:
            if error.sqlstate.startswith(_PASSING_STATES):
                raise self._unavailable(error) from error
            cause = f"It says: {error.args[0]}. Check CLASSMESH_DATABASE_URL."
        except (ssl.SSLCertVerificationError, asyncpg.ClientConfigurationError) as error:
            cause = f"{str(error).splitlines()[0]}. Check CLASSMESH_DATABASE_URL."
        except _LOST as error:
            if "rejected SSL upgrade" in str(error):
                cause = "It does not offer TLS, which the sslmode in CLASSMESH_DATABASE_URL asks for."
            elif isinstance(error, FileNotFoundError | PermissionError) and "ssl" in self._address.dsn:
                cause = "A certificate or key that CLASSMESH_DATABASE_URL names cannot be read."
            else:
                raise self._unavailable(error) from error
        raise ClassmeshError(
            Code.FAILED_PRECONDITION, "DATABASE_REFUSED", f"Cannot use the database. {cause}"
        )

    @asynccontextmanager
    async def _transaction(
        self, engine: AsyncEngine, opening: str, *values: object
    ) -> AsyncIterator[AsyncConnection]:
        async def begin(stack: AsyncExitStack) -> AsyncConnection:
            connection = await stack.enter_async_context(engine.begin())
            await connection.exec_driver_sql(opening, values)
            return connection

        try:
            async with AsyncExitStack() as stack:
                try:
                    connection = await begin(stack)
                except exc.DBAPIError as error:
                    if not error.connection_invalidated:
                        raise
                    # The connection dated from before a restart, and the pool has now dropped all such.
                    await stack.__aexit__(type(error), error, None)
                    connection = await begin(stack)
                yield connection
        except exc.DBAPIError as error:
            state = getattr(error.orig, "sqlstate", None) or ""
            if error.connection_invalidated or state.startswith(_PASSING_STATES):
                raise self._unavailable(error) from error
            if state.startswith("22"):
                raise invalid("BAD_VALUE", "A value is too long or too large to store.") from error
            if state == "42501":
                message = "The database user lacks a privilege. Make it the owner of the database."
                raise ClassmeshError(Code.FAILED_PRECONDITION, "DATABASE_REFUSED", message) from error
            raise
        except _LOST as error:
            # A file that the block itself failed to read or write is no fault of the database's.
            if isinstance(error, OSError) and not isinstance(error, ConnectionError | TimeoutError):
                raise
            raise self._unavailable(error) from error

    def _unavailable(self, error: Exception) -> ClassmeshError:
        log.warning("database unavailable", error=type(getattr(error, "orig", error)).__name__)
        message = "The database is not answering. Try again shortly."
        return ClassmeshError(Code.UNAVAILABLE, "DATABASE_UNAVAILABLE", message)


def _idle_limit(patient: bool) -> str:
    return str(0 if patient else _IDLE_MS)
