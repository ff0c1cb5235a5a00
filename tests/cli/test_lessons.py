import json
import signal

from bench.measures import CONTENT
from bench.server import free_port
from tests.support.servers import Server

NOTES = """# Tides

## The pull of the Moon

The Moon's gravity pulls on the oceans and raises a bulge of water. A second bulge forms on the far side.
Because of that, most coasts have two high tides every day.

## Spring tides

Spring tides happen when the Sun and the Moon line up. Their combined gravity makes the highest tides.
Neap tides are weaker because the Sun and the Moon pull at right angles.
"""


async def test_create_reports_each_scene_and_watch_repeats_it(server, created, lesson_id):
    watched = await server.cli("--json", "lesson", "watch", lesson_id)
    for result in created, watched:
        assert result.lines[0] == {"accepted": {"lessonId": lesson_id}}
        assert sorted(scene["number"] for scene in result.all("sceneReady")) == list(range(1, 11))
        assert result.lines[-1] == {"done": {"lessonId": lesson_id, "sceneCount": 10}}
        assert result.err == ""


async def test_show_prints_the_lesson_for_scripts_and_for_people(server, lesson_id):
    (lesson,) = (await server.cli("lesson", "--json", "show", lesson_id)).lines
    assert [scene["title"] for scene in lesson["scenes"]] == [scene["title"] for scene in CONTENT["scenes"]]
    text = (await server.cli("lesson", "show", lesson_id)).out
    assert all(scene["title"] in text for scene in CONTENT["scenes"])
    assert "Answer: " in text


async def test_a_document_is_read_taught_listed_and_deleted_without_a_model(bare_server, tmp_path):
    notes = tmp_path / "潮汐 notes.md"
    notes.write_text(NOTES)
    assert "## Spring tides" in (await bare_server.cli("material", "read", notes)).out
    made = (await bare_server.cli("lesson", "create", "--file", notes)).out
    lesson_id = made.split()[1]
    assert "Scene 1 is ready" in made
    assert lesson_id in (await bare_server.cli("lesson", "list", "Tides")).out
    await bare_server.cli("lesson", "delete", lesson_id)
    assert lesson_id not in (await bare_server.cli("lesson", "list", "--json")).all("id")
    assert "no lesson" in (await bare_server.cli("lesson", "show", lesson_id, check=False)).sentence


async def test_a_bare_topic_without_a_model_fails_and_says_why(bare_server):
    result = await bare_server.cli("lesson", "create", "Volcanoes", "--json", check=False)
    assert "model" in result.sentence
    assert result.lines[-1]["failed"]["message"] in result.sentence


async def test_a_missing_file_is_named(bare_server):
    result = await bare_server.cli("lesson", "create", "--file", "absent.pdf", check=False)
    assert "absent.pdf: No such file" in result.sentence


async def test_a_remote_server_is_reached_by_either_address_whatever_the_proxy(bare_server, tmp_path):
    proxy = f"http://127.0.0.1:{free_port()}"
    env = dict.fromkeys(["http_proxy", "https_proxy", "grpc_proxy"], proxy) | {"no_proxy": "", "NO_PROXY": ""}
    elsewhere = Server(tmp_path, env | {"CLASSMESH_TOKEN": bare_server.token})
    for url in bare_server.url, f"grpc://127.0.0.1:{bare_server.grpc_port}":
        assert (await elsewhere.cli("lesson", "list", env={"CLASSMESH_URL": url})).status == 0
    wrong = {"CLASSMESH_URL": bare_server.url, "CLASSMESH_TOKEN": "wrong"}
    assert "sign" in (await elsewhere.cli("lesson", "list", env=wrong, check=False)).sentence.lower()
    assert "classmesh up" in (await elsewhere.cli("lesson", "list", check=False)).sentence


async def test_a_closed_pipe_ends_the_command_quietly(server, lesson_id):
    process = await server.spawn("lesson", "show", lesson_id, "--json")
    process._transport.get_pipe_transport(1).close()
    assert await process.stderr.read() == b""
    assert await process.wait() == 128 + signal.SIGPIPE


async def test_lines_come_as_they_happen_and_ctrl_c_ends_only_the_command(server, faults):
    faults.fault("narration of scene 4 ", stall=10)
    process = await server.spawn("lesson", "create", CONTENT["request"], "--json")
    lesson_id = json.loads(await process.stdout.readline())["accepted"]["lessonId"]
    assert "sceneReady" in json.loads(await process.stdout.readline())
    process.send_signal(signal.SIGINT)
    assert await process.wait() == 128 + signal.SIGINT
    assert await process.stderr.read() == b""
    faults.clear()
    assert "done" in (await server.cli("lesson", "watch", lesson_id, "--json")).lines[-1]


async def test_a_failed_scene_fails_the_command_and_retry_mends_it(server, faults):
    faults.fault("narration of scene 4 ", text="I would rather not.", times=None)
    result = await server.cli("lesson", "create", CONTENT["request"], "--json", check=False)
    assert result.lines[-1]["failed"]["message"] in result.sentence
    assert result.all("problem")[0]["message"].startswith("Scene 4")
    faults.clear()
    retried = await server.cli("lesson", "retry", result.lines[0]["accepted"]["lessonId"], "--json")
    assert retried.lines[-1]["done"]["sceneCount"] == 10
