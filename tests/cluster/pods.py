"""Runs pods as plain processes, with the commands and environment that the API server holds for them.

Only hosts and mount paths are mapped. Each pod has loopback addresses of its own, so its ports stay as
they are: one for 0.0.0.0 and its Services' names, and one for its own 127.0.0.1.
"""

import asyncio
import base64
import os
import pwd
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import aiohttp

from tests.cluster.kubernetes import PATH, of_kind
from tests.cluster.parts import program

# The name by which pods reach a server of the test's own.
OUTSIDE = "outside.test"


class Pod:
    def __init__(self, node, template, network):
        self._node, self._spec = node, template["spec"]
        [self.container] = self._spec["containers"]
        self.labels, self.name = template["metadata"]["labels"], self.container["name"]
        self.address, self.loopback = f"{network}.1", f"{network}.2"
        self.folder = Path(tempfile.mkdtemp(prefix="classmesh-pod-"))
        self.process, self._user = None, {}
        self._paths = {each["mountPath"]: each["name"] for each in self.container["volumeMounts"]}
        # PostgreSQL refuses to run as root.
        if self.name == "postgres" and os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self._user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        for name in ["", "root", *self._paths.values()]:
            (self.folder / name).mkdir(exist_ok=True)
            if self._user:
                os.chown(self.folder / name, nobody.pw_uid, nobody.pw_gid)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def _mapped(self, text):
        names = {path: str(self.folder / name) for path, name in self._paths.items()}
        names |= self._node.hosts() | {
            "0.0.0.0": self.address,
            "127.0.0.1": self.loopback,
            OUTSIDE: "127.0.0.1",
        }
        pattern = "|".join(map(re.escape, names))
        return re.sub(rf"(?<![\w.-])({pattern})(?![\w.-])", lambda found: names[found[1]], text)

    def _environment(self):
        # What the image and the root file system would give. Nothing may be written to "root".
        path = os.pathsep.join([str(Path(sys.executable).parent), str(program("initdb").parent), PATH])
        env = {"PATH": path, "HOME": str(self.folder / "root"), "TMPDIR": self._mapped("/tmp")}
        for each in self.container["env"]:
            if "value" in each:
                env[each["name"]] = re.sub(r"\$\((\w+)\)", lambda m: env[m[1]], self._mapped(each["value"]))
                continue
            source = each["valueFrom"]["secretKeyRef"]
            with suppress(*[KeyError] if source.get("optional") else []):
                env[each["name"]] = self._node.secret(source["key"], source["name"])
        return env

    def _popen(self, command, output):
        return subprocess.Popen(
            list(map(self._mapped, command)),
            env=self._environment(),
            cwd=self._mapped(self.container.get("workingDir", "")) or self.folder / "root",
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            **self._user,
        )

    def start(self):
        for volume in self._spec["volumes"]:
            if source := volume.get("configMap"):
                for name, text in self._node.named("ConfigMap", source["name"])["data"].items():
                    (self.folder / volume["name"] / name).write_text(self._mapped(text))
        with (self.folder / "log").open("ab") as log:
            self.process = self._popen(self.container["command"], log)

    async def exec(self, *command):
        """Like kubectl exec: the exit status, and what was printed."""
        process = self._popen(command, subprocess.PIPE)
        out, _ = await asyncio.to_thread(process.communicate)
        return process.returncode, out.decode()

    async def finished(self):
        return await asyncio.to_thread(
            self.process.wait, self._spec.get("terminationGracePeriodSeconds", 30) + 60
        )

    async def stop(self):
        if hook := self.container.get("lifecycle", {}).get("preStop", {}).get("exec"):
            status, out = await self.exec(*hook["command"])
            assert status == 0, out
        self.process.terminate()
        return await self.finished()

    def url(self, port):
        [number] = [each["containerPort"] for each in self.container["ports"] if each["name"] == port]
        return f"http://{self.address}:{number}"

    async def passes(self, kind):
        assert self.process.poll() is None, self.log
        probe = self.container[f"{kind}Probe"]
        if "exec" in probe:
            return (await self.exec(*probe["exec"]["command"]))[0] == 0
        with suppress(aiohttp.ClientError):
            async with aiohttp.request(
                "GET", self.url(probe["httpGet"]["port"]) + probe["httpGet"]["path"]
            ) as reply:
                return reply.status == 200
        return False

    async def until(self, kind, passing=True):
        try:
            async with asyncio.timeout(120):
                while await self.passes(kind) != passing:  # noqa: ASYNC110
                    await asyncio.sleep(0.2)
        except TimeoutError:
            raise AssertionError(f"{self.name}'s {kind} probe:\n{self.log[-3000:]}") from None


class Node:
    def __init__(self, objects):
        self.objects, self._all = objects, []
        self._network = f"127.{random.randrange(1, 255)}"
        self.pods = {
            name: self.add(each["spec"]["template"])
            for kind in ("StatefulSet", "Job", "Deployment")
            for name, each in of_kind(objects, kind).items()
        }

    def add(self, template):
        self._all.append(pod := Pod(self, template, f"{self._network}.{len(self._all)}"))
        return pod

    def named(self, kind, name):
        [found] = [o for o in self.objects if (o["kind"], o["metadata"]["name"]) == (kind, name)]
        return found

    def secret(self, key, name="classmesh"):
        return base64.b64decode(self.named("Secret", name)["data"][key]).decode()

    def hosts(self):
        return {
            service["metadata"]["name"]: pod.address
            for service in of_kind(self.objects, "Service").values()
            for pod in self._all
            if service["spec"]["selector"].items() <= pod.labels.items()
        }

    def close(self):
        for pod in reversed(self._all):
            if pod.process:
                # PostgreSQL's children end with it only on SIGQUIT.
                pod.process.send_signal(signal.SIGQUIT if pod.name == "postgres" else signal.SIGKILL)
                pod.process.wait()
            shutil.rmtree(pod.folder)
