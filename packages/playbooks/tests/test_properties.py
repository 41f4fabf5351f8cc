"""A few seeds of each property. benchmarks/properties.py runs many more."""

import pytest

from netops_eval.properties.running import PROPERTIES
from support.properties import assert_holds

pytestmark = pytest.mark.anyio

MORE = [("isp", 1), ("isp", 2), ("isp", 3), ("sites", 0), ("sites", 2)]


@pytest.mark.parametrize("name", PROPERTIES)
@pytest.mark.parametrize(
    ("lab", "seed"), [("sites", 1), *(pytest.param(*each, marks=pytest.mark.slow) for each in MORE)]
)
async def test_a_change_that_should_not_matter_worsens_no_answer(lab, seed, name):
    await assert_holds(lab, seed, name)
