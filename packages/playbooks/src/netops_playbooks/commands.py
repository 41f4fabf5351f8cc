"""Commands for an engineer to run. The agent never runs them."""

import re

from netops_playbooks.case import Router

_COMMANDS = {
    "mikrotik": {
        "enable_port": "/interface enable {port}",
        "disable_port": "/interface disable {port}",
        "optics": "/interface ethernet monitor {port} once",
        "peer": "/routing bgp session print detail where remote.address={peer}",
        "enable_peer": '/routing bgp connection enable [find remote.address~"^{peer}(/|\\$)"]',
        "routes": "/ip route print detail where dst-address=0.0.0.0/0",
        "pool": "/ip pool used print where pool={pool}",
        "find_mac": "/interface bridge host print where mac-address={mac}",
        "resolvers": "/ip dhcp-server network print",
        "serve_dns": "/ip dns set allow-remote-requests=yes",
        "masquerade": "/ip firewall nat add chain=srcnat out-interface={port} action=masquerade",
        "nat": "/ip firewall nat print",
        "clamp": "/ip firewall mangle add chain=forward protocol=tcp tcp-flags=syn action=change-mss new-mss=1360",
        "radius": "/radius monitor 0",
        "vlans": "/interface bridge vlan print",
        "traffic": "/tool torch {port}",
        "queues": "/queue simple print detail",
        "history": "/system history print detail",
    },
    "junos": {
        "enable_port": "delete interfaces {port} disable",
        "optics": "show interfaces diagnostics optics {port}",
        "peer": "show bgp neighbor {peer}",
        "routes": "show route 0.0.0.0/0 exact all",
        "traffic": "monitor interface {port}",
        "history": "show system commit",
    },
    "frr": {
        "enable_port": "ip link set {port} up",
        "peer": "vtysh -c 'show bgp neighbors {peer}'",
        "routes": "vtysh -c 'show ip route 0.0.0.0/0'",
    },
}


def step(advice: str, router: Router, action: str, **values: object) -> str:
    """The advice, with the platform's command. A name that would need quoting is never put into one."""
    template = _COMMANDS.get(router.system.server, {}).get(action)
    if template is None or not all(re.fullmatch(r"\w[\w./:-]*", str(value)) for value in values.values()):
        return advice
    return f"{advice} On {router.name}: {template.format(**values)}"
