"""The installed chart's own commands and environment teach a class. See pods.py for what stands in."""

import asyncio
import json
import re
import ssl
from contextlib import suppress

import aiohttp
import grpc
import pytest
import yaml

from bench.server import free_port
from classmesh.client import Client
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.mesh import SERVICES
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.room_pb2 import RoomEvent
from classmesh.v1.room_service_pb2 import WatchRoomRequest
from tests.cluster.kubernetes import CHART, background, of_kind, rendered, run
from tests.cluster.pods import OUTSIDE, Node
from tests.support.meshes import eventually
from tests.support.scripted import scripted_model

pytestmark = pytest.mark.timeout(400)

HOST, GRPC_HOST = "class.school.example", "grpc.school.example"
STORES = ("nats", "postgres", "s3")
JOB = "default/classmesh"
MONITORING = {"monitoring": {"podMonitor": True, "rules": True}}


@pytest.fixture(scope="module")
async def node(kubernetes):
    namespace = await kubernetes.namespace("school")
    async with scripted_model() as model:
        # The name is of a model whose price litellm knows. The address is the scripted one's.
        settings = {"model": "openai/gpt-4o-mini", "voice": "openai/scripted-voice"}
        url = model.url.replace("127.0.0.1", OUTSIDE)
        values = {
            "settings": settings | {"model_base_url": url, "voice_base_url": url},
            "secrets": {"from": {f"{use}-api-key": {"name": "provider", "key": "key"} for use in settings}},
            "ingress": {"enabled": True, "host": HOST, "grpcHost": GRPC_HOST},
            "tasks": {"admin": True},
        }
        await namespace.run(
            "kubectl", "create", "secret", "generic", "provider", "--from-literal=key=scripted"
        )
        assert (await namespace.helm("install", values=values)).err == ""
        node = Node(await namespace.get("deployments,statefulsets,jobs,services,secrets,configmaps"))
        node.namespace, node.values, node.model = namespace, values, model
        try:
            # As in a first install, the job starts before its database is there.
            for name in ("migrate", *STORES):
                node.pods[name].start()
            await asyncio.gather(*(node.pods[name].until("readiness") for name in STORES))
            assert await node.pods["migrate"].finished() == 0, node.pods["migrate"].log
            for name in SERVICES:
                node.pods[name].start()
            await asyncio.gather(*(node.pods[name].until("startup") for name in SERVICES))
            yield node
        finally:
            node.close()


@pytest.fixture(scope="module")
async def client(node):
    url = node.pods["gateway"].url("grpc").replace("http", "grpc")
    async with Client(url, node.secret("owner-token")) as client:
        yield client


@pytest.fixture(scope="module")
async def prometheus(node, tmp_path_factory):
    """Scrapes every service as the PodMonitor says. Yields a function that calls its API."""
    folder, port = tmp_path_factory.mktemp("prometheus"), free_port()
    [endpoint] = of_kind(await rendered(values=MONITORING), "PodMonitor")["classmesh"]["spec"][
        "podMetricsEndpoints"
    ]
    relabelings = json.dumps(endpoint["relabelings"]).replace("Label", "_label")
    targets = [
        {
            "targets": [node.pods[name].url(endpoint["port"]).removeprefix("http://")],
            "labels": {"__meta_kubernetes_pod_container_name": node.pods[name].name},
        }
        for name in SERVICES
    ]
    scrape = {"job_name": "pods", "scrape_interval": "1s", "metrics_path": endpoint["path"]}
    scrape |= {"static_configs": targets, "relabel_configs": json.loads(relabelings)}
    (folder / "config").write_text(json.dumps({"scrape_configs": [scrape]}))

    async def api(path, **params):
        with suppress(aiohttp.ClientConnectionError):
            async with aiohttp.request(
                "GET", f"http://127.0.0.1:{port}/api/v1/{path}", params=params
            ) as reply:
                if reply.status != 503:
                    assert reply.status == 200, await reply.text()
                    data = (await reply.json())["data"]
                    return data["result"] if path == "query" else data
        return None

    flags = f"--config.file={folder}/config --storage.tsdb.path={folder}/data"
    async with background(
        folder / "log", "prometheus", *flags.split(), f"--web.listen-address=127.0.0.1:{port}"
    ):
        await eventually(lambda: api("query", query=f"sum(up) == {len(SERVICES)}"), 60)
        yield api


@pytest.fixture(scope="module")
async def taught(node, client, prometheus):
    material = await client.upload(b"Plants make sugar from light, water and air.", "notes.txt")
    lesson = await client.create_lesson("Photosynthesis", material_ids=[material.id])
    lesson = await client.finished_lesson(lesson.id)
    room = await client.start_class(lesson.id)
    return lesson, room, [event async for event in client.ask(room.id, "Why are leaves green?")]


