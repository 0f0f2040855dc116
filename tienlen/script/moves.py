"""The lines that act on a deal in progress: moves, and the checks of `expect`."""

from __future__ import annotations

import re
from typing import NamedTuple

from tienlen.deal import Deal, coins_of
from tienlen.errors import IllegalMove
from tienlen.match import MatchLog
from tienlen.notation import parse_move
from tienlen.script.errors import Fault
from tienlen.script.lexer import read_number, read_numbers
from tienlen.wording.language import tr
from tienlen.wording.refusals import script_refusal

_SEAT_PREFIX = re.compile(r"([-+]?[0-9]+) ?: ?")
# A misspelt move must not pass as a refused one, or its check could never fail.
_MISSPELT = ("unknown_card", "empty_move")


class WrittenMove(NamedTuple):
    seat: int | None  # None if the line does not name it
    text: str

    @property
    def cards(self) -> int:
        """Empty if they cannot be read. Making the move will say why."""
        try:
            return parse_move(self.text)
        except IllegalMove:
            return 0


def read_move(words: list[str]) -> WrittenMove:
    text = " ".join(words)
    if prefix := _SEAT_PREFIX.match(text):
        return WrittenMove(read_number(prefix[1]), text[prefix.end() :])
    return WrittenMove(None, text)


def make_move(deal: Deal, move: WrittenMove) -> None:
    try:
        deal.apply(move.text, seat=move.seat)
    except IllegalMove as refusal:
        # A script speaks for every seat, so the cause names the seat in place of "you".
        cause = script_refusal(refusal.code, refusal.params, deal.turn)
        raise Fault(refusal.code, cause) from None


def check(match: MatchLog, words: list[str]) -> None:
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
            raise _failed(f"places {_spaced(expected)}", tr("a deal that is not finished"))
        if expected != actual:
            raise _failed(f"{what} {_spaced(expected)}", _spaced(actual))
    else:
        raise ValueError(tr("expect takes turn, refused, net, coins or places"))


def _check_turn(match: MatchLog, values: list[str]) -> None:
    if len(values) != 1:
        raise ValueError(tr("expect turn needs one seat"))
    turn = match.deal.turn if match.in_mid_deal else None
    expected = read_number(values[0])
    if expected != turn:
        raise _failed(f"turn {expected}", tr("a deal that is over") if turn is None else str(turn))


def _check_refused(match: MatchLog, values: list[str]) -> None:
    # A finished deal refuses a move before reading it, so the spelling is checked apart.
    text, move = " ".join(values), read_move(values)
    try:
        parse_move(move.text)
        match.deal.copy().apply(move.text, seat=move.seat)
    except IllegalMove as refusal:
        if refusal.code in _MISSPELT:
            raise
    else:
        if match.in_mid_deal:
            raise _failed(
                tr("{move} to be refused", move=text),
                tr("a legal move for seat {seat}", seat=match.deal.turn),
            )


def _failed(expected: str, actual: str) -> Fault:
    return Fault(
        "expect_failed",
        tr("expected {expected}, actual: {actual}", expected=expected, actual=actual),
    )


def _spaced(numbers: tuple[int, ...]) -> str:
    return " ".join(map(str, numbers))
