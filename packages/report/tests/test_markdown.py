import pytest

from netops_report.markdown import escaped


@pytest.mark.parametrize(
    "word", ["_www.example.org", "WWW.example.org", "(https://example.org)", "cc:@everyone"]
)
def test_what_a_tracker_would_link_is_code(word):
    assert escaped(f"see {word} now") == f"see `{word}` now"
