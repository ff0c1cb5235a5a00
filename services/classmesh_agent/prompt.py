"""A turn's context as messages for a model. Each part is bounded, however long the class has run."""

from collections.abc import Iterable, Iterator
from itertools import islice

from classmesh.language import language_name
from classmesh.platform.prompts import render
from classmesh.room.cast import role_name
from classmesh.room.polls import polls
from classmesh.room.state import Turn
from classmesh.room.transcript import latest, lines
from classmesh.script.actions import prompt_text
from classmesh.script.stage import Stage
from classmesh.script.targets import describe, describe_block
from classmesh.v1.cue_pb2 import Cue
from classmesh.v1.learning_service_pb2 import Mark
from classmesh.v1.room_pb2 import Discussion, TurnGranted
from classmesh_agent.context import Context
from classmesh_agent.memory import conversation

# In characters.
_PASSAGE = 1200
_BOARD = 1500
_NOTES = 1000
_CLASS = 1200
_SCENES_NEARBY = 6
_MARKS = 8
_NAMES = 40


async def messages(context: Context) -> list[dict[str, str]]:
    lesson, scene, position = context.lesson, context.scene, context.position
    earlier = next((each for each in lesson.scenes if each.number == position.scene_number - 1), None)
    shown, board = dict(describe(scene)), context.board
    drawn = {target: text for block in board.blocks for target, text in describe_block(block)}
    discussion, setting = context.room.discussion, context.setting()
    shared = {
        "agent": context.agent,
        "role": role_name(context.agent),
        "private": context.private,
        "hints": context.classroom.settings.hints,
    }
    # What stays the same from turn to turn comes first, for providers that cache a prompt's opening.
    system = render(
        __package__,
        "role.md",
        lesson=lesson,
        language=language_name(lesson.language),
        others=[(agent, role_name(agent)) for agent in context.cast],
        actions=prompt_text(Stage(setting)),
        **shared,
    )
    user = render(
        __package__,
        "turn.md",
        scene=scene,
        plan=[each for each in lesson.scenes if abs(each.number - position.scene_number) <= _SCENES_NEARBY],
        shown=shown,
        hidden=setting.hidden,
        board=latest((f"{target}: {text}" for target, text in reversed(drawn.items())), _BOARD),
        board_open=board.open,
        quiz_open=_quiz_open(context),
        lectured=_words(
            [*(earlier.narration if earlier else ()), *scene.narration[: position.cue_index + 1]]
        ),
        has_material=bool(lesson.material_ids),
        passages=[(passage.page, passage.text[:_PASSAGE]) for passage in context.passages],
        people=context.person_names[:_NAMES],
        marks=list(islice(_results(context), _MARKS)),
        notes=latest(_notes(context), _NOTES),
        overheard=latest(lines(context.classroom.history, lesson.cast), _CLASS) if context.private else [],
        conversation=await conversation(context),
        questions=[(each.asked, (shown | drawn).get(each.asked.target, "")) for each in context.questions],
        purpose=TurnGranted.Purpose.Name(context.turn.purpose).removeprefix("PURPOSE_").lower(),
        topic=" ".join(discussion.topic.split()) if discussion else "",
        kind=Discussion.Kind.Name(discussion.kind).removeprefix("KIND_").lower() if discussion else "",
        sides=_sides(context),
        **shared,
    )
    return [{"role": "system", "content": system}, {"role": "user", "content": user}]


def _quiz_open(context: Context) -> bool:
    """In a shared class others may still be working, whatever the asker has handed in."""
    attempted = any(attempt.scene_id == context.scene.id for attempt in context.attempts)
    return context.scene.HasField("quiz") and (not attempted or bool(context.room.members))


def _words(cues: Iterable[Cue]) -> str:
    return " ".join(cue.speech.text for cue in cues if cue.HasField("speech"))


def _sides(context: Context) -> dict[str, list[str]]:
    debate = context.room.discussion or Discussion()
    names = {agent.id: "you" if agent.id == context.agent.id else agent.name for agent in context.lesson.cast}
    sides = {"for": debate.for_agent_ids, "against": debate.against_agent_ids}
    return {side: [names[each] for each in ids if each in names] for side, ids in sides.items()}


def _notes(context: Context) -> Iterator[str]:
    """Those that this agent sent or was sent, newest first. A private chat gets only the host's."""
    me, room = context.agent.id, context.classroom
    names = {agent.id: agent.name for agent in context.lesson.cast} | {me: "you"}
    notes = [(at, "the human who leads the class", note) for at, note in room.notes]
    for at, entry in enumerate(context.room.history):
        if isinstance(entry, Turn):
            notes += [
                (at, names.get(entry.agent_id, "an agent"), each.note) for each in entry.actions("note")
            ]
    for _, sender, note in sorted(notes, key=lambda each: each[0])[::-1]:
        if me in note.agent_ids or sender == "you":
            to = ", ".join(names[each] for each in note.agent_ids if each in names)
            yield " ".join(f"From {sender} to {to}: {note.text}".split())


def _results(context: Context) -> Iterator[str]:
    if votes := context.classroom.votes:
        voted = (
            poll
            for poll in polls(context.classroom, context.lesson)
            if (poll.id, context.learner_id) in votes
        )
        for poll in islice(voted, 2):
            right = f" Right answer: {poll.options[poll.key.choice]}" if poll.HasField("key") else ""
            yield f"{poll.prompt} Their answer: {poll.options[votes[poll.id, context.learner_id]]}.{right}"
    yield from (_mark(mark) for attempt in context.attempts for mark in attempt.marks)


def _mark(mark: Mark) -> str:
    question, answer = mark.question, mark.answer
    given = "; ".join(question.options[choice] for choice in answer.choices) or " ".join(answer.text.split())
    right = "; ".join(question.options[choice] for choice in question.key.choices) or question.key.text
    score = f"{mark.score:g} of {question.points}" if mark.HasField("score") else "not marked yet"
    return f"{question.prompt} Their answer: {given[:300] or 'none'} ({score}). Right answer: {right}"
