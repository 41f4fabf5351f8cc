"""A device's gauges, each against its own limit. A container's limits are its cgroup's, and not the machine's."""

import json
import re
from collections.abc import Iterator

from netops_fleet.kit.rows import rows
from netops_fleet.linux.shell import Parts, lines_by_file
from netops_types.host_facts import Sensor, SensorKind

Files = dict[str, list[str]]
_TICKS_PER_S = 100
_WARNING, _CRITICAL = 0.85, 0.95


def gauges(device: str, parts: Parts) -> Iterator[Sensor]:
    files, before, after = (lines_by_file(parts.said(name)) for name in ("gauges", "before", "after"))

    def sensor(
        kind: SensorKind, name: str, value: float, limit: float | None = None, **more: str | None
    ) -> Sensor:
        share = value / (limit or 100)
        state = "critical" if share >= _CRITICAL else "warning" if share >= _WARNING else "ok"
        fields = {"unit": None if limit else "%"} | more
        return Sensor(
            device=device, kind=kind, name=name, value=round(value, 1), limit=limit, state=state, **fields
        )

    used, busiest = _processor(files, before, after, is_shared="shared" in parts)
    yield sensor("cpu", "cpu", used, busiest=busiest)
    used, largest = (
        _memory(files, after),
        max(_processes(after).values(), key=lambda each: each[2], default=None),
    )
    yield sensor("memory", "memory", used, busiest=largest[0] if largest and used >= 50 else None)
    for mount, used in _disks(parts.said("disks"), files):
        yield sensor("disk", mount, used)
    for mount, used in _disks(parts.said("inodes"), files):
        if used >= _WARNING * 100:
            yield sensor("disk", f"{mount} (inodes)", used)
    count, most = (
        _number(files, f"/proc/sys/net/netfilter/nf_conntrack_{each}") for each in ("count", "max")
    )
    if count is not None and most:
        yield sensor("table", "conntrack", count, most)
    for row in rows(json.loads(parts.said("tables") or "[]")):
        if row.get("thresh3") and "entries" in row:
            yield sensor("table", row["name"], row["entries"], row["thresh3"])
    for file in files:
        if (found := re.fullmatch(r"(.*)/(temp\d+)_input", file)) and (
            value := _number(files, file)
        ) is not None:
            name = f"{files.get(f'{found[1]}/name', [''])[0]} {found[2]}".strip()
            limit = (_number(files, f"{found[1]}/{found[2]}_crit") or 0) / 1000
            reading = sensor("temperature", name, value / 1000, limit or None, unit="°C")
            yield reading if limit else reading.model_copy(update={"state": None})


def _number(files: Files, file: str, key: str = "") -> int | None:
    found = (re.match(rf"{key}\s*(\d+)", line) for line in files.get(file, ()))
    return next((int(each[1]) for each in found if each), None)


def _processes(files: Files) -> dict[str, tuple[str, int, int]]:
    """Each one's name, its ticks and its pages."""
    found = {}
    for file, lines in files.items():
        if re.fullmatch(r"/proc/\d+/stat", file) and (stat := re.match(r"\d+ \((.*)\) (.*)", lines[0])):
            fields = stat[2].split()
            found[file] = stat[1], sum(map(int, fields[11:13])), int(fields[21])
    return found


def _processor(files: Files, before: Files, after: Files, *, is_shared: bool) -> tuple[float, str | None]:
    def grown(file: str, key: str) -> int:
        return (_number(after, file, key) or 0) - (_number(before, file, key) or 0)

    began, ended = (float(each["/proc/uptime"][0].split()[0]) for each in (before, after))
    seconds, earlier = max(ended - began, 0.01), _processes(before)
    cores = {
        file: ((ticks - earlier[file][1]) / _TICKS_PER_S / seconds, name)
        for file, (name, ticks, _) in _processes(after).items()
        if file in earlier
    }
    own, (most, busiest) = sum(used for used, _ in cores.values()), max(cores.values(), default=(0, ""))
    if is_shared:  # with other nodes, whose work the machine's counters hold too
        allowed = next(line for line in files["/proc/self/status"] if line.startswith("Cpus_allowed:"))
        shares = [own / int(allowed.split()[1].replace(",", ""), 16).bit_count()]
    else:
        first, last = ([int(n) for n in each["/proc/stat"][0].split()[1:9]] for each in (before, after))
        spent = [now - then for now, then in zip(last, first, strict=True)]
        shares = [1 - (spent[3] + spent[4]) / sum(spent) if sum(spent) else 0]
    for file in after:
        group, _, name = file.rpartition("/")
        if name in ("cpu.max", "cpu.cfs_quota_us") and (quota := _number(after, file)):
            period = _number(after, f"{group}/cpu.cfs_period_us") or int(after[file][0].split()[-1])
            used = grown(f"{group}/cpu.stat", "usage_usec") / 1e6 / seconds or own
            periods = grown(f"{group}/cpu.stat", "nr_periods")
            is_held_back = periods > 2 and grown(f"{group}/cpu.stat", "nr_throttled") >= periods
            shares.append(1 if is_held_back else used * period / quota)
    share = min(1, max(shares))
    return share * 100, busiest if most and share >= 0.2 else None


def _memory(files: Files, groups: Files) -> float:
    total, available = (_number(files, "/proc/meminfo", key) or 0 for key in ("MemTotal:", "MemAvailable:"))
    shares = [1 - available / total]
    for file in groups:
        group, _, name = file.rpartition("/")
        usage = {"memory.max": "memory.current", "memory.limit_in_bytes": "memory.usage_in_bytes"}.get(name)
        if usage and (limit := _number(groups, file)):
            # The kernel gives cached files up before it refuses memory.
            prefix = "" if name == "memory.max" else "total_"
            cached = sum(
                _number(groups, f"{group}/memory.stat", f"{prefix}{k}active_file") or 0 for k in ("", "in")
            )
            shares.append(((_number(groups, f"{group}/{usage}") or 0) - cached) / limit)
    return min(1, max(shares)) * 100


def _disks(output: str, files: Files) -> Iterator[tuple[str, float]]:
    """What cannot be written is always full. One that lives in memory is listed only as it fills."""
    mounts = {each[1]: each for each in map(str.split, files.get("/proc/mounts", ()))}
    seen = set()
    for source, used, free, mount in re.findall(
        r"^(\S+) +\d+ +(\d+) +(\d+) +\S+ +(/.*)", output, re.MULTILINE
    ):
        _, _, kind, options, *_ = mounts.get(mount.replace(" ", r"\040"), ["", "", "", "rw"])
        share = int(used) / (int(used) + int(free) or 1)
        is_of_note = share >= 0.5 or not kind.endswith("tmpfs")
        if is_of_note and not options.startswith("ro") and (source, used, free) not in seen:
            seen.add((source, used, free))
            yield mount, share * 100
