"""The chart and what is rendered from it, against a real API server."""

import json
import re

import pytest
import yaml

from classmesh.platform.mesh import SERVICES
from classmesh.platform.settings import Settings
from tests.cluster.kubernetes import CHART, PRODUCTION, ROOT, of_kind, rendered, run

OPTIONS = {
    "tasks": {"admin": True},
    "imagePullSecrets": ["registry"],
    "localModels": {"existingClaim": "models"},
    "autoscaling": {"mode": "none"},
    "monitoring": {"dashboard": True},
    "otlpEndpoint": "http://collector:4318",
    "podUser": {"runAsUser": None, "runAsGroup": None, "fsGroup": None},
    "settings": {"model_concurrency": 1000000},
    "defaults": {
        "nodeSelector": {"pool": "school"},
        "tolerations": [{"key": "school", "operator": "Exists"}],
        "podLabels": {"team": "it"},
        "extraEnv": [{"name": "SSL_CERT_FILE", "value": "/ca/ca.crt"}],
        "extraVolumes": [{"name": "ca", "configMap": {"name": "ca"}}],
        "extraVolumeMounts": [{"name": "ca", "mountPath": "/ca"}],
    },
}


def container(workload):
    return workload["spec"].get("template", workload)["spec"]["containers"][0]


def variables(workload):
    return {each["name"]: each.get("value", each.get("valueFrom")) for each in container(workload)["env"]}


@pytest.mark.parametrize(
    ("name", "flags", "values"), [("trial", (), {}), ("production", PRODUCTION, {}), ("options", (), OPTIONS)]
)
async def test_it_installs_with_no_warning_under_restricted(kubernetes, name, flags, values):
    namespace = await kubernetes.namespace(name)
    # This holds the test pod too, which an install does not send.
    await namespace.apply(await rendered("-n", name, *flags, values=values), "--dry-run=server")
    assert (await namespace.helm("install", *flags, values=values)).err == ""
    objects = await namespace.get("deployments,statefulsets,pdb,hpa,secrets")
    assert of_kind(objects, "Deployment").keys() - {"admin"} == set(SERVICES)
    assert of_kind(objects, "PodDisruptionBudget").keys() == set(SERVICES)
    assert len(of_kind(objects, "HorizontalPodAutoscaler")) == (0 if name == "options" else len(SERVICES))
    assert len(of_kind(objects, "StatefulSet")) == (0 if name == "production" else 3)
    assert ("classmesh" in of_kind(objects, "Secret")) == (name != "production")


async def test_both_checks_fail_on_a_pod_that_breaks_restricted(kubernetes):
    namespace = await kubernetes.namespace("bad")
    values = {"services": {"agent": {"extraVolumes": [{"name": "node", "hostPath": {"path": "/srv"}}]}}}
    gate = await namespace.apply(await rendered("-n", "bad", values=values), "--dry-run=server", check=False)
    assert gate.status != 0
    assert "restricted volume types" in gate.err
    assert "restricted volume types" in (await namespace.helm("install", values=values)).err


async def test_secrets_differ_between_installs_and_outlive_one(kubernetes):
    namespace = await kubernetes.namespace("kept")

    async def secrets():
        return of_kind(await namespace.get("secrets"), "Secret")["classmesh"]["data"]

    await namespace.helm("install")
    first = await secrets()
    others = of_kind(await rendered(), "Secret")["classmesh"]["data"]
    assert len({*first.values(), *others.values()}) == 12
    await namespace.run("helm", "uninstall", "classmesh")
    await namespace.helm("install")
    assert await secrets() == first


@pytest.mark.parametrize(
    ("setting", "told"),
    [
        ("services.agnet.replicas=2", "agnet"),
        ("ingress.enabled=true", "/ingress/host"),
        ("postgres.included=false", "/postgres/url"),
        ("postgres.url=postgresql://own/classmesh", "/postgres/url"),
        ("postgres.included=false,postgres.url=postgresql://a:password@own/classmesh", "/postgres/url"),
        (
            "postgres.included=false,postgres.url=postgresql://a@own/classmesh",
            "secrets.from.database-password",
        ),
        ("settings.model_api_key=key", "model_api_key"),
        ("nats.streamReplicas=3", "/nats/streamReplicas"),
    ],
)
async def test_a_mistake_in_the_values_is_named(setting, told):
    result = await run("helm", "template", CHART, "--set", setting, check=False)
    assert result.status != 0
    assert told in result.err


