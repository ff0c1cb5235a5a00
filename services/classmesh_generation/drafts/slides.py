"""A slide with its narration."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from classmesh.bus.v1.lessons_pb2 import Written
from classmesh.script.blocks import BlockDraft
from classmesh.script.fields import Draft, Line, Listed, Lowered, printable
from classmesh.v1.lesson_pb2 import Slide

# Long enough to hold a drawing. Its line breaks are kept, since a drawing may be code.
_Beat = Annotated[str, Field(max_length=1200), AfterValidator(printable)]


class SlideDraft(Draft):
    layout: Annotated[
        Literal["cover", "stack", "split", "feature", "cards", "steps", "compare", "statement"], Lowered
    ]
    subtitle: Line = ""
    blocks: list[BlockDraft] = Field(max_length=4)
    say: Annotated[list[_Beat], Field(min_length=1, max_length=12), Listed]

    def written(self) -> tuple[Written, list[str]]:
        """The scene without its faulty blocks, and their faults. The other blocks keep their ids."""
        slide, faults = Slide(layout=f"LAYOUT_{self.layout.upper()}", subtitle=self.subtitle), []
        for number, draft in enumerate(self.blocks, 1):
            try:
                block = draft.block()
            except ValueError as fault:
                faults.append(f"Block b{number}: {fault}")
                continue
            block.id, block.heading = f"b{number}", draft.heading
            slide.blocks.append(block)
        if not slide.blocks and self.layout not in ("cover", "statement"):
            raise ValueError("\n".join(faults) or "The slide needs at least one block.")
        written = Written(script="\n".join(self.say))
        written.scene.slide.CopyFrom(slide)
        return written, faults
