"""The lines that act on a deal in progress: moves, and the checks of `expect`."""

from __future__ import annotations

import re

from tienlen.deal import Deal, coins_of
from tienlen.errors import IllegalMove
from tienlen.match import Match
from tienlen.notation import parse_move
from tienlen.script.errors import Fault
from tienlen.script.lexer import read_number, read_numbers

_SEAT_PREFIX = re.compile(r"([-+]?[0-9]+) ?: ?")
# A misspelt move must not pass as a refused one, or its check could never fail.
_MISSPELT = ("unknown_card", "empty_move")


def make_move(deal: Deal, words: list[str]) -> None:
    text = " ".join(words)
    prefix = _SEAT_PREFIX.match(text)
    if prefix:
        deal.apply(text[prefix.end() :], seat=read_number(prefix[1]))
    else:
        deal.apply(text)


def check(match: Match, words: list[str]) -> None:
    what, values = (words[0].lower(), words[1:]) if words else ("", [])
    deal = match.deal
    if what == "turn":
        _check_turn(match, values)
    elif what == "refused":
        _check_refused(match, values)
    elif what in ("net", "coins", "places"):
        expected = read_numbers(values, match.rules.seats, f"expect {what}")
        actual = {"net": deal.net, "coins": coins_of(deal), "places": deal.places}[what]
        if what == "places" and not deal.is_over:
            raise _failed(f"places {_spaced(expected)}", "a deal that is not finished")
        if expected != actual:
            raise _failed(f"{what} {_spaced(expected)}", _spaced(actual))
    else:
        raise ValueError("expect takes turn, refused, net, coins or places")


def _check_turn(match: Match, values: list[str]) -> None:
    if len(values) != 1:
        raise ValueError("expect turn needs one seat")
    turn = match.deal.turn if match.in_mid_deal else None
    expected = read_number(values[0])
    if expected != turn:
        raise _failed(f"turn {expected}", "a deal that is over" if turn is None else str(turn))


def _check_refused(match: Match, values: list[str]) -> None:
    # A finished deal refuses a move before reading it, so the spelling is checked apart.
    text = " ".join(values)
    prefix = _SEAT_PREFIX.match(text)
    try:
        parse_move(text[prefix.end() :] if prefix else text)
        make_move(match.deal.copy(), values)
    except IllegalMove as refusal:
        if refusal.code in _MISSPELT:
            raise
    else:
        if match.in_mid_deal:
            raise _failed(f"{text} to be refused", f"a legal move for seat {match.deal.turn}")


def _failed(expected: str, actual: str) -> Fault:
    return Fault("expect_failed", f"expected {expected}, actual: {actual}")


def _spaced(numbers: tuple[int, ...]) -> str:
    return " ".join(map(str, numbers))
