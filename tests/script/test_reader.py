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
