"""The actions that a script may hold. Prompts and checks both come from this one table."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from classmesh.platform.models.drafts import fault_of
from classmesh.script import activities, drawing
from classmesh.script.arguments import target, word
from classmesh.script.reader import Command
from classmesh.script.stage import Skipped, Stage
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.cue_pb2 import Action, BoardChange, GoToScene, Pointer

Build = Callable[[str, Stage], Action]


@dataclass(frozen=True)
class Definition:
    name: str
    # How a prompt shows the argument. FREE_ID stands for an id that no drawing has.
    argument: str
    # What a live turn's prompt says of its effect and use.
    meaning: str
    roles: frozenset[Agent.Role]
    # Reads the argument as it was written. Raises Skipped or ValueError.
    build: Build
    # Whether it can work now. If not, no prompt offers it, and it is skipped.
    possible: Callable[[Stage], object] = lambda _: True
    # Whether it is worth a line of the prompt.
    useful: Callable[[Stage], object] = lambda _: True
    # What a lecture's prompt says, if that offers it.
    lecture: str = ""


_STAFF = frozenset({Agent.ROLE_TEACHER, Agent.ROLE_ASSISTANT})
_LEADERS = _STAFF | {Agent.ROLE_MODERATOR}
_EXPLAINERS = _STAFF | {Agent.ROLE_EXPERT}
_ADULTS = _LEADERS | _EXPLAINERS
_EVERYONE = _ADULTS | {Agent.ROLE_STUDENT}

_BLOCKS = r"""writes on the whiteboard, and opens it. Point at the drawing by its id, or draw that id again to correct it. In place of "formula" (LaTeX steps, without $):
  "text":"..." | "points":["..."] | "table":[["header","header"],["cell","cell"]] | "diagram":[["from","to","label"]] | "code":"...","language":"python" | "chart":"bar, line or pie","labels":["a","b"],"series":[{"name":"...","values":[1,2]}]
  "figure":[{"plot":"x^2-1","x":[-3,3]},{"point":[1,0],"label":"A"}], also with "circle":[x,y,r], or "line", "arrow" or "polygon":[[x,y],[x,y],...]"""  # noqa: E501


def _pointing(kind: str) -> Build:
    def build(argument: str, stage: Stage) -> Action:
        among = {"reveal": stage.slide, "play_video": set(stage.videos)}.get(kind, stage.slide | stage.drawn)
        if kind == "play_video":
            argument = argument or stage.videos[0]
        action = Action()
        getattr(action, kind).CopyFrom(Pointer(target=target(argument, stage, among)))
        return action

    return build


def _command(command: BoardChange.Command) -> Build:
    return lambda *_: Action(board=BoardChange(command=command))


def _go_to_scene(argument: str, stage: Stage) -> Action:
    number = int(word(argument).lower().removeprefix("scene"))
    if not 1 <= number <= stage.setting.scene_count:
        raise Skipped("UNKNOWN_SCENE")
    return Action(go_to_scene=GoToScene(number=number))


def _showing(stage: Stage) -> object:
    return stage.slide or stage.board.blocks


def _drawn(stage: Stage) -> object:
    return stage.board.blocks


def _in_company(stage: Stage) -> object:
    return stage.setting.live and stage.setting.cast


# fmt: off
ACTIONS = {each.name: each for each in [
    Definition(
        "spotlight", "TARGET", "dims all else until the next spotlight",
        _ADULTS, _pointing("spotlight"), _showing, lecture="dims all else until the next spotlight",
    ),
    Definition(
        "laser", "TARGET", "points for a moment",
        _EVERYONE, _pointing("laser"), _showing, lecture="points for a moment",
    ),
    Definition(
        "highlight", "TARGET", "marks it until the scene ends",
        _ADULTS, _pointing("highlight"), _showing, lecture="marks a key result for good",
    ),
    Definition(
        "reveal", "TARGET", "shows early what is marked as hidden",
        _STAFF, _pointing("reveal"), lambda stage: stage.slide, lambda stage: stage.setting.hidden,
        lecture="keeps it hidden until now; use it for an answer or a next step",
    ),
    Definition(
        "go_to_scene", "NUMBER", "shows an earlier scene for this turn; you cannot point at its blocks",
        _STAFF, _go_to_scene, lambda stage: stage.setting.live and stage.setting.scene_count > 1,
    ),
    Definition(
        "play_video", "TARGET", "plays the slide's video to its end",
        _EXPLAINERS, _pointing("play_video"), lambda stage: stage.videos,
    ),
    Definition(
        "draw", '{"id":"FREE_ID","formula":["2x=6","x=3"]}', _BLOCKS, _EVERYONE, drawing.draw,
        lecture="opens the whiteboard and adds any block; draw a step a beat, each with a new id, "
        "which is then a target",
    ),
    Definition(
        "edit_code", '{"id":"ID","line":2,"remove":1,"code":"new lines"}',
        "changes code on the board; remove 0 inserts before that line",
        _EXPLAINERS, drawing.edit_code,
        lambda stage: any(block.HasField("code") for block in stage.board.blocks),
    ),
    Definition("board_delete", "ID", "rubs out one drawing", _ADULTS, drawing.delete, _drawn),
    Definition(
        "board_undo", "", "takes back the last change", _ADULTS, _command(BoardChange.COMMAND_UNDO),
        useful=_drawn,
    ),
    Definition("board_clear", "", "wipes it", _LEADERS, _command(BoardChange.COMMAND_CLEAR), _drawn),
    Definition(
        "board_open", "", "shows the board again", _ADULTS, _command(BoardChange.COMMAND_OPEN),
        useful=lambda stage: stage.board.blocks and not stage.board.open,
    ),
    Definition(
        "board_close", "", "goes back to the slide", _ADULTS, _command(BoardChange.COMMAND_CLOSE),
        lecture="goes back to the slide; do so before you point at the slide again",
    ),
    Definition(
        "pop_question", '{"ask":"...","options":["...","..."],"answer":"...","why":"..."}',
        "checks understanding, and ends a turn. The answer is the right option's text (or index, from 0); "
        "never say it aloud",
        _STAFF, activities.pop_question,
        lecture="a quick check on a new case. The answer is the right option's text; never say or show it",
    ),
    Definition(
        "poll", '{"ask":"...","options":["...","..."]}', "a vote with no right answer; ends a turn",
        _LEADERS, activities.poll, lecture="a vote on an opinion or a prediction",
    ),
    Definition(
        "call_on", "NAME", "waits for that human, or with no name for anyone, to answer what you have just "
        "asked; ends a turn",
        _LEADERS, activities.call_on, lambda stage: stage.setting.live,
    ),
    Definition(
        "discuss", "QUESTION", "offers to discuss an open question; ends a turn",
        _EVERYONE, activities.discuss, lambda stage: stage.setting.cast and not stage.setting.discussing,
        lecture="a classmate offers to discuss this short, open question, which learners may skip",
    ),
    Definition(
        "hand_over", "AGENT", "that AI agent, by name or skill, speaks next; ends a turn",
        _EVERYONE, activities.hand_over, _in_company,
    ),
    Definition(
        "note", '{"to":"a name, role, skill or all","text":"..."}', "tells AI agents something in private",
        _ADULTS, activities.note, _in_company,
    ),
]}
# fmt: on

# A lecture's prompt offers these only in some scenes.
_ACTIVITIES = ("pop_question", "poll", "discuss")


def _allowed(definition: Definition, agent: Agent) -> bool:
    if agent.HasField("allowed_actions") and definition.name not in agent.allowed_actions.names:
        return False
    return (agent.role or Agent.ROLE_TEACHER) in definition.roles


def _lines(entries: Iterable[tuple[Definition, str]], free_id: str) -> str:
    lines = (f"[[{f'{each.name} {each.argument}'.strip()}]] {meaning}" for each, meaning in entries)
    return "\n".join(lines).replace("FREE_ID", free_id)


def prompt_text(stage: Stage) -> str:
    """A line for each action that the agent may use, and that can work now."""
    offered = [
        (each, each.meaning)
        for each in ACTIONS.values()
        if _allowed(each, stage.setting.agent) and each.possible(stage) and each.useful(stage)
    ]
    return _lines(offered, stage.free_id)


def lecture_text(names: Collection[str] | None = None) -> str:
    """The lines of those actions for a scene's writer; by default, of those that suit every scene."""
    if names is None:
        names = [name for name, each in ACTIONS.items() if each.lecture and name not in _ACTIVITIES]
    return _lines([(ACTIONS[name], ACTIONS[name].lecture) for name in names], "w1")


def perform(command: Command, stage: Stage) -> Action:
    """The action that a command stands for, which is also played on the stage. Raises Skipped."""
    definition = ACTIONS.get(command.name)
    if definition is None:
        raise Skipped("UNKNOWN_ACTION")
    if not _allowed(definition, stage.setting.agent):
        raise Skipped("NOT_ALLOWED")
    if not definition.possible(stage):
        raise Skipped("NOT_POSSIBLE")
    try:
        action = definition.build(command.argument, stage)
    except ValueError as error:
        raise Skipped("BAD_ARGUMENT", fault_of(error)) from None
    stage.play(action)
    return action
