"""Holding the playbooks to a property, on one seeded incident."""

from netops_agent_build import load_settings
from netops_eval.properties.running import compare


async def assert_holds(lab, seed, *properties):
    compared = [each async for each in compare(load_settings(), lab, seed, properties)]
    assert {each.property for each in compared} == set(properties)
    violations = [str(each) for each in compared if each.is_violation]
    assert not violations, "\n".join(violations)
