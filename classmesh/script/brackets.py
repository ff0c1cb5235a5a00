"""Where an action begins and ends, however badly a model bracketed it.

A slip must not swallow the speech after it. Where the two pull apart, keeping a secret comes first.
"""

import re
from typing import NamedTuple

# JSON and Python nest lists in the same brackets.
_NAME = "(?!(?i:null|none|true|false)\\b)[A-Za-z][A-Za-z_-]"
# One bracket opens an action only before JSON, so that x[index] stays speech.
OPENING = re.compile(
    rf"\[\[\s{{0,4}}({_NAME}{{2,30}})(?:[\s:：=]+|(?=[\]{{(]))|\[({_NAME}{{2,30}})[ :]{{0,2}}(?=\{{)"
)
COULD_OPEN = re.compile(r"\[(?:\[\s{0,4})?[A-Za-z_-]{0,31}[ :]{0,2}\Z")

LONGEST_ACTION = 8000
_LONGEST_BARE = 200
# Stands for an argument that could not be made out. No action accepts it, and it reads back as itself.
_UNREADABLE = "{}"
# Actions that hold what learners may not hear, under any name that a model might give them.
_SECRET = re.compile("note|pop|quiz|question|poll|whisper|private")
_JSON_START = re.compile(r"\{|[^\[\]{\n]{1,40}\{(?=\s*[\"'])")
_STRING = r'"(?:[^"\\]++|\\.)*+"'
_TOKEN = re.compile(rf'{_STRING}|["{{}}]|(?P<opening>{OPENING.pattern})', re.DOTALL)
_CLOSERS = re.compile(r"(?:[\s})]*\](?: ?\])?)?")
_KEY = re.compile(r"[{,]\s*[\"']?\w+[\"']\s*:")
_VALUES = re.compile(rf"(?:[\s\d.,:+-]*+(?:{_STRING}|[{{}}\[\]]))*+")
_WORD = re.compile(r"(?:[a-z0-9][a-z0-9_.]*)?")


class Extent(NamedTuple):
    argument: str
    # Where the speech goes on.
    end: int
    # The action has not ended yet, but is past the limit.
    overlong: bool = False


def extent(name: str, rest: str, *, final: bool) -> Extent | None:
    """The action whose name `rest` follows, or None until more text settles it."""
    text, secret = rest[:LONGEST_ACTION], bool(_SECRET.search(name))
    overlong = len(rest) > LONGEST_ACTION
    final = final or overlong
    if _JSON_START.match(text.lstrip()):
        found = _json(text, text.index("{"), secret=secret, final=final)
    else:
        found = _mended(text, _UNREADABLE, 0, secret=True, final=final) if secret else _bare(text, final)
    if found and overlong and found.end == len(text):
        return Extent(_UNREADABLE, found.end - 2, overlong=True)
    return found


def _bare(text: str, final: bool) -> Extent | None:
    window = text[:_LONGEST_BARE]
    mark = re.search(r"\]\]?|\[\[", window)
    if mark and mark[0] != "[[":
        settled = final or mark[0] == "]]" or mark.end() < len(text)
        return Extent(window[: mark.start()].strip(), mark.end()) if settled else None
    if not (mark or final or len(text) > _LONGEST_BARE):
        return None
    word = _matched(_WORD, window, len(window) - len(window.lstrip()))
    return Extent(word[0].rstrip("."), word.end())


def _json(text: str, start: int, *, secret: bool, final: bool) -> Extent | None:
    depth = 0
    for token in _TOKEN.finditer(text, start):
        if token["opening"]:
            return _mended(text, _UNREADABLE, 0, secret=secret, final=final)
        if token[0] == '"':
            # Still inside a string, where even an opening may be only text.
            if not final:
                return None
            break
        depth += (token[0] == "{") - (token[0] == "}")
        if depth == 0:
            argument, closers = text[: token.end()].strip(), _matched(_CLOSERS, text, token.end())
            if closers[0].count("]") == 2:
                return Extent(argument, closers.end())
            following = text[closers.end() :].lstrip("}) \n")[:1]
            if not (following or final):
                return None
            if following not in (",", '"') and (closers[0] or not secret):
                return Extent(argument, closers.end())
            return _mended(text, argument, token.end() - 1, secret=secret, final=final)
    return _mended(text, _UNREADABLE, 0, secret=secret, final=final) if final else None


def _mended(text: str, argument: str, start: int, *, secret: bool, final: bool) -> Extent | None:
    """Ends a faulty action after its last key's value, looking no further than the next action."""
    opening = OPENING.search(text, start)
    if not (opening or final):
        return None
    own = text[: opening.start()] if opening else text
    floor = max([start, *(key.end() for key in _KEY.finditer(own))])
    if closing := re.compile(r"\}\s*\]\]|\]{2,}\}?\]*").search(own, floor):
        return Extent(argument, closing.end())
    values = _matched(_VALUES, own, floor)
    if values[0] and (not secret or values[0][-1] in "}]"):
        return Extent(argument, values.end())
    line = re.compile(r"\}\]?|\n|\Z").search(own, values.end())
    assert line
    return Extent(argument, line.end())


def _matched(pattern: re.Pattern[str], text: str, start: int) -> re.Match[str]:
    """For a pattern that can match nothing, and so always matches."""
    match = pattern.match(text, start)
    assert match
    return match
