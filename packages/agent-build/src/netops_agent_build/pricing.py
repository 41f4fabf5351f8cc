"""What a chosen model counts as costing, and which servers are local enough to be free."""

from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

from netops_agent_build.late_model import LateModel
from netops_config.settings import Settings
from netops_cost.tariff import FREE, ModelTariff, find_tariff
from netops_types.ports import Model

_LOCAL_NETWORKS = [
    ip_network(network)
    for network in (
        *("127.0.0.0/8", "0.0.0.0/32", "::1/128", "::/128"),
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7"),
        *("169.254.0.0/16", "fe80::/10"),
    )
]
_LOCAL_DOMAINS = (".localhost", ".local", ".internal", ".lan", ".home.arpa", ".svc")


def tariff_of(model: Model | None, settings: Settings) -> ModelTariff:
    if model is None:
        return FREE
    url = model.url if isinstance(model, LateModel) and model.backend == "openai" else None
    return find_tariff(model.name, settings.prices, is_local=bool(url and is_local(url)))


def is_local(url: str) -> bool:
    """By how it is written. A name is never looked up, since its answer may differ by the time of the request."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        address = ip_address(host)
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_DOMAINS)
    return any(address in network for network in _LOCAL_NETWORKS)


def price_notices(name: str, tariff: ModelTariff) -> list[str]:
    notice = (
        f"{name} has no price, so it counts at the dearest known: ${tariff.price.input:g} for a million "
        f'tokens in and ${tariff.price.output:g} out. Give it its own under [prices."{name}"].'
    )
    return [notice] if tariff.is_assumed else []
