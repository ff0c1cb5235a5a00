"""What a backup holds, in order: manifest.json, tables/NAME/N.jsonl.gz, objects/SCHOOL/MEDIA_ID."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, TypeAdapter
from sqlalchemy import JSON, MetaData, Table, create_engine, event

from classmesh.platform.database import schema

FORMAT = 1
MANIFEST = "manifest.json"
# A table is cut into parts of about this size. A row is never cut, so a reader allows for more.
PART_BYTES = 4 << 20
LARGEST_PART = 64 << 20
OBJECTS_AT_ONCE = 16
# Larger objects pass through TMPDIR.
SPOOL_BYTES = 4 << 20

_ROWS = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", ser_json_inf_nan="constants")


class Manifest(BaseModel):
    format: int
    release: str
    time: datetime
    # By package.
    revisions: dict[str, str]


@dataclass
class Totals:
    rows: int = 0
    objects: int = 0
    object_bytes: int = 0
    warnings: list[str] = field(default_factory=list)


def tables_at(revisions: dict[str, str]) -> MetaData:
    """The tables that these revisions make, found by running their migrations in memory."""
    metadata, engine = MetaData(), create_engine("sqlite://")

    @event.listens_for(metadata, "column_reflect")
    def for_either_database(_inspector: object, _table: Table, column: dict[str, Any]) -> None:
        kind = column["type"].as_generic()
        column["type"] = JSON(none_as_null=True) if isinstance(kind, JSON) else kind

    with engine.begin() as connection:
        for package, revision in revisions.items():
            schema.upgrade(connection, package, revision)
        bookkeeping = {schema.floors.name, *map(schema.version_table, revisions)}
        metadata.reflect(connection, only=lambda name, _: name not in bookkeeping)
    engine.dispose()
    return metadata


def row_codec(table: Table) -> TypeAdapter[tuple[Any, ...]]:
    """A row is a JSON array, in the order of the table's columns."""
    kinds = [Any if isinstance(each.type, JSON) else each.type.python_type | None for each in table.columns]
    return TypeAdapter(tuple[*kinds], config=_ROWS)  # type: ignore[valid-type]
