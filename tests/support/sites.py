"""A small simulated site with known names, for tests to break."""

from datetime import timedelta

from netops_lab.unifi.render import render_site
from netops_lab.world import Cable, WorldClient, WorldDevice, WorldRadio, WorldSite
from support.agents import NOW, diagnose_sites

TREE = {
    "gw-1": None,
    "sw-core": "gw-1",
    "sw-1": "sw-core",
    "sw-2": "sw-core",
    **dict.fromkeys(["ap-lobby", "ap-gym", "ap-101", "ap-102"], "sw-1"),
    **dict.fromkeys(["ap-pool", "ap-201", "ap-202", "ap-203"], "sw-2"),
}
HOSTILE = "<script>alert(1)</script> <b>*x*</b> ![a](//127.0.0.1:9/a) [b](http://127.0.0.1:9) `@channel`"
_ROLES = {"gw": "gateway", "sw": "switch", "ap": "access_point"}


class SmallSite:
    def __init__(self, name="Oak Court", tree=TREE):
        self.devices = {}
        for number, (label, above) in enumerate(tree.items(), 1):
            parent, role = self.devices.get(above), _ROLES[label[:2]]
            cable = Cable(port=len(parent.children) + 1 if parent else 0)
            device = WorldDevice(
                label, role, f"02:00:00:00:00:{number:02x}", f"10.0.0.{number}", cable, parent
            )
            device.port_count = 1 if role == "access_point" else 52
            if role == "access_point":
                clients = [
                    WorldClient(
                        f"laptop-{number}-{at}", f"06:00:00:00:{number:02x}:0{at}", f"10.1.{number}.{at}", -55
                    )
                    for at in range(4)
                ]
                device.radios = [WorldRadio("5", 36, 10, 5, 4, clients)]
            if parent:
                parent.children.append(device)
            self.devices[label] = device
        self.site = WorldSite("".join(filter(str.isalnum, name.lower())), name, list(self.devices.values()))

    def __getitem__(self, name):
        return self.devices[name]

    def kill(self, *names, **ago):
        for name in names:
            self[name].dead_since = NOW - timedelta(**ago or {"minutes": 10})
        return self

    def mute(self, *names, **ago):
        for name in names:
            self[name].mute_since = NOW - timedelta(**ago or {"minutes": 10})
        return self

    def crowd(self, name):
        radio = self[name].radios[0]
        radio.own_airtime_pct, radio.retry_pct = 85, 25
        return self

    def data(self):
        return render_site(self.site, NOW)


async def hostile_run():
    """A dead switch whose name, like the ticket, is full of markup."""
    site = SmallSite().kill("sw-2")
    site["sw-2"].name = HOSTILE
    return await diagnose_sites([site.data()], f"APs are down\n# {HOSTILE}\n| a |\n|---|\n</blockquote>")


def row(data, name):
    return next(device for device in data.devices if device["name"] == name)


async def verdict(site, ticket, **ask):
    """The playbooks' (kind, entities, confidence), or their status if they blame nothing."""
    data = site.data() if isinstance(site, SmallSite) else site
    diagnosis = verdict.diagnosis = await diagnose_sites(
        data if isinstance(data, list) else [data], ticket, ask=ask
    )
    assert all(claim.verified for claim in diagnosis.claims)
    assert not [doubt for doubt in diagnosis.doubts if doubt.startswith("Unverified")]
    assert not [item.output for item in diagnosis.evidence if item.is_error]
    cause = diagnosis.root_cause
    return (cause.kind, cause.entities, diagnosis.confidence) if cause else diagnosis.status
