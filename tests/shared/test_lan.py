"""Addresses and certificates. All traffic here goes to loopback, whatever the server says its address is."""

import re
import ssl

import aiohttp
import pytest
from pydantic import ValidationError

from classmesh.platform.addresses import lan_hosts, likeliest_first, public_urls
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.settings import Settings
from classmesh_gateway.certificate import certificate_files
from tests.support.servers import Server


def test_the_classroom_network_comes_before_containers_and_vpns():
    found = {
        "lo": "127.0.0.1",
        "en5": "169.254.3.4",
        "docker0": "172.17.0.1",
        "utun3": "10.8.0.2",
        "eth0": "10.1.2.3",
        "wlp2s0": "192.168.1.20",
    }
    assert likeliest_first(found.items()) == [
        "192.168.1.20",
        "10.1.2.3",
        "172.17.0.1",
        "10.8.0.2",
        "169.254.3.4",
    ]


def test_the_operators_address_wins():
    assert public_urls(Settings()) == []
    assert public_urls(Settings(host="192.0.2.7", port=80)) == ["http://192.0.2.7:80"]
    assert public_urls(Settings(host="0.0.0.0", public_url="https://a.example/")) == ["https://a.example"]
    for wrong in "a.example", "http://a.example/class":
        with pytest.raises(ValidationError, match="such as http://"):
            Settings(public_url=wrong)


def test_a_generated_certificate_is_kept_until_the_address_changes(tmp_path):
    def made(host):
        return certificate_files(Settings(data=tmp_path, host=host))[0].read_bytes()

    home, again, school, home_again = map(made, ["192.0.2.1", "192.0.2.1", "192.0.2.2", "192.0.2.1"])
    assert home == again != school == home_again
    assert (tmp_path / "https.pem").stat().st_mode & 0o777 == 0o600


def test_a_supplied_certificate_is_checked(tmp_path):
    one, other = (certificate_files(Settings(data=tmp_path / name))[0] for name in "ab")
    assert certificate_files(Settings(https_cert=one)) == (one, one)
    for key, cause in (other, "matching pair"), (tmp_path / "absent", "No such file"):
        with pytest.raises(ClassmeshError, match=cause):
            certificate_files(Settings(https_cert=one, https_key=key))


async def test_up_lan_shares_over_http_and_the_same_guest_goes_on_over_https(tmp_path):
    flags = ["--lan", "--https", "--https-port", "0"]
    async with Server(tmp_path, {"CLASSMESH_VOICE": "off"}, flags) as server, server.client() as client:
        notes = await client.upload(b"# Rivers\n\nA river carries water and silt down to the sea.", "a.md")
        lesson = await client.finished_lesson((await client.create_lesson(material_ids=[notes.id])).id)
        room = await client.start_class(lesson.id)
        share = await client.share_class(room.id)
        if hosts := lan_hosts("0.0.0.0"):
            assert share.url == f"http://{hosts[0]}:{server.port}/join/{share.code}"
        else:
            assert share.problem.reason == "NO_NETWORK"

        port = re.search(r"For microphones: https://\S+:(\d+)", server.log)[1]
        async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as browser:
            ports = await (await browser.get(f"{server.url}/.well-known/classmesh")).json()
            assert ports["httpsPort"] == int(port)
            joined = await browser.post(f"{server.url}/join", json={"code": share.code, "name": "Ana"})
            caller = await browser.post(
                f"https://127.0.0.1:{port}/classmesh.v1.SchoolService/GetCaller",
                json={},
                headers={"classmesh-guest-of": room.id},
                ssl=ssl.create_default_context(cafile=server.data / "https.pem"),
            )
            assert (await caller.json())["person"] == (await joined.json())["person"]
