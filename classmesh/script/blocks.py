"""Blocks as models write them, for slides and for the whiteboard."""

import re
from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from classmesh.script.fields import Draft, Label, Line, Listed, Lowered, Paragraph, filled, printable
from classmesh.script.figures import FigureDraft
from classmesh.v1.block_pb2 import Block, Callout, Chart, Code, Diagram, Formula, Points, Table, Text

_LEAD = re.compile(r"\*\*([^*]{1,60}?)(?:[:：]\*\*|\*\* ?[:：])\s*(.+)")
_BULLET = re.compile(r"^[•*] +")
_DELIMITED = re.compile(r"\$\$?([^$]+)\$\$?|\\[\[(](.+)\\[\])]")
_FENCED = re.compile(r"\s*```\w*\n(.*?)\s*```\s*", re.DOTALL)
_TONES = {
    "key": Callout.TONE_KEY_IDEA,
    "example": Callout.TONE_EXAMPLE,
    "misconception": Callout.TONE_MISCONCEPTION,
    "question": Callout.TONE_QUESTION,
    "quote": Callout.TONE_QUOTE,
}


class PointsDraft(Draft):
    points: list[Line] = Field(min_length=1, max_length=8)
    ordered: bool = False
    heading: Label = ""

    def block(self) -> Block:
        items = []
        for point in self.points:
            text = filled(_BULLET.sub("", point), "A point")
            led = _LEAD.fullmatch(text)
            items.append(Points.Point(lead=led[1], text=led[2]) if led else Points.Point(text=text))
        return Block(points=Points(items=items, ordered=self.ordered))


class TextDraft(Draft):
    text: Paragraph
    heading: Label = ""

    def block(self) -> Block:
        return Block(text=Text(text=filled(self.text, "The text")))


class FormulaDraft(Draft):
    formula: Annotated[list[Line], Field(min_length=1, max_length=6), Listed]
    notes: Annotated[list[Label], Field(max_length=6), Listed] = Field(default_factory=list)
    heading: Label = ""

    def block(self) -> Block:
        steps = []
        for latex, note in zip(self.formula, self.notes + [""] * len(self.formula), strict=False):
            if delimited := _DELIMITED.fullmatch(latex):
                latex = delimited[1] or delimited[2]
            bare = re.sub(r"\\.", "", latex)
            if bare.count("{") != bare.count("}"):
                raise ValueError("A formula's braces do not match.")
            steps.append(Formula.Step(latex=filled(latex.strip(), "A formula"), note=note))
        return Block(formula=Formula(steps=steps))


class TableDraft(Draft):
    table: list[Annotated[list[Label], Field(min_length=2, max_length=9)]] = Field(
        min_length=2, max_length=10
    )
    heading: Label = ""

    def block(self) -> Block:
        header, *rows = self.table
        if set(header) == {"header"}:
            raise ValueError("The header is a placeholder. Write the real words.")
        if any(len(row) != len(header) for row in rows):
            raise ValueError(f"Every row must have {len(header)} cells, like the header.")
        return Block(table=Table(header=header, rows=[Table.Row(cells=row) for row in rows]))


class Series(Draft):
    name: Label
    values: list[float] = Field(min_length=2, max_length=24)


class ChartDraft(Draft):
    chart: Annotated[Literal["bar", "line", "pie"], Lowered]
    labels: list[Label] = Field(min_length=2, max_length=24)
    series: list[Series] = Field(min_length=1, max_length=4)
    x: Label = ""
    y: Label = ""
    heading: Label = ""

    def block(self) -> Block:
        if any(len(series.values) != len(self.labels) for series in self.series):
            raise ValueError(f"Every series must have {len(self.labels)} values, one for each label.")
        if self.chart == "pie" and (len(self.series) > 1 or min(self.series[0].values) < 0):
            raise ValueError("A pie has one series, with no negative value.")
        series = [Chart.Series(name=each.name, values=each.values) for each in self.series]
        kind = f"KIND_{self.chart.upper()}"
        return Block(
            chart=Chart(kind=kind, labels=self.labels, series=series, x_title=self.x, y_title=self.y)
        )


class DiagramDraft(Draft):
    diagram: list[Annotated[list[Label], Field(min_length=2, max_length=3)]] = Field(
        min_length=1, max_length=12
    )
    heading: Label = ""

    def block(self) -> Block:
        nodes = list(dict.fromkeys(filled(node, "A box") for arrow in self.diagram for node in arrow[:2]))
        edges = [
            Diagram.Edge(source=nodes.index(source), target=nodes.index(target), label="".join(label))
            for source, target, *label in self.diagram
        ]
        return Block(diagram=Diagram(nodes=nodes, edges=edges))


class CodeDraft(Draft):
    code: str = Field(max_length=1200)
    language: Label = ""
    heading: Label = ""

    def block(self) -> Block:
        fenced = _FENCED.fullmatch(self.code)
        source = printable(fenced[1] if fenced else self.code).lstrip("\n").rstrip()
        return Block(code=Code(language=self.language.lower(), source=filled(source, "The code")))


class CalloutDraft(Draft):
    callout: Paragraph
    tone: Annotated[Literal["key", "example", "misconception", "question", "quote"], Lowered] = "key"
    heading: Label = ""

    def block(self) -> Block:
        return Block(callout=Callout(tone=_TONES[self.tone], text=filled(self.callout, "The callout")))


BLOCK_KINDS = ("points", "formula", "table", "chart", "diagram", "figure", "code", "callout", "text")


def _kind(block: Any) -> str | None:
    fields = block if isinstance(block, dict) else getattr(block, "__dict__", {})
    return next((kind for kind in BLOCK_KINDS if fields.get(kind)), None)


BlockDraft = Annotated[
    Annotated[PointsDraft, Tag("points")]
    | Annotated[TextDraft, Tag("text")]
    | Annotated[FormulaDraft, Tag("formula")]
    | Annotated[TableDraft, Tag("table")]
    | Annotated[ChartDraft, Tag("chart")]
    | Annotated[DiagramDraft, Tag("diagram")]
    | Annotated[FigureDraft, Tag("figure")]
    | Annotated[CodeDraft, Tag("code")]
    | Annotated[CalloutDraft, Tag("callout")],
    Discriminator(
        _kind,
        custom_error_type="block_kind",
        custom_error_message=f"A block needs content under one of: {', '.join(BLOCK_KINDS)}.",
    ),
]
