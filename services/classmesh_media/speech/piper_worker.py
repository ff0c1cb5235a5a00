"""Runs Piper. Only a worker process imports this."""

import ctypes
import json
import logging
import re
import struct
import threading
from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig
from piper.config import PhonemeType

from classmesh.platform.errors import ClassmeshError, Code
from classmesh_media.speech.audio import encoded, resampled
from classmesh_media.speech.engine import Manner, unavailable

_PAUSE_S = 0.15
# No phoneme gets shorter than a frame, so speech changes its length by less than the scale asks.
_OVERSHOOT = 1.25
# Leaves room for a louder voice.
_PEAK = 0.8
_PRICE = re.compile(r"([$£€])(\d+(?:,\d{3})*(?:\.\d+)?)( (?:thousand|million|billion|trillion)|[万亿]*)")
_CURRENCIES = {
    "en": {"$": "dollar", "£": "pound", "€": "euro"},
    "zh": {"$": "美元", "£": "英镑", "€": "欧元"},
}

_loading = threading.Lock()
# Its warnings quote the text.
logging.getLogger("piper").setLevel(logging.ERROR)


def say(model: Path, text: str, manner: Manner) -> bytes:
    """The length in seconds, then the MP3."""
    with _loading:
        voice = _voice(model)
    pitch, rate = 2 ** (manner.semitones / 12), voice.config.sample_rate
    _, _, speaker = manner.speaker.id.partition("#")
    # Spoken slowly and then played fast, a voice is higher at its usual pace.
    config = SynthesisConfig(
        speaker_id=int(speaker) if speaker else None,
        length_scale=voice.config.length_scale * (pitch / manner.speed) ** _OVERSHOOT,
    )
    pieces = []
    for phonemes in filter(None, _phonemes(voice, prices_in_words(text, model.name[:2]))):
        sentence = np.asarray(voice.phoneme_ids_to_audio(voice.phonemes_to_ids(phonemes), config))
        pieces += [sentence * _PEAK / max(np.abs(sentence).max(), 0.01), np.zeros(int(rate * _PAUSE_S))]
    if not pieces:
        raise unavailable("The local voice of this language cannot read that text.")
    audio = encoded(resampled(np.concatenate(pieces, dtype=np.float32), 1 / pitch), rate, manner.gain)
    # glibc would keep the hundreds of megabytes that a long sentence needed.
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
    return struct.pack("!d", audio.seconds) + audio.mp3


def prices_in_words(text: str, language: str) -> str:
    """Piper would read "$5" as "dollar five"."""

    def reading(price: re.Match[str]) -> str:
        sign, amount = price[1], price[2] + price[3]
        plural = "s" if language == "en" and amount != "1" else ""
        return f"{amount} {_CURRENCIES.get(language, {}).get(sign, sign)}{plural}"

    return _PRICE.sub(reading, text)


def _phonemes(voice: PiperVoice, text: str) -> list[list[str]]:
    if voice.config.phoneme_type == PhonemeType.PINYIN:
        from classmesh_media.speech.pinyin import pinyin_phonemes

        return pinyin_phonemes(text)
    # Piper takes double brackets for raw phonemes.
    return voice.phonemize(text.replace("[[", "["))


@lru_cache(maxsize=3)
def _voice(model: Path) -> PiperVoice:
    options = onnxruntime.SessionOptions()
    # The caller's thread does all the work, so its priority holds, and memory goes back after each sentence.
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    try:
        config = PiperConfig.from_dict(json.loads(model.with_suffix(".onnx.json").read_bytes()))
        session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
    except Exception as error:
        raise ClassmeshError(Code.DATA_LOSS, "VOICE_DAMAGED", "The voice cannot be loaded.") from error
    return PiperVoice(session, config)
