"""The media service's tables."""

from sqlalchemy import Column, Integer, MetaData, String, Table

metadata = MetaData()

# Which stored clip says a text in a voice.
clips = Table(
    "clips",
    metadata,
    Column("school_id", String(64), primary_key=True),
    Column("content_key", String(64), primary_key=True),
    Column("media_id", String(80), nullable=False),
    Column("milliseconds", Integer, nullable=False),
)
