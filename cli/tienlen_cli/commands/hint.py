"""`tienlen hint`."""

from __future__ import annotations

import json

import click

from tienlen.view import knows_hand
from tienlen.wording.language import tr
from tienlen_cli import files, flags, values
from tienlen_cli.coach import report
from tienlen_cli.coach.json_output import advice_fields
from tienlen_cli.coach.played_deal import PlayedDeal
from tienlen_cli.files.scripts import load_script
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import paragraph, ruled
from tienlen_cli.storage.settings import choose_language


@click.command()
@click.argument("file", type=values.FILE)
@flags.at()
@flags.json(help="Print one JSON object.")
@flags.reading
def hint(
    file: str, at: values.Position | None, as_json: bool, lang: str | None, ascii_only: bool
) -> None:
    """Say what to play where a script stops, and why.

    Only the hand of the seat to move has to be known: write `hand 1: ?` for each of the others.
    """
    choose_language(lang or ("en" if as_json else None))
    match = load_script(file, at=at)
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
    from tienlen.coach.analysis import advise  # it is slow to load, so only once the file is good

    advice, move = advise(view), len(view.history) + 1
    if as_json:
        place = {"number": view.number, "move": move, "seat": played.seat}
        return click.echo(json.dumps(place | advice_fields(advice, played.names)))
    terminal = Terminal(ascii_only)
    title = tr(
        "Deal {number}, move {move}, seat {seat}", number=view.number, move=move, seat=played.seat
    )
    lines = [ruled(title, terminal.width, "bold")]
    for text in report.position_texts(view, played.names):
        lines += paragraph(text, terminal.width, indent=2)
    terminal.show(lines + report.advice_page(advice, played.names, terminal.width))
