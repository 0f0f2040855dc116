"""The coach's findings, in the player's language."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from tienlen.cards import with_symbols
from tienlen.wording import labels
from tienlen.wording.language import later, tr, trn
from tienlen.wording.numbers import signed
from tienlen.wording.text import sentence
from tienlen_cli.render.charts import chart
from tienlen_cli.render.text import (
    GLUE,
    columns,
    glued,
    paragraph,
    ruled,
    styled,
)

if TYPE_CHECKING:
    from tienlen.coach.analysis import Option, Review, Verdict
    from tienlen.coach.reasons import Explanation
    from tienlen_cli.coach.lesson import Lesson

MOST_FINDINGS = 3
# The one reason that speaks of a seat. The others are translated from the coach's own English.
_UNBLOCKED = later("{name} was about to go out, and you did not block")


def review_page(review: Review, lesson: Lesson, width: int) -> list[Text]:
    """The costliest mistakes of one deal, how its prospects went, and what it lost in all."""
    title = tr("Review of deal {number}, seat {seat}", number=review.number, seat=review.seat)
    lines = [ruled(title, width, "bold")]
    if not review.verdicts:
        return lines + paragraph(tr("There was no real choice to make."), width)
    for verdict in review.mistakes[:MOST_FINDINGS]:
        lines += _finding(verdict, lesson.names, width)
        lines += [styled("  " + lesson.retry(verdict), "accent"), Text()]  # unbroken, to be pasted
    if len(review.verdicts) > 1:
        lines += paragraph(tr("Coins to expect, choice by choice:"), width, "dim")
        lines += chart([v.played.coins for v in review.verdicts], width, signed, height=4)
    count = len(review.mistakes)
    result = tr("result: {coins}", coins=signed(review.net))
    facts = [
        trn("{count} choice", "{count} choices", len(review.verdicts)),
        trn("{count} mistake", "{count} mistakes", count) if count else tr("no clear mistake"),
        tr("coins lost: {coins}", coins=estimate(review.coins_lost, review.coins_lost_ci95)),
        result if lesson.is_finished else tr("unfinished"),
    ]
    return lines + paragraph(" · ".join(map(glued, facts)), width, "bold")


def options_page(options: Sequence[Option], width: int) -> list[Text]:
    rows = [
        (
            labels.move_name(option.move),
            styled(signed(option.coins, 1), "bold"),
            styled(glued(f"± {_figure(option.ci95)}"), "dim"),
        )
        for option in options
    ]
    return [ruled(tr("Coins to expect from this deal"), width), *columns(rows, width, "<><", gap=1)]


def estimate(coins: float, ci95: float) -> str:
    return f"{_figure(coins)}{GLUE}±{GLUE}{_figure(ci95)}" if coins else "0"


def reason_text(reason: Explanation, names: Sequence[str]) -> str:
    from tienlen.coach.reasons import WORDINGS

    if reason.code == "left_unblocked" and reason.seat is not None:
        return tr(_UNBLOCKED, name=names[reason.seat])
    return tr(WORDINGS[reason.code], cards=with_symbols(reason.cards))


def _finding(verdict: Verdict, names: Sequence[str], width: int) -> list[Text]:
    view = verdict.view
    assert verdict.reason and view.seat is not None
    others = [(view.seat + step) % len(names) for step in range(1, len(names))]
    counts = ", ".join(
        f"{names[at]}{GLUE}{view.counts[at]}" + f"{GLUE}({tr('passed')})" * view.passed[at]
        for at in others
        if view.counts[at]
    )
    loss = estimate(verdict.loss, verdict.loss_ci95)
    played, best = (labels.move_name(option.move) for option in (verdict.played, verdict.best))
    table = tr("To beat: {cards}", cards=labels.move_name(view.table)) if view.table else None
    details = (
        tr("Your hand:") + " " + with_symbols(view.hand),
        (table or tr("You had the lead")) + " · " + tr("cards left: {counts}", counts=counts),
        tr("Played: {played} · better: {best}", played=played, best=best),
        sentence(reason_text(verdict.reason, names)),
    )
    head = tr("Move {number} lost {coins} coins", number=verdict.number, coins=loss)
    lines = paragraph(head, width, "warning")
    return lines + [line for text in details for line in paragraph("  " + text, width, indent=4)]


def _figure(value: float) -> str:
    return signed(value, 1).lstrip("+")
