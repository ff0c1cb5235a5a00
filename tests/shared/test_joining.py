import asyncio
import sqlite3
from contextlib import closing

import aiohttp
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classmesh.client import Client
from classmesh.platform.allowance import Allowance
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.identity import new_id
from classmesh.v1 import room_service_pb2 as rooms
from classmesh.v1.room_pb2 import RoomEvent
from classmesh.v1.sharing_service_pb2 import GetShareRequest, Guest, JoinRoomRequest, Share
from classmesh_gateway.sharing import network_of
from classmesh_school.typed import code_in, name_in, told_apart
from tests.support.events import of, until
from tests.support.refusals import refusal
from tests.support.servers import PUBLIC_URL


def browser(server, address="127.0.0.1"):
    """Keeps cookies. Each loopback address has its own allowance of wrong codes."""
    return aiohttp.ClientSession(
        server.url,
        cookie_jar=aiohttp.CookieJar(unsafe=True),
        connector=aiohttp.TCPConnector(local_addr=(address, 0)),
    )


async def post(session, path, headers=None, **body):
    async with session.post(path, json=body, headers=headers) as reply:
        return await reply.json()


def mistyped(code, by=1):
    return f"{(int(code) + by) % 10**8:08}"


@pytest.mark.parametrize(
    "typed",
    [
        " 1023 4567 ",
        "1023-4567.",
        "IO23 4567",
        "lo234567",
        "１０２３　４５６７",
        "١٠٢٣٤٥٦٧",
        "http://a:1/join/10234567",
    ],
)
def test_a_code_is_read_as_children_type_it(typed):
    assert code_in(typed) == "10234567"


@pytest.mark.parametrize("typed", ["", "1023456", "102345678", "1023456x"])
def test_what_cannot_be_a_code_is_told_so(typed):
    with pytest.raises(ClassmeshError, match="8 digits"):
        code_in(typed)


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["Ana", " ana", "ＡＮＡ", "A\u200bna", "Ana (2)", "Ana(3)", "李 明", "李明"]))
)
def test_no_two_names_look_alike(typed):
    names = []
    for each in typed:
        names.append(told_apart(name_in(each), names))
    assert len({name.lower().replace(" ", "").replace("ａｎａ", "ana") for name in names}) == len(typed)


def test_an_allowance_is_earned_back():
    now = [0.0]
    allowance = Allowance(3, 2, lambda: now[0])
    spent = 0
    for tenth in range(1001):
        now[0] = tenth / 10
        while not allowance.used_up("one"):
            allowance.spend("one")
            spent += 1
    assert spent == 3 + 50
    assert not allowance.used_up("another")


def test_one_machine_is_one_network():
    assert network_of("[2001:db8::1]") == network_of("2001:db8::2") != network_of("2001:db8:1::1")
    assert network_of("::ffff:127.0.0.2") == network_of("127.0.0.2") != network_of("127.0.0.3")


async def test_a_class_has_one_code_until_sharing_stops(host, room, code, join):
    share = await host.share_class(room.id)
    assert (share.url, share.HasField("problem")) == (f"{PUBLIC_URL}/join/{code}", False)
    ana = await join("Ana")
    await host.stop_sharing(room.id)
    assert not (await host.call(GetShareRequest(room_id=room.id), Share)).code
    assert (await host.share_class(room.id)).code != code
    assert await refusal(join("Ben")) == "CODE_NOT_FOUND"
    assert await ana.get_room(room.id) == room


async def test_a_server_on_loopback_says_to_restart_with_lan(bare_server):
    async with bare_server.client() as client:
        notes = await client.upload(b"# Rivers\n\nA river carries water and silt down to the sea.", "a.md")
        lesson = await client.finished_lesson((await client.create_lesson(material_ids=[notes.id])).id)
        share = await client.share_class((await client.start_class(lesson.id)).id)
    assert "--lan" in share.problem.message
    assert share.url == f"{bare_server.url}/join/{share.code}"


async def test_codes_and_guests_expire(server, room, code, join):
    async with Client(server.url, None) as client:
        await client.join_class(code, "Ana")
        with closing(sqlite3.connect(server.data / "classmesh.db", timeout=30)) as db, db:
            for table, hours in ("shares", 4), ("guests", 24):
                db.execute(
                    f"UPDATE {table} SET expire_time = expire_time - ? WHERE room_id = ?",
                    (hours * 3600, room.id),
                )
        assert await refusal(client.get_room(room.id)) == "TOKEN_REFUSED"
    assert await refusal(join("Ben")) == "CODE_NOT_FOUND"


