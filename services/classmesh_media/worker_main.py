"""The main program of a worker process. Requests come pickled on standard input; replies are plain bytes."""

import os
import pickle
import pkgutil
import struct
import sys
import threading
import traceback
from typing import BinaryIO

from classmesh.platform.errors import ClassmeshError, internal

# The request's number, the error code or 0, and the length of what follows.
REPLY = struct.Struct("!QBI")

_writing = threading.Lock()


def _answer(replies: BinaryIO, number: int, urgent: bool, name: str, arguments: tuple[object, ...]) -> None:
    if not urgent and sys.platform == "linux":
        # On Linux this lowers only the calling thread.
        os.nice(10)
    try:
        code, data = 0, pkgutil.resolve_name(name)(*arguments)
    except Exception as error:
        if not isinstance(error, ClassmeshError):
            # An exception's text can quote a learner.
            print(type(error).__name__, *traceback.format_tb(error.__traceback__), file=sys.stderr)
        failure = error if isinstance(error, ClassmeshError) else internal()
        code, data = failure.code, failure.problem.SerializeToString()
    with _writing:
        replies.write(REPLY.pack(number, code, len(data)) + data)
        replies.flush()


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    # Whatever a library prints must not mix with the replies.
    os.dup2(2, 1)
    try:
        while True:
            threading.Thread(target=_answer, args=(replies, *pickle.load(sys.stdin.buffer))).start()
    finally:
        # The input ends when the parent does, however that came about.
        os._exit(0)


if __name__ == "__main__":
    main()
