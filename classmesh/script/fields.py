"""Field types that drafts share."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
# Dots, a <SLOT>, or the words with which a prompt describes a field.
_PLACEHOLDER = re.compile(
    r"[.…。_ ]*|<[A-Z][A-Z_ ]{2,}>"
    r"|(?i:<(?:your |the )?(?:name|text|persona|objective|question|topic)\b[^<>]*>"
    r"|(?:\*\*Lead:\*\* )?A few words|One (?:or two )?sentences?|LaTeX without dollars|up to 14 lines)"
)


def printable(text: str) -> str:
    return _CONTROL.sub("", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def filled(text: str, name: str = "It") -> str:
    """Refuses what a weak model leaves blank, or copies from its prompt."""
    if _PLACEHOLDER.fullmatch(text):
        raise ValueError(f"{name} is empty or a placeholder. Write the real words.")
    return text


Filled = AfterValidator(lambda text: filled(text))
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
