"""A laptop's data moves to PostgreSQL and S3, and back, by the real commands."""

from classmesh.bus.v1.school_pb2 import GetConnectionsRequest
from classmesh.client import Client
from classmesh.platform.identity import system
from classmesh.platform.mesh import SERVICES, running
from classmesh.v1.school_service_pb2 import Caller, GetCallerRequest, SchoolSettings
from tests.cluster.parts import variables
from tests.support.keepsakes import KEY, Keepsakes
from tests.support.meshes import OWNER_TOKEN, broker
from tests.support.scripted import scripted_model
from tests.support.servers import Server, scripted_env


async def test_laptop_to_cluster_to_laptop(tmp_path):
    kept, first, second = Keepsakes(), tmp_path / "first.tar", tmp_path / "second.tar"
    async with scripted_model() as model, broker(tmp_path / "cluster") as cluster:
        voice = {name: value for name, value in scripted_env(model).items() if "VOICE" in name}
        async with Server(tmp_path / "laptop", voice) as laptop, laptop.client() as client:
            await kept.make(client, model)
        # Stopped, with the class still on its bus.
        await laptop.cli("backup", first)
        for secret in (KEY, laptop.token, (laptop.data / "secret-key").read_text().strip()):
            assert secret.encode() not in first.read_bytes()

        names = {name for name in cluster.model_fields_set if not name.endswith("port")} - {"data"}
        operator = Server(tmp_path / "operator", variables({name: getattr(cluster, name) for name in names}))
        # As after `helm install`: every service is already running.
        async with (
            running(cluster, SERVICES) as mesh,
            Client(f"grpc://127.0.0.1:{mesh.settings.grpc_port}", OWNER_TOKEN) as client,
        ):
            assert "--secret-key-file" in (await operator.cli("restore", first, check=False)).sentence
            await operator.cli("restore", first, "--secret-key-file", laptop.data / "secret-key")
            await kept.check(client)
            school_id = (await client.call(GetCallerRequest(), Caller)).person.school_id
            saved = await mesh.call(system(school_id), GetConnectionsRequest(), SchoolSettings)
            assert saved.model.api_key == KEY
            await kept.ask(client, "And a mushroom?")
            await operator.cli("backup", second)
            assert "not empty" in (await operator.cli("restore", first, check=False)).sentence
            found = {line["check"]: line for line in (await operator.cli("doctor", "--json")).lines}
            assert found["database"]["detail"].startswith("postgresql://127.0.0.1")
            assert found["object store"]["state"] == found["model"]["state"] == "ok"
        assert not operator.data.exists()

        (key_file := tmp_path / "cluster-key").write_text(cluster.secret_key.get_secret_value())
        home = Server(tmp_path / "home", voice)
        await home.cli("restore", second, "--secret-key-file", key_file)
        async with home, home.client() as client:
            await kept.check(client)
            await kept.ask(client, "And moss?")
