"""Fetches Piper voices from a Hugging Face hub into the cache folder."""

import asyncio
import os
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import aiohttp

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
    def __init__(self, cache: Path, tasks: Tasks) -> None:
        self._folder = cache / "piper"
        self._tasks = tasks
        self._running: dict[str, asyncio.Task[None]] = {}
        # By model, or under "" for the whole hub: until when, and why.
        self._failures: dict[str, tuple[float, str]] = {}
        self.progress: dict[str, Progress] = {}

    def path(self, model: str) -> Path:
        return self._folder / f"{model}.onnx"

    def has(self, model: str) -> bool:
        return self.path(model).exists() and self.path(model).with_suffix(".onnx.json").exists()

    def failure(self, model: str) -> str:
        """Why a model cannot be had for now, or nothing."""
        known = [self._failures.get(key, (0.0, "")) for key in (model, "")]
        return "" if self.has(model) else next((why for until, why in known if time.monotonic() < until), "")

    def discard(self, model: str) -> None:
        self.path(model).unlink(missing_ok=True)
        self._failed(model, "the downloaded voice is damaged")

    def start(self, model: str) -> asyncio.Task[None]:
        """Once the task is done, either `has` or `failure` is true."""
        if model not in self._running:
            self.progress[model] = Progress()
            self._running[model] = self._tasks.spawn(self._fetch(model))
        return self._running[model]

    def _failed(self, model: str, why: str) -> None:
        self._failures[model] = time.monotonic() + RETRY_S, why
        log.warning("voice cannot be had", voice=model or "any", cause=why)

    async def _fetch(self, model: str) -> None:
        locale, name, quality = model.split("-")
        hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
        folder = f"{hub}/rhasspy/piper-voices/resolve/main/{locale.split('_')[0]}/{locale}/{name}/{quality}"
        try:
            if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "true", "yes", "on"):
                self._failed("", "HF_HUB_OFFLINE forbids downloads")
                return
            with span("download voice", {"classmesh.voice.speaker": model}):
                async with aiohttp.ClientSession(timeout=_TIMEOUT, trust_env=True) as session:
                    for file in (f"{model}.onnx.json", f"{model}.onnx"):
                        await self._save(session, f"{folder}/{file}", model, self._folder / file)
            log.info("voice downloaded", voice=model)
        except aiohttp.ClientResponseError as error:
            self._failed(model, f"the model hub answered {error.status} (HF_ENDPOINT can name a mirror)")
        except aiohttp.ClientPayloadError:
            self._failed(model, "the download was cut short")
        except (aiohttp.ClientError, TimeoutError):
            self._failed("", "the model hub cannot be reached (HF_ENDPOINT can name a mirror)")
        except OSError as error:
            self._failed("", f"the cache folder cannot be written ({error.strerror})")
        finally:
            del self._running[model], self.progress[model]

    async def _save(self, session: aiohttp.ClientSession, url: str, model: str, path: Path) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        for left_behind in self._folder.glob("*.part"):
            if left_behind.stat().st_mtime < time.time() - 3600:
                left_behind.unlink(missing_ok=True)
        async with session.get(url, raise_for_status=True) as response:
            progress = Progress(total=response.content_length or 0)
            logged = 0.0
            with tempfile.NamedTemporaryFile(dir=self._folder, suffix=".part", delete=False) as part:
                try:
                    async for chunk in response.content.iter_chunked(1 << 20):
                        progress.done += await asyncio.to_thread(part.write, chunk)
                        if path.suffix == ".onnx":
                            self.progress[model] = progress
                            if time.monotonic() > logged + _LOG_EVERY_S:
                                logged = time.monotonic()
                                log.info(
                                    "downloading voice", voice=model, bytes=progress.done, of=progress.total
                                )
                    part.flush()
                    await asyncio.to_thread(Path(part.name).replace, path)
                finally:
                    await asyncio.to_thread(Path(part.name).unlink, missing_ok=True)
