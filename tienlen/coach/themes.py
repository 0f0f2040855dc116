"""The themes that drills can be set on. Between them they cover every kind of mistake."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from tienlen.bots.candidates import is_sure
from tienlen.bots.position import position_of
from tienlen.core.bits import HAND_SIZE, TWOS
from tienlen.core.combinations import is_priced
from tienlen.move import move_mask
from tienlen.view import View
from tienlen.wording.language import tr_noop


class Theme(NamedTuple):
    name: str
    title: str  # for `tr`
    codes: tuple[str, ...]  # of the mistakes that it cures
    may_arise: Callable[[View], bool]  # a quick test, which spares most turns a search


def _plays(view: View) -> list[int]:
    return [move_mask(move) for move in view.legal_moves() if move.cards]


def _others(view: View) -> list[int]:
    return [n for seat, n in enumerate(view.counts) if seat != view.seat and not view.places[seat]]


def _can_run_out(view: View) -> bool:
    s = position_of(view)
    return any(
        cards.bit_count() < len(view.hand) and is_sure(s, cards, {}) for cards in _plays(view)
    )


def _has_a_chop_in_sight(view: View) -> bool:
    return view.table is not None and is_priced(move_mask(view.table))


def _is_near_a_freeze(view: View) -> bool:
    counts = [len(view.hand), *_others(view)]
    is_mine = len(view.hand) in (HAND_SIZE, min(counts))
    return is_mine and max(counts) == HAND_SIZE and min(counts) <= HAND_SIZE // 2


THEMES = {
    theme.name: theme
    for theme in (
        Theme(
            "combinations",
            tr_noop("Keeping your hand in shape"),
            ("broke_combination", "wrong_order"),
            lambda view: len(view.hand) > 4,
        ),
        Theme(
            "lead",
            tr_noop("Winning the lead"),
            ("gave_up_lead", "needless_pass", "missed_short_suit", "led_wrong_suit"),
            lambda view: True,
        ),
        Theme(
            "patience",
            tr_noop("Saving high cards"),
            ("should_wait", "spent_high"),
            lambda view: view.table is not None,
        ),
        Theme(
            "twos",
            tr_noop("When to play a 2"),
            ("spent_two_early", "kept_leftovers"),
            lambda view: any(cards & TWOS for cards in _plays(view)),
        ),
        Theme("chops", tr_noop("Chops"), ("missed_chop", "risked_chop"), _has_a_chop_in_sight),
        Theme(
            "blocking",
            tr_noop("Stopping someone from going out"),
            ("left_unblocked", "risked_liability"),
            lambda view: min(_others(view)) <= 2,
        ),
        Theme(
            "freezing", tr_noop("Freezes"), ("risked_freeze", "missed_freeze"), _is_near_a_freeze
        ),
        Theme("going-out", tr_noop("Going out"), ("missed_sure_win",), _can_run_out),
    )
}
THEME_OF = {code: theme.name for theme in THEMES.values() for code in theme.codes}
