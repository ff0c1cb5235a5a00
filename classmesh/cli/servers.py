"""classmesh up, and classmesh serve."""

import sys
from argparse import Namespace

from classmesh.local import run
from classmesh.platform.errors import invalid
from classmesh.platform.mesh import SERVICES
from classmesh.platform.settings import Settings


def up(settings: Settings, args: Namespace) -> None:
    def agree(question: str) -> bool:
        if args.yes or not sys.stdin.isatty():
            return bool(args.yes)
        print(f"{question} [Y/n] ", end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline()
        return bool(answer) and answer.strip().lower() in ("", "y", "yes")

    flags = {"port": args.port, "grpc_port": args.grpc_port, "host": "0.0.0.0" if args.lan else None}
    flags |= {"https": args.https or None, "https_port": args.https_port}
    settings = settings.model_copy(update={name: value for name, value in flags.items() if value is not None})
    run.up(settings, split=args.split, browser=not args.no_browser, agree=agree)


def serve(settings: Settings, args: Namespace) -> None:
    if args.service not in SERVICES:
        raise invalid(
            "UNKNOWN_SERVICE", f'There is no service "{args.service}". Choose from {", ".join(SERVICES)}.'
        )
    run.serve(settings, args.service)
