"""Asking, and the question queue."""

from classmesh.platform.errors import ClassmeshError, Code, invalid, not_found
from classmesh.platform.identity import id_for_request
from classmesh.room.cast import mentioned
from classmesh.room.state import RoomState
from classmesh.v1.room_pb2 import Asked, Heard, QuestionChanged, QuestionsRetried, RoomEvent
from classmesh.v1.room_service_pb2 import AskRequest, RetryQuestionsRequest, UpdateQuestionRequest
from classmesh_director.inputs.scope import Scope, not_allowed, not_now, text_of
from classmesh_director.likeness import same_question

LONGEST_QUESTION = 2000
HOSTS_QUESTIONS = 10
MEMBERS_QUESTIONS = 3
_COMPARED = 200


def ask(scope: Scope, request: AskRequest) -> RoomEvent:
    state, caller = scope.state, scope.caller
    scope.require_unmuted()
    text = text_of(request.text, "question", LONGEST_QUESTION)
    _require_room_for_another(scope)
    if len(request.target) > 64:
        raise invalid("BAD_TARGET", "There is no such block or drawing.")
    named = mentioned(scope.cast, text)
    asked = Asked(
        question_id=id_for_request(caller, "question", request.request_id),
        person_id=caller.id,
        person_name=caller.name,
        text=text,
        position=scope.position(request.position if request.HasField("position") else None),
        agent_id=scope.agent_id(request.agent_id) or (named.id if named else ""),
        target=request.target,
    )
    if scope.hosting:
        asked.paced = request.paced
        heard = scope.heard(request.heard)
    else:
        invited = _invited(state, asked)
        asked.waits = True
        asked.same_as = "" if invited else _same_as(state, asked)
        asked.queued = not (invited or state.settings.auto_answer)
        heard = None if asked.same_as or asked.queued else _prepared(state)
    if heard:
        asked.heard.CopyFrom(heard)
    return RoomEvent(asked=asked)


def retry(scope: Scope, _: RetryQuestionsRequest) -> RoomEvent:
    scope.require_unmuted()
    return RoomEvent(questions_retried=QuestionsRetried())


def update(scope: Scope, request: UpdateQuestionRequest) -> RoomEvent:
    question, status = scope.state.questions.get(request.question_id), request.status
    if question is None:
        raise not_found("question")
    if status not in (QuestionChanged.STATUS_OPEN, QuestionChanged.STATUS_DISMISSED):
        raise invalid("BAD_STATUS", "A question can only be opened or dismissed.")
    if not scope.hosting:
        if question.asked.person_id != scope.caller.id:
            raise not_allowed("NOT_YOUR_QUESTION", "You can change only your own questions.")
        if status == QuestionChanged.STATUS_OPEN:
            scope.require_unmuted()
            if question.status != "merged":
                raise not_now("NOT_MERGED", "Only a question that shares another's answer can be reopened.")
            _require_room_for_another(scope)
            status = status if scope.state.settings.auto_answer else QuestionChanged.STATUS_QUEUED
    text = question.asked.text if status == QuestionChanged.STATUS_OPEN else ""
    return RoomEvent(question_changed=QuestionChanged(question_id=question.id, status=status, text=text))


def _require_room_for_another(scope: Scope) -> None:
    most = HOSTS_QUESTIONS if scope.hosting else MEMBERS_QUESTIONS
    if sum(each.asked.person_id == scope.caller.id for each in scope.state.having("open", "queued")) >= most:
        message = f"You have {most} questions waiting. Wait for an answer, then ask again."
        raise ClassmeshError(Code.RESOURCE_EXHAUSTED, "TOO_MANY_QUESTIONS", message, retryable=True)


def _invited(state: RoomState, asked: Asked) -> bool:
    """Whether the host or an agent has just called on this person."""
    if state.called and state.called.person_id:
        return state.called.person_id == asked.person_id
    calls = state.run[-1].actions("call_on") if state.run else []
    return any(action.call_on.person_name in ("", asked.person_name) for action in calls)


def _same_as(state: RoomState, asked: Asked) -> str:
    def subject(each: Asked) -> tuple[int, str, str]:
        return each.position.scene_number, each.target, each.agent_id

    for other in state.having("queued", "open", "closed")[-_COMPARED:]:
        # Someone who asks again after their answer wants a new one.
        if other.status == "closed" and other.asked.person_id == asked.person_id:
            continue
        if subject(other.asked) == subject(asked) and same_question(other.asked.text, asked.text):
            return other.id
    return ""


def _prepared(state: RoomState) -> Heard | None:
    """A question displaces a turn that is waiting to go on air, unless that turn is an answer too."""
    if len(state.unplayed) == 2 and not state.unplayed[1].question_ids:
        return Heard(turn_id=state.unplayed[1].id)
    return None
