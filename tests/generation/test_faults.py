import asyncio
import json
import os
import socket
import sys

import pytest
from google.protobuf.empty_pb2 import Empty

from bench.model.prompt import compact
from classmesh.platform.objects import Objects
from classmesh.v1.lesson_pb2 import Lesson, Scene
from classmesh.v1.lesson_service_pb2 import DeleteLessonRequest, UpdateLessonRequest
from classmesh_generation.examples import load_example
from tests.support.meshes import broker, eventually
from tests.support.studios import SERVICES, speeches, studio_on

SCENE_2 = "narration of scene 2 "
QUIZ = "quiz of scene 5 "
OUTLINE = "Write the outline"


def edited(change):
    def edit(reply):
        change(draft := json.loads(reply))
        return compact(draft)

    return edit


def said(scene):
    return " ".join(speech.text for speech in speeches(scene))


@pytest.mark.parametrize(
    "fault",
    [
        {"status": 500, "times": 3},
        {"status": 429, "retry_after": 0},
        {"text": "Photosynthesis is a fascinating process that plants use."},
        {"cut": 700},
        {"finish_reason": "length", "text": lambda reply: reply[:-30] + '"]}'},
        {"text": edited(lambda draft: draft.update(say=["[[spotlight b1]] …"]))},
        {"text": edited(lambda draft: draft["blocks"].append({"table": [["a", "b"], ["1", "2", "3"]]}))},
    ],
    ids=["three 500s", "429", "prose", "connection cut", "token limit", "nothing said", "ragged table"],
)
async def test_a_bad_reply_is_never_kept_and_only_that_scene_is_asked_for_again(studio, model, fault):
    struck = model.fault(SCENE_2, **fault)
    lesson = await studio.make(scene_count=3)

    assert lesson.state == Lesson.STATE_READY
    assert said(lesson.scenes[1]) == " ".join(beat["text"] for beat in model.lesson["scenes"][1]["narration"])
    assert len(model.asked(SCENE_2)) == struck.times + 1
    assert len(model.asked("narration of scene")) == struck.times + 3


@pytest.mark.parametrize("fault", [{"status": 500}, {"text": "Just prose."}, {"cut": 700}])
async def test_a_scene_that_keeps_failing_is_shown_and_can_be_retried_alone(studio, model, fault):
    model.fault(SCENE_2, times=None, **fault)
    failed = await studio.make(scene_count=3)

    assert (failed.state, failed.ready_scene_count) == (Lesson.STATE_FAILED, 2)
    assert failed.scenes[1].state == Scene.STATE_FAILED and not failed.scenes[1].HasField("slide")
    assert failed.problem.message == f"Scene 2 could not be made. {failed.scenes[1].problem.message}"
    model.clear()
    mended = await studio.retry(failed, scene_id=failed.scenes[1].id)
    assert mended.state == Lesson.STATE_READY and not mended.scenes[1].HasField("problem")
    assert mended.scenes[::2] == failed.scenes[::2]


async def test_fences_thoughts_and_single_backslashes_are_read_at_once(studio, model):
    def slovenly(reply):
        reply = reply.replace("6CO_2", r"\\frac{1}{2} \\times \\beta").replace("\\\\", "\\")
        return f'<think>{{"briefs":["no"]}}</think>```json\n{reply}\n```'

    model.fault(text=slovenly, times=None)
    lesson = await studio.make(scene_count=2)

    assert lesson.scenes[1].slide.blocks[1].formula.steps[0].latex.startswith(r"\frac{1}{2} \times \beta")
    assert len(model.asked()) == 4


async def test_a_scene_in_the_wrong_language_is_written_again(studio, model):
    chinese = load_example("seasons")
    outline = chinese.outline.model_dump() | {
        key: getattr(chinese.outline, key)[:4] for key in ("scenes", "briefs")
    }
    model.fault(OUTLINE, text=compact(outline))
    model.fault("narration of scene 4 ")
    model.fault("narration of scene", text=chinese.scenes[3].model_dump_json(), times=None)
    lesson = await studio.make("给初一学生讲一讲为什么会有四季")

    assert (lesson.state, lesson.language) == (Lesson.STATE_READY, "zh")
    assert said(lesson.scenes[3]).startswith("阳光和地面")
    assert "Write the whole scene in Simplified Chinese" in model.asked("narration of scene 4 ")[1].text


