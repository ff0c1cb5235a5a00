"""Reads a function of x and samples its graph. Nothing is executed: a short tree is walked over floats."""

import ast
import math
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

LONGEST_EXPRESSION = 120
_SAMPLES = 241
# Enough halvings of a step for the rise of any continuous curve to vanish.
_HALVINGS = 24

_FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "exp", "sqrt")},
    **{name: getattr(np, name) for name in ("cbrt", "abs", "floor", "ceil", "sign", "log2", "log10")},
    **{prefix + name: getattr(np, f"arc{name}") for name in ("sin", "cos", "tan") for prefix in ("a", "arc")},
    "ln": np.log,
    "log": np.log,
    "lg": np.log10,
}
_CONSTANTS = {"pi": math.pi, "e": math.e}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}
_NAMES = "|".join(sorted([*_FUNCTIONS, *_CONSTANTS, "x"], key=len, reverse=True))
_TOKEN = re.compile(rf"(?:\d+\.?\d*|\.\d+)(?:e-?\d+)?|{_NAMES}|\*\*|\S")
_SPELLING = str.maketrans({"^": "**", "−": "-", "×": "*", "·": "*", "÷": "/", "π": "pi", "{": "(", "}": ")"})
_LEFT_SIDE = re.compile(r"\s*[a-zA-Z](?:\(x\))?\s*=")
_UNREADABLE = "A plot is a function of x with numbers, + - * / ^ and the likes of sin(x), ln(x) and sqrt(x)."


def right_side(expression: str) -> str:
    text = expression.strip("$ ")
    return (text[left.end() :] if (left := _LEFT_SIDE.match(text)) else text).strip()


def _tree(expression: str) -> ast.expr:
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^(\g<0>)", right_side(expression))
    text = re.sub(r"\|([^|]+)\|", r"abs(\1)", normalize("NFKC", text).lower()).translate(_SPELLING)
    source, after_value = "", False
    for token in _TOKEN.findall(text):
        value = token[-1].isalnum() or token[-1] == "."
        # People write 2x and (x+1)(x-1).
        source += "*" * (after_value and (value or token == "(")) + token
        after_value = token == ")" or (value and token not in _FUNCTIONS)
    try:
        return ast.parse(source, mode="eval").body
    except SyntaxError:
        raise ValueError(_UNREADABLE) from None


def _value(node: ast.expr, x: Floats) -> Any:
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.Name(id="x"):
            return x
        case ast.Name(id=name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.UnaryOp(op=op, operand=operand) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_value(operand, x))
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_value(left, x), _value(right, x))
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](_value(argument, x))
    raise ValueError(_UNREADABLE)


# Each piece of a turn is checked against all of the turn's earlier drawings.
@lru_cache(maxsize=128)
def sampled(expression: str, start: float, end: float) -> list[tuple[float, float]]:
    """The graph's points. A y of NaN is a gap: a pole, a jump, or no real value. Raises ValueError."""
    if len(expression) > LONGEST_EXPRESSION:
        raise ValueError(f"A plot's expression has at most {LONGEST_EXPRESSION} characters.")
    if not end - start > 1e-6:
        raise ValueError('A plot\'s "x" runs from a smaller number to a larger one.')
    tree = _tree(expression)

    def function(x: Floats) -> Floats:
        return np.broadcast_to(np.asarray(_value(tree, x), np.float64), x.shape)

    with np.errstate(all="ignore"):
        xs = np.linspace(start, end, _SAMPLES)
        ys = function(xs)
        real = np.abs(ys) < 1e100
        if real.sum() < 2:
            raise ValueError("The plot has no real values in that range.")
        low, high = np.percentile(ys[real], [10, 90])
        spread = max(high - low, 1e-9 * max(abs(high), 1))
        jumps = _jumps(function, xs, ys)
        # Values beside a pole would flatten all the rest of the graph.
        if np.isinf(ys).any() or (jumps > 1000 * spread).any():
            real &= (ys >= low - spread) & (ys <= high + spread)
    points: list[tuple[float, float]] = []
    for n, (x, y) in enumerate(zip(xs.tolist(), np.where(real, ys, np.nan).tolist(), strict=True)):
        if real[n] or n in (0, _SAMPLES - 1) or real[n - 1]:
            points.append((_short(x), _short(y)))
        if n < len(jumps) and real[n] and real[n + 1] and not jumps[n] <= spread / 100:
            points.append((_short(x), math.nan))
    return points


def _jumps(function: Callable[[Floats], Floats], xs: Floats, ys: Floats) -> Floats:
    """How much of each step's rise is left after closing in on its steepest place."""
    left, right, at_left, at_right = xs[:-1], xs[1:], ys[:-1], ys[1:]
    for _ in range(_HALVINGS):
        middle = (left + right) / 2
        at_middle = function(middle)
        first = np.abs(at_middle - at_left) > np.abs(at_right - at_middle)
        left, at_left = np.where(first, left, middle), np.where(first, at_left, at_middle)
        right, at_right = np.where(first, middle, right), np.where(first, at_middle, at_right)
    return np.abs(at_right - at_left)


def _short(number: float) -> float:
    return float(f"{number:.8g}")
