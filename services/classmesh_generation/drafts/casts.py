"""A lesson's cast, objectives, audience and theme."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from classmesh.language import base_language
from classmesh.platform.identity import derived_id
from classmesh.script.fields import Draft, Label, Line, Lowered
from classmesh.v1.agent_pb2 import Agent, Voice
from classmesh.v1.lesson_pb2 import Lesson


class Member(Draft):
    name: Label = Field(min_length=1, max_length=40)
    gender: Annotated[Literal["female", "male"], Lowered]
    persona: Line


class CastDraft(Draft):
    audience: Label
    theme: Annotated[Literal["studio", "paper", "midnight", "meadow", "chalk", "play"], Lowered]
    objectives: list[Line] = Field(max_length=6)
    teacher: Member
    assistant: Member
    classmates: list[Member] = Field(max_length=4)

    def lesson(self) -> Lesson:
        objectives = [objective for objective in dict.fromkeys(self.objectives) if objective]
        lesson = Lesson(audience=self.audience, theme=f"THEME_{self.theme.upper()}", objectives=objectives)
        members = [
            ("teacher", Agent.ROLE_TEACHER, self.teacher),
            ("assistant", Agent.ROLE_ASSISTANT, self.assistant),
        ]
        members += [(f"classmate-{n}", Agent.ROLE_STUDENT, each) for n, each in enumerate(self.classmates, 1)]
        voices: Counter[str] = Counter()
        for agent_id, role, member in members:
            lesson.cast.add(
                id=agent_id,
                name=member.name,
                role=role,
                persona=member.persona,
                face=derived_id(agent_id, member.name),
                voice=Voice(gender=f"GENDER_{member.gender.upper()}", variant=voices[member.gender]),
            )
            voices[member.gender] += 1
        return lesson


_STOCK = {
    "en": [
        ("Ms Hart", "A clear, patient teacher who explains with examples."),
        ("Omar", "A teaching assistant who restates hard ideas in plainer words."),
        ("Nina", "A curious classmate who asks why."),
        ("Theo", "A classmate who thinks aloud, and voices common mistakes."),
    ],
    "zh": [
        ("林老师", "讲解清楚、很有耐心，喜欢举例子。"),
        ("小周", "助教，善于把难懂的内容换成简单的说法。"),
        ("思思", "好奇的同学，总爱问为什么。"),
        ("乐乐", "爱边想边说的同学，常说出大家容易犯的错。"),
    ],
}


def stock_cast(language: str) -> Lesson:
    """For a lesson whose cast no model wrote."""
    teacher, assistant, *classmates = (
        Member(name=name, gender="male" if place % 2 else "female", persona=persona)
        for place, (name, persona) in enumerate(_STOCK.get(base_language(language), _STOCK["en"]))
    )
    return CastDraft(
        audience="",
        theme="studio",
        objectives=[],
        teacher=teacher,
        assistant=assistant,
        classmates=classmates,
    ).lesson()
