"""What each program that can send a probe says of it."""

import re
from collections import Counter
from contextlib import suppress
from statistics import fmean, median
from typing import Any
from urllib.parse import urljoin, urlsplit

from netops_fleet.kit import FleetError
from netops_fleet.kit.rows import Row
from netops_fleet.kit.ssh import Output
from netops_fleet.kit.targets import is_address
from netops_fleet.linux.shell import Parts
from netops_text.plain import one_line
from netops_types.router_facts import Hop

_DNS_RESULTS = {
    "NXDOMAIN": "no_such_name",
    "REFUSED": "refused",
    "SERVFAIL": "server_failure",
    "onnection refused": "unreachable",
    "unreachable": "unreachable",
    "No route": "unreachable",
    "timed out": "timeout",
    "NOERROR": "no_data",
    "No answer": "no_data",
}
_PORTS = {"http": 80, "https": 443}
_TIMED_OUT = (124, 143)  # the status of coreutils' `timeout`, and of BusyBox's
_ENDED_BY_ITS_ALARM = 142


def _said(parts: Parts) -> dict[str, list[str]]:
    """What on_device.py printed, by key."""
    said: dict[str, list[str]] = {}
    for key, _, value in (line.partition(" ") for line in parts.text("python", "python3").splitlines()):
        said.setdefault(key, []).append(value)
    return said


def name_results(parts: Parts, kind: str | None) -> Row:
    """The fields of a NameProbe. With no `kind`, addresses of both families."""
    if "python" in parts and parts["python"].status == _ENDED_BY_ITS_ALARM:
        return {"result": "timeout", "addresses": None, "ms": None}
    is_truncated = "truncated yes" in parts.said("python")
    if "python" in parts:
        said = _said(parts)
        found, result, ms = said.get("address", []), said["result"][0], float(said.get("ms", [0])[0])
    elif "getent" in parts:
        found = [line.split()[0] for line in parts.said("getent").splitlines()]
        began, ended = (float(parts.text(name, "cat").split()[0]) for name in ("began", "ended"))
        ms = round((ended - began) * 1000)
        result = "no_data" if found else "timeout" if ms > 1900 else "no_such_name"
    elif output := parts.get("dig") or parts.get("nslookup"):
        # Before its first `Name:`, nslookup gives the resolver's own address.
        found = re.findall(r"\sIN\s+A+\s+(\S+)", output.text)
        found += re.findall(r"^Address(?: \d+)?:\s+(\S+)", output.text.partition("Name:")[2], re.MULTILINE)
        ms = float(next(iter(re.findall(r"Query time: (\d+)", output.text)), 0))
        results = (result for sign, result in _DNS_RESULTS.items() if sign in output.text + output.errors)
        result = next(results, "timeout" if output.status in _TIMED_OUT else "")
        if not found and not result:
            output.checked("The lookup")
    else:
        raise FleetError("It has no program that can look a name up. Install python3, or dig and getent.")
    found = [
        each for each in dict.fromkeys(found) if is_address(each) and kind != ("A" if ":" in each else "AAAA")
    ]
    return {
        "result": "answer" if found else result or "no_data",
        "addresses": found[:20] or None,
        "ms": ms or None,
        **({"truncated": True} if is_truncated else {}),
    }


def tcp_results(parts: Parts, attempts: int) -> Row:
    if "python" in parts:
        said = _said(parts)
    elif "bash" in parts:
        lines = parts.text("bash", "bash").splitlines()
        said = {
            "failed": [
                re.sub("^status (124|143).*", "timed out", line) for line in lines if line != "status 0"
            ]
        }
    else:
        raise FleetError(
            "It has no program that can open a connection. Install python3; bash does without `source`."
        )
    errors = Counter(
        "refused" if "refused" in error else "timeout" if "timed out" in error else "unreachable"
        for error in said.get("failed", ())
    )
    return {
        "connected": attempts - errors.total(),
        "error": errors.most_common(1)[0][0] if errors else None,
        "source": next((each for each in said.get("source", ()) if each not in ("0.0.0.0", "::")), None),
        "ms": round(median(map(float, said["ms"])), 2) if "ms" in said else None,
    }


def http_results(parts: Parts, *, tls: bool) -> Row:
    if "python" in parts:
        return {key: one_line(values[0], 200) for key, values in _said(parts).items()}
    if "curl" not in parts:
        raise FleetError(
            "It has no program that can fetch a page within a probe's bounds. Install python3 or curl."
        )
    return _curl_results(parts["curl"], tls=tls)


def redirect_of(asked: str, location: str) -> str | None:
    """Where it points, with no user, path or query: the server chose those words, and they may hold a secret."""
    with suppress(ValueError):
        url = urlsplit(urljoin(asked, location))
        if (
            location
            and url.scheme in _PORTS
            and re.fullmatch(r"[\w.:-]{1,253}", url.hostname or "", re.ASCII)
        ):
            host = f"[{url.hostname}]" if ":" in str(url.hostname) else url.hostname
            page = "/" if url.path in ("", "/") and not url.query else ""
            return f"{url.scheme}://{host}:{url.port or _PORTS[url.scheme]}{page}"
    return None


def _curl_results(output: Output, *, tls: bool) -> Row:
    said = (output.text or output.checked("curl")).split()
    status, size, connect, handshake, first_byte, total = map(float, said[:6])
    is_whole = output.status in (0, 23)  # 23 is a page larger than a probe takes
    # curl counts each time from the start, and leaves that of a phase which never ended at 0.
    ends = {"connect": connect, **({"tls": handshake} if tls else {})}
    ends |= {"first_byte": status and first_byte, "transfer": total if is_whole else 0}
    results: dict[str, Any] = {"status": int(status), "bytes": int(size)} if status else {}
    results["redirect"] = "".join(said[6:7])
    began, error = 0.0, one_line(output.errors.partition(") ")[2], 200)
    if tls and not connect and re.search("SSL|TLS", error):  # it then forgets that it had connected
        del ends["connect"]
    for phase, end in ends.items():
        if not end:
            return results | {"failed_at": phase, "error": error}
        results[f"{phase}_ms"], began = round((end - began) * 1000, 2), end
    return results


def ping_results(output: str) -> Row:
    """Of one ping, or of several that ran at once."""
    counts = re.findall(r"(\d+) packets transmitted, (\d+) (?:packets )?received", output)
    times = [(float(least), float(mean)) for least, mean in re.findall(r"= ([\d.]+)/([\d.]+)/", output)]
    complaint = re.search(r"^From (\S+) icmp_seq=\d+ (.+)|^ping: (.+)", output, re.MULTILINE)
    return {
        "sent": sum(int(sent) for sent, _ in counts),
        "received": sum(int(received) for _, received in counts),
        "error": complaint and (complaint[3] or f"{complaint[2]}, from {complaint[1]}"),
        "rtt_ms": round(fmean(mean for _, mean in times), 3) if times else None,
        "least_rtt_ms": min(times)[0] if times else None,
    }


def hops_of(device: str, output: str) -> list[Hop]:
    found = re.findall(r"^ *(\d+) +(\S+)(?: +([\d.]+) ms(?: (!\S*))?)?", output, re.MULTILINE)
    hops = [
        Hop(
            device=device,
            hop=at,
            address=None if address == "*" else address,
            rtt_ms=time or None,
            error=mark or None,
        )
        for at, address, time, mark in found
    ]
    while len(hops) > 1 and hops[-1].address is None and hops[-2].address is None:
        hops.pop()
    return hops
