"""Turns a caption into the words that a voice should say."""

import re
import unicodedata

import regex

from classmesh_action.chemistry import read_substance
from classmesh_action.maths import read_maths
from classmesh_action.words import Words

_SPAN = re.compile(
    r"`(?P<code>[^`]+)`|\$\$(?P<display>[^$]+)\$\$|(?<!\\)\$(?!\s)(?P<inline>(?:\\\$|[^$])*?[^$\s\\])\$(?!\d)"
    r"|\\\((?P<round>.+?)\\\)|\\\[(?P<square>.+?)\\\]|(?P<bare>\\ce\{(?:[^{}]|\{[^{}]*\})*\})"
)
_EMOJI = regex.compile(
    r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\ufe0f\u20e3\U000e0020-\U000e007f]"
    r"\u200d?|\p{Cc}"
)
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()\s]*\)")
_LEAD = re.compile(r"^\s*(?:#{1,6}|[-*•>])\s+")
_MARKUP = re.compile(r"[*`]|~~|</?(?:b|i|u|em|strong|br|sub|sup) ?/?>|\[\[|\]\]|\\(?=[$%&#_*])")
_TIMES = re.compile(r"(?<=\d)\*(?=\d)|(?<=\w) \* (?=\w)")
_SUBSTANCE = re.compile(r"(?<![A-Za-z\d])\d*(?:[A-Z][a-z]?)+[₀-₉]+(?:[A-Z][a-z]?[₀-₉]*)*")
_POWER = re.compile(r"[⁻⁰¹²³⁴-⁹ⁿ]+|(?<=[\w)])\^-?(?:\d+|[a-z]\b)")
_SIGN = re.compile(r"°[CF]|[×÷±≈≠≤≥→⇒⇌∞√∠℃℉=]|(?<=[\w)] )[+<>](?= )|(?<=\d)[+<>°]")
_GREEK = re.compile(r"(?<![\u0370-\u03ff])[α-ωΔΩ](?![\u0370-\u03ff])")
_HAN_GAP = regex.compile(r"(?<=[\p{Han}，。：；！？、]) (?=[\p{Han}，。：；！？、])")


def spoken(caption: str, language: str) -> str:
    """Empty when there is nothing to say."""
    words = Words(language)
    caption = _LINK.sub(r"\1", _LEAD.sub("", caption))
    said, at = [], 0
    for span in _SPAN.finditer(caption):
        inside = span.group(span.lastgroup or 0)
        reading = _signs(inside, words) if span.lastgroup == "code" else read_maths(inside, words)
        said += [_prose(caption[at : span.start()], words, language), f" {reading} "]
        at = span.end()
    said.append(_prose(caption[at:], words, language))
    text = _HAN_GAP.sub("", " ".join(_EMOJI.sub(" ", "".join(said)).replace("_", " ").split()))
    text = re.sub(r"[,，]+ ?(?=[,.;:!?，。；！？]|$)", "", re.sub(r" (?=[,.;:!?，。；！？](?!\d))", "", text))
    return text if any(character.isalnum() for character in text) else ""


def _prose(text: str, words: Words, language: str) -> str:
    text = _MARKUP.sub("", _TIMES.sub("×", text))
    text = _SUBSTANCE.sub(lambda each: f" {read_substance(_plain(each.group()), words)} ", text)
    if not language.startswith("el"):
        text = _GREEK.sub(lambda each: f" {words.say(each.group())} ", text)
    return _signs(text, words)


def _signs(text: str, words: Words) -> str:
    text = _POWER.sub(
        lambda each: f" {read_maths('^{' + _plain(each.group()).lstrip('^') + '}', words)} ", text
    )
    text = re.sub("==+", "=", text.replace("<=", "≤").replace(">=", "≥").replace("!=", "≠"))
    degrees = {"°C": "℃", "°F": "℉"}
    return _SIGN.sub(lambda each: f" {words.say(degrees.get(each.group(), each.group()))} ", text)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)
