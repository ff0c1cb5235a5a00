"""What a room's log adds up to. fold.py makes it."""

from dataclasses import dataclass, field
from typing import Literal

from google.protobuf.timestamp_pb2 import Timestamp

from classmesh.v1.common_pb2 import Problem
from classmesh.v1.cue_pb2 import Action, Cue, Note, Poll
from classmesh.v1.room_pb2 import (
    Asked,
    Called,
    Discussion,
    Member,
    Position,
    Room,
    RoomSettings,
    Summarized,
    TurnEnded,
    TurnGranted,
)

# "unanswered" is set aside after failures, until it is retried or another question is asked.
# "merged" shares the answer of the question that it is the same as.
Status = Literal["queued", "open", "closed", "unanswered", "merged", "dismissed"]


@dataclass(eq=False)
class Question:
    asked: Asked
    traceparent: str
    status: Status
    # Why each turn for it has failed since it was last put.
    failures: list[Problem] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.asked.question_id


@dataclass(eq=False)
class Turn:
    id: str
    # How many turns came before it.
    number: int
    agent_id: str
    question_ids: list[str]
    purpose: TurnGranted.Purpose
    # Where the lecture had stopped.
    position: Position
    # When it was granted, or last logged a cue.
    active: Timestamp
    # What was heard, or may still be.
    cues: list[Cue] = field(default_factory=list)
    # Unspecified while it is being written.
    outcome: TurnEnded.Outcome = TurnEnded.OUTCOME_UNSPECIFIED
    problem: Problem | None = None
    # The listener has moved on, so it takes no more cues and the director will end it.
    cut: bool = False

    @property
    def whole(self) -> bool:
        return self.outcome == TurnEnded.OUTCOME_COMPLETED and not self.cut

    @property
    def failed(self) -> bool:
        return self.outcome == TurnEnded.OUTCOME_FAILED

    @property
    def text(self) -> str:
        return " ".join(cue.speech.text for cue in self.cues if cue.HasField("speech"))

    def actions(self, kind: str) -> list[Action]:
        return [cue.action for cue in self.cues if cue.action.WhichOneof("kind") == kind]


@dataclass
class RoomState:
    room: Room = field(default_factory=Room)
    settings: RoomSettings = field(default_factory=RoomSettings)
    position: Position = field(default_factory=lambda: Position(scene_number=1))
    members: dict[str, Member] = field(default_factory=dict)
    ended: bool = False
    # The numbers of the scenes that the class has been at, and the ids of the quizzes whose keys it has seen.
    visited: set[int] = field(default_factory=lambda: {1})
    released: set[str] = field(default_factory=set)

    history: list[Question | Turn] = field(default_factory=list)
    questions: dict[str, Question] = field(default_factory=dict)
    turns: dict[str, Turn] = field(default_factory=dict)
    summary: Summarized = field(default_factory=Summarized)
    # The host's notes, each with the length that the history had then.
    notes: list[tuple[int, Note]] = field(default_factory=list)
    # The polls that the host started, and each person's vote in any poll.
    polls: dict[str, Poll] = field(default_factory=dict)
    votes: dict[tuple[str, str], int] = field(default_factory=dict)

    # The turn that is being written.
    floor: Turn | None = None
    # False from an input that needs a decision until the director returns the floor.
    returned: bool = True
    # The floor was returned with a person expected to speak.
    waiting: bool = False
    held: bool = False
    called: Called | None = None
    # The turns since a person last spoke or called on someone, or a discussion began.
    run: list[Turn] = field(default_factory=list)
    discussion: Discussion | None = None
    discussion_turns: list[Turn] = field(default_factory=list)
    paced: bool = False
    # The turn on air and the one prepared, where a player reports them.
    unplayed: list[Turn] = field(default_factory=list)

    def having(self, *statuses: Status) -> list[Question]:
        return [question for question in self.questions.values() if question.status in statuses]

    def writing(self, turn_id: str) -> bool:
        return self.floor is not None and self.floor.id == turn_id and not self.floor.cut
