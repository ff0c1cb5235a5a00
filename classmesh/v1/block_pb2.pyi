from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Block(_message.Message):
    __slots__ = ("id", "heading", "points", "text", "formula", "table", "chart", "diagram", "code", "callout", "figure", "video")
    ID_FIELD_NUMBER: _ClassVar[int]
    HEADING_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    FORMULA_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    CHART_FIELD_NUMBER: _ClassVar[int]
    DIAGRAM_FIELD_NUMBER: _ClassVar[int]
    CODE_FIELD_NUMBER: _ClassVar[int]
    CALLOUT_FIELD_NUMBER: _ClassVar[int]
    FIGURE_FIELD_NUMBER: _ClassVar[int]
    VIDEO_FIELD_NUMBER: _ClassVar[int]
    id: str
    heading: str
    points: Points
    text: Text
    formula: Formula
    table: Table
    chart: Chart
    diagram: Diagram
    code: Code
    callout: Callout
    figure: Figure
    video: Video
    def __init__(self, id: _Optional[str] = ..., heading: _Optional[str] = ..., points: _Optional[_Union[Points, _Mapping]] = ..., text: _Optional[_Union[Text, _Mapping]] = ..., formula: _Optional[_Union[Formula, _Mapping]] = ..., table: _Optional[_Union[Table, _Mapping]] = ..., chart: _Optional[_Union[Chart, _Mapping]] = ..., diagram: _Optional[_Union[Diagram, _Mapping]] = ..., code: _Optional[_Union[Code, _Mapping]] = ..., callout: _Optional[_Union[Callout, _Mapping]] = ..., figure: _Optional[_Union[Figure, _Mapping]] = ..., video: _Optional[_Union[Video, _Mapping]] = ...) -> None: ...

class Points(_message.Message):
    __slots__ = ("items", "ordered")
    class Point(_message.Message):
        __slots__ = ("lead", "text")
        LEAD_FIELD_NUMBER: _ClassVar[int]
        TEXT_FIELD_NUMBER: _ClassVar[int]
        lead: str
        text: str
        def __init__(self, lead: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    ORDERED_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[Points.Point]
    ordered: bool
    def __init__(self, items: _Optional[_Iterable[_Union[Points.Point, _Mapping]]] = ..., ordered: _Optional[bool] = ...) -> None: ...

class Text(_message.Message):
    __slots__ = ("text",)
    TEXT_FIELD_NUMBER: _ClassVar[int]
    text: str
    def __init__(self, text: _Optional[str] = ...) -> None: ...

class Formula(_message.Message):
    __slots__ = ("steps",)
    class Step(_message.Message):
        __slots__ = ("latex", "note")
        LATEX_FIELD_NUMBER: _ClassVar[int]
        NOTE_FIELD_NUMBER: _ClassVar[int]
        latex: str
        note: str
        def __init__(self, latex: _Optional[str] = ..., note: _Optional[str] = ...) -> None: ...
    STEPS_FIELD_NUMBER: _ClassVar[int]
    steps: _containers.RepeatedCompositeFieldContainer[Formula.Step]
    def __init__(self, steps: _Optional[_Iterable[_Union[Formula.Step, _Mapping]]] = ...) -> None: ...

class Table(_message.Message):
    __slots__ = ("header", "rows")
    class Row(_message.Message):
        __slots__ = ("cells",)
        CELLS_FIELD_NUMBER: _ClassVar[int]
        cells: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, cells: _Optional[_Iterable[str]] = ...) -> None: ...
    HEADER_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    header: _containers.RepeatedScalarFieldContainer[str]
    rows: _containers.RepeatedCompositeFieldContainer[Table.Row]
    def __init__(self, header: _Optional[_Iterable[str]] = ..., rows: _Optional[_Iterable[_Union[Table.Row, _Mapping]]] = ...) -> None: ...

class Chart(_message.Message):
    __slots__ = ("kind", "labels", "series", "x_title", "y_title")
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        KIND_UNSPECIFIED: _ClassVar[Chart.Kind]
        KIND_BAR: _ClassVar[Chart.Kind]
        KIND_LINE: _ClassVar[Chart.Kind]
        KIND_PIE: _ClassVar[Chart.Kind]
    KIND_UNSPECIFIED: Chart.Kind
    KIND_BAR: Chart.Kind
    KIND_LINE: Chart.Kind
    KIND_PIE: Chart.Kind
    class Series(_message.Message):
        __slots__ = ("name", "values")
        NAME_FIELD_NUMBER: _ClassVar[int]
        VALUES_FIELD_NUMBER: _ClassVar[int]
        name: str
        values: _containers.RepeatedScalarFieldContainer[float]
        def __init__(self, name: _Optional[str] = ..., values: _Optional[_Iterable[float]] = ...) -> None: ...
    KIND_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    X_TITLE_FIELD_NUMBER: _ClassVar[int]
    Y_TITLE_FIELD_NUMBER: _ClassVar[int]
    kind: Chart.Kind
    labels: _containers.RepeatedScalarFieldContainer[str]
    series: _containers.RepeatedCompositeFieldContainer[Chart.Series]
    x_title: str
    y_title: str
    def __init__(self, kind: _Optional[_Union[Chart.Kind, str]] = ..., labels: _Optional[_Iterable[str]] = ..., series: _Optional[_Iterable[_Union[Chart.Series, _Mapping]]] = ..., x_title: _Optional[str] = ..., y_title: _Optional[str] = ...) -> None: ...

