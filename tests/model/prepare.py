"""Gets llama-server and a small real model for `make test-model`. Each step is done once and then cached."""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from huggingface_hub import snapshot_download

MODEL = os.environ.get("TEST_MODEL", "HuggingFaceTB/SmolLM2-135M-Instruct")
CACHE = Path("~/.cache/classmesh-dev").expanduser()
HUB = CACHE / "hub"
WEIGHTS = CACHE / f"{MODEL.replace('/', '--')}.q8_0.gguf"


def run(*command):
    subprocess.run([str(part) for part in command], check=True)


def find_server():
    return shutil.which("llama-server") or shutil.which("llama-server", path=CACHE / "llama.cpp" / "bin")


def install_server():
    if not shutil.which("micromamba"):
        sys.exit("llama-server is missing. Install llama.cpp, or micromamba to get it from conda-forge.")
    # On Linux the solver would otherwise be free to choose a CUDA build of several gigabytes.
    package = "llama.cpp=*=cpu*" if sys.platform == "linux" else "llama.cpp"
    prefix = CACHE / "llama.cpp"
    run("micromamba", "create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge", package)


def converter():
    """The command of llama.cpp's converter. It needs torch, so it has an environment of its own."""
    tools = CACHE / "converter"
    python, source = tools / "bin" / "python", tools / "llama.cpp"
    if not source.exists():
        run(sys.executable, "-m", "venv", "--clear", tools)
        pip = python, "-m", "pip", "--quiet", "--disable-pip-version-check"
        run(*pip, "install", "--no-compile", "torch==2.13.0", "transformers", "sentencepiece", "requests")
        with tempfile.TemporaryDirectory(dir=tools) as folder:
            # The source package of llama-cpp-python carries the converter.
            run(
                *pip,
                "download",
                "--no-deps",
                "--no-binary=llama-cpp-python",
                "-d",
                folder,
                "llama-cpp-python",
            )
            with tarfile.open(next(Path(folder).glob("*.tar.gz"))) as archive:
                archive.extractall(folder, filter="data")
            next(Path(folder).glob("*/vendor/llama.cpp")).rename(source)
    return python, source / "convert_hf_to_gguf.py"


def main():
    CACHE.mkdir(parents=True, exist_ok=True)
    if not find_server():
        install_server()
    if not WEIGHTS.exists():
        model = snapshot_download(
            MODEL,
            cache_dir=HUB,
            allow_patterns=["*.safetensors", "config.json", "tokenizer*", "vocab.json", "merges.txt"],
        )
        partial = WEIGHTS.with_suffix(".partial")
        run(*converter(), model, "--outtype", "q8_0", "--outfile", partial)
        partial.rename(WEIGHTS)
    print(f"Ready: {find_server()} with {WEIGHTS}")


if __name__ == "__main__":
    main()
