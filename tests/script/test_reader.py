import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classmesh.script.reader import LONGEST_SENTENCE, Command, ScriptReader, Sentence, read_script


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("Hello, all! It is 0.04 percent. Why?", ["Hello, all!", "It is 0.04 percent.", "Why?"]),
        ("Ask Dr. Lee, e.g. today. Then go.", ["Ask Dr. Lee, e.g. today.", "Then go."]),
        (
            "John F. Kennedy spoke. We need vitamin C. Eat.",
            ["John F. Kennedy spoke.", "We need vitamin C.", "Eat."],
        ),
        (
            "So $n! + 1$ is odd. It costs $5. Or $6. Done",
            ["So $n! + 1$ is odd.", "It costs $5.", "Or $6.", "Done"],
        ),
        ("同学们好！他说：“光很重要。”对吗？", ["同学们好！", "他说：“光很重要。”", "对吗？"]),
        ("A list is [[1, 2], [3]] or x[i]. Yes.", ["A list is [[1, 2], [3]] or x[i].", "Yes."]),
        ("One.[[spotlight b1.2]]Two.", ["One.", ("spotlight", "b1.2"), "Two."]),
        ("Look [[laser: b2]] here.", [("laser", "b2"), "Look here."]),
        ("[[laser b2] Look.", [("laser", "b2"), "Look."]),
        ('[[draw {"rows": [[1, 2]]}]] See.', [("draw", '{"rows": [[1, 2]]}'), "See."]),
        ("[[clear]]Fresh.", [("clear", ""), "Fresh."]),
    ],
)
def test_a_script_reads_the_same_whole_and_letter_by_letter(script, expected):
    pieces = [Sentence(each) if isinstance(each, str) else Command(*each) for each in expected]
    assert read_script(script) == pieces
    reader = ScriptReader()
    assert [piece for letter in script for piece in reader.feed(letter)] + reader.finish() == pieces


def test_a_sentence_is_released_as_soon_as_the_next_begins():
    reader = ScriptReader()
    assert reader.feed("Plants rest.") == []
    assert reader.feed(" [[spot") == [Sentence("Plants rest.")]
    assert reader.take_words() == "Plants rest. "


WORDS = st.sampled_from(
    ["leaf", "光", ". ", "。", "! ", " ", "$x$", "$5", "`", "[", "]", ", ", "\n", "a" * 200]
)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.one_of(WORDS, st.just(" [[laser b1]]")), max_size=40), st.integers(1, 9))
def test_no_word_or_action_is_lost_however_the_script_arrives(parts, step):
    script, reader = "".join(parts), ScriptReader()
    pieces = [piece for at in range(0, len(script), step) for piece in reader.feed(script[at : at + step])]
    pieces += reader.finish()
    speech = script.replace("[[laser b1]]", "")
    sentences = [piece.text for piece in pieces if isinstance(piece, Sentence)]
    assert "".join("".join(sentences).split()) == "".join(speech.split())
    assert reader.take_words() == speech
    assert pieces.count(Command("laser", "b1")) == script.count("[[laser b1]]")
    assert all(len(sentence) <= LONGEST_SENTENCE for sentence in sentences)


def streamed(script, step):
    reader = ScriptReader()
    pieces = [piece for at in range(0, len(script), step) for piece in reader.feed(script[at : at + step])]
    return pieces + reader.finish(), reader.take_words()


@pytest.mark.parametrize(
    "action",
    [
        "[[spotlight b1",
        "[[board_clear",
        '[[draw {"table":[["a","b"],["c","d"]]}',
        '[[draw {"table":[["a","b"],["c","d"]]]]',
        '[[draw {"formula":["\\frac{a}{b}"]',
        '[[draw {"code":"a[[b]] = {1: [[2]]}]] [[laser b1]]"}]]',
        '[[note {"to":"Omar","text":"the "SECRET" one"}]]',
        '[[note {"to":"Omar","text":"5" SECRET"}]]',
        '[[note {"to":"Omar","text":"SECRET}]]',
        '[[note {"to":"Omar"} SECRET]]',
        '[[note {"to":"Omar","text":"SECRET"}',
        "[[note Omar: a[0] is SECRET. So is\nthis SECRET.]]",
        "[[note Omar SECRET\n",
        "[[note {'to':'Omar','text':'SECRET'}]]",
        '[[pop question {"ask":"?","options":["a","b"],"answer":"SECRET"}]]',
        '[[pop_question {"ask":"?","options":["a","b"]},"answer":"SECRET"}]]',
        '[[pop_question {"ask":"?","options":["a","b"]],"answer":"SECRET"]]',
        '[[pop_question({"ask":"?","options":["a","b"],"answer":"SECRET"})]]',
        '[[note {"to":"Omar","text":"' + "SECRET. " * 1200 + '"}]]',
    ],
    ids=lambda action: action[:60],
)
@pytest.mark.parametrize("step", [3, 100_000])
def test_a_faulty_action_neither_leaks_nor_swallows_speech(action, step):
    pieces, words = streamed(f'First. {action} Then $x^{{2}}$ is "big". [[laser b2]] Last.', step)
    assert words.split() == ["First.", "Then", "$x^{2}$", "is", '"big".', "Last."]
    assert pieces[-2:] == [Command("laser", "b2"), Sentence("Last.")]


SECRETS = [
    '{"to":"Omar","text":"SECRET. Tell [nobody] the SECRET."}',
    '{"ask":"Which?","options":["one","two"],"answer":"SECRET","why":"It is SECRET."}',
]


@st.composite
def damaged(draw):
    """A note or a pop question, opened in any way, that has lost one mark or its end."""
    opening = draw(st.sampled_from(["[[note ", "[[ Note: ", "[note ", "[[pop_question\n", "[[POP-QUESTION"]))
    body = draw(st.sampled_from(SECRETS)) + "]]"
    marks = [at for at, mark in enumerate(body) if at and mark in '{}[]",:']
    at = draw(st.sampled_from(marks))
    return opening + body[:at] + draw(st.sampled_from([body[at + 1 :], body[at] + body[at:], "\n"]))


@settings(derandomize=True, deadline=None, max_examples=500)
@given(damaged(), st.sampled_from(["", " [[laser b1]]"]), st.integers(1, 40))
def test_no_single_slip_leaks_a_secret_or_loses_the_speech_after_it(action, pointer, step):
    pieces, words = streamed(f"First. {action} Next.{pointer} Last.", step)
    assert "SECRET" not in words
    assert words.split()[0] == "First." and words.split()[-2:] == ["Next.", "Last."]
    # An agent sends its pieces on as text, to be read again.
    for piece in pieces:
        if isinstance(piece, Command):
            assert read_script(f"{piece.text}Go on.") == [piece, Sentence("Go on.")]
