"""Radio links and ONUs, for which there is no standard MIB: all comes from the profiles."""

from netops_fleet.snmp.agent import SnmpAgent
from netops_fleet.snmp.profiles import Profile
from netops_fleet.snmp.tables import first_with_rows
from netops_types.access_facts import Onu, RadioLink


async def radio_links(agent: SnmpAgent) -> list[RadioLink]:
    found = []
    for profile in await agent.profiles():
        for row in (await first_with_rows(agent.session, profile, profile.radio_links)).values():
            if_index = row.pop("if_index", None)
            link = RadioLink(device=agent.name, **row)
            link.port = (await agent.port_names()).get(if_index) if if_index else None
            found.append(_completed(link))
    return found


def _completed(link: RadioLink) -> RadioLink:
    """A radio that hears nothing gives a level of 0, or the lowest that it can."""

    def heard(level: float | None) -> float | None:
        return level if level is not None and -130 < level < 0 else None

    if link.up is False:  # what is left is from before it fell
        link.signal_dbm = link.remote_signal_dbm = link.chains_dbm = link.snr_db = link.capacity_mbps = None
    link.chains_dbm = [level for level in link.chains_dbm or () if heard(level)] or None
    link.signal_dbm = heard(link.signal_dbm) or max(link.chains_dbm or (), default=None)
    link.remote_signal_dbm, link.expected_dbm = heard(link.remote_signal_dbm), heard(link.expected_dbm)
    link.noise_dbm, link.peer = heard(link.noise_dbm), link.peer or link.peer_mac
    if link.up is None and link.signal_dbm:
        link.up = True
    if link.snr_db is None and link.signal_dbm and link.noise_dbm:
        link.snr_db = round(link.signal_dbm - link.noise_dbm, 1)
    return link


async def onus_as_given(agent: SnmpAgent, profiles: list[Profile]) -> list[Onu]:
    """From the first profile that has any: one maker's old and new MIBs list the same ones."""
    for profile in profiles:
        if profile.asks_each_onu:  # the light comes last, so that running out of time loses nothing else
            unlit = [{key: each for key, each in table.items() if "dbm" not in key} for table in profile.onus]
            await first_with_rows(agent.session, profile, unlit)
        if rows := await first_with_rows(agent.session, profile, profile.onus):
            return [
                Onu(
                    device=agent.name,
                    **{"port": str(index[0]), "onu": row.get("serial") or str(index[-1])} | row,
                )
                for index, row in rows.items()
            ]
    return []


async def onus(agent: SnmpAgent) -> list[Onu]:
    """The light of one that is not online is 0, or what it was before it fell."""
    found = await onus_as_given(agent, await agent.profiles())
    for onu in found:
        if onu.state not in ("online", None) or not (onu.rx_dbm or onu.tx_dbm):
            onu.rx_dbm = onu.tx_dbm = None
        if onu.state not in ("online", None):
            onu.olt_rx_dbm = None
    return found
