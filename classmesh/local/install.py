"""Finding nats-server, and getting it from the system's packages without leaving a service running.

`python -m classmesh.local.install` gets it without asking.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from classmesh.local.configuration import load_settings
from classmesh.platform.errors import ClassmeshError, Code

_NAME = "nats-server"
_BY_HAND = "Put nats-server 2.9 or later on PATH (https://nats.io/download)."

# None of these starts a service. Debian's package would, so it is unpacked and not installed.
_INSTALLERS = {
    "brew": ["install", _NAME],
    "dnf": ["install", "-y", _NAME],
    "pacman": ["-S", "--noconfirm", _NAME],
    "apk": ["add", _NAME],
}


def _missing(message: str) -> ClassmeshError:
    return ClassmeshError(Code.FAILED_PRECONDITION, "BROKER_MISSING", message)


def _find(cache: Path) -> Path | None:
    folders = [*os.get_exec_path(), "/usr/sbin", str(cache / "bin")]
    found = shutil.which(_NAME, path=os.pathsep.join(folders))
    return Path(found).absolute() if found else None


def nats_server(cache: Path, agree: Callable[[str], bool] = lambda _: False) -> Path:
    """The program's path. If it is missing, `agree` is asked whether to get it."""
    if found := _find(cache):
        return found
    manager = next(filter(shutil.which, ["apt-get", *_INSTALLERS]), None)
    if not manager:
        raise _missing(f"nats-server is missing, and no known package manager is here. {_BY_HAND}")
    if not agree(f"Classmesh needs nats-server. Get it with {manager}? No system service is started."):
        raise _missing("nats-server is missing. Run `classmesh up --yes` to get it, or put it on PATH.")
    print(f"Getting nats-server with {manager}...", file=sys.stderr, flush=True)
    try:
        if manager == "apt-get":
            _unpack_debian_package(cache / "bin")
        else:
            sudo = ["sudo"] if manager != "brew" and os.geteuid() else []
            subprocess.run([*sudo, manager, *_INSTALLERS[manager]], stdout=sys.stderr, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        said = (getattr(error, "stderr", None) or str(error)).strip().splitlines()[-1]
        raise _missing(f"{manager} could not get nats-server ({said.rstrip('.')}). {_BY_HAND}") from None
    if found := _find(cache):
        return found
    raise _missing(f"{manager} put nats-server somewhere that is not on PATH. {_BY_HAND}")


def _unpack_debian_package(target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as name:
        work = Path(name)

        def run(*command: str | Path) -> None:
            subprocess.run(command, cwd=work, check=True, capture_output=True, text=True, errors="replace")

        try:
            run("apt-get", "download", _NAME)
        except subprocess.CalledProcessError:
            # The system's lists are stale or absent. Fresh ones in a folder of our own need no root.
            (work / "lists" / "partial").mkdir(parents=True)
            own = ["-o", f"Dir::State::Lists={work / 'lists'}", "-o", f"Dir::Cache={work}"]
            # One broken source fails the update, though the source that matters may be fine.
            subprocess.run(["apt-get", *own, "update"], capture_output=True, check=False)
            run("apt-get", *own, "download", _NAME)
        run("dpkg-deb", "--extract", *work.glob("*.deb"), "files")
        draft = target / f"{_NAME}.{os.getpid()}"
        shutil.copy(next(work.glob(f"files/usr/*bin/{_NAME}")), draft)
        draft.replace(target / _NAME)


if __name__ == "__main__":
    try:
        nats_server(load_settings().cache, lambda _: True)
    except ClassmeshError as failure:
        sys.exit(failure.message)
