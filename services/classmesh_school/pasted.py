"""Turns a connection as people type and paste it into a clean one, or says what is wrong with it."""

import ipaddress
import re
import unicodedata
from urllib.parse import urlsplit

from classmesh.platform.errors import invalid
from classmesh.platform.models.failures import Service
from classmesh.v1.school_service_pb2 import Connection

# The choices that are not litellm models. The first is the default.
BUILT_IN: dict[Service, tuple[str, ...]] = {
    "model": (),
    "voice": ("local", "edge", "off"),
    "recognition": ("local", "off"),
}

_LONGEST_FIELD = 4096
_ENDPOINT = re.compile(r"/(chat/completions|audio/speech|audio/transcriptions)$")
_OLLAMA_ENDPOINT = re.compile(r"/(v1|api|api/chat|api/generate)$")


def cleaned(typed: Connection, service: Service) -> Connection:
    if max(map(len, (typed.provider_id, typed.model, typed.base_url, typed.api_key))) > _LONGEST_FIELD:
        raise invalid("SETTING_TOO_LONG", f"A setting can have at most {_LONGEST_FIELD} characters.")
    model = "/".join(part.strip() for part in _trimmed(typed.model).split("/", 1))
    built_in = BUILT_IN[service]
    if built_in and model.lower() in ("", *built_in):
        return Connection(model=model.lower() or built_in[0])
    if not model:
        return Connection()
    provider, _, name = model.partition("/")
    if not (provider and name and model.isprintable()):
        choices = f"{', '.join(built_in)}, or " if built_in else ""
        message = f"The {service} must be {choices}a provider and a name, such as openai/NAME."
        raise invalid(f"{service.upper()}_NAME_INVALID", message)
    # litellm's other Ollama route flattens a conversation into one prompt.
    provider = "ollama_chat" if provider.lower() == "ollama" else provider.lower()
    return Connection(
        provider_id=_trimmed(typed.provider_id),
        model=f"{provider}/{name}",
        base_url=_address(typed.base_url, provider),
        api_key=_key(typed.api_key),
    )


def _trimmed(text: str) -> str:
    # A Chinese keyboard gives full-width colons, and web pages add characters that cannot be seen.
    visible = (c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    return "".join(visible).strip().strip("\"'`“”‘’").strip()


def _key(typed: str) -> str:
    key = re.sub(r"(?i)^bearer\s+", "", _trimmed(typed))
    if not re.fullmatch(r"[!-~]*", key):
        message = "The API key has a space or an unusual character in it. Copy it again from the provider."
        raise invalid("API_KEY_INVALID", message)
    return key


def _address(typed: str, provider: str) -> str:
    if not (address := _trimmed(typed)):
        return ""
    unreadable = invalid("ADDRESS_INVALID", "The address must look like https://api.example.com/v1.")
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        host, _ = parts.hostname, parts.port
    except ValueError:
        raise unreadable from None
    if not host or parts.scheme not in ("", "http", "https") or " " in address or not address.isprintable():
        raise unreadable
    if "@" in parts.netloc or parts.query:
        # Addresses are shown in the settings, and keys are not.
        message = "The address cannot hold a password or a ?query. Give the key in its own field."
        raise invalid("ADDRESS_INVALID", message)
    path = _ENDPOINT.sub("", parts.path.rstrip("/"))
    if provider == "ollama_chat":
        path = _OLLAMA_ENDPOINT.sub("", path)
    scheme = parts.scheme or ("http" if _is_nearby(host) else "https")
    return f"{scheme}://{parts.netloc.lower()}{path.rstrip('/')}"


def _is_nearby(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return "." not in host or host.endswith((".local", ".internal", ".lan"))
