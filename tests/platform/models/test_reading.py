"""The filter and the JSON reader."""

import json
from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classmesh.platform.models import json_objects
from classmesh.platform.models.thoughts import ThoughtFilter

quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def strung(*parts):
    return st.lists(st.sampled_from(parts), max_size=14).map("".join)


def filtered(text, cuts, **options):
    thoughts = ThoughtFilter(**options)
    chunks = (text[start:end] for start, end in pairwise([0, *sorted(cuts), None]))
    return "".join(map(thoughts.feed, chunks)) + thoughts.flush()


def read(body, key="text"):
    (value,) = json_objects(f'{{"{key}": "{body}"}}')
    return value[key]


cuts = st.lists(st.integers(0, 60), max_size=20)
tagless = strung("a", " ", "\n", "<", ">", "<b>", "<thin ", "</t ", "光")


@quick
@given(strung("<think>", "</think>", "<thinking>", "<th", "ink>", "<", "`", " ", "a"), cuts, st.booleans())
def test_where_chunks_break_makes_no_difference(text, cuts, leading_only):
    assert filtered(text, cuts, leading_only=leading_only) == filtered(text, [], leading_only=leading_only)


@quick
@given(tagless, tagless, tagless, cuts)
def test_the_thought_goes_and_all_else_stays(before, thought, after, cuts):
    assert filtered(f"{before}<think>{thought}</think>{after}", cuts) == (before + after).lstrip()


def test_a_tag_in_backticks_is_being_talked_about():
    assert filtered("The `<think>` tag hides text.", []) == "The `<think>` tag hides text."


# A letter straight after \n or \t could spell a command, which the tests below cover.
texts = strung(
    "x",
    "é",
    "光",
    "😀",
    " ",
    '"',
    "\\",
    "\\frac",
    "\\nu",
    "\n",
    "\t",
    "\r\n",
    "$",
    "{",
    "}",
    "]",
    ",",
    "//",
    ":",
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=8,
)


@quick
@given(
    st.dictionaries(texts, values, max_size=3),
    st.sampled_from(["@", "```json\n@\n```", 'Here is "it", with {braces}:\n@\nDone }']),
    st.booleans(),
    st.sampled_from([None, 2]),
)
def test_valid_json_is_read_as_it_is(value, wrapping, ascii_only, indent):
    text = wrapping.replace("@", json.dumps(value, ensure_ascii=ascii_only, indent=indent))
    assert list(json_objects(text)) == [value]


FORMULAS = r"""
\frac{1}{2} \times \beta \nu \rightarrow \theta \text{m} \neq \nabla \rho \tau \to \bar{x} \forall
\sqrt{2} \alpha \underline{x} \ne \tan \right) \ce{H2O} \{ \, \% \not \boxed{1} \upsilon
"""


@quick
@given(st.lists(st.tuples(st.sampled_from(FORMULAS.split()), st.booleans()), min_size=1, max_size=6))
def test_formulas_survive_single_double_or_mixed_backslashes(parts):
    meant = " ".join(command for command, _ in parts)
    written = " ".join(command.replace("\\", "\\\\") if doubled else command for command, doubled in parts)
    assert read(written, "latex") == read(written) == meant
    assert read(rf"So\n${written}$\nu is next") == f"So\n${meant}$\nu is next"


@quick
@given(strung("\n", "\t", "u = 1", "e", "i", "ext", "o", "op", "imes", "eq", "$", "print('\\n')", "\\d+"))
def test_code_keeps_its_lines_and_tabs(code):
    body = json.dumps(code)[1:-1]
    assert read(body, "code") == code
    assert read(f"```{body}```") == f"```{code}```"


@pytest.mark.parametrize(
    ("body", "meant"),
    [
        (r"E = h\nu", r"E = h\nu"),
        (r"x = 1\ni = 0\nu = 2\nif x:\n\top = 1", "x = 1\ni = 0\nu = 2\nif x:\n\top = 1"),
        (r"Fruit:\ne.g. figs\nnot nuts", "Fruit:\ne.g. figs\nnot nuts"),
        (r"It costs $5.\nIn all,\ne.g. $10", "It costs $5.\nIn all,\ne.g. $10"),
        (r"\begin{matrix} a \\ b \end{matrix}", r"\begin{matrix} a \\ b \end{matrix}"),
        (r"\\begin{matrix} a \\\\ b \\end{matrix}", r"\begin{matrix} a \\ b \end{matrix}"),
        (r"Run \\server\\share \\ now", r"Run \server\share \ now"),
        (r"It\'s \u00e9\u0000\ud83d", "It's é"),
        ("a real\nline", "a real\nline"),
    ],
)
def test_doubtful_escapes(body, meant):
    assert read(body) == meant


def test_spare_commas_and_comments_are_forgiven():
    assert list(json_objects('{"a": [1, 2, ], // two\n "b": "http://x, ]",}')) == [
        {"a": [1, 2], "b": "http://x, ]"}
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("banana", "no JSON"),
        ('{"scene": {"a": 1}, "more": "cut', "never closed"),
        ('{"scene": {"a": 1} "more": 2}', "Expecting ','"),
        ('{"a": NaN}', "not a number"),
        ('{"a":' + "[" * 100_000, "nested"),
    ],
    ids=range(5),
)
def test_a_broken_object_is_named_and_no_part_of_it_is_taken(text, fault):
    with pytest.raises(ValueError, match=fault):
        next(json_objects(text))


@quick
@given(strung('{"', '"', ":", "}", "[", "]", "\\", "\\u", "d83d", "n", ",", "/", "$", "\n", "1"))
def test_anything_gives_objects_or_a_value_error(text):
    with suppress(ValueError):
        assert all(isinstance(value, dict) for value in json_objects(text))
