"""Lines on a terminal or down a pipe. Text is never read as markup, and never obeyed."""

import os
from typing import TextIO

from rich.console import Console
from rich.text import Text

from netops_text.plain import one_line, printable

_WIDEST = 110


class Screen:
    def __init__(self, stream: TextIO) -> None:
        self.is_terminal = stream.isatty()
        plain = bool(os.environ.get("NO_COLOR")) or not self.is_terminal
        self._console = Console(file=stream, color_system=None if plain else "auto", soft_wrap=True)
        self.has_unicode = self._console.encoding.startswith("utf")

    @property
    def width(self) -> int:
        return self._console.width

    def blank(self) -> None:
        self._console.print()

    def line(
        self, text: str, style: str = "", *, lead: str = "", lead_style: str = "", rows: int | None = None
    ) -> None:
        """On a terminal it wraps under its own start, to `rows` at most. A pipe gets it whole, for grep."""
        body = Text(printable(one_line(text)), style)
        lines, lead = [body], printable(lead)
        if self.is_terminal:
            width = max(20, min(self._console.width, _WIDEST) - len(lead))
            lines = list(body.wrap(self._console, width, overflow="fold"))
            if rows and len(lines) > rows:
                lines = lines[:rows]
                lines[-1].truncate(width - 3)
                lines[-1].append("...")
        for at, line in enumerate(lines):
            line.rstrip()
            self._console.print(Text.assemble((lead, lead_style) if at == 0 else " " * len(lead), line))
