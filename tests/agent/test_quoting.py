import json
import re
from functools import cache
from pathlib import Path

import pytest

from classmesh.search.ranking import Index, best
from classmesh.v1.lesson_pb2 import Lesson
from classmesh_action.cues import cues_of
from classmesh_agent.extractive import answer
from classmesh_generation.drafts.outlines import brief_entries
from classmesh_generation.examples import NAMES, load_example
from classmesh_generation.worker import compile_request
from classmesh_media.documents.reading import read_file

CORPUS = Path(__file__).parents[3] / "shared/corpus"
QUESTIONS = json.loads(Path(__file__).with_name("questions.json").read_text())
del QUESTIONS["note"]


@cache
def source(name):
    if name not in NAMES:
        reading = read_file(CORPUS / name, name)
        return Lesson(language=reading.material.language, material_ids=[name]), reading.passages
    example = load_example(name)
    lesson, planned = example.cast.lesson(), example.outline.planned(fixed=True)
    lesson.language = example.outline.language
    entries = brief_entries(example.outline.briefs, [scene.number for scene in planned])
    for scene, entry, draft in zip(planned, entries, example.scenes, strict=True):
        written, _ = draft.written()
        scene.MergeFrom(entry.scene)
        scene.MergeFrom(written.scene)
        scene.narration.extend(cues_of(compile_request(lesson, scene, written.script))[0])
        lesson.scenes.append(scene)
    return lesson, []


def said(name, question, answer=answer):
    lesson, passages = source(name)
    found = [passages[at] for _, at in best([Index(lesson.language, passages)], question, 30)]
    return answer(lesson, found, question, first=False)


def hits(name, answer=answer):
    for question, *phrases in QUESTIONS[name]:
        first = re.split(r"(?m)^.*(?:says:|是这样.的：)$", said(name, question, answer))[1:2]
        yield any(phrase in "".join(first) for phrase in phrases)


def test_most_questions_on_the_examples_are_answered_by_the_first_quotation():
    assert sum(hit for name in NAMES for hit in hits(name)) >= 15


@pytest.mark.skipif(not CORPUS.exists(), reason="The shared corpus is not beside the checkout.")
def test_most_questions_on_documents_are_answered_by_the_first_quotation():
    assert sum(hit for name in QUESTIONS if name not in NAMES for hit in hits(name)) >= 12


def test_no_greeting_misconception_or_stray_match_is_quoted():
    assert "离太阳近" not in said("seasons", "夏天为什么更热？")
    assert "同学们好" not in said("seasons", "为什么会有四季？")
    assert "could not find" in said("binary-search", "Who painted the Mona Lisa ceiling first?")
