"""Configuration faults for which no check was written. Only a sweep from before shows what is new."""

from netops_lab.frr import places
from netops_lab.frr.changes import bgp, configured
from netops_lab.frr.faults import RouterFault

_FAMILY = "ROUTER", "address-family ipv4 unicast"
_NOTHING = "route-map EDGE deny 10", "exit"
_PREPEND = "route-map EDGE permit 10", "set as-path prepend {far_asn}", "exit"

# Each stands under words of its new line, which the answer must quote.
UNLISTED = {
    words: RouterFault("recent-change", suits, inject)
    for words, suits, inject in [
        ("distance 255", places.ospf, configured("router ospf", "distance 255")),
        ("ip protocol ospf", places.ospf, configured(*_NOTHING, "ip protocol ospf route-map EDGE")),
        ("table-map", places.ebgp, bgp(*_NOTHING, *_FAMILY, "table-map EDGE")),
        ("distance bgp", places.ebgp, bgp(*_FAMILY, "distance bgp 255 255 255")),
        ("maximum-prefix-out", places.ebgp_out, bgp(*_FAMILY, "neighbor {peer} maximum-prefix-out 1")),
        ("client-to-client", places.reflector, configured("ROUTER", "no bgp client-to-client reflection")),
        (
            "attribute-unchanged",
            places.numbered(places.ebgp_out),
            bgp(*_FAMILY, "neighbor {peer} attribute-unchanged next-hop"),
        ),
        (
            "distribute-list",
            places.redistributor,
            configured("access-list NONE seq 5 deny any", "router ospf", "distribute-list NONE out bgp"),
        ),
        ("ip nht bgp", places.ibgp_border, bgp(*_NOTHING, "ip nht bgp route-map EDGE")),
        ("as-path prepend", places.ebgp_out, bgp(*_PREPEND, *_FAMILY, "neighbor {peer} route-map EDGE out")),
    ]
}
