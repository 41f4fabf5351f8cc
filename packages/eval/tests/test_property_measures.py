"""The properties' own parts: they change what they say, and tell a violation from what is allowed."""

import json
from datetime import UTC, datetime
from itertools import product

import pytest
from pydantic import ValidationError

from netops_eval.properties.judging import AnswerChange, change_of
from netops_eval.properties.sources import Beside, Spoilt, emptied, invalid_where, no_rows, tools_of
from netops_eval.scoring import Truth
from netops_lab import scenarios
from netops_lab.isp.generate import healthy_isp, neighbouring_isp
from netops_lab.isp.incidents import seeded_incident
from netops_lab.isp.staging import FAULTS_BY_NAME
from netops_lab.mixed.cases import CASES
from netops_lab.rewording import LANGUAGES, STYLES, Complaint, wordings
from netops_types import Diagnosis
from netops_types.diagnosis import RootCause
from netops_types.facts import Device

NOW = datetime.now(UTC)
CUT = Truth("link-down", ("gw",), ("hub",), needs_kind=True)


def answer(text):
    """A confidence, and then a status, or a kind and its entities."""
    confidence, said, *entities = text.split()
    cause = RootCause(kind=said, entities=entities) if entities else None
    status = "diagnosed" if cause else said
    return Diagnosis.model_construct(status=status, root_cause=cause, confidence=confidence, claims=[])


@pytest.mark.parametrize(
    ("truth", "before", "after", "change"),
    [
        (CUT, "high link-down gw", "high link-down GW hub", AnswerChange.SAME),
        (CUT, "medium link-down gw", "high link-down gw", AnswerChange.SAME),
        (CUT, "high link-down gw", "medium link-down gw", AnswerChange.LESS_SURE),
        (CUT, "high link-down gw", "low inconclusive", AnswerChange.NO_ANSWER),
        (CUT, "high link-down gw", "low no_fault_found", AnswerChange.ALL_CLEAR),
        (CUT, "high link-down gw", "low optics gw", AnswerChange.OTHER_CAUSE),
        (CUT, "high link-down gw", "high link-down sw", AnswerChange.OTHER_CAUSE),
        (CUT, "high link-down gw", "low site-unreachable gw", AnswerChange.VAGUER),
        (CUT, "high link-down gw", "low device-unreachable sw", AnswerChange.OTHER_CAUSE),
        (CUT, "low inconclusive", "high link-down gw", AnswerChange.BETTER),
        (CUT, "low inconclusive", "low ap-down ap", AnswerChange.OTHER_CAUSE),
        (CUT, "low inconclusive", "low no_fault_found", AnswerChange.ALL_CLEAR),
        (CUT, "high ap-down ap", "low inconclusive", AnswerChange.SAME),
        (CUT, "high ap-down ap", "high switch-down sw", AnswerChange.OTHER_CAUSE),
        (Truth("link-down", ("gw",)), "high link-down gw", "high optics gw", AnswerChange.OTHER_CAUSE),
        (Truth(), "medium no_fault_found", "low inconclusive", AnswerChange.NO_ANSWER),
        (Truth(), "medium no_fault_found", "low ap-down ap", AnswerChange.OTHER_CAUSE),
        (Truth(), "low inconclusive", "medium no_fault_found", AnswerChange.BETTER),
    ],
)
def test_a_change_of_answer_is_named(truth, before, after, change):
    assert change_of(truth, answer(before), answer(after)) == change


def test_every_kind_of_complaint_has_every_wording():
    kinds = {fault.complaint for fault in FAULTS_BY_NAME.values()} | {kind for _, kind, _ in CASES.values()}
    assert {kind: set(own) for kind, own in wordings().items()} == {
        kind: {*STYLES, *LANGUAGES} for kind in kinds
    }


def test_a_rewording_keeps_the_names():
    seeded = [scenarios.seeded_incident(seed, NOW) for seed in range(20)]
    seeded += [seeded_incident(seed, NOW, sites=6) for seed in range(48)]
    for incident, style in product(seeded, (*STYLES, *LANGUAGES)):
        names = incident.complaint.names
        assert (names.get("who") or names["site"]) in incident.complaint.worded(style)
    assert Complaint("unreachable", {"target": "r2"}).worded("es") == "No se llega a r2."
    assert (
        Complaint("unreachable", {"target": "r2", "source": "r1"}).worded("es")
        == "No se llega a r2 desde r1."
    )


def test_a_neighbour_shares_nothing_but_the_name_that_it_is_given():
    def own(isp):
        devices = (device for place in isp.places for device in place.site.devices)
        people = (each for place in isp.places for each in place.subscribers)
        return {value for d in devices for value in (d.name, d.mac, d.ip)} | {
            value for each in people for value in (each.account, each.username, each.client.ip)
        }

    isp = healthy_isp(0, 12, NOW)
    assert not own(isp) & own(neighbouring_isp(0, [isp.places[0].site.name], NOW))


async def listed(tools, name, **arguments):
    (tool,) = [tool for tool in (await tools.catalogue()).tools if tool.name == name]
    result = await tools.call(tool, arguments)
    assert not result.is_error, result.text
    return json.loads(result.text)


@pytest.mark.anyio
async def test_each_source_changes_only_what_it_says():
    isp = healthy_isp(0, 1, NOW)
    async with tools_of(isp, ["unifi"]) as tools, tools_of(emptied(isp), ["unifi", "zabbix"]) as empty:
        both = Beside(tools, empty)
        names = "unifi__list_sites", "a-unifi__list_sites", "zabbix__list_problems"
        assert [(await listed(both, name))["total"] for name in names] == [1, 0, 0]

        nothing = await listed(Spoilt(tools, "unifi__*", no_rows), "unifi__list_devices")
        assert (nothing["items"], nothing["total"], nothing.get("counts")) == ([], 0, None)

        rows = (await listed(tools, "unifi__list_devices"))["items"]
        change = invalid_where({key: rows[0][key] for key in ("name", "state")})
        bad, *others = (await listed(Spoilt(tools, "unifi__list_devices", change), "unifi__list_devices"))[
            "items"
        ]
    assert others == rows[1:]
    Device.model_validate(rows[0])
    with pytest.raises(ValidationError):
        Device.model_validate(bad)
