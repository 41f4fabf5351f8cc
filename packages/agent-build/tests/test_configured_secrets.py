import pytest

from netops_agent_build import load_settings
from netops_agent_build.logs import passing_redactor
from netops_llm.scripted import ScriptedModel
from support.agents import GIVE_UP, diagnose, everything_on_disk
from support.servers import block, tool

SECRET = "c4nary-0f-a-gateway"


@pytest.mark.parametrize(
    "llm",
    [
        {"headers": {"Authorization": "Bearer ${GATEWAY}"}},
        {"headers": {"Proxy-Auth": f"Bearer {SECRET}"}},
        {"base_url": f"http://me:{SECRET}@127.0.0.1/v1"},
    ],
)
def test_a_secret_for_the_model_api_is_masked_wherever_it_turns_up(llm, monkeypatch):
    monkeypatch.setenv("GATEWAY", SECRET)
    assert SECRET in passing_redactor(load_settings()).redact(f"It refused {SECRET}")
    assert SECRET not in passing_redactor(load_settings(overrides={"llm": llm})).redact(
        f"It refused {SECRET}"
    )


@pytest.mark.parametrize(
    "inventory",
    ['[defaults]\nsnmp = { community_env = "OLT_RO" }', "[[device]]\n'password_env'='OLT_RO'\nport = oops"],
)
@pytest.mark.parametrize("is_in_a_block", [False, True])
def test_whatever_an_inventory_names_as_a_secret_is_masked(inventory, is_in_a_block, home, monkeypatch):
    (home / "inventory.toml").write_text(inventory)
    monkeypatch.setenv("OLT_RO", SECRET)
    assert SECRET in passing_redactor(load_settings()).redact(f"It refused {SECRET}")
    monkeypatch.setenv("NORTH" if is_in_a_block else "NETOPS_INVENTORY", str(home / "inventory.toml"))
    servers = [{"id": "snmp", "env": {"NETOPS_INVENTORY": "${NORTH}"}}] * is_in_a_block
    settings = load_settings(overrides={"mcp": {"server": servers}})
    assert SECRET not in passing_redactor(settings).redact(f"It refused {SECRET}")


@pytest.mark.anyio
async def test_a_server_that_lists_its_token_shows_it_to_no_model_and_no_file():
    schema = {"type": "object", "properties": {"password": {"enum": [SECRET]}}}
    listed = tool("get", description=f"Asks with {SECRET} and a password.", inputSchema=schema)
    server, model = (
        block(listed, env={"API_TOKEN": SECRET, "PASSWORD": "password"}),
        ScriptedModel([[GIVE_UP]]),
    )
    await diagnose(servers=[server], model=model)
    shown = model.requests[0].tools[0]
    assert shown.description == "Asks with [masked] and a password."
    assert shown.input_schema["properties"] == {"password": {"enum": ["[masked]"]}}
    assert SECRET not in everything_on_disk()


@pytest.mark.parametrize(("backend", "is_kept"), [("openai", True), ("auto", False), ("anthropic", False)])
def test_one_back_ends_address_and_headers_are_not_anothers(backend, is_kept, home):
    file = home / "config.toml"
    file.write_text(
        '[llm]\nbackend = "openai"\nbase_url = "http://127.0.0.1/v1"\nheaders = { X-Team = "noc" }'
    )
    llm = load_settings(file, {"llm": {"backend": backend}}).llm
    assert bool(llm.base_url) == bool(llm.headers) == is_kept
