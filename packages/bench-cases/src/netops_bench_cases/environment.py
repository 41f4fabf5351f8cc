"""The benchmark's own variables, laid over our settings. A flag beats them, and they beat config.toml."""

from pathlib import Path
from typing import Any, get_args

from netops_agent_build.backends import PROVIDERS, choose_model
from netops_config.settings import Backend, Settings
from netops_formats.files import user_path
from netops_text.plain import suggest
from netops_types import UsageError
from netops_types.ports import Model

REASONING_MODES = ("DISABLED", "HIGH", "MAX")


def variable(settings: Settings, name: str, default: str = "") -> str:
    return settings.variables.get(name, "").strip() or default


def whole_number(settings: Settings, name: str, default: int) -> int:
    text = variable(settings, name, str(default))
    if not (text.isdecimal() and len(text) <= 5 and 1 <= int(text) <= 86_400):
        raise UsageError(f"{name}: '{text}' is not a whole number from 1 to 86400.")
    return int(text)


def cases_root(settings: Settings) -> Path:
    return user_path(variable(settings, "NETAGENT_CASES_ROOT", "eval/cases"))


def runs_root(settings: Settings) -> Path:
    return user_path(variable(settings, "NETAGENT_RUNS_ROOT", "experiments/runs"))


def reasoning_mode(settings: Settings) -> str:
    mode = variable(settings, "NETAGENT_REASONING_MODE", settings.llm.reasoning).upper()
    if mode not in REASONING_MODES:
        raise UsageError(
            f"NETAGENT_REASONING_MODE: '{mode}' is not allowed. {suggest(mode, REASONING_MODES)}"
        )
    return mode


def check_reasoning(provider: str, mode: str) -> None:
    if mode != "DISABLED" and provider != "deepseek":
        raise UsageError(
            f"The reasoning mode {mode} (NETAGENT_REASONING_MODE) is for deepseek, not {provider}."
        )


def provider_of(settings: Settings, backend: str | None) -> str:
    if backend and backend not in get_args(Backend):
        raise UsageError(f"--backend: '{backend}' is not allowed. {suggest(backend, get_args(Backend))}")
    provider = backend or variable(settings, "LLM_PROVIDER").lower() or settings.llm.backend
    if provider == "auto" and backend:
        provider = settings.llm.backend
    if provider == "playbook":
        raise UsageError(
            "The benchmark measures a model, so playbooks cannot run it. Try case run --scripted."
        )
    if provider != "auto":
        return provider
    prefers_deepseek = backend is None and "DEEPSEEK_API_KEY" in settings.variables
    return "anthropic" if "ANTHROPIC_API_KEY" in settings.variables and not prefers_deepseek else "deepseek"


def model_of(settings: Settings, provider: str, name: str | None) -> Model:
    """Raises UsageError."""
    check_reasoning(provider, reasoning_mode(settings))
    llm: dict[str, Any] = {"backend": provider, "reasoning": reasoning_mode(settings)}
    if settings.llm.backend not in ("auto", provider):  # another provider's address and keys stay with it
        llm |= {"model": None, "base_url": None, "headers": {}}
    name = name or variable(settings, "LLM_MODEL")
    variables = settings.variables
    if provider not in get_args(Backend):  # any other name is an OpenAI-style server at DeepSeek's variables
        deepseek = PROVIDERS["deepseek"]
        if deepseek.key_variable not in variables:
            raise UsageError(
                f"LLM_PROVIDER: '{provider}' is none of our back ends, so it needs DEEPSEEK_API_KEY."
            )
        llm["backend"], name = "openai", name or deepseek.default_model
        variables = variables | {
            "OPENAI_API_KEY": variables[deepseek.key_variable],
            "OPENAI_BASE_URL": variable(settings, deepseek.url_variable, deepseek.default_url or ""),
        }
    chosen = settings.with_sources(variables, settings.file)
    chosen.llm = settings.llm.model_copy(update=llm | ({"model": name} if name else {}))
    model = choose_model(chosen).model
    assert model  # provider_of refuses the playbooks
    return model
