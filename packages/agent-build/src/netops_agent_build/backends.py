"""Choosing the model. An SDK takes a second to import, so only the chosen one is."""

from dataclasses import dataclass

from netops_config.settings import Settings
from netops_config.variables import check_url
from netops_types import UsageError
from netops_types.ports import Model

DEFAULT_MODELS = {"anthropic": "claude-sonnet-5-6", "openai": "gpt-5.4"}


@dataclass(frozen=True)
class Choice:
    model: Model | None
    reason: str


def choose_model(settings: Settings) -> Choice:
    """Raises UsageError."""
    llm, backend = settings.llm, settings.llm.backend
    if backend == "playbook":
        return Choice(None, "playbooks, with no model")
    if backend == "auto" and "ANTHROPIC_API_KEY" not in settings.variables:
        unused = f"; --backend openai would use {llm.model}" if llm.model else ""
        return Choice(None, f"playbooks, with no model (ANTHROPIC_API_KEY is not set{unused})")

    vendor = "anthropic" if backend == "auto" else backend
    key_variable, url_variable = f"{vendor.upper()}_API_KEY", f"{vendor.upper()}_BASE_URL"
    key = settings.variables.get(key_variable, "").strip()
    base_url = settings.variables.get(url_variable, "").strip() or llm.base_url
    if base_url:
        check_url(
            base_url, url_variable if url_variable in settings.variables else f"{settings.file}: llm.base_url"
        )
    if not key and not (vendor == "openai" and base_url):  # a local server needs no key
        raise UsageError(f"--backend {vendor}: set {key_variable}, in the environment or in secrets.toml.")
    if not (key.isascii() and key.isprintable()):
        raise UsageError(f"{key_variable} holds a character that no key has. Copy it again.")

    from netops_llm.connection import Connection

    connection = Connection(
        model=llm.model or DEFAULT_MODELS[vendor],
        api_key=key or "none",
        base_url=base_url,
        timeout_s=llm.timeout_s,
        max_retries=llm.max_retries,
    )
    reason = f"{vendor}, {connection.model}" + (" (ANTHROPIC_API_KEY is set)" if backend == "auto" else "")
    if vendor == "openai":
        from netops_llm.openai_model import OpenAIModel

        return Choice(OpenAIModel(connection), reason)
    from netops_llm.anthropic_model import AnthropicModel

    return Choice(AnthropicModel(connection), reason)
