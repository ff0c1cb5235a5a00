"""What holds for either database and either object store. --stores chooses which."""

import asyncio
import io
import os
import secrets
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import Column, Integer, MetaData, Table, Text, insert, inspect, select, update

from classmesh.admin.stores import packages, unconnected
from classmesh.platform.database import Database, schema
from classmesh.platform.database.address import parse_address
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.objects import Objects
from classmesh.platform.settings import Settings
from tests.support.stores import stores_for

notes = Table("notes", MetaData(), Column("id", Text, primary_key=True), Column("count", Integer))


@pytest.fixture
async def replicas(tmp_path):
    chosen = Settings(data=tmp_path, **await stores_for(tmp_path))
    async with unconnected(chosen) as first, unconnected(chosen) as second:
        async with first.part(Database).write() as db:
            await db.run_sync(notes.create)
        yield first, second


async def test_writes_about_one_thing_take_turns_with_each_other_and_with_unnamed_ones(replicas):
    async def add_one(mesh, *about):
        async with mesh.part(Database).write(*about) as db:
            count = await db.scalar(select(notes.c.count))
            await db.execute(
                update(notes).values(count=count + 1) if count else insert(notes).values(("a", 1))
            )

    await asyncio.gather(
        *(add_one(m, *about) for _ in range(8) for m in replicas for about in ("a", "a", ""))
    )
    async with replicas[0].part(Database).read() as db:
        assert await db.scalar(select(notes.c.count)) == 48


async def test_a_read_sees_one_moment_and_a_failed_write_leaves_nothing(replicas):
    first, second = (mesh.part(Database) for mesh in replicas)
    async with first.read() as db:
        assert not (await db.execute(select(notes))).all()
        async with second.write("a") as other:
            await other.execute(insert(notes), [{"id": "nul\0here"}, {"id": "😀"}])
        assert not (await db.execute(select(notes))).all()
    with pytest.raises(FileNotFoundError):
        async with first.write("a") as db:
            await db.execute(insert(notes).values(id="lost"))
            raise FileNotFoundError
    async with first.read() as db:
        assert set(await db.scalars(select(notes.c.id))) == {"nul\ufffdhere", "😀"}
        assert await db.scalar(select(notes.c.id).filter_by(id="nul\0here"))


async def test_replicas_that_start_together_apply_each_migration_once(tmp_path):
    chosen = Settings(data=tmp_path, **await stores_for(tmp_path))
    async with unconnected(chosen) as first, unconnected(chosen) as second:
        await first.part(Database).check()
        for package in packages():
            applied = await asyncio.gather(*(m.part(Database).migrate(package) for m in (first, second) * 2))
            assert sorted(applied) == [[], [], [], schema.revisions(package)]


async def test_older_code_accepts_only_a_newer_schema_that_suits_it(replicas, tmp_path, monkeypatch):
    package, database = f"release_{secrets.token_hex(4)}", replicas[0].part(Database)
    (folder := tmp_path / package / "migrations").mkdir(parents=True)
    (folder.parent / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)

    def release(*suits):
        for file in folder.glob("*.py"):
            file.unlink()
        for number, flag in enumerate(suits, 1):
            (folder / f"r{number}.py").write_text(
                f"import sqlalchemy as sa\nfrom alembic import op\nsuits_older_code = {flag}\n"
                f"revision, down_revision = '{number}', {str(number - 1) if number > 1 else None!r}\n"
                f"def upgrade(): op.create_table('t{number}', sa.Column('id', sa.Text))\n"
            )
        schema._scripts.cache_clear()
        return database.migrate(package)

    assert await release(False, True) == ["1", "2"]
    assert await release(False) == []
    assert await release(False, True, False) == ["3"]
    with pytest.raises(ClassmeshError, match=r"newer Classmesh .* revision 3") as refused:
        await release(False, True)
    assert not refused.value.retryable
    async with database.read() as db:
        assert await db.run_sync(lambda sync: inspect(sync).has_table("t3"))
    del sys.modules[package]


async def test_objects_are_kept_by_school_and_read_in_ranges(replicas):
    first, second = (mesh.part(Objects) for mesh in replicas)
    with pytest.raises(ClassmeshError) as missing:
        await first.get("a", "0" * 64 + ".bin")
    assert missing.value.code == Code.NOT_FOUND

    # Large enough to be sent to S3 in parts.
    content = os.urandom(6 << 20)
    ids = await asyncio.gather(first.put("a", content, "bin"), second.put("a", io.BytesIO(content), "bin"))
    (name,), empty = set(ids), await first.put("b", b"", "txt")
    assert await second.get("a", name) == content
    assert await second.get("b", empty) == b""
    for start, end in [(0, 1), (5, 300_000), (6_000_000, None), (7, 7), (9, 7 << 20), (7 << 20, None)]:
        assert b"".join([chunk async for chunk in second.read("a", name, start, end)]) == content[start:end]
    assert sorted([each async for each in first.listing()]) == [("a", name, 6 << 20), ("b", empty, 0)]

    await first.delete("b", empty)
    for school_id, media_id in [("b", name), ("b", empty), ("b/../a", name), ("a", f"../a/{name}")]:
        with pytest.raises(ClassmeshError) as missing:
            await second.size(school_id, media_id)
        assert missing.value.code == Code.NOT_FOUND
    await first.check()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("@:/?#&=[] ,\\é$a1", min_size=1))
def test_a_password_needs_no_escaping(password):
    address = parse_address(f" postgres://me@site:{password}@db:5432/school?sslmode=require\n")
    assert (address.user, address.password) == ("me@site", password)
    assert address.dsn == "postgresql://db:5432/school?sslmode=require"


def test_other_forms_of_address():
    assert parse_address("postgresql+psycopg://u:a%40b@[::1]:1,two/d?connect_timeout=5").password == "a@b"
    assert parse_address("postgresql://u:x@one/d", "100%41\n").password == "100%41"
    assert parse_address("postgresql:///d?host=/run&password=p").dsn == "postgresql:///d?host=%2Frun"
    for wrong in ("mysql://u:hunter2@db/d", "host=db password=hunter2", "postgres://u:hunter2/d"):
        with pytest.raises(ClassmeshError, match="must look like") as refused:
            parse_address(wrong)
        assert "hunter2" not in refused.value.message
