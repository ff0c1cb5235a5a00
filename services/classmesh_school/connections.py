"""Which connection applies, which key goes with it, and what of it may be shown."""

from classmesh.platform.errors import ClassmeshError, invalid
from classmesh.platform.models.failures import Service
from classmesh.platform.settings import Settings
from classmesh.v1.school_service_pb2 import Connection, SchoolSettings
from classmesh_school.pasted import BUILT_IN, cleaned
from classmesh_school.providers import SAVABLE_PREFIXES, prefix_of, provider_of

SERVICES: tuple[Service, ...] = ("model", "voice", "recognition")


def fixed_connections(settings: Settings) -> dict[Service, Connection]:
    """What the operator set, which wins over whatever an owner saves."""
    fixed = {}
    for service in SERVICES:
        if model := getattr(settings, service).strip():
            typed = Connection(
                model=model,
                base_url=getattr(settings, f"{service}_base_url"),
                api_key=getattr(settings, f"{service}_api_key").get_secret_value(),
            )
            try:
                connection = fixed[service] = cleaned(typed, service)
            except ClassmeshError as error:
                message = f"Check the CLASSMESH_{service.upper()} settings. {error.message}"
                raise invalid(error.reason, message) from None
            connection.fixed = True
            if service == "model" and (provider := provider_of(connection)):
                connection.provider_id = provider.id
    return fixed


def chosen(typed: Connection, service: Service, current: Connection) -> Connection:
    """An owner's choice, with the current key if none is given and it would go to the same place."""
    connection = cleaned(typed, service)
    if connection.model in ("", *BUILT_IN[service]):
        return connection
    if prefix_of(connection) not in SAVABLE_PREFIXES:
        message = (
            f"The name must start with one of {', '.join(sorted(SAVABLE_PREFIXES))}. "
            f"The operator can use any other litellm provider with CLASSMESH_{service.upper()}."
        )
        raise invalid(f"{service.upper()}_NAME_INVALID", message)
    provider = provider_of(connection)
    if provider and service == "model":
        connection.provider_id = provider.id
        # Left without its address, a regional provider's key would go to another region.
        connection.base_url = connection.base_url or provider.base_url
        if provider.asks_base_url and not connection.base_url:
            raise invalid("ADDRESS_MISSING", "Give the address of the service, such as http://HOST:8000/v1.")
    if not connection.api_key and not current.fixed and place(connection) == place(current):
        connection.api_key = current.api_key
    if (
        provider
        and provider.needs_api_key
        and connection.base_url == provider.base_url
        and not connection.api_key
    ):
        raise invalid("API_KEY_MISSING", f"{provider.name} needs an API key.")
    return connection


def repeats(typed: Connection, service: Service, fixed: Connection) -> bool:
    """Whether a request just sends back the operator's connection as it was shown."""
    connection = cleaned(typed, service)
    return (connection.model, connection.base_url, connection.api_key) == (fixed.model, fixed.base_url, "")


def place(connection: Connection) -> str:
    """Where a connection's key is sent."""
    return f"{prefix_of(connection)} {connection.base_url}"


def shown(settings: SchoolSettings) -> SchoolSettings:
    public = SchoolSettings(model=settings.model, voice=settings.voice, recognition=settings.recognition)
    for connection in (public.model, public.voice, public.recognition):
        connection.has_api_key = bool(connection.api_key)
        connection.ClearField("api_key")
    return public
