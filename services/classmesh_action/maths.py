"""Reads LaTeX aloud."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from classmesh_action.chemistry import read_chemistry
from classmesh_action.words import Words

_FRACTIONS = ("frac", "dfrac", "tfrac", "cfrac")
_PROSE = ("text", "textbf", "textit", "textrm", "mbox", "operatorname", "pu")
_STYLES = ("mathrm", "mathbf", "mathit", "mathbb", "mathcal", "mathsf", "boldsymbol", "boxed", "cancel")
_ACCENTS = {"vec": "vec", "overrightarrow": "vec", "bar": "bar", "overline": "bar", "hat": "hat"}
_SILENT = {"left", "right", "big", "Big", "bigg", "Bigg", "displaystyle", "limits", "quad", "qquad", "hline"}
_LAST_ARGUMENT = ("textcolor", "overset", "underset")
_UNSAID = ("color", "label", "tag", "hspace", "phantom")
_MACROS = {"le": "≤", "ge": "≥", "ne": "≠", "lt": "<", "gt": ">", "to": "→", "implies": "⇒", "iff": "⇔"}
_MACROS |= {"mid": "∣", "lvert": "|", "rvert": "|", "degree": "°", "triangle": "△", "\\": ";", "%": "%"}
_MACROS |= {"square": "□", "Box": "□"}
_SAME = {"·": "×", "⋅": "×", "*": "×", "∗": "×", "−": "-", "⟶": "→", "⟹": "⇒", "⊆": "⊂", "∘": "°", "′": "'"}
_SAME |= {"⋯": "…", "ϵ": "ε", "ϕ": "φ", "[": "(", "]": ")", "⩽": "≤", "⩾": "≥"}
_OPERATORS = set("+-=<>≤≥≠≈≡×÷/±→⇒⇔∈∪∩,;")
_LARGE = ("∑", "∏", "∫", "lim")
_FUNCTIONS = {"f", "g", "h", "P", "sin", "cos", "tan", "log", "exp", "max", "min"}
_CHARACTER = re.compile(r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?|[^\W\da-zA-Z_\u0370-\u03ff]+|\.\.\.|\S")

_context = latexwalker.get_default_latex_context_db()
_context.add_context_category(
    "speech",
    macros=[MacroSpec(name, "{{") for name in (*_FRACTIONS, "binom", *_LAST_ARGUMENT)]
    + [MacroSpec(name, "{") for name in (*_PROSE, *_STYLES, *_ACCENTS, *_UNSAID, "ce")],
    environments=[EnvironmentSpec("array", "{")],
    prepend=True,
)
_characters = latex2text.get_default_latex_context_db()


@dataclass(frozen=True)
class _Term:
    said: str
    # The symbol that it was written as, if it is a single one.
    symbol: str = ""
    # Holds an operator, so a listener needs to hear where it ends.
    compound: bool = False


def read_maths(latex: str, words: Words) -> str:
    try:
        walker = latexwalker.LatexWalker(latex.replace("{,}", ","), _context, tolerant_parsing=True)
        return re.sub(r"[\\{}]", "", _Reader(words).read(walker.get_latex_nodes()[0]).said)
    except (latexwalker.LatexWalkerError, RecursionError):
        return " ".join(re.findall(r"[^\W_]+", latex))


def _character(macro: str) -> str:
    """The character that a macro such as "times" prints, if it prints just one."""
    printed = getattr(_characters.get_macro_spec(macro), "simplify_repl", None)
    return printed.strip() if isinstance(printed, str) and len(printed) == 1 else ""


class _Reader:
    def __init__(self, words: Words) -> None:
        self._words = words
        self._say = words.say

    def read(self, nodes: Iterable[Any]) -> _Term:
        return self._phrase([term for node in nodes if node for term in self._terms(node)])

    def _symbol(self, symbol: str) -> _Term:
        symbol = _SAME.get(symbol, symbol)
        if symbol in _LARGE:
            return _Term(self._say(symbol, ""), symbol)
        return _Term(self._say("|" if symbol == "∣" else symbol), symbol)

    def _terms(self, node: Any) -> Iterator[_Term]:
        if isinstance(node, latexwalker.LatexCharsNode):
            yield from (self._symbol(each.replace("...", "…")) for each in _CHARACTER.findall(node.chars))
        elif isinstance(node, latexwalker.LatexMacroNode):
            if term := self._macro(node.macroname, node.nodeargd.argnlist if node.nodeargd else []):
                yield term
        elif isinstance(node, latexwalker.LatexSpecialsNode):
            yield from (self._symbol("'") for mark in node.specials_chars if mark == "'")
        elif hasattr(node, "nodelist"):
            yield self.read(node.nodelist)

    def _macro(self, name: str, arguments: list[Any]) -> _Term | None:
        written = [each for each in arguments if each]
        if name == "ce" and written:
            return _Term(read_chemistry(written[0].latex_verbatim()[1:-1], self._words))
        if name in _PROSE:
            return _Term(
                re.sub(r"\\[A-Za-z]*|[{}$~]", " ", "".join(each.latex_verbatim() for each in written))
            )
        if name in _SILENT or name in _UNSAID:
            return None
        parts = [self.read([each]) for each in written]
        if name == "sqrt" and parts:
            inside = parts[-1].said + "," * parts[-1].compound
            if len(parts) == 1:
                return _Term(f"{self._say('√')} {inside}")
            degree = parts[0].said
            return _Term(
                self._say("cube root", inside) if degree == "3" else self._say("root", degree, inside)
            )
        if len(parts) == 2 and name in (*_FRACTIONS, "binom"):
            top, bottom = parts
            if name == "binom" or top.compound or bottom.compound:
                return _Term(self._say(name if name == "binom" else "long fraction", top.said, bottom.said))
            numeric = top.symbol.isdecimal() and bottom.symbol.isdecimal()
            return _Term(self._words.fraction(top.said, bottom.said), "½" * numeric)
        if parts:
            return _Term(self._say(_ACCENTS[name], parts[0].said)) if name in _ACCENTS else parts[-1]
        symbol = _MACROS.get(name) or _character(name)
        if name.isalpha() and (not symbol or name in _FUNCTIONS):
            symbol = name
        return self._symbol(unicodedata.normalize("NFC", symbol)) if symbol.strip("{}") else None

    def _phrase(self, terms: list[_Term]) -> _Term:
        terms = self._scripts(self._brackets(terms))
        if len(terms) == 1:
            return terms[0]
        said = []
        for before, term in zip([_Term("", ","), *terms], terms, strict=False):
            if term.symbol == "-" and before.symbol in _OPERATORS:
                said.append(self._say("negative"))
            elif term.symbol == "½" and before.symbol.isdecimal():
                said += [self._say("mixed"), term.said]
            elif term.symbol in ("C", "F") and before.said.endswith(degrees := self._say("°")):
                said[-1] = said[-1].removesuffix(degrees) + self._say("℃" if term.symbol == "C" else "℉")
            else:
                said.append(term.said)
        return _Term(" ".join(said), compound=any(term.symbol in _OPERATORS for term in terms[1:]))

    def _brackets(self, terms: list[_Term]) -> list[_Term]:
        """Makes one term of each pair of brackets or bars."""
        done: list[_Term] = []
        opened: list[int] = []
        for term in terms:
            if term.symbol == ")":
                # A bar left open inside brackets is the "given" of a probability.
                while opened and done[opened[-1]].symbol == "|":
                    done[opened.pop()] = self._symbol("∣")
            if opened and (done[opened[-1]].symbol, term.symbol) in (("(", ")"), ("|", "|")):
                start = opened.pop()
                inside = self._phrase(done[start + 1 :])
                pair = any(each.symbol == "," for each in done[start:])
                del done[start:]
                if term.symbol == "|":
                    done.append(_Term(self._say("absolute", inside.said)))
                elif done and done[-1].symbol in _FUNCTIONS:
                    done[-1] = _Term(self._say("call", done[-1].said, inside.said + "," * inside.compound))
                else:
                    bracketed = inside.compound and not pair
                    done.append(_Term(self._say("brackets", inside.said) if bracketed else inside.said))
            else:
                opened += [len(done)] * (term.symbol in ("(", "|"))
                done.append(term)
        return [term for term in done if term.symbol not in ("(", ")", "{", "}", "$")]

    def _scripts(self, terms: list[_Term]) -> list[_Term]:
        """Joins each term to its subscript and its power."""
        done: list[_Term] = []
        waiting = terms[::-1]
        while waiting:
            base = _Term("") if waiting[-1].symbol in ("^", "_") else waiting.pop()
            scripts: dict[str, _Term] = {}
            while waiting and waiting[-1].symbol in ("^", "_"):
                mark = waiting.pop().symbol
                if waiting:
                    scripts[mark] = waiting.pop()
            if waiting and waiting[-1].symbol == "%":
                waiting.pop()
                base = _Term(self._say("percent", base.said))
            done.append(_Term(self._scripted(base, scripts.get("_"), scripts.get("^"))) if scripts else base)
        return done

    def _scripted(self, base: _Term, below: _Term | None, above: _Term | None) -> str:
        if base.symbol in _LARGE:
            low, arrow, goal = (below.said if below else "").partition(f" {self._say('→')} ")
            if arrow and base.symbol == "lim":
                return self._say("lim", self._say("approach", low, goal))
            bounds = self._say("range", low, above.said) if above else self._say("across", low)
            return self._say(base.symbol, bounds)
        said = base.said
        if below and base.symbol == "log":
            said = self._say("base", below.said)
        elif below:
            # "x one" and "H two O", but "x sub i".
            plain = below.symbol.isdecimal()
            said = f"{said} {below.said}" if plain else self._say("subscript", said, below.said)
        if not above:
            return said
        if above.symbol in ("2", "3"):
            return self._say("square" if above.symbol == "2" else "cube", said)
        if above.symbol in ("°", "'"):
            return f"{said} {above.said}"
        return self._say("power", said, above.said + "," * above.compound)
