"""Puts the built web app in the wheel and the sdist, so that neither needs Node to be installed."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_STATIC = "classmesh_gateway/static"


class WebApp(BuildHookInterface):  # type: ignore[type-arg]
    _built: str | None = None

    @property
    def _web(self) -> Path:
        return Path(self.root, "gateway", "web")

    def dependencies(self) -> list[str]:
        scripts = Path(self.root, "scripts")
        if not self._web.exists() or (
            shutil.which("npm")
            and shutil.which("node")
            and subprocess.run(["node", scripts / "node-is-new-enough.js"], check=False).returncode == 0
        ):
            return []
        return (scripts / "node-requirement.txt").read_text().split()

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        # An sdist holds the app already built, and not its sources.
        app = self._build() if self._web.exists() else str(Path(self.root, "gateway", _STATIC))
        build_data["force_include"][app] = _STATIC if self.target_name == "wheel" else f"gateway/{_STATIC}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._built:
            shutil.rmtree(self._built)

    def _build(self) -> str:
        def npm(*arguments: str) -> None:
            subprocess.run(["npm", *arguments], cwd=self._web, check=True)

        installed = self._web / "node_modules" / ".package-lock.json"
        if (
            not installed.exists()
            or installed.stat().st_mtime < (self._web / "package-lock.json").stat().st_mtime
        ):
            npm("ci", "--include=dev", "--no-audit", "--no-fund")
        # A server that runs from this checkout keeps its own copy of the app.
        self._built = tempfile.mkdtemp()
        npm("run", "build", "--", "--outDir", self._built, "--logLevel", "warn")
        return self._built
