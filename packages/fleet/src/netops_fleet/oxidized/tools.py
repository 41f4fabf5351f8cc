"""The tools. A commit's time is when the backup noticed a change, which may be a polling interval after it was made."""

from datetime import UTC, datetime
from pathlib import PurePosixPath

from pydantic import BaseModel, Field

from netops_fleet.kit import Arguments, FleetError, listing, tool
from netops_fleet.kit.listing import Limit
from netops_fleet.kit.logs import holds
from netops_fleet.kit.queries import Few, OfDevices, Windowed
from netops_fleet.oxidized.backups import READ, Backups
from netops_fleet.oxidized.differences import LineEdit, edits, sections, stated_author, summary
from netops_routing.repository import Revision
from netops_text.plain import one_line, some_of
from netops_types.facts import Listing
from netops_types.ops_facts import Change

_MAX_COMMITS, _MAX_SEARCHED, _MAX_SUMMARISED, _MAX_TEXT = 5000, 50, 6, 400


class Backup(BaseModel):
    device: str
    group: str | None
    path: str


class ChangedLine(BaseModel):
    device: str
    under: str | None
    line: str
    action: str | None = None
    time: datetime | None = None
    by: str | None = None
    commit: str | None = None


class ChangeQuery(OfDevices, Windowed):
    pass


class OfBackup(Arguments):
    device: str
    limit: Limit = 100


class DiffQuery(OfBackup):
    commit: str | None = Field(default=None, pattern=r"^[0-9a-f]{7,64}$")
    """From list_changes. By default the device's last."""


class ConfigurationQuery(OfBackup):
    containing: str | None = None
    """Plain text in a line, or in one that it stands under."""
    at: datetime | None = None
    """As it was saved at this time, in ISO 8601. By default the newest."""


class LineQuery(Few):
    device: str
    containing: str | None = None
    """Plain text in a line, or in one that it stands under."""


def _edits(backups: Backups, revision: Revision) -> list[LineEdit]:
    return edits(backups.lines(revision.before, revision.path), backups.lines(revision.after, revision.path))


def _changed_lines(backups: Backups, revision: Revision) -> list[ChangedLine]:
    found = _edits(backups, revision)
    by = stated_author(found) or revision.author
    return [
        ChangedLine(
            device=backups.name(revision.path),
            under=edit.under,
            line=one_line(edit.line, _MAX_TEXT),
            action=edit.action,
            time=revision.time,
            by=by,
            commit=revision.commit[:10],
        )
        for edit in sorted(found, key=lambda edit: edit.is_comment)
    ]


def _change(backups: Backups, revision: Revision) -> Change:
    change = Change(time=revision.time, target=backups.name(revision.path), by=revision.author)
    if revision.before and revision.after:
        found = _edits(backups, revision)
        change.action, change.by = "changed", stated_author(found) or revision.author
        change.summary = (
            f"{one_line(summary(found, _MAX_SUMMARISED), _MAX_TEXT)}; commit {revision.commit[:10]}"
        )
    else:
        change.action = "first saved" if revision.after else "stopped saving"
    return change


def _holding(lines: list[ChangedLine], text: str | None) -> list[ChangedLine]:
    return [each for each in lines if holds(each.line, text) or holds(each.under or "", text)]


def _older_unread(revisions: list[Revision], commits: int) -> list[str] | None:
    is_cut = len({revision.commit for revision in revisions}) >= commits
    return [f"Commits before {revisions[-1].time:%Y-%m-%d %H:%M} UTC were not read."] if is_cut else None


@tool(READ)
async def list_devices(backups: Backups, query: OfDevices) -> Listing[Backup]:
    """The devices that have a saved configuration."""
    files, _ = await backups.reading(lambda: backups.files(query.devices))
    folders = ("/".join(p for p in PurePosixPath(file.path).parts[:-1] if p != "configs") for file in files)
    found = [
        Backup(device=backups.name(file.path), group=folder or None, path=file.path)
        for file, folder in zip(files, folders, strict=True)
    ]
    return listing(found, query.limit)


@tool(READ)
async def list_changes(backups: Backups, query: ChangeQuery) -> Listing[Change]:
    """Who changed which lines in a window, newest first. The time is that of the backup, which follows the change."""

    def read() -> Listing[Change]:
        files, unknown = backups.files(query.devices) if query.devices else ([], [])
        found = backups.repository.revisions([file.path for file in files], *query.window(), _MAX_COMMITS)
        changes = [_change(backups, revision) for revision in found[: query.limit]]
        note = f"It has no configuration of {some_of(unknown, 5)}." if unknown else None
        return listing(changes, query.limit, len(found), note=note, gaps=_older_unread(found, _MAX_COMMITS))

    return await backups.reading(read)


@tool(READ)
async def get_diff(backups: Backups, query: DiffQuery) -> Listing[ChangedLine]:
    """Every line that one commit added to a device or removed from it. A secret that changed has another mask."""

    def read() -> Listing[ChangedLine]:
        path = backups.file(query.device).path
        for revision in backups.repository.revisions([path], None, None, _MAX_COMMITS if query.commit else 1):
            if revision.commit.startswith(query.commit or ""):
                return listing(_changed_lines(backups, revision), query.limit)
        raise FleetError(f"{query.device} has no such commit. See list_changes.")

    return await backups.reading(read)


@tool(READ)
async def get_configuration(backups: Backups, query: ConfigurationQuery) -> Listing[ChangedLine]:
    """A device's saved configuration, now or at an earlier time. It may differ from what the device runs."""

    def read() -> Listing[ChangedLine]:
        file, at = backups.file(query.device), query.at and query.at.replace(tzinfo=query.at.tzinfo or UTC)
        last = backups.repository.revisions([file.path], None, at, 1)
        if at and not (last and last[0].after):
            raise FleetError(f"No configuration of {query.device} was saved at that time.")
        lines, name = backups.lines(last[0].after if at else file.blob, file.path), backups.name(file.path)
        found = [
            ChangedLine(device=name, under=under, line=one_line(line, _MAX_TEXT))
            for line, under in zip(lines, sections(lines), strict=True)
            if line.strip() not in ("!", "}")
        ]
        return listing(_holding(found, query.containing), query.limit, as_of=last[0].time if last else None)

    return await backups.reading(read)


@tool(READ)
async def find_line_changes(backups: Backups, query: LineQuery) -> Listing[ChangedLine]:
    """Who added or removed a device's lines that hold some text, and when, newest first."""

    def read() -> Listing[ChangedLine]:
        found = backups.repository.revisions([backups.file(query.device).path], None, None, _MAX_SEARCHED)
        lines = [line for revision in found for line in _changed_lines(backups, revision)]
        return listing(
            _holding(lines, query.containing), query.limit, gaps=_older_unread(found, _MAX_SEARCHED)
        )

    return await backups.reading(read)


READ_TOOLS = (list_devices, list_changes, get_diff, get_configuration, find_line_changes)
