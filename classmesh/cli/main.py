"""The entry point. Nothing slow is imported until a command needs it."""

import os
import signal
import sys
from argparse import Namespace
from importlib import import_module

from classmesh.cli.arguments import parse
from classmesh.cli.output import plain


def main() -> None:
    # gRPC's core otherwise writes notes of its own to standard error, and hooks every fork.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    try:
        status = _run(parse(sys.argv[1:]))
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    except BrokenPipeError:
        # Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 128 + signal.SIGPIPE
    sys.exit(status)


def _run(args: Namespace) -> int:
    from classmesh.local.configuration import load_settings
    from classmesh.platform.errors import ClassmeshError

    module, name = args.handler.split(":")
    handler = getattr(import_module(f"classmesh.cli.{module}"), name)
    try:
        if module == "servers":
            handler(load_settings(), args)
        elif module == "admin":
            import asyncio

            asyncio.run(handler(args))
        else:
            import asyncio

            from classmesh.client import Client

            async def connected() -> None:
                async with Client.from_settings(load_settings()) as client:
                    await handler(client, args)

            asyncio.run(connected())
    except ClassmeshError as error:
        message = error.message
    except BrokenPipeError:
        raise
    except OSError as error:
        message = f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}."
    else:
        return 0
    print(f"classmesh: {plain(message)}", file=sys.stderr)
    return 1
