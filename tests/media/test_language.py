import pytest

from classmesh.language import detect_language, language_name, language_tag

TOPICS = {
    "en": [
        "Photosynthesis",
        "Pythagoras",
        "Tic tac toe",
        "What is El Niño?",
        "The meaning of 道",
        "",
        "1 + 1",
    ],
    "zh": ["光合作用", "Python 循环", "熵"],
    "zh-Hant": ["學習分數"],
    "ja": ["光合成について"],
    "ko": ["광합성"],
    "fr": ["La photosynthèse"],
    "es": ["Las fracciones"],
    "de": ["Bruchrechnung"],
    "ru": ["Фотосинтез"],
    "ar": ["البرمجة بلغة Python"],
}


@pytest.mark.parametrize(("tag", "topic"), [(tag, each) for tag, topics in TOPICS.items() for each in topics])
def test_short_topics(tag, topic):
    assert detect_language(topic) == tag


def test_a_book_is_judged_by_more_than_its_first_page():
    preface = "This edition was printed with the permission of the author. " * 40
    assert detect_language(preface + "Les plantes utilisent la lumière du soleil. " * 900) == "fr"


@pytest.mark.parametrize(
    ("given", "tag", "name"),
    [
        (" French ", "fr", "French"),
        ("français", "fr", "French"),
        ("Deutsch", "de", "German"),
        ("法语", "fr", "French"),
        ("中文", "zh", "Simplified Chinese"),
        ("zh_tw", "zh-TW", "Traditional Chinese"),
        ("pt-br", "pt-BR", "Portuguese (Brazil)"),
    ],
)
def test_names_and_tags(given, tag, name):
    assert language_tag(given) == tag
    assert language_name(tag) == name


@pytest.mark.parametrize("given", ["", "xx", "und", "banana", "en\nand more"])
def test_unknown_languages(given):
    with pytest.raises(ValueError, match="not known"):
        language_tag(given)
