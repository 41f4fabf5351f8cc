"""pc - sw - gw - srv, in namespaces, with a real DHCP and DNS server of each kind that linux-mcp reads.

gw runs dnsmasq for pc's eth0. On two more links to pc, sw runs dhcpd and srv runs Kea.
srv also runs BIND, Unbound and a web server.
"""

import shlex
from contextlib import contextmanager
from pathlib import Path

from netops_lab.frr.lab import PACKAGES, FrrLab
from support.real.machine import need_packages, wait_until

PROGRAMS = (
    "dnsmasq-base kea-dhcp4-server unbound bind9 isc-dhcp-server isc-dhcp-client bind9-dnsutils iptables busybox "
    "curl python3 sudo dhcpcd-base"
)
WEB = """
import http.server, sys, time
class Page(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        print(self.path, self.headers["Host"], *sorted(self.headers), file=open("/run/lab/requests", "a"))
        time.sleep(0.4 if self.headers["Host"].startswith("slow") else 0)
        self.send_response(302 if self.headers["Host"].startswith("moved") else 200)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", "6000")
        self.end_headers()
        self.wfile.write(b"planted-body" * 500)
    def log_message(*_): pass
http.server.ThreadingHTTPServer.request_queue_size = 64
http.server.ThreadingHTTPServer(("10.2.0.2", 80), Page).serve_forever()
"""
FILES = {
    "web.py": WEB,
    "dnsmasq.conf": "no-resolv\nno-hosts\nserver=10.2.0.3 # Unbound\nconf-dir=/run/lab/dnsmasq.d,.bak\n",
    "dnsmasq.d/names": "host-record=gw.corp.test,10.1.0.1,2001:db8::1\ncname=router.corp.test,gw.corp.test\n"
    "address=/meta.corp.test/0.0.0.0\ndhcp-option=option:router,10.1.0.1\nlocal=/none.test/\n",
    "dnsmasq.d/names.bak": "host-record=old.corp.test,10.1.0.99\n",
    "kea.json": """{"Dhcp4": { // Kea's JSON has comments
        "interfaces-config": {"interfaces": ["kea"]},
        "lease-database": {"type": "memfile", "name": "/run/lab/kea-leases4.csv"},
        "option-data": [{"name": "domain-name-servers", "data": "10.2.0.2, 10.2.0.3"}],
        "subnet4": [<?include "/run/lab/subnet.json"?>],
        "loggers": [{"name": "kea-dhcp4", "severity": "INFO", "output_options": [{"output": "/run/lab/kea.log"}]}]}}""",
    "subnet.json": """{"id": 1, "subnet": "10.3.0.0/24", "pools": [{"pool": "10.3.0.10 - 10.3.0.10"}],
        "option-data": [{"code": 3, "data": "10.3.0.9"}]}""",
    "dhcpd.conf": """option domain-name-servers 10.2.0.2; ping-check false;
        subnet 10.4.0.0 netmask 255.255.255.0 { option routers 10.4.0.1; pool { range 10.4.0.10 10.4.0.13; } }""",
    "dhcpd.leases": "",
    "named.conf": """options { directory "/run/lab"; pid-file none; session-keyfile none; listen-on { 10.2.0.2; };
        listen-on-v6 { none; }; recursion no; dnssec-validation no; forwarders { 10.2.0.9; }; };
        controls { };
        logging { channel own { file "named.log"; print-time yes; }; category default { own; }; };
        zone "corp.test" { type primary; file "corp.zone"; };""",
    "corp.zone": "$TTL 1h\n@ IN SOA ns admin ( 1 ; serial\n 1h 1h 1h 1h )\n  NS ns\nns A 10.2.0.2\n"
    "web 60 IN A 10.2.0.2\n  AAAA 2001:db8::2\nwww CNAME web\nslow CNAME web\nmoved CNAME web.corp.test.\n",
    "unbound.conf": """server:
        interface: 10.2.0.3
        access-control: 10.0.0.0/8 allow
        username: ""
        chroot: ""
        pidfile: ""
        module-config: "iterator"
        logfile: "/run/lab/unbound.log"
        local-zone: "test." nodefault
        local-data: "printer.corp.test. 60 IN A 10.1.0.77"
        forward-zone:
        name: "."
        forward-addr: 10.2.0.2@53""",
    "bound.sh": "#!/bin/sh\n[ $reason = BOUND ] || exit 0\nip addr add $new_ip_address/24 dev $interface valid_lft 600 "
    "preferred_lft 600\n[ $interface != eth0 ] || ip route add default via $new_routers\n",
}
_BUILD = """
cd /run/lab; chmod +x bound.sh; chmod 777 .
echo nameserver 10.1.0.1 >/etc/netns/pc/resolv.conf
printf '127.0.0.1 localhost\\n10.9.9.9 pinned.corp.test # a test\\n' >/etc/netns/pc/hosts
cable() { ip link add name $2 netns $1 type veth peer name $4 netns $3; ip -n $1 link set $2 up; ip -n $3 link set $4 up; }
cable pc eth0 sw to-pc; cable sw to-gw gw lan; cable gw wan srv eth0; cable pc kea srv kea; cable pc isc sw isc
ip -n sw link add br0 up type bridge; ip -n sw link set to-pc master br0; ip -n sw link set to-gw master br0
for node in pc sw srv; do ip netns exec $node sysctl -qw net.ipv4.ip_forward=0 net.ipv6.conf.all.forwarding=0; done
address() { ip -n $1 addr add $3/24 dev $2; }
address gw lan 10.1.0.1; address gw wan 10.2.0.1; address srv eth0 10.2.0.2; address srv eth0 10.2.0.3
address srv kea 10.3.0.1; address sw isc 10.4.0.1; ip -n srv route add default via 10.2.0.1
ip netns exec gw dnsmasq -u root --pid-file= --no-ping -F 10.1.0.10,10.1.0.19,1h \\
    -l /run/lab/dnsmasq.leases --log-facility=/run/lab/dnsmasq.log --conf-file=/run/lab/dnsmasq.conf
srv="ip netns exec srv"
KEA_PIDFILE_DIR=$PWD KEA_LOCKFILE_DIR=$PWD KEA_DHCP_DATA_DIR=$PWD KEA_LOG_FILE_DIR=$PWD $srv kea-dhcp4 -c kea.json &>/dev/null &
ip netns exec sw dhcpd -q -cf /run/lab/dhcpd.conf -lf /run/lab/dhcpd.leases --no-pid isc
$srv named -n 1 -c /run/lab/named.conf
$srv unbound -c /run/lab/unbound.conf
$srv python3 web.py &>/dev/null &
until grep -qs DHCP4_STARTED kea.log; do sleep 0.1; kill -0 %1; done
for port in eth0 kea isc; do
    timeout 30 ip netns exec pc dhclient -1 -cf /dev/null -sf $PWD/bound.sh -lf $PWD/$port.leases -pf $PWD/$port.pid $port
done
"""


@contextmanager
def campus():
    need_packages(*PACKAGES.values(), *PROGRAMS.split())
    with FrrLab(["pc", "sw", "gw", "srv"]) as lab:
        inventory = Path(lab.variables["NETOPS_INVENTORY"])
        inventory.write_text(inventory.read_text().replace('"frr"', '"linux"'))
        lab.shell(
            "mkdir -p /etc/netns /run/lab/dnsmasq.d; mount -t tmpfs tmpfs /etc/netns; mkdir /etc/netns/pc\n"
            + "\n".join(f"printf %s {shlex.quote(text)} >/run/lab/{name}" for name, text in FILES.items())
        )
        lab.shell(_BUILD)
        wait_until(lambda: ":80 " in lab.shell("ip netns exec srv ss -lnt"), "the web server")
        yield lab
