"""The Dockerfile, built by buildah on a Debian base that is made here, so that no image is pulled."""

import json
import shutil
import ssl
from datetime import UTC, datetime
from pathlib import Path

import httpx2
import pytest

from support.histories import commit, new_repository
from support.real.machine import (
    DOWNLOADS,
    MACHINE_ENV,
    daemon,
    free_port,
    need_packages,
    run,
    scratch,
    wait_until,
)
from support.shared import ROOT

pytestmark = pytest.mark.real
BASE = DOWNLOADS / "debian-base"


def debian_base():
    if not BASE.exists():
        draft = BASE.with_suffix(".draft")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        sources = run("apt-get", "indextargets", "--format", "$(CODENAME) $(REPO_URI)", "Label: Debian")
        release, mirror = min(sources.splitlines()).split()
        run(
            "debootstrap",
            "--variant=minbase",
            "--include=python3-venv,ca-certificates",
            release,
            draft,
            mirror,
        )
        shutil.rmtree(draft / "var" / "cache" / "apt")
        draft.rename(BASE)
    return BASE


class Image:
    def __init__(self, folder):
        self.folder = folder
        self._buildah = (
            f"buildah --root {folder}/store --runroot {folder}/run --storage-driver overlay".split()
        )
        base = self.buildah("from", "scratch")
        self.buildah("add", base, debian_base(), "/")
        # The build reaches the index that this machine does, and trusts whom it trusts.
        self.buildah(
            "add", base, Path(ssl.get_default_verify_paths().cafile).resolve(), "/etc/ssl/machine.pem"
        )
        self.buildah("commit", "--rm", base, "localhost/base")
        index = MACHINE_ENV.get("PIP_INDEX_URL")
        (folder / "pip.conf").write_text(
            "[global]\ncert = /etc/ssl/machine.pem\n" + (f"index-url = {index}\n" if index else "")
        )
        flags = f"--isolation chroot --pull-never --build-arg BASE=localhost/base --secret id=pip,src={folder}/pip.conf"
        self.buildah("bud", *flags.split(), "--tag", "localhost/netops-agent", ROOT)
        self.config = json.loads(self.buildah("inspect", "--type", "image", "localhost/netops-agent"))[
            "OCIv1"
        ]["config"]
        self._container = self.buildah("from", "--pull-never", "localhost/netops-agent")
        self.root = Path(self.buildah("mount", self._container))
        # buildah's own volume would hide ours, which starts as an engine's does: from the image's folder.
        self.buildah("config", "--volume", "/data-", self._container)
        run("cp", "-a", self.root / "data", folder / "data")

    def buildah(self, *arguments):
        return run(*self._buildah, *arguments).strip()

    def command(self, *arguments, flags=()):
        volume = f"{self.folder}/data:/data"
        return [
            *self._buildah,
            "run",
            "--isolation",
            "chroot",
            "-v",
            volume,
            *flags,
            self._container,
            "--",
            *arguments,
        ]

    def run(self, *arguments):
        return run(*self.command(*arguments))


@pytest.fixture(scope="module")
def image():
    need_packages("buildah", "debootstrap")
    with scratch() as folder:
        # In memory: the layers are many small files, which a disk takes minutes to write and to delete.
        run("mount", "-t", "tmpfs", "-o", "mode=755", "tmpfs", folder)
        try:
            yield Image(folder)
        finally:
            run("umount", "--lazy", folder)


def test_the_demo_runs_as_a_plain_user_and_writes_only_to_its_volume(image):
    assert (image.config["User"], image.run("id", "-u")) == ("10001:10001", "10001\n")
    diagnosis = json.loads(image.run(*image.config["Entrypoint"], "demo", "--json"))
    assert (diagnosis["status"], {claim["verified"] for claim in diagnosis["claims"]}) == (
        "diagnosed",
        {True},
    )
    stored = image.folder / "data" / "state" / "netops-agent" / "runs" / f"{diagnosis['run_id']}.json"
    assert stored.stat().st_uid == 10001
    assert run("find", image.root, "-uid", "10001").split() == [str(image.root / "data")]


def test_it_has_the_extras_and_nothing_from_the_build(image):
    image.run("python", "-c", "import alembic, boto3, fastapi, psycopg, temporalio")
    assert [path.name for path in (image.root / "opt").iterdir()] == ["netops-agent"]
    assert not (image.root / "src").exists()
    assert not (image.root / "etc" / "pip.conf").exists()


def test_it_reads_a_repository_of_configurations_that_another_user_owns(image):
    commit(new_repository(image.folder / "data" / "backups"), {"r1": "hostname r1\n"}, datetime.now(UTC))
    call = [*image.config["Entrypoint"], "call", "oxidized__list_devices", "--enable", "oxidized", "--json"]
    listed = run(*image.command(*call, flags=["--env", "OXIDIZED_REPO=/data/backups"]))
    assert json.loads(listed)["total"] == 1


def test_the_eval_suite_runs(image):
    arguments = "run --suite eval/incidents --backend playbook --only INC-ap-not-reporting --out /data/eval"
    assert "full marks for 1 of 1" in image.run("netops-eval", *arguments.split())


def test_its_default_command_serves(image):
    port, token = free_port(), "a-token-for-this-test-and-no-other"
    # The later flags win. The container shares this machine's network, so it must stay on loopback.
    serve = [*image.config["Entrypoint"], *image.config["Cmd"], "--host", "127.0.0.1", "--port", port]
    with (
        daemon(*image.command(*serve, flags=["--env", f"NETOPS_API_TOKEN={token}"]), port=port),
        httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=30) as client,
    ):
        wait_until(lambda: client.get("/readyz").is_success, "/readyz")
        assert client.get("/healthz").status_code == 200
        assert client.get("/metrics").status_code == 401
        assert client.get("/metrics", headers={"Authorization": f"Bearer {token}"}).status_code == 200
    assert (image.folder / "data" / "state" / "netops-agent" / "service.db").exists()
