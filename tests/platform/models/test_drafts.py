import json
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field

from classmesh.platform.errors import ClassmeshError
from classmesh.platform.models import compact_schema, read_draft
from tests.support.providers import Refuse, Say

GOOD = '{"title": "Halves", "points": 2}'


class Scene(BaseModel):
    """Notes for programmers."""

    title: str
    points: int = Field(ge=1)
    note: str | None = None


def prompt_of(request):
    return " ".join(message["content"] for message in request.body["messages"])


@pytest.mark.parametrize(
    "text",
    [
        f"```json\n{GOOD}\n```",
        f'<think>{{"title": "No", "points": 9}}</think>{GOOD}',
        f"Use {{x}}: {GOOD} Enjoy!",
    ],
)
async def test_a_wrapped_reply_needs_no_second_call(layer, provider, text):
    provider.will(text)
    assert await layer.write(Scene) == Scene(title="Halves", points=2)
    assert len(provider.seen) == 1


async def test_a_think_tag_inside_a_draft_is_content(layer, provider):
    provider.will('{"title": "The <think> tag", "points": 1}')
    assert (await layer.write(Scene)).title == "The <think> tag"


async def test_repairs_quote_the_fault(layer, provider):
    def check(scene):
        if scene.title == "Thirds":
            raise ValueError("Thirds come later.")

    provider.will('{"title": "Halves", "points": 0}', '{"title": "Thirds", "points": 1}', GOOD)
    assert (await layer.write(Scene, check=check)).points == 2
    _, second, third = map(prompt_of, provider.seen)
    assert "points: Input should be greater than or equal to 1" in second
    assert "Thirds come later." in third
    assert "greater than" not in third


async def test_prose_is_never_accepted(layer, provider):
    provider.will("Fractions are fun.")
    with pytest.raises(ClassmeshError) as raised:
        await layer.write(Scene)
    assert (raised.value.reason, raised.value.retryable, len(provider.seen)) == (
        "MODEL_REPLY_UNREADABLE",
        True,
        3,
    )


async def test_a_draft_cut_short_is_written_again_even_if_it_parses(layer, provider):
    provider.will(Say(['{"title": "Hal", "points": 1}'], "length"), GOOD)
    assert (await layer.write(Scene)).title == "Halves"


@pytest.mark.parametrize("status", [400, 422, 500])
async def test_a_refused_schema_goes_in_the_prompt_from_then_on(layer, provider, status):
    refusal = Refuse(status, "This response_format type is unavailable now")
    provider.will(lambda body: refusal if "response_format" in body else GOOD)
    await layer.write(Scene)
    await layer.write(Scene)
    assert ['"properties"' in prompt_of(request) for request in provider.seen] == [False, True, True]


async def test_a_refusal_for_another_cause_teaches_nothing(layer, provider):
    provider.will(Refuse(400))
    with pytest.raises(ClassmeshError, match="refused the request"):
        await layer.write(Scene)
    provider.will(GOOD)
    await layer.write(Scene)
    assert provider.seen[0].body.keys() >= {"response_format", "stream_options"}


async def test_a_model_that_ignores_the_schema_is_shown_it(layer, provider):
    provider.will(lambda body: GOOD if "properties" in str(body["messages"]) else '{"heading": "Halves"}')
    await layer.write(Scene)
    await layer.write(Scene)
    assert len(provider.seen) == 3


def test_schemas_hold_only_what_a_model_needs():
    assert compact_schema(Scene) == {
        "type": "object",
        "properties": {
            "title": {"type": "string"},
            "points": {"type": "integer", "minimum": 1},
            "note": {"type": "string"},
        },
        "required": ["title", "points"],
    }


def test_a_tagged_union_is_a_plain_choice():
    class Text(BaseModel):
        kind: Literal["text"]

    class Code(BaseModel):
        kind: Literal["code"]

    class Slide(BaseModel):
        block: Annotated[Text | Code, Field(discriminator="kind")]

    assert list(compact_schema(Slide)["properties"]["block"]) == ["anyOf"]


def test_a_corrected_object_wins_and_an_echoed_schema_is_passed_over():
    text = f'{{"title": "Draft", "points": 1}} Better: {GOOD} It fits {json.dumps(compact_schema(Scene))}'
    assert read_draft(text, Scene).title == "Halves"
