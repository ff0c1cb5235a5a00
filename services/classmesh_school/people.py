"""Who a token stands for, and the founding of the first school."""

import hashlib
import time

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from classmesh.bus.v1.school_pb2 import AuthenticateRequest, ListSchoolsRequest, ListSchoolsResponse
from classmesh.platform.database import Database
from classmesh.platform.errors import ClassmeshError, Code, invalid
from classmesh.platform.identity import FIRST_SCHOOL, derived_id
from classmesh.v1.common_pb2 import ACCESS_LEARNER, ACCESS_OWNER, Person
from classmesh_school.tables import guests, people, schools, tokens

FIRST_OWNER = derived_id("first owner")
_SHORTEST_TOKEN = 16


def digest(token: str) -> str:
    # Tokens are long and random, so unlike passwords they need no slow hash.
    return hashlib.sha256(token.strip().encode()).hexdigest()


async def guest_with(db: AsyncConnection, token: str) -> Person | None:
    query = select(guests).where(guests.c.digest == digest(token), guests.c.expire_time > int(time.time()))
    if (row := (await db.execute(query)).first()) is None:
        return None
    return Person(
        id=row.id,
        school_id=row.school_id,
        name=row.name,
        access=ACCESS_LEARNER,
        guest_room_id=row.room_id,
        guest_lesson_id=row.lesson_id,
    )


async def replace_owner_token(db: AsyncConnection, owner_token: str) -> None:
    await db.execute(delete(tokens).where(tokens.c.from_operator))
    token = {"digest": digest(owner_token), "person_id": FIRST_OWNER, "from_operator": True}
    await db.execute(insert(tokens).values(school_id=FIRST_SCHOOL, **token))


class People:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def found_first_school(self, owner_token: str) -> None:
        """With no token, the one from an earlier start goes on working."""
        if owner_token and len(owner_token.strip()) < _SHORTEST_TOKEN:
            message = f"CLASSMESH_OWNER_TOKEN must have at least {_SHORTEST_TOKEN} characters."
            raise invalid("OWNER_TOKEN_TOO_SHORT", message)
        async with self._database.write(FIRST_SCHOOL) as db:
            if not await db.scalar(select(schools).where(schools.c.school_id == FIRST_SCHOOL)):
                await db.execute(insert(schools).values(school_id=FIRST_SCHOOL))
                owner = {"id": FIRST_OWNER, "name": "Owner", "access": ACCESS_OWNER}
                await db.execute(insert(people).values(school_id=FIRST_SCHOOL, **owner))
            if owner_token:
                await replace_owner_token(db, owner_token)

    async def authenticate(self, _: Person, request: AuthenticateRequest) -> Person:
        query = select(people).join(tokens).where(tokens.c.digest == digest(request.token))
        async with self._database.read() as db:
            row = (await db.execute(query)).first()
            if row is None and (guest := await guest_with(db, request.token)):
                return guest
        if row is None:
            message = "That token is not valid. Sign in with the link that the server printed."
            raise ClassmeshError(Code.UNAUTHENTICATED, "TOKEN_REFUSED", message)
        return Person(id=row.id, school_id=row.school_id, name=row.name, access=row.access)

    async def list_schools(self, _caller: Person, _request: ListSchoolsRequest) -> ListSchoolsResponse:
        async with self._database.read() as db:
            ids = await db.scalars(select(schools.c.school_id).order_by(schools.c.school_id))
            return ListSchoolsResponse(school_ids=ids.all())
