"""What went wrong with a provider, in our own words: its text can quote the key or the prompt."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Literal

from classmesh.platform.errors import ClassmeshError, Code

Service = Literal["model", "voice", "recognition"]

_SETTINGS = Code.FAILED_PRECONDITION
_FAILURES = {
    "NOT_CONNECTED": (_SETTINGS, "No {} is connected. Connect one in Settings."),
    "NAME_INVALID": (
        _SETTINGS,
        "The model name must start with a provider that litellm knows, as in openai/NAME or anthropic/NAME.",
    ),
    "KEY_REFUSED": (_SETTINGS, "The {} refused the API key. Check the key in Settings."),
    "FORBIDDEN": (_SETTINGS, "The {} denied access. Check that the key may use this model from this region."),
    "NO_CREDIT": (_SETTINGS, "The account at the {} has no credit left. Top it up, then try again."),
    "NOT_FOUND": (_SETTINGS, "The {} has no such model. Check its name, and the address (most end in /v1)."),
    "CONTEXT_EXCEEDED": (
        _SETTINGS,
        "The request is too long for this model. Raise its context size, or choose a larger model.",
    ),
    "DECLINED": (_SETTINGS, "The content filter of the {} blocked this. Try other wording."),
    "REQUEST_REFUSED": (_SETTINGS, "The {} refused the request. Check the model name and the address."),
    "UNREACHABLE": (Code.UNAVAILABLE, "Cannot reach the {}. Check its address, and that it is running."),
    "UNTRUSTED": (
        _SETTINGS,
        "No secure connection to the {} could be made. Check its address and certificate.",
    ),
    "RATE_LIMITED": (Code.UNAVAILABLE, "The {} is limiting requests. Try again shortly."),
    "UNAVAILABLE": (Code.UNAVAILABLE, "The {} is failing or overloaded. Try again shortly."),
    "STALLED": (Code.DEADLINE_EXCEEDED, "The {} stopped answering. Try again."),
    "CUT_SHORT": (Code.UNAVAILABLE, "The reply from the {} was cut short. Try again."),
    "EMPTY_REPLY": (Code.UNAVAILABLE, "The {} sent an empty reply. Check its address, or try again."),
    "REPLY_UNREADABLE": (
        Code.UNAVAILABLE,
        "The model's reply was unusable each time it was asked. Try again, or choose a stronger model.",
    ),
}

# Providers disagree on status codes: an empty account is a 400, 402, 403 or 429. The first match wins.
_PHRASES = {
    "NO_CREDIT": r"insufficient[_ ](quota|balance|credits?|funds)|credit balance|exceeded_current_quota"
    r"|arrearage|overdue|余额不足|欠费",
    "KEY_REFUSED": r"api[_ -]?key[_ ](is )?(not valid|invalid|expired)"
    r"|(invalid|incorrect)[_ ](x-)?api[_ -]?key",
    "CONTEXT_EXCEEDED": r"ContextWindowExceeded|context[_ ](length|size|window)|prompt is too long",
    "DECLINED": r"ContentPolicyViolation|content[_ ]filter|data_?inspection_?failed|SensitiveContent",
    "NOT_FOUND": r"model[_ ]?not[_ ]?(found|exist)|(unknown|invalid|not a valid) model|模型不存在",
    # Some local servers report a schema that they cannot use as a 500.
    "REQUEST_REFUSED": r"response_format|json_schema|grammar",
}
_STATUSES = {
    401: "KEY_REFUSED",
    402: "NO_CREDIT",
    403: "FORBIDDEN",
    404: "NOT_FOUND",
    405: "NOT_FOUND",
    408: "STALLED",
    409: "UNAVAILABLE",
    413: "CONTEXT_EXCEEDED",
    429: "RATE_LIMITED",
}
_NO_CONNECTION = {"ConnectError", "ConnectTimeout", "ClientConnectorError", "ConnectionTimeoutError"}


class ProviderError(ClassmeshError):
    """Its reason is MODEL_, VOICE_ or RECOGNITION_, then its `kind`."""

    kind = ""
    # Seconds that the provider asked us to wait.
    retry_after = 0.0


def failure(service: Service, kind: str) -> ProviderError:
    code, sentence = _FAILURES[kind]
    # VOICE_UNAVAILABLE means that a language has no voice, and so that no clip is missing.
    name = "FAILING" if service != "model" and kind == "UNAVAILABLE" else kind
    error = ProviderError(code, f"{service.upper()}_{name}", sentence.format(f"{service} service"))
    error.kind = kind
    return error


def provider_error(error: Exception, service: Service = "model") -> ClassmeshError:
    """Explains whatever a litellm call raised. Raise the result `from None`."""
    if isinstance(error, ClassmeshError):
        return error
    explained = failure(service, _kind(error))
    explained.retry_after = max(map(_retry_after, _chain(error)))
    return explained


def _kind(error: Exception) -> str:
    # litellm reports a failed connection as a 500, so only the cause tells them apart.
    causes = {kind.__name__ for cause in _chain(error) for kind in type(cause).__mro__}
    if "SSLError" in causes and causes & _NO_CONNECTION:
        return "UNTRUSTED"
    if causes & _NO_CONNECTION:
        return "UNREACHABLE"
    if "TimeoutError" in causes:
        return "STALLED"
    status = getattr(error, "status_code", None)
    text = " ".join([*causes, *(f"{cause} {getattr(cause, 'body', '')}" for cause in _chain(error))])
    # A rate limit passes, whatever it says about tokens or models.
    for kind in ["NO_CREDIT"] if status == 429 else _PHRASES:
        if re.search(_PHRASES[kind], text, re.IGNORECASE):
            return kind
    if not isinstance(status, int) or status >= 500:
        return "UNAVAILABLE"
    return _STATUSES.get(status, "REQUEST_REFUSED")


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _retry_after(error: BaseException) -> float:
    headers = getattr(error, "litellm_response_headers", None) or getattr(
        getattr(error, "response", None), "headers", {}
    )
    value = str(headers.get("retry-after", ""))
    with suppress(ValueError):
        return max(0.0, float(value))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    return 0.0
