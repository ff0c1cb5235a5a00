"""PostgreSQL and MinIO going away, and settings that are wrong."""

import asyncio

import pytest
from pydantic import SecretStr
from sqlalchemy import text

from classmesh.admin.stores import unconnected
from classmesh.platform.database import Database, postgres
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.mesh import running
from classmesh.platform.objects import Objects, s3
from classmesh.platform.settings import Settings
from tests.cluster.parts import PASSWORD, Minio, Postgres
from tests.support.meshes import broker
from tests.support.stores import stores_for


@pytest.fixture(scope="module")
async def parts():
    async with Postgres() as database, Minio() as store:
        yield database, store


@pytest.fixture
async def mesh(parts, tmp_path, monkeypatch):
    monkeypatch.setattr(postgres, "_STATEMENT_S", 3)
    monkeypatch.setattr(s3, "_SILENCE_S", 4)
    values = await parts[0].new_database() | parts[1].new_bucket()
    async with unconnected(Settings(data=tmp_path / "unused", **values)) as mesh:
        yield mesh
    assert not mesh.settings.data.exists()


async def all_unavailable(work, reason):
    async with asyncio.timeout(40):
        errors = await asyncio.gather(*(work() for _ in range(25)), return_exceptions=True)
    for error in errors:
        assert isinstance(error, ClassmeshError), repr(error)
        assert (error.code, error.reason, error.retryable) == (Code.UNAVAILABLE, reason, True)


async def survives(part, work, reason):
    async def all_work():
        await asyncio.gather(*(work() for _ in range(25)))

    await all_work()
    # Pooled connections from before a restart cost no call.
    await part.restart()
    await all_work()
    await part.kill()
    await all_unavailable(work, reason)
    await part.start()
    await all_work()
    with part.frozen():
        await all_unavailable(work, reason)
    await all_work()


async def test_the_database_comes_back(parts, mesh):
    async def write():
        async with mesh.part(Database).write(str(id(asyncio.current_task()))) as db:
            await db.execute(text("SELECT 1"))

    await survives(parts[0], write, "DATABASE_UNAVAILABLE")


async def test_the_object_store_comes_back(parts, mesh):
    async def put_and_get():
        objects = mesh.part(Objects)
        assert await objects.get("a", await objects.put("a", b"words", "txt")) == b"words"

    await survives(parts[1], put_and_get, "OBJECTS_UNAVAILABLE")


@pytest.mark.parametrize("kill", [False, True])
async def test_a_write_cut_off_by_a_restart_is_not_acknowledged(parts, mesh, kill):
    with pytest.raises(ClassmeshError, match="database is not answering"):
        async with mesh.part(Database).write() as db:
            await db.execute(text("CREATE TABLE lost (id int)"))
            await parts[0].restart(kill=kill)
    async with mesh.part(Database).read() as db:
        assert await db.scalar(text("SELECT to_regclass('lost')")) is None


async def test_a_stalled_replica_holds_up_only_its_own_thing_and_not_for_long(mesh, monkeypatch):
    monkeypatch.setattr(postgres, "_IDLE_MS", 1000)
    database = mesh.part(Database)
    with pytest.raises(ClassmeshError, match="database is not answering"):
        async with database.write("lesson"):
            async with database.write("another") as db:
                waiting = await db.scalar(text("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"))
            async with database.write("lesson"):
                pass
    assert waiting == 4


async def test_services_wait_for_the_database_and_leave_the_data_folder_alone(parts, tmp_path):
    values = await parts[0].new_database() | parts[1].new_bucket()

    async def start(settings):
        async with running(settings.model_copy(update={"data": tmp_path / "unused"}), ["school", "storage"]):
            pass

    async with broker(tmp_path, **values) as settings:
        await parts[0].stop()
        starting = asyncio.gather(start(settings), start(settings))
        assert not (await asyncio.wait([starting], timeout=1))[0]
        await parts[0].start()
        await starting
    assert not (tmp_path / "unused").exists()


async def test_a_pasted_address_works_and_wrong_settings_name_their_cause(tmp_path):
    good = await stores_for(tmp_path)
    url = good["database_url"].get_secret_value()
    pasted = url.replace("postgresql://classmesh", f"postgres://classmesh:{PASSWORD}")

    async def check(part, **changes):
        async with unconnected(Settings(**good | changes)) as mesh:
            await mesh.part(part).check()

    await check(Database, database_url=f"{pasted}?sslmode=prefer&connect_timeout=5", database_password="")
    for part, changes, cause in [
        (Database, {"database_password": SecretStr("wrong")}, "user or password"),
        (Database, {"database_url": f"{url}x"}, "does not exist"),
        (Database, {"database_url": f"{url}?sslmode=require"}, "does not offer TLS"),
        (Database, {"database_url": f"{url}?sslmode=yes"}, "sslmode"),
        (Database, {"database_url": f"{url}?sslmode=verify-ca&sslrootcert={tmp_path}/no.pem"}, "certificate"),
        (Database, {"database_url": f"{url}?schema=public"}, '"schema"'),
        (Objects, {"s3_secret_key": "wrong"}, "S3_SECRET_KEY"),
        (Objects, {"s3_access_key": "wrong"}, "S3_ACCESS_KEY"),
        (Objects, {"s3_access_key": ""}, "S3_ACCESS_KEY"),
        (Objects, {"s3_bucket": "Not Allowed"}, "bucket name"),
        (Objects, {"s3_endpoint": good["s3_endpoint"] + "/bucket"}, "path"),
        (Objects, {"s3_endpoint": good["s3_endpoint"].removeprefix("http://")}, "http://"),
    ]:
        with pytest.raises(ClassmeshError, match=cause) as refused:
            await check(part, **changes)
        assert not refused.value.retryable
