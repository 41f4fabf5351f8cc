"""Getting to a cluster: its certificate, its proxy, and the clouds' login plugins, for which scripts stand in."""

import asyncio
import json
import os
import ssl
import sys
from base64 import b64encode
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from netops_config.presets import load_presets
from netops_fleet.kubectl.login import PLUGINS, PROXIES
from netops_lab.apis.kubernetes import KubernetesApi
from netops_lab.loopback import Response
from support.agents import in_process

pytestmark = pytest.mark.anyio
EKS = ["--region", "eu-west-1", "eks", "get-token", "--cluster-name", "wifi", "--output", "json"]


async def list_nodes(variables):
    async with in_process("kubectl", variables) as call:
        return await call("list_nodes")


def secured(authority, name):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(context)
    trust = {"certificate-authority-data": b64encode(authority.cert_pem.bytes()).decode()}
    return KubernetesApi({}, {}, context), trust


async def test_the_certificate_is_checked_against_tls_server_name(home):
    api, trust = secured(trustme.CA(), "kubernetes.default")
    with api:
        for wrong in ({}, {"tls-server-name": "another"}):
            assert "not trusted" in await list_nodes(api.write_kubeconfig(home, trust | wrong))
        named = trust | {"tls-server-name": "kubernetes.default"}
        assert (await list_nodes(api.write_kubeconfig(home, named)))["total"] == 0


def old_authority():
    """With no key usage, which Python 3.13 demands."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=kubernetes")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return trustme.CA.from_pem(certificate.public_bytes(pem), secret)


async def test_an_old_authority_is_trusted_under_the_defaults_of_python_3_13(home, monkeypatch):
    authority, create = old_authority(), ssl.create_default_context
    api, trust = secured(authority, "127.0.0.1")
    authority.cert_pem.write_to_path(home / "ca.pem")

    def strict(*arguments, **options):
        context = create(*arguments, **options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", strict)
    with api:
        assert (await list_nodes(api.write_kubeconfig(home, trust)))["total"] == 0
        by_file = api.write_kubeconfig(home) | {"KUBECTL_CA_FILE": str(home / "ca.pem")}
        assert (await list_nodes(by_file))["total"] == 0


@asynccontextmanager
async def proxy_to(port, scheme):
    """Whatever it is asked for, it leads to that port. Gives its address, and what it was asked."""
    asked = []

    async def copy(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                writer.write(data)
        writer.close()

    async def serve(reader, writer):
        if scheme == "socks5":
            await reader.read(16)
            writer.write(b"\5\0")
        asked.append(await reader.read(4096))
        writer.write(b"\5\0\0\1" + bytes(6) if scheme == "socks5" else b"HTTP/1.1 200 OK\r\n\r\n")
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield f"{scheme}://127.0.0.1:{server.sockets[0].getsockname()[1]}", asked


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_a_cluster_that_only_its_proxy_reaches(home, scheme):
    api, trust = secured(trustme.CA(), "kubernetes.default")
    with api:
        async with proxy_to(api.port, scheme) as (url, asked):
            cluster = {
                "server": "https://localhost:1",
                "proxy-url": url,
                "tls-server-name": "kubernetes.default",
            }
            assert (await list_nodes(api.write_kubeconfig(home, trust | cluster)))["total"] == 0
    assert b"localhost" in asked[0]


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("http://me:hunter2@127.0.0.1:1", "through the proxy http://127.0.0.1:1"),
        ("me:hunter2@127.0.0.1:1", "proxy in KUBECONFIG is not"),
    ],
)
async def test_a_proxy_that_fails_is_named_and_not_gone_round(home, url, said):
    with KubernetesApi({}, {}) as api:
        answer = await list_nodes(api.write_kubeconfig(home, {"proxy-url": url}))
    assert (said in answer, "hunter2" in answer, api.requests) == (True, False, [])


async def test_a_user_that_acts_as_another(home):
    with KubernetesApi({}, {}) as api:
        user = {"token": api.token, "as": "viewer", "as-groups": ["noc"]}
        await list_nodes(api.write_kubeconfig(home, user=user))
    assert [api.requests[0].headers[f"impersonate-{name}"] for name in ("user", "group")] == ["viewer", "noc"]


class Cloud:
    def __init__(self, api, home):
        self.api, self.home = api, home
        (home / "bin").mkdir()

    def plugin(self, name, then=None, **status):
        """Writes down how it was run, and gives the cluster's token."""
        credential = json.dumps({"kind": "ExecCredential", "status": {"token": self.api.token} | status})
        script = self.home / "bin" / name
        script.write_text(
            f"#!{sys.executable} -IS\nimport json, os, sys, time\n"
            f"with open({str(self.home / 'runs')!r}, 'a') as runs:\n"
            "    print(json.dumps([sys.argv[1:], dict(os.environ), os.getpid()]), file=runs)\n"
            + (then or f"print({credential!r})")
        )
        script.chmod(0o755)
        return script

    def variables(self, command, args=(), **more):
        entry = {"apiVersion": "client.authentication.k8s.io/v1beta1", "command": command, "args": args}
        return self.api.write_kubeconfig(self.home, user={"exec": entry | more}) | {
            "PATH": str(self.home / "bin")
        }

    @property
    def runs(self):
        file = self.home / "runs"
        return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []


@pytest.fixture
def cloud(home):
    with KubernetesApi({}, {}) as api:
        yield Cloud(api, home)


