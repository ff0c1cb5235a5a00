"""The typed async client of the public API.

async with Client("http://127.0.0.1:8600", token) as client:
    lesson = await client.create_lesson("Photosynthesis for 14-year-olds")
    async for event in client.watch_lesson(lesson.id):
        ...
"""

from classmesh.client.api import Client
from classmesh.client.attendance import Attendance
from classmesh.platform.errors import ClassmeshError, Code

__all__ = ["Attendance", "ClassmeshError", "Client", "Code"]
