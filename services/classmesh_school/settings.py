"""Handlers for a school's settings."""

import time
from datetime import timedelta

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from classmesh.bus.v1.school_pb2 import ConnectionsChanged, GetConnectionsRequest
from classmesh.platform.database import Database
from classmesh.platform.errors import ClassmeshError, Code, invalid
from classmesh.platform.identity import id_for_request
from classmesh.platform.mesh import Mesh
from classmesh.platform.models import Models
from classmesh.platform.models.failures import Service
from classmesh.v1.common_pb2 import ACCESS_OWNER, Person
from classmesh.v1.school_service_pb2 import (
    Caller,
    Connection,
    GetCallerRequest,
    GetSchoolSettingsRequest,
    SchoolSettings,
    TestModelRequest,
    TestModelResponse,
    UpdateSchoolSettingsRequest,
)
from classmesh_school.connections import SERVICES, chosen, fixed_connections, place, repeats, shown
from classmesh_school.sealing import Seal
from classmesh_school.tables import connections, settings_changes


class SettingsHandlers:
    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._database = mesh.part(Database)
        self._seal = Seal(mesh.settings.secret_key.get_secret_value())
        self._fixed = fixed_connections(mesh.settings)

    async def get_connections(self, caller: Person, _: GetConnectionsRequest) -> SchoolSettings:
        async with self._database.read() as db:
            return self._applied(await self._saved(db, caller.school_id))

    async def get_caller(self, caller: Person, _: GetCallerRequest) -> Caller:
        async with self._database.read() as db:
            saved = await self._saved(db, caller.school_id)
        connected = bool(self._applied(saved).model.model)
        setup_needed = caller.access == ACCESS_OWNER and not saved and not connected
        return Caller(person=caller, model_connected=connected, setup_needed=setup_needed)

    async def get_settings(self, caller: Person, _: GetSchoolSettingsRequest) -> SchoolSettings:
        return shown(await self.get_connections(caller, GetConnectionsRequest()))

    async def update_settings(self, caller: Person, request: UpdateSchoolSettingsRequest) -> SchoolSettings:
        school_id = caller.school_id
        change = {"school_id": school_id, "id": id_for_request(caller, "settings", request.request_id)}
        async with self._database.write(school_id) as db:
            saved = await self._saved(db, school_id)
            if not await db.scalar(select(settings_changes).filter_by(**change)):
                await db.execute(insert(settings_changes).values(change))
                for service in SERVICES:
                    typed = getattr(request.settings, service)
                    if request.settings.HasField(service) and self._may_change(service, typed):
                        saved[service] = chosen(typed, service, saved.get(service, Connection()))
                        await self._save(db, school_id, service, saved[service])
        await self._mesh.bus.announce(school_id, ConnectionsChanged())
        return shown(self._applied(saved))

    async def test_model(self, caller: Person, request: TestModelRequest) -> TestModelResponse:
        connection = (await self.get_connections(caller, GetConnectionsRequest())).model
        if request.HasField("model") and not (
            connection.fixed and repeats(request.model, "model", connection)
        ):
            connection = chosen(request.model, "model", connection)
        if not connection.model:
            raise invalid("MODEL_NAME_INVALID", "Choose a model to test.")
        # Only now, since a school service that runs alone has no other use for litellm.
        models = self._mesh.part(Models)
        await models.load()
        began = time.monotonic()
        try:
            await models.probe(connection)
        except ClassmeshError as error:
            if error.reason != "MODEL_KEY_REFUSED":
                raise
            # The usual message sends people to Settings, where they already are.
            message = (
                "The model refused the API key. Check that it is complete, and for this provider."
                if connection.api_key
                else "This model needs an API key. Enter one, and test again."
            )
            raise ClassmeshError(error.code, error.reason, message) from None
        return TestModelResponse(latency=timedelta(seconds=time.monotonic() - began))

    def _applied(self, saved: dict[Service, Connection]) -> SchoolSettings:
        applied = saved | self._fixed
        return SchoolSettings(
            model=applied.get("model", Connection()),
            voice=applied.get("voice", Connection(model="local")),
            recognition=applied.get("recognition", Connection(model="local")),
        )

    def _may_change(self, service: Service, typed: Connection) -> bool:
        fixed = self._fixed.get(service)
        if fixed is not None and not repeats(typed, service, fixed):
            message = (
                f"The operator set the {service} with CLASSMESH_{service.upper()}, so it cannot change here."
            )
            raise ClassmeshError(Code.FAILED_PRECONDITION, "SETTING_FIXED", message)
        return fixed is None

    async def _saved(self, db: AsyncConnection, school_id: str) -> dict[Service, Connection]:
        saved = {}
        for row in await db.execute(select(connections).filter_by(school_id=school_id)):
            connection = saved[row.service] = row.connection
            if row.sealed_key:
                connection.api_key = self._seal.open(row.sealed_key, f"{school_id} {place(connection)}")
        return saved

    async def _save(
        self, db: AsyncConnection, school_id: str, service: Service, connection: Connection
    ) -> None:
        key = connection.api_key
        sealed = self._seal.close(key, f"{school_id} {place(connection)}") if key else None
        public = Connection(
            provider_id=connection.provider_id, model=connection.model, base_url=connection.base_url
        )
        row = {"school_id": school_id, "service": service}
        await db.execute(delete(connections).filter_by(**row))
        await db.execute(insert(connections).values(**row, connection=public, sealed_key=sealed))
