"""What a script's actions can act on, as its earlier actions change it."""

from itertools import count

from classmesh.bus.v1.scripts_pb2 import CompileRequest
from classmesh.room.board import Board
from classmesh.script.targets import describe_block
from classmesh.v1.cue_pb2 import Action

# The id of the video that a teacher may add to any slide.
VIDEO = "video"


class Skipped(Exception):
    """An action that cannot be played. `reason` is a fixed name, so it may go into a trace."""

    def __init__(self, reason: str, advice: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        # For the model that wrote the action. It may quote that model, so no trace holds it.
        self.advice = advice


class Stage:
    def __init__(self, setting: CompileRequest) -> None:
        self.setting = setting
        self.slide = set(setting.targets)
        self.videos = list(setting.videos)
        self.board = Board(list(setting.board), setting.board_open)
        # The ids that the model chose, with the ids that its drawings really have.
        self.aliases: dict[str, str] = {}
        self.polls = 0
        self._used = {block.id for block in setting.board}

    @property
    def drawn(self) -> set[str]:
        return {target for block in self.board.blocks for target, _ in describe_block(block)}

    @property
    def free_id(self) -> str:
        # A lecture's ids differ from a turn's, so that going on with the lecture replaces no answer.
        names = (f"{'d' if self.setting.live else 'w'}{n}" for n in count(1))
        return next(name for name in names if name not in self._used and not self.on_slide(name))

    def on_slide(self, block_id: str) -> bool:
        return block_id in ("title", VIDEO, *self.setting.targets)

    def play(self, action: Action) -> None:
        if action.HasField("board"):
            self.board.apply(action.board)
            self._used.add(action.board.draw.id)
        elif action.HasField("go_to_scene"):
            # Nothing else is known of that scene's slide.
            self.slide, self.videos = {"title"}, []
        self.polls += action.HasField("poll")