async def test_the_services_teach_a_class(node, client, taught):
    lesson, room, events = taught
    assert lesson.state == Lesson.STATE_READY
    clips = [event.speech.clip.media_id for event in events if event.speech.clip.media_id]
    assert len(await client.read_media(clips[0])) > 1000
    assert (await client.share_class(room.id)).url.startswith(f"https://{HOST}/join/")
    assert node.model.asked("Why are leaves green?")[0].headers["Authorization"] == "Bearer scripted"
    assert "school: applied" in node.pods["migrate"].log
    for pod in node.pods.values():
        assert not list((pod.folder / "root").iterdir()), f"{pod.name} wrote outside its volumes"
        for kind in ("startup", "readiness", "liveness"):
            assert f"{kind}Probe" not in pod.container or await pod.passes(kind), (pod.name, kind)


async def helm_test(node):
    hooks = await node.namespace.run("helm", "get", "hooks", "classmesh")
    pod = node.add(of_kind(filter(None, yaml.safe_load_all(hooks.out)), "Pod")["test"])
    pod.start()
    return await pod.finished(), pod.log


async def test_the_helm_test_and_the_doctor_pass(node, taught):
    status, out = await helm_test(node)
    assert status == 0, out
    assert taught[0].id in out
    status, out = await node.pods["admin"].exec("classmesh", "doctor")
    assert status == 0, out


async def test_the_stores_ask_for_their_secrets(node, taught):
    store = node.pods["s3"]
    async with aiohttp.request("GET", store.url("client") + "/classmesh") as reply:
        assert reply.status == 403
    # The filer is on the pod's own loopback, and not on its address.
    (await asyncio.open_connection(store.loopback, 8888))[1].close()
    with pytest.raises(ConnectionRefusedError):
        await asyncio.open_connection(store.address, 8888)
    status, out = await node.pods["postgres"].exec(
        "psql", "-w", "-h", "classmesh-postgres", "-U", "classmesh"
    )
    assert status != 0
    assert "no password supplied" in out
    async with aiohttp.request("GET", node.pods["nats"].url("monitor") + "/varz") as reply:
        nats = await reply.json()
    assert (nats["auth_required"], nats["max_payload"], nats["ping_interval"]) == (True, 8 << 20, 2e9)
    assert nats["jetstream"]["config"]["sync_always"]


async def test_keda_names_consumers_that_nats_reports(node):
    scaled = of_kind(await rendered("--set", "autoscaling.mode=keda"), "ScaledObject")
    assert scaled.keys() == {"director", "agent", "generation", "learning"}
    for trigger in (trigger for each in scaled.values() for trigger in each["spec"]["triggers"][1:]):
        asked = trigger["metadata"]
        url = node.pods["nats"].url("monitor")
        assert asked["natsServerMonitoringEndpoint"] == f"classmesh-nats.default.svc:{url.rpartition(':')[2]}"
        params = {"acc": asked["account"], "consumers": "true", "config": "true"}
        async with aiohttp.request("GET", f"{url}/jsz", params=params) as reply:
            [account] = (await reply.json())["account_details"]
        [stream] = [each for each in account["stream_detail"] if each["name"] == asked["stream"]]
        assert asked["consumer"] in [each["name"] for each in stream["consumer_detail"]]


async def test_every_query_reads_metrics_that_exist(client, taught, prometheus, tmp_path):
    with pytest.raises(ClassmeshError):
        await client.get_lesson("none")
    panels = json.loads((CHART / "files/dashboard.json").read_text())["panels"]
    graphs = [target["expr"] for panel in panels for target in panel["targets"]]
    graphs = [each.replace("$job", JOB).replace("$__rate_interval", "5m") for each in graphs]
    # Only a model with no price has these tokens.
    unpriced = "classmesh_unpriced_tokens_total"
    assert {unpriced, unpriced.removesuffix("_total")} & (await prometheus("metadata")).keys()
    rules = of_kind(await rendered(values=MONITORING), "PrometheusRule")["classmesh"]["spec"]
    alerts = [rule["expr"] for rule in rules["groups"][0]["rules"]]
    for query in graphs + alerts:
        if unpriced in query:
            continue
        if query in graphs:
            await eventually(lambda query=query: prometheus("query", query=query))
        used = set(re.findall(r"(\w+)=", query)) | set(
            re.findall(r"\w+", "".join(re.findall(r"by (\(.*?\))", query)))
        )
        had = set()
        for name in re.findall(r"(\w+)\{", query):
            series = await prometheus("query", query=name)
            assert series, name
            had |= series[0]["metric"].keys()
        assert used <= had, query
    for query in alerts:
        assert not query.startswith("absent") or await prometheus("query", query=query) == []
    (tmp_path / "rules.yaml").write_text(json.dumps(rules))
    await run("promtool", "check", "rules", tmp_path / "rules.yaml")


