"""A system that talks nonsense must not read as one that has nothing. test_faults.py has servers that do."""

import json

import pytest

from netops_formats import snmp_wire as wire
from netops_lab.loopback import Response
from support.agents import in_process, toolbox_of
from support.systems import system_behind

pytestmark = [pytest.mark.anyio, pytest.mark.slow]

PAGE = "<html><h1>502 Bad Gateway</h1></html>\n"
BODIES = {
    "an object": b"{}",
    "a list": b"[]",
    "null": b"null",
    "an error": b'{"error": "busy"}',
    "cut": b'{"a": [',
}
TEXTS = {"a page": PAGE, "noise": "\x7f\u00ff\u00fe q8 #~\n" * 9}
REPLIES = {
    "genErr": lambda reply: reply._replace(error=5, error_index=1),
    "no bindings": lambda reply: reply._replace(bindings=[]),
    "the same OID": lambda reply: reply._replace(bindings=[(wire.pack_oid("1.3.6"), wire.OCTETS, b"?")] * 3),
}


def ways_to_spoil(id, system, folder):
    """Spoils it in each way in turn, and gives that way's name."""
    if id == "snmp":
        for name, spoil in REPLIES.items():
            system.intercept = lambda _, reply, spoil=spoil: spoil(reply)
            yield name
    elif id in ("cli", "linux"):
        for name, text in TEXTS.items():
            system.replies = dict.fromkeys(system.replies, text)
            yield name
    elif id == "syslog":
        for name, text in TEXTS.items():
            (folder / "remote.log").write_text(text)
            yield name
    else:
        for name, body in BODIES.items():
            system.intercept = lambda _, body=body: Response(200, body)
            yield name


@pytest.mark.parametrize("id", ["snmp", "cli", "linux", "netbox", "librenms", "prometheus", "syslog"])
async def test_rubbish_is_an_error_or_a_gap_and_never_an_empty_list(id, home):
    plain = [name for name, tool in toolbox_of(id, {}).tools.items() if "required" not in tool.input_schema()]
    async with system_behind(id, home) as (system, variables):
        async with in_process(id, variables) as call:
            with_rows = [name for name in plain if isinstance(got := await call(name), dict) and got["total"]]
        assert with_rows
        silent = []
        for way in ways_to_spoil(id, system, home):
            async with in_process(id, variables) as call:
                for name in with_rows:
                    if isinstance(got := await call(name), dict) and not (got["total"] or got.get("gaps")):
                        silent.append((way, name, json.dumps(got)))
    assert silent == []
