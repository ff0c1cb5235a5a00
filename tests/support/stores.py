"""Where services that run inside a test keep their data: see --stores in conftest.py."""

parts = None
_given = {}


async def stores_for(folder):
    """Settings for a database and a bucket that belong to this data folder, or none for SQLite and files."""
    if parts and folder not in _given:
        postgres, minio = parts
        _given[folder] = await postgres.new_database() | minio.new_bucket()
    return _given.get(folder, {})
