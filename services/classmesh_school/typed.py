"""Join codes and names, as children type them. Pure."""

import itertools
import re
import unicodedata
from collections.abc import Iterable

from classmesh.platform.errors import invalid

CODE_DIGITS = 8
LONGEST_NAME = 40

_LOOKALIKES = str.maketrans("oil", "011")
# Persian and several Indian scripts are spelled with these. Other invisible characters only disguise a name.
_JOINERS = "\u200c\u200d"


def code_in(typed: str) -> str:
    """The digits of a code or of its link, in any script and with any spacing."""
    text = unicodedata.normalize("NFKC", typed[:300]).casefold().rpartition("/join")[2].translate(_LOOKALIKES)
    kept = [each for each in text if each.isalnum()]
    if len(kept) != CODE_DIGITS or not all(map(str.isdecimal, kept)):
        raise invalid("BAD_CODE", f"A class code has {CODE_DIGITS} digits. Check the one on the screen.")
    return "".join(str(int(each)) for each in kept)


def name_in(typed: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", typed[:1000]).split())
    name = "".join(c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf"))
    name = " ".join(name.split())
    if not any(map(str.isalnum, name)):
        raise invalid("NAME_EMPTY", "Type your name.")
    if len(name) > LONGEST_NAME:
        raise invalid("NAME_TOO_LONG", f"A name can have at most {LONGEST_NAME} characters.")
    return name


def told_apart(name: str, taken: Iterable[str]) -> str:
    """The name, with a number if it looks like one that is taken."""
    looks = set(map(_look, taken))
    numbered = (f"{name} ({number})" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if _look(each) not in looks)


def answers_to(given: str, typed: str) -> bool:
    """Whether a guest who was given one name could have typed the other."""
    return _look(typed) in (_look(given), _look(re.sub(r" \(\d+\)$", "", given)))


def _look(name: str) -> str:
    return re.sub(rf"[\s{_JOINERS}]", "", unicodedata.normalize("NFKC", name).casefold())
