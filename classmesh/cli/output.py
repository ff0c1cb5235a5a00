"""Printing. What people and models wrote passes through `plain`, so it cannot steer the terminal."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from google.protobuf.message import Message

# Control codes but tab and newline, and the marks that reverse the order of what follows.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")
# What json.dumps leaves raw, though a terminal or a reader of lines acts on it.
_RAW_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029\u202d\u202e]")


def plain(text: str) -> str:
    return _CONTROL.sub("", text)


def say(text: str = "", end: str = "\n") -> None:
    print(plain(text), end=end, flush=True)


def warn(text: str) -> None:
    print(plain(text), file=sys.stderr, flush=True)


def json_line(message: "Message") -> str:
    from google.protobuf.json_format import MessageToDict

    line = json.dumps(MessageToDict(message), ensure_ascii=False)
    return _RAW_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", line)


def emit(message: "Message") -> None:
    sys.stdout.buffer.write(json_line(message).encode() + b"\n")
    sys.stdout.buffer.flush()


@contextmanager
def working(text: str, *, hidden: bool = False) -> Iterator[Callable[[str], None]]:
    """Shows a spinner on a terminal, and yields a function that changes its words."""
    if hidden or not sys.stdout.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(markup=False, emoji=False, highlight=False).status(Text(plain(text))) as status:
        yield lambda words: status.update(Text(plain(words)))
