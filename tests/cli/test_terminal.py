import json
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from classmesh.cli import scenes
from classmesh.cli.classroom import read_choices
from classmesh.cli.output import json_line, plain
from classmesh.platform.settings import Settings
from classmesh.v1.cue_pb2 import Speech
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh.v1.quiz_pb2 import Question


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(min_size=1))
@example("\x1b]0;title\x07\x9b2J\r\u2028光")
def test_no_text_can_steer_the_terminal_or_break_a_json_line(text):
    line = json_line(Speech(text=text))
    assert json.loads(line) == {"text": text}
    assert len(line.splitlines()) == 1
    assert all(unicodedata.category(each) != "Cc" or each in "\n\t" for each in plain(text) + line)


def test_markup_and_control_codes_stay_text_everywhere_on_a_slide(capsys):
    text = "[red]x[/b]:smile:\x1b[2J"
    blocks = [
        {"heading": text, "points": {"items": [{"lead": text, "text": text}]}},
        {"text": {"text": text}},
        {"formula": {"steps": [{"latex": text, "note": text}]}},
        {"table": {"header": [text], "rows": [{"cells": [text]}]}},
        {"chart": {"labels": [text], "series": [{"name": text, "values": [1]}]}},
        {"diagram": {"nodes": [text, text], "edges": [{"target": 1}]}},
        {"code": {"source": text}},
        {"callout": {"text": text}},
    ]
    scene = Scene(title=text, slide={"blocks": blocks}, narration=[{"speech": {"text": text}}])
    scenes.show_scene(Lesson(cast=[{"id": "teacher", "name": text}]), scene)
    out = capsys.readouterr().out
    assert "\x1b[2J" not in out
    assert out.count("[red]x[/b]:smile:[2J") == 17


@pytest.mark.parametrize(
    ("typed", "several", "choices"),
    [
        ("b", False, [1]),
        ("B)", False, [1]),
        ("２", False, [1]),
        ("c，Ａ", True, [0, 2]),
        ("ac", True, [0, 2]),
        ("a c", False, None),
        ("e", False, None),
        ("0", False, None),
        ("?", True, None),
    ],
)
def test_choices_are_read_as_people_type_them(typed, several, choices):
    question = Question(kind=Question.KIND_MULTIPLE if several else Question.KIND_SINGLE, options="wxyz")
    assert read_choices(typed, question) == choices


def test_help_imports_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "classmesh", "lesson", "create", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--scenes" in result.stdout
    assert not re.search(r"\| +(grpc|pydantic|rich|asyncio)$", result.stderr, re.MULTILINE)


def test_every_setting_is_documented_and_no_other():
    page = (Path(__file__).parents[2] / "docs" / "configuration.md").read_text()
    documented = set(re.findall(r"^\| `CLASSMESH_(\w+)`", page, re.MULTILINE))
    assert documented == {name.upper() for name in Settings.model_fields}
