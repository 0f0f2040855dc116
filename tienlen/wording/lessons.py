"""The rules taught by examples of cards. The rules in force judge each one, so none is untrue."""

from __future__ import annotations

from typing import NamedTuple

from tienlen.core.combinations import beats, is_chop, is_combination
from tienlen.move import Move, move_mask
from tienlen.rules import Rules, rule_flags
from tienlen.wording import labels
from tienlen.wording.language import tr

_RANKS = "3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks As 2s"
_SUITS = "7s 7c 7d 7h"
_PLAYS = ("9h", "6d 6h", "Js Jc Jh", "5s 5c 5d 5h", "8c 9c 10c", "4s 4d 5c 5h 6s 6d")
_ANSWERS = (  # a play, and the table on which it is tried
    ("Kh", "9h"),
    ("Qd", "7s"),
    ("2s", "Ah"),
    ("Ks Kc", "4h"),
    ("7c 8c 9c", "4c 5c 6c"),
    ("4s 4d 5c 5h 6s 6d", "2h"),
    ("5s 5c 5d 5h", "2h"),
    ("5s 5c 5d 5h", "2d 2h"),
)


class Example(NamedTuple):
    cards: str
    text: str
    table: str = ""
    is_refused: bool = False


def lessons(rules: Rules) -> list[tuple[str, list[Example]]]:
    """A heading and its examples for each lesson. Cards that make no combination are left out."""
    flags = rule_flags(rules)

    def exists(cards: str) -> bool:
        return is_combination(move_mask(cards), flags)

    order = [Example(_RANKS, tr("ranks")), Example(_SUITS, tr("suits, within a rank"))]
    plays = [Example(cards, labels.kind_name(Move(cards))) for cards in _PLAYS if exists(cards)]
    answers = [_answer(cards, table, flags) for cards, table in _ANSWERS if exists(cards)]
    return [
        (tr("From lowest to highest"), order),
        (tr("What you can play"), plays),
        (tr("What beats what"), answers),
    ]


def _answer(cards: str, table: str, flags: int) -> Example:
    masks = move_mask(cards), move_mask(table)
    if not beats(*masks, flags):
        return Example(cards, tr("does not beat"), table, is_refused=True)
    return Example(cards, tr("can chop") if is_chop(*masks) else tr("beats"), table)
