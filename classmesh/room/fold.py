"""A room's state, from its events. The browser's fold shares tests/room/fold_vectors.json."""

from dataclasses import dataclass, field
from typing import Literal

from classmesh.v1.common_pb2 import Problem
from classmesh.v1.cue_pb2 import Cue
from classmesh.v1.room_pb2 import Asked, Heard, Position, Room, RoomEvent, TurnEnded


@dataclass(eq=False)
class Question:
    asked: Asked
    traceparent: str
    # "unanswered" is set aside after failures, until it is retried or another question is asked.
    status: Literal["open", "closed", "unanswered"] = "open"
    # Why each turn for it has failed since it was last put.
    failures: list[Problem] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.asked.question_id


@dataclass
class Turn:
    id: str
    agent_id: str
    question_ids: list[str]
    # What was heard, or may still be.
    cues: list[Cue] = field(default_factory=list)
    # Unspecified while it is being written.
    outcome: TurnEnded.Outcome = TurnEnded.OUTCOME_UNSPECIFIED
    # The listener has moved on, so it takes no more cues and the director will end it.
    cut: bool = False

    @property
    def whole(self) -> bool:
        return self.outcome == TurnEnded.OUTCOME_COMPLETED and not self.cut

    @property
    def text(self) -> str:
        return " ".join(cue.speech.text for cue in self.cues if cue.HasField("speech"))


@dataclass
class RoomState:
    room: Room = field(default_factory=Room)
    position: Position = field(default_factory=lambda: Position(scene_number=1))
    history: list[Question | Turn] = field(default_factory=list)
    questions: dict[str, Question] = field(default_factory=dict)
    turns: dict[str, Turn] = field(default_factory=dict)
    # The turn that is being written.
    floor: Turn | None = None
    # False from a question until the director returns the floor.
    returned: bool = True

    def open_questions(self) -> list[Question]:
        return [question for question in self.questions.values() if question.status == "open"]

    def writing(self, turn_id: str) -> bool:
        return self.floor is not None and self.floor.id == turn_id and not self.floor.cut

    def apply(self, event: RoomEvent) -> bool:
        """Folds in one event. Returns False for one that no longer counts, such as a revoked turn's cue."""
        match event.WhichOneof("kind"):
            case "opened":
                self.room = event.opened
            case "asked":
                self._asked(event.asked, event.traceparent)
            case "moved":
                self.position = event.moved.position
                if self._trim(event.moved.heard) and self.floor:
                    # Moving away from an answer gives it up.
                    self._mark(self.floor.question_ids, "closed")
            case "questions_retried":
                self._reopen()
            case "turn_granted":
                granted = event.turn_granted
                self.floor = Turn(event.turn_id, granted.agent_id, list(granted.question_ids))
                self.turns[event.turn_id] = self.floor
                self.history.append(self.floor)
                self.returned = False
            case "speech" | "action":
                return self._cue(event)
            case "turn_ended":
                return self._ended(event.turn_id, event.turn_ended)
            case "floor_returned":
                self._mark(list(event.floor_returned.unanswered_question_ids), "unanswered")
                self.returned = True
        return True

    def _asked(self, asked: Asked, traceparent: str) -> None:
        self.position = asked.position
        for turn in self._trim(asked.heard):
            if not turn.text and turn.outcome == TurnEnded.OUTCOME_COMPLETED:
                # An answer of which nothing was heard has answered nothing.
                self._mark(turn.question_ids, "open")
        if self.floor and all(
            self.questions[each].asked.person_id == asked.person_id for each in self.floor.question_ids
        ):
            self.floor.cut = True
        self._reopen()
        self.questions[asked.question_id] = question = Question(asked, traceparent)
        self.history.append(question)
        self.returned = False

    def _trim(self, heard: Heard) -> list[Turn]:
        """Drops what was not heard, and returns the turns from the one named on."""
        if heard.turn_id not in self.turns:
            return []
        trimmed = []
        for turn in reversed(self.turns.values()):
            trimmed.append(turn)
            turn.cut = True
            del turn.cues[heard.cue_count if turn.id == heard.turn_id else 0 :]
            if turn.id == heard.turn_id:
                break
        return trimmed

    def _reopen(self) -> None:
        for question in self.questions.values():
            if question.status == "unanswered":
                question.status, question.failures = "open", []
                self.returned = False

    def _mark(self, question_ids: list[str], status: Literal["open", "closed", "unanswered"]) -> None:
        for question_id in question_ids:
            self.questions[question_id].status = status

    def _cue(self, event: RoomEvent) -> bool:
        if not self.writing(event.turn_id):
            return False
        cues = self.turns[event.turn_id].cues
        if event.cue_index != len(cues):
            return False
        cues.append(Cue(speech=event.speech) if event.HasField("speech") else Cue(action=event.action))
        return True

    def _ended(self, turn_id: str, ended: TurnEnded) -> bool:
        turn = self.floor
        if (
            turn is None
            or turn.id != turn_id
            or (turn.cut and ended.outcome != TurnEnded.OUTCOME_INTERRUPTED)
        ):
            return False
        turn.outcome, self.floor = ended.outcome, None
        if ended.outcome == TurnEnded.OUTCOME_COMPLETED:
            self._mark(turn.question_ids, "closed")
        elif ended.outcome == TurnEnded.OUTCOME_FAILED:
            for question_id in turn.question_ids:
                self.questions[question_id].failures.append(ended.problem)
        return True
