"""The actions that bring in other people: offers, polls, calls, notes and handing over."""

from typing import Annotated
from zlib import crc32

from pydantic import Field, StrictInt

from classmesh.room.cast import addressed
from classmesh.script.answer_keys import plain, resolve, unlabelled
from classmesh.script.arguments import fields, word
from classmesh.script.fields import Draft, Filled, Label, Line, Listed, Paragraph
from classmesh.script.stage import Skipped, Stage
from classmesh.v1.agent_pb2 import Agent
from classmesh.v1.cue_pb2 import Action, CallOnLearner, HandOver, Note, Offer, Poll


class _OfferDraft(Draft):
    topic: Annotated[Line, Filled]
    opener: Label = ""


class _PollDraft(Draft):
    ask: Annotated[Line, Filled]
    options: list[Annotated[Label, Filled]] = Field(min_length=2, max_length=6)


class _PopDraft(_PollDraft):
    answer: Annotated[list[StrictInt | Line], Field(min_length=1, max_length=1), Listed]
    why: Paragraph = ""


class _NoteDraft(Draft):
    to: Annotated[list[Label], Field(min_length=1, max_length=12), Listed]
    text: Annotated[Paragraph, Filled]


def discuss(argument: str, stage: Stage) -> Action:
    offer = _OfferDraft.model_validate(fields(argument) if argument[:1] == "{" else {"topic": word(argument)})
    setting = stage.setting
    students = [agent for agent in setting.cast if agent.role == Agent.ROLE_STUDENT]
    own = [setting.agent] if setting.agent.role == Agent.ROLE_STUDENT else []
    # A lecture is written before its cast is known, so the topic picks one of the classmates.
    openers = addressed(setting.cast, offer.opener) or own or students or setting.cast
    opener = openers[crc32(offer.topic.encode()) % len(openers)]
    return Action(discuss=Offer(topic=offer.topic, agent_id=opener.id))


def _poll(draft: _PollDraft, stage: Stage) -> Poll:
    options = unlabelled(draft.options)
    if len({plain(option) for option in options}) < len(options):
        raise ValueError("Its options must all differ.")
    return Poll(id=f"{stage.setting.id}-p{stage.polls + 1}", prompt=draft.ask, options=options)


def poll(argument: str, stage: Stage) -> Action:
    return Action(poll=_poll(_PollDraft.model_validate(fields(argument)), stage))


def pop_question(argument: str, stage: Stage) -> Action:
    draft = _PopDraft.model_validate(fields(argument))
    question = _poll(draft, stage)
    question.key.CopyFrom(
        Poll.Key(choice=_choice(draft.answer[0], list(question.options)), explanation=draft.why)
    )
    return Action(poll=question)


def _choice(key: int | str, options: list[str]) -> int:
    """A string is first an option's text or letter. A bare number that could be two options is refused."""
    text = plain(str(key))
    try:
        choices = resolve(str(key), options)
    except ValueError:
        choices = set()
    if text.isdecimal() and int(text) < len(options) and (isinstance(key, int) or not choices):
        choices.add(int(text))
    if len(choices) != 1:
        raise Skipped("BAD_KEY", "Give the text of exactly one option as the answer.")
    return choices.pop()


def call_on(argument: str, stage: Stage) -> Action:
    wanted, names = word(argument).removeprefix("@").casefold(), set(stage.setting.person_names)
    if not names or wanted in ("", "anyone", "all", "everyone", "name"):
        return Action(call_on=CallOnLearner())
    found = [name for name in names if name.casefold() == wanted]
    found = found or [name for name in names if wanted in name.casefold().split()]
    if not found:
        raise Skipped("UNKNOWN_PERSON")
    # When two share a first name, either may answer.
    return Action(call_on=CallOnLearner(person_name=found[0] if len(found) == 1 else ""))


def _agents(name: str, stage: Stage) -> list[Agent]:
    if not (agents := addressed(stage.setting.cast, name)):
        raise Skipped("UNKNOWN_AGENT")
    return agents


def note(argument: str, stage: Stage) -> Action:
    draft = _NoteDraft.model_validate(fields(argument))
    ids = dict.fromkeys(agent.id for name in draft.to for agent in _agents(name, stage))
    return Action(note=Note(agent_ids=ids, text=draft.text))


def hand_over(argument: str, stage: Stage) -> Action:
    agent = max(_agents(word(argument), stage), key=lambda each: each.priority)
    return Action(hand_over=HandOver(agent_id=agent.id))
