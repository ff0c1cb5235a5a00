"""Pages of rows, newest first."""

from typing import Annotated, Any, NamedTuple

from pydantic import Field
from sqlalchemy import Row, Select, Table, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from classmesh.platform.paging import page_key, page_size, page_token


class _Key(NamedTuple):
    create_time: Annotated[int, Field(ge=0, lt=2**63)]
    id: Annotated[str, Field(pattern=r"^[\w-]{1,64}$")]


async def newest_first(
    db: AsyncConnection, table: Table, query: Select[Any], requested: int, token: str
) -> tuple[list[Row[Any]], str]:
    """One page of a query on a table that has a create_time and an id, and the next page's token."""
    size = page_size(requested)
    if token:
        query = query.where(tuple_(table.c.create_time, table.c.id) < page_key(token, _Key))
    rows = list(
        await db.execute(query.order_by(table.c.create_time.desc(), table.c.id.desc()).limit(size + 1))
    )
    last = rows[size - 1] if len(rows) > size else None
    return rows[:size], page_token((last.create_time, last.id)) if last else ""
