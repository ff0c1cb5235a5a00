"""A plain tar file, written and read in one pass, whose last member is a digest of all before it.

Only ustar's regular files are accepted, so reading one can make no link, device or sparse file.
"""

import hashlib
import io
import os
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from classmesh.platform.errors import ClassmeshError, Code

_BLOCK = tarfile.BLOCKSIZE
_CHUNK = 1 << 20
_DIGEST = "sha256"


def damaged(cause: str) -> ClassmeshError:
    return ClassmeshError(Code.DATA_LOSS, "BAD_ARCHIVE", f"The archive cannot be used: {cause}.")


class Writer:
    def __init__(self, out: IO[bytes]) -> None:
        self._out = out
        self._hash = hashlib.sha256()

    def add(self, name: str, content: bytes | IO[bytes]) -> None:
        file = io.BytesIO(content) if isinstance(content, bytes) else content
        member = tarfile.TarInfo(name)
        member.size, member.mtime = file.seek(0, os.SEEK_END), int(time.time())
        self._write(member.tobuf(tarfile.USTAR_FORMAT))
        file.seek(0)
        while chunk := file.read(_CHUNK):
            self._write(chunk)
        self._write(bytes(-member.size % _BLOCK))

    def finish(self) -> None:
        self.add(_DIGEST, self._hash.hexdigest().encode())
        self._out.write(bytes(2 * _BLOCK))
        self._out.flush()

    def _write(self, data: bytes) -> None:
        self._hash.update(data)
        self._out.write(data)


class Reader:
    """Each member must be read or copied before the next is asked for."""

    def __init__(self, source: IO[bytes]) -> None:
        self._source = source
        self._hash = hashlib.sha256()
        self._size = 0

    def next(self) -> str | None:
        """The next member's name. None means that the archive was whole."""
        expected = self._hash.hexdigest().encode()
        try:
            member = tarfile.TarInfo.frombuf(self._read(_BLOCK), "utf-8", "replace")
        except tarfile.HeaderError:
            raise damaged("it is damaged, compressed, or not one that Classmesh wrote") from None
        if member.type != tarfile.REGTYPE or member.size < 0:
            raise damaged("it is not one that Classmesh wrote")
        self._size = member.size
        if member.name != _DIGEST:
            return member.name
        if self.read(len(expected)) != expected:
            raise damaged("its content does not match its checksum")
        return None

    def read(self, most: int) -> bytes:
        if self._size > most:
            raise damaged(f"a part of it is over {most:,} bytes")
        self.copy(content := io.BytesIO())
        return content.getvalue()

    def copy(self, out: IO[bytes]) -> None:
        for start in range(0, self._size, _CHUNK):
            out.write(self._read(min(_CHUNK, self._size - start)))
        self._read(-self._size % _BLOCK)

    def _read(self, count: int) -> bytes:
        data = self._source.read(count)
        if len(data) < count:
            raise damaged("it is cut short, or not one that Classmesh wrote")
        self._hash.update(data)
        return data


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    """The file appears whole or not at all, and only its owner can read it. "-" is standard output."""
    if str(path) == "-":
        if sys.stdout.isatty():
            raise ClassmeshError(Code.INVALID_ARGUMENT, "TERMINAL", "Send the archive to a file or a pipe.")
        yield (writer := Writer(sys.stdout.buffer))
        writer.finish()
        return
    if path.exists() or not path.parent.is_dir():
        cause = "exists already" if path.exists() else "is in a folder that does not exist"
        raise ClassmeshError(Code.INVALID_ARGUMENT, "BAD_PATH", f"{path} {cause}. Choose another name.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".classmesh-") as drafts:
        draft = Path(drafts) / path.name
        draft.touch(0o600)
        with draft.open("wb") as file:
            yield (writer := Writer(file))
            writer.finish()
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    if str(path) == "-":
        yield Reader(sys.stdin.buffer)
        return
    with path.open("rb") as file:
        yield Reader(file)
