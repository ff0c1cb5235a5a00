"""What `classmesh restore` needs of the generation service."""

from classmesh.platform.identity import FIRST_SCHOOL
from classmesh_generation.examples import NAMES, example_id

FOUNDING_IDS = {example_id(FIRST_SCHOOL, name) for name in NAMES}
