"""Questions that take a key term out of a sentence."""

import math
import re
from collections.abc import Iterator, Sequence

import regex

from classmesh.v1.quiz_pb2 import AnswerKey, Question
from classmesh_generation.extractive.reading import leads_on, stop_words
from classmesh_generation.text import UNSPACED, size, terms

# Formulas and code match first, so that no gap falls inside one.
_WORD = regex.compile(
    rf"\$[^$]+\$|`[^`]+`|(?P<run>[{UNSPACED}]+)|(?P<word>[[\p{{L}}\p{{M}}'’-]--[{UNSPACED}]]{{4,}})", regex.V1
)
_PARTICLES = set("的了是在和与或及把被对从为这那有也都就而我你他们其个一不可以会要将由所")
_WEAK_ENDING = re.compile(r"(ly|ed|ing)$")


def questions(groups: Sequence[Sequence[str]], text: str, language: str) -> list[Question]:
    """One for each group of sentences, and more if there are few. `text` shows which terms matter."""
    text, found = text.casefold(), list[Question]()
    ranked = [
        sorted((gap for sentence in group for gap in _gaps(sentence, text, language)), reverse=True)
        for group in groups
    ]
    for place, gaps in enumerate(ranked * 3):
        if place >= len(ranked) and len(found) >= 3:
            break
        for _, term, sentence in gaps:
            if not any(_overlaps(term, sentence, earlier) for earlier in found):
                key = AnswerKey(text=term, explanation=sentence)
                prompt = sentence.replace(term, "____")
                found.append(
                    Question(
                        id=f"q{len(found) + 1}", kind=Question.KIND_CLOZE, prompt=prompt, points=1, key=key
                    )
                )
                break
    return found


def key_terms(sentences: Sequence[str], text: str, language: str) -> list[str]:
    """What the sentences are about, most telling first."""
    gaps = (gap for sentence in sentences for gap in _gaps(sentence, text.casefold(), language))
    return [term for _, term, _ in sorted(gaps, reverse=True) if text.count(term) > 1]


def _overlaps(term: str, sentence: str, earlier: Question) -> bool:
    """Whether the two are the same question, or one would give away the other's answer."""
    return term.casefold() in earlier.key.explanation.casefold() or (
        earlier.key.text.casefold() in sentence.casefold()
    )


def _gaps(sentence: str, text: str, language: str) -> Iterator[tuple[float, str, str]]:
    if len(terms(sentence)) < 5 or "__" in sentence or sentence.endswith(("?", "？")):
        return
    for match in _WORD.finditer(sentence):
        for term in _phrases(match["run"], text) if match["run"] else filter(None, [match["word"]]):
            lower = term.casefold()
            if lower in stop_words(language) or sentence.casefold().count(lower) > 1 or set(term) & set("'’"):
                continue
            merit = math.log(1 + min(text.count(lower), 12)) * min(size(term), 12) ** 0.5
            merit *= 2 if f"*{term}*" in sentence else 1
            named = rf"^(?:An? |The )?{re.escape(term)} (?:–|is|was|are) |called {re.escape(term)}"
            merit *= 3 if re.search(named, sentence) else 1
            # A label, such as "Remark:", is no subject.
            merit *= 0.1 if sentence.startswith((f"{term}:", f"{term}：")) else 1
            merit *= 0.5 if _WEAK_ENDING.search(term) else 1
            yield merit * (0.4 if leads_on(sentence) else 1), term, sentence


def _phrases(run: str, text: str) -> Iterator[str]:
    """With no spaces to go by, a term is a string that recurs with different neighbours on both sides."""
    for length in (2, 3, 4):
        for start in range(len(run) - length + 1):
            if not _PARTICLES.intersection(phrase := run[start : start + length]):
                places = [match.start() for match in re.finditer(phrase, text)]
                before = {text[at - 1 : at] for at in places}
                after = {text[at + length : at + length + 1] for at in places}
                if len(before) > 1 and len(after) > 1:
                    yield phrase
