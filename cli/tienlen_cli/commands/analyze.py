"""`tienlen analyze`."""

from __future__ import annotations

import json
import math
from contextlib import suppress
from typing import TYPE_CHECKING

import click
from rich.text import Text

from tienlen.match import Match
from tienlen.script import only_deal
from tienlen.wording.language import tr, trn
from tienlen_cli import files, flags, values
from tienlen_cli.coach import report
from tienlen_cli.files.scripts import load_script
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import (
    paragraph,
    unglued,
)
from tienlen_cli.storage import records
from tienlen_cli.storage.settings import choose_language

if TYPE_CHECKING:
    from tienlen.coach.analysis import Option, Review, Verdict
    from tienlen_cli.coach.lesson import Lesson


@click.command()
@click.argument("file", type=values.FILE, required=False)
@flags.seat(help="Whose moves to review.  [default: the first person's, or 0]")
@click.option("--deal", type=values.NUMBER, help="Review only the deal with this number.")
@flags.json(help="Print one JSON object.")
@flags.reading
def analyze(
    file: str | None,
    seat: int | None,
    deal: int | None,
    as_json: bool,
    lang: str | None,
    ascii_only: bool,
) -> None:
    """Review a record: the moves that cost most, and why.

    With no FILE, reviews the last deal that you finished. Each move is judged only by what the seat
    could know at the time.
    """
    choose_language(lang or ("en" if as_json else None))
    match = _last_deal(deal) if file is None else _from_file(file, deal)
    flags.check_seat(seat, match.rules)
    from tienlen_cli.coach.lesson import Lesson  # slow to load, so only once the flags are good

    terminal, errors = Terminal(ascii_only), Terminal(ascii_only, stderr=True)
    width = terminal.width
    path = None if file == files.STANDARD_STREAM else file
    lessons = [Lesson(match, entry, seat, path) for entry in match.entries]
    # A record often ends with a deal that was only dealt, and that would lower the mean.
    lessons = [lesson for lesson in lessons if lesson.is_finished or lesson.choices] or lessons
    reviews, objects = [], []
    for lesson in lessons:
        reviews.append(review := _reviewed(lesson, errors))
        if as_json:
            objects.append(_review_json(review, lesson))
        else:
            terminal.show([*report.review_page(review, lesson, width), Text()])
    count = len(reviews)
    lost = math.fsum(review.coins_lost for review in reviews) / count
    ci95 = math.hypot(*(review.coins_lost_ci95 for review in reviews)) / count
    if as_json:
        summary = {"coins_lost_per_deal": _round(lost), "ci95": _round(ci95)}
        click.echo(json.dumps(summary | {"rules": match.rules.names, "deals": objects}))
    elif any(review.verdicts for review in reviews):
        text = trn(
            "Coins lost per deal: {coins}, over {count} deal.",
            "Coins lost per deal: {coins}, over {count} deals.",
            count,
            coins=report.estimate(lost, ci95),
        )
        terminal.show(paragraph(text, width, "bold"))


def _from_file(file: str, number: int | None) -> Match:
    match = load_script(file)
    if not match.entries:
        raise files.BadFile(f"{files.source_name(file)}: there is no deal to review")
    try:
        return match if number is None else only_deal(match, number)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="'--deal'") from None


def _last_deal(number: int | None) -> Match:
    for path in reversed(records.games_by_last_play()):
        with suppress(OSError), open(path, "rb") as file:
            if match := records.find_deal(file, path, number):
                return match
    if number is not None:
        raise click.BadParameter(f"no saved game has finished deal {number}", param_hint="'--deal'")
    raise click.ClickException(tr("No finished deal yet. Start one with: tienlen play"))


def _reviewed(lesson: Lesson, errors: Terminal) -> Review:
    with errors.progress(lesson.title, lesson.choices) as show:
        return lesson.review(show)


def _review_json(review: Review, lesson: Lesson) -> dict[str, object]:
    return {
        "number": review.number,
        "seat": review.seat,
        "net": review.net,
        "coins_lost": _round(review.coins_lost),
        "ci95": _round(review.coins_lost_ci95),
        "choices": [_verdict_json(verdict, lesson) for verdict in review.verdicts],
    }


def _verdict_json(verdict: Verdict, lesson: Lesson) -> dict[str, object]:
    view, mistake = verdict.view, None
    if reason := verdict.reason:
        mistake = {
            "code": reason.code,
            "message": unglued(report.reason_text(reason, lesson.names)),
            "cards": reason.cards,
            "seat": reason.seat,
            "retry": lesson.retry(verdict),
        }
    return {
        "move": verdict.number,
        "hand": view.hand,
        "table": view.table.cards if view.table else (),
        "counts": view.counts,
        "played": _option_json(verdict.played),
        "best": _option_json(verdict.best),
        "loss": _round(verdict.loss),
        "ci95": _round(verdict.loss_ci95),
        "mistake": mistake,
    }


def _option_json(option: Option) -> dict[str, object]:
    return {"cards": option.move.cards, "coins": _round(option.coins), "ci95": _round(option.ci95)}


def _round(coins: float) -> float:
    return round(coins, 2)
