from pathlib import Path

import pytest
from google.protobuf.empty_pb2 import Empty

from classmesh.platform.errors import ClassmeshError
from classmesh.script.blocks import BLOCK_KINDS
from classmesh.script.targets import describe
from classmesh.v1.lesson_pb2 import Lesson, Scene, Slide
from classmesh.v1.lesson_service_pb2 import (
    DeleteLessonRequest,
    GetLessonRequest,
    ListLessonsRequest,
    ListLessonsResponse,
)
from classmesh.v1.quiz_pb2 import Question
from classmesh_action.cues import cues_of
from classmesh_generation.examples import NAMES, add_examples, load_example
from classmesh_generation.review import SceneReview
from classmesh_generation.worker import compile_request
from tests.support.meshes import broker, eventually
from tests.support.studios import pointers, speeches, studio_on

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"

RIVERS = """# Rivers

## Sources
A river begins at a source on high ground. The source is often a spring, where water leaves the rock.

## Erosion
Fast water wears the bed away by erosion. Over many years erosion cuts a steep valley.

| Stage | Shape |
| --- | --- |
| Upper | Narrow |
| Lower | Wide |

## Measuring
We find the discharge from width, depth and speed. This program works the discharge out:

```python
print(width * depth * speed)
```

## Deltas
A slow river drops its sediment at the sea. The sediment builds new land, which is called a delta.

## References
Smith wrote a long book about all of these things.
"""

CELLS = """# 细胞

## 细胞膜
细胞膜包在细胞的最外面，控制物质进出。氧气可以直接穿过细胞膜，进入细胞内部。

## 细胞核
细胞核里面储存着遗传物质。如果失去细胞核，细胞就无法继续分裂。

## 线粒体
线粒体通过呼吸作用释放能量。肌肉中含有大量线粒体，因为运动消耗很多能量。
"""


@pytest.fixture(scope="module")
async def studio(tmp_path_factory):
    async with (
        broker(tmp_path_factory.mktemp("bare"), voice="off") as settings,
        studio_on(settings) as studio,
    ):
        yield studio


async def taught(studio, name, content, **fields):
    lesson = await studio.make("", material_ids=[await studio.upload(name, content)], **fields)
    assert (lesson.state, lesson.author) == (Lesson.STATE_READY, Lesson.AUTHOR_EXTRACTIVE)
    for scene in lesson.scenes:
        assert speeches(scene)
        assert scene.quiz.questions if scene.kind == Scene.KIND_QUIZ else pointers(scene)
        for question in scene.quiz.questions:
            assert question.kind == Question.KIND_CLOZE and question.prompt.count("____") == 1
            assert question.prompt.replace("____", question.key.text) == question.key.explanation
    return lesson


async def test_a_document_becomes_a_lesson_in_its_own_words(studio):
    cover, *slides, quiz = (await taught(studio, "rivers.md", RIVERS.encode(), scene_count=6)).scenes

    assert (cover.title, cover.slide.layout) == ("Rivers", Slide.LAYOUT_COVER)
    assert "without a model" in cover.slide.subtitle
    assert [scene.title for scene in slides] == ["Sources", "Erosion", "Measuring", "Deltas"]
    assert slides[1].slide.blocks[1].table.header == ["Stage", "Shape"]
    assert slides[2].slide.blocks[1].code.source == "print(width * depth * speed)"
    assert all(item.text in RIVERS for scene in slides for item in scene.slide.blocks[0].points.items)
    assert [q.key.text for q in quiz.quiz.questions] == ["source", "erosion", "discharge", "sediment"]
    assert "Smith" not in str(slides)


async def test_slides_hold_nothing_that_needs_the_rest_of_the_paper(studio):
    paper = """# Sleep

## Findings
Pupils who sleep longer remember more words (Ito et al., 2019). Sleep matters---even a short nap helps.
Figure 2 shows how sleep changes memory. Recall after sleep is [formula] for most pupils.

## Appendix A
The forms were printed on yellow paper and stored in a locked room for the whole of the year.
"""
    _, slide, *_ = (await taught(studio, "sleep.md", paper.encode())).scenes

    assert slide.title == "Findings"
    assert [item.text for item in slide.slide.blocks[0].points.items] == [
        "Pupils who sleep longer remember more words.",
        "Sleep matters — even a short nap helps.",
    ]


