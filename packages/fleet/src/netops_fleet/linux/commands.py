"""Every command that runs on a Linux device. The login itself is not read-only, so this list is the guard.

Most are short POSIX scripts, so that a tool costs one SSH session. A value reaches one only as `$1`, `$2` and so on.
`$SUDO` is empty unless the inventory says `sudo = true`.
"""

import shlex
from importlib.resources import files

from netops_fleet.kit.ssh import Command

LOG_LINES = 2000
# As in `on_device`. The acknowledgements of so much are what a run is charged for a page.
MAX_PAGE_BYTES = 256 * 1024
MAX_FILE_BYTES = 8 * 1024 * 1024
IS_BROADCAST, NO_SUCH_PROGRAM = 125, 127

_FUNCTIONS = {
    "has": 'has() { command -v "$1" >/dev/null; }',
    # The marks by which `Shell.parts` cuts the output and the errors.
    "part": r"""part() { printf '\036%s\n' "$1"; printf '\036%s\n' "$1" >&2; shift; "$@"; printf '\037%s' $?; }""",
    # Nodes may be network namespaces of one machine. Unlike ns/net, anyone may compare net/dev.
    "is_own": 'is_own() { [ "$1/net/dev" -ef /proc/self/net/dev ]; }',
    # A file or a log may hold those marks.
    "plain": r"""plain() { said=$("$@"); status=$?; printf '%s\n' "$said" | tr -d '\036\037'; return $status; }""",
    "show": f'show() {{ [ -f "$1" ] && part "file $1" plain $SUDO tail -c {MAX_FILE_BYTES} -- "$1"; }}',
}


def script(text: str) -> Command:
    """Its one value, `arguments`, is a list."""
    needed = text + " part plain " * ("show " in text)
    lines = [*(code for name, code in _FUNCTIONS.items() if f"{name} " in needed), text.strip()]
    quoted = shlex.quote("\n".join(lines)).replace("{", "{{").replace("}", "}}")
    return Command(f"set -- {{arguments}}; eval {quoted}")


def _each_daemon(names: str, action: str) -> str:
    return f"""
for p in /proc/[0-9]*; do
  read -r name 2>/dev/null <$p/comm || continue
  case $name in {names}) is_own $p && {{ {action}; }};; esac
done
"""


_COMMAND_LINE = 'part "daemon $name ${p#/proc/}" cat $p/cmdline'
_SERVERS = _each_daemon("dnsmasq|kea-dhcp4|dhcpd|unbound|named", _COMMAND_LINE)
_ADDRESSES = "part addresses ip -json address show"