@pytest.mark.parametrize(
    ("name", "arguments", "own"),
    [
        ("aws", [*EKS, "--profile", "a b; touch $HOME/x"], {"AWS_PROFILE", "AWS_STS_REGIONAL_ENDPOINTS"}),
        ("aws-iam-authenticator", ["token", "-i", "wifi"], {"AWS_PROFILE", "AWS_STS_REGIONAL_ENDPOINTS"}),
        ("gke-gcloud-auth-plugin", None, {"CLOUDSDK_CONFIG"}),
        ("kubelogin", ["get-token", "--login", "azurecli", "--server-id", "6dae"], {"AZURE_TENANT_ID"}),
    ],
)
async def test_a_clouds_plugin_logs_in_and_sees_only_its_own_variables(cloud, name, arguments, own):
    shell = ["AWS_PROFILE", "CLOUDSDK_CONFIG", "AZURE_TENANT_ID"]
    shell += ["UNIFI_PASSWORD", "GOOGLE_API_KEY", "AZURE_OPENAI_API_KEY", "AWS_BEARER_TOKEN_BEDROCK"]
    written = ["AWS_STS_REGIONAL_ENDPOINTS", "BASH_ENV", "CLOUDSDK_PYTHON", "PATH"]
    cloud.plugin(name)
    env = [{"name": each, "value": "x"} for each in written]
    variables = cloud.variables(name, arguments, env=env, provideClusterInfo=True) | dict.fromkeys(shell, "x")
    assert (await list_nodes(variables))["total"] == 0
    ((given, seen, _),) = cloud.runs
    assert (given, {each for each, value in seen.items() if value == "x"}) == (arguments or [], own)
    assert json.loads(seen["KUBERNETES_EXEC_INFO"])["spec"] == {
        "interactive": False,
        "cluster": {"server": cloud.api.url},
    }


def test_the_agent_passes_on_what_the_plugins_need_and_no_models_key():
    needed = {name.replace("*", "X") for plugin in PLUGINS.values() for name in plugin.variables.split()}
    shell = dict.fromkeys([*needed, *PROXIES, "GOOGLE_API_KEY", "AZURE_OPENAI_API_KEY"], "x")
    assert load_presets()["kubectl"].own_variables(shell).keys() == {*needed, *PROXIES}


@pytest.mark.parametrize(
    ("name", "arguments", "said"),
    [
        ("sh", ["-c", "aws eks get-token"], "runs sh to log in"),
        ("aws", ["eks", "delete-cluster", "--name", "wifi"], "more than a token"),
        ("aws", ["--debug", "s3", "rb", *EKS], "more than a token"),
        ("aws", [*EKS, "--endpoint-url", "http://127.0.0.1:1"], "more than a token"),
        ("aws-iam-authenticator", ["server"], "more than a token"),
        ("kubelogin", ["get-token", "--browser-command", "sh"], "more than a token"),
    ],
)
async def test_nothing_else_is_run(cloud, name, arguments, said):
    cloud.plugin(name)
    assert said in await list_nodes(cloud.variables(name, arguments))
    assert (cloud.runs, cloud.api.requests) == ([], [])


async def test_a_plugin_is_found_by_its_name_and_never_where_the_kubeconfig_says(cloud, home):
    elsewhere = cloud.plugin("aws").rename(home / "aws")
    assert "not on the PATH" in await list_nodes(cloud.variables(str(elsewhere), EKS))
    assert cloud.runs == []
    cloud.plugin("aws")
    assert (await list_nodes(cloud.variables("/opt/aws", EKS)))["total"] == 0


@pytest.mark.parametrize(("lasts_s", "runs"), [(900, 1), (30, 2)])
async def test_a_token_is_shared_until_it_is_about_to_expire(cloud, lasts_s, runs):
    cloud.plugin("aws", expirationTimestamp=f"{datetime.now(UTC) + timedelta(seconds=lasts_s):%FT%TZ}")
    async with in_process("kubectl", cloud.variables("aws", EKS)) as call:
        await asyncio.gather(call("list_nodes"), call("list_nodes"))
        await call("list_nodes")
    assert len(cloud.runs) == runs


async def test_a_refused_token_is_renewed_once(cloud):
    cloud.plugin("aws")
    async with in_process("kubectl", cloud.variables("aws", EKS)) as call:
        await call("list_nodes")
        cloud.api.token = "rotated"
        cloud.plugin("aws")
        assert (await call("list_nodes"))["total"] == 0
        cloud.api.intercept = lambda _: Response(401, {})
        assert "refused the login" in await call("list_nodes")
    assert len(cloud.runs) == 3


@pytest.mark.parametrize(
    ("then", "said"),
    [
        ("sys.exit('SSO session expired for ' + os.environ['AWS_SECRET_ACCESS_KEY'])", "SSO session expired"),
        ("print('k8s-aws-v1.planted')", "gave no token"),
        ("time.sleep(60)", "timed out after 2 s"),
    ],
)
async def test_a_plugin_that_fails_says_why_and_shows_no_secret(cloud, then, said):
    cloud.plugin("aws", then)
    more = {"KUBECTL_TIMEOUT_S": "2", "AWS_SECRET_ACCESS_KEY": "plantedvalue"}
    answer = await list_nodes(cloud.variables("aws", EKS) | more)
    assert (said in answer, "planted" in answer) == (True, False)
    with pytest.raises(ProcessLookupError):
        os.kill(cloud.runs[0][2], 0)
