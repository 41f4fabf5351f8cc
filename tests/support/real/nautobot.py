"""Nautobot, with PostgreSQL and Redis. Its first migration takes ten minutes, so the result is kept."""

import sys
from contextlib import contextmanager

from support.real.databases import postgres
from support.real.machine import DOWNLOADS, MACHINE_ENV, daemon, free_port, need_packages, run, scratch

VERSION = "3.3.0"
WRITER_TOKEN, READER_TOKEN, POWERLESS_TOKEN = "1" * 40, "2" * 40, "3" * 40
_USERS = f"""
from nautobot.users.models import Token, User
admin = User.objects.create_superuser("admin")
Token.objects.create(user=admin, key="{WRITER_TOKEN}")
Token.objects.create(user=admin, key="{READER_TOKEN}", write_enabled=False)
Token.objects.create(user=User.objects.create_user("nobody"), key="{POWERLESS_TOKEN}")
"""


@contextmanager
def nautobot():
    """Gives its URL."""
    need_packages("redis-server")
    home, redis_port, port = DOWNLOADS / f"nautobot-{VERSION}", free_port(), free_port()
    server, dump = home / "bin" / "nautobot-server", home / "migrated.dump"
    if not server.exists():
        run(MACHINE_ENV["UV"], "venv", "--clear", "--python", sys.executable, home)
        run(
            MACHINE_ENV["UV"],
            "pip",
            "install",
            "--compile-bytecode",
            "--python",
            home,
            f"nautobot=={VERSION}",
        )
    redis = ["redis-server", "--bind", "127.0.0.1", "--port", redis_port, "--save", ""]
    with scratch() as folder, postgres("nautobot") as database, daemon(*redis, port=redis_port, cwd=folder):
        settings = {
            "ROOT": str(folder),
            "INSTALLATION_METRICS_ENABLED": "False",
            "ALLOWED_HOSTS": "127.0.0.1",
            "DB_HOST": "127.0.0.1",
            "DB_PORT": database["PGPORT"],
            "DB_USER": "postgres",
            "REDIS_HOST": "127.0.0.1",
            "REDIS_PORT": str(redis_port),
        }
        env = database | {f"NAUTOBOT_{name}": value for name, value in settings.items()}
        run(server, "init", "--disable-installation-metrics", env=env)
        if dump.exists():
            run("pg_restore", "-d", "nautobot", dump, env=env)
        else:
            run(server, "migrate", "--no-input", env=env)
            run(server, "shell", "-c", _USERS, env=env)
            run("pg_dump", "-Fc", "-f", dump.with_suffix(".part"), env=env)
            dump.with_suffix(".part").rename(dump)
        with daemon(server, "runserver", f"127.0.0.1:{port}", "--noreload", port=port, env=env):
            yield f"http://127.0.0.1:{port}"
