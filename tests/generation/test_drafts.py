import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.model.prompt import compact
from classmesh.platform.models import compact_schema
from classmesh.script.answer_keys import resolve, unlabelled
from classmesh_generation.drafts.casts import CastDraft
from classmesh_generation.drafts.outlines import BriefsDraft, OutlineDraft, OutlineReader, brief_entries
from classmesh_generation.drafts.quizzes import QuizDraft
from classmesh_generation.drafts.slides import SlideDraft
from classmesh_generation.languages import chosen_language, strays


@pytest.mark.parametrize(
    ("key", "options", "expected"),
    [
        ("B", ["x", "y", "z"], {1}),
        ("Ｂ", ["x", "y", "z"], {1}),
        ("(c)", ["x", "y", "z"], {2}),
        ("A, C", ["x", "y", "z"], {0, 2}),
        ("B. y", ["x", "y", "z"], {1}),
        ("chloroplasts.", ["Nucleus", "Chloroplasts"], {1}),
        ("（6，2）", ["$(2, 6)$", "$(6, 2)$"], {1}),
        ("2", ["2", "4", "1"], {0}),
        ("Co", ["CO", "Co"], {1}),
        ("AB", ["O", "AB", "A"], {1}),
        ("A", ["B", "A"], None),
        ("B. A", ["B", "A"], {1}),
        ("B. z", ["x", "y", "z"], None),
        ("D", ["x", "y", "z"], None),
        ("1", ["x", "y", "z"], None),
    ],
)
def test_answer_keys(key, options, expected):
    if expected:
        assert resolve(key, options) == expected
    else:
        with pytest.raises(ValueError, match="exactly one option"):
            resolve(key, options)


def test_letters_are_dropped_only_when_they_label_every_option():
    assert unlabelled(["A. one", "B) two", "C、三"]) == ["one", "two", "三"]
    assert unlabelled(["A. Lincoln", "G. Washington"]) == ["A. Lincoln", "G. Washington"]


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        (("What is 3 + 4?", "7"), ("What is 2 + 5?", "7"), 2),
        (("What is 3 + 4?", "7"), ("What is 3+4?", "7"), 1),
        (("How many sides has a square?", "4"), ("How many legs has a dog?", "4"), 2),
        (("Which gas do plants take in?", "Carbon dioxide"), ("Which gas do plants give out?", "Oxygen"), 2),
        (("光合作用在哪里进行？", "叶绿体"), ("植物细胞中制造养分的场所是什么？", "叶绿体"), 1),
        (("Which gas do plants give out?", "Oxygen"), ("Name the gas made in step 2.", "Oxygen"), 1),
    ],
)
def test_a_reworded_question_is_told_from_a_new_one(first, second, kept):
    questions = [
        {"ask": ask, "options": [right, "p", "q"], "answer": "A", "why": ""} for ask, right in (first, second)
    ]
    written, faults = QuizDraft.model_validate({"say": "Go.", "questions": questions}).written()

    assert (len(written.scene.quiz.questions), len(faults)) == (kept, 2 - kept)


def test_a_faulty_block_is_named_and_the_others_keep_their_ids():
    blocks = [
        {"chart": "bar", "labels": ["a", "b", "c"], "series": [{"name": "n", "values": [1, 2]}]},
        {"points": ["**Lead:** text", "**Bold** start"], "heading": None},
        {"formula": "$$x^2$$"},
        {"diagram": [["a", "b", "so"], ["b", "a"]]},
    ]
    written, faults = SlideDraft.model_validate({"layout": "Split", "blocks": blocks, "say": "Hi."}).written()
    points, formula, diagram = written.scene.slide.blocks

    assert faults == ["Block b1: Every series must have 3 values, one for each label."]
    assert [points.id, formula.id, diagram.id] == ["b2", "b3", "b4"]
    assert [(item.lead, item.text) for item in points.points.items] == [
        ("Lead", "text"),
        ("", "**Bold** start"),
    ]
    assert formula.formula.steps[0].latex == "x^2"
    assert [(edge.source, edge.target, edge.label) for edge in diagram.diagram.edges] == [
        (0, 1, "so"),
        (1, 0, ""),
    ]


@pytest.mark.parametrize("draft", [OutlineDraft, BriefsDraft, CastDraft, SlideDraft, QuizDraft])
def test_a_grammar_made_from_a_draft_must_end(draft):
    def unbounded(node):
        if isinstance(node, dict):
            if node.get("type") == "array" and "maxItems" not in node:
                yield node
            # llama.cpp refuses to repeat anything 2,000 times.
            if node.get("type") == "string" and "enum" not in node and node.get("maxLength", 2000) >= 2000:
                yield node
        for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else []:
            yield from unbounded(child)

    assert not list(unbounded(compact_schema(draft)))


_words = st.text('ab "],{}é光', min_size=1, max_size=12).map(lambda text: f"x{' '.join(text.split())}x")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(_words, _words), min_size=1, max_size=5), st.integers(1, 30))
def test_a_streamed_outline_gives_all_titles_and_only_whole_briefs(scenes, step):
    titles, briefs = map(list, zip(*scenes, strict=True))
    reply = compact({"language": "en", "title": "T", "scenes": titles, "briefs": briefs})
    reader = OutlineReader(OutlineDraft)

    for start in range(0, len(reply), step):
        if draft := reader.feed(reply[start : start + step]):
            assert (draft.scenes, draft.briefs) == (titles, briefs[: len(draft.briefs)])
    assert reader.finish().briefs == briefs


def test_briefs_follow_their_numbers_and_give_up_their_parts():
    entries = brief_entries(["1. One. §2-4, §9", "3. Three (§5)", "1.5 litres is enough."], [1, 2, 4, 3])

    assert [(e.scene.number, e.scene.brief, e.parts) for e in entries] == [
        (1, "One.", [2, 3, 4, 9]),
        (3, "Three", [5]),
        (4, "1.5 litres is enough.", []),
    ]


def test_an_outline_ends_where_a_model_began_to_loop():
    draft = OutlineDraft(language="en", title="T", scenes=["1. One", "? Quiz", *["Again"] * 50], briefs=[])

    assert [scene.title for scene in draft.planned(fixed=False)] == ["One", "Quiz", "Again", "Again"]


@pytest.mark.parametrize(
    ("topic", "expected", "claimed", "titles", "chosen"),
    [
        ("Teach me fractions in Spanish", "en", "es", "Las fracciones", "es"),
        ("用英文讲光合作用", "zh", "en", "Photosynthesis", "en"),
        ("Teach me fractions in Mandarin", "en", "zh", "分数", "zh"),
        ("讲一讲光合作用", "zh", "en", "How plants make food", "zh"),
        ("Fractions for children", "en", "fr", "What is a fraction and how do we add them", "en"),
        ("Fotosintesi", "en", "it", "Come le piante producono il loro cibo con la luce", "it"),
    ],
)
def test_the_outline_may_change_the_language_only_with_reason(topic, expected, claimed, titles, chosen):
    assert chosen_language(claimed, topic, expected, titles, set()) == chosen


def test_borrowed_terms_are_not_another_language():
    assert not strays("在 Python 里，for 循环会把 list 中的每个元素依次交给变量 item。", "zh")
    assert strays("A loop hands each element of the list to the variable, one after another.", "zh")
