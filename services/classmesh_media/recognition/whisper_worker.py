"""Runs Whisper on ONNX Runtime, with greedy decoding. Only a worker process imports this."""

import io
import json
import os
import re
import threading
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile
from opencc import OpenCC
from tokenizers import Tokenizer

from classmesh.platform.errors import ClassmeshError, Code
from classmesh_media.recognition.engine import LONGEST_S, RATE, code_of
from classmesh_media.speech.audio import Samples

_WINDOW, _HOP, _BANDS = 400, 160, 80
# Twice what fast speech needs. A reply that gets there is a loop.
_MOST_TOKENS_A_SECOND = 14
_TRADITIONAL = re.compile(r"(?i)^yue|[-_](hant|tw|hk|mo)\b")

_loading = threading.Lock()


def load(folder: Path) -> bytes:
    _loaded(folder)
    return b""


def transcribe(folder: Path, wav: bytes, language: str) -> bytes:
    samples, _ = soundfile.read(io.BytesIO(wav), dtype="float32")
    text = _loaded(folder).transcribe(samples, language)
    if code_of(language) == "zh":
        # Whisper picks either script. A prompt would steer it, but leaks into what it writes.
        text = _converter("s2t" if _TRADITIONAL.search(language) else "t2s").convert(text)
    return text.encode()


_converter = cache(OpenCC)


def _loaded(folder: Path) -> "Whisper":
    with _loading:
        return _whisper(folder)


@cache
def _whisper(folder: Path) -> "Whisper":
    try:
        return Whisper(folder)
    except Exception as error:
        raise ClassmeshError(Code.DATA_LOSS, "RECOGNITION_DAMAGED", "The model cannot be loaded.") from error


class Whisper:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(os.cpu_count() or 1, 4)
        # Spinning threads would take the cores from the voice.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Otherwise the table of embeddings is unpacked again for every token, which takes five times as long.
        options.add_session_config_entry("session.disable_quant_qdq", "1")
        self._encoder, self._decoder = (
            onnxruntime.InferenceSession(str(folder / name), options, providers=["CPUExecutionProvider"])
            for name in ("encoder_model_quantized.onnx", "decoder_model_merged_quantized.onnx")
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._config = json.loads((folder / "generation_config.json").read_bytes())
        self._past = [each for each in self._decoder.get_inputs() if each.name.startswith("past_key_values.")]

    def transcribe(self, samples: Samples, language: str) -> str:
        (heard,) = self._encoder.run(None, {"input_features": _log_mel(samples)[None]})
        config, languages = self._config, self._config["lang_to_id"]
        start, end = config["decoder_start_token_id"], config["eos_token_id"]
        spoken = languages.get(f"<|{code_of(language)}|>")
        if spoken is None:
            scores = self._step([start], heard, {})
            spoken = max(languages.values(), key=lambda token: scores[token])
        tokens = [start, spoken, config["task_to_id"]["transcribe"], config["no_timestamps_token_id"]]

        past: dict[str, Samples] = {}
        written: list[int] = []
        for _ in range(10 + len(samples) * _MOST_TOKENS_A_SECOND // RATE):
            scores = self._step(tokens, heard, past)
            # These are brackets and notes, as in "[Music]", and the markers that come after the end.
            scores[config["suppress_tokens"]] = scores[end + 1 :] = -np.inf
            if (token := int(scores.argmax())) == end:
                break
            written += (tokens := [token])
        text: str = self._tokenizer.decode(written)
        # A phrase that comes five times running is a loop, unless it is part of a number.
        return re.sub(r"(\D{2,60}?)\1{4,}.*", r"\1", text)

    def _step(self, tokens: list[int], heard: Samples, past: dict[str, Samples]) -> Samples:
        """The scores of the next token. `past` is updated with what the decoder has worked out so far."""
        resuming = bool(past)
        if not resuming:
            past |= {e.name: np.zeros((1, e.shape[1], 0, e.shape[3]), np.float32) for e in self._past}
        inputs = {"input_ids": [tokens], "encoder_hidden_states": heard, "use_cache_branch": [resuming]}
        logits, *present = self._decoder.run(None, {k: np.asarray(v) for k, v in inputs.items()} | past)
        for each, value in zip(self._past, present, strict=True):
            # What depends only on the audio is given once.
            if not resuming or ".decoder." in each.name:
                past[each.name] = value
        scores: Samples = logits[0, -1]
        return scores


def _log_mel(samples: Samples) -> Samples:
    """The spectrogram that Whisper was trained on, always of 30 seconds."""
    length = LONGEST_S * RATE
    padded = np.pad(np.pad(samples[:length], (0, max(0, length - len(samples)))), _WINDOW // 2, "reflect")
    frames = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[:length:_HOP]
    power = np.abs(np.fft.rfft(frames * np.hanning(_WINDOW + 1)[:-1].astype(np.float32))) ** 2
    levels = np.log10(np.maximum(_mel_filters() @ power.T, 1e-10))
    scaled: Samples = ((np.maximum(levels, levels.max() - 8) + 4) / 4).astype(np.float32)
    return scaled


@cache
def _mel_filters() -> Samples:
    """Triangles of equal area on Slaney's scale, which is linear to 1 kHz (15 mels) and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, _BANDS + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * step))
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    corners = np.lib.stride_tricks.sliding_window_view(edges, 3)
    return np.array([np.interp(hertz, at, [0, 2 / (at[2] - at[0]), 0]) for at in corners], np.float32)
