"""Bytes in and out. They go straight to and from the object store, never over the bus."""

import tempfile
from collections.abc import AsyncGenerator, AsyncIterator
from typing import BinaryIO

from classmesh.bus.v1.materials_pb2 import ReadMaterialRequest
from classmesh.platform.errors import ClassmeshError, Code, invalid
from classmesh.platform.mesh import Mesh
from classmesh.platform.objects import Objects, content_type
from classmesh.v1.block_pb2 import Video
from classmesh.v1.common_pb2 import Person
from classmesh.v1.material_service_pb2 import (
    Material,
    MediaChunk,
    ReadMediaRequest,
    UploadMaterialRequest,
    UploadVideoRequest,
)

LARGEST_UPLOAD = 200 << 20
_MP4_BRANDS = (b"iso", b"mp4", b"avc", b"av01", b"m4v", b"dash", b"mmp4", b"msnv", b"xavc")


def too_large() -> ClassmeshError:
    return ClassmeshError(Code.OUT_OF_RANGE, "FILE_TOO_LARGE", "The file is larger than the limit of 200 MB.")


async def upload_material(
    mesh: Mesh, caller: Person, pieces: AsyncIterator[UploadMaterialRequest]
) -> Material:
    name = ""
    with tempfile.TemporaryFile() as file:
        async for piece in pieces:
            name = name or piece.file_name
            if not 0 < len(name) <= 255:
                raise invalid("BAD_FILE_NAME", "An upload needs a file name of at most 255 characters.")
            _write(file, piece.data)
        extension = "pdf" if name.lower().endswith(".pdf") else "bin"
        media_id = await mesh.part(Objects).put(caller.school_id, file, extension)
    return await mesh.call(caller, ReadMaterialRequest(file_name=name, media_id=media_id), Material)


async def upload_video(mesh: Mesh, caller: Person, pieces: AsyncIterator[UploadVideoRequest]) -> Video:
    with tempfile.TemporaryFile() as file:
        async for piece in pieces:
            _write(file, piece.data)
        file.seek(0)
        extension = _video_format(file.read(64))
        return Video(media_id=await mesh.part(Objects).put(caller.school_id, file, extension))


def _write(file: BinaryIO, data: bytes) -> None:
    if file.tell() + len(data) > LARGEST_UPLOAD:
        raise too_large()
    file.write(data)


def _video_format(head: bytes) -> str:
    # QuickTime, M4A and HEIC files share MP4's container, and Matroska shares WebM's.
    if head[4:8] == b"ftyp" and head[8:12].lower().startswith(_MP4_BRANDS):
        return "mp4"
    if head.startswith(b"\x1a\x45\xdf\xa3") and b"webm" in head:
        return "webm"
    raise invalid("NOT_A_VIDEO", "The file is not an MP4 or WebM video. Convert it to one of those first.")


async def read_media(mesh: Mesh, caller: Person, request: ReadMediaRequest) -> AsyncGenerator[MediaChunk]:
    kind = content_type(request.media_id)
    async for data in mesh.part(Objects).read(caller.school_id, request.media_id):
        yield MediaChunk(content_type=kind, data=data)
        kind = ""
