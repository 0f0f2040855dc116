"""Refused moves: a stable code, its parameters, and the reason in a player's words."""

from __future__ import annotations

from typing import Any

from tienlen.cards import Card, with_symbols

REASONS = {
    "empty_move": "name the cards to play, or say pass",
    "unknown_card": "{text} is not a card: write cards like 3s, 10h or Qd",
    "duplicate_card": "{cards} is named twice",
    "deal_over": "the deal is over",
    "no_such_seat": "there is no seat {seat}",
    "not_your_turn": "it is seat {turn}'s turn, not seat {seat}'s",
    "card_not_held": "you do not hold {cards}",
    "not_a_combination": "{cards} is not a combination",
    "two_in_run": "a straight or a run of pairs cannot hold a 2",
    "leader_cannot_pass": "you lead this round, so you cannot pass",
    "must_include_lowest": "your first play must include {cards}",
    "already_passed": "you have passed, so you may only chop with four pairs",
    "wrong_kind": "a {kind} needs a {kind}",
    "wrong_length": "a {kind} of {size} cards needs a {kind} of {size} cards",
    "cannot_chop": "{cards} cannot chop {table}",
    "too_low": "{cards} does not beat {table}",
}

_CARD_PARAMS = ("cards", "table")
_KIND_WORDS = {"single": "single card", "pairs": "run of pairs"}


class IllegalMove(ValueError):
    """A move that the rules refuse. Nothing has changed.

    `code` is stable. `params` holds what the message names, as text, with cards as `"9s 9h"`, so
    that a front end can word the refusal in its own language.
    """

    def __init__(self, code: str, **params: object) -> None:
        self.code = code
        self.params = {name: str(value) for name, value in params.items()}
        words = {name: _in_words(name, value) for name, value in self.params.items()}
        super().__init__(REASONS[code].format(**words))

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self.code, self.params)


def _rebuild(code: str, params: dict[str, str]) -> IllegalMove:
    return IllegalMove(code, **params)


def _in_words(name: str, value: str) -> str:
    if name in _CARD_PARAMS:
        return with_symbols(map(Card, value.split()))
    if name == "kind":
        return _KIND_WORDS.get(value, value)
    return repr(value) if name == "text" else value
