"""What `classmesh restore` needs of the school service."""

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from classmesh.platform.errors import ClassmeshError, Code
from classmesh.platform.identity import FIRST_SCHOOL
from classmesh.platform.settings import Settings
from classmesh_school.connections import place
from classmesh_school.people import FIRST_OWNER, replace_owner_token
from classmesh_school.sealing import Seal
from classmesh_school.tables import connections, people

FOUNDING_IDS = {FIRST_SCHOOL, FIRST_OWNER}
FOUNDING_COLUMNS = {"schools": "school_id", "people": "id", "tokens": "person_id"}


async def adopt(db: AsyncConnection, settings: Settings, old_secret: str, drop_keys: bool) -> list[str]:
    """Puts restored rows under this deployment's secrets, and returns warnings."""
    token = settings.owner_token.get_secret_value()
    # A database that was migrated but never served has no owner yet.
    if token and await db.scalar(select(people.c.id).filter_by(school_id=FIRST_SCHOOL, id=FIRST_OWNER)):
        await replace_owner_token(db, token)
    own_secret = settings.secret_key.get_secret_value()
    old, new, dropped = Seal(old_secret or own_secret), Seal(own_secret), 0
    for row in (await db.execute(select(connections).where(connections.c.sealed_key.is_not(None)))).all():
        sealed_for = f"{row.school_id} {place(row.connection)}"
        key = old.open(row.sealed_key, sealed_for)
        if not (key or drop_keys):
            message = (
                "The backup's provider keys are encrypted under another secret key. Name the file that holds "
                "it with --secret-key-file, or use --drop-keys and have owners enter them again."
            )
            raise ClassmeshError(Code.FAILED_PRECONDITION, "OTHER_SECRET_KEY", message)
        dropped += not key
        own = update(connections).filter_by(school_id=row.school_id, service=row.service)
        await db.execute(own.values(sealed_key=new.close(key, sealed_for) if key else None))
    return [f"Provider keys that owners must enter again in Settings: {dropped}."] if dropped else []
