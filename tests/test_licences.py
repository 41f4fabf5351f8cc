"""The licences that the pinned dependencies declare. docs/installing.md names the copyleft ones."""

import re
from email import message_from_string
from importlib.metadata import metadata

import pytest
from packaging.requirements import Requirement

from support.shared import ROOT

PERMISSIVE = {
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "CC0-1.0",
    "ISC",
    "MIT",
    "MIT-0",
    "MIT-CMU",
    "PSF-2.0",
    "Zlib",
}
# Weak copyleft, allowed by name: each is shipped unchanged, as a package that a user can replace.
COPYLEFT = {
    "asyncssh": "EPL-2.0",
    "certifi": "MPL-2.0",
    "paramiko": "LGPL-2.1",
    "psycopg": "LGPL-3.0-only",
    "psycopg-binary": "LGPL-3.0-only",
}
# From packages that give no SPDX expression. The classifier for BSD does not say which one it is.
SPELLINGS = {
    "Apache License 2.0": "Apache-2.0",
    "Apache License, Version 2.0": "Apache-2.0",
    "Apache2.0": "Apache-2.0",
    "BSD License": "BSD-3-Clause",
    "ISC License": "ISC",
    "MIT License": "MIT",
    "Python Software Foundation License": "PSF-2.0",
}
# These declare none, and ship its text.
BY_THEIR_TEXT = {"pysnmp": "BSD-2-Clause"}


def declared(fields):
    classifiers = [
        line.rpartition(" :: ")[2] for line in fields.get_all("Classifier", []) if line.startswith("License")
    ]
    given = fields.get("License-Expression") or fields.get("License") or BY_THEIR_TEXT.get(fields["Name"])
    # The field may hold the licence's whole text, or an old build tool's filler.
    if given and ("\n" in given or given == "UNKNOWN") and classifiers:
        given = None
    return " AND ".join(SPELLINGS.get(each, each) for each in ([given] if given else classifiers))


def is_allowed(name, expression):
    allowed = PERMISSIVE | {COPYLEFT.get(name)}
    # With brackets, every licence must be allowed: stricter than need be, and it takes no parser.
    choices = [re.sub("[()]", "", expression)] if "(" in expression else expression.split(" OR ")
    return any(set(re.split(" AND | OR ", choice)) <= allowed for choice in choices)


def test_every_pinned_dependency_has_an_allowed_licence():
    lines = (ROOT / "container" / "requirements.txt").read_text().splitlines()
    pins = [Requirement(line.rstrip(" \\")) for line in lines if not line.startswith(" ")]
    licences = {
        pin.name: declared(metadata(pin.name)) for pin in pins if not pin.marker or pin.marker.evaluate()
    }
    assert {name: licence for name, licence in licences.items() if not is_allowed(name, licence)} == {}
    assert COPYLEFT.keys() <= licences.keys()


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("License-Expression: GPL-3.0-only OR MIT", True),
        ("Classifier: License :: OSI Approved :: MIT License", True),
        ("License-Expression: AGPL-3.0-only", False),
        ("License-Expression: LGPL-3.0-only", False),
        ("License-Expression: MIT AND GPL-3.0-only", False),
        ("License-Expression: (MIT OR ISC OR Zlib) AND GPL-3.0-only", False),
        ("License: Proprietary\nClassifier: License :: OSI Approved :: MIT License", False),
        ("Summary: It names no licence", False),
    ],
)
def test_a_new_dependency_is_judged_by_what_it_declares(fields, expected):
    assert is_allowed("newcomer", declared(message_from_string(fields))) is expected