@pytest.mark.parametrize(("key", "calls"), [("(6,2)", 1), ("（6，2）", 1), ("(9,9)", 2), (1, 2)])
async def test_an_answer_key_names_one_option_or_the_question_is_written_again(studio, model, key, calls):
    options = ["(2,6)", "(6,2)", "(6,-2)"]
    model.fault(QUIZ, text=edited(lambda quiz: quiz["questions"][0].update(options=options, answer=key)))
    question = (await studio.make(scene_count=5)).scenes[4].quiz.questions[0]

    assert [question.options[n] for n in question.key.choices] == ["(6,2)" if calls == 1 else "Chloroplasts"]
    assert len(model.asked(QUIZ)) == calls


@pytest.mark.parametrize(("times", "kept"), [(1, 3), (None, 1)])
async def test_one_question_reworded_five_times_is_refused(studio, model, times, kept):
    wordings = [
        "Where does photosynthesis take place?",
        "Which organelle carries out photosynthesis?",
        "Photosynthesis happens in which part of the cell?",
        "Name the site at which plants make glucose.",
        "In what structure is light turned into food?",
    ]
    model.fault(
        QUIZ,
        text=edited(
            lambda quiz: quiz.update(questions=[quiz["questions"][0] | {"ask": ask} for ask in wordings])
        ),
        times=times,
    )

    assert len((await studio.make(scene_count=5)).scenes[4].quiz.questions) == kept
    assert "repeats question 1" in model.asked(QUIZ)[1].text


async def test_missing_clips_are_shown_and_a_retry_voices_them_without_writing_again(studio, model):
    model.fault(SCENE_2, text=edited(lambda draft: draft["say"].append("This sentence is hard to say.")))
    model.fault("hard to say", kind="speech", status=500, times=None)
    lesson = await studio.make(scene_count=2)

    assert (lesson.state, lesson.scenes[1].problem.reason) == (Lesson.STATE_READY, "CLIPS_MISSING")
    assert speeches(lesson.scenes[1])[-1].problem.retryable
    model.clear()
    scene = (await studio.retry(lesson)).scenes[1]
    assert all(speech.clip.media_id for speech in speeches(scene)) and not scene.HasField("problem")
    assert len(model.asked(SCENE_2)) == 1


@pytest.mark.parametrize(
    "fault",
    [
        {"cut": 120},
        {"cut": 330},
        {"text": "Here is a lovely plan, in prose."},
        {"text": edited(lambda outline: outline.update(briefs=outline["briefs"][:2]))},
        {"text": edited(lambda outline: outline.update(language="lesson plan", briefs=[]))},
        {"text": lambda reply: compact(dict(reversed(json.loads(reply).items())))},
    ],
    ids=["cut in titles", "cut in briefs", "prose", "few briefs", "nonsense", "keys reversed"],
)
async def test_a_broken_outline_still_gives_a_consistent_lesson(studio, model, fault):
    model.lesson = model.lesson | {"scenes": model.lesson["scenes"][:4]}
    model.fault(OUTLINE, **fault)
    lesson = await studio.make()

    assert (lesson.state, lesson.language) == (Lesson.STATE_READY, "en")
    for scene, source in zip(lesson.scenes, model.lesson["scenes"], strict=True):
        assert scene.title == source["title"] and scene.brief.startswith(source["summary"])
    assert len(model.asked("narration of scene")) == 4


@pytest.mark.parametrize(
    "text",
    [
        "No.",
        edited(lambda cast: cast["teacher"].update(name="<NAME>")),
        edited(lambda cast: cast.update(objectives=[""])),
        edited(lambda cast: cast.update(objectives=["..."])),
    ],
    ids=["prose", "a slot for a name", "no objectives", "dots"],
)
async def test_an_unusable_cast_gives_way_to_the_stock_one_until_a_retry(studio, model, text):
    model.fault("Write the cast", text=text, times=None)
    lesson = await studio.make(scene_count=1)

    assert (lesson.state, lesson.cast[0].name) == (Lesson.STATE_READY, "Ms Hart")
    assert lesson.cast_problem.reason == "STOCK_CAST"
    model.clear()
    mended = await studio.retry(lesson)
    assert [agent.name for agent in mended.cast] == [member["name"] for member in model.lesson["cast"]]
    assert mended.objectives and not mended.HasField("cast_problem")
    assert said(mended.scenes[0]) == said(lesson.scenes[0])


@pytest.mark.parametrize("match", ["", "of scene"], ids=["from the start", "after the outline"])
async def test_a_wrong_key_stops_the_lesson_with_one_sentence_and_a_retry_carries_on(studio, model, match):
    model.fault(match, status=401, times=None)
    failed = await studio.make(scene_count=3)

    assert (failed.state, failed.problem.reason) == (Lesson.STATE_FAILED, "MODEL_KEY_REFUSED")
    assert all(scene.state == Scene.STATE_PLANNED for scene in failed.scenes)
    model.clear()
    assert (await studio.retry(failed)).ready_scene_count == 3


