"""The files that a user names: scripts, lines from a pipe, a record, and a server's backups."""

from __future__ import annotations

import click

from tienlen.match import MatchLog
from tienlen.wording.text import plain_text

STANDARD_STREAM = "-"


class BadFile(click.ClickException):
    """Ends the command with one line on standard error, and status 1."""

    def __init__(
        self, message: str, code: str = "bad_file", played: MatchLog | None = None
    ) -> None:
        super().__init__(plain_text(message))
        self.code = code
        self.played = played  # the part of a script that ran before its faulty line


def source_name(path: str) -> str:
    return "<stdin>" if path == STANDARD_STREAM else plain_text(path)
