"""Tables for the lab's SNMP agent, written from the MIBs."""

from contextlib import contextmanager
from ipaddress import IPv4Address

from netops_lab.snmp.agent import Counter32, Counter64, Gauge32, ObjectId, SimulatedAgent, Ticks

MIB_2, MAKERS = "1.3.6.1.2.1", "1.3.6.1.4.1"
OWN_MAC, ROOT_MAC, HOST_MAC = (bytes([2, 0, 0x5E, 0, 0, last]) for last in (10, 11, 1))


def row(table, index, columns):
    index = ".".join(map(str, index)) if isinstance(index, bytes | tuple) else index
    return {f"{table}.{column}.{index}": value for column, value in columns.items()}


def system(description="A managed switch, version 1.2.3"):
    return row(
        f"{MIB_2}.1", 0, {1: description, 2: ObjectId(f"{MAKERS}.32473.1"), 3: Ticks(360_000), 5: "sw"}
    )


def port(index, name, *, up=True, label=""):
    basics = {
        2: name,
        3: 6,
        4: 1500,
        5: Gauge32(10**9),
        6: OWN_MAC,
        7: 1,
        8: 1 if up else 2,
        9: Ticks(300_000),
    }
    counters = {
        11: Counter32(700),
        13: Counter32(0),
        14: Counter32(3),
        17: Counter32(300),
        19: Counter32(0),
        20: Counter32(4),
    }
    packets = {7: 2**33, 8: 0, 9: 0, 11: 1, 12: 0, 13: 0}
    return (
        row(f"{MIB_2}.2.2.1", index, basics | counters)
        | row(f"{MIB_2}.31.1.1.1", index, {1: name, 15: Gauge32(1000), 18: label})
        | row(f"{MIB_2}.31.1.1.1", index, {column: Counter64(count) for column, count in packets.items()})
        | row(f"{MIB_2}.10.7.2.1", index, {19: 3})
    )


def switch(ports=4, label="", macs=1):
    """Its bridge numbers its ports from 1, and their ifIndexes are 101 and up. The second is blocked."""
    table, bridge = system(), f"{MIB_2}.17"
    for number in range(1, ports + 1):
        table |= port(100 + number, f"Gi0/{number}", label=label)
        table |= row(bridge, number, {"1.4.1.2": 100 + number, "2.15.1.3": 2 if number == 2 else 5})
    for number in range(macs):
        table |= row(f"{bridge}.7.1.2.2.1", (10, *HOST_MAC[:5], 1 + number), {2: 3, 3: 3})
    tree = {
        "1.1": OWN_MAC,
        "2.3": Ticks(4200),
        "2.4": Counter32(7),
        "2.5": b"\x10\0" + ROOT_MAC,
        "2.6": 4,
        "2.7": 1,
    }
    return (
        table
        | row(bridge, 0, tree)
        | row("1.0.8802.1.1.2.1.4.1.1", "0.1.1", {4: 4, 5: ROOT_MAC, 6: 5, 7: "ether5", 9: "core"})
        | row("1.0.8802.1.1.2.1.4.2.1", "0.1.1.1.4.192.0.2.9", {3: 2})
        | row(f"{MIB_2}.4.20.1", "192.0.2.1", {2: 101, 3: IPv4Address("255.255.255.0")})
        | row(f"{MIB_2}.4.22.1", "101.192.0.2.2", {2: HOST_MAC, 4: 3})
    )


def ups(*, on_battery):
    return system("Network card") | row(
        f"{MIB_2}.33.1", 0, {"1.2": "R1500", "2.3": 25, "2.4": 80, "4.1": 5 if on_battery else 3}
    )


def airmax_sector(**signals):
    table = system("Linux 2.6") | row(
        f"{MAKERS}.41112.1.4",
        1,
        {"1.1.2": 2, "1.1.4": 5800, "5.1.5": -96, "5.1.8": -90, "5.1.15": len(signals)},
    )
    for number, (name, signal) in enumerate(signals.items(), 1):
        table |= row(f"{MAKERS}.41112.1.4.7.1", (1, *HOST_MAC[:5], number), {2: name, 3: signal})
    return table


def huawei_olt(*onus):
    """Each is its run state, why it last fell, and its light in hundredths."""
    table = system("Integrated Access Software") | port(4194304000, "GPON 0/0/0")
    for number, (state, cause, light) in enumerate(onus):
        columns = {
            "43.1.3": b"HWTC\0\0\xab" + bytes([number]),
            "43.1.9": f"flat {number}",
            "46.1.15": state,
            "46.1.24": cause,
            "51.1.4": light,
        }
        table |= row(f"{MAKERS}.2011.6.128.1.1.2", (4194304000, number), columns)
    return table


def every_mib(label=""):
    return (
        ups(on_battery=True)
        | airmax_sector(barn=-60)
        | huawei_olt((1, 13, -2100))
        | switch(label=label)
        | row(f"{MAKERS}.14988.1.1.19.1.1", 101, {9: -2500, 10: -7100})
        | row(f"{MIB_2}.15.3.1", "192.0.2.2", {2: 3, 3: 2, 9: 64500, 14: b"\2\2", 16: Gauge32(50)})
        | row(f"{MIB_2}.4.24.4.1", "0.0.0.0.0.0.0.0.0.192.0.2.2", {5: 101, 6: 4, 7: 3, 11: 1})
    )


@contextmanager
def snmp_devices(folder, *, community="secret", version="2c", **tables):
    """Gives the agent, and the variables that reach it. The first device has `community`, and the rest a number too."""
    communities = {name: f"{community}{number or ''}" for number, name in enumerate(tables)}
    with SimulatedAgent({communities[name]: table for name, table in tables.items()}) as agent:
        inventory = folder / "inventory.toml"
        inventory.write_text(
            "".join(agent.inventory_entry(name, f"{name}_RO", version=version) for name in tables)
        )
        yield (
            agent,
            {"NETOPS_INVENTORY": str(inventory)} | {f"{name}_RO": each for name, each in communities.items()},
        )
