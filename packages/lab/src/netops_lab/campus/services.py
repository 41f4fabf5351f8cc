"""The campus's daemons, each as its command and its files. A fault changes one by giving other arguments."""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from netops_lab.campus.plan import CampusPlan, Lan

PAGE_BYTES = 60_000


@dataclass(frozen=True)
class CampusDaemon:
    node: str
    name: str
    command: str
    """It stays in the foreground."""
    files: Mapping[str, str] = field(default_factory=dict)
    port: int | None = None
    """It has started once it listens there."""

    def edited(self, old: str, new: str) -> Self:
        """The same service, with a piece of its files replaced."""
        return replace(self, files={path: text.replace(old, new) for path, text in self.files.items()})


@dataclass(frozen=True)
class LeaseRange:
    stem: str
    gateway: str
    resolver: str
    first: int = 100
    last: int = 199


def pool_of(plan: CampusPlan, lan: Lan) -> LeaseRange:
    return LeaseRange(lan.stem, lan.gateway, plan.resolver)


def _dnsmasq(
    node: str, name: Literal["dhcp", "dns"], lines: Sequence[str], files: Mapping[str, str] | None = None
) -> CampusDaemon:
    text = "\n".join(["log-facility=/var/log/dnsmasq.log", "user=root", "pid-file=", *lines, ""])
    command = "dnsmasq --keep-in-foreground --conf-file=/etc/dnsmasq.conf"
    return CampusDaemon(
        node, name, command, {"/etc/dnsmasq.conf": text, **(files or {})}, 67 if name == "dhcp" else 53
    )


def dnsmasq_dhcp(
    node: str, pools: Sequence[LeaseRange], taken: Mapping[str, str] | None = None
) -> CampusDaemon:
    leases = "/var/lib/misc/dnsmasq.leases"
    lines = ["port=0", "no-ping", "dhcp-authoritative", f"dhcp-leasefile={leases}"]
    for n, pool in enumerate(pools):
        lines += [
            f"dhcp-range=set:lan{n},{pool.stem}.{pool.first},{pool.stem}.{pool.last},255.255.255.0,12h",
            f"dhcp-option=tag:lan{n},option:router,{pool.gateway}",
            f"dhcp-option=tag:lan{n},option:dns-server,{pool.resolver}",
        ]
    rows = "".join(f"{_expiry()} {mac} {address} * *\n" for address, mac in (taken or {}).items())
    return _dnsmasq(node, "dhcp", lines, {leases: rows} if taken else {})


def _expiry() -> int:
    return int(time.time()) + 40_000


def dhcp_server(
    plan: CampusPlan, changed: LeaseRange | None = None, taken: Mapping[str, str] | None = None
) -> CampusDaemon:
    """`changed` stands in for the pool of its subnet. `taken` replaces the leases: a MAC for each address."""
    pools = [changed if changed and changed.stem == lan.stem else pool_of(plan, lan) for lan in plan.lans]
    if plan.dhcp_software == "dnsmasq":
        return dnsmasq_dhcp(plan.dhcp, pools, taken)
    leases, ids = "/var/lib/kea/kea-leases4.csv", {pool.stem: n for n, pool in enumerate(pools, 1)}
    settings = {
        "interfaces-config": {"interfaces": ["eth0"], "dhcp-socket-type": "udp"},
        "control-socket": {"socket-type": "unix", "socket-name": "/var/lib/kea/kea4-ctrl-socket"},
        "lease-database": {"type": "memfile", "name": leases, "lfc-interval": 0},
        "valid-lifetime": 43200,
        "authoritative": True,
        "subnet4": [
            {
                "id": ids[pool.stem],
                "subnet": f"{pool.stem}.0/24",
                "pools": [{"pool": f"{pool.stem}.{pool.first} - {pool.stem}.{pool.last}"}],
                "option-data": [
                    {"name": "routers", "data": pool.gateway},
                    {"name": "domain-name-servers", "data": pool.resolver},
                ],
            }
            for pool in pools
        ],
        "loggers": [
            {
                "name": "kea-dhcp4",
                "severity": "INFO",
                "output_options": [{"output": "/var/log/kea-dhcp4.log"}],
            }
        ],
    }
    files = {"/etc/kea/kea-dhcp4.conf": json.dumps({"Dhcp4": settings}, indent=2)}
    if taken:
        files[leases] = (
            "address,hwaddr,client_id,valid_lifetime,expire,subnet_id,fqdn_fwd,fqdn_rev,hostname,state,user_context\n"
        ) + "".join(
            f"{address},{mac},,43200,{_expiry()},{ids[address.rpartition('.')[0]]},0,0,,0,\n"
            for address, mac in taken.items()
        )
    folders = "KEA_{PIDFILE,LOCKFILE,CONTROL_SOCKET}_DIR=/var/lib/kea KEA_LOG_FILE_DIR=/var/log"
    return CampusDaemon(plan.dhcp, "dhcp", f"env {folders} kea-dhcp4 -c /etc/kea/kea-dhcp4.conf", files, 67)


