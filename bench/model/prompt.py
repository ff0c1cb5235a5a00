"""What a responder is given."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

Json = dict[str, Any]

LESSON_FILE = Path(__file__).parent.parent / "lesson.json"


def load_lesson(path: Path = LESSON_FILE) -> Json:
    lesson: Json = json.loads(path.read_bytes())
    return lesson


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class Prompt:
    """One chat request, and the lesson file to answer it from."""

    body: Json
    lesson: Json

    @cached_property
    def contents(self) -> list[str]:
        """Each message's text."""
        contents = (message.get("content") or "" for message in self.body["messages"])
        return [c if isinstance(c, str) else "".join(part.get("text", "") for part in c) for c in contents]

    @cached_property
    def text(self) -> str:
        return "\n\n".join(self.contents)


# Returns the reply, or None for a prompt that is not its own.
Responder = Callable[[Prompt], str | None]
