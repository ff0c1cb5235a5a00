"""Measures Classmesh against a model with the timing of a hosted one. See docs/performance.md."""

import argparse
import json
import statistics
import sys
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import uvloop

from bench import measures
from bench.classroom import live_class
from bench.rig import Rig, paced_model


class Row(NamedTuple):
    key: str
    name: str
    form: str
    baseline: float | None
    target: float | None


_SECONDS, _COUNT = "{:.2f} s", "{:,.0f}"
PACED = [
    Row("first_scene_s", "Request to first scene, voiced", _SECONDS, 20.3, 6.7),
    Row("whole_lesson_s", "Request to whole lesson, voiced", _SECONDS, 104.2, 10.4),
    Row("lesson_tokens", "Prompt tokens a lesson", _COUNT, 92_051, 30_000),
    Row("first_text_s", "Question to first text, four agents", _SECONDS, 1.64, 0.75),
    Row("first_audio_s", "Question to first audio", _SECONDS, 4.26, 1.38),
    Row("question_tokens", "Prompt tokens a question", _COUNT, 9883, 4000),
    Row("ready_s", "`classmesh up` to ready", _SECONDS, None, 5),
    Row("idle_mb", "Idle memory, all processes", "{:.0f} MB", None, 500),
]
LOCAL = [
    Row("first_scene_s", "Local voice: request to first scene", _SECONDS, None, None),
    Row("whole_lesson_s", "Local voice: request to whole lesson", _SECONDS, None, None),
    Row("first_audio_s", "Local voice: question to first audio", _SECONDS, None, None),
]
CLASS = [
    Row("speaker_gap_ms", "Longest gap between two speakers", "{:.0f} ms", None, 300),
    Row("head_start_s", "Least head start of the next speaker", _SECONDS, None, None),
    Row("cue_p95_ms", "A cue to all of 30 learners, p95", "{:.1f} ms", None, 50),
    Row("cues", "Cues timed", _COUNT, None, None),
]
CAPACITY = [
    Row("first_text_p95_s", "200 questions at once: p95 to first text", _SECONDS, 8.07, 2.0),
    Row("cpu_ms_per_question", "Server CPU a question, all processes", "{:.1f} ms", 51, 25),
    Row("answered", "Questions answered", _COUNT, None, None),
]


def _line(name: str, *cells: str) -> None:
    print(f"| {name:40} | " + " | ".join(f"{cell:>14}" for cell in cells) + " |", flush=True)


def _heading() -> None:
    _line("Measure", "OpenMAIC 0.2.1", "Target", "Classmesh", "Target met")
    _line("---", *["---:"] * 4)


def _rows(rows: Iterable[Row], figures: Mapping[str, float | None]) -> None:
    for row in rows:
        value = figures[row.key]
        met = "" if row.target is None else "yes" if value is not None and value <= row.target else "NO"
        cells = ("" if each is None else row.form.format(each) for each in (row.baseline, row.target, value))
        _line(row.name, *cells, met)


async def _medians(rig: Rig, suite: str, count: int) -> dict[str, float]:
    runs = [
        await (live_class(rig) if suite == "class" else measures.journey(rig, suite)) for _ in range(count)
    ]
    return {key: statistics.median(run[key] for run in runs) for key in runs[0]}


async def _cost(args: argparse.Namespace) -> None:
    # Only this suite needs PostgreSQL and MinIO.
    from bench import cost

    results = await cost.cost()
    if args.json:
        print(
            json.dumps({name: {" ".join(key): each[key] for key in each} for name, each in results.items()})
        )
    else:
        cost.print_tables(results)


async def _run(args: argparse.Namespace) -> None:
    if args.suite == "cost":
        await _cost(args)
        return
    async with paced_model() as rig:
        if not args.json:
            _heading()
        if args.suite == "capacity":
            burst = await measures.capacity(rig)
            if args.json:
                print(json.dumps(burst))
            else:
                _rows(CAPACITY, burst)
            return
        results = {}
        for suite, rows in (("paced", PACED), ("class", CLASS), ("local", LOCAL)):
            if args.suite not in (None, suite):
                continue
            if suite == "local":
                try:
                    await measures.download_local_voice(rig)
                except measures.Spoiled as reason:
                    print(f"The local voice was not measured: {reason}", file=sys.stderr)
                    continue
            results[suite] = await _medians(rig, suite, args.runs)
            if not args.json:
                _rows(rows, results[suite])
        if args.json:
            print(json.dumps(results))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument(
        "suite",
        nargs="?",
        choices=["paced", "class", "local", "capacity", "cost"],
        help="default: the first three",
    )
    parser.add_argument(
        "--runs", type=int, choices=range(1, 100), default=3, metavar="N", help="runs for a median"
    )
    parser.add_argument("--json", action="store_true", help="print one object")
    try:
        uvloop.run(_run(parser.parse_args()))
    except measures.Spoiled as reason:
        sys.exit(f"The run does not count: {reason}")


if __name__ == "__main__":
    main()
