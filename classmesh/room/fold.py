"""Folds events into a room's state. The browser's fold shares the vectors in tests/room."""

from classmesh.room.state import Question, RoomState, Status, Turn
from classmesh.v1.cue_pb2 import Cue
from classmesh.v1.room_pb2 import Heard, QuestionChanged, RoomEvent, TurnEnded

_STATUSES: dict[int, Status] = {
    QuestionChanged.STATUS_OPEN: "open",
    QuestionChanged.STATUS_QUEUED: "queued",
    QuestionChanged.STATUS_DISMISSED: "dismissed",
}


def fold(state: RoomState, event: RoomEvent) -> bool:
    """Applies one event. Returns False for one that no longer counts, such as a revoked turn's cue."""
    match event.WhichOneof("kind"):
        case "opened":
            state.room = event.opened
        case "settings_changed":
            state.settings = event.settings_changed
        case "member_changed":
            state.members[event.member_changed.person_id] = event.member_changed
        case "asked":
            _asked(state, event)
        case "question_changed":
            _question_changed(state, event.question_changed)
        case "questions_retried":
            _reopen(state)
        case "moved":
            state.position = event.moved.position
            state.visited.add(state.position.scene_number)
            for turn in _trim(state, event.moved.heard):
                # By moving on, the host gives up the answers to their own questions, but to nobody else's.
                own = [each for each in turn.question_ids if not state.questions[each].asked.waits]
                _mark(state, own, "closed")
        case "discussion_started":
            state.discussion, state.discussion_turns = event.discussion_started, []
            state.position, state.paced = state.discussion.position, state.discussion.paced
            _invite(state)
        case "discussion_ended":
            _trim(state, event.discussion_ended.heard)
            state.discussion, state.discussion_turns = None, []
            _invite(state)
        case "called":
            _invite(state)
            state.called = event.called
        case "floor_held":
            _trim(state, event.floor_held.heard)
            state.held = event.floor_held.held
            state.returned = False
        case "turn_granted":
            _granted(state, event)
        case "speech" | "action":
            return _cue(state, event)
        case "turn_ended":
            return _ended(state, event.turn_id, event.turn_ended)
        case "turn_played":
            _played(state, event.turn_id)
        case "floor_returned":
            _mark(state, list(event.floor_returned.unanswered_question_ids), "unanswered")
            state.returned, state.waiting = True, event.floor_returned.waiting
        case "poll_started":
            state.polls[event.poll_started.id] = event.poll_started
        case "voted":
            state.votes[event.voted.poll_id, event.voted.person_id] = event.voted.choice
        case "results_shown" if event.results_shown.keys_shown:
            state.released.add(event.results_shown.source_id)
        case "noted":
            state.notes.append((len(state.history), event.noted))
        case "summarized" if event.summarized.entry_count > state.summary.entry_count:
            state.summary = event.summarized
        case "ended":
            state.ended, state.discussion = True, None
            _mark(state, [each.id for each in state.having("queued", "open", "unanswered")], "dismissed")
            if state.floor:
                state.floor.cut = True
    return True


def _invite(state: RoomState) -> None:
    """A person has acted, so the director has something to decide."""
    state.returned = state.waiting = False
    state.run, state.called = [], None


def _asked(state: RoomState, event: RoomEvent) -> None:
    asked = event.asked
    _trim(state, asked.heard)
    if not asked.waits:
        state.position, state.paced, state.unplayed = asked.position, asked.paced, []
        if state.floor and all(
            state.questions[each].asked.person_id == asked.person_id for each in state.floor.question_ids
        ):
            state.floor.cut = True
    status: Status = "merged" if asked.same_as else "queued" if asked.queued else "open"
    if status == "open":
        _reopen(state)
        _invite(state)
    elif not state.waiting:
        state.returned = False
    state.questions[asked.question_id] = question = Question(asked, event.traceparent, status)
    state.history.append(question)


def _question_changed(state: RoomState, change: QuestionChanged) -> None:
    question, status = state.questions[change.question_id], _STATUSES[change.status]
    if status == "dismissed" and question.status != "closed":
        # Those who shared its answer must not lose their question with it.
        for other in state.having("merged"):
            if other.asked.same_as == question.id:
                other.status = question.status
    question.status, question.failures = status, []
    if state.having("open"):
        _invite(state)


def _trim(state: RoomState, heard: Heard) -> list[Turn]:
    """Drops what was not heard, and returns the turns from the one named on."""
    if heard.turn_id not in state.turns:
        return []
    trimmed = []
    for turn in reversed(state.turns.values()):
        trimmed.append(turn)
        turn.cut = True
        del turn.cues[heard.cue_count if turn.id == heard.turn_id else 0 :]
        if not turn.text and turn.outcome == TurnEnded.OUTCOME_COMPLETED:
            # An answer of which nothing was heard has answered nothing.
            unheard = [each for each in turn.question_ids if state.questions[each].status == "closed"]
            _mark(state, unheard, "open")
            state.returned = state.returned and not unheard
        if turn.id == heard.turn_id:
            break
    if heard.cue_count:
        _played(state, heard.turn_id)
    state.unplayed = [turn for turn in state.unplayed if not turn.cut]
    return trimmed


def _played(state: RoomState, turn_id: str) -> None:
    if played := state.turns.get(turn_id):
        state.unplayed = [turn for turn in state.unplayed if turn.number > played.number]


def _reopen(state: RoomState) -> None:
    for question in state.having("unanswered"):
        question.status, question.failures = "open", []
        _invite(state)


def _mark(state: RoomState, question_ids: list[str], status: Status) -> None:
    for question_id in question_ids:
        state.questions[question_id].status = status


def _granted(state: RoomState, event: RoomEvent) -> None:
    grant = event.turn_granted
    number, questions = len(state.turns), list(grant.question_ids)
    turn = Turn(event.turn_id, number, grant.agent_id, questions, grant.purpose, state.position, event.time)
    state.floor = state.turns[turn.id] = turn
    state.history.append(turn)
    state.run.append(turn)
    if state.discussion:
        state.discussion_turns.append(turn)
    if state.paced:
        state.unplayed.append(turn)
    state.returned = state.waiting = False
    if not grant.question_ids:
        state.called = None


def _cue(state: RoomState, event: RoomEvent) -> bool:
    if not state.writing(event.turn_id):
        return False
    turn = state.turns[event.turn_id]
    if event.cue_index != len(turn.cues):
        return False
    turn.cues.append(Cue(speech=event.speech) if event.HasField("speech") else Cue(action=event.action))
    turn.active = event.time
    return True


def _ended(state: RoomState, turn_id: str, ended: TurnEnded) -> bool:
    turn = state.floor
    if turn is None or turn.id != turn_id or (turn.cut and ended.outcome != TurnEnded.OUTCOME_INTERRUPTED):
        return False
    turn.outcome, state.floor = ended.outcome, None
    still_open = [each for each in turn.question_ids if state.questions[each].status == "open"]
    if ended.outcome == TurnEnded.OUTCOME_COMPLETED:
        _mark(state, still_open, "closed")
    elif turn.failed:
        turn.problem = ended.problem
        for question_id in still_open:
            state.questions[question_id].failures.append(ended.problem)
    if turn.cut or not turn.cues:
        state.unplayed = [each for each in state.unplayed if each is not turn]
    return True
