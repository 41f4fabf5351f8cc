"""Headless Chromium, and what every page must hold at each width and in each colour scheme."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from support.axe import serious_findings
from support.real.machine import need_packages

WIDTHS = {"desktop": 1100, "phone": 340}


@contextmanager
def chromium():
    need_packages("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), env=dict(os.environ))


def check_every_look(page, picture, also=lambda: None):
    """It leaves a screenshot of each, whose name begins with `picture`."""
    for name, width in WIDTHS.items():
        page.set_viewport_size({"width": width, "height": 700})
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            page.screenshot(path=f"{picture}-{name}-{scheme}.png", full_page=True)
            assert serious_findings(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        also()
