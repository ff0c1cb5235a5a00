"""Wires the school service."""

from classmesh.bus.v1.school_pb2 import (
    AdmitRequest,
    AuthenticateRequest,
    GetConnectionsRequest,
    ListSchoolsRequest,
)
from classmesh.platform.database import Database
from classmesh.platform.mesh import Mesh
from classmesh.platform.paging import page_of
from classmesh.v1.common_pb2 import Person
from classmesh.v1.school_service_pb2 import (
    GetCallerRequest,
    GetSchoolSettingsRequest,
    ListProvidersRequest,
    ListProvidersResponse,
    TestModelRequest,
    UpdateSchoolSettingsRequest,
)
from classmesh.v1.sharing_service_pb2 import (
    GetPrivateChatRequest,
    GetShareRequest,
    ShareRoomRequest,
    StopSharingRequest,
)
from classmesh_school.joining import Joining
from classmesh_school.people import People
from classmesh_school.providers import PROVIDERS
from classmesh_school.settings import SettingsHandlers
from classmesh_school.shares import Shares


async def start(mesh: Mesh) -> None:
    database = mesh.part(Database)
    people, settings, shares = People(database), SettingsHandlers(mesh), Shares(mesh)
    await database.migrate("classmesh_school")
    await people.found_first_school(mesh.settings.owner_token.get_secret_value())

    await mesh.answer(AuthenticateRequest, people.authenticate)
    await mesh.answer(ShareRoomRequest, shares.share)
    await mesh.answer(GetShareRequest, shares.get)
    await mesh.answer(StopSharingRequest, shares.stop)
    await mesh.answer(GetPrivateChatRequest, shares.private_chat)
    await mesh.answer(AdmitRequest, Joining(mesh).admit)
    await mesh.answer(ListSchoolsRequest, people.list_schools)
    await mesh.answer(GetConnectionsRequest, settings.get_connections)
    await mesh.answer(GetCallerRequest, settings.get_caller)
    await mesh.answer(GetSchoolSettingsRequest, settings.get_settings)
    await mesh.answer(UpdateSchoolSettingsRequest, settings.update_settings)
    await mesh.answer(TestModelRequest, settings.test_model)
    await mesh.answer(ListProvidersRequest, _list_providers)


async def _list_providers(_: Person, request: ListProvidersRequest) -> ListProvidersResponse:
    providers, token = page_of(PROVIDERS, request.page_size, request.page_token)
    return ListProvidersResponse(providers=providers, next_page_token=token)
