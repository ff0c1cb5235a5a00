"""Slides, boards, narration and quizzes as text. Everything is printed as rich Text, never as markup."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from string import ascii_uppercase

from rich import box
from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from classmesh.cli.output import plain
from classmesh.script.targets import describe_block
from classmesh.v1.block_pb2 import Block, Callout
from classmesh.v1.cue_pb2 import Poll
from classmesh.v1.learning_service_pb2 import Mark
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh.v1.quiz_pb2 import Question
from classmesh.v1.room_pb2 import Voted

console = Console(markup=False, emoji=False, highlight=False)
console.width = min(console.width, 100)

# Code spans are matched too, so that the stars of `a ** b ** c` stay.
_EMPHASIS = re.compile(r"`([^`]+)`|\*\*(\S[^*]*)\*\*")


def prose(text: str, style: str = "") -> Text:
    result = Text(style=style)
    for index, piece in enumerate(_EMPHASIS.split(plain(text))):
        result.append(piece or "", ("", "cyan", "bold")[index % 3])
    return result


def _listed(rows: Iterable[tuple[str, RenderableType]]) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for marker, text in rows:
        grid.add_row(Text(marker, "cyan"), text)
    return grid


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for cell in header:
        table.add_column(prose(cell), overflow="fold")
    for row in rows:
        table.add_row(*map(prose, row))
    return table


def _block(block: Block) -> Iterator[RenderableType]:
    if block.heading:
        yield prose(block.heading, "bold")
    match block.WhichOneof("kind"):
        case "points":
            yield _listed(
                (
                    f"{number}." if block.points.ordered else "•",
                    prose(item.lead and f"{item.lead}: ", "").append_text(prose(item.text)),
                )
                for number, item in enumerate(block.points.items, 1)
            )
        case "formula":
            for step in block.formula.steps:
                yield Text(f"  {plain(step.latex)}   ").append_text(prose(step.note, "dim"))
        case "table":
            yield _table(block.table.header, (row.cells for row in block.table.rows))
        case "chart":
            chart = block.chart
            columns = [chart.labels, *([f"{value:.10g}" for value in each.values] for each in chart.series)]
            header = [chart.x_title, *(each.name or chart.y_title for each in chart.series)]
            yield _table(header, zip(*columns, strict=False))
        case "diagram":
            nodes, edges = block.diagram.nodes, block.diagram.edges
            for edge in edges:
                yield prose(
                    f"{nodes[edge.source]} → {nodes[edge.target]}{edge.label and f'  ({edge.label})'}"
                )
            joined = {end for edge in edges for end in (edge.source, edge.target)}
            yield from (prose(node) for index, node in enumerate(nodes) if index not in joined)
        case "code":
            yield Text(plain(block.code.source), "cyan")
        case "callout":
            tone = Callout.Tone.Name(block.callout.tone or Callout.TONE_KEY_IDEA).removeprefix("TONE_")
            yield prose(f"**{tone.replace('_', ' ').capitalize()}:** {block.callout.text}")
        case "figure" | "video":
            yield from (Text(plain(words)) for _, words in describe_block(block))
        case _:
            yield prose(block.text.text)


def show_heading(lesson: Lesson) -> None:
    console.print(prose(lesson.title or lesson.topic, "bold"))
    if lesson.author == Lesson.AUTHOR_EXTRACTIVE:
        console.print("Put together from a document's own sentences, with no model.", style="dim")
    console.print(_listed(("•", prose(objective)) for objective in lesson.objectives))


def show_scene(lesson: Lesson, scene: Scene) -> None:
    parts: list[RenderableType] = [prose(scene.title, "bold")]
    if scene.slide.subtitle:
        parts.append(prose(scene.slide.subtitle, "italic"))
    for block in scene.slide.blocks:
        parts += [Text(), *_block(block)]
    if scene.HasField("problem"):
        parts += [Text(), prose(scene.problem.message, "yellow")]
    elif not scene.WhichOneof("content"):
        parts += [Text(), Text("This scene is not written yet.", "dim")]
    console.print()
    title = f"{scene.number} of {lesson.scene_count}"
    console.print(Panel(Group(*parts), title=title, title_align="left", border_style="blue", padding=(0, 2)))
    names = {agent.id: agent.name for agent in lesson.cast}
    speeches = (cue.speech for cue in scene.narration if cue.HasField("speech"))
    for agent_id, said in groupby(speeches, lambda speech: speech.agent_id or "teacher"):
        name = Text.assemble((plain(f"{names.get(agent_id, agent_id)}: "), "bold blue"))
        console.print(name.append_text(prose(" ".join(speech.text for speech in said))))


def show_board(blocks: Iterable[Block]) -> None:
    parts = [part for block in blocks for part in (Text(), *_block(block))][1:]
    console.print(
        Panel(Group(*parts), title="Board", title_align="left", border_style="green", padding=(0, 2))
    )


def show_poll(poll: Poll) -> None:
    console.print()
    console.print(prose(poll.prompt, "bold"))
    _show_options(poll.options)


def show_vote(poll: Poll, voted: Voted) -> None:
    if not voted.HasField("key"):
        console.print(prose(f"You chose: {poll.options[voted.choice]}"))
    elif voted.choice == voted.key.choice:
        console.print(prose(f"Right. {voted.key.explanation}", "green"))
    else:
        answer = ascii_uppercase[voted.key.choice]
        console.print(prose(f"Not quite: it is {answer}. {voted.key.explanation}", "yellow"))


def _show_options(options: Sequence[str]) -> None:
    lettered = zip(ascii_uppercase, options, strict=False)
    console.print(_listed((f"  {letter})", prose(option)) for letter, option in lettered))


def show_question(number: int, question: Question) -> None:
    console.print()
    console.print(prose(f"{number}. {question.prompt}", "bold"))
    if question.options:
        _show_options(question.options)


def show_key(question: Question) -> None:
    if question.HasField("key"):
        key = question.key
        answer = ", ".join(ascii_uppercase[choice] for choice in key.choices) or key.text
        console.print(prose(f"Answer: {answer.rstrip('.')}. {key.explanation}", "dim"))


def show_mark(number: int, mark: Mark) -> None:
    if mark.state == Mark.STATE_MARKED:
        full = mark.score >= mark.question.points
        verdict = f"{mark.score:g} of {mark.question.points}. {mark.feedback}"
        console.print(prose(f"Question {number}: {verdict}", "green" if full else "yellow"))
    else:
        who = (
            "is still being marked" if mark.state == Mark.STATE_PENDING else "waits for a teacher to mark it"
        )
        console.print(f"Question {number} {who}.")
    show_key(mark.question)
