"""A git repository of saved configurations, as Oxidized or RANCID keeps it.

Its own settings can name programs: hooks, diff drivers, filters, and a remote from which to fetch what it lacks.
So only commands that read objects are run, with no work tree and no transport.
"""

import os
import subprocess
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from netops_formats.files import MIB
from netops_text.plain import one_line
from netops_types import UsageError

MAX_FILE_BYTES = 64 * MIB
NOT_CONFIGURATIONS = (".json", ".md", ".yaml", ".yml", ".toml", ".csv", ".bak", ".orig", ".swp", "~")
_HOUSEKEEPING = ("router.db", "routers.all", "routers.up", "routers.down", "rancid.conf", "readme", "license")
_EXTENSIONS = (".cfg", ".conf", ".config", ".txt", ".rsc")
_BYTES_AT_ONCE, _TIMEOUT_S = 32 * MIB, 60
_CONFINED = {
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_ALLOW_PROTOCOL": "none",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_LITERAL_PATHSPECS": "1",
    "LC_ALL": "C",
}


class File(NamedTuple):
    path: str
    blob: str
    size: int


class Revision(NamedTuple):
    """What one commit did to one file. A blob is None where the file does not exist."""

    commit: str
    time: datetime
    author: str
    path: str
    before: str | None
    after: str | None


def is_git_folder(folder: Path) -> bool:
    return (folder / "HEAD").is_file() and (folder / "objects").is_dir()


def is_configuration(path: str) -> bool:
    parts = path.lower().split("/")
    is_hidden = any(part.startswith(".") for part in parts)
    return not (is_hidden or parts[-1] in _HOUSEKEEPING or parts[-1].endswith(NOT_CONFIGURATIONS))


def device_of(path: str) -> str:
    file = PurePosixPath(path)
    if file.name == "frr.conf" and file.parent.name:
        return file.parent.name
    return file.stem if file.suffix.lower() in _EXTENSIONS else file.name


class Repository:
    """Its methods raise UsageError."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def head(self) -> str:
        if not (found := self._git("rev-list", "--max-count=1", "--ignore-missing", "HEAD", "--")):
            raise UsageError(f"{self._folder}: its current branch has no commit.")
        return found.decode().strip()

    def files(self) -> list[File]:
        """The configurations in the last commit."""
        found = []
        for entry in self._git("ls-tree", "-rlz", self.head()).decode(errors="replace").split("\0")[:-1]:
            about, _, path = entry.partition("\t")
            mode, _, blob, size = about.split()
            if mode.startswith("100") and is_configuration(path):  # no link, and no submodule
                if not size.isdigit():
                    raise UsageError(f"{self._folder}: lacks the contents of {path}. Make a full clone.")
                found.append(File(path, blob, int(size)))
        return found

    def contents(self, files: Sequence[File]) -> Iterator[tuple[File, bytes]]:
        batches: list[list[File]] = [[]]
        held = 0
        for file in files:
            self._check_size(file.path, file.size)
            if (held := held + file.size) > _BYTES_AT_ONCE:
                batches.append([])
                held = file.size
            batches[-1].append(file)
        for batch in batches:
            output = BytesIO(self._git("cat-file", "--batch", given="".join(f"{f.blob}\n" for f in batch)))
            for file in batch:
                output.readline()
                yield file, output.read(file.size + 1)[:-1]

    def read(self, blob: str, path: str) -> bytes:
        self._check_size(path, int(self._git("cat-file", "-s", blob)))
        return self._git("cat-file", "blob", blob)

    def revisions(
        self, paths: Sequence[str], since: datetime | None, until: datetime | None, commits: int
    ) -> list[Revision]:
        """In the newest commits that touch these paths, or with none any. Newest first."""
        window = [f"--max-age={max(0, int(since.timestamp()))}"] if since else []
        window += [f"--min-age={max(0, int(until.timestamp()))}"] if until else []
        options = [f"--max-count={commits}", "--no-merges", "--format=%ct %an", *window]
        lines = (
            self._git("rev-list", *options, self.head(), "--", *paths).decode(errors="replace").split("\n")
        )
        about = {head.split()[1]: rest for head, rest in zip(lines[::2], lines[1::2], strict=False)}
        given = "".join(f"{commit}\n" for commit in about)
        changed = self._git(
            "diff-tree", "--stdin", "--root", "-r", "-z", "--no-renames", "--", *paths, given=given
        )
        fields, found, commit = iter(changed.decode(errors="replace").split("\0")[:-1]), [], ""
        for field in fields:
            if not field.startswith(":"):
                commit = field
            elif is_configuration(path := next(fields)):
                old_mode, new_mode, old, new, _ = field[1:].split()
                before = old if old_mode.startswith("100") else None
                after = new if new_mode.startswith("100") else None
                seconds, _, author = about[commit].partition(" ")
                time = datetime.fromtimestamp(int(seconds), UTC)
                found += [Revision(commit, time, author, path, before, after)] if before != after else []
        return found

    def _check_size(self, path: str, size: int) -> None:
        if size > MAX_FILE_BYTES:
            raise UsageError(f"{self._folder}: {path} is larger than {MAX_FILE_BYTES // MIB} MiB.")

    def _git(self, *arguments: str, given: str = "") -> bytes:
        # Named outright, so that git neither looks in the folders above nor refuses another user's repository.
        folder = self._folder / ".git" if (self._folder / ".git").exists() else self._folder
        command = ["git", f"--git-dir={folder}", "-c", "core.fsmonitor=false", *arguments]
        environment = _CONFINED | {"PATH": os.environ.get("PATH", os.defpath)}
        try:
            done = subprocess.run(
                command, input=given.encode(), capture_output=True, env=environment, timeout=_TIMEOUT_S
            )
        except FileNotFoundError:
            raise UsageError(f"{self._folder}: install git to read a repository.") from None
        except subprocess.TimeoutExpired:
            raise UsageError(f"{self._folder}: git took more than {_TIMEOUT_S} s.") from None
        if done.returncode:
            raise UsageError(
                f"{self._folder}: git says: {one_line(done.stderr.decode(errors='replace'), 300)}"
            )
        return done.stdout