async def test_each_service_gets_the_secrets_that_its_code_uses_and_no_others():
    objects = await rendered()
    policies = of_kind(objects, "NetworkPolicy")
    assert [rule["ports"] for rule in policies["s3"]["spec"]["ingress"]] == [[{"port": 8333}]]
    for service, workload in of_kind(objects, "Deployment").items():
        source = "".join(path.read_text() for path in ROOT.glob(f"[gs]*/classmesh_{service}/**/*.py"))
        needs = {"nats-token"}
        for sign, store, keys in [
            ("part(Database)", "postgres", "database-password"),
            ("part(Objects)", "s3", "s3-access-key s3-secret-key"),
            ("part(Models)", None, "fallback-model-api-key"),
            (".owner_token", None, "owner-token secret-key model-api-key voice-api-key recognition-api-key"),
        ]:
            needs |= set(keys.split() if sign in source else [])
            if store:
                [peer] = policies[store]["spec"]["ingress"][0]["from"]
                assert (service in peer["podSelector"]["matchExpressions"][0]["values"]) == (sign in source)
        given = variables(workload)
        assert {each["secretKeyRef"]["key"] for each in given.values() if isinstance(each, dict)} == needs, (
            service
        )
        assert {name.removeprefix("CLASSMESH_").lower() for name in given} <= Settings.model_fields.keys()


async def test_values_reach_the_pods():
    own = {"name": "pg-app", "key": "password"}
    images = {store: {"image": {"repository": f"mirror/{store}"}} for store in ("nats", "postgres", "s3")}
    values = (
        OPTIONS
        | images
        | {"image": {"repository": "mirror/app"}, "secrets": {"from": {"database-password": own}}}
    )
    objects = await rendered(values=values)
    workloads = [each for each in objects if each["kind"] in ("Deployment", "StatefulSet", "Job", "Pod")]
    assert all(container(each)["image"].startswith("mirror/") for each in workloads)
    media = of_kind(objects, "Deployment")["media"]
    assert variables(media)["CLASSMESH_DATABASE_PASSWORD"] == {"secretKeyRef": own}
    assert variables(media)["CLASSMESH_MODEL_CONCURRENCY"] == "1000000"
    assert variables(media)["HF_HUB_OFFLINE"] == "1"
    assert {"name": "cache", "mountPath": "/cache", "readOnly": True} in container(media)["volumeMounts"]


async def test_the_kustomize_manifests_are_current_and_hold_no_secret(kubernetes, tmp_path):
    await run("sh", "deploy/render.sh", tmp_path)
    for path in tmp_path.glob("*/*"):
        kept = ROOT / "deploy/k8s" / path.relative_to(tmp_path)
        assert path.read_text() == kept.read_text(), "Run `make manifests`."
    namespace = await kubernetes.namespace("classmesh")
    for overlay, stores in (("trial", 3), ("production", 0)):
        objects = list(yaml.safe_load_all((await run("kubectl", "kustomize", f"deploy/k8s/{overlay}")).out))
        await namespace.apply(objects, "--dry-run=server")
        assert not of_kind(objects, "Secret")
        assert of_kind(objects, "Deployment").keys() == set(SERVICES)
        assert len(of_kind(objects, "StatefulSet")) == stores


async def test_the_compose_file_is_valid_and_has_no_default_password(tmp_path):
    (secrets := tmp_path / "secrets").touch()
    command = [
        "docker-compose",
        "--env-file",
        secrets,
        "-f",
        "deploy/compose.yaml",
        "config",
        "--format",
        "json",
    ]
    assert "deploy/secrets.sh" in (await run(*command, check=False)).err
    secrets.write_text((await run("sh", "deploy/secrets.sh", "compose")).out)
    services = json.loads((await run(*command)).out)["services"]
    assert services.keys() == {*SERVICES, "nats", "postgres", "s3", "jaeger"}
    chart = await rendered()
    for name, workload in of_kind(chart, "Deployment").items():
        secret = re.compile("CLASSMESH_.*(TOKEN|KEY|PASSWORD)").fullmatch
        assert set(filter(secret, services[name]["environment"])) == set(filter(secret, variables(workload)))
    assert services["s3"]["entrypoint"] == container(of_kind(chart, "StatefulSet")["s3"])["command"]
