"""The main job on real input: the command, a real unifi-mcp process, and recorded replies."""

import json

import pytest

from netops_lab.unifi.server import UnifiController
from support import cli
from support.agents import GIVE_UP, everything_on_disk, submit
from support.model_apis import AnthropicApi, OpenAIApi
from support.servers import as_toml, block, tool
from support.shared import config_samples, recorded_site, recorded_site_with_dead_ap

ASK = ("diagnose", "which APs at site Default are disconnected", "--enable", "unifi", "--json")
RECORDED_SECRETS = ("dummy-", "password in clear text")


@pytest.mark.slow
def test_playbooks_find_the_recorded_site_healthy():
    with UnifiController([recorded_site()], unifi_os=False) as controller:
        done = cli.run(*ASK, env=controller.variables)
    diagnosis = json.loads(done.stdout)
    assert (done.returncode, diagnosis["status"], diagnosis["backend"]) == (0, "answered", "playbook")
    assert {claim["verified"] for claim in diagnosis["claims"]} == {True}
    assert not any(item["is_error"] for item in diagnosis["evidence"])


@pytest.mark.slow
def test_playbooks_find_a_dead_access_point_among_recorded_replies():
    with UnifiController([recorded_site_with_dead_ap()]) as controller:
        done = cli.run(*ASK, env={"UNIFI_URL": controller.url, "UNIFI_API_KEY": controller.api_key})
    diagnosis = json.loads(done.stdout)
    assert (diagnosis["root_cause"]["entities"], diagnosis["confidence"]) == (["wap-lower"], "high")
    assert {claim["verified"] for claim in diagnosis["claims"]} == {True}


@pytest.mark.parametrize("api_class", [AnthropicApi, OpenAIApi])
@pytest.mark.slow
def test_a_model_gives_a_cited_answer_through_its_real_sdk(api_class):
    names = "list_devices", "list_networks", "list_clients", "list_radios", "list_uplinks", "site_health"
    calls = [(f"unifi__{name}", {"site": "Default"}) for name in names]
    claim = ("wap-lower is disconnected.", "E1", '"name":"wap-lower","state":"disconnected"')
    api = api_class(calls, [submit(claim, entities=["wap-lower"])])
    with UnifiController([recorded_site_with_dead_ap()]) as controller, api:
        done = cli.run(
            *ASK, "--backend", api.backend, "--no-prefetch", env=controller.variables | api.variables
        )
    diagnosis = json.loads(done.stdout)
    assert (done.returncode, diagnosis["answered_by"], diagnosis["claims"][0]["verified"]) == (
        0,
        "model",
        True,
    )
    assert not any(item["is_error"] for item in diagnosis["evidence"])
    seen = api.heard + done.stdout + done.stderr + everything_on_disk()
    assert not [secret for secret in (*RECORDED_SECRETS, controller.password) if secret in seen]


def test_no_secret_of_a_real_configuration_reaches_the_model_the_disk_or_the_terminal(home):
    samples = config_samples()
    server = block(*(tool(f"config{at}", text) for at, (text, _, _) in enumerate(samples)))
    (home / "config.toml").write_text(as_toml(server))
    with AnthropicApi([(f"fake__config{at}", {}) for at in range(len(samples))], [GIVE_UP]) as api:
        done = cli.run(
            "diagnose",
            "-",
            "--config",
            str(home / "config.toml"),
            "--json",
            env=api.variables,
            stdin=samples[0][0].encode(),
        )
    seen = api.heard + done.stdout + done.stderr + everything_on_disk()
    shown = [result["content"] for result in api.requests[1]["messages"][-1]["content"]]
    for (_, must_hide, must_keep), text in zip(samples, shown, strict=True):
        assert [secret for secret in must_hide if secret in seen] == []
        assert [fact for fact in must_keep if fact not in text] == []
