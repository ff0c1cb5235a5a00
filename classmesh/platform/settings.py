"""What the operator sets, in CLASSMESH_* variables or as keys of classmesh.toml."""

import re
import tomllib
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, SecretStr, field_validator
from pydantic_settings import (
    BaseSettings,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    TomlConfigSettingsSource,
)


class _TomlSource(TomlConfigSettingsSource):
    def _read_file(self, file_path: Path | Traversable) -> dict[str, Any]:
        # Some editors begin a file with a byte order mark.
        return tomllib.loads(file_path.read_text(encoding="utf-8-sig"))


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CLASSMESH_", env_ignore_empty=True, toml_file="classmesh.toml", extra="forbid"
    )

    data: Path = Path("~/.local/share/classmesh")
    # Downloads that every data folder shares.
    cache: Path = Path("~/.cache/classmesh")

    url: str = ""
    token: SecretStr = SecretStr("")

    host: str = "127.0.0.1"
    port: int = Field(8600, ge=0, le=65535)
    grpc_port: int = Field(8601, ge=0, le=65535)
    # Where pupils reach the app. Empty leaves it to be found among this machine's addresses.
    public_url: str = ""
    # Where clients reach gRPC, if a proxy serves it on another host or port.
    public_grpc_url: str = ""
    # How many proxies every request passes through. With none, X-Forwarded-* headers are ignored.
    proxies: int = Field(0, ge=0)
    # The app on a second port, for microphones. Supplying a certificate turns it on too.
    https: bool = False
    https_port: int = Field(8643, ge=0, le=65535)
    https_cert: Path | None = None
    https_key: Path | None = None

    # Probes and metrics. 0 serves none.
    ops_port: int = Field(0, ge=0, le=65535)

    nats_url: str = "nats://127.0.0.1:4222"
    nats_token: SecretStr = SecretStr("")
    nats_replicas: int = Field(1, ge=1, le=5)
    # How long a stopping process lets its turns and jobs run on, before it hands them to another.
    drain_seconds: float = Field(2, ge=0)
    # The first school's owner signs in with this.
    owner_token: SecretStr = SecretStr("")
    # Encrypts the provider keys that owners save.
    secret_key: SecretStr = SecretStr("")

    # PostgreSQL. Empty means SQLite in the data folder.
    database_url: SecretStr = SecretStr("")
    database_password: SecretStr = SecretStr("")
    database_connections: int = Field(10, ge=1)

    # Any S3 store. Empty means files in the data folder.
    s3_endpoint: str = ""
    s3_bucket: str = "classmesh"
    s3_access_key: SecretStr = SecretStr("")
    s3_secret_key: SecretStr = SecretStr("")
    s3_region: str = ""

    model: str = ""
    model_base_url: str = ""
    model_api_key: SecretStr = SecretStr("")
    model_concurrency: int | None = Field(None, ge=1)
    fallback_model: str = ""
    fallback_model_base_url: str = ""
    fallback_model_api_key: SecretStr = SecretStr("")

    # Empty leaves the choice to the owner, whose default is "local".
    voice: str = ""
    voice_base_url: str = ""
    voice_api_key: SecretStr = SecretStr("")
    voice_concurrency: int | None = Field(None, ge=1)

    # Empty leaves the choice to the owner, whose default is "local".
    recognition: str = ""
    recognition_base_url: str = ""
    recognition_api_key: SecretStr = SecretStr("")

    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @property
    def serves_https(self) -> bool:
        return self.https or self.https_cert is not None

    @field_validator("public_url")
    @classmethod
    def _origin(cls, url: str) -> str:
        url = url.strip().rstrip("/")
        if url and not re.fullmatch(r"https?://[^\s/?#@]+", url):
            raise ValueError("give an address without a path, such as http://room12.school.example:8600")
        return url

    @field_validator("public_grpc_url")
    @classmethod
    def _grpc_origin(cls, url: str) -> str:
        url = url.strip().rstrip("/")
        if url and not re.fullmatch(r"grpcs?://[^\s/?#@]+", url):
            raise ValueError("give an address such as grpcs://grpc.school.example")
        return url

    @field_validator("data", "cache")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().absolute()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, _TomlSource(settings_cls)
