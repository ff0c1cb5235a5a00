import asyncio
from contextlib import AsyncExitStack

import pytest
from pydantic import SecretStr

from classmesh.bus.v1.school_pb2 import (
    AuthenticateRequest,
    GetConnectionsRequest,
    ListSchoolsRequest,
    ListSchoolsResponse,
)
from classmesh.platform.database import Database
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.identity import NO_SCHOOL, system
from classmesh.platform.mesh import running
from classmesh.platform.models import Models, Use
from classmesh.v1 import school_service_pb2 as api
from classmesh.v1.common_pb2 import ACCESS_LEARNER, ACCESS_OWNER, Person
from classmesh_school.tables import metadata
from tests.support.meshes import OWNER_TOKEN, broker, eventually
from tests.support.providers import Refuse, stand_in
from tests.support.schemas import schema_differences
from tests.support.stores import stores_for

KEY = "sk-a-very-secret-key"


@pytest.fixture(scope="module")
async def bus(tmp_path_factory):
    async with broker(tmp_path_factory.mktemp("bus")) as settings:
        yield settings


@pytest.fixture
async def school(bus, tmp_path):
    """Starts the service on this test's database."""
    own = {"data": tmp_path} | await stores_for(tmp_path)
    return lambda **changes: running(bus.model_copy(update=own | changes), ["school"])


@pytest.fixture
async def provider():
    async with stand_in() as provider:
        provider.will("OK")
        yield provider


async def sign_in(mesh, token=OWNER_TOKEN):
    return await mesh.call(system(NO_SCHOOL), AuthenticateRequest(token=token), Person)


async def call(mesh, request, response=api.SchoolSettings):
    return await mesh.call(await sign_in(mesh), request, response)


async def save(mesh, request_id="", **connections):
    return await call(mesh, api.UpdateSchoolSettingsRequest(request_id=request_id, settings=connections))


async def try_model(mesh, **connection):
    return await call(mesh, api.TestModelRequest(model=connection), api.TestModelResponse)


async def failure_of(work):
    with pytest.raises(ClassmeshError) as raised:
        await work
    return raised.value


async def test_the_migrations_build_the_tables(school):
    async with school() as mesh:
        assert await schema_differences(mesh, metadata) == []


async def test_a_new_owner_token_replaces_the_old_one_for_the_same_owner(school):
    async with school() as mesh:
        owner = await sign_in(mesh)
        assert owner.access == ACCESS_OWNER
    async with school(owner_token=SecretStr("another-token-0123456789")) as mesh:
        assert await sign_in(mesh, "another-token-0123456789") == owner
        assert (await failure_of(sign_in(mesh))).code == Code.UNAUTHENTICATED
    async with school(owner_token=SecretStr("")) as mesh:
        assert await sign_in(mesh, "another-token-0123456789") == owner
        assert (await failure_of(sign_in(mesh, ""))).code == Code.UNAUTHENTICATED


async def test_replicas_that_start_together_found_one_school(school):
    started, done = asyncio.Queue(), asyncio.Event()

    async def replica():
        async with school() as mesh:
            started.put_nowait(mesh)
            await done.wait()

    async with asyncio.TaskGroup() as replicas:
        for _ in range(3):
            replicas.create_task(replica())
        mesh, *_ = [await started.get() for _ in range(3)]
        schools = await mesh.call(system(NO_SCHOOL), ListSchoolsRequest(), ListSchoolsResponse)
        assert schools.school_ids == [(await sign_in(mesh)).school_id]
        done.set()


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"owner_token": SecretStr("short")}, "CLASSMESH_OWNER_TOKEN"),
        ({"model": "gpt-6-luna"}, "CLASSMESH_MODEL"),
    ],
)
async def test_an_operators_mistake_is_named_at_start(school, changes, named):
    async with AsyncExitStack() as stack:
        assert named in (await failure_of(stack.enter_async_context(school(**changes)))).message


async def test_set_up_is_needed_until_the_owner_saves_even_without_a_model(school):
    async with school() as mesh:
        assert (await call(mesh, api.GetCallerRequest(), api.Caller)).setup_needed
        learner = Person(id="l", school_id=(await sign_in(mesh)).school_id, access=ACCESS_LEARNER)
        assert not (await mesh.call(learner, api.GetCallerRequest(), api.Caller)).setup_needed
        assert (await save(mesh, model={})).voice.model == "local"
        caller = await call(mesh, api.GetCallerRequest(), api.Caller)
        assert (caller.setup_needed, caller.model_connected) == (False, False)