async def test_traefik_serves_the_app_and_grpc_from_the_ingresses(node, kubernetes, taught, tmp_path):
    kubectl, port = lambda *words: node.namespace.run("kubectl", *words), free_port()
    certificate, key = tmp_path / "certificate", tmp_path / "key"
    flags = (
        f"-x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -addext subjectAltName=DNS:{HOST},DNS:{GRPC_HOST}"
    )
    await run("openssl", "req", *flags.split(), "-out", certificate, "-keyout", key)
    await kubectl("create", "secret", "tls", "classmesh-tls", "--cert", certificate, "--key", key)
    # Endpoints may not be on loopback, so copies of the Services name the gateway's address.
    edge = await kubernetes.namespace("edge")
    copies = []
    for each in await node.namespace.get("services,ingresses,secrets"):
        if each["metadata"]["name"] in ("classmesh-gateway", "classmesh-grpc", "classmesh-tls"):
            each["metadata"] = {k: v for k, v in each["metadata"].items() if k in ("name", "annotations")}
            if each["kind"] == "Service":
                spec = {"type": "ExternalName", "externalName": node.pods["gateway"].address}
                each["spec"] = spec | {"ports": each["spec"]["ports"]}
            copies.append(each)
    await edge.apply(copies)
    provider = {
        "endpoint": kubernetes.url,
        "token": kubernetes.token,
        "certauthfilepath": kubernetes.authority,
    }
    provider |= {"namespaces": "edge", "allowexternalnameservices": "true"}
    flags = [f"--providers.kubernetesingress.{name}={value}" for name, value in provider.items()]
    flags += [f"--entrypoints.websecure.address=127.0.0.1:{port}", "--global.checknewversion=false"]
    trust, token = ssl.create_default_context(cafile=certificate), node.secret("owner-token")

    async def get(path):
        options = {"ssl": trust, "server_hostname": HOST, "headers": {"Host": HOST}, "allow_redirects": False}
        with suppress(aiohttp.ClientConnectionError):
            async with aiohttp.request("GET", f"https://127.0.0.1:{port}{path}", **options) as reply:
                return reply.ok and (reply.headers, await reply.read())
        return None

    async with background(tmp_path / "log", "traefik", *flags):
        _, found = await eventually(lambda: get("/.well-known/classmesh"), 60)
        assert json.loads(found)["grpcUrl"] == f"grpcs://{GRPC_HOST}"
        assert "Secure" in (await get(f"/signin?token={token}"))[0]["Set-Cookie"]
        names = [("grpc.ssl_target_name_override", GRPC_HOST), ("grpc.default_authority", GRPC_HOST)]
        credentials = grpc.ssl_channel_credentials(certificate.read_bytes())
        async with grpc.aio.secure_channel(f"127.0.0.1:{port}", credentials, names) as channel:
            watch = channel.unary_stream("/classmesh.v1.RoomService/WatchRoom")
            request = WatchRoomRequest(room_id=taught[1].id).SerializeToString()
            stream = watch(request, metadata=[("authorization", f"Bearer {token}")])
            while not RoomEvent.FromString(await stream.read()).HasField("caught_up"):
                pass


async def test_an_upgrade_migrates_first_and_keeps_the_secrets(node):
    namespace, values = node.namespace, node.values | {"image": {"tag": "next"}}

    async def hook():
        return of_kind(await namespace.get("jobs"), "Job").get("upgrade")

    async def image():
        deployment = of_kind(await namespace.get("deployments"), "Deployment")["school"]
        return deployment["spec"]["template"]["spec"]["containers"][0]["image"]

    upgrade = asyncio.create_task(namespace.helm("upgrade", values=values))
    pod = node.add((await eventually(hook))["spec"]["template"])
    pod.start()
    assert await pod.finished() == 0, pod.log
    assert "school: up to date" in pod.log
    assert not (await image()).endswith(":next")
    # What the Job controller would now record.
    conditions = [{"type": kind, "status": "True"} for kind in ("SuccessCriteriaMet", "Complete")]
    status = dict.fromkeys(("startTime", "completionTime"), "2026-01-01T00:00:00Z")
    patch = json.dumps({"status": status | {"succeeded": 1, "conditions": conditions}})
    await namespace.run("kubectl", "patch", "job/classmesh-upgrade", "--subresource=status", "-p", patch)
    assert (await upgrade).err == ""
    assert (await image()).endswith(":next")
    kept = of_kind(await namespace.get("secrets"), "Secret")["classmesh"]
    assert kept["data"] == node.named("Secret", "classmesh")["data"]


async def test_probes_tell_of_an_outage_and_the_stores_come_back(node, client, taught):
    lesson, _, events = taught
    pods = node.pods
    await pods["postgres"].stop()
    await pods["storage"].until("readiness", passing=False)
    assert await pods["action"].passes("readiness")
    await pods["nats"].stop()
    await pods["s3"].stop()
    for name in SERVICES:
        await pods[name].until("readiness", passing=False)
        assert await pods[name].passes("liveness")
    for name in STORES:
        pods[name].start()
    await asyncio.gather(*(pods[name].until("readiness") for name in (*STORES, *SERVICES)))
    assert (await client.get_lesson(lesson.id)).title == lesson.title
    assert await client.read_media(next(filter(None, (each.speech.clip.media_id for each in events))))
    assert await asyncio.gather(*(pods[name].stop() for name in SERVICES)) == [0] * len(SERVICES)
    assert (await helm_test(node))[0] == 1
