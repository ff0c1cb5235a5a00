"""An event's place in its room's log."""

import re
from typing import NamedTuple

from classmesh.platform.errors import invalid


class Cursor(NamedTuple):
    # Grows by one each time that the room is put to rest.
    epoch: int
    # The stream's own number, which orders events only within an epoch.
    sequence: int

    def __str__(self) -> str:
        return f"{self.epoch}.{self.sequence}"

    @classmethod
    def read(cls, text: str) -> "Cursor":
        """An empty text stands before every event."""
        if not (parts := re.fullmatch(r"([0-9]{1,9})\.([0-9]{1,18})", text or "0.0")):
            raise invalid("BAD_CURSOR", "That cursor did not come from this room.")
        return cls(int(parts[1]), int(parts[2]))
