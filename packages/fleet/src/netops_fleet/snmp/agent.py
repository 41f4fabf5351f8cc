"""One device as the readers see it: its session, its profiles and its ports' names."""

import time
from dataclasses import dataclass, field

from netops_fleet.snmp.profiles import Profile, profiles
from netops_fleet.snmp.session import SnmpSession
from netops_fleet.snmp.values import MIB_2, text, whole

IF_TABLE, IFX_TABLE, BRIDGE = f"{MIB_2}.2.2.1", f"{MIB_2}.31.1.1.1", f"{MIB_2}.17"
IF_NAME, IF_DESCR, IF_STATUS = f"{IFX_TABLE}.1", f"{IF_TABLE}.2", f"{IF_TABLE}.8"
_REMEMBERED_S = 60


@dataclass
class KnownProfiles:
    """Of one device, from one call to the next."""

    profiles: list[Profile] = field(default_factory=list)
    until: float = 0


@dataclass
class SnmpAgent:
    name: str
    session: SnmpSession
    known: KnownProfiles

    async def profiles(self) -> list[Profile]:
        """By the MIBs that it has. sysObjectID often names only its operating system, or its reseller."""
        if time.monotonic() >= self.known.until:
            roots = await self.session.present(profile.oid() for profile in profiles().values())
            self.known.profiles = [profile for profile in profiles().values() if profile.oid() in roots]
            self.known.until = 0 if self.session.gaps else time.monotonic() + _REMEMBERED_S
        return self.known.profiles

    async def port_names(self) -> dict[int, str]:
        """By ifIndex."""
        names, descriptions, states = await self.session.walk(IF_NAME, IF_DESCR, IF_STATUS)
        return {
            index[0]: text(names.get(index)) or text(descriptions.get(index)) or str(index[0])
            for index in sorted({*names, *descriptions, *states})
        }

    async def bridge_ports(self, vlan: int | None = None) -> dict[int, int]:
        """The ifIndex of each, by the bridge's own number for it."""
        (column,) = await self.session.walk(f"{BRIDGE}.1.4.1.2", vlan=vlan)
        return {index[0]: if_index for index, value in column.items() if (if_index := whole(value))}
