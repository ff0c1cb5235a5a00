"""Audio that lasts about as long as a text would take to say."""

import io
from functools import cache

import numpy as np
import soundfile

_RATE = 24000
_SECONDS_A_BYTE = 0.06
_FRAMES_A_SECOND = _RATE / 576


def hum(text: str, response_format: str = "mp3") -> bytes:
    """An MP3 file, or else a WAV file."""
    # A Chinese character is three bytes, and takes about as long to say as three letters.
    seconds = 0.3 + _SECONDS_A_BYTE * len(text.encode())
    if response_format != "mp3":
        return _encoded(seconds, format="WAV")
    frames = _mp3_frames()
    return b"".join(frames[n % len(frames)] for n in range(round(seconds * _FRAMES_A_SECOND)))


def _encoded(seconds: float, **options: object) -> bytes:
    file = io.BytesIO()
    tone = 0.05 * np.sin(2 * np.pi * 200 * np.arange(round(seconds * _RATE)) / _RATE)
    soundfile.write(file, tone, _RATE, **options)
    return file.getvalue()


@cache
def _mp3_frames() -> list[bytes]:
    """Encoded once and then repeated, so that the stand-in takes no CPU from what is being measured."""
    data = _encoded(2, format="MP3", bitrate_mode="CONSTANT", compression_level=0.75)
    length = data.index(data[:2], 4)
    # The first frame only states the file's length.
    return [data[start : start + length] for start in range(length, len(data), length)]
