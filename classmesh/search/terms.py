"""The terms by which passages are indexed and questions look for them."""

import re
import unicodedata
from contextlib import suppress
from functools import cache

import regex
import Stemmer

from classmesh.language import base_language

_CJK = r"\p{Han}\p{Hira}\p{Kana}\p{Hang}\p{Thai}ー"
_WORD = regex.compile(rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{_CJK}]]+", regex.V1)
_RUN = regex.compile(f"[{_CJK}]+")
# Accents, and Arabic's short vowels, which people leave out when they type.
_MARKS = re.compile("[\u0300-\u036f\u064b-\u0652\u0640]")
# Published English lists also drop "number", "point" and "system", which lessons are about.
_ENGLISH_STOPS = """
    a about actually after again all also am an and another any are aren as ask at be because been before
    being between both but by can cannot confused could couldn d did didn do does doesn doing don each else
    exactly explain for from get give go had has have he hello her here hey hi him his how i if in into is isn
    it its just know let like ll m many me mean means meant might more most much must my no not now of off
    ok okay on only or other our out please question re really s said say she should so some something sorry
    still such sure t talk teacher tell than thank thanks that the their them then there these they thing
    things think this those to too understand up us ve very want was wasn we were what when where which while
    who whom whose why will with wonder would yes you your
"""
_CHINESE_STOPS = re.compile(
    "为什么|為什麼|什么|什麼|怎么样|怎么|怎麼|怎样|如何|哪些|哪里|哪个|多少|是不是|能不能|可以|请问|老师|一下|一个|这个|那个"
    "|这些|这里|意思|解释|告诉|讲讲|明白|知道|谢谢|你好|我们|还是|没有|(?<!目)的|了(?!解)|[是吗嗎呢吧啊呀请我你它这那谁]"
)


class Terms:
    """One thread may use it at a time."""

    def __init__(self, language: str) -> None:
        base = base_language(language)
        self._stops = _stops(base)
        # Texts in languages without a stemmer quote English terms more than any others.
        self._stemmer = Stemmer.Stemmer("en")
        with suppress(KeyError):
            self._stemmer = Stemmer.Stemmer(base)

    def of_passage(self, text: str) -> list[str]:
        terms = self._stems(text := _folded(text))
        for run in [] if text.isascii() else _RUN.findall(text):
            terms += [*run, *_pairs(run)]
        return terms

    def of_query(self, text: str) -> tuple[set[str], int]:
        """Its terms, and about how many words they stand for."""
        stems = set(self._stems(text := _folded(text)))
        runs = _RUN.findall(_CHINESE_STOPS.sub(" ", text))
        # Without spaces, a word is found by its pairs of characters. One alone means little beside them.
        runs = [run for run in runs if len(run) > 1] or runs
        pairs = {pair for run in runs for pair in _pairs(run) or [run]}
        return stems | pairs, len(stems) + sum(max(1, len(run) // 2) for run in runs)

    def _stems(self, text: str) -> list[str]:
        stems = self._stemmer.stemWords([word for word in _WORD.findall(text) if word not in self._stops])
        return list(stems)


def _pairs(run: str) -> list[str]:
    return [run[at : at + 2] for at in range(len(run) - 1)]


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _MARKS.sub("", unicodedata.normalize("NFKD", text.casefold())))


@cache
def _stops(language: str) -> frozenset[str]:
    words = _ENGLISH_STOPS.split()
    if language not in ("en", "zh"):
        from stopwordsiso import stopwords

        # The long entries of these lists include words with real meaning.
        words += [_folded(word) for word in stopwords(language) if len(word) < 8]
    return frozenset(words)
