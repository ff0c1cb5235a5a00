import asyncio
import os
import signal
from contextlib import aclosing

from bench.measures import CONTENT
from tests.local.test_up import alive
from tests.support.scripted import scripted_model
from tests.support.servers import Server, scripted_env


async def test_work_and_streams_outlive_kill_9_and_a_dead_broker(tmp_path):
    folder = tmp_path / '王老师\'s "class" $HOME 100% ?#'
    async with (
        scripted_model() as model,
        Server(folder, scripted_env(model)) as server,
        server.client() as client,
    ):
        client.patience = 150
        model.fault("narration of scene 4 ", stall=10)
        lesson = await client.create_lesson(CONTENT["request"])
        room = await client.start_class(lesson.id)
        async with (
            aclosing(client.watch_lesson(lesson.id)) as progress,
            aclosing(client.watch_room(room.id, skip_history=True)) as events,
        ):
            assert (await anext(events)).HasField("caught_up")
            ready = []
            while len(ready) < 9:
                if number := (await anext(progress)).scene_ready.number:
                    ready.append(number)

            leftover, token = server.child("nats-server"), server.token
            server.process.kill()
            server.process.wait()
            assert alive([leftover])
            assert "No Classmesh server" in (await server.cli("lesson", "list", check=False)).sentence
            await server.start()
            assert not alive([leftover])
            assert server.token == token

            rest = [event async for event in progress if not event.HasField("progress")]
            assert [event.WhichOneof("kind") for event in rest] == ["scene_ready", "done"]
            assert rest[0].scene_ready.number == 4
            assert len(model.asked("narration of scene 1 ")) == 1

            server.child("nats-server").kill()
            # The room's stream is still to be reopened, and must not skip what happened meanwhile.
            await client.move(room.id, 2)
            assert (await asyncio.wait_for(anext(events), 60)).moved.position.scene_number == 2
        assert (await server.cli("class", "ask", room.id, CONTENT["question"], "--json")).all("speech")

        everything = server.processes()
        printed = len(server.log)
        os.killpg(server.process.pid, signal.SIGINT)
        assert await asyncio.to_thread(server.process.wait) == 0
        assert not alive(everything[1:])
        # A broker that went first would have left the services complaining.
        assert server.log[printed:] == "Classmesh has stopped.\n"
