import json

from netops_formats.toml import read_toml
from netops_text.nesting import MAX_DEPTH


def test_the_deepest_nesting_that_is_allowed_is_read(home):
    (home / "config.toml").write_text("a." * (MAX_DEPTH - 1) + "a = 1")
    assert json.dumps(read_toml(home / "config.toml")).count("{") == MAX_DEPTH
