r"""Reads a JSON string in which a model may have written LaTeX with single backslashes.

To JSON, "\frac" is a form feed and "rac", and "\sqrt" is an error. Form feeds, backspaces and lone
carriage returns are never meant, so only \n and \t leave any doubt: "\nu" is a Greek letter in a
formula, and a new line that starts with "u" in a program.
"""

import json
import re

_COMMANDS = re.compile(
    r"n(abla|eq|otin|leq?|geq?|mid|less|gtr|sim|cong|equiv|parallel|exists|subseteq|supseteq|ewline|atural"
    r"|[ew]arrow|[lL]eft(right)?arrow|[rR]ightarrow|onumber|olimits)"
    r"|t(imes|heta|anh|ilde|frac|binom|herefore|riangle(q|left|right|down)?|hinspace|hicksim"
    r"|woheadrightarrow|ext(bf|it|rm|sf|tt|style|color|normal|degree|su(per|b)script))"
)
# Commands that could as well be the start of a line, or a word after a tab.
_DOUBTFUL = re.compile(r"n(u|e|i|eg|ot)|t(o|op|an|au|ag|ext|t|iny)")
# An escape with its letters, or a mark that opens or closes maths or code.
_TOKEN = re.compile(r"\\(?:u[0-9a-fA-F]{4}|[a-zA-Z]+|.)|\$+|```", re.DOTALL)
_ESCAPED_COMMAND = re.compile(r"\\\\[a-zA-Z]")
_BARE_COMMAND = re.compile(r"(?<!\\)\\(?:[ac-mo-qsv-zA-Z]|[br][a-z])[a-zA-Z]")
_FORMULA_KEYS = {"latex", "tex", "formula", "math", "equation"}
_CODE_KEYS = {"code", "source"}


def read_string(body: str, key: str = "") -> str:
    """The text that was meant by what stands between a string's quotes. `key` names its field."""
    mended = _mended(body, key) if "\\" in body else body
    text: str = json.loads(f'"{mended}"', strict=False)
    # Half a surrogate pair cannot be encoded, and PostgreSQL stores no NUL.
    return text.encode(errors="ignore").decode().replace("\0", "")


def _mended(body: str, key: str) -> str:
    bare = key not in _CODE_KEYS and bool(_BARE_COMMAND.search(body))
    keeps_row_breaks = bare and not _ESCAPED_COMMAND.search(body)
    formula = key in _FORMULA_KEYS or (bare and "$" not in body)
    last_dollar = body.rfind("$")
    in_maths, in_code = False, key in _CODE_KEYS

    def is_command(word: str, start: int, end: int) -> bool:
        if in_code:
            return False
        if word[0] == "r":
            return len(word) > 1
        if _COMMANDS.fullmatch(word):
            return True
        if not _DOUBTFUL.fullmatch(word):
            return False
        if formula or (in_maths and end <= last_dollar):
            return True
        if word[0] == "t":
            return not body.endswith(("\\n", "\\t", "\n"), 0, start)
        # Lines seldom end in a space or an operator, or hold only these letters.
        return start == 0 or body[start - 1] in " =+-*/(^_" or body[end : end + 1] in ("", "_", "^", "}")

    def mend(token: re.Match[str]) -> str:
        nonlocal in_maths, in_code
        text, word = token[0], token[0][1:]
        if text == "```":
            in_code = key in _CODE_KEYS or not in_code
        elif text[0] == "$":
            in_maths = not in_maths and not in_code
        elif word == "'":
            return word
        elif word == "\\":
            return text * 2 if keeps_row_breaks and not in_code else text
        elif word[0] in "nrt":
            if is_command(word, *token.span()):
                return "\\" + text
            # A price opens no formula that outlasts its line.
            in_maths = in_maths and (word[0] != "n" or "$$" in body)
        elif word not in '"/' and not re.fullmatch("u[0-9a-fA-F]{4}", word):
            return "\\" + text
        return text

    return _TOKEN.sub(mend, body)
