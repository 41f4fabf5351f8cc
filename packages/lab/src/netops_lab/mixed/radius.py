"""A real FreeRADIUS on one of the lab's routers, with its tables in SQLite, and requests from the others."""

import re
import shlex
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from netops_lab.frr.lab import FrrLab
from netops_lab.isp.model import RADIUS_SERVER
from netops_lab.loopback import Row
from netops_types import UsageError

PACKAGES = {"/usr/sbin/freeradius": "freeradius", "/usr/bin/radclient": "freeradius-utils"}
_SQL = Path("/etc/freeradius/3.0/mods-config/sql/main/sqlite")
_CONFIGURATION = """prefix = /usr;localstatedir = {folder};logdir = {folder};run_dir = {folder}
libdir = /usr/lib/freeradius;pidfile = {folder}/pid
log {{;destination = files;file = {folder}/radius.log;auth = yes;}}
modules {{;pap {{;}};expr {{;}};sql {{;dialect = sqlite;driver = rlm_sql_sqlite
sqlite {{;filename = {folder}/radius.db;busy_timeout = 5000;}}
acct_table1 = radacct;acct_table2 = radacct;postauth_table = radpostauth;usergroup_table = radusergroup
authcheck_table = radcheck;authreply_table = radreply;groupcheck_table = radgroupcheck;groupreply_table = radgroupreply
read_clients = yes;client_table = nas;group_attribute = SQL-Group;$INCLUDE {queries};}};}}
server default {{
listen {{;type = auth;ipaddr = {address};port = 1812;}};listen {{;type = acct;ipaddr = {address};port = 1813;}}
authorize {{;sql;pap;}};authenticate {{;Auth-Type PAP {{;pap;}};}}
preacct {{;update request {{;&Acct-Unique-Session-Id := "%{{Acct-Session-Id}}";}};}}
accounting {{;sql;}};post-auth {{;sql;Post-Auth-Type REJECT {{;sql;}};}};}}
"""


class LabRadius:
    """It ends with the lab."""

    def __init__(self, lab: FrrLab, folder: Path) -> None:
        if missing := [package for program, package in PACKAGES.items() if not Path(program).exists()]:
            raise UsageError(f"The mixed lab needs these packages: {' '.join(missing)}.")
        self._lab, self._folder = lab, folder
        self.variables = {
            "AAA_DATABASE_URL": f"sqlite:///{folder / 'radius.db'}",
            "AAA_LOG_FILE": str(folder / "radius.log"),
            "AAA_TIMEZONE": "UTC",
        }

    def start(self, router: str, tables: Mapping[str, Iterable[Row]]) -> None:
        with closing(sqlite3.connect(self._folder / "radius.db")) as database, database:
            database.execute("pragma synchronous = off")
            database.executescript((_SQL / "schema.sql").read_text())
            for name, rows in tables.items():
                for row in rows:
                    marks = ", ".join("?" * len(row))
                    database.execute(
                        f"insert into {name} ({', '.join(row)}) values ({marks})", [*row.values()]
                    )
        text = _CONFIGURATION.replace(";", "\n")
        (self._folder / "radiusd.conf").write_text(
            text.format(folder=self._folder, queries=_SQL / "queries.conf", address=RADIUS_SERVER)
        )
        self._lab.shell(f"TZ=UTC ip netns exec {router} freeradius -d {shlex.quote(str(self._folder))}")

    def stop(self) -> None:
        pid = (self._folder / "pid").read_text().strip()
        self._lab.shell(
            f"kill {pid}; while [ -e {shlex.quote(str(self._folder / 'pid'))} ]; do sleep 0.1; done"
        )

    def send(self, router: str, kind: str, secret: str, packets: Sequence[str]) -> bool:
        """Whether every request, `auth` or `acct`, was accepted. With no route, radclient still exits 0."""
        client = f"radclient -p 20 -r 1 -t 3 {RADIUS_SERVER} {kind} {shlex.quote(secret)}"
        text = shlex.quote("\n\n".join(packets))
        _, said = self._lab.attempt(f"echo {text} | ip netns exec {router} {client}")
        return len(re.findall("Received (?:Access-Accept|Accounting-Response)", said)) == len(packets)
