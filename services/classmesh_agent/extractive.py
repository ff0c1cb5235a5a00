"""The speaker when no model is connected: it quotes the best passages, and says where they are."""

import re

from classmesh.language import base_language
from classmesh.script.reader import Sentence, read_script
from classmesh.script.targets import describe
from classmesh.search.ranking import best_texts
from classmesh.v1.lesson_pb2 import Scene
from classmesh_agent.context import Context

_PHRASES = {
    "en": {
        "page": "On page {}, the document says:",
        "section": "Under “{}”, the document says:",
        "document": "The document says:",
        "scene": "In scene {}, the lesson says:",
        "nothing": "I could not find that in this lesson. No AI model is connected, so I can only quote; "
        "try the words that the lesson uses.",
    },
    "zh": {
        "page": "资料第 {} 页是这样说的：",
        "section": "资料的“{}”部分是这样说的：",
        "document": "资料里是这样说的：",
        "scene": "本课第 {} 页是这样讲的：",
        "nothing": "我在这节课里没有找到相关内容。"
        "目前没有连接 AI 模型，我只能引用原文，请换用课里的词语再问一次。",
    },
}
_QUOTES = 2
_SENTENCES = 3
# Markdown's fences, table rules, and the marks that open a heading, an item or a quotation.
_MARKS = re.compile(r"^\s*(```.*|[-|: ]+$|#+ |[-*>] |\|)|\|\s*$", re.MULTILINE)


def quoted_answer(context: Context) -> str:
    """A script with one sentence on each line."""
    language = context.lesson.language
    phrases = _PHRASES.get(base_language(language), _PHRASES["en"])
    quotes = []
    for passage in context.passages[:_QUOTES]:
        where = "page" if passage.page else "section" if passage.section else "document"
        quotes.append((phrases[where].format(passage.page or passage.section), passage.text))
    if not context.lesson.material_ids:
        scenes = [scene for scene in context.lesson.scenes if scene.HasField("slide")]
        # A scene's brief says what it is there to teach, which its narration may only show.
        about = [f"{scene.title} {scene.brief} {scene.brief} {_shown(scene)}" for scene in scenes]
        said = ["\n".join(cue.speech.text for cue in scene.narration if cue.speech.text) for scene in scenes]
        found = best_texts(language, about, context.query, 1) or best_texts(language, said, context.query, 1)
        for place in found:
            quotes.append((phrases["scene"].format(scenes[place].number), said[place]))
    lines = [line for lead, text in quotes for line in (lead, *_excerpt(language, text, context.query))]
    # A document's own double brackets are words, not actions.
    return "\n".join(lines).replace("[[", "[ [") or phrases["nothing"]


def _shown(scene: Scene) -> str:
    return " ".join(text for _, text in describe(scene))


def _excerpt(language: str, text: str, query: str) -> list[str]:
    """The sentence that fits the question best, with those that follow it."""
    plain = _MARKS.sub("", text).replace(" | ", ", ").replace("[[", "[ [")
    sentences = [piece.text for piece in read_script(plain) if isinstance(piece, Sentence)]
    (start,) = best_texts(language, sentences, query, 1) or [0]
    start = max(0, min(start, len(sentences) - _SENTENCES))
    return sentences[start : start + _SENTENCES]
