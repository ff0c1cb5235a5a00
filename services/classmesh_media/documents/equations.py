"""Word's equations (Office Math) as LaTeX."""

import re
from typing import Any

_M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
# Each construction that is only an arrangement of its children.
_FORMS = {
    "f": (r"\frac{{{}}}{{{}}}", "num", "den"),
    "sSup": ("{{{}}}^{{{}}}", "e", "sup"),
    "sSub": ("{{{}}}_{{{}}}", "e", "sub"),
    "sSubSup": ("{{{}}}_{{{}}}^{{{}}}", "e", "sub", "sup"),
    "sPre": ("{{}}_{{{}}}^{{{}}}{}", "sub", "sup", "e"),
    "limLow": (r"\underset{{{}}}{{{}}}", "lim", "e"),
    "limUpp": (r"\overset{{{}}}{{{}}}", "lim", "e"),
    "func": ("{} {}", "fName", "e"),
    "bar": (r"\overline{{{}}}", "e"),
    "borderBox": (r"\boxed{{{}}}", "e"),
}
_LARGE = {
    "∑": "sum",
    "∏": "prod",
    "∫": "int",
    "∬": "iint",
    "∭": "iiint",
    "∮": "oint",
    "⋃": "bigcup",
    "⋂": "bigcap",
}
_ACCENTS = {
    "\u0303": "tilde",
    "\u0304": "bar",
    "\u0305": "bar",
    "\u0307": "dot",
    "\u0308": "ddot",
    "\u20d7": "vec",
}
_FUNCTION = re.compile(r"(?:arc)?(?:sin|cos|tan)|(?:sin|cos|tan)h|cot|sec|csc|log|ln|exp|lim|max|min|det")


def latex_of(element: Any) -> str:
    if element is None:
        return ""
    kind = str(element.tag).removeprefix(_M)

    def part(name: str) -> str:
        return latex_of(element.find(_M + name))

    def every(name: str) -> list[str]:
        return [latex_of(each) for each in element.findall(_M + name)]

    def setting(name: str, default: str) -> str:
        found = element.find(f"{_M}{kind}Pr/{_M}{name}")
        return default if found is None else str(found.get(f"{_M}val", default))

    match kind:
        case "r":
            return _run("".join(each.text or "" for each in element.iter(f"{_M}t")))
        case "f" if setting("type", "") == "noBar":
            return rf"{{{part('num')} \atop {part('den')}}}"
        case "rad":
            return rf"\sqrt[{part('deg')}]{{{part('e')}}}".replace(r"\sqrt[]", r"\sqrt")
        case "nary":
            sign = setting("chr", "∫")
            limits = "".join(
                f"{mark}{{{each}}}" for mark, each in (("_", part("sub")), ("^", part("sup"))) if each
            )
            return "{}{} {}".format(f"\\{_LARGE[sign]}" if sign in _LARGE else sign, limits, part("e"))
        case "d":
            inside = setting("sepChr", "|").join(every("e"))
            return _run(setting("begChr", "(")) + inside + _run(setting("endChr", ")"))
        case "acc":
            return rf"\{_ACCENTS.get(setting('chr', ''), 'hat')}{{{part('e')}}}"
        case "groupChr":
            return rf"\{'overbrace' if setting('pos', '') == 'top' else 'underbrace'}{{{part('e')}}}"
        case "m" | "eqArr":
            return r"\begin{matrix}" + r" \\ ".join(every("mr" if kind == "m" else "e")) + r"\end{matrix}"
        case "mr":
            return " & ".join(every("e"))
    if kind in _FORMS:
        form, *names = _FORMS[kind]
        return re.sub(r"^\{(\w)\}(?=[_^])", r"\1", form.format(*map(part, names)))
    return "" if kind.endswith(("Pr", "}del")) else "".join(map(latex_of, element))


def _run(text: str) -> str:
    if _FUNCTION.fullmatch(text):
        return f"\\{text} "
    escaped = re.sub(r"[{}%#$]", r"\\\g<0>", text.replace("\\", "∖"))
    return rf"\text{{{escaped}}}" if re.search(r"[^\W\d]{2}\s+[^\W\d]{2}", text) else escaped