async def test_a_chinese_document_gets_chinese_narration_and_whole_terms_as_gaps(studio):
    lesson = await taught(studio, "cells.md", CELLS.encode(), scene_count=5)

    assert lesson.language == "zh" and speeches(lesson.scenes[0])[0].text.startswith("同学们好")
    assert {q.key.text for q in lesson.scenes[-1].quiz.questions} == {"细胞膜", "细胞核", "线粒体"}


@pytest.mark.parametrize("count", [1, 2, 3, 12])
async def test_a_long_document_is_covered_to_its_end_in_the_scenes_asked_for(studio, count):
    chapters = (
        f"# Chapter {n}\n\n" + f"The keeper of lighthouse {n} trims the lamp each night.\n\n" * 9
        for n in range(99)
    )
    lesson = await taught(studio, "book.md", "".join(chapters).encode(), scene_count=count)

    assert len(lesson.scenes) == count
    assert count < 12 or int(lesson.scenes[-2].title.split()[1]) > 80


@pytest.mark.parametrize(
    "name",
    ["paper-two-column.pdf", "chinese-probability.pdf", "headings-table-image.docx", "lesson-loops.md"],
)
async def test_real_documents(studio, name):
    if not (CORPUS / name).exists():
        pytest.skip("the shared corpus is not here")
    lesson = await taught(studio, name, (CORPUS / name).read_bytes())

    assert any(scene.kind == Scene.KIND_QUIZ for scene in lesson.scenes)
    assert all(len(text) < 400 for scene in lesson.scenes for _, text in describe(scene))


async def test_what_needs_a_model_says_so(studio):
    rivers = await studio.upload("rivers.md", RIVERS.encode())
    for fields in ({"topic": "Volcanoes"}, {"material_ids": [rivers], "language": "French"}):
        with pytest.raises(ClassmeshError, match="Connect one in Settings"):
            await studio.create(**fields)
    words = await studio.upload("words.txt", b"apple\n\npear\n\nplum")
    with pytest.raises(ClassmeshError, match="no whole sentences"):
        await studio.create(material_ids=[words])


async def test_the_examples_are_added_once_and_stay_deleted(studio):
    async def examples():
        listed = await studio.call(ListLessonsRequest(), ListLessonsResponse)
        return [lesson for lesson in listed.lessons if lesson.author == Lesson.AUTHOR_EXAMPLE]

    async def both():
        return len(found := await examples()) == 2 and found

    english, chinese = await eventually(both)
    assert (english.language, chinese.language) == ("en", "zh")
    whole = await studio.call(GetLessonRequest(lesson_id=chinese.id))
    assert whole.state == Lesson.STATE_READY and all(map(speeches, whole.scenes))
    await studio.call(DeleteLessonRequest(lesson_id=chinese.id), Empty)
    await add_examples(studio.mesh)
    assert await examples() == [english]


def test_the_examples_pass_review_point_at_real_things_and_use_every_block_and_layout():
    slides = []
    for example in map(load_example, NAMES):
        actions = set()
        for draft in example.scenes:
            (review := SceneReview(example.outline.language)).check(draft)
            scene, script = review.accepted.scene, review.accepted.script
            cues, skipped = cues_of(compile_request(example.cast.lesson(), scene, script))
            assert not skipped
            actions |= {cue.action.WhichOneof("kind") for cue in cues}
            slides += [scene.slide] * scene.HasField("slide")
        assert actions >= {"reveal", "highlight", "board", "poll", "discuss"}

    assert {slide.layout for slide in slides} == set(Slide.Layout.values()[1:])
    kinds = {block.WhichOneof("kind") for slide in slides for block in slide.blocks}
    assert kinds == set(BLOCK_KINDS)
