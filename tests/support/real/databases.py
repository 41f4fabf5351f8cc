"""PostgreSQL and MariaDB, each empty and on a port of its own."""

import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

from support.real.machine import daemon, free_port, need_packages, run, scratch, wait_until


@contextmanager
def postgres(database):
    """Gives the variables with which psql and its kin find the database."""
    need_packages("postgresql")
    programs, port = max(Path("/usr/lib/postgresql").glob("*/bin/initdb")).parent, free_port()
    with scratch() as folder:
        shutil.chown(folder, "postgres")
        owner = {"user": "postgres", "cwd": folder}
        run(programs / "initdb", "-NA", "trust", "-E", "UTF8", "--locale=C.UTF-8", folder / "data", **owner)
        server = [
            programs / "postgres",
            "-F",
            "-D",
            folder / "data",
            "-k",
            folder,
            "-h",
            "127.0.0.1",
            "-p",
            port,
        ]
        with daemon(*server, port=port, stop=signal.SIGQUIT, **owner):
            ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
            wait_until(lambda: subprocess.run(ready).returncode == 0, "PostgreSQL")
            variables = {
                "PGHOST": "127.0.0.1",
                "PGPORT": str(port),
                "PGUSER": "postgres",
                "PGDATABASE": database,
            }
            run("createdb", database, env=variables)
            yield variables


@contextmanager
def mariadb(database):
    """Gives the port. Any user may log in."""
    need_packages("mariadb-server")
    port = free_port()
    with scratch() as folder:
        common = ["--no-defaults", f"--datadir={folder}/data", "--user=root"]
        run("mariadb-install-db", *common, "--skip-test-db")
        network = ["--bind-address=127.0.0.1", f"--port={port}", f"--socket={folder}/socket"]
        with daemon("mariadbd", *common, *network, "--skip-grant-tables", port=port):
            run("mariadb", "-h127.0.0.1", f"-P{port}", "-e", f"create database {database}")
            yield port
