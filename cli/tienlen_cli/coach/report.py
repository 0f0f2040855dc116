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


def review_page(
    review: Review, played: PlayedDeal, width: int, details: bool = False, title: str = ""
) -> list[Text]:
    """The costliest mistakes of one deal, how its prospects went, and what its result came from."""
    title = title or tr(
        "Review of deal {number}, seat {seat}", number=review.number, seat=review.seat
    )
    lines = [ruled(title, width, "bold")]
    for verdict in review.mistakes[:MOST_FINDINGS]:
        lines += _finding(verdict, review, played.names, width, details)
        lines += [styled("  " + played.retry(verdict), "accent"), Text()]  # unbroken, to be pasted
    if len(review.choices) > 1:
        lines += paragraph(tr("Coins to expect, choice by choice:"), width, "dim")
        lines += chart([v.played.coins for v in review.choices], width, signed, height=4)
    lines += paragraph(_totals(review, details), width, "bold")
    if review.is_finished:
        lines += paragraph(coach.split_text(review), width, "bold")
    if has_unknown_leftovers(played.deal):
        lines += paragraph(tr("Unknown leftovers are left out of the result."), width, "dim")
    return lines


def advice_page(
    advice: Advice, asked: Verdict | None, names: Sequence[str], width: int, details: bool = False
) -> list[Text]:
    """The best moves with their values, the verdict on one or two of them, and the plan."""
    listed = dict.fromkeys([*advice.verdicts, *filter(None, [asked])])
    rows = [
        (
            labels.move_name(verdict.played.move),
            styled(signed(verdict.played.coins, 1), "bold"),
            styled(glued(f"± {amount(verdict.played.ci95, 1)}") if details else "", "dim"),
        )
        for verdict in listed
    ]
    lines = [ruled(tr("Coins to expect from this deal"), width)]
    lines += columns(rows, width, "<><", gap=1)
    told = coach.told_verdicts(advice, asked)
    for verdict in told:
        lines += paragraph(coach.verdict_text(verdict, advice.best, names), width)
        if details and verdict.reason:
            lines += paragraph(coach.loss_details_text(verdict, names), width, "dim")
    if not told:
        lines += paragraph(coach.advice_text(advice, names), width)
    if plan := coach.plan_text(advice.plan, advice.best):
        lines += paragraph(plan, width)
    if details:
        lines += paragraph(coach.prospects_text(advice.plan, advice.best), width, "dim")
    return lines


def position_texts(view: View, names: Sequence[str]) -> list[str]:
    return [tr("Your hand:") + " " + with_symbols(view.hand), table_text(view, names)]


def table_text(view: View, names: Sequence[str]) -> str:
    """The play to beat, and the cards that the others have left."""
    assert view.seat is not None
    others = [(view.seat + step) % len(names) for step in range(1, len(names))]
    passed = ", " + tr("passed")
    counts = ", ".join(
        glued(f"{names[at]} ({view.counts[at]}{passed * view.passed[at]})")
        for at in others
        if view.counts[at]
    )
    table = tr("To beat: {cards}", cards=labels.move_name(view.table)) if view.table else None
    return (table or tr("Your lead")) + " · " + tr("cards left: {counts}", counts=counts)


def estimate(coins: float, ci95: float | None) -> str:
    error = "" if ci95 is None else f"{GLUE}±{GLUE}{amount(ci95, 1)}"
    return amount(coins, 1) + error if coins else "0"


def _totals(review: Review, details: bool) -> str:
    if not review.choices:
        return tr("There was no real choice to make.")
    facts = [
        trn("{count} choice", "{count} choices", len(review.choices)),
        coach.mistakes_text(len(review.mistakes)),
        tr(
            "coins lost: {coins}",
            coins=estimate(review.coins_lost, review.ci95 if details else None),
        ),
    ]
    return " · ".join(map(glued, facts if review.is_finished else [*facts, tr("unfinished")]))


def _finding(
    verdict: Verdict, review: Review, names: Sequence[str], width: int, details: bool
) -> list[Text]:
    assert verdict.reason
    played, best = (labels.move_name(value.move) for value in (verdict.played, verdict.best))
    texts = [
        *position_texts(verdict.view, names),
        tr("Played: {played} · better: {best}", played=played, best=best),
        coach.reason_text(verdict.reason, names),
        *[coach.details_text(verdict, names)] * (details and bool(verdict.reason.figures)),
    ]
    if repeats := [str(v.number) for v in review.choices if v.repeat_of == verdict.number]:
        texts.append(
            trn(
                "You missed the same chance at move {moves}. It counts once.",
                "You missed the same chance at moves {moves}. It counts once.",
                len(repeats),
                moves=", ".join(repeats),
            )
        )
    loss = estimate(verdict.loss, verdict.ci95 if details else None)
    head = tr("Move {number} lost {coins} coins", number=verdict.number, coins=loss)
    lines = paragraph(head, width, "warning")
    return lines + [line for text in texts for line in paragraph("  " + text, width, indent=4)]
