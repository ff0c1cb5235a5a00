"""Carries local models to a site with no internet, as a folder or an archive laid out like the cache."""

import hashlib
import json
import re
import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from classmesh.admin import archive
from classmesh.admin.archive import damaged
from classmesh.admin.stores import hooks
from classmesh.platform.errors import invalid
from classmesh.platform.settings import Settings

# The SHA-256 of each file, by its path.
_INDEX = "models.json"
# Never under bin/, where the cache keeps programs.
_PATH = re.compile(r"(?!bin/)\w[\w.-]*(/\w[\w.-]*){1,3}", re.IGNORECASE)


async def fetch(
    settings: Settings, languages: Sequence[str], out: Path | None, every: bool, warn: Callable[[str], None]
) -> list[str]:
    """Downloads into the cache, or into `out`: a folder, or an archive if it ends in .tar."""

    async def download(cache: Path) -> dict[str, str]:
        index = {}
        for hook in hooks("fetch_models"):
            for file in await hook(cache, languages, every, warn):
                # The server may run as another user.
                file.chmod(0o644)
                index[file.relative_to(cache).as_posix()] = _digest(file)
        return index

    if out and out.suffix == ".tar":
        with archive.writing(out) as writer:
            index = await download(settings.cache)
            writer.add(_INDEX, json.dumps(index, indent=1).encode())
            for name in index:
                with (settings.cache / name).open("rb") as file:
                    writer.add(name, file)
        return list(index)
    folder = out or settings.cache
    index = await download(folder)
    earlier = _index((folder / _INDEX).read_bytes()) if (folder / _INDEX).exists() else {}
    kept = {name: digest for name, digest in earlier.items() if (folder / name).exists()}
    (folder / _INDEX).write_text(json.dumps(kept | index, indent=1))
    return list(index)


def bring_in(settings: Settings, source: Path) -> list[str]:
    """Copies what `fetch` made into the cache, once all of it has been checked."""
    settings.cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=settings.cache, prefix=".import-") as name:
        staging = Path(name)
        index = _stage_folder(source, staging) if source.is_dir() else _stage_archive(source, staging)
        staged = {path: staging / str(number) for number, path in enumerate(index)}
        for path, file in staged.items():
            if _digest(file) != index[path]:
                raise invalid("BAD_MODEL", f"{path} is damaged. Fetch or copy it again.")
        for path, file in staged.items():
            (settings.cache / path).parent.mkdir(parents=True, exist_ok=True)
            file.chmod(0o644)
            file.replace(settings.cache / path)
    return list(index)


def _stage_folder(source: Path, staging: Path) -> dict[str, str]:
    if not (source / _INDEX).exists():
        raise invalid("NOT_MODELS", f"{source} has no {_INDEX}. Make it with `classmesh models fetch`.")
    index = _index((source / _INDEX).read_bytes())
    for number, path in enumerate(index):
        shutil.copyfile(source / path, staging / str(number))
    return index


def _stage_archive(source: Path, staging: Path) -> dict[str, str]:
    with archive.reading(source) as reader:
        if reader.next() != _INDEX:
            raise damaged("`classmesh models fetch` did not make it")
        index = _index(reader.read(1 << 20))
        for number, path in enumerate(index):
            if reader.next() != path:
                raise damaged(f"{path} is missing")
            with (staging / str(number)).open("wb") as file:
                reader.copy(file)
        if reader.next():
            raise damaged("it holds more than its index lists")
    return index


def _index(content: bytes) -> dict[str, str]:
    try:
        index = TypeAdapter(dict[str, str]).validate_json(content)
    except ValidationError:
        raise invalid("NOT_MODELS", f"{_INDEX} is unreadable.") from None
    if not all(map(_PATH.fullmatch, index)):
        raise invalid("NOT_MODELS", f"{_INDEX} names a path that is not a model's.")
    return index


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
