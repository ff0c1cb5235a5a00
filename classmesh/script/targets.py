"""A scene in words: what can be pointed at, and how a prompt shows it."""

from collections.abc import Iterator

from classmesh.v1.block_pb2 import Block, Figure
from classmesh.v1.lesson_pb2 import Scene


def targets(scene: Scene) -> list[str]:
    return [target for target, _ in describe(scene)]


def describe(scene: Scene) -> Iterator[tuple[str, str]]:
    """Each target on a slide, with the text that it shows."""
    if scene.HasField("slide"):
        yield "title", " / ".join(filter(None, [scene.title, scene.slide.subtitle]))
        for block in scene.slide.blocks:
            yield from describe_block(block)


def describe_block(block: Block) -> Iterator[tuple[str, str]]:
    summary, parts = _contents(block)
    kind = block.WhichOneof("kind")
    yield block.id, " ".join(filter(None, [f"({kind})", block.heading and f"{block.heading}:", summary]))
    for number, part in enumerate(parts, 1):
        yield f"{block.id}.{number}", part


def _contents(block: Block) -> tuple[str, list[str]]:
    match block.WhichOneof("kind"):
        case "points":
            return "", [": ".join(filter(None, [item.lead, item.text])) for item in block.points.items]
        case "formula":
            return "", [f"${step.latex}$ {step.note}".strip() for step in block.formula.steps]
        case "table":
            return " | ".join(block.table.header), [" | ".join(row.cells) for row in block.table.rows]
        case "chart":
            chart = block.chart
            series = [
                f"{each.name}: "
                + ", ".join(f"{x}={y:g}" for x, y in zip(chart.labels, each.values, strict=False))
                for each in chart.series
            ]
            return "; ".join(series), []
        case "diagram":
            edges = [
                f"{edge.source + 1}->{edge.target + 1} {edge.label}".strip() for edge in block.diagram.edges
            ]
            return ", ".join(edges), list(block.diagram.nodes)
        case "code":
            return block.code.language, block.code.source.split("\n")
        case "figure":
            return "with axes" if block.figure.axes else "", [_shape(each) for each in block.figure.shapes]
        case "video":
            return block.video.description, []
        case "callout":
            return block.callout.text, []
        case _:
            return block.text.text, []


def _shape(shape: Figure.Shape) -> str:
    kind = Figure.Shape.Kind.Name(shape.kind).removeprefix("KIND_").lower()
    if shape.kind == Figure.Shape.KIND_CURVE and shape.points:
        where = f"for x from {shape.points[0].x:g} to {shape.points[-1].x:g}"
    else:
        where = " ".join(f"({point.x:g}, {point.y:g})" for point in shape.points)
    radius = f"radius {shape.radius:g}" if shape.radius else ""
    return " ".join(filter(None, [kind, shape.label, where, radius]))
