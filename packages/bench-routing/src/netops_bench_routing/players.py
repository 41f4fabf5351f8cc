"""The model under test: an alias of the registry, or else what --backend and --model name."""

from dataclasses import dataclass
from pathlib import Path

from netops_agent_build.backends import choose_model
from netops_agent_build.pricing import is_local, tariff_of
from netops_bench_routing.registry import Alias, read_registry
from netops_config.settings import Settings
from netops_config.variables import check_url
from netops_cost.tariff import ModelTariff, find_tariff
from netops_llm.connection import Connection
from netops_text.plain import suggest
from netops_types import UsageError
from netops_types.ports import Model


@dataclass(frozen=True)
class RoutingPlayer:
    name: str
    in_text: Model
    """For the reference methods, which make no native tool calls."""
    with_tools: Model
    settings: Settings
    tariff: ModelTariff

    async def aclose(self) -> None:
        for model in {self.in_text, self.with_tools}:
            await model.aclose()


def choose_player(settings: Settings, registry: Path | None) -> RoutingPlayer:
    if registry:
        aliases, name = read_registry(registry), settings.llm.model or ""
        if name not in aliases:
            raise UsageError(f"--model: {registry} has no alias '{name}'. {suggest(name, aliases)}")
        return _from_alias(name, aliases[name], settings)
    if (model := choose_model(settings).model) is None:
        raise UsageError("--method: all but engine need a model. Give --backend, or --registry and --model.")
    return RoutingPlayer(model.name, model, model, settings, tariff_of(model, settings))


def _from_alias(name: str, alias: Alias, settings: Settings) -> RoutingPlayer:
    from netops_bench_routing.streamed import StreamedModel  # the SDK takes a second to import
    from netops_llm.openai_model import OpenAIModel

    key, url = (settings.variables.get(each, "").strip() for each in (alias.api_key_env, alias.base_url_env))
    if not key or not url:
        raise UsageError(f"--model {name}: set {alias.base_url_env if key else alias.api_key_env}.")
    if not (key.isascii() and key.isprintable()):
        raise UsageError(f"{alias.api_key_env} holds a character that no key has. Copy it again.")
    check_url(url, alias.base_url_env)
    connection = Connection(
        backend="openai",
        model=alias.deployment,
        api_key=key,
        key_variable=alias.api_key_env,
        base_url=url,
        timeout_s=settings.llm.timeout_s,
        max_retries=settings.llm.max_retries,
    )
    # Secrets are known by their variables' names, and the alias may have chosen any name.
    masking = settings.with_sources({**settings.variables, "REGISTRY_API_KEY": key}, settings.file)
    with_tools = OpenAIModel(connection, extra_body=alias.extra_body)
    tariff = find_tariff(alias.deployment, settings.prices, is_local=is_local(url))
    return RoutingPlayer(name, StreamedModel(connection, alias), with_tools, masking, tariff)
