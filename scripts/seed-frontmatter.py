#!/usr/bin/env python3
"""Give each runbook in a folder the canonical front matter that it lacks."""

# Standard library only: it runs in the runbooks' repository, where nothing is installed.
from __future__ import annotations

import argparse
import codecs
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FIELDS = ("Category", "Tags", "Severity", "Visibility", "Last Updated")
MAX_BYTES = 2 * 1024 * 1024

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_FIELD = re.compile(
    r"(\s*(?:[-*+]\s+)?)(?:\*\*|__)\s*(category|tags|severity|visibility|last[\s_-]updated)"
    r"\s*(?::\s*(?:\*\*|__)|(?:\*\*|__)\s*:)(.*)",
    re.IGNORECASE,
)
# However it is written, a runbook that says who may see it must not be declared public.
_STATED_VISIBILITY = re.compile(r"[\W_]*visibility[\s*_]*[:|=][\s*_]*(\w[\w -]*)", re.IGNORECASE)
_URGENT = re.compile(r"outages?|down|fail.*|crash(es)?|emergenc(y|ies)|postmortems?")


@dataclass
class Runbook:
    path: Path
    bom: bytes
    encoding: str
    lines: list[str]
    """Each with its own line end."""

    def has_yaml(self) -> bool:
        marks = [line.rstrip() for line in self.lines if line.strip()]
        if marks[:1] != ["---"]:
            return False
        end = next((n for n, line in enumerate(marks) if n and line in ("---", "...")), 0)
        return any(re.match(r"""["']?\w[\w -]*["']?:(\s|$)""", line) for line in marks[1:end])

    def field_lines(self) -> dict[int, re.Match[str]]:
        """The bold fields, by line: the first group of them outside code, wherever it stands."""
        found: dict[int, re.Match[str]] = {}
        in_code = False
        for number, line in enumerate(self.lines):
            if line.lstrip().startswith(("```", "~~~")):
                in_code = not in_code
            elif not in_code and (match := _FIELD.match(line)):
                found[number] = match
            elif found and line.startswith("#"):
                break
        return found

    def fields(self) -> dict[str, str]:
        return {
            re.sub(r"[\s_-]", " ", match[2]).title(): match[3].strip()
            for match in self.field_lines().values()
        }

    def missing(self) -> list[str]:
        present = FIELDS if self.has_yaml() else self.fields()
        return [name for name in FIELDS if name not in present]

    def with_fields(self, values: dict[str, str]) -> bytes:
        """The file with these fields put in, and every other byte as it was."""
        first_end = re.search(r"\r\n|\r|\n", "".join(self.lines))
        end = first_end[0] if first_end else "\n"
        present = self.field_lines()
        bullet = present[max(present)][1] if present else "- "
        added = [f"{bullet}**{name}**: {value}".rstrip() + end for name, value in values.items()]
        if present:
            at = max(present) + 1
            # A value may go on over lines that are indented further.
            while at < len(self.lines) and _indent(self.lines[at]) > _indent(bullet + "x"):
                at += 1
        else:
            at = self._after_title()
            if at:
                added.insert(0, end)
            if at < len(self.lines) and self.lines[at].strip():
                added.append(end)
        if at and not self.lines[at - 1].endswith(("\r", "\n")):
            added.insert(0, end)
        text = "".join(self.lines[:at] + added + self.lines[at:])
        return self.bom + text.encode(self.encoding, "surrogateescape")

    def _after_title(self) -> int:
        first = next((n for n, line in enumerate(self.lines) if line.strip()), None)
        if first is None:
            return 0
        if re.match(r" {0,3}#\s", self.lines[first]):
            return first + 1
        underlined = re.fullmatch(r"=+\s*", "".join(self.lines[first + 1 : first + 2]))
        return first + 2 if underlined else 0


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip()) if line.strip() else 0


