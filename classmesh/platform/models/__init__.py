"""The one way to call a language model, and the parts of it that speech calls share."""

from classmesh.platform.models.backoff import Backoff, retrying
from classmesh.platform.models.drafts import compact_schema, read_draft
from classmesh.platform.models.failures import ProviderError, provider_error
from classmesh.platform.models.layer import Models, Use
from classmesh.platform.models.library import destination, load_litellm
from classmesh.platform.models.loose_json import json_objects
from classmesh.platform.models.wire import Message

__all__ = [
    "Backoff",
    "Message",
    "Models",
    "ProviderError",
    "Use",
    "compact_schema",
    "destination",
    "json_objects",
    "load_litellm",
    "provider_error",
    "read_draft",
    "retrying",
]
