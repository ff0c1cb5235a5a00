"""Replies to the prompts that write a lesson. A lesson longer than the file goes round it again."""

import re
from itertools import cycle

from bench.model.prompt import Json, Prompt, compact

_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_VISUALS = ("formula", "table", "chart")


def _scene(prompt: Prompt, number: int, kind: str = "") -> Json:
    """The scene at that place or, if a test has changed the outline, the next of the kind."""
    scenes: list[Json] = prompt.lesson["scenes"]
    start = (number - 1) % len(scenes)
    return next(scene for scene in scenes[start:] + scenes if kind in ("", scene["type"]))


def _task(prompt: Prompt, pattern: str) -> re.Match[str] | None:
    return re.search(f"^{pattern}", prompt.text, re.MULTILINE)


def _count(prompt: Prompt) -> int:
    if fixed := _task(prompt, r"Plan exactly (\d+) scene"):
        return int(fixed[1])
    request = prompt.text.rpartition("<request>")[2].partition("</request>")[0]
    if asked := re.search(rf"\bin (\d+|{'|'.join(_NUMBERS)}) scenes?\b", request):
        return int(asked[1]) if asked[1].isdigit() else _NUMBERS.index(asked[1]) + 1
    return len(prompt.lesson["scenes"])


def _brief(prompt: Prompt, number: int, count: int) -> str:
    scene = _scene(prompt, number)
    brief = f"{number}. {scene['summary']}"
    brief += "".join(f" Use a {visual}." for visual in _VISUALS if visual in scene)
    if parts := len(re.findall(r"^§\d+", prompt.text, re.MULTILINE)):
        brief += f" §{(number - 1) * parts // count + 1}-{-(-number * parts // count)}"
    return brief


def outline(prompt: Prompt) -> str | None:
    if not _task(prompt, "Write the outline of this lesson"):
        return None
    count, titles = _count(prompt), []
    for number in range(1, count + 1):
        scene, lap = _scene(prompt, number), (number - 1) // len(prompt.lesson["scenes"])
        titles.append(
            ("? " if scene["type"] == "quiz" else "") + scene["title"] + (f" ({lap + 1})" if lap else "")
        )
    return compact(
        {
            "language": prompt.lesson["language"],
            "title": prompt.lesson["title"],
            "scenes": titles,
            "briefs": [_brief(prompt, number, count) for number in range(1, count + 1)],
        }
    )


def briefs(prompt: Prompt) -> str | None:
    if not (task := _task(prompt, r"Write the missing briefs of these (\d+) scenes, for numbers ([\d, ]+)")):
        return None
    return compact({"briefs": [_brief(prompt, int(number), int(task[1])) for number in task[2].split(",")]})


def cast(prompt: Prompt) -> str | None:
    with_cast = _task(prompt, "Write the cast and the objectives")
    if not (with_cast or _task(prompt, "Write the objectives")):
        return None
    members: dict[str, list[Json]] = {"teacher": [], "assistant": [], "student": []}
    for member, scene in zip(prompt.lesson["cast"], cycle(prompt.lesson["scenes"])):
        skills = [word.lower() for word in sorted(re.findall(r"\w{5,}", scene["summary"]), key=len)[-2:]]
        gender = "male" if re.search(r"\b[Hh]e\b|他", member["persona"]) else "female"
        members[member["role"]].append(
            {"name": member["name"], "gender": gender, "persona": member["persona"], "skills": skills}
        )
    slides = [scene for scene in prompt.lesson["scenes"] if scene["type"] == "slide"]
    age = re.search(r"\d+-year-olds|\d+ ?岁", prompt.lesson["request"])
    setting = {
        "audience": age[0] if age else prompt.lesson["request"][:100],
        "theme": "meadow",
        "objectives": [scene["summary"] for scene in slides[:: max(1, len(slides) // 4)][:4]],
    }
    people = {
        "teacher": members["teacher"][0],
        "assistant": (members["assistant"] or members["teacher"])[0],
        "classmates": members["student"][:3],
    }
    return compact(setting | people if with_cast else setting)


def wished_cast(prompt: Prompt) -> str | None:
    """Keeps everyone and, whatever the wish, adds an expert."""
    if not prompt.text.startswith("You cast the AI members"):
        return None
    present = re.findall(r"^(.+?) \| (\w+) \| (?:fe)?male ", prompt.text, re.MULTILINE)
    expert = {"name": f"Dr Okafor {len(present)}", "role": "expert", "gender": "male", "priority": 7}
    expert |= {"persona": "Tells how each idea was found out.", "skills": ["history"]}
    return compact({"agents": [*({"name": name, "role": role} for name, role in present), expert]})


def slide(prompt: Prompt) -> str | None:
    if not (task := _task(prompt, r"Write the slide and narration of scene (\d+)")):
        return None
    number = int(task[1])
    scene = _scene(prompt, number, "slide")
    blocks: list[Json] = [{"points": scene["bullets"]}]
    targets = {"title": "title"} | {f"bullet:{n}": f"b1.{n}" for n in range(1, len(scene["bullets"]) + 1)}
    for visual in _VISUALS:
        if visual in scene:
            blocks.append(visual_block(visual, scene[visual]))
            targets[visual] = f"b{len(blocks)}"
    reply: Json = {"layout": "split" if len(blocks) > 1 else "stack" if number % 3 == 0 else "cards"}
    if number == 1:
        reply = {"layout": "cover", "subtitle": scene["key_points"][0]}
    beats = []
    for beat in scene["narration"]:
        target = targets.get(beat.get("points_at"))
        action = "laser" if target == "title" else "spotlight"
        beats.append(f"[[{action} {target}]] {beat['text']}" if target else beat["text"])
    return compact(reply | {"blocks": blocks, "say": beats})


def visual_block(kind: str, content: Json) -> Json:
    if kind == "formula":
        return {"formula": [content]}
    if kind == "table":
        return {"table": [content["header"], *content["rows"]]}
    series = [{"name": content["series_name"], "values": content["values"]}]
    return {"chart": content["kind"], "labels": content["labels"], "series": series}


def quiz(prompt: Prompt) -> str | None:
    if not (task := _task(prompt, r"Write the quiz of scene (\d+)")):
        return None
    scene = _scene(prompt, int(task[1]), "quiz")
    return compact({"say": scene["intro"], "questions": [_question(each) for each in scene["questions"]]})


def _question(question: Json) -> Json:
    if question["kind"] == "short":
        rubric = [part for part in re.split(r"[;,] (?:so )?|[；，]", question["answer"]) if part][:4]
        key = {"model": question["answer"], "rubric": rubric}
    else:
        key = {
            "options": question["options"],
            "answer": [chr(ord("A") + index) for index in question["correct"]],
        }
    return {"ask": question["question"], **key, "why": question["explanation"]}
