"""Takes <think> blocks out of streamed text, wherever the chunks happen to break."""

import re

_TAGS = ("<think>", "<thinking>", "</think>", "</thinking>")
_TAG = re.compile("|".join(_TAGS))


class ThoughtFilter:
    """Also drops the blank space that leads a reply.

    A tag after a backtick is being talked about, and stays. So does any tag within JSON: with
    `leading_only`, filtering ends at the first visible text.
    """

    def __init__(self, *, leading_only: bool = False) -> None:
        self._leading_only = leading_only
        self._held = ""
        self._last_shown = ""
        self.thinking = False

    def feed(self, chunk: str) -> str:
        text, self._held = self._held + chunk, ""
        shown, position = "", 0
        while (start := text.find("<", position)) >= 0:
            shown += self._show(text[position:start])
            position = start
            if self._last_shown and self._leading_only:
                break
            quoted = self._last_shown == "`" and not self.thinking
            if not quoted and (tag := _TAG.match(text, start)):
                self.thinking, position = not tag[0].startswith("</"), tag.end()
            elif not quoted and any(name.startswith(text[start : start + len(name)]) for name in _TAGS):
                self._held = text[start:]
                return shown
            else:
                shown += self._show("<")
                position += 1
        return shown + self._show(text[position:])

    def flush(self) -> str:
        """What was held back because it might have become a tag."""
        held, self._held = self._held, ""
        return self._show(held)

    def _show(self, text: str) -> str:
        if self.thinking:
            return ""
        text = text if self._last_shown else text.lstrip()
        self._last_shown = text[-1:] or self._last_shown
        return text
