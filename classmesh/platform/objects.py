"""Bytes, kept by school and named by their content. Only these names cross the bus."""

import asyncio
import hashlib
import io
import os
import re
import shutil
import tempfile
from collections.abc import AsyncGenerator
from pathlib import Path
from typing import BinaryIO

from classmesh.platform.errors import not_found
from classmesh.platform.mesh import Mesh

_MEDIA_ID = re.compile(r"[0-9a-f]{64}\.[a-z0-9]{1,8}")
_CHUNK = 256 << 10
# Anything else is served as a download, so an uploaded page can never run in the app's origin.
_CONTENT_TYPES = {"mp3": "audio/mpeg", "wav": "audio/wav", "ogg": "audio/ogg", "pdf": "application/pdf"}


def content_type(media_id: str) -> str:
    return _CONTENT_TYPES.get(media_id.rpartition(".")[2], "application/octet-stream")


class Objects:
    def __init__(self, mesh: Mesh) -> None:
        self._root = mesh.settings.data / "objects"

    async def put(self, school_id: str, content: bytes | BinaryIO, extension: str) -> str:
        """Stores bytes or a whole file, durably, and returns the media id: the SHA-256 and the extension."""
        file = io.BytesIO(content) if isinstance(content, bytes) else content
        return await asyncio.to_thread(self._put, school_id, file, extension)

    async def size(self, school_id: str, media_id: str) -> int:
        try:
            return self._path(school_id, media_id).stat().st_size
        except FileNotFoundError:
            raise not_found("media") from None

    async def get(self, school_id: str, media_id: str) -> bytes:
        return b"".join([chunk async for chunk in self.read(school_id, media_id)])

    async def read(
        self, school_id: str, media_id: str, start: int = 0, end: int | None = None
    ) -> AsyncGenerator[bytes]:
        """The bytes from `start` up to `end`, a piece at a time."""
        size = await self.size(school_id, media_id)
        left = (size if end is None else end) - start
        with self._path(school_id, media_id).open("rb") as file:
            file.seek(start)
            while left > 0 and (chunk := await asyncio.to_thread(file.read, min(left, _CHUNK))):
                left -= len(chunk)
                yield chunk

    def _path(self, school_id: str, media_id: str) -> Path:
        if not _MEDIA_ID.fullmatch(media_id):
            raise not_found("media")
        return self._root / school_id / media_id[:2] / media_id

    def _put(self, school_id: str, file: BinaryIO, extension: str) -> str:
        file.seek(0)
        media_id = f"{hashlib.file_digest(file, 'sha256').hexdigest()}.{extension}"  # type: ignore[call-overload]
        path = self._path(school_id, media_id)
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            file.seek(0)
            with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as part:
                shutil.copyfileobj(file, part)
                part.flush()
                os.fsync(part.fileno())
            Path(part.name).replace(path)
        return media_id
