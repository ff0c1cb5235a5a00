"""Drafts: pydantic types that a model fills in."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from classmesh.platform.models.loose_json import json_objects

D = TypeVar("D", bound=BaseModel)

_MOST_FAULTS = 6


class _Compact(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        inner = schema["schema"]
        # A field that may be left out has no need of null.
        return self.generate_inner(inner["schema"] if inner["type"] == "nullable" else inner)

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        return _without(super().model_schema(schema), "title", "description")

    def enum_schema(self, schema: core_schema.EnumSchema) -> JsonSchemaValue:
        return _without(super().enum_schema(schema), "title", "description")

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> JsonSchemaValue:
        # More providers know anyOf than oneOf, and the tags already keep the choices apart.
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}


def _without(schema: JsonSchemaValue, *keys: str) -> JsonSchemaValue:
    return {key: value for key, value in schema.items() if key not in keys}


@cache
def compact_schema(draft: type[BaseModel]) -> Mapping[str, Any]:
    """A draft's JSON schema without titles, docstrings or defaults, since it counts as prompt tokens."""
    return draft.model_json_schema(schema_generator=_Compact)


def schema_note(schema: Mapping[str, Any]) -> str:
    """The schema as words in a prompt, for a model that takes it in no other way."""
    shape = json.dumps(schema, separators=(",", ":"), ensure_ascii=False)
    return f"Reply with one JSON object that fits this JSON schema, and nothing else:\n{shape}"


def read_draft(text: str, draft: type[D]) -> D:
    """The reply's last object that fits, since a model that corrects itself does so last.

    Raises ValueError with words that tell the model what to mend.
    """
    faults = []
    for value in reversed(list(json_objects(text))):
        try:
            return draft.model_validate(value)
        except ValidationError as error:
            faults.append((len(str(value)), error))
    raise ValueError(fault_of(max(faults, key=lambda fault: fault[0])[1]))


def fault_of(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    return "\n".join(
        f"{'.'.join(map(str, fault['loc'])) or 'The object'}: {fault['msg'].removeprefix('Value error, ')}"
        for fault in error.errors()[:_MOST_FAULTS]
    )
