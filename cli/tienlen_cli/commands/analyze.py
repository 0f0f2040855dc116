"""`tienlen analyze`."""

from __future__ import annotations

import json
import math
from contextlib import suppress

import click
from rich.text import Text

from tienlen.findings import Review
from tienlen.match import MatchLog
from tienlen.script import only_deal
from tienlen.view import knows_hand
from tienlen.wording.coach import unknown_hand_text
from tienlen.wording.language import tr, trn
from tienlen_cli import files, flags, values
from tienlen_cli.coach import report
from tienlen_cli.coach.json_output import review_fields, rounded
from tienlen_cli.coach.played_deal import PlayedDeal
from tienlen_cli.files.scripts import load_script
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import paragraph
from tienlen_cli.storage import records, reviews
from tienlen_cli.storage.outcomes import finished_deals_except
from tienlen_cli.storage.settings import choose_language


@click.command()
@click.argument("file", type=values.FILE, required=False)
@flags.seat(help="Whose moves to review.  [default: the first person's, or 0]")
@click.option("--deal", type=values.NUMBER, help="Review only the deal with this number.")
@click.option("--new", is_flag=True, help="Review every saved deal that has no review yet.")
@flags.details()
@flags.json(help="Print one JSON object.")
@flags.language_options
def analyze(
    file: str | None,
    seat: int | None,
    deal: int | None,
    new: bool,
    details: bool,
    as_json: bool,
    lang: str | None,
    ascii_only: bool,
) -> None:
    """Review a record: the moves that cost most, and why.

    With no FILE, reviews the last deal that you finished at this terminal. Each move is judged
    only by what the seat could know at the time.
    """
    choose_language(lang, as_json=as_json)
    if new and (file, seat, deal) != (None, None, None):
        raise click.UsageError("--new reviews your saved deals: it takes no FILE, --seat or --deal")
    terminal, errors = Terminal(ascii_only), Terminal(ascii_only, stderr=True)
    deals = _not_reviewed() if new else _chosen(file, seat, deal)
    found, objects = [], []
    for played in deals:
        with errors.progress(played.title, played.choice_count) as show:
            found.append(review := played.review(show))
        if as_json:
            objects.append(review_fields(review, played))
        else:
            terminal.show([*report.review_page(review, played, terminal.width, details), Text()])
    lost, ci95 = _mean_loss(found)
    if as_json:
        summary = {"coins_lost_per_deal": rounded(lost), "ci95": rounded(ci95)}
        rules = deals[0].deal.rules.names if deals else ()
        click.echo(json.dumps(summary | {"rules": rules, "deals": objects}))
    elif not deals:
        terminal.show(paragraph(tr("No saved deal is waiting for a review."), terminal.width))
    elif any(review.choices for review in found):
        text = trn(
            "Coins lost per deal: {coins}, over {count} deal.",
            "Coins lost per deal: {coins}, over {count} deals.",
            len(found),
            coins=report.estimate(lost, ci95 if details else None),
        )
        terminal.show(paragraph(text, terminal.width, "bold"))


def _mean_loss(found: list[Review]) -> tuple[float, float]:
    count = len(found) or 1
    lost = math.fsum(review.coins_lost for review in found)
    return lost / count, math.hypot(*(review.ci95 for review in found)) / count


def _chosen(file: str | None, seat: int | None, number: int | None) -> list[PlayedDeal]:
    match = _last_deal(number) if file is None else _from_file(file, number)
    flags.check_seat(seat, match.rules)
    path = None if file == files.STANDARD_STREAM else file
    every = [PlayedDeal(match, entry, seat, path) for entry in match.entries]
    deals = [played for played in every if knows_hand(played.deal.view(played.seat))]
    if not deals:
        raise click.ClickException(unknown_hand_text(every[0].seat))
    # A record often ends with a deal that was only dealt, and that would lower the mean.
    return [played for played in deals if played.deal.is_over or played.choice_count] or deals


def _not_reviewed() -> list[PlayedDeal]:
    waiting = finished_deals_except(reviews.summaries())
    return [PlayedDeal(match, match.entry, seat) for match, seat in waiting]


def _from_file(file: str, number: int | None) -> MatchLog:
    match = load_script(file)
    if not match.entries:
        raise files.BadFile(f"{files.source_name(file)}: there is no deal to review")
    try:
        return match if number is None else only_deal(match, number)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="'--deal'") from None


def _last_deal(number: int | None) -> MatchLog:
    for path in reversed(records.games_by_last_play()):
        with suppress(OSError), open(path, "rb") as file:
            if match := records.find_deal(file, path, number):
                return match
    if number is not None:
        raise click.BadParameter(f"no saved game has finished deal {number}", param_hint="'--deal'")
    raise click.ClickException(tr("No finished deal yet. Start one with: tienlen play"))
