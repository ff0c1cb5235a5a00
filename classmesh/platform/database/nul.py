"""PostgreSQL cannot hold U+0000 in text. Both databases store U+FFFD instead, so that data can move."""

from typing import Any

from sqlalchemy import event
from sqlalchemy.ext.asyncio import AsyncEngine


def replace_nul(engine: AsyncEngine) -> None:
    @event.listens_for(engine.sync_engine, "before_cursor_execute", retval=True)
    def replace(_db: Any, _cursor: Any, sql: str, values: Any, _context: Any, _many: bool) -> tuple[str, Any]:
        return sql, [_row(row) for row in values] if isinstance(values, list) else _row(values)


def _row(values: tuple[object, ...]) -> tuple[object, ...]:
    return tuple([value.replace("\0", "\ufffd") if isinstance(value, str) else value for value in values])
