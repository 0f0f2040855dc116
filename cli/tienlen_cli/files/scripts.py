"""Reads a script from a file or from standard input."""

from __future__ import annotations

import os
import sys
from contextlib import suppress

import click

from tienlen.match import MatchLog
from tienlen.rules import Rules
from tienlen.script import Contradiction, ScriptError, cut_at, decode_script, read_script
from tienlen.script.limits import MAX_SCRIPT_BYTES
from tienlen_cli.files import STANDARD_STREAM, BadFile, source_name
from tienlen_cli.values import Position


def load_script(
    path: str,
    *,
    seed: str | None = None,
    rules: Rules | None = None,
    at: Position | None = None,
) -> MatchLog:
    """Runs a script (`-` is standard input) to its end or to `at`.

    Raises `BadFile`, or `click.UsageError` for a flag that does not fit the script.
    """
    source = source_name(path)
    try:
        match = read_script(decode_script(_read(path), source), source, seed=seed, rules=rules)
    except Contradiction as error:
        raise click.UsageError(str(error)) from None
    except ScriptError as error:
        if at and error.played:
            # --at may stop before the faulty line, so that the user can look into the fault.
            with suppress(ValueError):
                match = cut_at(error.played, *at)
                click.echo(f"Warning: stopped before {error}", err=True)
                return match
        raise BadFile(str(error), error.code, error.played) from None
    try:
        return cut_at(match, *at) if at else match
    except ValueError as error:
        raise click.BadParameter(f"{source}: {error}", param_hint="'--at'") from None


def fill_hands(match: MatchLog, path: str) -> None:
    """Deals cards to the unknown hands of a script's last deal, or raises `BadFile`."""
    try:
        match.fill_unknown_hands()
    except ValueError as error:
        raise BadFile(f"{source_name(path)}: {error}", "unknown_hand") from None


def _read(path: str) -> bytes:
    """Reads at most one byte more than a script may have, since a file may be endless."""
    try:
        if path == STANDARD_STREAM:
            return sys.stdin.buffer.read(MAX_SCRIPT_BYTES + 1)
        with open(path, "rb") as file:
            return file.read(MAX_SCRIPT_BYTES + 1)
    except OSError as error:
        cause = "this is a folder, not a script" if os.path.isdir(path) else error.strerror
        raise BadFile(f"{source_name(path)}: {cause}") from None
