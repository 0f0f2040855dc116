"""`tienlen hint`."""

from __future__ import annotations

import json
from typing import Any

import click

from tienlen.cards import Cards
from tienlen.errors import CodedError, worded
from tienlen.line_up import Occupant
from tienlen.move import Move
from tienlen.remembered import ImpossiblePosition, remembered_view
from tienlen.rules import Rules
from tienlen.view import View, knows_hand
from tienlen.wording.language import tr
from tienlen.wording.names import seat_names
from tienlen_cli import files, flags, values
from tienlen_cli.coach import report
from tienlen_cli.coach.json_output import advice_fields, asked_fields
from tienlen_cli.coach.played_deal import PlayedDeal
from tienlen_cli.files.scripts import load_script
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import paragraph, ruled
from tienlen_cli.session.controls import CONTROLS
from tienlen_cli.session.controls.coaching import move_or_pass
from tienlen_cli.storage.settings import choose_language


class BadPosition(click.ClickException):
    exit_code = 2  # as for a `UsageError`, which would also print the usage line


@click.command()
@click.argument("file", type=values.FILE, required=False)
@flags.at()
@click.option("--move", metavar="CARDS", help="Also judge this move, or `pass`.")
@click.option("--hand", type=values.CARDS, help="Your cards, for a position with no file.")
@click.option(
    "--counts",
    type=values.NUMBERS,
    help="How many cards each other seat holds, in turn order after you; 0 if it has gone out.",
)
@click.option("--beat", type=values.CARDS, help="The play on the table. Leave it out on a lead.")
@click.option(
    "--by",
    type=int,
    metavar="K",
    help="Which of the other seats made it, from 1.  [default: the last that holds cards]",
)
@click.option("--passed", type=values.NUMBERS, help="The other seats that are out of the round.")
@click.option("--gone", type=values.CARDS, help="Cards that you know to have been played.")
@flags.rules()
@flags.details()
@flags.json(help="Print one JSON object.")
@flags.language_options
def hint(
    file: str | None,
    at: values.Position | None,
    move: str | None,
    rules: Rules | None,
    details: bool,
    as_json: bool,
    lang: str | None,
    ascii_only: bool,
    **remembered: Any,
) -> None:
    """Say what to play, and why: where a script stops, or in a position that you remember.

    \b
    tienlen hint tonight.txt --at 2:15
    tienlen hint --hand "5s 5h 9c Kd 2s" --counts 1,7,4 --beat 8d --move 2s

    In a script, only the hand of the seat to move has to be known: the others can be `?`.
    """
    choose_language(lang, as_json=as_json)
    given = {name: value for name, value in remembered.items() if value is not None}
    if file is not None and given:
        raise click.UsageError(f"--{next(iter(given))} describes a position in place of FILE")
    if file is None and (at or not {"hand", "counts"} <= given.keys()):
        raise click.UsageError("give a FILE, or else --hand and --counts without --at")
    view, names = _remembered(rules, **given) if file is None else _recorded(file, at, rules)
    asked = None if move is None else _legal_move(move, view)
    from tienlen.coach.analysis import advise_on  # slow to load, so the checks come first

    advice, verdict = advise_on(view, asked)
    place = {"number": view.number, "move": len(view.history) + 1, "seat": view.seat}
    if as_json:
        more = {"asked": asked_fields(verdict, names)} if verdict else {}
        return click.echo(json.dumps(place | advice_fields(advice, names) | more))
    terminal = Terminal(ascii_only)
    title = tr("Deal {number}, move {move}, seat {seat}", **place) if file else tr("Your position")
    lines = [ruled(title, terminal.width, "bold")]
    for text in report.position_texts(view, names):
        lines += paragraph(text, terminal.width, indent=2)
    terminal.show(lines + report.advice_page(advice, verdict, names, terminal.width, details))


def _recorded(file: str, at: values.Position | None, rules: Rules | None) -> tuple[View, list[str]]:
    match = load_script(file, at=at, rules=rules)
    if not match.in_mid_deal:
        cause = tr("nobody is to move where the script stops: choose a move with --at DEAL:MOVE")
        raise files.BadFile(f"{files.source_name(file)}: {cause}")
    played = PlayedDeal(match, match.entry, match.deal.turn)
    view = match.deal.view(played.seat)
    if not knows_hand(view):
        cause = tr(
            "seat {seat} is to move, and its hand is not known: write down every move, passes too,"
            " up to your turn",
            seat=played.seat,
        )
        raise files.BadFile(f"{files.source_name(file)}: {cause}")
    return view, played.names


def _remembered(rules: Rules | None, hand: Cards, **rest: Any) -> tuple[View, list[str]]:
    try:
        view = remembered_view(rules or Rules(), hand, **rest)
    except ImpossiblePosition as error:
        raise BadPosition(str(error)) from None
    return view, seat_names([Occupant()] * view.rules.seats)


def _legal_move(line: str, view: View) -> Move:
    try:
        return move_or_pass(CONTROLS, line, view)
    except CodedError as error:
        raise click.ClickException(f"--move: {worded(error)}") from None