def warn(path: object, reason: object) -> None:
    print(_printable(f"seed-frontmatter: {path}: {reason}"), file=sys.stderr)


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _encoding_without_bom(data: bytes) -> str:
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def read(path: Path) -> Runbook:
    if not path.is_file():
        raise ValueError("not a regular file")
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"larger than {MAX_BYTES // 2**20} MiB")
    data = path.read_bytes()
    bom = next((mark for mark in _BOMS if data.startswith(mark)), b"")
    encoding = _BOMS[bom] if bom else _encoding_without_bom(data)
    text = data[len(bom) :].decode(encoding, "surrogateescape")
    controls = len(re.findall(r"[\x01-\x06\x0e-\x19]", text))
    if "\0" in text or controls > len(text) / 50:
        raise ValueError("a binary file")
    return Runbook(path, bom, encoding, _LINE.findall(text))


def runbooks(root: Path) -> Iterator[Runbook]:
    """Links are not followed: they may loop, or lead a write out of the folder."""
    for folder, folders, files in os.walk(root, onerror=lambda error: warn(error.filename, error.strerror)):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        markdown = [name for name in files if re.fullmatch(r"(?is)[^.].*\.(md|markdown)", name)]
        for name in sorted(folders + markdown):
            path = Path(folder, name)
            if path.is_symlink():
                warn(path, "skipped: a symbolic link")
            elif name not in folders:
                try:
                    yield read(path)
                except (OSError, ValueError) as error:
                    warn(path, f"skipped: {error}")


def last_commit_date(path: Path) -> str:
    command = [
        "git",
        "--literal-pathspecs",
        "log",
        "-1",
        "--no-show-signature",
        "--date=short",
        "--format=%cd",
    ]
    try:
        done = subprocess.run([*command, "--", path.name], cwd=path.parent, capture_output=True, check=False)
    except FileNotFoundError:  # no git
        return ""
    return done.stdout.decode().strip()


def severity(name: str) -> str:
    # Whole words: "download" and "markdown" are no emergencies.
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name).lower()
    words = re.findall(r"[^\W\d_]+", re.sub(r"post[\W_]mortem", "postmortem", name))
    return "High" if any(_URGENT.fullmatch(word) for word in words) else "Medium"


def defaults(runbook: Runbook, root: Path) -> dict[str, str]:
    path = runbook.path
    stated = (match[1].strip() for line in runbook.lines if (match := _STATED_VISIBILITY.match(line)))
    return {
        "Category": "general" if path.parent == root else " ".join(path.parent.name.split()),
        "Tags": "",
        "Severity": severity(path.stem),
        "Visibility": next(stated, "public"),
        "Last Updated": last_commit_date(path),
    }


def replace(path: Path, data: bytes) -> None:
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".seed-")
    temporary = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        shutil.copymode(path, temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--root", type=Path, required=True, metavar="DIR", help="the folder of runbooks")
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument("--check", action="store_true", help="exit 1 when a file needs front matter")
    mode.add_argument("--dry-run", action="store_true", help="show what would be added")
    mode.add_argument("--apply", action="store_true", help="add it")
    options = parser.parse_args()
    if not options.root.is_dir():
        parser.error(f"--root is not a folder: {options.root}")

    status = 0
    for runbook in runbooks(options.root):
        if not (missing := runbook.missing()):
            continue
        name = runbook.path.relative_to(options.root)
        if options.check:
            print(_printable(f"{name}: lacks {', '.join(missing)}"))
            status = 1
            continue
        values = {
            field: value for field, value in defaults(runbook, options.root).items() if field in missing
        }
        try:
            data = runbook.with_fields(values)
            if options.apply:
                replace(runbook.path, data)
        except (OSError, UnicodeError) as error:
            reason = f"its folder's name cannot be written in {runbook.encoding}"
            warn(runbook.path, f"left unchanged: {error if isinstance(error, OSError) else reason}")
            status = 1
            continue
        added = ", ".join(f"{field}={value}" for field, value in values.items())
        print(_printable(f"{name}: {'added' if options.apply else 'would add'} {added}"))
    return status


if __name__ == "__main__":
    sys.exit(main())
