"""Some of everything that a school keeps, made and read back through the public API."""

from contextlib import aclosing

from classmesh.v1.learning_service_pb2 import Answer, Attempt, SetMarkRequest
from classmesh.v1.school_service_pb2 import (
    SchoolSettings,
    TestModelRequest,
    TestModelResponse,
    UpdateSchoolSettingsRequest,
)

KEY = "sk-saved-by-the-owner-0123456789"
NOTES = "# Leaves\n\nA leaf takes in carbon dioxide through its stomata. 叶子 🌿\n"


class Keepsakes:
    async def make(self, client, model):
        """The server must leave the choice of model to the owner."""
        saved = {
            "model": model.settings["model"],
            "base_url": model.settings["model_base_url"],
            "api_key": KEY,
        }
        await client.call(UpdateSchoolSettingsRequest(settings={"model": saved}), SchoolSettings)
        self.material = await client.upload(NOTES.encode(), "notes.md")
        self.lesson = await client.finished_lesson((await client.create_lesson("Plants")).id)
        cues = [cue for scene in self.lesson.scenes for cue in scene.narration]
        clips = {cue.speech.clip.media_id for cue in cues if cue.speech.HasField("clip")}
        self.clips = {clip: await client.read_media(clip) for clip in clips}
        assert self.clips

        self.room = await client.start_class(self.lesson.id)
        quiz = next(scene for scene in self.lesson.scenes if scene.quiz.questions)
        question = quiz.quiz.questions[0]
        attempt = await client.submit_answers(self.room.id, quiz.id, [Answer(question_id=question.id)])
        mark = SetMarkRequest(attempt_id=attempt.id, question_id=question.id, score=1, feedback="Well put.")
        await client.call(mark, Attempt)
        self.attempt = await client.marked_attempt(attempt.id)
        await self.ask(client, "Is my cactus a plant?")

    async def ask(self, client, text):
        events = [event async for event in client.ask(self.room.id, text)]
        assert any(event.speech.text for event in events)
        self._last = events[-1].cursor
        self.history = await self._history(client)

    async def check(self, client):
        assert await client.get_lesson(self.lesson.id) == self.lesson
        assert {clip: await client.read_media(clip) for clip in self.clips} == self.clips
        assert "叶子 🌿" in "".join([each.text async for each in client.passages(self.material.id)])
        assert await client.marked_attempt(self.attempt.id) == self.attempt
        assert await self._history(client) == self.history
        await client.call(TestModelRequest(), TestModelResponse)

    async def _history(self, client):
        found = []
        async with aclosing(client.watch_room(self.room.id)) as events:
            async for event in events:
                found += [event] if event.cursor else []
                if event.cursor == self._last:
                    break
        return found
