"""Every setting, with its type and default. scripts/setting_meanings.toml says what each means."""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    IPvAnyNetwork,
    PrivateAttr,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from netops_formats.files import user_path
from netops_types import IncidentClass
from netops_types.budget import IterationBudget, Price

Backend = Literal["auto", "anthropic", "openai", "claude-cli", "azure", "bedrock", "deepseek", "playbook"]
Seconds = Annotated[float, Field(gt=0, le=86_400)]
Count = Annotated[int, Field(ge=1)]
Rate = Annotated[float, Field(gt=0)]
UserPath = Annotated[Path, AfterValidator(user_path)]


def _repeated(names: list[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)


class Section(BaseModel, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True):
    pass


class LlmSettings(Section):
    backend: Backend = "auto"
    model: str | None = Field(default=None, min_length=1)
    base_url: str | None = None
    max_tokens: int = Field(default=8192, ge=1)
    timeout_s: Seconds = 300
    max_retries: int = Field(default=2, ge=0, le=10)
    context_tokens: int = Field(default=200_000, ge=2048)
    headers: dict[str, str] = Field(default_factory=dict, repr=False)
    reasoning: Literal["DISABLED", "HIGH", "MAX"] = "DISABLED"
    command: str = Field(default="claude", min_length=1)

    @property
    def output_tokens(self) -> int:
        return (
            min(self.max_tokens, self.context_tokens // 4)
            if "context_tokens" in self.model_fields_set
            else self.max_tokens
        )

    @property
    def has_small_context(self) -> bool:
        return self.context_tokens <= 16_384


class ServerSettings(Section):
    id: str
    preset: str | None = None
    enabled: bool = True
    command: str | None = Field(default=None, min_length=1)
    args: list[str] = Field(default_factory=list)
    env: dict[str, str] = Field(default_factory=dict, repr=False)
    url: str | None = Field(default=None, repr=False)
    headers: dict[str, str] = Field(default_factory=dict, repr=False)
    timeout_s: Seconds = 30
    start_timeout_s: Seconds | None = None
    max_concurrent_calls: Count | None = None
    max_calls_per_s: Rate | None = None
    read_only_tools: list[str] = Field(default_factory=list)
    allow_tools: list[str] = Field(default_factory=lambda: ["*"])
    deny_tools: list[str] = Field(default_factory=list)
    capabilities: dict[str, str] = Field(default_factory=dict)

    @field_validator("id")
    @classmethod
    def _fits_a_tool_name(cls, id: str) -> str:
        # Two underscores divide a server from its tool, so an id must not hold them.
        if not re.fullmatch(r"[A-Za-z0-9]+(?:[._-][A-Za-z0-9]+)*", id):
            raise ValueError("use letters and digits, with single '-', '_' or '.' between them")
        return id

    @field_validator("env", "args", mode="before")
    @classmethod
    def _as_text(cls, given: object) -> object:
        def text(value: object) -> object:
            return str(value).lower() if isinstance(value, bool | int | float) else value

        if isinstance(given, dict):
            return {name: text(value) for name, value in given.items()}
        return [text(value) for value in given] if isinstance(given, list) else given

    @model_validator(mode="after")
    def _one_transport(self) -> Self:
        if self.command and self.url:
            raise ValueError("give command or url, not both")
        return self


class McpSettings(Section):
    enable: list[str] = Field(default_factory=list)
    enable_all_readonly: bool = False
    max_concurrent_calls: Count = 8
    max_calls_per_s: Rate = 50
    server: list[ServerSettings] = Field(default_factory=list)

    @field_validator("server")
    @classmethod
    def _ids_differ(cls, servers: list[ServerSettings]) -> list[ServerSettings]:
        if twice := _repeated([server.id for server in servers]):
            raise ValueError(f"the id '{twice}' is used twice")
        return servers


class ContextSettings(Section):
    prefetch: bool = True
    max_tools: int = Field(default=64, ge=0, le=127)  # OpenAI takes 128, and one ends the run
    max_tool_output_bytes: int | None = Field(default=None, ge=1)
    memory: bool = True
    topology_max_age_h: float = Field(default=24, ge=0, le=24 * 365)


class ProbeSettings(Section):
    enabled: bool = True


class RunbookSettings(Section):
    root: UserPath | None = None
    send_private: bool = False
    max_prompt_bytes: int = Field(default=24_000, ge=0)


class OtlpSettings(Section):
    endpoint: str = Field(repr=False)
    service_name: str = Field(default="netops-agent", min_length=1)
    headers: dict[str, str] = Field(default_factory=dict, repr=False)


class ObservabilitySettings(Section):
    ledger: UserPath | None = None
    label: str | None = None
    incident_class: IncidentClass | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    otlp: OtlpSettings | None = None


class NotifySettings(Section):
    name: str | None = Field(default=None, pattern=r"^[\w.-]{1,60}$")
    kind: Literal["webhook", "slack", "mattermost"] = "webhook"
    url: str = Field(repr=False)
    headers: dict[str, str] = Field(default_factory=dict, repr=False)


class ServiceSettings(Section):
    database_url: str | None = Field(default=None, repr=False)
    public_url: str | None = None
    concurrency: int = Field(default=4, ge=1, le=256)
    max_queue: Count = 1000
    max_attempts: int = Field(default=4, ge=1, le=20)
    timeout_s: Seconds = 900
    max_cost_usd_per_day: float = Field(default=25, ge=0)
    keep_days: float | None = Field(default=None, gt=0, le=36_500)
    site_labels: list[str] = ["site", "site_name", "location", "pop", "venue"]
    device_labels: list[str] = ["device", "host", "hostname", "node", "instance"]
    gather_s: float = Field(default=2, ge=0, le=3600)
    storm_window_s: Seconds = 900
    sweep_every_s: float = Field(default=3600, ge=0, le=7 * 86_400)
    user_header: str | None = Field(default=None, pattern=r"^[A-Za-z0-9_-]+$")
    trusted_proxies: list[IPvAnyNetwork] = Field(default_factory=list)
    sign_out_url: str = Field(default="/oauth2/sign_out", pattern=r"^(/|https?://)\S*$")
    notify: list[NotifySettings] = Field(default_factory=list)

    @model_validator(mode="after")
    def _a_header_needs_its_proxies(self) -> Self:
        if bool(self.user_header) != bool(self.trusted_proxies):
            raise ValueError("set both user_header and trusted_proxies, or neither")
        if any(network.prefixlen == 0 for network in self.trusted_proxies):
            raise ValueError(
                "trusted_proxies would let anyone sign in as anyone; list the proxy's own address"
            )
        return self

    @field_validator("notify")
    @classmethod
    def _names_differ(cls, targets: list[NotifySettings]) -> list[NotifySettings]:
        # The outbox knows a target by its name, since its URL is a secret and may be rotated.
        if twice := _repeated([target.name or target.kind for target in targets]):
            raise ValueError(f"two of them are called '{twice}'; give each its own name")
        return targets


class TemporalSettings(Section):
    address: str | None = Field(default=None, min_length=1)
    namespace: str = Field(default="default", min_length=1)
    task_queue: str = Field(default="netops-agent", min_length=1)
    tls: bool | None = None
    heartbeat_timeout_s: Seconds = 20


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="NETOPS_", env_nested_delimiter="__", env_ignore_empty=True, extra="forbid"
    )

    llm: LlmSettings = LlmSettings()
    budget: IterationBudget = IterationBudget()
    context: ContextSettings = ContextSettings()
    probes: ProbeSettings = ProbeSettings()
    runbooks: RunbookSettings = RunbookSettings()
    mcp: McpSettings = McpSettings()
    observability: ObservabilitySettings = ObservabilitySettings()
    service: ServiceSettings = ServiceSettings()
    temporal: TemporalSettings = TemporalSettings()
    prices: dict[str, Price] = Field(default_factory=dict)

    _variables: dict[str, str] = PrivateAttr(default_factory=dict)
    _file: Path = PrivateAttr(default=Path("config.toml"))

    @property
    def variables(self) -> dict[str, str]:
        """The environment over secrets.toml. Not a field, so that it is never printed."""
        return self._variables

    @property
    def file(self) -> Path:
        """The configuration file, for messages. It need not exist."""
        return self._file

    def with_sources(self, variables: dict[str, str], file: Path) -> Self:
        settings = self.model_copy()
        settings._variables, settings._file = variables, file
        return settings
