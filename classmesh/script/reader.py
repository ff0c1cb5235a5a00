"""Cuts a script into sentences and actions, as it arrives or all at once."""

import re
from dataclasses import dataclass

from classmesh.script.brackets import COULD_OPEN, OPENING, extent


@dataclass(frozen=True)
class Sentence:
    text: str


@dataclass(frozen=True)
class Command:
    """An action as it was written, not yet checked."""

    name: str
    argument: str

    @property
    def text(self) -> str:
        return f"[[{self.name} {self.argument}]]"


Piece = Sentence | Command

# A longer sentence is cut at a pause, so that no clip or caption is unwieldy.
LONGEST_SENTENCE = 300

# Formulas and code are kept whole, whatever punctuation they hold.
_WHOLE = r"\$\$[^$]+\$\$|\$(?!\s)[^$\n]*[^$\s]\$(?!\d)|\\\(.+?\\\)|`[^`\n]+`"
_CLOSERS = "[\"'”’)）」』*]*"
_BREAK = re.compile(rf"(?P<whole>{_WHOLE})|[。！？]++{_CLOSERS}+(?=.)|[.!?؟।]+{_CLOSERS}(?=\s)|\n", re.DOTALL)
_PAUSE = re.compile(rf"(?P<whole>{_WHOLE})|(?P<comma>[,;:]\s|[，；：、،])|\s")
_UNCLOSED = re.compile(r"\$(?![\s\d])|\$\d+[a-zA-Z\\^_]|\\\(|`")
_ABBREVIATION = re.compile(r"(?:\b(?:Mrs?|Ms|Dr|Prof|St|Mt|Fig|vs|approx|e\.g|i\.e|a\.m|p\.m)|^\s*\d+)\.\Z")
_INITIAL = re.compile(r"(?:\b[A-Z][a-z]+ |\b[A-Z]\. ?|^\s*)[A-Z]\.\Z")


class ScriptReader:
    """Feed it text, and it returns each piece as soon as that piece is certain.

    An action in the middle of a sentence comes out before that sentence.
    """

    def __init__(self) -> None:
        self._unread = ""
        self._sentence = ""
        self._words = ""
        self._overlong = False

    def feed(self, text: str) -> list[Piece]:
        self._unread += text
        return self._read(final=False)

    def finish(self) -> list[Piece]:
        return self._read(final=True)

    def take_words(self) -> str:
        """The speech that has arrived since the last call, without its actions."""
        words, self._words = self._words, ""
        return words

    def _read(self, *, final: bool) -> list[Piece]:
        pieces: list[Piece] = []
        while self._past_overlong() and (opening := OPENING.search(self._unread)):
            name = (opening[1] or opening[2]).lower().replace("-", "_")
            rest = self._unread[opening.end() :]
            self._say(opening.start())
            pieces += self._sentences(" ")
            if (found := extent(name, rest, final=final)) is None:
                return pieces
            pieces.append(Command(name, found.argument))
            self._unread, self._overlong = rest[found.end :], found.overlong
        if self._overlong:
            return pieces + self._sentences("\n" if final else "")
        partial = None if final else COULD_OPEN.search(self._unread)
        self._say(partial.start() if partial else len(self._unread))
        return pieces + self._sentences("\n" if final else "")

    def _past_overlong(self) -> bool:
        """Drops the rest of an action that was too long to keep."""
        if self._overlong:
            _, closed, after = self._unread.partition("}]]")
            self._unread, self._overlong = after if closed else self._unread[-2:], not closed
        return not self._overlong

    def _say(self, length: int) -> None:
        speech, self._unread = self._unread[:length], self._unread[length:]
        self._sentence += speech
        self._words += speech

    def _sentences(self, follows: str) -> list[Piece]:
        """Takes out the finished sentences. `follows` stands for what comes after the text so far."""
        text, start = self._sentence + follows, 0
        found: list[Piece] = []
        while end := _sentence_end(text, start):
            if sentence := " ".join(text[start:end].split()):
                found.append(Sentence(sentence))
            start = end
        self._sentence = self._sentence[start:]
        return found


def _sentence_end(text: str, start: int) -> int | None:
    # Looking further than one sentence may reach would make a long text quadratic.
    window = text[start : start + LONGEST_SENTENCE + 1]
    plain_from = 0
    for mark in _BREAK.finditer(window):
        if mark.group("whole"):
            plain_from = mark.end()
        elif mark.group() == "\n" or not (
            _UNCLOSED.search(window, plain_from, mark.start())
            or _ABBREVIATION.search(window[: mark.end()])
            or _INITIAL.search(window[: mark.end()])
        ):
            return start + mark.end()
    if len(window) <= LONGEST_SENTENCE:
        return None
    pauses = [pause for pause in _PAUSE.finditer(window, 0, LONGEST_SENTENCE) if not pause.group("whole")]
    best = [pause for pause in pauses if pause.group("comma")] or pauses
    return start + (best[-1].end() if best else LONGEST_SENTENCE)


def read_script(script: str) -> list[Piece]:
    reader = ScriptReader()
    return reader.feed(script) + reader.finish()
