"""Every prompt that the scripted model knows. The first responder to answer wins."""

from bench.model import lessons, marking, turns
from bench.model.prompt import Responder

RESPONDERS: list[Responder] = [
    marking.connection_test,
    marking.verdict,
    lessons.outline,
    lessons.briefs,
    lessons.cast,
    lessons.wished_cast,
    lessons.slide,
    lessons.quiz,
    turns.answer,
    turns.contribution,
    turns.next_speaker,
    turns.summary,
]
