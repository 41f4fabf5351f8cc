"""Filter and NAT rules, from nftables and from iptables."""

import re
from collections.abc import Iterator

from netops_types.router_facts import FirewallRule

_VERDICT = re.compile(r"\b(accept|drop|reject|masquerade|snat|dnat|redirect|jump|goto|return)\b")
_HOOKS = ("PREROUTING", "INPUT", "FORWARD", "OUTPUT", "POSTROUTING")


def nft_rules(device: str, ruleset: str) -> Iterator[FirewallRule]:
    table = chain = hook = None
    nesting = 0  # of `jump { ... }` inside a chain
    for line in (raw.strip() for raw in ruleset.splitlines()):
        if line.startswith("table "):
            table = line.removeprefix("table ").removesuffix(" {")
        elif line.startswith("chain "):
            chain, hook = line.split()[1], None
        elif line == "}":
            chain, nesting = (chain, nesting - 1) if nesting else (None, 0)
        elif line and table and chain:
            nesting += line.endswith("{")
            if declared := re.match(r"type \w+ hook (\w+).*?(policy \w+)?;?$", line):
                hook, line = declared[1], declared[2] or ""
                if line != "policy drop":
                    continue
            counter = re.search(r" ?counter packets (\d+) bytes \d+", line)
            rule = line.replace(counter[0], "").strip() if counter else line
            # nft shows some of iptables-nft's actions only by name. `redirect` is also a type of ICMP.
            spelt = re.sub(r'xt target "?(\w+)"?', lambda found: found[1].lower(), rule)
            verdicts = _VERDICT.findall(re.sub(r'"[^"]*"|type redirect|status [sd]nat', "", spelt))
            yield FirewallRule(
                device=device,
                table=table,
                chain=chain,
                rule=rule,
                action=verdicts[-1] if verdicts else None,
                packets=int(counter[1]) if counter else None,
                hook=hook,
            )


def iptables_rules(device: str, family: str, saved: str) -> Iterator[FirewallRule]:
    """From `iptables-save -c`. As in nftables, a chain's policy is a rule only if it drops."""
    table, chains = "", set[str]()
    for line in saved.splitlines():
        if line.startswith("*"):
            table = f"{family} {line[1:]}"
        elif line.startswith(":"):
            chains.add(line[1:].split()[0])
        if policy := re.match(r":(\S+) DROP \[(\d+):", line):
            (chain, packets), rule, action = policy.groups(), "policy drop", "drop"
        elif found := re.match(r"\[(\d+):\d+\] -A (\S+) ?(.*)", line):
            packets, chain, rule = found.groups()
            target = re.search(r"(?:^| )-([jg]) (\S+)", re.sub('"[^"]*"', "", rule))
            action = "" if not target else target[2].lower()
            if target and target[2] in chains:
                action = "jump" if target[1] == "j" else "goto"
        else:
            continue
        yield FirewallRule(
            device=device,
            table=table,
            chain=chain,
            rule=rule,
            action=action or None,
            packets=int(packets),
            hook=chain.lower() if chain in _HOOKS else None,
        )
