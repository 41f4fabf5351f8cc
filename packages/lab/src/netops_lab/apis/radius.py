"""FreeRADIUS's tables in SQLite, and its log, as files."""

import sqlite3
from contextlib import closing
from pathlib import Path

from netops_lab.loopback import Row

_ATTRIBUTE = "attribute, op, value"
_TABLES = {
    "radpostauth": "username, pass, reply, authdate",
    "radacct": "username, nasipaddress, acctstarttime, acctupdatetime, acctstoptime, acctterminatecause, "
    "framedipaddress, callingstationid, calledstationid, acctinputoctets, acctoutputoctets",
    "radcheck": f"username, {_ATTRIBUTE}",
    "radreply": f"username, {_ATTRIBUTE}",
    "radusergroup": "username, groupname, priority",
    "radgroupcheck": f"groupname, {_ATTRIBUTE}",
    "radgroupreply": f"groupname, {_ATTRIBUTE}",
    "nas": "nasname, shortname, secret, community",
}


def write_radius(folder: Path, tables: dict[str, list[Row]], log: list[str]) -> dict[str, str]:
    """Replace the files' contents, and give the variables that point at them. Times are in UTC."""
    with closing(sqlite3.connect(folder / "radius.db")) as database, database:
        database.execute("pragma synchronous = off")
        for name, columns in _TABLES.items():
            keys = columns.split(", ")
            database.execute(f"create table if not exists {name} ({columns})")
            database.execute(f"create index if not exists {name}_by_owner on {name} ({keys[0]})")
            database.execute(f"delete from {name}")
            values = ([row.get(key) for key in keys] for row in tables.get(name, []))
            database.executemany(f"insert into {name} values ({', '.join('?' * len(keys))})", values)
    (folder / "radius.log").write_text("".join(f"{line}\n" for line in log))
    return {
        "AAA_DATABASE_URL": f"sqlite:///{folder / 'radius.db'}",
        "AAA_LOG_FILE": str(folder / "radius.log"),
        "AAA_TIMEZONE": "UTC",
    }
