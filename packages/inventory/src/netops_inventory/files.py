"""The sources that are files: a spreadsheet's CSV, and Ansible's inventory as INI or YAML."""

import csv
import io
import math
import re
import shlex
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import yaml

from netops_formats.files import MIB, read_text
from netops_formats.yaml_checks import check_extent, likely_cause
from netops_types.errors import UsageError

MAX_SOURCE_BYTES, MAX_HOSTS = 16 * MIB, 100_000
# A host may stand in many groups, and have many variables.
_MAX_LISTED, _MAX_VALUES, _LONGEST_LINE = 10 * MAX_HOSTS, 20 * MAX_HOSTS, 20_000
_VARIABLES = ("ansible_host", "ansible_port", "ansible_network_os", "platform", "site")
_TextLoader: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
Entry = dict[str, Any]
_Ranked = dict[str, tuple[tuple[float, str], Any]]
"""Variables, each with the depth and the name of the group that gave it."""
_HEADINGS = {
    "name": ("name", "hostname", "device", "device name"),
    "host": ("host", "ip", "address", "ip address", "primary ip", "management ip", "mgmt ip"),
    "platform": ("platform", "os"),
    "site": ("site", "location"),
    "port": ("port", "ssh port"),
    "timezone": ("timezone", "time zone"),
}
_COMMENT = re.compile(r"\s[#;]\s")  # a site may be "Tower #2"
_RANGE = re.compile(r"\[(\d{1,9}):(\d{1,9})\]")


def read_csv(file: Path) -> list[Entry]:
    """Raises UsageError."""
    text = re.sub(r"\A\s*(?:sep=.\s*\n)?", "", read_text(file, MAX_SOURCE_BYTES).replace("\xa0", " "))
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    try:
        head, *rows = [*csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)] or [[]]
    except csv.Error as error:
        raise UsageError(f"{file}: is not CSV: {error}.") from None
    headings = [" ".join(re.findall(r"[a-z]+", each.lower())) for each in head]
    columns = {
        key: headings.index(found[0])
        for key, names in _HEADINGS.items()
        if (found := [name for name in names if name in headings])
    }
    if not {"name", "host"} <= columns.keys():
        raise UsageError(f"{file}: its first line must name the columns name and host.")
    entries = (
        {key: row[at].strip() for key, at in columns.items() if at < len(row)}
        for row in rows
        if "".join(row).strip()
    )
    # An export gives an address with its length.
    return [entry | {"host": re.sub(r"/\d+$", "", entry.get("host", ""))} for entry in entries]


@dataclass
class _Group:
    hosts: dict[str, Entry] = field(default_factory=dict)
    variables: Entry = field(default_factory=dict)
    children: list[str] = field(default_factory=list)


def read_ansible(file: Path) -> list[Entry]:
    """Raises UsageError. Its group_vars and host_vars folders are not read, and no template is filled in."""
    text, groups = read_text(file, MAX_SOURCE_BYTES).replace("\xa0", " "), defaultdict[str, _Group](_Group)
    try:
        if file.suffix.lower() in (".yml", ".yaml", ".json"):
            check_extent(text, file, _MAX_VALUES)
            _add_yaml(yaml.load(text, _TextLoader) or {}, groups)
        else:
            _add_ini(text, groups)
        hosts = _with_their_variables(groups)
    except (AttributeError, RecursionError, TypeError, ValueError, yaml.YAMLError) as error:
        # A parser's message may quote a line, and a line may hold a password.
        line = f", at line {mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else ""
        raise UsageError(
            f"{file}: is not an Ansible inventory of at most {MAX_HOSTS:,} hosts{line}.{likely_cause(text, error)}"
        ) from None
    return [
        {
            "name": name,
            "host": known.get("ansible_host", name),
            "port": known.get("ansible_port"),
            "platform": known.get("ansible_network_os") or known.get("platform"),
            "site": known.get("site"),
        }
        for name, known in hosts.items()
    ]


def _add_yaml(document: Entry, groups: dict[str, _Group]) -> None:
    for name, body in document.items():
        if body:
            groups[name].hosts |= {host: own or {} for host, own in (body.get("hosts") or {}).items()}
            groups[name].variables |= body.get("vars") or {}
            groups[name].children += list(children := body.get("children") or {})
            _add_yaml(children, groups)


def _add_ini(text: str, groups: dict[str, _Group]) -> None:
    group, part = "ungrouped", ""
    for line in (each.strip() for each in text.splitlines()):
        if heading := re.fullmatch(r"\[([^\]:]+)(?::(\w+))?\]\s*(?:[#;].*)?", line):
            group, part = heading[1].strip(), heading[2] or ""
        elif not line or line.startswith(("#", ";")):
            continue
        elif part == "vars":
            key, _, value = line.partition("=")
            groups[group].variables[key.strip()] = _COMMENT.split(value)[0].strip().strip("\"'")
        elif part == "children":
            groups[group].children.append(line.split()[0])
        elif len(line) > _LONGEST_LINE:  # shlex takes time by the square of a word's length
            raise ValueError
        else:
            name, *pairs = shlex.split(line, comments=True)
            groups[group].hosts[name] = dict(pair.partition("=")[::2] for pair in pairs)


def _with_their_variables(groups: dict[str, _Group]) -> dict[str, Entry]:
    """A host's own beat those of its groups."""
    if sum(_count(pattern) for group in groups.values() for pattern in group.hosts) > _MAX_LISTED:
        raise ValueError
    handed_down, hosts = _handed_down(groups), defaultdict[str, _Ranked](dict)
    for name, group in groups.items():
        for pattern, own in group.hosts.items():
            given = handed_down[name] | _ranked(own, math.inf, "")
            for host in _spelt_out(pattern):
                _merge(given, hosts[host])
                if len(hosts) > MAX_HOSTS:
                    raise ValueError
    return {host: {key: value for key, (_, value) in known.items()} for host, known in hosts.items()}


def _handed_down(groups: dict[str, _Group]) -> dict[str, _Ranked]:
    """By group. A child's variables beat its parent's. Raises ValueError for a group that is inside itself."""
    parents = {name: {"all"} for name in groups} | {"all": set[str]()}
    for name, group in groups.items():
        for child in (each for each in group.children if each in groups):
            parents[child].add(name)
    depths, found = dict[str, int](), dict[str, _Ranked]()
    for name in TopologicalSorter(parents).static_order():
        depths[name] = max((depths[each] + 1 for each in parents[name]), default=0)
        found[name] = _ranked(groups.get(name, _Group()).variables, depths[name], name)
        for parent in parents[name]:
            _merge(found[parent], found[name])
    return found


def _ranked(variables: Entry, depth: float, group: str) -> _Ranked:
    return {key: ((depth, group), variables[key]) for key in _VARIABLES if key in variables}


def _merge(given: _Ranked, into: _Ranked) -> None:
    into |= {key: each for key, each in given.items() if key not in into or each[0] >= into[key][0]}


def _count(pattern: str) -> int:
    """Raises ValueError for a range that runs backwards."""
    sizes = [int(last) - int(first) + 1 for first, last in _RANGE.findall(pattern)]
    if min(sizes, default=1) < 1:
        raise ValueError
    return math.prod(sizes)


def _spelt_out(pattern: str) -> Iterator[str]:
    """sw[01:03] is sw01, sw02 and sw03."""
    if not (found := _RANGE.search(pattern)):
        yield pattern
        return
    for number in range(int(found[1]), int(found[2]) + 1):
        yield from _spelt_out(f"{pattern[: found.start()]}{number:0{len(found[1])}}{pattern[found.end() :]}")
