"""Page sizes and tokens for every list."""

import base64
from collections.abc import Sequence
from typing import TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_json

from classmesh.platform.errors import invalid

T = TypeVar("T")


def page_size(requested: int, default: int = 50, most: int = 200) -> int:
    if requested < 0:
        raise invalid("BAD_PAGE_SIZE", "The page size cannot be negative.")
    return min(requested or default, most)


def page_token(key: object) -> str:
    """A token that holds the sort key of a page's last item."""
    return base64.urlsafe_b64encode(to_json(key)).decode()


def page_key(token: str, shape: type[T]) -> T:
    try:
        return TypeAdapter(shape).validate_json(base64.urlsafe_b64decode(token))
    except ValueError:
        raise invalid("BAD_PAGE_TOKEN", "That page token did not come from this list.") from None


def page_of(items: Sequence[T], requested: int, token: str) -> tuple[Sequence[T], str]:
    """One page of a short, fixed list, and the next page's token."""
    start = max(0, page_key(token, int)) if token else 0
    end = start + page_size(requested)
    return items[start:end], page_token(end) if end < len(items) else ""
