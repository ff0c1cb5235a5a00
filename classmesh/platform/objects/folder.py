"""Objects as files."""

import asyncio
import os
import shutil
import tempfile
from collections.abc import AsyncGenerator, AsyncIterator
from pathlib import Path
from typing import BinaryIO

from classmesh.platform.errors import ClassmeshError, Code, not_found

_CHUNK = 256 << 10


class Folder:
    def __init__(self, root: Path) -> None:
        self._root = root
        self.place = str(root)

    async def put(self, key: str, file: BinaryIO) -> None:
        await asyncio.to_thread(_write, self._root / key, file)

    async def size(self, key: str) -> int:
        try:
            return (self._root / key).stat().st_size
        except FileNotFoundError:
            raise not_found("media") from None

    async def read(self, key: str, start: int, end: int | None) -> AsyncGenerator[bytes]:
        size = await self.size(key)
        left = (size if end is None else end) - start
        with (self._root / key).open("rb") as file:
            file.seek(start)
            while left > 0 and (chunk := await asyncio.to_thread(file.read, min(left, _CHUNK))):
                left -= len(chunk)
                yield chunk

    async def delete(self, key: str) -> None:
        (self._root / key).unlink(missing_ok=True)

    async def listing(self) -> AsyncIterator[tuple[str, int]]:
        for path in self._root.glob("*/*/*.*"):
            yield path.relative_to(self._root).as_posix(), path.stat().st_size

    async def check(self) -> None:
        nearest = next(path for path in (self._root, *self._root.parents) if path.exists())
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            message = f"Cannot write to {nearest}. Set CLASSMESH_DATA to another folder."
            raise ClassmeshError(Code.FAILED_PRECONDITION, "DATA_UNUSABLE", message)


def _write(path: Path, file: BinaryIO) -> None:
    if path.exists():
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    file.seek(0)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as part:
        shutil.copyfileobj(file, part)
        part.flush()
        os.fsync(part.fileno())
    Path(part.name).replace(path)