async def test_an_unreachable_model_fails_the_lesson(tmp_path, model):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = {"model_base_url": f"http://127.0.0.1:{closed.getsockname()[1]}/v1"}
        async with broker(tmp_path, **model.settings | nowhere) as settings, studio_on(settings) as studio:
            failed = await studio.make()

    assert (failed.state, failed.problem.reason) == (Lesson.STATE_FAILED, "MODEL_UNREACHABLE")


async def test_deleting_a_lesson_ends_its_calls(studio, model):
    stall = model.fault(SCENE_2, stall=10)
    lesson = await studio.create(scene_count=2)
    await stall.struck.wait()
    await studio.call(DeleteLessonRequest(lesson_id=lesson.id), Empty)

    async def hung_up():
        return model.asked(SCENE_2)[0].hung_up

    await eventually(hung_up)
    assert len(model.asked(SCENE_2)) == 1


async def test_killed_at_scene_4_or_mid_outline_it_resumes_and_keeps_what_was_finished(tmp_path, model):
    model.fault(lambda request: "first topic" in request.text and "of scene 4 " in request.text, stall=200)
    model.fault(lambda request: "second topic" in request.text and OUTLINE in request.text, stall=600)
    async with (
        broker(tmp_path, **model.settings | {"voice": "off"}) as settings,
        studio_on(settings, SERVICES[:-1]) as studio,
    ):
        env = {
            "CLASSMESH_DATA": str(tmp_path),
            "CLASSMESH_NATS_URL": settings.nats_url,
            "CLASSMESH_NATS_TOKEN": settings.nats_token.get_secret_value(),
        }
        doomed = await asyncio.create_subprocess_exec(
            sys.executable, "-c", _SERVE, env=os.environ | env, stdout=-1
        )
        try:
            await doomed.stdout.readline()
            first, second = await studio.create("The first topic"), await studio.create("The second topic")
            first = await studio.until(first, lambda now: now.ready_scene_count == 9)
            second = await studio.until(
                second, lambda now: now.ready_scene_count == sum(bool(s.brief) for s in now.scenes) > 2
            )
        finally:
            doomed.kill()
            await doomed.wait()
        assert second.state == Lesson.STATE_PLANNING

        async with studio_on(settings, ["generation"]):
            for before in (first, second):
                after = await studio.finished(before)
                assert (after.state, after.ready_scene_count) == (Lesson.STATE_READY, 10)
                assert all(
                    scene in after.scenes for scene in before.scenes if scene.state == Scene.STATE_READY
                )
    assert len(model.asked(OUTLINE)) == 2


_SERVE = """
import asyncio
from classmesh.platform.mesh import running
from classmesh.platform.settings import Settings

async def main():
    async with running(Settings(), ["generation"]):
        print(flush=True)
        await asyncio.Event().wait()

asyncio.run(main())
"""


async def test_a_scene_that_lost_a_part_says_so_and_a_retry_writes_it_again(studio, model):
    def spoil(draft):
        draft["blocks"].append({"text": "..."})
        draft["say"].append('[[pop_question {"ask":"Which?","options":["air","soil"],"answer":"light"}]]')

    model.fault(SCENE_2, text=edited(spoil), times=None)
    lesson = await studio.make(scene_count=2)
    scene = lesson.scenes[1]
    assert (lesson.state, scene.problem.reason) == (Lesson.STATE_READY, "PARTS_LEFT_OUT")
    assert scene.problem.message.startswith("2 parts") and len(scene.slide.blocks) == 2
    assert "placeholder" in model.asked(SCENE_2)[1].text

    media_id = await studio.mesh.part(Objects).put(studio.owner.school_id, b"film", "mp4")
    video = {"scene_id": scene.id, "video": {"media_id": media_id, "description": "A leaf"}}
    await studio.call(UpdateLessonRequest(lesson_id=lesson.id, video=video))
    model.clear()
    model.fault(SCENE_2, status=500, times=None)
    kept = (await studio.retry(lesson)).scenes[1]
    assert (kept.state, kept.problem.reason, said(kept)) == (Scene.STATE_READY, "PARTS_LEFT_OUT", said(scene))

    model.clear()
    mended = await studio.retry(lesson)
    assert not mended.scenes[1].HasField("problem") and mended.scenes[0] == lesson.scenes[0]
    assert mended.scenes[1].slide.blocks[-1].video.media_id == media_id
    assert mended.scenes[1].narration[-1].action.HasField("play_video")
