"""Reads Markdown and plain text."""

import re
from itertools import pairwise
from pathlib import Path

import chardet
from markdown_it import MarkdownIt

from classmesh.platform.errors import invalid
from classmesh_media.documents.document import MOST_CHARACTERS, Block, Document, heading, too_long
from classmesh_media.documents.lines import ends_sentence, is_item, joined

_FRONT_MATTER = re.compile(r"\A\s*---\n((?:[\w-]+:.*\n)(?:[\w-]+:.*\n|[ \t#-].*\n|\n)*?)(?:---|\.\.\.)\n")
_TITLE = re.compile(r"^title: *[\"']?(.*?)[\"']?$", re.MULTILINE)
_PICTURE = re.compile(r"!\[([^\[\]]*)\]\([^()]*\)(?:\{[^{}]*\})?")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_CHAPTER = re.compile(
    r"(?:chapter|unit|lesson|part) (?:\d+|[ivxlc]+)\b|第[\d一二三四五六七八九十百]+[章节節课課单]",
    re.IGNORECASE,
)
_ENCODINGS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
_markdown = MarkdownIt("commonmark").enable("table").disable("inline")


def read_markdown(path: Path) -> Document:
    text, title = _text(path), ""
    if front := _FRONT_MATTER.match(text):
        text, title = text[front.end() :], "".join(_TITLE.findall(front.group(1))[:1])
    lines, tokens = text.split("\n"), _markdown.parse(text)
    blocks = []
    for token, following in pairwise([*tokens, None]):
        if not token or token.level or not token.map or token.type == "hr":
            continue
        source = "\n".join(lines[token.map[0] : token.map[1]])
        if token.type == "heading_open" and following:
            source = heading(int(token.tag[1]), following.content) if following.content else ""
        elif token.type not in ("fence", "code_block") and "```" not in source:
            # Fenced "::: name" lines only style what they enclose.
            source = re.sub(r"(?m)^:{3,}.*\n?", "", _PICTURE.sub(r"\1", _COMMENT.sub("", source)))
        blocks.append(Block(source))
    return Document(blocks, title)


def read_text(path: Path) -> Document:
    blocks = []
    for number, paragraph in enumerate(re.split(r"\n{2,}", _text(path).strip("\n"))):
        first, *rest = paragraph.split("\n")
        if rest and re.fullmatch(r"={3,}|-{3,}", rest[0]):
            blocks.append(Block(heading(1 if "=" in rest[0] else 2, first)))
            blocks += map(Block, _unwrapped(rest[1:]))
        elif (
            not rest
            and len(first) < 80
            and not ends_sentence(first)
            and (not number or _CHAPTER.match(first))
        ):
            blocks.append(Block(heading(2 if number else 1, first.lstrip("# "))))
        else:
            blocks += map(Block, _unwrapped([first, *rest]))
    return Document(blocks)


def _unwrapped(lines: list[str]) -> list[str]:
    """Rejoins lines that were wrapped at a margin. A line longer than any margin is a paragraph."""
    paragraphs: list[list[str]] = []
    for before, line in pairwise(["", *lines]):
        width = len(before.encode("gb18030"))
        if not paragraphs or width > 130 or line.startswith("#") or before.startswith("#"):
            paragraphs.append([line])
        elif width >= 50 and not is_item(line) and not re.search(r"\||\t|   ", line.strip()):
            paragraphs[-1][-1:] = joined(paragraphs[-1][-1], line.strip())
        else:
            paragraphs[-1] += ["\n", line]
    return ["".join(each) for each in paragraphs]


def _text(path: Path) -> str:
    if path.stat().st_size > 4 * MOST_CHARACTERS:
        raise too_long()
    data = path.read_bytes()
    try:
        guess = chardet.detect(data, encoding_era=_ENCODINGS, max_bytes=len(data), prefer_superset=True)
        text = data.decode(guess["encoding"] or "utf-8")
    except UnicodeError:
        message = "This file is not text, or it mixes encodings. Save it as UTF-8 text."
        raise invalid("FILE_NOT_TEXT", message) from None
    if len(text) > MOST_CHARACTERS:
        raise too_long()
    if "\0" in text.strip("\0"):
        raise invalid("FILE_NOT_TEXT", "This file is not text. Save it as UTF-8 text, PDF or DOCX.")
    return "".join(f"{line.rstrip()}\n" for line in text.splitlines())
