"""The coach's findings, laid out for a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from tienlen.cards import with_symbols
from tienlen.deal import has_unknown_leftovers
from tienlen.findings import Advice, Review, Verdict
from tienlen.view import View
from tienlen.wording import coach, labels
from tienlen.wording.language import tr, trn
from tienlen.wording.numbers import amount, signed
from tienlen_cli.coach.played_deal import PlayedDeal
from tienlen_cli.render.charts import chart
from tienlen_cli.render.text import GLUE, columns, glued, paragraph, ruled, styled

MOST_FINDINGS = 3


def review_page(review: Review, played: PlayedDeal, width: int) -> list[Text]:
    """The costliest mistakes of one deal, how its prospects went, and what its result came from."""
    title = tr("Review of deal {number}, seat {seat}", number=review.number, seat=review.seat)
    lines = [ruled(title, width, "bold")]
    for verdict in review.mistakes[:MOST_FINDINGS]:
        lines += _finding(verdict, review, played.names, width)
        lines += [styled("  " + played.retry(verdict), "accent"), Text()]  # unbroken, to be pasted
    if len(review.choices) > 1:
        lines += paragraph(tr("Coins to expect, choice by choice:"), width, "dim")
        lines += chart([v.played.coins for v in review.choices], width, signed, height=4)
    lines += paragraph(_totals(review), width, "bold")
    if review.is_finished:
        lines += paragraph(coach.split_text(review), width, "bold")
    if has_unknown_leftovers(played.deal):
        lines += paragraph(tr("Unknown leftovers are left out of the result."), width, "dim")
    return lines


def advice_page(advice: Advice, names: Sequence[str], width: int) -> list[Text]:
    """The best moves with their values, the reason and the plan."""
    rows = [
        (
            labels.move_name(value.move),
            styled(signed(value.coins, 1), "bold"),
            styled(glued(f"± {amount(value.ci95, 1)}"), "dim"),
        )
        for value in advice.moves
    ]
    return [
        ruled(tr("Coins to expect from this deal"), width),
        *columns(rows, width, "<><", gap=1),
        *paragraph(coach.advice_text(advice, names), width),
        *paragraph(coach.plan_text(advice.plan, advice.best), width),
    ]


def position_texts(view: View, names: Sequence[str]) -> list[str]:
    return [tr("Your hand:") + " " + with_symbols(view.hand), table_text(view, names)]


def table_text(view: View, names: Sequence[str]) -> str:
    """The play to beat, and the cards that the others have left."""
    assert view.seat is not None
    others = [(view.seat + step) % len(names) for step in range(1, len(names))]
    counts = ", ".join(
        glued(f"{names[at]} ({view.counts[at]}" + f", {tr('passed')}" * view.passed[at] + ")")
        for at in others
        if view.counts[at]
    )
    table = tr("To beat: {cards}", cards=labels.move_name(view.table)) if view.table else None
    return (table or tr("Your lead")) + " · " + tr("cards left: {counts}", counts=counts)


def estimate(coins: float, ci95: float) -> str:
    return f"{amount(coins, 1)}{GLUE}±{GLUE}{amount(ci95, 1)}" if coins else "0"


def _totals(review: Review) -> str:
    if not review.choices:
        return tr("There was no real choice to make.")
    count = len(review.mistakes)
    facts = [
        trn("{count} choice", "{count} choices", len(review.choices)),
        trn("{count} mistake", "{count} mistakes", count) if count else tr("no clear mistake"),
        tr("coins lost: {coins}", coins=estimate(review.coins_lost, review.ci95)),
    ]
    return " · ".join(map(glued, facts if review.is_finished else [*facts, tr("unfinished")]))


def _finding(verdict: Verdict, review: Review, names: Sequence[str], width: int) -> list[Text]:
    played, best = (labels.move_name(value.move) for value in (verdict.played, verdict.best))
    details = [
        *position_texts(verdict.view, names),
        tr("Played: {played} · better: {best}", played=played, best=best),
        coach.mistake_text(verdict, names),
    ]
    if repeats := [str(v.number) for v in review.choices if v.repeat_of == verdict.number]:
        details.append(
            trn(
                "You missed the same chance at move {moves}. It counts once.",
                "You missed the same chance at moves {moves}. It counts once.",
                len(repeats),
                moves=", ".join(repeats),
            )
        )
    loss = estimate(verdict.loss, verdict.ci95)
    head = tr("Move {number} lost {coins} coins", number=verdict.number, coins=loss)
    lines = paragraph(head, width, "warning")
    return lines + [line for text in details for line in paragraph("  " + text, width, indent=4)]
