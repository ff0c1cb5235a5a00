"""Measures, checks, reshapes and encodes speech. All of it needs the CPU."""

import io

import numpy as np
import regex
import soundfile
from numpy.typing import NDArray

from classmesh.platform.errors import ClassmeshError, Code
from classmesh_media.speech.engine import Audio, Manner

Samples = NDArray[np.float32]

_MP3_RATES = (16000, 22050, 24000, 32000, 44100, 48000)
_SYLLABLE = regex.compile(r"[\p{Han}\p{Hira}\p{Kana}\p{Hang}]")
# About three times as fast as anyone speaks.
_MOST_LETTERS_A_SECOND = 40


def cut_short() -> ClassmeshError:
    message = "The voice service sent audio that was cut short or unreadable. Try again."
    return ClassmeshError(Code.UNAVAILABLE, "VOICE_CUT_SHORT", message)


def finished(data: bytes, text: str, change: Manner | None = None, *, least_seconds: float = 0) -> Audio:
    """An engine's audio as a clip. An MP3 that needs no change is kept as it came."""
    try:
        with soundfile.SoundFile(io.BytesIO(data)) as file:
            rate, kind, promised = file.samplerate, file.format, file.frames
            samples = file.read(dtype="float32", always_2d=True)
    except (soundfile.SoundFileError, ValueError):
        raise cut_short() from None
    seconds = len(samples) / rate
    # Without a Xing or Info header the promised length is only the decoder's estimate.
    if kind == "MP3" and regex.search(b"Xing|Info", data[:1024]):
        least_seconds = max(least_seconds, promised / rate - 0.1)
    # A WAV file states its size, unless it was streamed: then the size is 0 or huge.
    if kind == "WAV" and len(data) < int.from_bytes(data[4:8], "little") < 1 << 30:
        raise cut_short()
    letters = sum(map(str.isalnum, text)) + 2 * len(_SYLLABLE.findall(text))
    if not seconds or seconds < max(least_seconds, letters / _MOST_LETTERS_A_SECOND):
        raise cut_short()
    if change is None or change == Manner(change.speaker):
        return Audio(data, seconds) if kind == "MP3" else encoded(samples.mean(axis=1), rate)
    pitch = 2 ** (change.semitones / 12)
    slowed = stretched(samples.mean(axis=1), rate, pitch / change.speed)
    return encoded(resampled(slowed, 1 / pitch), rate, change.gain)


def encoded(samples: Samples, rate: int, gain: float = 1) -> Audio:
    if rate not in _MP3_RATES:
        samples, rate = resampled(samples, 24000 / rate), 24000
    # Louder speech is rounded off at its peaks, where clipping would crackle.
    samples = np.tanh(samples * gain) if gain > 1 else np.clip(samples * gain, -1, 1)
    mp3 = io.BytesIO()
    soundfile.write(mp3, samples, rate, format="MP3", bitrate_mode="VARIABLE", compression_level=0.6)
    return Audio(mp3.getvalue(), len(samples) / rate)


def resampled(samples: Samples, ratio: float) -> Samples:
    """`ratio` times as many samples, which at the same rate are that much longer and lower."""
    if ratio == 1:
        return samples
    # Lengths with small prime factors keep the transforms fast.
    blocks = -(-len(samples) // 1024)
    before, after = blocks * 1024, blocks * round(1024 * ratio)
    changed = np.fft.irfft(np.fft.rfft(samples, before), after) * (after / before)
    return changed[: round(len(samples) * after / before)].astype(np.float32)


def stretched(samples: Samples, rate: int, ratio: float) -> Samples:
    """`ratio` times as long at the same pitch, by overlapping pieces where their waves agree (WSOLA)."""
    if ratio == 1:
        return samples
    hop, reach = rate // 60, rate // 120
    length = round(len(samples) * ratio)
    source = np.pad(samples, (reach, 4 * hop + 2 * reach))
    window = np.hanning(2 * hop + 1)[:-1].astype(np.float32)
    result = np.zeros(length + 2 * hop, np.float32)
    follows = reach
    for at in range(0, length, hop):
        near = round(at / ratio)
        likeness = np.correlate(source[near : near + 2 * reach + hop], source[follows : follows + hop])
        start = near + int(likeness.argmax())
        result[at : at + 2 * hop] += source[start : start + 2 * hop] * window
        follows = start + hop
    return result[:length]
