"""NetBox, with PostgreSQL and Redis. Its first migration takes a quarter of an hour, so the result is kept."""

from contextlib import contextmanager
from ipaddress import ip_interface

import httpx2

from support.real.databases import postgres
from support.real.machine import (
    DOWNLOADS,
    MACHINE_ENV,
    conda_programs,
    daemon,
    free_port,
    need_packages,
    run,
    scratch,
)

VERSION = "4.7.3"
_CONFIGURATION = """
ALLOWED_HOSTS = ["127.0.0.1"]
DATABASES = {{"default": dict(NAME="netbox", USER="postgres", HOST="127.0.0.1", PORT={database_port})}}
REDIS = {{use: dict(HOST="127.0.0.1", PORT={redis_port}, DATABASE=n) for n, use in enumerate(["tasks", "caching"])}}
SECRET_KEY = "s" * 50
API_TOKEN_PEPPERS = {{1: "p" * 50}}
ENFORCE_GLOBAL_UNIQUE = False
ISOLATED_DEPLOYMENT = True
CENSUS_REPORTING_ENABLED = COPILOT_ENABLED = False
"""
WRITER_TOKEN, READER_TOKEN, POWERLESS_TOKEN = (f"nbt_{digit * 12}.{digit * 40}" for digit in "123")
OLD_STYLE_TOKEN = "4" * 40
_USERS = """
from users.models import Token, User
admin = User.objects.create_superuser("admin")
Token(user=admin, key="1" * 12, token="1" * 40).save()
Token(user=admin, key="2" * 12, token="2" * 40, write_enabled=False).save()
Token(user=User.objects.create_user("nobody"), key="3" * 12, token="3" * 40).save()
Token(user=admin, version=1, token="4" * 40, write_enabled=False).save()
"""


@contextmanager
def netbox():
    """Gives its URL."""
    need_packages("redis-server", "libpq-dev", "gcc")
    home, redis_port, port = DOWNLOADS / f"netbox-{VERSION}", free_port(), free_port()
    server, dump = home / "bin" / "netbox", home / "migrated.dump"
    if not server.exists():
        python = conda_programs("python-3.12", "python=3.12") / "python"  # NetBox needs 3.12 or later.
        run(MACHINE_ENV["UV"], "venv", "--clear", "--python", python, home)
        run(MACHINE_ENV["UV"], "pip", "install", "--compile-bytecode", "--python", home, f"netbox=={VERSION}")
    redis = ["redis-server", "--bind", "127.0.0.1", "--port", redis_port, "--save", ""]
    with scratch() as folder, postgres("netbox") as database, daemon(*redis, port=redis_port, cwd=folder):
        (folder / "conf").mkdir()
        (folder / "conf" / "configuration.py").write_text(
            _CONFIGURATION.format(database_port=database["PGPORT"], redis_port=redis_port)
        )
        env = database | {"NETBOX_ROOT": str(folder)}
        if dump.exists():
            run("pg_restore", "-d", "netbox", dump, env=env)
        else:
            run(server, "migrate", "--no-input", env=env)
            run("pg_dump", "-Fc", "-f", dump.with_suffix(".part"), env=env)
            dump.with_suffix(".part").rename(dump)
        run(server, "shell", "-c", _USERS, env=env)
        with daemon(server, "runserver", f"127.0.0.1:{port}", "--noreload", port=port, env=env):
            yield f"http://127.0.0.1:{port}"


class Writer:
    def __init__(self, api):
        self._api = api

    def __call__(self, path, body, method="POST"):
        """Makes one object or a list of them, and gives the id or the ids."""
        if body == []:
            return []
        reply = self._api.request(method, f"{path}/", json=body)
        assert reply.is_success, reply.text
        return [row["id"] for row in reply.json()] if isinstance(body, list) else reply.json()["id"]

    def id_of(self, path, name, **fields):
        """Of the object of this name, which is made if there is none."""
        slug = name.lower().replace(" ", "-")
        found = self._api.get(f"{path}/", params={"slug": slug}).json()["results"]
        return found[0]["id"] if found else self(path, {"name": name, "slug": slug, **fields})


@contextmanager
def writer(url):
    headers = {"Authorization": f"Bearer {WRITER_TOKEN}"}
    with httpx2.Client(base_url=f"{url}/api/", headers=headers, timeout=600, trust_env=False) as api:
        yield Writer(api)


def add_devices(url, devices):
    """Active routers, from (name, site, platform, primary address). The last two may be None. Gives their ids."""
    devices = list(devices)
    with writer(url) as send:
        sites = {site: send.id_of("dcim/sites", site) for site in {each[1] for each in devices}}
        platforms = {
            name: send.id_of("dcim/platforms", name) for name in {each[2] for each in devices} if name
        }
        maker = send.id_of("dcim/manufacturers", "Acme")
        common = {
            "role": send.id_of("dcim/device-roles", "Router"),
            "device_type": send.id_of("dcim/device-types", "R1", model="R1", manufacturer=maker),
        }
        ids = send(
            "dcim/devices",
            [
                {"name": name, "site": sites[site], "platform": platforms.get(platform), **common}
                for name, site, platform, _ in devices
            ],
        )
        addressed = {id: ip_interface(each[3]) for id, each in zip(ids, devices, strict=True) if each[3]}
        ports = send(
            "dcim/interfaces", [{"device": id, "name": "mgmt0", "type": "virtual"} for id in addressed]
        )
        addresses = send(
            "ipam/ip-addresses",
            [
                {
                    "address": str(address),
                    "assigned_object_type": "dcim.interface",
                    "assigned_object_id": port,
                }
                for address, port in zip(addressed.values(), ports, strict=True)
            ],
        )
        primaries = zip(addressed.items(), addresses, strict=True)
        send(
            "dcim/devices",
            [{"id": id, f"primary_ip{address.version}": primary} for (id, address), primary in primaries],
            "PATCH",
        )
    return ids
