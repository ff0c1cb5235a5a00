"""`up` and `serve`: a process that runs until it is told to stop."""

import asyncio
import gc
import os
import signal
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from urllib.parse import quote

import uvloop

from classmesh.client.address import Address
from classmesh.local import folder
from classmesh.local.broker import child_broker
from classmesh.local.children import end_leftovers
from classmesh.local.install import nats_server
from classmesh.local.ports import with_free_ports
from classmesh.local.split import split_services
from classmesh.platform.addresses import lan_hosts, own_host, public_urls, web_address
from classmesh.platform.mesh import SERVICES, running
from classmesh.platform.settings import Settings
from classmesh.platform.telemetry import log, set_up_logs


def up(settings: Settings, *, split: bool, browser: bool, agree: Callable[[str], bool]) -> None:
    """Runs every service and a broker on this machine."""
    set_up_logs(settings.log_level)
    with folder.claimed(settings.data):
        end_leftovers((settings.data / "children").glob("*.json"))
        # A gateway that is restarted must come back on the same ports.
        settings = with_free_ports(settings, choose=split)
        nats_server(settings.cache, agree)
        uvloop.run(_until_signalled(_everything(folder.with_secrets(settings), split, browser)))
    print("Classmesh has stopped.", flush=True)


def serve(settings: Settings, service: str) -> None:
    """Runs one service on the operator's broker."""

    @asynccontextmanager
    async def one() -> AsyncIterator[None]:
        async with running(settings, [service]):
            log.info("ready", service=service)
            yield

    set_up_logs(settings.log_level)
    uvloop.run(_until_signalled(one()))


@asynccontextmanager
async def _everything(settings: Settings, split: bool, browser: bool) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        # Entered first, so that it outlives the services' drain.
        settings = await stack.enter_async_context(child_broker(settings))
        if split:
            await stack.enter_async_context(split_services(settings))
        else:
            settings = (await stack.enter_async_context(running(settings, SERVICES))).settings
        host = own_host(settings.host)
        folder.announce(settings, host)
        token = quote(settings.owner_token.get_secret_value(), safe="")
        link = f"http://{Address(host, settings.port)}/signin?token={token}"
        lines = ["Classmesh is ready. Sign in as the owner:", "", f"  {link}", ""]
        lines += [f"On your network: {url}" for url in public_urls(settings)]
        if settings.serves_https:
            hosts = lan_hosts(settings.host) or [host]
            lines += [f"For microphones: {web_address(hosts[0], settings.https_port, 'https')}"]
        lines += [
            f"gRPC: {Address(host, settings.grpc_port)}",
            f"Data: {settings.data}",
            "Press Ctrl-C to stop.",
        ]
        print("\n".join(lines), flush=True)
        if browser:
            _open_browser(link)
        yield


def _open_browser(link: str) -> None:
    import webbrowser

    # Without a desktop, Python would start a text browser in this terminal.
    if sys.platform == "darwin" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


async def _until_signalled(work: AbstractAsyncContextManager[None]) -> None:
    """A signal stops the work in good order. During start-up, or once stopping, it cuts things short."""
    started, stop = False, asyncio.Event()
    task = asyncio.current_task()
    assert task

    def signalled() -> None:
        if stop.is_set() or not started:
            task.cancel()
        stop.set()

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        # nohup asks for SIGHUP to be ignored.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            asyncio.get_running_loop().add_signal_handler(number, signalled)
    # What start-up imports lives for good: searching it for garbage slows the start and, later, replies.
    gc.disable()
    with suppress(asyncio.CancelledError):
        async with work:
            gc.freeze()
            gc.enable()
            started = True
            await stop.wait()
