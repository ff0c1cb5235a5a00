"""Audio that lasts about as long as a text would take to say."""

import io
import math
import struct
import wave

_RATE = 16000
_SECONDS_A_CHARACTER = 0.06
# One cycle of a quiet 200 Hz hum.
_CYCLE = b"".join(struct.pack("<h", round(1500 * math.sin(math.tau * n / 80))) for n in range(80))


def hum(text: str) -> bytes:
    """A WAV file."""
    # A Chinese character is three bytes, and takes about as long to say as three letters.
    seconds = 0.2 + _SECONDS_A_CHARACTER * len(text.encode())
    file = io.BytesIO()
    with wave.open(file, "wb") as audio:
        audio.setparams((1, 2, _RATE, 0, "NONE", ""))
        audio.writeframes(_CYCLE * round(seconds * _RATE / 80))
    return file.getvalue()
