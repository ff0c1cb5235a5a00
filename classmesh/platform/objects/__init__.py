"""Bytes, kept by school and named by their content, in a folder or an S3 store. Only names cross the bus."""

import asyncio
import hashlib
import io
import re
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import BinaryIO, Protocol

from classmesh.platform.errors import not_found
from classmesh.platform.identity import checked_id
from classmesh.platform.mesh import Mesh

_MEDIA_ID = re.compile(r"[0-9a-f]{64}\.[a-z0-9]{1,8}")
_KEY = re.compile(rf"([\w-]{{1,64}})/[0-9a-f]{{2}}/({_MEDIA_ID.pattern})", re.ASCII)
# Anything else is served as a download, so an uploaded page can never run in the app's origin.
_CONTENT_TYPES = {
    "mp3": "audio/mpeg",
    "wav": "audio/wav",
    "ogg": "audio/ogg",
    "pdf": "application/pdf",
    "mp4": "video/mp4",
    "webm": "video/webm",
}


def content_type(media_id: str) -> str:
    return _CONTENT_TYPES.get(media_id.rpartition(".")[2], "application/octet-stream")


class _Store(Protocol):
    place: str

    async def put(self, key: str, file: BinaryIO) -> None: ...

    async def size(self, key: str) -> int: ...

    def read(self, key: str, start: int, end: int | None) -> AsyncGenerator[bytes]: ...

    async def delete(self, key: str) -> None: ...

    def listing(self) -> AsyncIterator[tuple[str, int]]: ...

    async def check(self) -> None: ...


class Objects:
    """An outage raises a retryable UNAVAILABLE."""

    def __init__(self, mesh: Mesh) -> None:
        self._store: _Store
        if mesh.settings.s3_endpoint:
            from classmesh.platform.objects.s3 import Bucket

            self._store = bucket = Bucket(mesh.settings)
            mesh.resources.callback(bucket.close)
        else:
            from classmesh.platform.objects.folder import Folder

            self._store = Folder(mesh.settings.data / "objects")
        self.place = self._store.place

    async def put(self, school_id: str, content: bytes | BinaryIO, extension: str) -> str:
        """Stores bytes or a whole file, durably, and returns the media id: the SHA-256 and the extension."""
        file = io.BytesIO(content) if isinstance(content, bytes) else content
        media_id = f"{await asyncio.to_thread(_digest, file)}.{extension}"
        await self._store.put(_key(school_id, media_id), file)
        return media_id

    async def size(self, school_id: str, media_id: str) -> int:
        return await self._store.size(_key(school_id, media_id))

    async def get(self, school_id: str, media_id: str) -> bytes:
        return b"".join([chunk async for chunk in self.read(school_id, media_id)])

    async def read(
        self, school_id: str, media_id: str, start: int = 0, end: int | None = None
    ) -> AsyncGenerator[bytes]:
        """The bytes from `start` up to `end`, a piece at a time."""
        async with aclosing(self._store.read(_key(school_id, media_id), start, end)) as chunks:
            async for chunk in chunks:
                yield chunk

    async def delete(self, school_id: str, media_id: str) -> None:
        await self._store.delete(_key(school_id, media_id))

    async def listing(self) -> AsyncIterator[tuple[str, str, int]]:
        """The school, media id and size of every object."""
        async for key, size in self._store.listing():
            if found := _KEY.fullmatch(key):
                yield found[1], found[2], size

    async def check(self) -> None:
        """Raises a ClassmeshError that names the fault, unless the store answers. Makes a missing bucket."""
        await self._store.check()


def _key(school_id: str, media_id: str) -> str:
    if not _MEDIA_ID.fullmatch(media_id):
        raise not_found("media")
    return f"{checked_id(school_id, 'media')}/{media_id[:2]}/{media_id}"


def _digest(file: BinaryIO) -> str:
    file.seek(0)
    return str(hashlib.file_digest(file, "sha256").hexdigest())  # type: ignore[call-overload]
