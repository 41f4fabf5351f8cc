"""A real kube-apiserver and its etcd. No controller or kubelet runs."""

import json
import ssl
from contextlib import contextmanager

import httpx2
import trustme

from support.real.machine import conda_programs, daemon, free_port, scratch, wait_until

ADMIN_TOKEN = "admin-token"


@contextmanager
def api_server():
    """Gives an administrator's client, and a function from a kubeconfig's user to the variables for it."""
    programs = conda_programs("kubernetes", "kubernetes-server=1.34", "etcd")
    etcd, peers, port, authority = free_port(), free_port(), free_port(), trustme.CA()
    with scratch() as folder:
        authority.cert_pem.write_to_path(folder / "ca.pem")
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        authority.issue_cert(
            "netops", organization_name="system:masters", common_name="netops"
        ).private_key_and_cert_chain_pem.write_to_path(folder / "client.pem")
        (folder / "tokens").write_text(f"{ADMIN_TOKEN},admin,1,system:masters\npowerless-token,nobody,2\n")
        store, url, pem = f"http://127.0.0.1:{etcd}", f"https://127.0.0.1:{port}", folder / "server.pem"
        flags = (
            f"--etcd-servers {store} --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --secure-port {port} "
            f"--endpoint-reconciler-type none --tls-cert-file {pem} --tls-private-key-file {pem} --client-ca-file {folder}/ca.pem "
            f"--token-auth-file {folder}/tokens --authorization-mode RBAC --service-cluster-ip-range 10.96.0.0/24 "
            f"--service-account-issuer {url} --service-account-key-file {pem} --service-account-signing-key-file {pem} "
            "--disable-admission-plugins ServiceAccount"
        )

        def variables(cluster=None, **user):
            entries = {
                "cluster": {"server": url, "certificate-authority": "ca.pem"} | (cluster or {}),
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
            daemon(programs / "etcd", *etcd_flags.split(), port=etcd),
            daemon(programs / "kube-apiserver", *flags.split(), port=port),
            httpx2.Client(
                base_url=url, verify=trust, headers={"Authorization": f"Bearer {ADMIN_TOKEN}"}, timeout=60
            ) as admin,
        ):
            wait_until(
                lambda: (
                    admin.get("/readyz").is_success and admin.get("/api/v1/namespaces/default").is_success
                ),
                "the API server",
            )
            yield admin, variables
