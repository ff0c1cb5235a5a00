import json
import shutil

import pytest
from aiohttp import web

from classmesh.admin import models
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.settings import Settings
from classmesh_media.admin import check_local_models
from tests.media.listening import served

MISSING = "en_US-john-medium"


@pytest.fixture
async def hub(monkeypatch):
    async def answer(request):
        return web.Response(status=404) if MISSING in request.path else web.Response(text=request.path * 99)

    async with served(answer) as address:
        monkeypatch.setenv("HF_ENDPOINT", f"http://{address}")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        yield


@pytest.mark.parametrize("name", ["carried", "carried.tar"])
async def test_models_are_carried_to_a_site_with_no_internet(hub, tmp_path, monkeypatch, name):
    warnings, site = [], Settings(cache=tmp_path / "site", voice="local", recognition="local")
    online = Settings(cache=tmp_path / "online")
    files = await models.fetch(online, ["en", "de-AT"], tmp_path / name, False, warnings.append)
    voices = {file.split("/")[1] for file in files if file.startswith("piper/") and file.endswith(".onnx")}
    assert {voice.split("-")[1] for voice in voices} == {"ljspeech", "norman", "kerstin", "thorsten"}
    assert len(warnings) == 1 and MISSING in warnings[0]

    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert [finding.state for finding in check_local_models(site)] == ["fault", "fault"]
    assert models.bring_in(site, tmp_path / name) == files
    assert [finding.state for finding in check_local_models(site)] == ["ok", "ok"]
    for file in files:
        assert (site.cache / file).read_text().endswith(file.rpartition("/")[2])
        assert (site.cache / file).stat().st_mode & 0o004
    with pytest.raises(ClassmeshError, match=r"No French voice .* HF_HUB_OFFLINE"):
        await models.fetch(site, ["fr"], None, False, warnings.append)


async def test_nothing_is_imported_from_a_damaged_or_foreign_folder(hub, tmp_path):
    site, carried = Settings(cache=tmp_path / "site"), tmp_path / "carried"
    files = await models.fetch(site, ["de"], carried, False, print)
    shutil.copy(carried / files[0], carried / files[-1])
    with pytest.raises(ClassmeshError, match="is damaged"):
        models.bring_in(site, carried)
    for path in ("../outside", "piper/../../outside", "bin/nats-server"):
        (carried / "models.json").write_text(json.dumps({path: ""}))
        with pytest.raises(ClassmeshError, match="not a model's"):
            models.bring_in(site, carried)
    assert not list(site.cache.iterdir())
