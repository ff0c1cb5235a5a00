"""Materials and their passages."""

from sqlalchemy import Column, Integer, String, Table, Text

from classmesh.platform.database import MessageJson
from classmesh.v1.material_service_pb2 import Material
from classmesh_storage.tables import metadata

materials = Table(
    "materials",
    metadata,
    Column("school_id", String(64), primary_key=True),
    Column("id", String(64), primary_key=True),
    Column("material", MessageJson(Material), nullable=False),
)

passages = Table(
    "passages",
    metadata,
    Column("school_id", String(64), primary_key=True),
    Column("material_id", String(64), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("page", Integer, nullable=False),
    Column("section", Text, nullable=False),
    Column("text", Text, nullable=False),
)
