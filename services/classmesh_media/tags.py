"""The language tags that callers send."""

import re

from classmesh.platform.errors import invalid

_TAG = re.compile(r"(?:[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{1,8}){0,3})?")


def check_tag(language: str) -> None:
    if not _TAG.fullmatch(language):
        raise invalid("BAD_LANGUAGE", "The language must be a tag such as en or zh-CN.")
