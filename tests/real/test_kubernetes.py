"""A real kube-apiserver. No kubelet runs, so the test writes the statuses that one would."""

from datetime import UTC, datetime

import pytest

from support.agents import fields, in_process, served
from support.real.kubernetes import ADMIN_TOKEN, api_server

pytestmark = [pytest.mark.real, pytest.mark.anyio]
NAMESPACE = "/namespaces/default"


@pytest.fixture
def cluster():
    with api_server() as started:
        yield started


async def test_a_crash_loop_is_read_back_and_its_deployment_restarted(cluster, home):
    admin, variables = cluster

    def create(path, name, status=None, **body):
        admin.post(path, json={"metadata": {"name": name}} | body).raise_for_status()
        if status:
            headers = {"Content-Type": "application/merge-patch+json"}
            admin.patch(f"{path}/{name}/status", json={"status": status}, headers=headers).raise_for_status()

    core, labels = f"/api/v1{NAMESPACE}", {"app": "owgw"}
    pod = {
        "containers": [{"name": "owgw", "image": "owgw:4", "env": [{"name": "ANYTHING", "value": "planted"}]}]
    }
    crashing = {
        "name": "owgw",
        "image": "owgw:4",
        "ready": False,
        "restartCount": 14,
        "state": {"waiting": {"reason": "CrashLoopBackOff"}},
        "lastState": {"terminated": {"reason": "OOMKilled", "exitCode": 137}},
    }
    create(
        f"/apis/apps/v1{NAMESPACE}/deployments",
        "owgw",
        spec={"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod}},
    )
    create(f"{core}/pods", "owgw-1", {"phase": "Running", "containerStatuses": [crashing]}, spec=pod)
    create(f"{core}/services", "owgw", spec={"selector": labels, "ports": [{"port": 16002}]})
    create(
        f"{core}/persistentvolumeclaims",
        "data",
        spec={"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}},
    )
    create(
        "/api/v1/nodes",
        "node-1",
        {"conditions": [{"type": "Ready", "status": "True"}, {"type": "DiskPressure", "status": "True"}]},
    )
    for kind in ("Warning", "Normal"):
        create(
            f"{core}/events",
            kind.lower(),
            type=kind,
            reason=kind,
            message="Back-off",
            involvedObject={"name": "owgw-1", "namespace": "default"},
            lastTimestamp=f"{datetime.now(UTC):%FT%TZ}",
        )

    async with served(
        "kubectl", variables(**{"client-certificate": "client.pem", "client-key": "client.pem"}), writes=True
    ) as call:
        answers = [
            await call(f"list_{what}")
            for what in ("pods", "workloads", "endpoints", "volumes", "nodes", "events", "certificates")
        ]
        pods, workloads, services, volumes, nodes, events, certificates = answers
        assert fields(pods, "healthy", "problem", "restarts", "last_exit") == [
            (False, "CrashLoopBackOff", 14, "OOMKilled (137)")
        ]
        assert fields(workloads, "healthy", "ready", "wanted") == [(False, 0, 1)]
        assert [fields(each, "problem") for each in (services, volumes, nodes)] == [
            ["no ready endpoints"],
            ["Pending"],
            ["DiskPressure"],
        ]
        assert fields(events, "device", "code") == [("owgw-1", "Warning")]
        assert "cert-manager" in certificates["gaps"][0]
        assert (await call("read_log", namespace="default", pod="owgw-1"))["total"] == 0
        assert "planted" not in str(answers)
        await call("restart_deployment", namespace="default", deployment="owgw")
    assert "restartedAt" in admin.get(f"/apis/apps/v1{NAMESPACE}/deployments/owgw").text

    # The server's certificate names only its address.
    for name, expected in {"127.0.0.1": "'total': 1", "elsewhere": "not trusted"}.items():
        async with in_process("kubectl", variables({"tls-server-name": name}, token=ADMIN_TOKEN)) as call:
            assert expected in str(await call("list_pods"))
    plugin = home / "gke-gcloud-auth-plugin"
    plugin.write_text("""#!/bin/sh\necho '{"status": {"token": "'$CLOUDSDK_TOKEN'"}}'\n""")
    plugin.chmod(0o755)
    for groups, expected in {"nobody": "lacks the permission", "system:masters": "'total': 1"}.items():
        user = {"exec": {"command": plugin.name}, "as": "viewer", "as-groups": ["noc", groups]}
        shell = {"PATH": str(home), "CLOUDSDK_TOKEN": ADMIN_TOKEN}
        async with in_process("kubectl", variables(**user) | shell) as call:
            assert expected in str(await call("list_pods"))

    for token, expected in {"wrong": "refused the login", "powerless-token": "lacks the permission"}.items():
        async with in_process("kubectl", variables(token=token)) as call:
            assert expected in await call("list_pods")
