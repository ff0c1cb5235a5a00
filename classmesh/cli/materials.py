"""classmesh material."""

from argparse import Namespace
from pathlib import Path

from classmesh.cli.output import plain, say, warn, working
from classmesh.client import Client
from classmesh.v1.material_service_pb2 import Material


async def upload(client: Client, path: Path, *, quiet: bool) -> Material:
    with working(f"Reading {path.name}", hidden=quiet):
        material = await client.upload(path, plain(path.name))
    for gap in material.gaps:
        warn(f"{path.name}: {gap}")
    return material


async def read(client: Client, args: Namespace) -> None:
    material = await upload(client, args.file, quiet=False)
    say("\n\n".join([passage.text async for passage in client.passages(material.id)]))
