"""The FRR lab, with nodes that each have their own processes, host name, /etc, /var and syslog."""

import shlex
from collections.abc import Iterable
from pathlib import Path

from netops_lab.frr import lab

PACKAGES = lab.PACKAGES | {
    "conntrack": "conntrack",
    "curl": "curl",
    "dhclient": "isc-dhcp-client",
    "dhcrelay": "isc-dhcp-relay",
    "dnsmasq": "dnsmasq-base",
    "kea-dhcp4": "kea-dhcp4-server",
    "nginx": "nginx-light",
    "rsyslogd": "rsyslog",
    "sysctl": "procps",
    "unbound": "unbound",
}
_RSYSLOG = """module(load="imuxsock")
*.* /var/log/syslog
"""
# It runs as the node's process 1, and prints the id by which the lab enters the node.
_BOOT = """
read -r pid _ </proc/self/stat; cd /run/lab/$0; echo $pid >pid
mkdir -p etc work root dev/pts var/log var/tmp var/www var/lib/{dhcp,misc,nginx}; mkdir -m 750 var/lib/kea
chmod 1777 var/tmp; ln -s /run var/run; ln -s pts/ptmx dev/ptmx
cp -a /dev/{null,zero,random,urandom,tty,fd,stdin,stdout,stderr} dev
# The kernel's log is the whole machine's, so no node gets it.
: >dev/kmsg; : >etc/resolv.conf; : >etc/fstab; cp /etc/passwd etc; printf %s "$1" >etc/rsyslog.conf
echo $0 >etc/hostname; echo $0 >/proc/sys/kernel/hostname
printf '127.0.0.1 localhost\\n::1 localhost\\n127.0.1.1 %s\\n' $0 >etc/hosts; echo 'hosts: files dns' >etc/nsswitch.conf
mount -t proc proc /proc
echo "tmpfs /run/netns tmpfs defaults
overlay $PWD/root overlay lowerdir=/etc,upperdir=$PWD/etc,workdir=$PWD/work
/etc/frr/$0 $PWD/root/frr none bind
/dev/pts $PWD/dev/pts none bind
/run/frr/$0 /run/frr none bind
$PWD/var /var none bind
$PWD/dev /dev none rbind
$PWD/root /etc none rbind" >fstab; mount -a -T fstab
sysctl -qew net.ipv4.{ip_forward=$2,icmp_ratelimit=0,conf.{all,default}.rp_filter=0} \\
    net.ipv6.{icmp.ratelimit=0,conf.all.{forwarding=$2,keep_addr_on_down=1},conf.default.accept_dad=0} \\
    net.ipv{4,6}.fib_multipath_hash_{fields=0x37,policy=3} net.bridge.bridge-nf-call-{ip,ip6,arp}tables=0
rsyslogd -n -iNONE &>/dev/null &
echo $pid; exec env --ignore-signal=CHLD sleep infinity
"""
# Without --root, a lab that runs in a chroot would enter the files of the machine outside it.
_ENTER = "nsenter --root --wd --mount --uts --net --pid --target"


class NodeLab(lab.FrrLab):
    _packages = PACKAGES
    _login = f"cd /run/lab/$0; [ ! -e off ] && read -r pid <pid && exec {_ENTER} $pid {lab.SSHD}"

    def __init__(self, routers: Iterable[str], hosts: Iterable[str]) -> None:
        self._hosts = list(hosts)
        super().__init__([*routers, *self._hosts])

    def _add_nodes(self) -> None:
        # The lab's own bridges stand for cables, so they filter nothing and send nothing.
        script = [
            "sysctl -qew net.bridge.bridge-nf-call-{ip,ip6,arp}tables=0 net.ipv6.conf.default.disable_ipv6=1"
        ]
        for name in self._routers:
            folders = f"/etc/frr/{name} /run/frr/{name} /run/lab/{name}"
            boot = shlex.join(["bash", "-ec", _BOOT, name, _RSYSLOG, str(int(name not in self._hosts))])
            script += [
                f"ip netns add {name}; install -d -o frr -g frr {folders}; : >/etc/frr/{name}/vtysh.conf",
                f"read -r pid < <(ip netns exec {name} unshare --mount --uts --pid --fork {boot}); echo $pid",
            ]
        self._pids = dict(zip(self._routers, self.shell("\n".join(script)).split(), strict=True))

    def _platform(self, name: str) -> str:
        return "linux" if name in self._hosts else "frr"

    def daemon_command(self, router: str, daemon: str) -> str:
        return self.on(router, f"/usr/lib/frr/{daemon} -d -P 0 --limit-fds 1024", shell=False)

    def on(self, node: str, script: str, *, shell: bool = True) -> str:
        """The lab's command that runs a script on a node."""
        return f"{_ENTER} {self._pids[node]} " + (f"bash -ec {shlex.quote(script)}" if shell else script)

    def file(self, node: str, path: str) -> Path:
        return self.path(f"/proc/{self._pids[node]}/root{path}")

    @property
    def variables_of_routers(self) -> dict[str, str]:
        """As `variables`, with an inventory that holds no host."""
        entries = (self._folder / "inventory.toml").read_text().split("[[device]]")
        file = self._folder / "routers.toml"
        file.write_text("[[device]]".join(each for each in entries if 'platform = "linux"' not in each))
        return {"NETOPS_INVENTORY": str(file)}
