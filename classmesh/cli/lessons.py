"""classmesh lesson."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import aclosing, contextmanager

from classmesh.cli.materials import upload
from classmesh.cli.output import emit, say, warn, working
from classmesh.client import ClassmeshError, Client, Code
from classmesh.v1.lesson_pb2 import Lesson
from classmesh.v1.lesson_service_pb2 import LessonEvent


@contextmanager
def _ending_in_failed(as_json: bool) -> Iterator[None]:
    """Whatever goes wrong, a script finds it in the last line."""
    try:
        yield
    except ClassmeshError as error:
        if as_json:
            emit(LessonEvent(failed=error.problem))
        raise


async def create(client: Client, args: Namespace) -> None:
    with _ending_in_failed(args.json):
        materials = [await upload(client, path, quiet=args.json) for path in args.file]
        lesson = await client.create_lesson(
            args.topic,
            material_ids=[each.id for each in materials],
            scene_count=args.scenes,
            language=args.language,
        )
        await _follow(client, lesson.id, args.json)


async def watch(client: Client, args: Namespace) -> None:
    with _ending_in_failed(args.json):
        await _follow(client, args.id, args.json)


async def retry(client: Client, args: Namespace) -> None:
    with _ending_in_failed(args.json):
        await client.retry_lesson(args.id)
        await _follow(client, args.id, args.json)


async def _follow(client: Client, lesson_id: str, as_json: bool) -> None:
    with working("Planning the lesson", hidden=as_json) as status:
        async with aclosing(client.watch_lesson(lesson_id)) as events:
            async for event in events:
                if event.HasField("failed"):
                    raise ClassmeshError.from_problem(Code.ABORTED, event.failed)
                if event.HasField("progress"):
                    status(_phase(event.progress))
                elif as_json:
                    emit(event)
                elif event.HasField("accepted"):
                    say(f"Lesson {lesson_id}")
                elif event.HasField("scene_ready"):
                    say(f"  Scene {event.scene_ready.number} is ready: {event.scene_ready.title}")
                elif event.HasField("problem"):
                    warn(f"  {event.problem.message}")
                elif event.HasField("done"):
                    say(f"Done. Teach it with: classmesh class start {lesson_id}")


def _phase(lesson: Lesson) -> str:
    if lesson.state == Lesson.STATE_PLANNING:
        return f"Planning {lesson.title or 'the lesson'}"
    return f"Writing and voicing {lesson.title}: {lesson.ready_scene_count} of {lesson.scene_count} scenes"


def _summary(lesson: Lesson) -> str:
    state = Lesson.State.Name(lesson.state).removeprefix("STATE_").lower()
    return f"{lesson.id}  {state:8}  {lesson.ready_scene_count:3}/{lesson.scene_count:<3}"


async def show(client: Client, args: Namespace) -> None:
    lesson = await client.get_lesson(args.id)
    if args.json:
        emit(lesson)
        return
    from classmesh.cli import scenes

    scenes.show_heading(lesson)
    if lesson.HasField("problem"):
        warn(lesson.problem.message)
    for scene in lesson.scenes:
        scenes.show_scene(lesson, scene)
        for number, question in enumerate(scene.quiz.questions, 1):
            scenes.show_question(number, question)
            scenes.show_key(question)


async def list_all(client: Client, args: Namespace) -> None:
    async for lesson in client.lessons(args.query):
        if args.json:
            emit(lesson)
        else:
            say(f"{_summary(lesson)}  {' '.join((lesson.title or lesson.topic[:80]).split())}")


async def delete(client: Client, args: Namespace) -> None:
    await client.delete_lesson(args.id)
    say("{}" if args.json else f"Deleted lesson {args.id}.")
