"""The speaker when no model is connected: it quotes the best passages, and says where they are."""

from collections.abc import Sequence

from classmesh.language import base_language
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.material_service_pb2 import Passage
from classmesh_agent.context import Context
from classmesh_agent.quotes import best_quotes, quotes_of_passages, quotes_of_scenes

_PHRASES = {
    "en": {
        "why": "No AI model is connected, so I will quote.",
        "page": "On page {}, the document says:",
        "section": "Under “{}”, the document says:",
        "document": "The document says:",
        "scene": "In scene {}, the lesson says:",
        "nothing": "I could not find that in this lesson. No AI model is connected, so I can only quote; "
        "try the words that the lesson uses.",
    },
    "zh": {
        "why": "目前没有连接 AI 模型，我来引用原文。",
        "page": "资料第 {} 页是这样说的：",
        "section": "资料的“{}”部分是这样说的：",
        "document": "资料里是这样说的：",
        "scene": "本课第 {} 页是这样讲的：",
        "nothing": "我在这节课里没有找到相关内容。"
        "目前没有连接 AI 模型，我只能引用原文，请换用课里的词语再问一次。",
    },
}


def quoted_answer(context: Context) -> str:
    """A script with one sentence on each line."""
    first = not any(turn.cues for turn in context.room.turns.values() if turn is not context.turn)
    return answer(context.lesson, context.passages, context.query, first=first)


def answer(lesson: Lesson, passages: Sequence[Passage], query: str, *, first: bool) -> str:
    phrases = _PHRASES.get(base_language(lesson.language), _PHRASES["en"])
    quotes = quotes_of_passages(passages) if lesson.material_ids else quotes_of_scenes(lesson.scenes)
    found = best_quotes(lesson.language, list(quotes), query)
    if not found:
        return phrases["nothing"]
    lines = [phrases["why"]] * first
    for quote in found:
        lead = phrases[quote.source].format(quote.place)
        lines += [lead] * (lead not in lines) + quote.sentences
    # A document's own double brackets are words, not actions.
    return "\n".join(lines).replace("[[", "[ [")