async def test_keys_and_tokens_are_neither_shown_nor_stored_in_the_clear(school, tmp_path):
    async with school() as mesh:
        saved = await save(mesh, model={"model": "anthropic/tutor", "api_key": KEY, "fixed": True})
        assert saved == await call(mesh, api.GetSchoolSettingsRequest())
        assert saved.model == api.Connection(
            provider_id="anthropic", model="anthropic/tutor", has_api_key=True
        )
        assert not (
            await mesh.call(system("another"), GetConnectionsRequest(), api.SchoolSettings)
        ).model.model
        async with mesh.part(Database).read() as db:
            rows = [
                tuple(row) for table in metadata.sorted_tables for row in await db.execute(table.select())
            ]
    stored = repr(rows).encode()
    assert b"anthropic/tutor" in stored
    assert KEY.encode() not in stored
    assert OWNER_TOKEN.encode() not in stored
    async with school() as mesh:
        assert (await call(mesh, GetConnectionsRequest())).model.api_key == KEY
    async with school(secret_key=SecretStr("a-different-secret")) as mesh:
        after = (await call(mesh, api.GetSchoolSettingsRequest())).model
        assert (after.model, after.has_api_key) == ("anthropic/tutor", False)


async def test_a_key_is_not_saved_without_a_secret(school):
    async with school(secret_key=SecretStr("")) as mesh:
        assert (
            await failure_of(save(mesh, model={"model": "openai/a", "api_key": KEY}))
        ).reason == "NO_SECRET_KEY"


async def test_a_saved_key_goes_only_to_its_own_address(school, provider):
    ours, other = f"{provider.url}/v1", f"{provider.url}/other"
    async with school() as mesh:
        await save(mesh, model={"model": "openai/a", "base_url": ours, "api_key": KEY})
        await try_model(mesh, model="openai/b", base_url=f" {ours}/chat/completions ")
        await try_model(mesh, model="openai/a", base_url=other)
        await try_model(mesh, model="deepseek/a", base_url=ours)
        assert [KEY in str(request.headers) for request in provider.seen] == [True, False, False]
        assert (await save(mesh, model={"model": "openai/b", "base_url": ours})).model.has_api_key
        assert not (await save(mesh, model={"model": "openai/b", "base_url": other})).model.has_api_key


async def test_a_failed_test_names_the_cause_and_saves_nothing(school, provider):
    provider.will(Refuse(401, f"Incorrect API key provided: {KEY}"))
    async with school() as mesh:
        error = await failure_of(try_model(mesh, model="openai/a", base_url=provider.url, api_key=KEY))
        assert (error.reason, error.code) == ("MODEL_KEY_REFUSED", Code.FAILED_PRECONDITION)
        assert (await call(mesh, api.GetCallerRequest(), api.Caller)).setup_needed


async def test_a_late_retry_undoes_nothing_and_a_bad_change_saves_nothing(school):
    async with school() as mesh:
        await save(mesh, "first", voice={"model": "Edge"})
        await save(mesh, "second", voice={"model": "off"})
        assert (await save(mesh, "first", voice={"model": "edge"})).voice.model == "off"
        await failure_of(save(mesh, model={"model": "openai/a", "api_key": KEY}, voice={"model": "loud"}))
        assert not (await call(mesh, GetConnectionsRequest())).model.model


async def test_the_operators_model_wins(school, provider):
    async with school() as mesh:
        await save(mesh, model={"model": "anthropic/tutor", "api_key": "old"})
    async with school(model="openai/a", model_base_url=provider.url, model_api_key=SecretStr(KEY)) as mesh:
        shown = (await call(mesh, api.GetSchoolSettingsRequest())).model
        assert (shown.model, shown.fixed, shown.has_api_key, shown.api_key) == ("openai/a", True, True, "")
        assert (await save(mesh, model=shown, voice={"model": "off"})).voice.model == "off"
        assert (await failure_of(save(mesh, model={"model": "openai/b"}))).reason == "SETTING_FIXED"
        await call(mesh, api.TestModelRequest(model=shown), api.TestModelResponse)
        await try_model(mesh, model="openai/a", base_url=f"{provider.url}/other", fixed=True)
        assert [KEY in str(request.headers) for request in provider.seen] == [True, False]


async def test_a_saved_model_is_used_at_once(school, provider):
    async with school() as mesh:
        models, school_id = mesh.part(Models), (await sign_in(mesh)).school_id
        assert not await models.connected(school_id)
        await save(mesh, model={"model": "openai/a", "base_url": provider.url})
        # Sooner than the cached settings would expire.
        await eventually(lambda: models.connected(school_id), 15)
        async with models.stream(school_id, Use.AGENT, [{"role": "user", "content": "Hello"}]) as reply:
            assert [text async for text in reply] == ["OK"]


async def test_providers_are_paged(school):
    async with school() as mesh:
        first = await call(mesh, api.ListProvidersRequest(page_size=10), api.ListProvidersResponse)
        rest = await call(
            mesh, api.ListProvidersRequest(page_token=first.next_page_token), api.ListProvidersResponse
        )
    assert len(first.providers) == 10
    assert (rest.providers[-1].id, rest.next_page_token) == ("compatible", "")
