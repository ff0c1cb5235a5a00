import aiohttp
import pytest

CALLER = "/classmesh.v1.SchoolService/GetCaller"


@pytest.fixture
async def http(bare_server):
    async with aiohttp.ClientSession(bare_server.url, cookie_jar=aiohttp.CookieJar(unsafe=True)) as session:
        yield session


@pytest.fixture
async def signed_in(http, bare_server):
    async with http.get("/signin", params={"token": bare_server.token}, allow_redirects=False) as reply:
        assert "HttpOnly" in reply.headers["Set-Cookie"]
    return http


async def test_the_cookie_works_only_from_the_apps_own_origin_and_until_sign_out(signed_in, bare_server):
    async def status(**headers):
        async with signed_in.post(CALLER, json={}, headers=headers) as reply:
            return reply.status

    assert await status(Origin=bare_server.url) == 200
    assert await status(Origin="http://127.0.0.1:1") == 401
    await signed_in.post("/signout")
    assert await status() == 401


async def test_a_wrong_link_signs_nobody_in(http):
    async with http.get("/signin?token=wrong", allow_redirects=False) as reply:
        assert "Set-Cookie" not in reply.headers
    for method, path in [("POST", "/uploads?name=a.txt"), ("GET", f"/media/{'0' * 64}.mp3")]:
        async with http.request(method, path) as reply:
            assert reply.status == 401


async def test_a_connect_error_carries_its_problem(signed_in):
    async with signed_in.post("/classmesh.v1.LessonService/GetLesson", json={"lessonId": "none"}) as reply:
        error = await reply.json()
    assert error["code"] == "not_found"
    assert [each["type"] for each in error["details"]] == ["google.rpc.ErrorInfo", "classmesh.v1.Problem"]


async def test_an_upload_comes_back_as_a_download_and_in_ranges(signed_in):
    text = b"Rivers carry <script>alert(1)</script> sand and silt down to the sea. " * 10
    async with signed_in.post("/uploads", params={"name": "河流.txt"}, data=text) as reply:
        material = await reply.json()
    assert material["fileName"] == "河流.txt"
    path = f"/media/{material['mediaId']}"
    async with signed_in.get(path) as reply:
        assert (reply.content_type, await reply.read()) == ("application/octet-stream", text)
    async with signed_in.get(path, headers={"Range": "bytes=7-11"}) as reply:
        assert (reply.status, await reply.read()) == (206, b"carry")
    async with signed_in.get(path, headers={"Range": "bytes=99999-"}) as reply:
        assert reply.status == 416
    async with signed_in.get("/media/..%2F..%2Fclassmesh.db") as reply:
        assert b"SQLite" not in await reply.read()


async def test_an_upload_past_the_limit_is_refused_before_it_is_sent(signed_in):
    async def start_only():
        yield b"x"

    headers = {"Content-Length": str(201 << 20)}
    async with signed_in.post("/uploads?name=big.pdf", data=start_only(), headers=headers) as reply:
        assert (reply.status, (await reply.json())["reason"]) == (413, "FILE_TOO_LARGE")
