"""Replies to the prompts of a live class."""

import re

from bench.model.lessons import visual_block
from bench.model.prompt import Prompt, compact


def answer(prompt: Prompt) -> str | None:
    if "Answer the learner now, aloud." not in prompt.text:
        return None
    # The prompt asks for pointing when the slide has something to point at.
    target = re.search(r"^(b\d+(?:\.\d+)?): ", prompt.contents[-1], re.MULTILINE)
    first, *rest = _first_sentence(prompt.lesson["answer"])
    return " ".join([first, *([f"[[spotlight {target[1]}]]"] if target and rest else []), *rest])


def contribution(prompt: Prompt) -> str | None:
    """A turn in a discussion or a debate: the next piece of the lesson's narration."""
    task = prompt.text.splitlines()[-1]
    if not re.match(r"(Open the|Sum up the|Argue|Take your turn) .*now", task):
        return None
    pieces = [each["text"] for scene in prompt.lesson["scenes"] for each in scene.get("narration", [])]
    piece = pieces[len(re.findall(r"^(You|.+ \(AI \w+\)): ", prompt.text, re.MULTILINE)) % len(pieces)]
    first, *rest = _first_sentence(piece)
    return " ".join([first, *_drawing(prompt), *rest])


def _first_sentence(text: str) -> list[str]:
    return re.split(r"(?<=[.!?]) |(?<=[。！？])", text, maxsplit=1)


def _drawing(prompt: Prompt) -> list[str]:
    """The lesson's first formula or table that is not on the board yet, if the prompt offers drawing."""
    if not (offer := re.search(r'^\[\[draw \{"id":"(\w+)"', prompt.text, re.MULTILINE)):
        return []
    board = prompt.contents[-1].partition("On the whiteboard")[2]
    for kind in ("formula", "table"):
        content = next((scene[kind] for scene in prompt.lesson["scenes"] if kind in scene), None)
        if content and f": ({kind})" not in board:
            return [f"[[draw {compact({'id': offer[1]} | visual_block(kind, content))}]]"]
    return []


def next_speaker(prompt: Prompt) -> str | None:
    """Ends as soon as it may, and until then picks whoever has said least."""
    if not prompt.text.startswith("You choose who speaks next"):
        return None
    agents = re.findall(r"^- ([\w-]+): .*?, (\d+) turns so far", prompt.text, re.MULTILINE)
    ending = "\n- the_end: " in prompt.text and (
        "It has had" in prompt.text or any(int(n) for _, n in agents)
    )
    return compact(
        {"next": "the_end" if ending or not agents else min(agents, key=lambda each: int(each[1]))[0]}
    )


def summary(prompt: Prompt) -> str | None:
    if not prompt.text.startswith("You keep the notes of a live class"):
        return None
    return " ".join(" ".join(scene["summary"] for scene in prompt.lesson["scenes"]).split()[:100])
