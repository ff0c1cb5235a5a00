"""What must be plain HTTP: uploads, media, sign-in, health and the app's files."""

import re
from collections.abc import AsyncIterator
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import (
    FileResponse,
    JSONResponse,
    PlainTextResponse,
    RedirectResponse,
    StreamingResponse,
)
from google.protobuf.json_format import MessageToDict, Parse, ParseError
from google.protobuf.message import Message
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from classmesh.platform.errors import ClassmeshError, Code, invalid
from classmesh.platform.identity import GUEST_LIFE_S
from classmesh.platform.mesh import Mesh
from classmesh.platform.objects import Objects, content_type
from classmesh.v1.material_service_pb2 import ReadMediaRequest
from classmesh.v1.sharing_service_pb2 import Guest, JoinRoomRequest
from classmesh_gateway.api import Api
from classmesh_gateway.auth import Auth, from_own_page
from classmesh_gateway.connect_app import ConnectService
from classmesh_gateway.guests import Guests
from classmesh_gateway.materials import LARGEST_UPLOAD, too_large
from classmesh_gateway.proxies import BehindProxies
from classmesh_gateway.readiness import Readiness
from classmesh_gateway.routes import ROUTES, SERVICES, Route

_STATIC = Path(__file__).parent / "static"
_LARGEST_JOIN = 8 << 10
_YEAR_S = 365 * 86400
_PAGE_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "media-src 'self' data: blob:; font-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "frame-ancestors 'self'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_STATUS = {
    Code.UNAUTHENTICATED: 401,
    Code.PERMISSION_DENIED: 403,
    Code.NOT_FOUND: 404,
    Code.OUT_OF_RANGE: 413,
    Code.RESOURCE_EXHAUSTED: 429,
    Code.INTERNAL: 500,
    Code.UNAVAILABLE: 503,
}


class _Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # The build puts a hash of the content in each name.
        response.headers["Cache-Control"] = f"public, max-age={_YEAR_S}, immutable"
        return response


async def _join_request(request: Request) -> JoinRoomRequest:
    body = b""
    async for data in request.stream():
        if len(body := body + data) > _LARGEST_JOIN:
            raise ClassmeshError(Code.OUT_OF_RANGE, "NAME_TOO_LONG", "That name or code is far too long.")
    try:
        return Parse(body, JoinRoomRequest())
    except (ParseError, UnicodeDecodeError):
        raise invalid("BAD_REQUEST", "Send a JoinRoomRequest as JSON.") from None


def web_app(mesh: Mesh, api: Api) -> FastAPI:
    app = FastAPI(openapi_url=None)
    if mesh.settings.proxies:
        app.add_middleware(BehindProxies, mesh.settings.proxies)
    auth, objects = mesh.part(Auth), mesh.part(Objects)
    for service in SERVICES:
        connect = ConnectService(api, service.full_name)
        app.mount(connect.path, connect)

    @app.exception_handler(ClassmeshError)
    async def refuse(_: Request, error: ClassmeshError) -> Response:
        return JSONResponse(MessageToDict(error.problem), _STATUS.get(error.code, 400))

    @app.get("/healthz")
    async def alive() -> Response:
        return PlainTextResponse("alive")

    @app.get("/readyz")
    async def ready() -> Response:
        return (
            PlainTextResponse("ready") if await mesh.part(Readiness).check() else Response("not ready", 503)
        )

    @app.get("/.well-known/classmesh")
    async def addresses() -> Response:
        secure = {"httpsPort": mesh.settings.https_port} if mesh.settings.serves_https else {}
        public = {"grpcUrl": url} if (url := mesh.settings.public_grpc_url) else {}
        return JSONResponse({"grpcPort": mesh.settings.grpc_port, **public, **secure})

    @app.get("/signin")
    async def sign_in(request: Request, token: str = "") -> Response:
        try:
            await auth.person(token)
        except ClassmeshError as error:
            if error.code != Code.UNAUTHENTICATED:
                raise
            return RedirectResponse("/?signin=refused", 303)
        response = RedirectResponse("/", 303, {"Cache-Control": "no-store"})
        secure = request.url.scheme == "https"
        response.set_cookie(auth.cookie_name, token, _YEAR_S, httponly=True, secure=secure, samesite="lax")
        return response

    @app.post("/join")
    async def join(request: Request) -> Response:
        if not from_own_page(request.headers):
            raise ClassmeshError(Code.PERMISSION_DENIED, "NOT_ALLOWED", "Join from this server's own page.")
        peer = request.client.host if request.client else ""
        guest = await api.call(ROUTES["JoinRoom"], await _join_request(request), request.headers, peer)
        assert isinstance(guest, Guest)
        response = JSONResponse(MessageToDict(Guest(person=guest.person)))
        # With both ports open, a pupil must stay the same person on either.
        secure = request.url.scheme == "https" and not mesh.settings.serves_https
        name = auth.guest_cookie_name(guest.person.guest_room_id)
        response.set_cookie(name, guest.token, GUEST_LIFE_S, httponly=True, secure=secure, samesite="lax")
        return response

    @app.post("/signout")
    async def sign_out() -> Response:
        response = Response(status_code=204)
        response.delete_cookie(auth.cookie_name)
        return response

    async def upload(request: Request, route: Route, **fields: object) -> Response:
        async def pieces() -> AsyncIterator[Message]:
            if int(request.headers.get("content-length", 0)) > LARGEST_UPLOAD:
                raise too_large()
            async for data in request.stream():
                yield route.request(**fields | {"data": data})

        return JSONResponse(MessageToDict(await api.call(route, pieces(), request.headers)))

    @app.post("/uploads")
    async def upload_material(request: Request, name: str = "") -> Response:
        return await upload(request, ROUTES["UploadMaterial"], file_name=name)

    @app.post("/uploads/video")
    async def upload_video(request: Request) -> Response:
        return await upload(request, ROUTES["UploadVideo"])

    @app.get("/media/{media_id}")
    async def media(request: Request, media_id: str) -> Response:
        caller = await auth.caller(request.headers, ROUTES["ReadMedia"].access)
        await mesh.part(Guests).check(caller, "ReadMedia", ReadMediaRequest(media_id=media_id))
        size = await objects.size(caller.school_id, media_id)
        headers = {
            "Accept-Ranges": "bytes",
            "Cache-Control": f"private, max-age={_YEAR_S}, immutable",
            "X-Content-Type-Options": "nosniff",
        }
        start, end, status = 0, size, 200
        # Safari plays audio only from a server that answers ranges. Other forms of range get the whole file.
        if wanted := re.fullmatch(r"bytes=(\d{1,15})-(\d{0,15})", request.headers.get("range", "")):
            start, end, status = int(wanted[1]), min(int(wanted[2] or size) + 1, size), 206
            if start >= end:
                return Response(status_code=416, headers={"Content-Range": f"bytes */{size}"})
            headers["Content-Range"] = f"bytes {start}-{end - 1}/{size}"
        headers["Content-Length"] = str(end - start)
        body = objects.read(caller.school_id, media_id, start, end)
        return StreamingResponse(body, status, headers, content_type(media_id))

    app.mount(
        "/assets", GZipMiddleware(_Assets(directory=_STATIC / "assets", check_dir=False), compresslevel=5)
    )

    @app.get("/{path:path}")
    def page(path: str) -> Response:
        if not (_STATIC / "index.html").exists():
            return PlainTextResponse("The web app has not been built. Run `make setup`.", 503)
        files = {file.name: file for file in _STATIC.iterdir() if file.is_file()}
        return FileResponse(files.get(path, files["index.html"]), headers=_PAGE_HEADERS)

    return app
