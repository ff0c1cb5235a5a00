"""A lesson's cast, objectives, audience and theme."""

from collections.abc import Sequence
from itertools import count
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from classmesh.language import base_language
from classmesh.platform.identity import derived_id
from classmesh.room.cast import MOST_AGENTS, TEACHER
from classmesh.script.fields import Draft, Label, Line, Listed, Lowered
from classmesh.v1.agent_pb2 import Agent, Voice
from classmesh.v1.lesson_pb2 import Lesson

_Gender = Annotated[Literal["female", "male"], Lowered]
# A skill that is too long is not worth another call.
_Skills = Annotated[
    list[Label],
    Field(max_length=8),
    Listed,
    AfterValidator(lambda skills: [each for each in skills if 0 < len(each) <= 40]),
]
_PRIORITIES = {"teacher": 8, "expert": 7, "assistant": 6, "student": 5, "moderator": 3}


class Member(Draft):
    name: Label = Field(min_length=1, max_length=40)
    gender: _Gender
    persona: Line
    skills: _Skills = Field(default_factory=list)

    def agent(self, agent_id: str, role: str, others: Sequence[Agent]) -> Agent:
        """With a voice that none of the others has."""
        voice = Voice(gender=f"GENDER_{self.gender.upper()}")
        taken = {other.voice.variant for other in others if other.voice.gender == voice.gender}
        voice.variant = next(variant for variant in count() if variant not in taken)
        return Agent(
            id=agent_id,
            name=self.name,
            role=f"ROLE_{role.upper()}",
            persona=self.persona,
            face=derived_id(agent_id, self.name),
            voice=voice,
            priority=_PRIORITIES[role],
            skills=self.skills,
        )


class SettingDraft(Draft):
    """For a lesson that was given its cast."""

    audience: Label
    theme: Annotated[Literal["studio", "paper", "midnight", "meadow", "chalk", "play"], Lowered]
    objectives: list[Line] = Field(max_length=6)

    def lesson(self) -> Lesson:
        objectives = [objective for objective in dict.fromkeys(self.objectives) if objective]
        return Lesson(audience=self.audience, theme=f"THEME_{self.theme.upper()}", objectives=objectives)


class CastDraft(SettingDraft):
    teacher: Member
    assistant: Member
    classmates: list[Member] = Field(max_length=4)

    def lesson(self) -> Lesson:
        lesson = super().lesson()
        members = [(TEACHER, "teacher", self.teacher), ("assistant", "assistant", self.assistant)]
        members += [(f"classmate-{n}", "student", each) for n, each in enumerate(self.classmates, 1)]
        for agent_id, role, member in members:
            lesson.cast.append(member.agent(agent_id, role, lesson.cast))
        return lesson


class _Wished(Member):
    """Someone who stays needs only a name and a role."""

    name: Label = Field(min_length=1, max_length=80)
    role: Annotated[Literal["teacher", "assistant", "student", "moderator", "expert"], Lowered]
    gender: _Gender = "female"
    persona: Line = ""
    priority: int | None = Field(None, ge=0, le=10)


class WishedDraft(Draft):
    agents: list[_Wished] = Field(min_length=1, max_length=MOST_AGENTS)

    @model_validator(mode="after")
    def _one_teacher_and_no_twins(self) -> Self:
        if sum(each.role == "teacher" for each in self.agents) != 1:
            raise ValueError("List the whole cast, with exactly one teacher.")
        if len({each.name.casefold() for each in self.agents} - {""}) < len(self.agents):
            raise ValueError("Give everyone a different name.")
        return self

    def cast(self, present: Sequence[Agent]) -> list[Agent]:
        """Those of `present` who stay keep all that the model does not write."""
        known = {agent.name.casefold(): agent for agent in present}
        staying = [known[name] for each in self.agents if (name := each.name.casefold()) in known]
        cast: list[Agent] = []
        for member in sorted(self.agents, key=lambda each: each.role != "teacher"):
            old, taken = known.get(member.name.casefold()), {each.id for each in (*present, *cast)}
            ids = (f"{member.role}-{number}" for number in count(1))
            agent_id = (
                old.id if old and old.id != TEACHER else next(each for each in ids if each not in taken)
            )
            agent = member.agent(
                TEACHER if member.role == "teacher" else agent_id, member.role, staying + cast
            )
            if old:
                new, agent = agent, Agent()
                agent.CopyFrom(old)
                agent.id, agent.role = new.id, new.role
                # The prompt shows only the start of a long persona, so an echo of it is no change.
                agent.persona = old.persona if old.persona.startswith(new.persona) else new.persona
                agent.skills[:] = new.skills or old.skills
            if member.priority is not None:
                agent.priority = member.priority
            cast.append(agent)
        return cast


_STOCK = {
    "en": [
        ("Ms Hart", "A clear, patient teacher who explains with examples.", "explaining"),
        ("Omar", "A teaching assistant who restates hard ideas in plainer words.", "summaries"),
        ("Nina", "A curious classmate who asks why.", "questions"),
        ("Theo", "A classmate who thinks aloud, and voices common mistakes.", "examples"),
    ],
    "zh": [
        ("林老师", "讲解清楚、很有耐心，喜欢举例子。", "讲解"),
        ("小周", "助教，善于把难懂的内容换成简单的说法。", "总结"),
        ("思思", "好奇的同学，总爱问为什么。", "提问"),
        ("乐乐", "爱边想边说的同学，常说出大家容易犯的错。", "举例"),
    ],
}


def stock_cast(language: str) -> Lesson:
    """For a lesson whose cast no model wrote."""
    teacher, assistant, *classmates = (
        Member(name=name, gender="male" if place % 2 else "female", persona=persona, skills=[skill])
        for place, (name, persona, skill) in enumerate(_STOCK.get(base_language(language), _STOCK["en"]))
    )
    return CastDraft(
        audience="",
        theme="studio",
        objectives=[],
        teacher=teacher,
        assistant=assistant,
        classmates=classmates,
    ).lesson()
