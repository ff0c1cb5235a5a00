"""Field types that drafts share."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from classmesh_generation.text import one_line

Label = Annotated[str, Field(max_length=120), AfterValidator(one_line)]
Line = Annotated[str, Field(max_length=300), AfterValidator(one_line)]
Paragraph = Annotated[str, Field(max_length=600), AfterValidator(one_line)]

# Models often leave out the brackets round a list of one.
Listed = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
Lowered = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


class Draft(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, value: Any) -> Any:
        return {k: v for k, v in value.items() if v is not None} if isinstance(value, dict) else value
