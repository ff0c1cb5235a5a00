"""The commands and their arguments. A handler, named as "module:function", is imported once chosen."""

from argparse import SUPPRESS, Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        # Reading the metadata would slow every other command.
        from importlib.metadata import version

        print(f"classmesh {version('classmesh')}")
        parser.exit()


def _number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise ArgumentTypeError(f"must be a number from {low} to {high}")
        return int(text)

    return read


def _text(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ArgumentTypeError("is not valid UTF-8") from None
    return text


def _command(parent: Any, name: str, summary: str, handler: str = "", *ids: str) -> ArgumentParser:
    parser: ArgumentParser = parent.add_parser(name, help=summary, description=summary, allow_abbrev=False)
    _accept_json(parser)
    if handler:
        parser.set_defaults(handler=handler)
    for each in ids:
        parser.add_argument(each, metavar=each.upper(), type=_text)
    return parser


def _accept_json(parser: ArgumentParser) -> None:
    # Without SUPPRESS, an inner command's default would undo a --json given before it.
    parser.add_argument(
        "--json", action="store_true", default=SUPPRESS, help="print protobuf JSON, a message a line"
    )


def _group(parser: ArgumentParser) -> Any:
    return parser.add_subparsers(title="commands", metavar="COMMAND", required=True)


def build_parser() -> ArgumentParser:
    root = ArgumentParser(prog="classmesh", description="A self-hosted AI classroom.", allow_abbrev=False)
    root.add_argument("--version", action=_Version, nargs=0, help="print the version")
    _accept_json(root)
    commands = _group(root)

    up = _command(commands, "up", "Run Classmesh on this machine", "servers:up")
    up.add_argument("--port", type=_number(0, 65535), metavar="N", help="the web port (8600; 0 picks one)")
    up.add_argument(
        "--grpc-port", type=_number(0, 65535), metavar="N", help="the gRPC port (8601; 0 picks one)"
    )
    up.add_argument("--split", action="store_true", help="run each service in its own process")
    up.add_argument("--lan", action="store_true", help="accept connections from other machines")
    up.add_argument("--https", action="store_true", help="also serve HTTPS, which microphones need")
    up.add_argument("--https-port", type=_number(0, 65535), metavar="N", help="its port (8643; 0 picks one)")
    up.add_argument("--no-browser", action="store_true", help="only print the sign-in link")
    up.add_argument("--yes", action="store_true", help="get nats-server without asking, if it is missing")
    _command(commands, "serve", "Run one service on an existing NATS server", "servers:serve", "service")

    lesson = _group(_command(commands, "lesson", "Make and read lessons"))
    create = _command(lesson, "create", "Make a lesson from a topic, documents or both", "lessons:create")
    create.add_argument(
        "topic", nargs="?", default="", type=_text, metavar="TOPIC", help="what to teach, and to whom"
    )
    create.add_argument(
        "--file",
        action="append",
        default=[],
        type=Path,
        metavar="F",
        help="a document to teach from; may be repeated",
    )
    create.add_argument("--scenes", type=_number(1, 100), default=0, metavar="N", help="how many scenes")
    create.add_argument("--language", default="", type=_text, metavar="L", help="such as en or zh")
    _command(lesson, "watch", "Follow a lesson as it is made", "lessons:watch", "id")
    _command(lesson, "show", "Print a lesson", "lessons:show", "id")
    listing = _command(lesson, "list", "List lessons, newest first", "lessons:list_all")
    listing.add_argument(
        "query", nargs="?", default="", type=_text, metavar="QUERY", help="text in the title or topic"
    )
    _command(lesson, "retry", "Try again whatever failed in a lesson", "lessons:retry", "id")
    _command(lesson, "delete", "Delete a lesson", "lessons:delete", "id")

    material = _group(_command(commands, "material", "Read documents"))
    read = _command(material, "read", "Print a document's text as Classmesh reads it", "materials:read")
    read.add_argument("file", type=Path, metavar="FILE")

    room = _group(_command(commands, "class", "Take a class"))
    _command(room, "start", "Start a class on a lesson", "classes:start", "lesson_id")
    _command(room, "join", "Take a class in this terminal", "classroom:join", "room_id")
    _command(room, "ask", "Ask a question and print the answer", "classes:ask", "room_id", "text")

    _operator_commands(commands)
    evaluate = _group(_command(commands, "eval", "Measure the configured model"))
    _command(
        evaluate,
        "director",
        "Score it at choosing speakers, alone and with our rules",
        "evaluations:director",
    )
    return root


def _operator_commands(commands: Any) -> None:
    _command(commands, "doctor", "Check each dependency, and say how to mend it", "admin:doctor")
    _command(commands, "migrate", "Bring the database up to date", "admin:migrate")
    backup = _command(commands, "backup", "Save all data to an archive", "admin:backup")
    backup.add_argument("file", type=Path, metavar="FILE", help="a new file, or - for standard output")
    backup.add_argument(
        "--without-bus", action="store_true", help="if NATS is lost: leave out classes' latest events"
    )
    restore = _command(commands, "restore", "Load a backup into an empty deployment", "admin:restore")
    restore.add_argument("file", type=Path, metavar="FILE", help="the backup, or - for standard input")
    restore.add_argument(
        "--secret-key-file", type=Path, metavar="F", help="the old secret key, to keep saved provider keys"
    )
    restore.add_argument("--drop-keys", action="store_true", help="leave out keys that cannot be decrypted")

    dead = _group(_command(commands, "dead-letters", "See and retry work that kept failing"))
    _command(dead, "list", "List dead letters, oldest first", "admin:list_dead_letters")
    retry = _command(dead, "retry", "Queue dead letters again", "admin:retry_dead_letters")
    retry.add_argument("ids", nargs="*", type=_number(1, 2**63), metavar="ID")
    retry.add_argument("--all", action="store_true", help="retry every one")

    models = _group(_command(commands, "models", "Carry local models to a site with no internet"))
    fetch = _command(models, "fetch", "Download local models", "admin:fetch_models")
    fetch.add_argument(
        "--language", action="append", type=_text, metavar="L", help="such as en,zh (en); may be repeated"
    )
    fetch.add_argument("--all-voices", action="store_true", help="not only one female and one male voice")
    fetch.add_argument(
        "-o", "--output", type=Path, metavar="PATH", help="a folder or a .tar file (the cache)"
    )
    bring = _command(models, "import", "Put fetched models in the cache", "admin:import_models")
    bring.add_argument("source", type=Path, metavar="PATH", help="the folder or .tar file that fetch made")


def parse(arguments: list[str]) -> Namespace:
    return build_parser().parse_args(arguments, Namespace(json=False))
