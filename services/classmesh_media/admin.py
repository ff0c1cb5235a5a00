"""What the operator's commands need of the media service."""

import os
from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from classmesh.language import language_name
from classmesh.platform.errors import DOWNLOAD_ADVICE, ClassmeshError, Code, invalid
from classmesh.platform.findings import Finding, fault, fine, warning
from classmesh.platform.settings import Settings
from classmesh.platform.tasks import Tasks
from classmesh_media.downloads import Downloads
from classmesh_media.recognition.local import MODEL, recognition_downloads
from classmesh_media.speech.local import voice_downloads
from classmesh_media.speech.local_voices import local_speakers, model_of

# Playing an example makes clips, which can be made again.
FOUNDING_COLUMNS = {"clips": "school_id"}


async def fetch_models(
    cache: Path, languages: Sequence[str], every_voice: bool, warn: Callable[[str], None]
) -> list[Path]:
    """Downloads each language's voices and the recognition model, and returns their files."""
    for language in languages:
        if not local_speakers(language):
            raise invalid(
                "NO_LOCAL_VOICE", f'There is no local voice for "{language}". Use codes such as en.'
            )
    tasks, files = Tasks(), list[Path]()
    voices, recognition = voice_downloads(cache, tasks), recognition_downloads(cache, tasks)

    async def got(downloads: Downloads, model: str) -> bool:
        if not (downloads.has(model) or downloads.failure(model)):
            await downloads.start(model)
        if downloads.has(model):
            files.extend(downloads.paths(model))
        return downloads.has(model)

    for language in languages:
        genders, failures = set(), {}
        for speaker in local_speakers(language):
            if every_voice or speaker.gender not in genders:
                if await got(voices, model := model_of(speaker)):
                    genders.add(speaker.gender)
                else:
                    failures[model] = voices.failure(model)
        if not genders:
            raise _not_fetched(f"No {language_name(language)} voice", voices.failure(model))
        for model, why in failures.items():
            warn(f"Left out {model}: {why}.")
    if not await got(recognition, MODEL):
        raise _not_fetched("No recognition model", recognition.failure(MODEL))
    return list(dict.fromkeys(files))


def _not_fetched(what: str, why: str) -> ClassmeshError:
    return ClassmeshError(
        Code.UNAVAILABLE, "DOWNLOAD_FAILED", f"{what} could be downloaded: {why}. {DOWNLOAD_ADVICE}"
    )


def check_local_models(settings: Settings) -> Iterator[Finding]:
    voices, recognition = (
        voice_downloads(settings.cache, Tasks()),
        recognition_downloads(settings.cache, Tasks()),
    )
    for name, choice, module, downloads, models in [
        (
            "local voices",
            settings.voice,
            "piper",
            voices,
            [path.stem for path in voices.folder.glob("*-*-*.onnx")],
        ),
        ("local recognition", settings.recognition, "onnxruntime", recognition, [MODEL]),
    ]:
        if choice not in ("", "local"):
            continue
        # An owner may have chosen something else, unless the operator has fixed the choice.
        trouble = fault if choice else warning
        models = sorted(model for model in models if downloads.has(model))
        nearest = next(path for path in (downloads.folder, *downloads.folder.parents) if path.exists())
        if not find_spec(module):
            yield trouble(name, "Not installed.", "Install classmesh[local].")
        elif not all(os.access(path, os.R_OK) for model in models for path in downloads.paths(model)):
            yield fault(name, f"Files in {downloads.folder} are unreadable.", "Let this user read them.")
        elif models:
            yield fine(name, f"{', '.join(models)}.")
        elif downloads.offline or not os.access(nearest, os.W_OK):
            remedy = "Run `classmesh models fetch` where there is internet, then `classmesh models import`."
            yield trouble(name, f"None in {downloads.folder}, and none can be downloaded there.", remedy)
        else:
            yield fine(name, "To be downloaded on first use.")
