"""The coach's findings, as `--json` gives them."""

from __future__ import annotations

from collections.abc import Sequence

from tienlen.findings import Advice, Explanation, MoveValue, Review, Verdict
from tienlen.wording import coach
from tienlen_cli.coach.played_deal import PlayedDeal
from tienlen_cli.render.text import unglued

Fields = dict[str, object]


def review_fields(review: Review, played: PlayedDeal) -> Fields:
    return {
        "number": review.number,
        "seat": review.seat,
        "net": review.net,
        "coins_lost": rounded(review.coins_lost),
        "ci95": rounded(review.ci95),
        "coins_from_cards": rounded(review.coins_from_cards),
        "luck": None if review.luck is None else rounded(review.luck),
        "choices": [_verdict_fields(verdict, played) for verdict in review.choices],
    }


def advice_fields(advice: Advice, names: Sequence[str]) -> Fields:
    reason = advice.verdicts[1].reason if advice.verdicts[1:] else None
    plan = advice.plan
    return {
        "moves": [_value_fields(verdict.played) for verdict in advice.verdicts],
        "reason": reason and _reason_fields(reason, coach.advice_text(advice, names)),
        "plan": {
            "plays": [move.cards for move in plan.plays],
            "places": [rounded(share) for share in plan.places],
            "message": unglued(coach.plan_text(plan, advice.best)),
        },
    }


def asked_fields(verdict: Verdict, names: Sequence[str]) -> Fields:
    reason = verdict.reason
    return {
        "cards": verdict.played.move.cards,
        "coins": rounded(verdict.played.coins),
        "loss": rounded(verdict.loss),
        "ci95": rounded(verdict.ci95),
        "reason": reason and _reason_fields(reason, coach.reason_text(reason, names)),
    }


def rounded(number: float) -> float:
    return round(number, 2)


def _verdict_fields(verdict: Verdict, played: PlayedDeal) -> Fields:
    view, mistake = verdict.view, None
    if verdict.reason:
        mistake = _reason_fields(verdict.reason, coach.reason_text(verdict.reason, played.names))
        mistake["retry"] = played.retry(verdict)
    return {
        "move": verdict.number,
        "hand": view.hand,
        "table": view.table.cards if view.table else (),
        "counts": view.counts,
        "played": _value_fields(verdict.played),
        "best": _value_fields(verdict.best),
        "loss": rounded(verdict.loss),
        "ci95": rounded(verdict.ci95),
        "mistake": mistake,
        "repeat_of": verdict.repeat_of,
    }


def _reason_fields(reason: Explanation, message: str) -> Fields:
    return {
        "code": reason.code,
        "message": unglued(message),
        "cards": reason.cards,
        "seat": reason.seat,
        "figures": [
            {"what": figure.what, "played": rounded(figure.played), "best": rounded(figure.best)}
            for figure in reason.figures
        ],
    }


def _value_fields(value: MoveValue) -> Fields:
    return {"cards": value.move.cards, "coins": rounded(value.coins), "ci95": rounded(value.ci95)}
