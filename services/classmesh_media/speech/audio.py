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
            if kind == "MP3" and not regex.search(b"Xing|Info", (frames := _untagged(data))[:64]):
                samples, promised = _streamed_mp3(frames, rate), 0
            else:
                samples = file.read(dtype="float32", always_2d=True)
    except (soundfile.SoundFileError, ValueError):
        raise cut_short() from None
    seconds, least_seconds = len(samples) / rate, max(least_seconds, promised / rate - 0.1)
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


def _untagged(mp3: bytes) -> bytes:
    if not mp3.startswith(b"ID3"):
        return mp3
    size = sum(byte << 7 * place for place, byte in enumerate(mp3[9:5:-1]))
    return mp3[10 + size :].lstrip(b"\0")


def _streamed_mp3(frames: bytes, rate: int) -> Samples:
    """Decodes an MP3 that does not state its length.

    libsndfile guesses the length from the first frame's bit rate and reads no further, which can lose
    much of a variable-rate stream. After a silent frame at the lowest rate, its guess is never too short.
    """
    size, length = (144 * 32000 // rate, 1152) if rate >= 32000 else (72 * 8000 // rate, 576)
    header = bytes([frames[0], frames[1] | 1, frames[2] & 0x0C | 0x10, frames[3]])
    samples: Samples
    samples, _ = soundfile.read(
        io.BytesIO(header.ljust(size, b"\0") + frames), dtype="float32", always_2d=True
    )
    return samples[length:]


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
