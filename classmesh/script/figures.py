"""Shapes and plots as models write them."""

from typing import Annotated

from pydantic import Field, WithJsonSchema

from classmesh.script.fields import Draft, Label, Listed
from classmesh.script.plots import right_side, sampled
from classmesh.v1.block_pb2 import Block, Figure

# A schema is paid for in every scene's prompt, so these state one bound each, and code checks the rest.
_NUMBERS = {"type": "array", "items": {"type": "number"}, "maxItems": 3}
_Numbers = Annotated[list[Annotated[float, Field(ge=-1e15, le=1e15)]], WithJsonSchema(_NUMBERS)]
_Path = Annotated[list[_Numbers], Field(max_length=24)]
_LEAST_POINTS = {"line": 2, "arrow": 2, "polygon": 3}


class ShapeDraft(Draft):
    point: _Numbers | None = None
    line: _Path | None = None
    arrow: _Path | None = None
    polygon: _Path | None = None
    circle: _Numbers | None = None
    plot: Label = ""
    x: _Numbers | None = None
    label: Label = ""

    def shape(self) -> Figure.Shape:
        kinds = [kind for kind in ("point", *_LEAST_POINTS, "circle", "plot") if getattr(self, kind)]
        if len(kinds) != 1:
            raise ValueError("A shape is exactly one of: point, line, arrow, polygon, circle, plot.")
        kind, label, radius = kinds[0], self.label, 0.0
        if self.plot:
            kind, points = "curve", sampled(self.plot, *_pair(self.x or [-5, 5]))
            label = label or f"y = {_readable(self.plot)}"
        elif self.circle:
            if len(self.circle) != 3 or self.circle[2] <= 0:
                raise ValueError("A circle is [x, y, radius], with a radius above 0.")
            points, radius = [_pair(self.circle[:2])], self.circle[2]
        else:
            points = [_pair(each) for each in ([self.point] if self.point else getattr(self, kind))]
            if len(set(points)) < _LEAST_POINTS.get(kind, 1):
                raise ValueError(f"This {kind} needs at least {_LEAST_POINTS[kind]} different points.")
        corners = [Figure.Point(x=x, y=y) for x, y in points]
        return Figure.Shape(kind=f"KIND_{kind.upper()}", points=corners, radius=radius, label=label)


class FigureDraft(Draft):
    figure: Annotated[list[ShapeDraft], Field(min_length=1, max_length=16), Listed]
    axes: bool = False
    heading: Label = ""

    def block(self) -> Block:
        plots = sum(bool(each.plot) for each in self.figure)
        if plots > 4:
            raise ValueError("A figure has at most four plots.")
        shapes = [each.shape() for each in self.figure]
        return Block(figure=Figure(shapes=shapes, axes=self.axes or plots > 0))


def _pair(numbers: list[float]) -> tuple[float, float]:
    if len(numbers) != 2:
        raise ValueError('A point is [x, y], and a plot\'s "x" is [from, to].')
    return numbers[0], numbers[1]


def _readable(expression: str) -> str:
    """Without the asterisks that a label would take for markup."""
    return right_side(expression).replace("**", "^").replace("*", "·")
