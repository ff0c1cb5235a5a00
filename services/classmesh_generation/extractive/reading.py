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
_CAPTION = re.compile(r"(Fig(ure|\.)?|Table|图|表) ?\d|.*(https?://|©|@\w+\.)")
_CONTINUES = re.compile(
    r"(This|That|These|Those|It|They|He|She|However|But|And|Also|So|Here|Thus|Finally|Since)\b|这|它|但|因此"
)
_CITATION = re.compile(r"\d{4}[a-z]?[);]|\[\d+\]|§|Appendix|Section \d")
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
    reading = Reading()
    for passage in passages:
        if _BACK_MATTER.fullmatch(passage.section):
            continue
        for node in SyntaxTreeNode(_MARKDOWN.parse(passage.text)).walk():
            if visual := _visual(node):
                reading.visuals.append((len(reading.sentences), visual))
            elif node.type == "paragraph":
                listed = node.parent is not None and node.parent.type == "list_item"
                pieces = read_script(_words(node))
                reading.sentences += [
                    p.text for p in pieces if isinstance(p, Sentence) and _whole(p.text, listed)
                ]
    return reading


def best_sentences(sentences: list[str], language: str, most: int, room: int) -> list[int]:
    """The places of those that say most about what all of them say, and that stand up alone."""
    words = [set(terms(sentence)) - stop_words(language) for sentence in sentences]
    weight = Counter(word for each in words for word in each)

    def merit(place: int) -> float:
        sentence = sentences[place]
        central = sum(min(weight[word], 5) for word in words[place]) / (len(words[place]) + 4)
        flaws = 4 * leads_on(sentence) + bool(_CITATION.search(sentence))
        flaws += bool(_CONTINUES.match(sentence)) + (size(sentence) > 200)
        return central * 0.6**flaws * (1.4 if place == 0 else 1)

    chosen: list[int] = []
    for place in sorted(range(len(sentences)), key=merit, reverse=True):
        repeated = any(len(words[place] & words[other]) > 0.8 * len(words[place]) for other in chosen)
        if len(chosen) < most and not repeated and (not chosen or size(sentences[place]) <= room):
            chosen.append(place)
            room -= size(sentences[place])
    return sorted(chosen)


def leads_on(sentence: str) -> bool:
    return bool(_LEADS_ON.search(sentence))


def _words(node: SyntaxTreeNode) -> str:
    return one_line(_LINK.sub(r"\1", node.children[0].content))


def _whole(sentence: str, listed: bool) -> bool:
    """False for captions, page furniture, and the scraps that a PDF makes of a formula."""
    prose = _MARKED.sub("x", sentence).replace("*", "")
    brackets = sum(map(prose.count, "(（")) - sum(map(prose.count, ")）"))
    return (
        len(terms(prose)) >= (2 if listed else 4)
        and ((listed and size(sentence) < 70) or bool(_END.search(sentence)))
        and not (sentence[0].islower() and not listed)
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
