"""Replies to the marker's prompt and to the connection test."""

import json
import re

from bench.model.prompt import Prompt, compact

_WORD = re.compile(r"[\u4e00-\u9fff]{2}|[^\W\u4e00-\u9fff]{5,}")
_FEEDBACK = {
    False: ("You gave every idea that the question needs.", "Read the slide again, then add this idea: {}"),
    True: ("你答出了这道题需要的每一个要点。", "请再看一遍幻灯片，并补上这个要点：{}"),
}


def verdict(prompt: Prompt) -> str | None:
    """A criterion is met by the model answer itself, or by an answer that shares a long word with it."""
    instructions = prompt.contents[0]
    if not instructions.startswith("You mark one learner's short answer against a rubric"):
        return None
    answer = json.loads(prompt.contents[1])
    rubric = re.findall(r"^\d+\. (.*)", instructions.partition("\nRubric:\n")[2], re.MULTILINE)
    model_answer = f"\nOne good answer: {answer}\n" in instructions
    met = [
        model_answer or any(word in answer.casefold() for word in _WORD.findall(criterion.casefold()))
        for criterion in rubric
    ]
    praise, advice = _FEEDBACK["Chinese, in two or three" in instructions]
    return compact(
        {
            "criteria": [
                {"reason": "The answer says this." if each else "The answer leaves this out.", "met": each}
                for each in met
            ],
            "feedback": praise if all(met) else advice.format(rubric[met.index(False)]),
        }
    )


def connection_test(prompt: Prompt) -> str | None:
    return "OK" if prompt.text.startswith("This is a connection test.") else None
