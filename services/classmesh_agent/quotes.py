"""Cuts a lesson or its passages into quotations, and picks those that answer a question."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from classmesh.prose import LOST_FORMULA, continues, defines, without_asides
from classmesh.script.reader import Sentence, read_script
from classmesh.script.targets import describe
from classmesh.search.terms import Terms
from classmesh.v1.block_pb2 import Callout
from classmesh.v1.lesson_pb2 import Scene, Slide
from classmesh.v1.material_service_pb2 import Passage

_SENTENCES = 3
# Markdown's fences, and the marks that open a heading, an item or a quotation.
_MARKS = re.compile(r"^\s*(```.*|[-_* ]+$|#+ |[-*>] |\[\^\w+\]: )", re.MULTILINE)
_WRAP = re.compile(r"\n(?!\s*(?:[-*>#`]|\(?\d+[.)]))\s*")
_TABLE_RULE = re.compile(r"[ |:-]*\|[ |:-]*")
_NOT_PROSE = re.compile(r"```|(?:Figure|Table|图|表) ?\d|\[\^")
_ASKS_WHY = re.compile(r"\bwhy\b|为什么|为何|原因", re.IGNORECASE)
_ASKS_WHAT = re.compile(
    r"\bwhat(?:'s| is| are)\b|\bmean|\bdefin|什么是|是什么|什么叫|什么意思", re.IGNORECASE
)
_EXPLAINS = re.compile(
    r"\b(?:because|so|since|therefore|reason|why)\b|因为|所以|因此|原因|由于", re.IGNORECASE
)
# A belief that is about to be put right.
_BELIEF = re.compile(
    r"\b(?:might (?:expect|think)|(?:people|students|many) (?:think|believe|assume))\b"
    r"|[人你][^，。]{0,3}(?:猜|以为|说，)"
)
_STATED_BELIEF = re.compile(r"^[“\"][^”\"]+[”\"]\s*(?:(?:No|Not so|Wrong|不对|错)[:.!,：！。，]\s*)?")


@dataclass
class Quote:
    source: str
    place: int | str
    sentences: list[str]
    # The sentence that it was chosen for, and the heading or slide that it stands under.
    heart: str
    setting: str
    weight: float = 1


def quotes_of_passages(passages: Sequence[Passage]) -> Iterator[Quote]:
    for rank, passage in enumerate(passages):
        source = "page" if passage.page else "section" if passage.section else "document"
        lines = passage.text.split("\n")
        table = len(lines) > 2 and _TABLE_RULE.fullmatch(lines[1])
        runs = _rows(lines) if table else _runs(_sentences(_plain(passage.text)))
        weight = 0.99**rank * (0.5 if _NOT_PROSE.match(passage.text) else 1)
        for heart, sentences in runs:
            yield Quote(source, passage.page or passage.section, sentences, heart, passage.section, weight)


def quotes_of_scenes(scenes: Iterable[Scene]) -> Iterator[Quote]:
    """Never from a quiz, whose explanations would give its answers away."""
    for scene in scenes:
        if not scene.HasField("slide"):
            continue
        shown = dict(describe(scene))
        setting = f"{scene.title} {scene.brief} {' '.join(shown.values())}"
        # A cover greets and sets a puzzle.
        weight = 0.2 if scene.slide.layout == Slide.LAYOUT_COVER else 1
        said: list[tuple[str, str]] = []
        target = ""
        for cue in scene.narration:
            action = cue.action
            pointers = action.spotlight, action.laser, action.highlight, action.reveal
            target = next((each.target for each in pointers if each.target), target)
            said += [(target, sentence) for sentence in _sentences(cue.speech.text)]
        for heart, sentences in _runs([sentence for _, sentence in said]):
            yield Quote("scene", scene.number, sentences, heart, setting, weight)
        for block in scene.slide.blocks:
            if block.callout.tone in (Callout.TONE_KEY_IDEA, Callout.TONE_MISCONCEPTION):
                text = _STATED_BELIEF.sub("", block.callout.text)
                about = [sentence for target, sentence in said if target == block.id and _tells(sentence)]
                if block.callout.tone == Callout.TONE_KEY_IDEA:
                    # It answers whatever its title is about.
                    heart = f"{scene.title} {text}"
                    yield Quote("scene", scene.number, _sentences(text), heart, setting, weight * 1.5)
                elif text != block.callout.text:
                    sentences = [*_sentences(text[:1].upper() + text[1:]), *about[:2]]
                    yield Quote("scene", scene.number, sentences, text, setting, weight * 1.2)
            for number, item in enumerate(block.points.items, 1):
                text = ": ".join(filter(None, [item.lead or block.heading, item.text]))
                about = [each for target, each in said if target == f"{block.id}.{number}" and _tells(each)]
                yield Quote("scene", scene.number, [text, *about[:2]], text, setting, weight * 0.8)


def best_quotes(language: str, quotes: Sequence[Quote], query: str) -> list[Quote]:
    """The best, and a second from elsewhere if it is nearly as good."""
    terms = Terms(language)
    asked, words = terms.of_query(query)
    held = {text: asked.intersection(terms.of_passage(text)) for text in {each.setting for each in quotes}}
    hearts = [asked.intersection(terms.of_passage(quote.heart)) for quote in quotes]
    rarity = {term: math.log(2 + len(quotes) / (1 + sum(term in each for each in hearts))) for term in asked}
    why, what = _ASKS_WHY.search(query), _ASKS_WHAT.search(query)
    scored = []
    for quote, heart in zip(quotes, hearts, strict=True):
        body = asked.intersection(terms.of_passage(" ".join(quote.sentences)))
        found = body | held[quote.setting]
        # The search has already judged passages. In a lesson, one stray word of several is no match.
        if len(found) < (2 if quote.source == "scene" and words > 2 else 1):
            continue
        parts = (heart, 1), (body, 0.7), (found, 0.8)
        score = quote.weight * sum(share * rarity[term] for part, share in parts for term in part)
        if what and heart and defines(quote.heart):
            score *= 2 if _named(quote.heart, asked, terms) else 1.1
        if quote.sentences[-1].endswith((":", "：")):
            score *= 0.7
        if why and _EXPLAINS.search(" ".join(quote.sentences)):
            score *= 1.2
        scored.append((score, quote))
    scored.sort(key=lambda each: -each[0])
    best = [quote for _, quote in scored[:1]]
    close = (quote for score, quote in scored if score > 0.9 * scored[0][0] and quote.place != best[0].place)
    return [*best, *close][:2]


def _named(definition: str, asked: set[str], terms: Terms) -> bool:
    """Whether the question's words are what it defines, and not only among the words that it uses."""
    called = re.search(r"(?:called|call it|known as|叫作|叫做|称为)([^,.，。]+)", definition)
    name = called[1] if called else re.split(r" – | (?:is|are|means|refers) |是|定义为", definition)[0]
    named, _ = terms.of_query(name)
    return 2 * len(named & asked) > len(named)


def _plain(markdown: str) -> str:
    text = markdown if markdown.startswith("```") else _WRAP.sub(" ", markdown)
    return without_asides(_MARKS.sub("", text))


def _sentences(text: str) -> list[str]:
    return [piece.text for piece in read_script(text.replace("[[", "[ [")) if isinstance(piece, Sentence)]


def _tells(sentence: str) -> bool:
    return not (sentence.endswith(("?", "？")) or _BELIEF.search(sentence) or LOST_FORMULA in sentence)


def _runs(sentences: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Each sentence that states something, with those that it leans on or that follow it."""
    for at, sentence in enumerate(sentences):
        if _tells(sentence):
            start = max(0, at - (2 if at == len(sentences) - 1 else continues(sentence)))
            yield sentence, list(filter(_tells, sentences[start : start + _SENTENCES]))


def _rows(lines: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """A table's rows, with each value after its column's name."""
    header, _, *rows = (
        [cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))] for line in lines
    )
    for row in rows:
        text = "; ".join(": ".join(filter(None, pair)) for pair in zip(header, row, strict=False) if pair[1])
        yield text, [without_asides(text)]
