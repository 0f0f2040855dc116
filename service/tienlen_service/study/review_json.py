"""A whole review as JSON, so that it can be worded again in any language.

Only the release that wrote it reads it back, since another release's verdicts may differ.
"""

from __future__ import annotations

import json
from dataclasses import asdict, replace
from typing import Any

from tienlen.cards import Card, Cards
from tienlen.deal import Deal, rewound
from tienlen.findings import Explanation, Fact, FactKind, Figure, MoveValue, Review, Verdict
from tienlen.move import PASS, Move


def write_review(review: Review) -> str:
    choices = [
        vars(verdict)
        | {"view": None, "played": _value(verdict.played), "best": _value(verdict.best)}
        | {"reason": asdict(verdict.reason) if verdict.reason else None}
        for verdict in review.choices
    ]
    return json.dumps(vars(review) | {"choices": choices}, default=lambda kind: kind.name)


def read_review(text: str, deal: Deal) -> Review:
    """`deal` is the one that was reviewed, which gives each verdict its view again."""
    review = Review(**(fields := json.loads(text)))
    verdicts = (_verdict(one, deal, review.seat) for one in fields["choices"])
    return replace(review, choices=tuple(verdicts))


def _value(value: MoveValue) -> list[Any]:
    return [value.move.cards, value.coins, value.ci95]


def _verdict(fields: dict[str, Any], deal: Deal, seat: int) -> Verdict:
    for name in ("played", "best"):
        cards, coins, ci95 = fields[name]
        fields[name] = MoveValue(Move(cards) if cards else PASS, coins, ci95)
    fields["view"] = rewound(deal, fields["number"] - 1).view(seat)
    if why := fields["reason"]:
        figures = tuple(Figure(**figure) for figure in why["figures"])
        facts = tuple(
            Fact(
                FactKind[f["kind"]], _cards(f["cards"]), f["seat"], _cards(f["others"]), f["number"]
            )
            for f in why["facts"]
        )
        fields["reason"] = Explanation(
            why["code"], _cards(why["cards"]), why["seat"], figures, facts
        )
    return Verdict(**fields)


def _cards(texts: list[str]) -> Cards:
    return tuple(map(Card, texts))
