"""The gateway behind a proxy: whose address and scheme it believes, and where it sends gRPC clients."""

import asyncio

import aiohttp
import grpc
import pytest

from classmesh.bus.v1.school_pb2 import AdmitRequest
from classmesh.client.address import Address, resolve
from classmesh.v1.sharing_service_pb2 import Guest, JoinRoomRequest
from classmesh_gateway.proxies import client_address
from tests.support.meshes import mesh_of

JOIN = "/classmesh.v1.SharingService/JoinRoom"


@pytest.mark.parametrize(
    ("lines", "proxies", "expected"),
    [
        (["192.0.2.1"], 0, "peer"),
        ([], 1, "peer"),
        (["192.0.2.1"], 2, "peer"),
        (["192.0.2.9, 192.0.2.1"], 1, "192.0.2.1"),
        (["192.0.2.9", "192.0.2.1:5000,192.0.2.2"], 2, "192.0.2.1"),
        (["[2001:db8::1]:5000"], 1, "2001:db8::1"),
        (["2001:db8::1"], 1, "2001:db8::1"),
    ],
)
def test_only_what_the_proxies_wrote_counts(lines, proxies, expected):
    assert client_address("peer", lines, proxies) == expected


@pytest.mark.parametrize("proxies", [0, 1])
async def test_forwarded_headers_are_believed_only_when_told(tmp_path, proxies):
    addresses = []

    async def admit(_, request):
        addresses.append(request.address)
        return Guest(token="a-token")

    headers = [
        ("x-forwarded-for", "192.0.2.9"),
        ("x-forwarded-for", "192.0.2.1"),
        ("x-forwarded-proto", "https"),
    ]
    public = "grpcs://grpc.school.example" if proxies else ""
    async with mesh_of(tmp_path, "gateway", proxies=proxies, public_grpc_url=public) as mesh:
        await mesh.answer(AdmitRequest, admit)
        await mesh.bus.settle()
        url, port = f"http://127.0.0.1:{mesh.settings.port}", mesh.settings.grpc_port
        for path in (JOIN, "/join"):
            async with aiohttp.request("POST", url + path, json={"name": "Ana"}, headers=headers) as reply:
                assert reply.status == 200
        async with grpc.aio.insecure_channel(f"127.0.0.1:{port}") as channel:
            await channel.unary_unary(JOIN)(JoinRoomRequest(name="Ana").SerializeToString(), metadata=headers)
        found = await asyncio.to_thread(resolve, url)
    assert addresses == ["192.0.2.1" if proxies else "127.0.0.1"] * 3
    assert ("Secure" in reply.headers["set-cookie"]) == bool(proxies)
    assert found == (Address("grpc.school.example", 443, True) if proxies else Address("127.0.0.1", port))
