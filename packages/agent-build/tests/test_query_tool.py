"""A model writes the Query, and code does the counting."""

import re

import pytest

from netops_llm.scripted import ScriptedModel
from support.agents import GIVE_UP, diagnose_sites, submit
from support.sites import SmallSite

pytestmark = pytest.mark.anyio
QUESTION = "Ile bezprzewodowych pudełek wisi w Oak Court?"
COUNT = {"kind": "count", "about": ["Oak Court"], "table": "devices"}
COUNT |= {"where": [{"field": "kind", "value": "access_point"}]}


async def test_its_table_reaches_the_engineer_whole():
    def conclude(request):
        id = re.findall(r"\bE\d+\b", request.messages[-1].model_dump_json())[0]
        claim = ("There are 8 access points at Oak Court.", id, '"access_point":8')
        return [submit(claim, status="answered", root_cause=None, summary="There are 8 access points.")]

    model = ScriptedModel([[("questions__query", COUNT)], conclude])
    diagnosis = await diagnose_sites([SmallSite().data()], QUESTION, model=model)
    assert (diagnosis.status, diagnosis.answered_by, diagnosis.claims[0].verified) == (
        "answered",
        "model",
        True,
    )
    assert len(diagnosis.tables[0].rows) == 8


@pytest.mark.parametrize(
    ("query", "error"),
    [
        (COUNT | {"columns": ["colour"]}, "devices has no field 'colour'. Its fields are: "),
        (COUNT | {"about": ["Nowhere-9"]}, "No enabled system knows Nowhere-9."),
        (COUNT | {"limit": 0}, "limit"),
    ],
)
async def test_a_wrong_query_says_what_would_be_right(query, error):
    model = ScriptedModel([[("questions__query", query)], [GIVE_UP]])
    diagnosis = await diagnose_sites([SmallSite().data()], QUESTION, model=model)
    (result,) = [item for item in diagnosis.evidence if item.tool == "questions__query"]
    assert result.is_error
    assert error in result.output
