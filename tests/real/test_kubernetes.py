"""A real kube-apiserver. No kubelet runs, so the test writes the statuses that one would."""

import json
import shutil
import ssl
from datetime import UTC, datetime

import httpx2
import pytest
import trustme

from support.agents import fields, in_process, served
from support.real.machine import DOWNLOADS, daemon, free_port, run, scratch, wait_until

pytestmark = [pytest.mark.real, pytest.mark.anyio]
PROGRAMS = DOWNLOADS / "kubernetes" / "bin"
NAMESPACE = "/namespaces/default"


@pytest.fixture
def cluster():
    """Gives an administrator's client, and a function from a kubeconfig's user to the variables for it."""
    if not (PROGRAMS / "kube-apiserver").exists():
        if not shutil.which("micromamba"):
            pytest.skip("kube-apiserver and etcd come from conda-forge, which needs micromamba")
        run(
            "micromamba",
            "create",
            "-yq",
            "-p",
            PROGRAMS.parent,
            "-c",
            "conda-forge",
            "kubernetes-server=1.34",
            "etcd",
        )
    etcd, peers, port, authority = free_port(), free_port(), free_port(), trustme.CA()
    with scratch() as folder:
        authority.cert_pem.write_to_path(folder / "ca.pem")
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        authority.issue_cert(
            "netops", organization_name="system:masters", common_name="netops"
        ).private_key_and_cert_chain_pem.write_to_path(folder / "client.pem")
        (folder / "tokens").write_text("admin-token,admin,1,system:masters\npowerless-token,nobody,2\n")
        store, url, pem = f"http://127.0.0.1:{etcd}", f"https://127.0.0.1:{port}", folder / "server.pem"
        flags = (
            f"--etcd-servers {store} --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --secure-port {port} "
            f"--endpoint-reconciler-type none --tls-cert-file {pem} --tls-private-key-file {pem} --client-ca-file {folder}/ca.pem "
            f"--token-auth-file {folder}/tokens --authorization-mode RBAC --service-cluster-ip-range 10.96.0.0/24 "
            f"--service-account-issuer {url} --service-account-key-file {pem} --service-account-signing-key-file {pem} "
            "--disable-admission-plugins ServiceAccount"
        )

        def variables(**user):
            entries = {
                "cluster": {"server": url, "certificate-authority": "ca.pem"},
                "user": user,
                "context": {"cluster": "t", "user": "t"},
            }
            (folder / "config").write_text(
                json.dumps(
                    {"current-context": "t"}
                    | {f"{kind}s": [{"name": "t", kind: found}] for kind, found in entries.items()}
                )
            )
            return {"KUBECONFIG": str(folder / "config")}

        etcd_flags = f"--data-dir {folder}/etcd --listen-client-urls {store} --advertise-client-urls {store} --listen-peer-urls http://127.0.0.1:{peers}"
        trust = ssl.create_default_context(cafile=folder / "ca.pem")
        with (
            daemon(PROGRAMS / "etcd", *etcd_flags.split(), port=etcd),
            daemon(PROGRAMS / "kube-apiserver", *flags.split(), port=port),
            httpx2.Client(
                base_url=url, verify=trust, headers={"Authorization": "Bearer admin-token"}, timeout=60
            ) as admin,
        ):
            wait_until(
                lambda: admin.get("/readyz").is_success and admin.get(f"/api/v1{NAMESPACE}").is_success,
                "the API server",
            )
            yield admin, variables


async def test_a_crash_loop_is_read_back_and_its_deployment_restarted(cluster):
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

    for token, expected in {"wrong": "refused the login", "powerless-token": "lacks the permission"}.items():
        async with in_process("kubectl", variables(token=token)) as call:
            assert expected in await call("list_pods")
