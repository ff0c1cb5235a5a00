"""The operator's commands. They reach the database, the store and the bus directly, not through the API."""

import json
from argparse import Namespace

from classmesh.admin.stores import packages, unconnected
from classmesh.cli.output import say
from classmesh.platform.database import Database
from classmesh.platform.settings import Settings
from classmesh.platform.telemetry import set_up_logs


def _report(args: Namespace, record: dict[str, object], sentence: str) -> None:
    say(json.dumps(record) if args.json else sentence)


async def migrate(settings: Settings, args: Namespace) -> None:
    set_up_logs(settings.log_level)
    async with unconnected(settings) as mesh:
        for package in packages():
            applied, service = await mesh.part(Database).migrate(package), package.removeprefix("classmesh_")
            outcome = f"applied {', '.join(applied)}" if applied else "up to date"
            _report(args, {"service": service, "applied": applied}, f"{service}: {outcome}")
