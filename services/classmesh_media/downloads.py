"""Fetches models from a Hugging Face hub into the cache folder."""

import asyncio
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import aiohttp

from classmesh.platform.errors import DOWNLOAD_ADVICE
from classmesh.platform.tasks import Tasks
from classmesh.platform.telemetry import log, span

# How long a failure is remembered, so that a lesson's hundred sentences do not each try again.
RETRY_S = 60.0
_TIMEOUT = aiohttp.ClientTimeout(connect=4, sock_read=20)
_LOG_EVERY_S = 3.0


@dataclass
class Progress:
    done: int = 0
    total: int = 0


class Downloads:
    """Models of one `kind`. `files` maps the names of a model's files in `folder` to paths on the hub."""

    def __init__(self, kind: str, folder: Path, files: Callable[[str], dict[str, str]], tasks: Tasks) -> None:
        self._kind = kind
        self.folder = folder
        self._files = files
        self._tasks = tasks
        self._running: dict[str, asyncio.Task[None]] = {}
        # By model, or under "" for the whole hub: until when, and why.
        self._failures: dict[str, tuple[float, str]] = {}
        self.progress: dict[str, Progress] = {}

    @property
    def offline(self) -> bool:
        return os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "true", "yes", "on")

    def paths(self, model: str) -> list[Path]:
        return [self.folder / name for name in self._files(model)]

    def has(self, model: str) -> bool:
        return all(path.exists() for path in self.paths(model))

    def failure(self, model: str) -> str:
        """Why a model cannot be had for now, in words that a class may see, or nothing."""
        known = [self._failures.get(key, (0.0, "")) for key in (model, "")]
        return "" if self.has(model) else next((why for until, why in known if time.monotonic() < until), "")

    def discard(self, model: str) -> None:
        for path in self.paths(model):
            # The folder may be read-only.
            with suppress(OSError):
                path.unlink()
        self._failed(model, f"the downloaded {self._kind} is damaged")

    def start(self, model: str) -> asyncio.Task[None]:
        """Once the task is done, either `has` or `failure` is true."""
        if model not in self._running:
            self.progress[model] = Progress()
            self._running[model] = self._tasks.spawn(self._fetch(model))
        return self._running[model]

    def _failed(self, model: str, why: str) -> None:
        self._failures[model] = time.monotonic() + RETRY_S, why
        log.warning(f"{self._kind} cannot be had", model=model or "any", cause=why, advice=DOWNLOAD_ADVICE)

    async def _fetch(self, model: str) -> None:
        hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
        try:
            if self.offline:
                self._failed("", "downloads are switched off")
                return
            with span(f"download {self._kind}", {"classmesh.download.model": model}):
                async with aiohttp.ClientSession(timeout=_TIMEOUT, trust_env=True) as session:
                    for name, source in self._files(model).items():
                        await self._save(session, f"{hub}/{source}", model, self.folder / name)
            log.info(f"{self._kind} downloaded", model=model)
        except aiohttp.ClientResponseError as error:
            self._failed(model, f"the download site answered {error.status}")
        except aiohttp.ClientPayloadError:
            self._failed(model, "the download was cut short")
        except (aiohttp.ClientError, TimeoutError):
            self._failed("", "the download site cannot be reached")
        except OSError as error:
            self._failed("", f"the cache folder cannot be written ({error.strerror})")
        finally:
            del self._running[model], self.progress[model]

    async def _save(self, session: aiohttp.ClientSession, url: str, model: str, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        for left_behind in self.folder.glob("*.part"):
            if left_behind.stat().st_mtime < time.time() - 3600:
                left_behind.unlink(missing_ok=True)
        async with session.get(url, raise_for_status=True) as response:
            # The small files come first, and alone would show a download as complete.
            progress = self.progress[model] if path.suffix == ".onnx" else Progress()
            progress.total += response.content_length or 0
            logged = 0.0
            with tempfile.NamedTemporaryFile(dir=self.folder, suffix=".part", delete=False) as part:
                try:
                    async for chunk in response.content.iter_chunked(1 << 20):
                        progress.done += await asyncio.to_thread(part.write, chunk)
                        if path.suffix == ".onnx" and time.monotonic() > logged + _LOG_EVERY_S:
                            logged = time.monotonic()
                            log.info(
                                f"downloading {self._kind}",
                                model=model,
                                bytes=progress.done,
                                of=progress.total,
                            )
                    part.flush()
                    await asyncio.to_thread(Path(part.name).replace, path)
                finally:
                    await asyncio.to_thread(Path(part.name).unlink, missing_ok=True)