async def test_nobody_new_joins_a_class_that_has_ended(host, room, join):
    await host.call(rooms.EndClassRequest(room_id=room.id), RoomEvent)
    assert await refusal(join("Ana")) == "CLASS_ENDED"


async def test_a_repeated_join_is_one_guest_and_a_namesake_is_another(server, host, room, code, join):
    request = JoinRoomRequest(request_id=new_id(), code=code, name=" Ana ")
    async with Client(server.url, None) as client:
        first, again = await asyncio.gather(client.call(request, Guest), client.call(request, Guest))
        request.request_id = "1"
        assert await refusal(client.call(request, Guest)) == "BAD_REQUEST_ID"
    assert first == again
    await join("ana")
    assert [await refusal(join(name)) for name in ("\u200b ", "A" * 41)] == ["NAME_EMPTY", "NAME_TOO_LONG"]
    members = of(await until(host.watch_room(room.id), "caught_up"), "member_changed")
    assert [member.name for member in members] == ["Ana", "ana (2)"]


async def test_a_browser_stays_one_guest_and_its_teacher_stays_signed_in(server, host, room, code):
    async def caller(headers=None):
        return (await post(session, "/classmesh.v1.SchoolService/GetCaller", headers))["person"]

    async def change(person, **how):
        await host.call(rooms.UpdateMemberRequest(room_id=room.id, person_id=person["id"], **how), RoomEvent)

    async with browser(server) as session:
        await session.get(f"/signin?token={server.token}", allow_redirects=False)
        assert (await post(session, "/join", code=code))["reason"] == "NAME_EMPTY"
        ana = await post(session, "/join", code=code, name="Ana")
        assert "token" not in ana
        assert (await caller())["access"] == "ACCESS_OWNER"
        assert await caller({"classmesh-guest-of": room.id}) == ana["person"]
        assert await caller({"referer": f"{server.url}/guest/{room.id}"}) == ana["person"]
        assert (
            await post(session, "/join", code=code)
            == await post(session, "/join", code=code, name="ANA")
            == ana
        )

        ben = await post(session, "/join", code=code, name="Ben")
        assert ben["person"]["id"] != ana["person"]["id"]
        await change(ben["person"], muted=True)
        assert await post(session, "/join", code=code, name="Not Ben") == ben
        await change(ben["person"], removed=True)
        assert (await post(session, "/join", code=code, name="Not Ben"))["reason"] == "REMOVED"
        assert (await post(session, "/join", code=5))["reason"] == "BAD_REQUEST"


async def test_sixty_pupils_behind_one_address_join_though_most_mistype(server, host, room, code):
    async def pupil(number):
        async with browser(server, "127.0.0.60") as session:
            for slip in range(number % 3):
                assert (await post(session, "/join", code=mistyped(code, slip + 1)))[
                    "reason"
                ] == "CODE_NOT_FOUND"
            assert (await post(session, "/join", code=code[:-1]))["reason"] == "BAD_CODE"
            return (await post(session, "/join", code=code, name=f"Pupil {number % 20}"))["person"]["name"]

    async with asyncio.timeout(60):
        names = await asyncio.gather(*map(pupil, range(60)))
    members = of(await until(host.watch_room(room.id), "caught_up"), "member_changed")
    assert sorted(member.name for member in members) == sorted(set(names))
    assert len(members) == 60


async def test_many_wrong_codes_stop_their_own_address_only(server, code, join):
    path = "/classmesh.v1.SharingService/JoinRoom"
    async with browser(server, "127.0.0.61") as session:
        tries = [post(session, path, code=mistyped(code, by), name="Ana") for by in range(1, 181)]
        refusals = [reply["code"] for reply in await asyncio.gather(*tries)]
        assert 120 <= refusals.count("not_found") < 150
        # One more try is earned every two seconds, and may fall between any two calls.
        rounds = []
        for _ in range(3):
            await post(session, "/join", code=mistyped(code))
            rounds.append((await post(session, "/join", code=code, name="Ana")).get("reason"))
        assert "TOO_MANY_CODES" in rounds
    await join("Ben")
