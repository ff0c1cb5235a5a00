"""A real Kubernetes API server on loopback, with Helm and kubectl. It has no controllers and no kubelet."""

import asyncio
import json
import os
import secrets
import subprocess
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from pathlib import Path

import yaml

from bench.server import free_port
from tests.cluster.parts import TOOLS
from tests.support.meshes import eventually
from tests.support.servers import Result

ROOT = Path(__file__).parents[2]
CHART = ROOT / "helm/classmesh"
PRODUCTION = ("--values", CHART / "values-production.yaml")
_FOLDERS = ["kubernetes", "nats", "seaweedfs", "prometheus", "traefik", "compose"]
PATH = os.pathsep.join([*(str(TOOLS / name / "bin") for name in _FOLDERS), os.environ["PATH"]])


async def run(*command, typed="", check=True, env=None):
    # Never the developer's own cluster.
    env = os.environ | {"PATH": PATH, "KUBECONFIG": os.devnull} | (env or {})
    process = await asyncio.create_subprocess_exec(
        *map(str, command), env=env, cwd=ROOT, stdin=PIPE, stdout=PIPE, stderr=PIPE
    )
    try:
        out, err = await process.communicate(typed.encode())
    finally:
        if process.returncode is None:
            process.kill()
    assert not check or process.returncode == 0, out.decode() + err.decode()
    return Result(process.returncode, out.decode(), err.decode())


@asynccontextmanager
async def background(log, *command):
    with log.open("wb") as file:
        process = await asyncio.create_subprocess_exec(
            *map(str, command), env={"PATH": PATH}, stdin=subprocess.DEVNULL, stdout=file, stderr=file
        )
    try:
        yield
    finally:
        assert process.returncode is None, log.read_text()[-3000:]
        process.kill()
        await process.wait()


async def rendered(*flags, values=None):
    text = await run(
        "helm", "template", "classmesh", CHART, *flags, "-f", "-", typed=json.dumps(values or {})
    )
    return [each for each in yaml.safe_load_all(text.out) if each]


def of_kind(objects, kind):
    """By name, without the release's prefix."""
    return {o["metadata"]["name"].removeprefix("classmesh-"): o for o in objects if o["kind"] == kind}


class Namespace:
    def __init__(self, cluster, name):
        self.cluster, self.name = cluster, name

    def run(self, program, *arguments, **options):
        env = {"KUBECONFIG": str(self.cluster.config)}
        return run(program, "--namespace", self.name, *arguments, env=env, **options)

    def helm(self, verb, *flags, values=None, check=True):
        typed = json.dumps(values or {})
        return self.run("helm", verb, "classmesh", CHART, *flags, "-f", "-", typed=typed, check=check)

    def apply(self, objects, *flags, check=True):
        typed = yaml.safe_dump_all(objects)
        return self.run(
            "kubectl", "apply", "--warnings-as-errors", *flags, "-f", "-", typed=typed, check=check
        )

    async def get(self, kinds):
        return json.loads((await self.run("kubectl", "get", kinds, "-o", "json")).out)["items"]


class Cluster:
    def __init__(self, folder):
        self.config, self.authority = folder / "kubeconfig", folder / "apiserver.crt"
        self.port, self.token = free_port(), secrets.token_hex(16)
        self.url = f"https://127.0.0.1:{self.port}"

    async def namespace(self, name):
        """A new one, which both enforces and warns of Pod Security "restricted"."""
        labels = {f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("enforce", "warn")}
        made = Namespace(self, name)
        await made.apply(
            [{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}}]
        )
        return made


@asynccontextmanager
async def api_server(folder):
    cluster, key = Cluster(folder), folder / "accounts.key"
    store, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    (folder / "tokens").write_text(f"{cluster.token},admin,admin,system:masters\n")
    await run("openssl", "genrsa", "-out", key, "2048")
    server = {"server": cluster.url, "certificate-authority": str(cluster.authority)}
    config = {
        "clusters": [{"name": "test", "cluster": server}],
        "users": [{"name": "test", "user": {"token": cluster.token}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "current-context": "test",
    }
    cluster.config.touch(0o600)
    cluster.config.write_text(json.dumps(config))
    etcd = f"""etcd --data-dir={folder}/etcd --listen-client-urls={store} --advertise-client-urls={store}
        --listen-peer-urls={peers} --initial-advertise-peer-urls={peers} --initial-cluster=default={peers}"""
    api = f"""kube-apiserver --etcd-servers={store} --cert-dir={folder} --secure-port={cluster.port}
        --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --endpoint-reconciler-type=none
        --token-auth-file={folder}/tokens --authorization-mode=RBAC --service-cluster-ip-range=192.0.2.0/24
        --service-account-key-file={key} --service-account-signing-key-file={key}
        --service-account-issuer=test --disable-admission-plugins=ServiceAccount"""

    async def ready():
        await asyncio.sleep(0.3)
        if not cluster.authority.exists():
            return False
        reply = await Namespace(cluster, "default").run("kubectl", "get", "--raw", "/readyz", check=False)
        return reply.status == 0

    async with background(folder / "etcd.log", *etcd.split()), background(folder / "api.log", *api.split()):
        await eventually(ready, 90)
        yield cluster
