import json

from hypothesis import given
from hypothesis import strategies as st

from netops_context.trim import MARKER, trim

values = st.recursive(
    st.none() | st.integers() | st.text(max_size=400),
    lambda inner: st.lists(inner, max_size=30) | st.dictionaries(st.text(max_size=8), inner),
    max_leaves=60,
)
limits = st.integers(200, 1500)


def is_part_of(part, whole):
    if isinstance(part, dict):
        return all(is_part_of(value, whole[key]) for key, value in part.items())
    if isinstance(part, list):
        return len(part) <= len(whole) and all(map(is_part_of, part, whole))
    return whole.startswith(part) if isinstance(part, str) else part == whole


@given(values, limits)
def test_trimmed_json_is_json_fits_and_invents_nothing(value, limit):
    document = {"value": value, "padding": list(range(500))}
    trimmed = trim(json.dumps(document), limit, tool="t")
    kept = json.loads(trimmed)
    assert len(trimmed.encode()) <= limit
    assert "do not cite" in kept.pop(MARKER)["note"]
    assert is_part_of(kept, document)


@given(st.text(min_size=1).map(lambda text: f"log {text}\n" * 400), limits)
def test_trimmed_text_is_its_own_beginning(text, limit):
    trimmed = trim(text, limit, tool="t")
    kept, _, marker = trimmed.rpartition("\n")
    assert len(trimmed.encode()) <= limit
    assert text.startswith(kept)
    assert json.loads(marker)[MARKER]["dropped"]["bytes"] == len(text.encode()) - len(kept.encode())


def test_the_marker_counts_what_was_dropped():
    kept = json.loads(trim(json.dumps([{"name": f"ap-{n}"} for n in range(1000)]), 500, tool="t"))
    assert len(kept["items"]) + kept[MARKER]["dropped"]["items"] == 1000
    assert len(kept["items"]) > 15


def test_what_fits_is_left_alone():
    assert trim('{ "a": 1 }', 10, tool="t") == '{ "a": 1 }'
