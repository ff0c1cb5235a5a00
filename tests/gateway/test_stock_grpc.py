"""The API as an outsider meets it: grpcio and what reflection tells, with none of our code."""

import asyncio
import queue

import grpc
import pytest
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message_factory import GetMessageClass
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase
from grpc_status import rpc_status


class Reflected:
    def __init__(self, channel, token):
        database = ProtoReflectionDescriptorDatabase(channel)
        pool = DescriptorPool(database)
        services = [
            pool.FindServiceByName(name) for name in database.get_services() if name.startswith("classmesh")
        ]
        self.methods = {method.name: method for service in services for method in service.methods}
        self.channel, self.token = channel, token

    def __call__(self, name, *pieces, **fields):
        method = self.methods[name]
        request, response = GetMessageClass(method.input_type), GetMessageClass(method.output_type)
        shape = "_".join(
            "stream" if each else "unary" for each in (method.client_streaming, method.server_streaming)
        )
        path = f"/{method.containing_service.full_name}/{name}"
        call = getattr(self.channel, shape)(path, request.SerializeToString, response.FromString)
        argument = (
            (request(**piece) for source in pieces for piece in source)
            if method.client_streaming
            else request(**fields)
        )
        return call(argument, metadata=[("authorization", f"Bearer {self.token}")], timeout=60)


@pytest.fixture
async def channel(server):
    with grpc.insecure_channel(f"127.0.0.1:{server.grpc_port}") as channel:
        yield channel


async def test_a_stock_client_makes_a_lesson_from_an_upload_and_attends_its_class(server, channel):
    def journey():
        status = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest()).status
        assert status == health_pb2.HealthCheckResponse.SERVING
        api = Reflected(channel, server.token)
        text = b"Leaves use light to make sugar from air and water. " * 20
        material = api(
            "UploadMaterial", [{"file_name": "leaves.txt", "data": text[:99]}, {"data": text[99:]}]
        )
        wanted = {"request_id": "stock", "material_ids": [material.id], "scene_count": 2}
        lesson = api("CreateLesson", **wanted)
        assert api("CreateLesson", **wanted).id == lesson.id
        kinds = [event.WhichOneof("kind") for event in api("WatchLesson", lesson_id=lesson.id)]
        assert (kinds[0], kinds.count("scene_ready"), kinds[-1]) == ("accepted", 2, "done")

        actions = queue.Queue()
        actions.put({"watch": {"room_id": api("CreateRoom", lesson_id=lesson.id).id}})
        actions.put({"ask": {"request_id": "empty"}})
        actions.put({"ask": {"text": "What about the night?"}})
        events = []
        for event in (stream := api("Attend", iter(actions.get, None))):
            events.append(event)
            if event.HasField("floor_returned"):
                break
        actions.put(None)
        stream.cancel()
        assert [(each.request_id, each.problem.reason) for each in events if each.HasField("problem")] == [
            ("empty", "QUESTION_EMPTY")
        ]
        clip = next(event.speech.clip for event in events if event.HasField("speech"))
        chunks = list(api("ReadMedia", media_id=clip.media_id))
        assert chunks[0].content_type.startswith("audio/")
        assert sum(len(chunk.data) for chunk in chunks) > 1000

    await asyncio.to_thread(journey)


@pytest.mark.parametrize("token", ["", "not-a-token"])
async def test_every_method_refuses_a_stranger_with_details(channel, token):
    def walk():
        api = Reflected(channel, token)
        assert len(api.methods) > 25
        for name, method in api.methods.items():
            with pytest.raises(grpc.RpcError) as refused:
                reply = api(name)
                if method.server_streaming:
                    next(reply)
            # Joining takes a code in place of a token.
            expected = (
                grpc.StatusCode.INVALID_ARGUMENT if name == "JoinRoom" else grpc.StatusCode.UNAUTHENTICATED
            )
            assert refused.value.code() == expected, name
            info = ErrorInfo()
            assert rpc_status.from_call(refused.value).details[0].Unpack(info)
            assert (info.domain, bool(info.reason)) == ("classmesh", True)

    await asyncio.to_thread(walk)
