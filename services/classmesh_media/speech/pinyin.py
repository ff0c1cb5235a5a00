"""Mandarin text as the phonemes of Piper's pinyin voices.

Piper's own converter needs transformers and a second download that ignores HF_ENDPOINT, and it drops
Latin letters, without which no formula can be followed.
"""

import re
import string

from piper.phonemize_chinese import PHONEME_TO_ID, PINYIN_INITIALS
from pypinyin import Style, lazy_pinyin
from unicode_rbnf import RbnfEngine

_LETTER_NAMES = (
    "ei1,bi4,xi1,di4,yi4,ai2 fu5,ji4,ei2 chi5,ai4,zhei4,kei4,ai2 le5,ai2 mu5,en1,ou1,pi4,ke1 you1,"
    "a4 er5,ai2 si5,ti4,you1,wei1,da2 bu5 liu5,ai2 ke4 si5,wai4,zei4"
)
_LETTERS = dict(zip(string.ascii_lowercase, _LETTER_NAMES.split(","), strict=True))
_SYLLABLE = re.compile(rf"({'|'.join(PINYIN_INITIALS)})?([a-z]+)([1-5])")
_NUMBER = re.compile(r"(\d{1,15}(?:,\d{3})*)(?:\.(\d+))?(?: ?([%％]))?")
_DIGITS = str.maketrans(string.digits, "零一二三四五六七八九")
_numbers = RbnfEngine.for_language("zh")


def pinyin_phonemes(text: str) -> list[list[str]]:
    """The phonemes of each sentence."""
    text = re.sub(r"(?<!\d)\d{4}(?= ?年)", lambda year: year.group().translate(_DIGITS), text)
    sentences = re.split("(?<=[。！？])", _NUMBER.sub(_number, text).replace(" ", ""))
    return [_sentence(each) for each in sentences if any(map(str.isalnum, each))]


def _number(match: re.Match[str]) -> str:
    whole, decimals, percent = match.groups("")
    words = _numbers.format_number(int(whole.replace(",", ""))).text
    return "百分之" * bool(percent) + words + "点" * bool(decimals) + decimals.translate(_DIGITS)


def _sentence(text: str) -> list[str]:
    phonemes = []
    for reading in lazy_pinyin(text, Style.TONE3, errors=" ".join, neutral_tone_with_five=True):
        for each in " ".join(_LETTERS.get(part.lower(), part) for part in reading.split()).split():
            if syllable := _SYLLABLE.fullmatch(each):
                initial, final, tone = syllable.groups("Ø")
                phonemes += [initial, final if final in PHONEME_TO_ID else "en", tone]
            elif each in PHONEME_TO_ID and not each.isalnum() and each not in "_^$":
                phonemes.append(each)
    return phonemes
