"""The one table of public methods, and the least access that each needs. guests.py narrows it for guests."""

from dataclasses import dataclass

from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from classmesh.v1 import (
    cast_service_pb2,
    evaluation_service_pb2,
    learning_service_pb2,
    lesson_service_pb2,
    material_service_pb2,
    room_service_pb2,
    school_service_pb2,
    sharing_service_pb2,
    voice_service_pb2,
)
from classmesh.v1.common_pb2 import ACCESS_LEARNER, ACCESS_OWNER, ACCESS_TEACHER, ACCESS_UNSPECIFIED, Access

_METHODS = {
    # Needs no token.
    ACCESS_UNSPECIFIED: "JoinRoom",
    ACCESS_LEARNER: """
        GetCaller GetLesson ListLessons WatchLesson ReadMedia ListVoices Speak GetVoiceStatus
        Transcribe GetRecognitionStatus
        CreateRoom GetRoom ListRooms WatchRoom Attend Ask RetryQuestions Move
        FinishTurn SendBeat UpdateRoomSettings StartDiscussion EndDiscussion CallOn HoldFloor UpdateQuestion
        UpdateMember StartPoll Vote ShowResults Draw SendNote EndClass
        CreateAttempt GetAttempt ListAttempts
    """,
    ACCESS_TEACHER: """
        ListActions UploadVideo
        ShareRoom GetShare StopSharing GetPrivateChat
        SuggestCast CreateCast GetCast ListCasts DeleteCast
        CreateLesson UpdateLesson RetryLesson DeleteLesson UploadMaterial GetMaterial ListPassages SetMark
    """,
    ACCESS_OWNER: "GetSchoolSettings UpdateSchoolSettings ListProviders TestModel EvaluateDirector",
}
_ACCESS = {name: access for access, names in _METHODS.items() for name in names.split()}

SERVICES: list[ServiceDescriptor] = [
    service
    for module in (
        cast_service_pb2,
        evaluation_service_pb2,
        learning_service_pb2,
        lesson_service_pb2,
        material_service_pb2,
        room_service_pb2,
        school_service_pb2,
        sharing_service_pb2,
        voice_service_pb2,
    )
    for service in module.DESCRIPTOR.services_by_name.values()
]


@dataclass(frozen=True)
class Route:
    name: str
    service: str
    access: Access
    request: type[Message]
    response: type[Message]
    client_streaming: bool
    server_streaming: bool


def _route(method: MethodDescriptor) -> Route:
    # A method that is missing from the table stops the gateway from starting.
    return Route(
        method.name,
        method.containing_service.full_name,
        _ACCESS[method.name],
        GetMessageClass(method.input_type),
        GetMessageClass(method.output_type),
        method.client_streaming,
        method.server_streaming,
    )


ROUTES = {method.name: _route(method) for service in SERVICES for method in service.methods}
