"""A program that follows a release's docs keeps working. A break needs a gain for users and an upgrade step."""

import json
from types import SimpleNamespace
from typing import Annotated, Literal

import pytest
import typer
from fastapi import FastAPI
from pydantic import create_model

from compatibility.record_surface import RECORDED, unjustified
from compatibility.surface import breaks, commands, public_names, routes, settings, todays_surface


def test_nothing_that_was_recorded_is_broken():
    recorded = json.loads(RECORDED.read_text())
    assert recorded["command netops-agent diagnose"]["argument 1"] == "required str"
    assert recorded["route serve POST /v1/investigations body"]["question"] == "required field"
    assert unjustified(breaks(recorded, todays_surface())) == []


@pytest.mark.parametrize(
    ("reasons", "is_allowed"),
    [
        ({"gain": "It cannot be mistyped.", "step": "Write `--age`"}, True),
        ({"gain": "It cannot be mistyped.", "step": "Write `--since`"}, False),
        ({"step": "Write `--age`"}, False),
        ({"gain": "It cannot be mistyped."}, False),
    ],
)
def test_a_break_needs_a_gain_and_an_upgrade_step(reasons, is_allowed):
    found = ["runs: --old is gone", "runs: --other is gone"]
    left = unjustified(found, {found[0]: reasons}, "- Write\n  `--age` for `--old`.")
    assert left == found[is_allowed:]


def as_function(function):
    return public_names(SimpleNamespace(__name__="api", __all__=["ask"], ask=function))


def as_method(function):
    return as_function(type("Asker", (), {"ask": staticmethod(function)}))


def as_command(function):
    app = typer.Typer()
    app.command("other")(lambda: None)
    app.command("ask")(function)
    return commands("tool", app)


def as_route(function):
    app = FastAPI()
    app.get("/ask")(function)
    return routes("server", app)


def released(site: str, limit: int = 5): ...
def with_an_option(site: str, limit: int = 5, quiet: bool = False): ...
def without_one(site: str): ...
def with_one_renamed(site: str, most: int = 5): ...
def with_one_required(site: str, limit: Annotated[int, typer.Option()]): ...
def with_a_new_required_one(site: str, limit: int = 5, *, region: Annotated[str, typer.Option()]): ...
def with_a_default(site: str = "x", limit: int = 5): ...
def reordered(limit: int = 5, site: str = "x"): ...
def with_another_type(site: int, limit: int = 5): ...
def with_another_default(site: str, limit: int = 6): ...
async def awaited(site: str, limit: int = 5): ...


@pytest.mark.parametrize("surface_of", [as_function, as_method, as_command, as_route])
def test_an_addition_passes_and_a_removal_a_rename_or_a_new_demand_fails(surface_of):
    before = surface_of(released)
    assert breaks(before, surface_of(with_an_option)) == []
    for changed, reason in (
        (without_one, "limit is gone"),
        (with_one_renamed, "limit is gone"),
        (with_one_required, "and is 'required "),
        (with_a_new_required_one, "region is new, and required"),
    ):
        assert [reason in each for each in breaks(before, surface_of(changed))] == [True]


def test_a_changed_signature_fails():
    before = as_function(released)
    assert breaks(before, as_function(with_a_default)) == []
    for changed in (reordered, with_another_type, with_another_default, awaited):
        assert breaks(before, as_function(changed)), changed.__name__
    assert breaks(before, {}) == ["python api.ask is gone", "python api.ask() is gone"]


@pytest.mark.parametrize("surface_of", [settings, as_function])
def test_a_model_may_gain_a_value_or_an_optional_field_and_lose_neither(surface_of):
    def surface(**fields):
        return surface_of(create_model("Section", **fields))

    before = surface(kind=(Literal["a", "b"], "a"))
    assert breaks(before, surface(kind=(Literal["a", "b", "c"], "a"), more=(int, 1))) == []
    assert breaks(before, surface(kind=(Literal["a", "c"], "a")))[0].endswith("kind b is gone")
    assert breaks(before, surface(kind=(Literal["a", "b"], "a"), more=int))[0].endswith("new, and required")
    assert breaks(before, surface(sort=(Literal["a", "b"], "a")))[0].endswith("kind is gone")
