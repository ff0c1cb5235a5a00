import pytest

from classmesh.bus.v1.materials_pb2 import ReadMaterialRequest, SearchPassagesRequest, SearchPassagesResponse
from classmesh.platform.errors import ClassmeshError
from classmesh.platform.identity import system
from classmesh.platform.mesh import running
from classmesh.platform.objects import Objects
from classmesh.v1.material_service_pb2 import (
    GetMaterialRequest,
    ListPassagesRequest,
    ListPassagesResponse,
    Material,
)
from classmesh_media.documents import materials as reading
from tests.media.files import column, pdf
from tests.support.meshes import broker, mesh_of

SCHOOL = system("one")
PLANTS = """# Plants

Chlorophyll absorbs red and blue light, and reflects green light.

Roots anchor the plant and take up water from the soil.

## Stomata

These tiny pores open by day and close at night.

Gardeners write a capital letter on each label, and water their plants in the evening.
"""
CHINESE = "# 植物\n\n叶绿素吸收红光和蓝光。\n\n根从土壤中吸收水分。\n\n熵表示混乱的程度。\n"


@pytest.fixture(scope="module")
async def mesh(tmp_path_factory):
    async with mesh_of(tmp_path_factory.mktemp("materials"), "storage", "media") as mesh:
        yield mesh


@pytest.fixture(scope="module")
async def library(mesh):
    return [await upload(mesh, "plants.md", PLANTS.encode()), await upload(mesh, "zh.md", CHINESE.encode())]


async def upload(mesh, name, data):
    media_id = await mesh.part(Objects).put(SCHOOL.school_id, data, "bin")
    return await mesh.call(SCHOOL, ReadMaterialRequest(file_name=name, media_id=media_id), Material)


async def search(mesh, materials, query, caller=SCHOOL):
    request = SearchPassagesRequest(material_ids=[each.id for each in materials], query=query, limit=3)
    return list((await mesh.call(caller, request, SearchPassagesResponse)).passages)


async def listed(mesh, material, size):
    passages, token = [], ""
    while True:
        request = ListPassagesRequest(material_id=material.id, page_size=size, page_token=token)
        page = await mesh.call(SCHOOL, request, ListPassagesResponse)
        passages += page.passages
        if not (token := page.next_page_token):
            return passages


async def test_a_material_is_kept_whole_and_once(mesh, library):
    plants = library[0]
    assert (plants.title, plants.language, plants.passage_count) == ("Plants", "en", 6)
    assert "\n\n".join(each.text for each in await listed(mesh, plants, 4)) == PLANTS.strip()
    assert await upload(mesh, "plants.md", PLANTS.encode()) == plants
    assert await mesh.call(SCHOOL, GetMaterialRequest(material_id=plants.id), Material) == plants


async def test_the_same_bytes_under_a_new_name_are_the_same_material(mesh):
    first = await upload(mesh, "draft.txt", b"Only a sentence.")
    second = await upload(mesh, "C:\\notes\\final.txt", b"Only a sentence.")
    assert (second.id, second.file_name, second.title) == (first.id, "final.txt", "final")


@pytest.mark.parametrize(
    ("query", "start"),
    [
        ("Why is green reflected?", "Chlorophyll"),
        ("Sorry, I don't understand what a root does, can you explain?", "Roots"),
        ("When do the stomata close?", "These tiny pores"),
        ("叶绿素有什么作用？", "叶绿素"),
        ("植物怎么得到水分？", "根从"),
        ("什么是熵？", "熵"),
    ],
)
async def test_the_best_passage_comes_first(mesh, library, query, start):
    assert (await search(mesh, library, query))[0].text.startswith(start)


@pytest.mark.parametrize(
    "query", ["What is the capital of France?", "What is it?", "", "法国的首都是哪里？", "%' *"]
)
async def test_nothing_is_found_when_nothing_really_matches(mesh, library, query):
    assert await search(mesh, library, query) == []


async def test_another_school_sees_nothing(mesh, library):
    other, plants = system("two"), library[0]
    for work in (
        mesh.call(other, GetMaterialRequest(material_id=plants.id), Material),
        mesh.call(other, ListPassagesRequest(material_id=plants.id), ListPassagesResponse),
        mesh.call(other, ReadMaterialRequest(file_name="a.md", media_id=plants.media_id), Material),
        search(mesh, [plants], "chlorophyll", other),
    ):
        with pytest.raises(ClassmeshError, match="There is no"):
            await work


async def test_the_last_page_of_a_book_can_be_cited_after_a_restart(tmp_path):
    pages = [column(50, 600, f"Ordinary words fill page {n} of this book.") for n in range(1, 300)]
    book = pdf(*pages, column(50, 600, "The axolotl regrows its limbs."))
    async with broker(tmp_path) as settings:
        async with running(settings, ["storage", "media"]) as mesh:
            material = await upload(mesh, "book.pdf", book)
        async with running(settings, ["storage"]) as mesh:
            assert [each.page for each in await listed(mesh, material, 0)] == list(range(1, 301))
            assert [each.page for each in await search(mesh, [material], "axolotls")] == [300]


async def test_a_book_larger_than_a_bus_message(mesh):
    paragraph = "Ｗ" * 1400
    material = await upload(mesh, "big.md", f"{paragraph}\n\n".encode() * 2100)
    assert material.passage_count * len(paragraph.encode()) > mesh.bus.client.max_payload
    assert [each.text for each in await listed(mesh, material, 1000)] == [paragraph] * 2100


async def test_a_refusal_crosses_the_bus_and_a_slow_file_is_stopped(mesh, monkeypatch):
    with pytest.raises(ClassmeshError, match="is a scan"):
        await upload(mesh, "scan.pdf", pdf(None))
    monkeypatch.setattr(reading, "MOST_SECONDS", 0.01)
    with pytest.raises(ClassmeshError, match="seconds to read"):
        await upload(mesh, "slow.txt", b"Any file is too slow for this.")