def dhcp_relay(plan: CampusPlan, server: str | None = None) -> CampusDaemon:
    ports = [f"-{'iu' if port.far in plan.cores else 'id'} {port.name}" for port in plan.ports(plan.gateway)]
    command = f"dhcrelay -4 -d -q --no-pid {' '.join(ports)} {server or plan.ports(plan.dhcp)[0].ip}"
    return CampusDaemon(plan.gateway, "relay", command)


def dhcp_client(pc: str) -> CampusDaemon:
    """It starts with no memory of a lease."""
    settings, leases = "/etc/dhcp/dhclient.conf", "/var/lib/dhcp/dhclient.eth0.leases"
    text = (
        "send host-name = gethostname();\n"
        "request subnet-mask, broadcast-address, routers, domain-name-servers, interface-mtu;\n"
        "initial-interval 1;\nbackoff-cutoff 2;\nretry 5;\n"
    )
    command = f"dhclient -4 -d --no-pid -cf {settings} -lf {leases} eth0"
    return CampusDaemon(pc, "dhclient", command, {settings: text, leases: "", "/etc/resolv.conf": ""})


def dns_server(
    plan: CampusPlan, changed: Mapping[str, str | None] | None = None, forwarder: str | None = None
) -> CampusDaemon:
    """`changed` gives a name another address, or none."""
    zone = {site.name: site.address for site in (*plan.sites["inside"], *plan.sites["ipv6"])}
    records = {name: address for name, address in {**zone, **(changed or {})}.items() if address}
    forwarder = forwarder or plan.provider_resolver
    # Nothing is cached, so that a fault beyond the resolver hurts at once, and ends at once.
    if plan.dns_software == "dnsmasq":
        lines = ["no-resolv", "no-hosts", "cache-size=0", f"server={forwarder}", f"local=/{plan.zone}/"]
        return _dnsmasq(plan.dns, "dns", lines + [f"host-record={name},{ip}" for name, ip in records.items()])
    lines = [f"interface: {plan.resolver}", "access-control: 10.0.0.0/8 allow", 'username: ""', 'chroot: ""']
    lines += ['pidfile: ""', "use-syslog: no", 'logfile: "/var/log/unbound.log"', "log-servfail: yes"]
    lines += [
        'module-config: "iterator"',
        "cache-max-ttl: 0",
        "cache-max-negative-ttl: 0",
        "infra-host-ttl: 1",
    ]
    lines += ['local-zone: "test." nodefault', f'local-zone: "{plan.zone}." static']
    lines += [f'local-data: "{name}. {"AAAA" if ":" in ip else "A"} {ip}"' for name, ip in records.items()]
    text = "\n  ".join(["server:", *lines]) + f'\nforward-zone:\n  name: "."\n  forward-addr: {forwarder}\n'
    return CampusDaemon(
        plan.dns, "dns", "unbound -d -c /etc/unbound/unbound.conf", {"/etc/unbound/unbound.conf": text}, 53
    )


def provider_resolver(plan: CampusPlan) -> CampusDaemon:
    records = [f"host-record={site.name},{site.address}" for site in plan.sites["outside"]]
    return _dnsmasq(plan.provider, "dns", ["no-resolv", "no-hosts", "local=/#/", *records])


def web_server(plan: CampusPlan, node: str, *directives: str) -> CampusDaemon:
    names = [site.name for sites in plan.sites.values() for site in sites if site.server == node]
    lines = ["listen 80;", "listen [::]:80;", f"server_name {' '.join(names)};", "root /var/www;"]
    text = (
        "daemon off;\npid /var/lib/nginx/nginx.pid;\nerror_log /var/log/nginx/error.log;\nevents {}\n"
        "http {\n  access_log /var/log/nginx/access.log;\n  server {\n"
        + "".join(f"    {line}\n" for line in (*lines, *directives))
        + "  }\n}\n"
    )
    page = f"<title>{node}</title>\n".ljust(PAGE_BYTES, ".")
    files = {"/etc/nginx/nginx.conf": text, "/var/www/index.html": page, "/var/log/nginx/access.log": ""}
    return CampusDaemon(node, "web", "nginx -c /etc/nginx/nginx.conf", files, 80)


def servers(plan: CampusPlan) -> list[CampusDaemon]:
    web = [web_server(plan, site.server) for site in (*plan.sites["inside"], *plan.sites["outside"])]
    return [dhcp_server(plan), dhcp_relay(plan), dns_server(plan), provider_resolver(plan), *web]
