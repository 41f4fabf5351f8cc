"""Bad input exits 2 with one message that names what to change."""

import pytest

UNIFI = {"UNIFI_URL": "https://127.0.0.1:1", "UNIFI_API_KEY": "some-key"}


@pytest.mark.parametrize(
    ("arguments", "env", "expected"),
    [
        (["diagnose", "  "], {}, ["QUESTION is empty"]),
        (["diagnose", "x", "--enable", "unify"], {}, ["--enable", "'unify'", "'unifi'"]),
        (
            ["diagnose", "x", "--enable", "unifi"],
            {"UNIFI_ULR": "x"},
            ["UNIFI_API_KEY", "UNIFI_ULR is set; did you mean UNIFI_URL"],
        ),
        (
            ["diagnose", "x", "--enable", "unifi"],
            UNIFI | {"UNIFI_URL": "unifi:8443"},
            ["UNIFI_URL is not a URL"],
        ),
        (
            ["diagnose", "x", "--enable", "unifi"],
            UNIFI | {"UNIFI_VERIFY_TLS": "flase"},
            ["UNIFI_VERIFY_TLS", "'false'"],
        ),
        (
            ["diagnose", "x", "--enable", "unifi"],
            UNIFI | {"UNIFI_CA_FILE": "/no/ca.pem"},
            ["UNIFI_CA_FILE", "/no/ca.pem"],
        ),
        (["diagnose", "x", "--backend", "antropic"], {}, ["--backend", "'anthropic'"]),
        (["diagnose", "x", "--backend", "anthropic"], {}, ["ANTHROPIC_API_KEY"]),
        (["diagnose", "x", "--incident-class", "slow-wfi"], {}, ["--incident-class", "'slow-wifi'"]),
        (["diagnose", "x", "--max-iterations", "0"], {}, ["--max-iterations", "1"]),
        (["diagnose", "x", "--max-cost-usd", "nan"], {}, ["--max-cost-usd"]),
        (["diagnose", "x", "--since", "teatime"], {}, ["--since", "teatime"]),
        (["diagnose", "x", "--since", "1h", "--until", "2h"], {}, ["--since", "before --until"]),
        (["diagnose", "x", "--config", "/no/such.toml"], {}, ["/no/such.toml"]),
        (["diagnose", "x", "--ledger", "/dev/null/runs.jsonl"], {}, ["/dev/null", "--ledger"]),
        (["diagnose", "x"], {"NETOPS_LLM__BACKEND": "opnai"}, ["NETOPS_LLM__BACKEND", "'openai'"]),
        (["demo", "dead-swich"], {}, ["'dead-switch'"]),
    ],
)
def test_one_message_names_the_cause(command, arguments, env, expected):
    status, output, errors = command(*arguments, env=env)
    assert (status, output, len(errors.splitlines())) == (2, "", 1)
    assert [part for part in expected if part not in errors] == []


def test_a_misspelt_flag_gets_the_right_one(command):
    status, _, errors = command("diagnose", "x", "--enabel", "unifi")
    assert status == 2
    assert "--enable" in errors


def test_the_demo_lists_its_scenarios(command):
    status, output, _ = command("demo", "--list")
    assert (status, len(output.splitlines())) == (0, 21)


def test_a_preset_without_settings_is_skipped_with_a_note(command):
    status, output, errors = command("diagnose", "x", "--enable-all-readonly")
    assert (status, "INCONCLUSIVE" in output) == (0, True)
    assert "unifi is skipped" in errors
    assert "Back end: playbooks" in errors
