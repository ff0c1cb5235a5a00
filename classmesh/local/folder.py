"""The data folder: private, used by one server at a time, and the home of that server's secrets."""

import fcntl
import json
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import SecretStr

from classmesh.client.address import LOCK_FILE, SERVER_FILE
from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.settings import Settings


def write_private(path: Path, text: str) -> None:
    """Writes a file that only this user can read, whole or not at all."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


@contextmanager
def claimed(data: Path) -> Iterator[None]:
    """Holds the folder's lock, which the system releases however this process ends."""
    try:
        data.mkdir(parents=True, exist_ok=True)
        data.chmod(0o700)
        lock = (data / LOCK_FILE).open("ab")
    except OSError as error:
        message = f"Cannot use {data} as the data folder ({error.strerror}). Set CLASSMESH_DATA to another."
        raise ClassmeshError(Code.FAILED_PRECONDITION, "DATA_UNUSABLE", message) from None
    with lock:
        # A client takes the lock for an instant to learn whether a server is running.
        for _ in range(10):
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                time.sleep(0.02)
        else:
            message = (
                f"Classmesh is already running in {data}. Stop it, or set CLASSMESH_DATA to another folder."
            )
            raise ClassmeshError(Code.FAILED_PRECONDITION, "ALREADY_RUNNING", message)
        (data / SERVER_FILE).unlink(missing_ok=True)
        try:
            yield
        finally:
            (data / SERVER_FILE).unlink(missing_ok=True)


def with_secrets(settings: Settings) -> Settings:
    """Fills in the secrets that the operator has not set, making them on the first start."""
    kept = {}
    for name in ("owner_token", "secret_key"):
        if not getattr(settings, name).get_secret_value():
            path = settings.data / name.replace("_", "-")
            if not (path.exists() and path.read_text().strip()):
                write_private(path, secrets.token_hex(32) + "\n")
            kept[name] = SecretStr(path.read_text().strip())
    return settings.model_copy(update=kept)


def announce(settings: Settings, host: str) -> None:
    """Tells clients of this folder where the server is."""
    token = settings.owner_token.get_secret_value()
    record = {"host": host, "port": settings.port, "grpcPort": settings.grpc_port, "token": token}
    write_private(settings.data / SERVER_FILE, json.dumps(record))
