"""Choosing the model. An SDK takes a second to import, so only the chosen one is, and late."""

import importlib.util
import shutil
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from netops_agent_build.late_model import LateModel
from netops_config.servers import expand
from netops_config.settings import Settings
from netops_config.variables import check_url
from netops_types import UsageError
from netops_types.ports import Model

if TYPE_CHECKING:
    from netops_llm.connection import Connection


@dataclass(frozen=True)
class ModelProvider:
    key_variable: str
    url_variable: str
    default_model: str | None = None
    default_url: str | None = None


PROVIDERS = {
    "anthropic": ModelProvider("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "claude-sonnet-5-6"),
    "bedrock": ModelProvider("AWS_BEARER_TOKEN_BEDROCK", "ANTHROPIC_BEDROCK_BASE_URL"),
    "openai": ModelProvider("OPENAI_API_KEY", "OPENAI_BASE_URL", "gpt-5.4"),
    "azure": ModelProvider("AZURE_OPENAI_API_KEY", "AZURE_OPENAI_ENDPOINT"),
    "deepseek": ModelProvider(
        "DEEPSEEK_API_KEY", "DEEPSEEK_BASE_URL", "deepseek-v4-flash", "https://api.deepseek.com"
    ),
}
_SIGNING = {
    "aws_access_key": "AWS_ACCESS_KEY_ID",
    "aws_secret_key": "AWS_SECRET_ACCESS_KEY",
    "aws_session_token": "AWS_SESSION_TOKEN",
    "aws_profile": "AWS_PROFILE",
}


@dataclass(frozen=True)
class ModelChoice:
    model: Model | None
    reason: str


def choose_model(settings: Settings) -> ModelChoice:
    """Raises UsageError."""
    llm, backend = settings.llm, settings.llm.backend
    if backend == "playbook":
        return ModelChoice(None, "playbooks, with no model")
    if backend == "auto" and "ANTHROPIC_API_KEY" not in settings.variables:
        unused = f"; --backend openai would use {llm.model}" if llm.model else ""
        return ModelChoice(None, f"playbooks, with no model (ANTHROPIC_API_KEY is not set{unused})")
    if llm.reasoning != "DISABLED" and backend != "deepseek":
        raise UsageError(f"llm.reasoning: {llm.reasoning} is only for --backend deepseek.")
    model = (
        _claude_cli(settings)
        if backend == "claude-cli"
        else _by_sdk("anthropic" if backend == "auto" else backend, settings)
    )
    return ModelChoice(
        model, f"{model.backend}, {model.name}" + " (ANTHROPIC_API_KEY is set)" * (backend == "auto")
    )


def _claude_cli(settings: Settings) -> Model:
    program = shutil.which(settings.llm.command)
    if program is None:
        raise UsageError(
            f"--backend claude-cli: there is no program '{settings.llm.command}'. Install it, or set llm.command."
        )
    from netops_llm.claude_cli import ClaudeCliModel

    name = settings.llm.model or PROVIDERS["anthropic"].default_model or ""
    return ClaudeCliModel(program, name, settings.variables, settings.llm.timeout_s)


def _by_sdk(backend: str, settings: Settings) -> Model:
    llm, provider = settings.llm, PROVIDERS[backend]
    key = settings.variables.get(provider.key_variable, "").strip()
    url = settings.variables.get(provider.url_variable, "").strip()
    if url or llm.base_url:
        check_url(
            url or llm.base_url or "", provider.url_variable if url else f"{settings.file}: llm.base_url"
        )
    url = url or llm.base_url or provider.default_url or ""
    needs_no_key = backend == "bedrock" or (
        backend == "openai" and url
    )  # AWS can sign; a local server is open
    for variable, is_missing in (
        (provider.key_variable, not key and not needs_no_key),
        (provider.url_variable, backend == "azure" and not url),
    ):
        if is_missing:
            raise UsageError(f"--backend {backend}: set {variable}, in the environment or in secrets.toml.")
    if not (name := llm.model or provider.default_model):
        raise UsageError(
            f"--backend {backend}: give --model, the name of your deployment or inference profile."
        )
    headers = {header: expand(value, "llm.headers", settings) for header, value in llm.headers.items()}
    for what, value in [
        (provider.key_variable, key),
        *((f"llm.headers.{h}", h + v) for h, v in headers.items()),
    ]:
        if not (value.isascii() and value.isprintable()):
            raise UsageError(f"{what} holds a character that no key has. Copy it again.")

    from netops_llm.connection import Connection

    connection = Connection(
        backend=backend,
        model=name,
        api_key=key or (None if backend == "bedrock" else "none"),
        key_variable=provider.key_variable,
        base_url=url or None,
        headers=headers,
        timeout_s=llm.timeout_s,
        max_retries=llm.max_retries,
        options=_options(backend, settings, has_key=bool(key)),
    )
    return LateModel(backend, name, connection.base_url, partial(_connect, connection, settings))


def _connect(connection: "Connection", settings: Settings) -> Model:
    if connection.backend in ("anthropic", "bedrock"):
        from netops_llm.anthropic_model import AnthropicModel

        return AnthropicModel(connection)
    from netops_llm.openai_model import OpenAIModel

    return OpenAIModel(connection, settings.llm.reasoning)


def _options(backend: str, settings: Settings, *, has_key: bool) -> dict[str, Any]:
    variables = settings.variables
    if backend == "azure":
        return {"api_version": variables.get("OPENAI_API_VERSION")}
    if backend != "bedrock":
        return {}
    if not (region := variables.get("AWS_REGION") or variables.get("AWS_DEFAULT_REGION")):
        raise UsageError("--backend bedrock: set AWS_REGION, in the environment or in secrets.toml.")
    if not has_key and importlib.util.find_spec("boto3") is None:
        raise UsageError(
            "--backend bedrock: set AWS_BEARER_TOKEN_BEDROCK, or for IAM credentials: pip install '.[bedrock]'"
        )
    return {"aws_region": region} | (
        {} if has_key else {option: variables.get(name) for option, name in _SIGNING.items()}
    )
