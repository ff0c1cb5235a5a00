"""Reads mhchem notation aloud."""

import re

from classmesh_action.words import Words

_ARROW = re.compile(r"(<=>>?|<<=>|<->|->|<-|→|⇌|(?<= )=(?= ))((?:\[[^\]]*\])*)")
_STATE = re.compile(r"\((?:s|l|g|aq)\)$")
_CHARGE = re.compile(r"(?:\^\{?(\d*)|(?<=.))([+-])\}?$")
_COUNT = re.compile(r"[\d/.]*")
_PART = re.compile(r"[A-Z][a-z]?(?![a-z])|\d+|[^\W\d_]+")


def read_chemistry(source: str, words: Words) -> str:
    said = []
    for piece in _ARROW.sub(r" \1 ", re.sub(r"\\[A-Za-z]+", "", source)).split():
        if piece in ("->", "<-", "→", "="):
            said.append(words.say("yields"))
        elif _ARROW.fullmatch(piece):
            said.append(words.say("⇌"))
        elif piece == "+":
            said.append(words.say("+"))
        elif piece not in ("^", "v"):
            said.append(read_substance(piece, words))
    return " ".join(said)


def read_substance(formula: str, words: Words) -> str:
    """Such as "6CO2", "SO4^2-" or "NaCl(aq)"."""
    after = []
    if state := _STATE.search(formula):
        formula = formula[: state.start()]
        after.append(words.say(state.group()))
    if charge := _CHARGE.search(formula):
        formula = formula[: charge.start()]
        after.insert(0, words.say(f"charge{charge.group(2)}", charge.group(1) or ""))
    formula = re.sub("[_{}]", "", formula)
    name = _COUNT.sub("", formula, count=1)
    # Symbols are spelled, or a voice would say "nah" for sodium.
    spelled = [
        " ".join(part.upper()) if part.istitle() and len(part) < 3 else part for part in _PART.findall(name)
    ]
    known = None if charge else words.substance(name)
    return " ".join([formula.removesuffix(name), known or " ".join(spelled), *after]).strip()
