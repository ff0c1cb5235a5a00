"""A turn's context as messages for a model. Each part is bounded, however long the class has run."""

from collections.abc import Iterable, Iterator

from classmesh.language import language_name
from classmesh.platform.prompts import render
from classmesh.room.fold import Question
from classmesh.script.actions import prompt_text
from classmesh.script.targets import describe
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.cue_pb2 import Cue
from classmesh.v1.learning_service_pb2 import Mark
from classmesh_agent.context import Context

# In characters.
_CONVERSATION = 3000
_PASSAGE = 1200
_SCENES_NEARBY = 6
_MARKS = 8


def messages(context: Context) -> list[dict[str, str]]:
    lesson, scene, number = context.lesson, context.scene, context.position.scene_number
    earlier = next((each for each in lesson.scenes if each.number == number - 1), None)
    attempted = any(attempt.scene_id == scene.id for attempt in context.attempts)
    # What stays the same from turn to turn comes first, for providers that cache a prompt's opening.
    system = render(
        __package__,
        "role.md",
        agent=context.agent,
        role=_role(context.agent),
        lesson=lesson,
        language=language_name(lesson.language),
        actions=prompt_text(context.agent.role),
    )
    user = render(
        __package__,
        "turn.md",
        scene=scene,
        plan=[each for each in lesson.scenes if abs(each.number - number) <= _SCENES_NEARBY],
        shown=list(describe(scene)),
        quiz_open=scene.HasField("quiz") and not attempted,
        lectured=_words(
            [*(earlier.narration if earlier else ()), *scene.narration[: context.position.cue_index + 1]]
        ),
        has_material=bool(lesson.material_ids),
        passages=[(passage.page, passage.text[:_PASSAGE]) for passage in context.passages],
        marks=[_mark(mark) for attempt in context.attempts for mark in attempt.marks][:_MARKS],
        conversation=_latest(_lines(context), _CONVERSATION),
        questions=[question.asked for question in context.questions],
    )
    return [{"role": "system", "content": system}, {"role": "user", "content": user}]


def _role(agent: Agent) -> str:
    return Agent.Role.Name(agent.role).removeprefix("ROLE_").lower()


def _words(cues: Iterable[Cue]) -> str:
    return " ".join(cue.speech.text for cue in cues if cue.HasField("speech"))


def _lines(context: Context) -> Iterator[str]:
    """The conversation, newest first."""
    cast = {agent.id: agent for agent in context.lesson.cast}
    for entry in reversed(context.history):
        if isinstance(entry, Question):
            # On one line, so that what a learner types cannot pass for another speaker's words.
            if entry not in context.questions:
                yield f"{entry.asked.person_name} (human learner): {' '.join(entry.asked.text.split())}"
        elif entry.text and (agent := cast.get(entry.agent_id)):
            who = "You" if agent.id == context.agent.id else f"{agent.name} (AI {_role(agent)})"
            yield f"{who}: {entry.text}{'' if entry.whole else ' [broken off]'}"


def _latest(newest_first: Iterable[str], budget: int) -> list[str]:
    kept: list[str] = []
    for line in newest_first:
        if kept and len(line) > budget:
            break
        kept.append(line[:budget])
        budget -= len(line)
    return kept[::-1]


def _mark(mark: Mark) -> str:
    question, answer = mark.question, mark.answer
    given = "; ".join(question.options[choice] for choice in answer.choices) or " ".join(answer.text.split())
    right = "; ".join(question.options[choice] for choice in question.key.choices) or question.key.text
    score = f"{mark.score:g} of {question.points}" if mark.HasField("score") else "not marked yet"
    return f"{question.prompt} Their answer: {given[:300] or 'none'} ({score}). Right answer: {right}"