# A process in state T that has no terminal was stopped by a signal, and not by somebody's Ctrl-Z.
IDENTITY = r"""
frozen=$(for file in $(grep -slE '\) T( [0-9]+){3} 0 ' /proc/[0-9]*/stat); do
  is_own ${file%/stat} && cat ${file%/stat}/comm
done)
part frozen plain echo "$frozen"
part state cat /proc/uptime /proc/loadavg /proc/sys/net/ipv4/ip_forward /proc/sys/kernel/osrelease
part addresses ip -json -details address show
part counters grep -s ^Ip: /proc/net/snmp
"""
DEVICE = script(IDENTITY)
PORTS = script("""
part addresses ip -json -details -statistics -statistics address show
part speeds grep -sH . /sys/class/net/*/speed /sys/class/net/*/duplex
for each in /sys/class/net/*/bridge; do [ -d "$each" ] && part vlans bridge -json vlan show; break; done
""")
HOSTS = script("""
part neighbours ip -json neighbour show nud all
for each in /sys/class/net/*/bridge; do [ -d "$each" ] && part macs bridge -json fdb show; break; done
""")
# Unlike `json`, its shape is the same for one neighbour and for many.
LLDP = script("has lldpctl && part lldp $SUDO lldpctl -f json0")
# `head` ends the listing of a full internet table early.
ROUTES = script(f"""
first_routes() {{ ip -json route show | head -c {MAX_FILE_BYTES}; }}
if [ "$2" ]; then part routes ip -json "$1" route show table all match "$2"; else part routes first_routes; fi
part rules ip -json "$1" rule show
case $2 in ''|*/*) ;; *) part cached ip -json "$1" route get "$2";; esac
""")
FIREWALL = script("""
has nft && part nft $SUDO nft list ruleset
for ip in ip ip6; do
  names=/proc/net/${ip}_tables_names
  if has ${ip}tables-legacy-save && [ -e $names ] && { [ ! -r $names ] || read -r table <$names; }; then
    part "$ip legacy" $SUDO ${ip}tables-legacy-save -c
  fi
  if has ${ip}tables-save && ! { has nft && has ${ip}tables-nft-save; }; then part "$ip" $SUDO ${ip}tables-save -c; fi
done
""")
QUEUES = script("""
has tc || exit 0
queues=$(tc -s qdisc show) || exit
part qdiscs echo "$queues"
echo "$queues" | while read -r word kind handle _ port _; do
  [ "$word" = qdisc ] && [ "$handle" != 0: ] || continue
  case $kind in
    clsact) for way in ingress egress; do part "filters $port $way" tc -s filter show dev "$port" $way; done;;
    ingress) part "filters $port ingress" tc -s filter show dev "$port" ingress;;
    *) part "filters $port egress $handle" tc -s filter show dev "$port" parent "$handle";;
  esac
  case $kind in htb|hfsc) part "classes $port" tc -s class show dev "$port";; esac
done
""")
SETTINGS = script("""
cd /proc/sys/net || exit
for name in forwarding rp_filter arp_ignore arp_filter proxy_arp disable_ipv6 accept_ra hop_limit \\
  drop_unicast_in_l2_multicast; do set -- "$@" ipv[46]/conf/*/$name; done
part settings grep -sH . "$@" ipv4/ip_forward ipv4/icmp_echo_ignore_all ipv6/icmp/echo_ignore_all \\
  ipv4/ip_default_ttl ipv4/ip_local_port_range ipv4/ip_no_pmtu_disc ipv4/tcp_window_scaling ipv4/tcp_[rw]mem
""")
COUNTS = script("cd /proc/net && part counts grep -sH . dev snmp netstat snmp6 xfrm_stat stat/nf_conntrack")
KERNEL_SECTIONS = """
part netconf ip -json netconf show
has tc && part qdiscs tc -json -statistics qdisc show
"""
CONFIGURATION = script(KERNEL_SECTIONS)
SOCKETS = script("""
if has ss; then part ss $SUDO ss -lntup
else part proc grep -sH : /proc/net/tcp /proc/net/tcp6 /proc/net/udp /proc/net/udp6; fi
""")
SENSORS = script("""
own=; for p in /proc/[0-9]*; do is_own $p && own="$own $p/stat"; done
read -r second 2>/dev/null </proc/2/comm
[ -e /proc/1/net/dev ] && { [ "$second" != kthreadd ] || ! is_own /proc/1; } && part shared true
limits=
while IFS=: read -r _ kinds path; do
  case ,$kinds, in ,,|*,cpu,*|*,memory,*) ;; *) continue;; esac
  while :; do
    for name in cpu.max cpu.cfs_quota_us cpu.cfs_period_us cpu.stat memory.max memory.current \\
      memory.limit_in_bytes memory.usage_in_bytes memory.stat; do
      file=/sys/fs/cgroup/$kinds${path%/}/$name; [ -r "$file" ] && limits="$limits $file"
    done
    [ "${path%/}" ] || break; path=${path%/*}
  done
done </proc/self/cgroup
part gauges grep -sH . /proc/meminfo /proc/self/status /proc/mounts /proc/sys/net/netfilter/nf_conntrack_count \\
  /proc/sys/net/netfilter/nf_conntrack_max /sys/class/hwmon/*/name /sys/class/hwmon/*/temp*_input \\
  /sys/class/hwmon/*/temp*_crit
part tables ip -json -statistics ntable show
part disks df -Pkl
part inodes df -Pil
wanted='^([0-9]|cpu |max|nr_|usage_usec|(total_)?(in)?active_file)'
sample() { grep -sHE "$wanted" /proc/uptime /proc/stat $own $limits; }
part before sample; sleep 0.3; part after sample
""")

NAMES = script("show /etc/hosts" + _each_daemon("dnsmasq|unbound|named|nginx", _COMMAND_LINE))
RESOLVERS = script(f"show /etc/resolv.conf; show /run/systemd/resolve/resolv.conf\n{_SERVERS}")
POOLS = script(f"{_SERVERS}{_ADDRESSES}")
LEASES = script(
    _each_daemon("dhclient", r"""show "$(tr '\0' '\n' <$p/cmdline | sed -n '/^-lf$/{n;p;}')" """)
    + f"""{_SERVERS}{_ADDRESSES}
for file in /var/lib/dhcp/dhclient*.leases /var/lib/dhclient/*.lease* /var/lib/NetworkManager/*.lease \\
  /run/systemd/netif/leases/*; do show "$file"; done
for file in /var/lib/dhcpcd*/*.lease /var/db/dhcpcd/*.lease; do
  [ -f "$file" ] && part "packet $file" $SUDO od -An -v -tx1 -- "$file"
done
"""
)
# The files that patterns match, as the process $1 sees them. Unquoted with no IFS, a pattern is only globbed.
FILES = script(f"""
process=/proc/$1; shift; IFS=
for pattern; do
  case $pattern in
    /*) base=$process/root; [ -d $base/ ] || base=;;
    *) base=$process/cwd/; [ -d $base ] || base=$(unset IFS; $SUDO ls -ld $process/cwd | sed 's/.* -> //')/;;
  esac
  for file in $base$pattern; do
    [ -f "$file" ] || [ ! -x "${{file%/*}}/" -a -d "${{file%/*}}" ] || continue
    unset IFS; part "file ${{file#$base}}" plain $SUDO head -c {MAX_FILE_BYTES} -- "$file"; IFS=
  done
done
""")

