"""The properties on real routers. benchmarks/properties.py runs more seeds."""

import pytest

from netops_eval.properties.running import PROPERTIES
from netops_lab.frr.lab import PACKAGES
from netops_lab.mixed import radius
from netops_lab.mixed.cases import CASES
from support.properties import assert_holds
from support.real.machine import need_packages

pytestmark = [pytest.mark.real, pytest.mark.anyio]


@pytest.mark.parametrize(("lab", "seed"), [("frr", 0), ("mixed", list(CASES).index("bgp-down"))])
async def test_a_change_that_should_not_matter_worsens_no_answer(lab, seed):
    need_packages(*PACKAGES.values(), *radius.PACKAGES.values())
    await assert_holds(lab, seed, *PROPERTIES)
