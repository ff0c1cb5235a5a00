"""What `classmesh restore` needs of the storage service."""

FOUNDING_COLUMNS = {"lessons": "id", "scenes": "lesson_id"}
