"""Serves the scripted model on loopback, without delay."""

import argparse
from pathlib import Path

from aiohttp import web

from bench.model.prompt import LESSON_FILE, load_lesson
from bench.model.server import ScriptedModel
from bench.model.varied import VariedModel


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.model", description=__doc__)
    parser.add_argument("--port", type=int, required=True, help="port to bind on 127.0.0.1")
    parser.add_argument(
        "--lesson", type=Path, default=LESSON_FILE, help="a file shaped like bench/lesson.json"
    )
    parser.add_argument("--varied", action="store_true", help="never say the same sentence twice")
    options = parser.parse_args()
    app = (VariedModel if options.varied else ScriptedModel)(load_lesson(options.lesson)).app()
    web.run_app(app, host="127.0.0.1", port=options.port, backlog=2048, access_log=None)


if __name__ == "__main__":
    main()