# A daemon's log is a file that it holds open for writing, whatever option or setting named it.
LOGS = (
    f"""
log() {{ part "log $2 $1" plain $SUDO tail -n {LOG_LINES} -- "$1"; }}
if [ -d /run/systemd/journal ] && has journalctl; then
  part journal plain $SUDO journalctl --since "@$1" --until "@$2" --lines {LOG_LINES} --output short-iso --no-pager
else for file in /var/log/syslog /var/log/messages; do [ -f $file ] && {{ log $file system; break; }}; done; fi
"""
    + _each_daemon(
        "dnsmasq|kea-dhcp[46]|dhcpd|dhcrelay|dhclient|unbound|named|nginx|apache2|httpd|haproxy|radvd",
        'open="$open\n$($SUDO ls -l $p/fd 2>/dev/null | '
        'sed -nE "s,^l.w.* -> (/var/log/.*|/.*[._/-]log)\\$,$name \\1,p")"\n'
        '[ $name = nginx ] && [ ! "$SUDO" ] && [ ! -r $p/fd ] && open="$open\nnginx /var/log/nginx/error.log"',
    )
    + """
[ "$open" ] && echo "$open" | sort -u | while read -r name file; do
  case $file in ''|*access*|*.lock|*deleted*) ;; *) [ -e "$file" -a ! -f "$file" ] || log "$file" "$name";; esac
done
"""
)
LOG = script(f"open=\n{LOGS}")

# In each probe, $1 is an address that the server has checked. Only the device knows its subnets' broadcast addresses.
_UNICAST = f"""case $(ip route get "${{1%\\%*}}" 2>/dev/null) in broadcast*) exit {IS_BROADCAST};; esac"""
_PYTHON = "python3 -I -S -c " + shlex.quote(files(__package__).joinpath("on_device.py").read_text())

# With the C library's own timers, one silent resolver would take ten seconds.
LOOK_UP = script(f"""
export RES_OPTIONS='timeout:2 attempts:1'
if has python3; then part python {_PYTHON} look_up "$@"
elif has getent; then part began cat /proc/uptime; part getent getent ahosts "$1"; part ended cat /proc/uptime
elif has nslookup; then part nslookup timeout 3 nslookup -type="${{2:-A}}" "$1"; fi
""")
ASK_RESOLVER = script(f"""
{_UNICAST}
if has python3; then part python {_PYTHON} ask "$@"
elif has dig; then part dig dig -r +tries=1 +time=2 +noall +comments +answer +stats "@$1" -q "$2" -t "$3"
elif has nslookup; then part nslookup timeout 3 nslookup -type="$3" "$2" "$1"; fi
""")
CONNECT = script(f"""
attempts() {{
  n=$3; while [ $n -gt 0 ]; do n=$((n - 1))
    {{ said=$(timeout 1 bash -c 'exec 3<>"/dev/tcp/$0/$1"' "$1" "$2" 2>&1); echo "status $?" $said; }} &
    [ $((n % 5)) = 0 ] && sleep 0.1
  done; wait
}}
if has python3; then part python {_PYTHON} connect "$@"
elif has bash && has timeout && [ ! "$4" ]; then part bash attempts "$@"; fi
""")
# Before 8.4, curl's own limit holds only for a page that states its size.
FETCH = script(f"""
request() {{
  curl -q -sSg --noproxy '*' --max-time 5 --connect-timeout 2 -o /dev/fd/3 \\
    --connect-to "::$address:$2" --url "$3://$4:$2/" -w \\
    '%{{http_code}} %{{size_download}} %{{time_connect}} %{{time_appconnect}} %{{time_starttransfer}} %{{time_total}}'\
' %{{redirect_url}}'
}}
page() {{
  {{ status=$({{ {{ request "$@" 3>&1 >&4; echo $? >&5; }} | head -c {MAX_PAGE_BYTES} >/dev/null; }} 5>&1); }} 4>&1
  return $status
}}
case $1 in *:*) address=[$1];; *) address=$1;; esac
if has python3; then part python {_PYTHON} fetch "$@"
elif has curl; then part curl page "$@"; fi
""")
PING = script(f"""
{_UNICAST}
target=$1 counts=$2; shift 2
for count in $counts; do
  ping -n -W 1 -c $count "$@" -- "$target" 2>&1 | sed '/bytes from/d' | tail -n 8 &
done; wait
""")
TRACEROUTE = script(f"""
{_UNICAST}
target=$1 size=$2; shift 2; has traceroute || exit {NO_SUCH_PROGRAM}
exec $SUDO traceroute -n -q 1 -w 1 -m 20 -N 20 "$@" -- "$target" $size
""")

# One line that ignores a hang-up, so that the port comes back even if this session ran over it.
BOUNCE_PORT = Command(
    "trap '' HUP PIPE; $SUDO ip link set dev {port} down && sleep 1 && $SUDO ip link set dev {port} up",
    writes=True,
)
