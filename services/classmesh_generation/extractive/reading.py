"""What a passage offers a slide: whole sentences, and tables, code and formulas."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

import regex
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from classmesh.language import base_language
from classmesh.prose import LOST_FORMULA, continues, defines, without_asides
from classmesh.script.fields import one_line
from classmesh.script.reader import Sentence, read_script
from classmesh.v1.block_pb2 import Block, Code, Formula, Table
from classmesh.v1.material_service_pb2 import Passage
from classmesh_generation.text import clipped, size, terms

_MARKDOWN = MarkdownIt().enable("table").disable("inline")
_LINK = re.compile(r"!\[[^\]]*\]\([^)]*\)|\[([^\]]+)\]\([^)]*\)")
_DISPLAYED = re.compile(r"\$\$([^$]{3,300})\$\$")
_END = re.compile(r"[.!?:。！？：؟।][\"'”’)）」*]*$")
_LEADS_ON = re.compile(r"[:：]$")
# A caption or a footnote.
_ASIDE = re.compile(r"(Fig(ure|\.)?|Table|图|表) ?[\d.-]+([:：]| (?![a-z]))|: ")
_SETS_UP = re.compile(r"(^| – )(Let (?!us)|令|设(?![计备施置]))")
_CAPTION = re.compile(r"(Fig(ure|\.)?|Table|图|表) ?\d|.*___|.*(https?://|©|@\w+\.)")
_REMARK = re.compile(r"(?:Remark|Note|NB|注)[:：] ?")
# Points at something that the slide does not have.
_REFERS = re.compile(
    r"\b(?:Fig(?:ure|\.)?|Tables?|Sections?|Equation|Algorithm|page) \(?\d|§|Appendix|et al\."
    r"|[图表] ?\d|如[图下]"
    r"|\b(?:defined|shown|described|see|example|table|figure|picture|diagram) (?:above|below)"
    r"|这里是|^\(\d\) .*;| [,.](?: |$)(?<!\b\w [,.] )"
)
_UNFINISHED = re.compile(
    r"(?:\b(?:that|have|follows|following|as|by|is|are|if|mind|below|then)|[为有下是即])[:：]$"
)
_NOT_PROSE = regex.compile(r"[^\p{L}\p{M}\s,'’，。、-]")
_MARKED = re.compile(r"\$[^$]+\$|`[^`]+`")
_BACK_MATTER = re.compile(
    r"[\d. ]*(references|bibliography|acknowledge?ments?|(table of )?contents|index|参考文献|致谢|目录|索引)",
    re.IGNORECASE,
)
_MOST_ROWS = 8
_MOST_LINES = 14


@dataclass
class Reading:
    sentences: list[str] = field(default_factory=list)
    # Each with the number of sentences that come before it.
    visuals: list[tuple[int, Block]] = field(default_factory=list)


@cache
def stop_words(language: str) -> frozenset[str]:
    from stopwordsiso import stopwords

    return frozenset(stopwords(base_language(language)))


def read(passages: Iterable[Passage]) -> Reading:
    reading, whole = Reading(), False
    for passage in passages:
        if _BACK_MATTER.fullmatch(passage.section):
            continue
        for node in SyntaxTreeNode(_MARKDOWN.parse(passage.text)).walk():
            if visual := _visual(node):
                last = reading.sentences[-1] if reading.sentences else ""
                if visual.formula.steps and whole and leads_on(last) and " – " in last:
                    # It is the end of a definition, and means nothing beside the others.
                    reading.sentences[-1] = f"{last} ${visual.formula.steps[0].latex}$"
                elif whole or not (visual.formula.steps and passage.page):
                    reading.visuals.append((len(reading.sentences), visual))
            elif node.type == "paragraph":
                listed = node.parent is not None and node.parent.type == "list_item"
                sentences = _sentences(_words(node))
                whole = bool(sentences) and _whole(sentences[-1], listed)
                reading.sentences += [sentence for sentence in sentences if _whole(sentence, listed)]
    return reading


def stands_alone(sentence: str) -> bool:
    return not (leads_on(sentence) or _REFERS.search(sentence))


def best_sentences(sentences: list[str], language: str, most: int, room: int) -> list[int]:
    """The places of those that say most about what all of them say, and that stand up alone."""
    words = [set(terms(sentence)) - stop_words(language) for sentence in sentences]
    weight = Counter(word for each in words for word in each)

    def merit(place: int) -> float:
        sentence = sentences[place]
        central = sum(min(weight[word], 5) for word in words[place]) / (len(words[place]) + 4)
        flaws = (
            8 * (not stands_alone(sentence))
            + 3 * bool(_REMARK.match(sentence))
            + 2 * continues(sentence)
            + 2 * sentence.startswith("(")
        )
        flaws += (size(sentence) > 200) + 2 * sentence.endswith(("?", "？")) - defines(sentence)
        return central * 0.6**flaws * (1.4 if place == 0 else 1)

    chosen: list[int] = []
    for place in sorted(range(len(sentences)), key=merit, reverse=True):
        repeated = any(len(words[place] & words[other]) > 0.8 * len(words[place]) for other in chosen)
        aside = len(chosen) > 1 and _REMARK.match(sentences[place])
        if len(chosen) < most and not (repeated or aside) and (not chosen or size(sentences[place]) <= room):
            chosen.append(place)
            room -= size(sentences[place])
    return sorted(chosen)


def leads_on(sentence: str) -> bool:
    return bool(_LEADS_ON.search(sentence))


def _words(node: SyntaxTreeNode) -> str:
    return one_line(without_asides(_LINK.sub(r"\1", node.children[0].content)))


def _sentences(paragraph: str) -> list[str]:
    if _ASIDE.match(paragraph):
        return []
    sentences = [piece.text for piece in read_script(paragraph) if isinstance(piece, Sentence)]
    if sentences and _SETS_UP.search(sentences[0]):
        # "Let A be a matrix" says nothing until the next sentence.
        sentences[:2] = [" ".join(sentences[:2])] if len(sentences) > 1 or leads_on(sentences[0]) else []
    return list(map(_closed, sentences))


def _closed(sentence: str) -> str:
    """A definition that is whole before its formula can do without it."""
    sentence = re.sub(", such that:$", ":", sentence) if " – " in sentence else sentence
    if leads_on(sentence) and " – " in sentence and not _UNFINISHED.search(sentence):
        return sentence[:-1] + ("." if sentence[-1] == ":" else "。")
    return sentence


def _whole(sentence: str, listed: bool) -> bool:
    """False for captions, page furniture, and the scraps that a PDF makes of a formula."""
    prose = _MARKED.sub("x", sentence).replace("*", "")
    brackets = sum(map(prose.count, "(（")) - sum(map(prose.count, ")）"))
    return (
        len(terms(prose)) >= (2 if listed else 4)
        and LOST_FORMULA not in sentence
        and ((listed and size(sentence) < 70) or bool(_END.search(sentence)))
        and not (sentence[0].islower() and (not listed or "=" in prose or leads_on(sentence)))
        and not (brackets or _CAPTION.match(sentence) or sentence.endswith((",", "，", "et al.")))
        and len(_NOT_PROSE.findall(prose)) <= 1 + len(prose) / 6
    )


def _visual(node: SyntaxTreeNode) -> Block | None:
    if node.type in ("fence", "code_block"):
        lines = node.content.strip("\n").splitlines()
        shown = lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], "…"]
        source = "\n".join(clipped(line, 160) for line in shown)
        return Block(code=Code(language=node.info.partition(" ")[0][:20], source=source)) if lines else None
    if node.type == "table":
        header, *rows = (
            [clipped(_words(cell), 120) for cell in row.children]
            for part in node.children
            for row in part.children
        )
        if len(rows) > _MOST_ROWS:
            rows[_MOST_ROWS - 1 :] = [["…"] * len(header)]
        fits = rows and len(header) <= 8
        return (
            Block(table=Table(header=header, rows=[Table.Row(cells=row) for row in rows])) if fits else None
        )
    if node.type == "paragraph" and (formula := _DISPLAYED.fullmatch(one_line(node.children[0].content))):
        return Block(formula=Formula(steps=[Formula.Step(latex=formula[1].strip())]))
    return None
