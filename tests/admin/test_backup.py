import gzip
import io
import tarfile

import pytest
from pydantic import SecretStr
from sqlalchemy import insert, select

from classmesh.admin import contents
from classmesh.admin.archive import Reader, Writer
from classmesh.admin.backup import back_up
from classmesh.admin.restore import restore
from classmesh.admin.stores import packages, unconnected
from classmesh.platform.database import Database, schema
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.identity import FIRST_SCHOOL
from classmesh.platform.objects import Objects
from classmesh.platform.settings import Settings
from classmesh.v1.school_service_pb2 import Connection
from classmesh_school.connections import place
from classmesh_school.people import People
from classmesh_school.sealing import Seal
from classmesh_school.tables import connections
from tests.support.meshes import eventually
from tests.support.servers import Server
from tests.support.stores import stores_for

SECRET = "secret-key-of-the-source"


async def deployment(folder, secret=SECRET):
    return Settings(data=folder, secret_key=SecretStr(secret), **await stores_for(folder))


async def archive_of(settings):
    await back_up(settings, writer := Writer(out := io.BytesIO()), bus=False)
    writer.finish()
    return out.getvalue()


def members(data):
    with tarfile.open(fileobj=io.BytesIO(data)) as tar:
        return {each.name: tar.extractfile(each).read() for each in tar if each.name != "sha256"}


def packed(parts):
    writer = Writer(out := io.BytesIO())
    for name, content in parts.items():
        writer.add(name, content)
    writer.finish()
    return out.getvalue()


@pytest.fixture(scope="module")
async def old_backup(tmp_path_factory):
    """From a release that knew only each service's first migration."""
    settings = await deployment(tmp_path_factory.mktemp("source"))
    async with unconnected(settings) as mesh:
        database = mesh.part(Database)
        async with database.write() as db:
            for package in packages():
                await db.run_sync(schema.upgrade, package, schema.revisions(package)[0])
        await People(database).found_first_school("")
        model = Connection(model="openai/tutor")
        sealed = Seal(SECRET).close("sk-saved", f"{FIRST_SCHOOL} {place(model)}")
        async with database.write() as db:
            await db.execute(insert(connections).values((FIRST_SCHOOL, "model", model, sealed)))
        for number in range(20):
            await mesh.part(Objects).put(FIRST_SCHOOL, f"object {number}".encode(), "txt")
    return await archive_of(settings)


async def saved_key(settings):
    async with unconnected(settings) as mesh, mesh.part(Database).read() as db:
        assert not [package for package in packages() if await db.run_sync(schema.pending, package)]
        row = (await db.execute(select(connections))).one()
    seal = Seal(settings.secret_key.get_secret_value())
    return row.sealed_key and seal.open(row.sealed_key, f"{FIRST_SCHOOL} {place(row.connection)}")


@pytest.mark.parametrize(
    ("secret", "options", "key"),
    [
        (SECRET, {}, "sk-saved"),
        ("new", {"old_secret": SECRET}, "sk-saved"),
        ("new", {"drop_keys": True}, None),
    ],
)
async def test_an_older_backup_is_migrated_and_its_keys_follow(old_backup, tmp_path, secret, options, key):
    target = await deployment(tmp_path, secret)
    totals = await restore(target, Reader(io.BytesIO(old_backup)), **options)
    assert (totals.rows, totals.objects, bool(totals.warnings)) == (3, 20, key is None)
    assert await saved_key(target) == key
    with pytest.raises(ClassmeshError, match="not empty"):
        await restore(target, Reader(io.BytesIO(old_backup)), **options)


async def test_a_bad_archive_changes_nothing(old_backup, tmp_path, monkeypatch):
    monkeypatch.setattr(contents, "LARGEST_PART", 1 << 20)
    target, parts = await deployment(tmp_path / "data"), members(old_backup)
    people, last = "tables/people/1.jsonl.gz", list(parts)[-1]
    for data, cause in [
        (b"", "cut short"),
        (gzip.compress(old_backup), "compressed"),
        (old_backup[:-2048], "cut short"),
        (old_backup.replace(b'"time":"2', b'"time":"3'), "checksum"),
        (packed(parts | {last: b"other bytes"}), "object .* is damaged"),
        (packed(parts | {"objects/../../outside": b""}), "no part of a backup"),
        (packed(parts | {people: gzip.compress(b'["a"]\n')}), "rows of people"),
        (packed(parts | {people: gzip.compress(bytes(2 << 20))}), "is over"),
        (packed(parts | {"manifest.json": parts["manifest.json"].replace(b"0001", b"9999")}), "newer"),
    ]:
        with pytest.raises(ClassmeshError, match=cause):
            await restore(target, Reader(io.BytesIO(data)))
    with pytest.raises(ClassmeshError, match="another secret key"):
        await restore(target, Reader(io.BytesIO(old_backup)), old_secret="wrong")
    async with unconnected(target) as mesh, mesh.part(Database).read() as db:
        assert not [each async for each in mesh.part(Objects).listing()]
        assert await db.run_sync(schema.current, "classmesh_school") is None
    assert (await restore(target, Reader(io.BytesIO(old_backup)))).objects == 20


async def test_a_running_server_is_backed_up_with_its_classes(bare_server, tmp_path):
    async with bare_server.client() as client:
        lesson = await eventually(lambda: anext(client.lessons(), None))
        room = await client.start_class(lesson.id)
    await bare_server.cli("backup", file := tmp_path / "school.tar")
    assert file.stat().st_mode & 0o777 == 0o600
    events = [part for name, part in members(file.read_bytes()).items() if "room_events" in name]
    assert room.id.encode() in gzip.decompress(b"".join(events))
    assert "exists already" in (await bare_server.cli("backup", file, check=False)).sentence

    elsewhere = Server(tmp_path / "elsewhere")
    assert "No server has run" in (await elsewhere.cli("backup", "none.tar", check=False)).sentence
    assert not list(elsewhere.folder.iterdir())
    assert (await elsewhere.cli("restore", file, "--json")).lines[0]["rows"] > 3


async def test_a_database_that_was_only_migrated_can_be_restored(tmp_path):
    source = await deployment(tmp_path / "source")
    async with unconnected(source) as mesh:
        await mesh.part(Database).migrate("classmesh_school")
    totals = await restore(
        await deployment(tmp_path / "target"), Reader(io.BytesIO(await archive_of(source)))
    )
    assert totals == contents.Totals()
