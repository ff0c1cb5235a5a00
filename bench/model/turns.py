"""Replies to the prompts of a live class."""

import re

from bench.model.prompt import Prompt


def answer(prompt: Prompt) -> str | None:
    if "Answer the learner now, aloud." not in prompt.text:
        return None
    # The prompt asks for pointing when the slide has something to point at.
    target = re.search(r"^(b\d+(?:\.\d+)?): ", prompt.contents[-1], re.MULTILINE)
    first, *rest = re.split(r"(?<=[.!?]) |(?<=[。！？])", prompt.lesson["answer"], maxsplit=1)
    return " ".join([first, *([f"[[spotlight {target[1]}]]"] if target and rest else []), *rest])
