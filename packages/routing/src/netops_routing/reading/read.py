"""One router's files and changes, each through the reader of its dialect."""

from collections.abc import Sequence
from typing import NamedTuple

from netops_routing.model.dialects import IOS_XR, JUNOS, Dialect
from netops_routing.model.router import RouterConfig
from netops_routing.reading.bundles import bundles_of, lack_of_members, note_unlisted_members
from netops_routing.reading.cli.finish import finish_cli, settle_vrfs
from netops_routing.reading.cli.groups import inherited_lines
from netops_routing.reading.cli.parser import read_into, read_numbered
from netops_routing.reading.junos.reader import read_junos
from netops_routing.reading.linux.interfaces import read_interfaces
from netops_routing.reading.linux.nftables import read_nftables
from netops_routing.reading.routeros.reader import read_routeros

BESIDE = ("interfaces", "nftables.conf", "nft")
"""How the names of a Linux router's other files end."""


class ConfigText(NamedTuple):
    file: str
    text: str


def read_config(
    name: str,
    dialect: Dialect,
    main: ConfigText,
    beside: Sequence[ConfigText],
    typed: Sequence[ConfigText],
    *,
    is_whole: bool = True,
) -> RouterConfig:
    """The texts have been cleaned. Of a text that is not whole, nothing is concluded from what it lacks."""
    config = RouterConfig(name, dialect)
    if dialect is JUNOS:
        read_junos(config, [main, *typed])
        note_unlisted_members(config, main.text)
    elif dialect.name == "RouterOS":
        read_routeros(config, [main, *typed])
    else:
        for file, text in beside:
            (read_interfaces if file.endswith("interfaces") else read_nftables)(config, file, text)
        if dialect is IOS_XR:
            read_numbered(config, main.file, inherited_lines(main.text))
        read_into(config, main.file, read_interfaces(config, *main) if dialect.is_frr else main.text)
        for file, text in typed:
            read_into(config, file, read_interfaces(config, file, text) if dialect.is_frr else text)
        settle_vrfs(config)
        if is_whole:
            note_unlisted_members(config, main.text)
            finish_cli(config)
    if is_whole:
        _inherit_shutdown(config)
    return config


def _inherit_shutdown(config: RouterConfig) -> None:
    """A bundle is down for lack of members, and a subinterface with its parent."""
    for port in bundles_of(config):
        if not port.is_shut and (lack := lack_of_members(config, port)):
            port.settings["shutdown"], port.settings["no carrier"] = (True, lack[1]), lack
    shut = any(port.is_shut for port in config.ports.values())
    for port in config.ports.values() if shut else ():
        if not port.is_shut and (parent := config.parent_of(port)).is_shut:
            port.settings.update(
                {key: parent.settings[key] for key in ("shutdown", "no carrier") if key in parent.settings}
            )