class Diagram(_message.Message):
    __slots__ = ("nodes", "edges")
    class Edge(_message.Message):
        __slots__ = ("source", "target", "label")
        SOURCE_FIELD_NUMBER: _ClassVar[int]
        TARGET_FIELD_NUMBER: _ClassVar[int]
        LABEL_FIELD_NUMBER: _ClassVar[int]
        source: int
        target: int
        label: str
        def __init__(self, source: _Optional[int] = ..., target: _Optional[int] = ..., label: _Optional[str] = ...) -> None: ...
    NODES_FIELD_NUMBER: _ClassVar[int]
    EDGES_FIELD_NUMBER: _ClassVar[int]
    nodes: _containers.RepeatedScalarFieldContainer[str]
    edges: _containers.RepeatedCompositeFieldContainer[Diagram.Edge]
    def __init__(self, nodes: _Optional[_Iterable[str]] = ..., edges: _Optional[_Iterable[_Union[Diagram.Edge, _Mapping]]] = ...) -> None: ...

class Code(_message.Message):
    __slots__ = ("language", "source")
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    language: str
    source: str
    def __init__(self, language: _Optional[str] = ..., source: _Optional[str] = ...) -> None: ...

class Callout(_message.Message):
    __slots__ = ("tone", "text")
    class Tone(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        TONE_UNSPECIFIED: _ClassVar[Callout.Tone]
        TONE_KEY_IDEA: _ClassVar[Callout.Tone]
        TONE_EXAMPLE: _ClassVar[Callout.Tone]
        TONE_MISCONCEPTION: _ClassVar[Callout.Tone]
        TONE_QUESTION: _ClassVar[Callout.Tone]
        TONE_QUOTE: _ClassVar[Callout.Tone]
    TONE_UNSPECIFIED: Callout.Tone
    TONE_KEY_IDEA: Callout.Tone
    TONE_EXAMPLE: Callout.Tone
    TONE_MISCONCEPTION: Callout.Tone
    TONE_QUESTION: Callout.Tone
    TONE_QUOTE: Callout.Tone
    TONE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    tone: Callout.Tone
    text: str
    def __init__(self, tone: _Optional[_Union[Callout.Tone, str]] = ..., text: _Optional[str] = ...) -> None: ...

class Figure(_message.Message):
    __slots__ = ("shapes", "axes")
    class Point(_message.Message):
        __slots__ = ("x", "y")
        X_FIELD_NUMBER: _ClassVar[int]
        Y_FIELD_NUMBER: _ClassVar[int]
        x: float
        y: float
        def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ...) -> None: ...
    class Shape(_message.Message):
        __slots__ = ("kind", "points", "radius", "label")
        class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
            __slots__ = ()
            KIND_UNSPECIFIED: _ClassVar[Figure.Shape.Kind]
            KIND_POINT: _ClassVar[Figure.Shape.Kind]
            KIND_LINE: _ClassVar[Figure.Shape.Kind]
            KIND_ARROW: _ClassVar[Figure.Shape.Kind]
            KIND_POLYGON: _ClassVar[Figure.Shape.Kind]
            KIND_CIRCLE: _ClassVar[Figure.Shape.Kind]
            KIND_CURVE: _ClassVar[Figure.Shape.Kind]
        KIND_UNSPECIFIED: Figure.Shape.Kind
        KIND_POINT: Figure.Shape.Kind
        KIND_LINE: Figure.Shape.Kind
        KIND_ARROW: Figure.Shape.Kind
        KIND_POLYGON: Figure.Shape.Kind
        KIND_CIRCLE: Figure.Shape.Kind
        KIND_CURVE: Figure.Shape.Kind
        KIND_FIELD_NUMBER: _ClassVar[int]
        POINTS_FIELD_NUMBER: _ClassVar[int]
        RADIUS_FIELD_NUMBER: _ClassVar[int]
        LABEL_FIELD_NUMBER: _ClassVar[int]
        kind: Figure.Shape.Kind
        points: _containers.RepeatedCompositeFieldContainer[Figure.Point]
        radius: float
        label: str
        def __init__(self, kind: _Optional[_Union[Figure.Shape.Kind, str]] = ..., points: _Optional[_Iterable[_Union[Figure.Point, _Mapping]]] = ..., radius: _Optional[float] = ..., label: _Optional[str] = ...) -> None: ...
    SHAPES_FIELD_NUMBER: _ClassVar[int]
    AXES_FIELD_NUMBER: _ClassVar[int]
    shapes: _containers.RepeatedCompositeFieldContainer[Figure.Shape]
    axes: bool
    def __init__(self, shapes: _Optional[_Iterable[_Union[Figure.Shape, _Mapping]]] = ..., axes: _Optional[bool] = ...) -> None: ...

class Video(_message.Message):
    __slots__ = ("media_id", "description")
    MEDIA_ID_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    media_id: str
    description: str
    def __init__(self, media_id: _Optional[str] = ..., description: _Optional[str] = ...) -> None: ...
