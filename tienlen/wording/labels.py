"""The names of things in the game: combinations, places, levels and winning hands."""

from __future__ import annotations

from tienlen.cards import with_symbols
from tienlen.events import WinningHand
from tienlen.move import Kind, Move
from tienlen.wording.language import later, tr, trn
from tienlen.wording.text import plain_text

_KINDS = {
    Kind.SINGLE: later("single"),
    Kind.PAIR: later("pair"),
    Kind.TRIPLE: later("triple"),
    Kind.QUAD: later("quad"),
    Kind.STRAIGHT: later("straight of {size}"),
    Kind.PAIRS: later("{pairs} pairs in a row"),
}
_PLACES = (later("1st"), later("2nd"), later("3rd"), later("4th"))
_LEVELS = {
    "easy": later("easy"),
    "medium": later("medium"),
    "hard": later("hard"),
    "expert": later("expert"),
}
_WINNING_HANDS = {
    WinningHand.FOUR_TWOS: later("four 2s"),
    WinningHand.DRAGON: later("a dragon, 3 to A"),
    WinningHand.SIX_PAIRS: later("six pairs"),
    WinningHand.FIVE_PAIR_RUN: later("five pairs in a row"),
    WinningHand.ONE_COLOUR: later("thirteen cards of one colour"),
    WinningHand.FOUR_TRIPLES: later("four triples"),
    WinningHand.FOUR_THREES: later("four 3s"),
}


def kind_name(move: Move) -> str:
    return tr(_KINDS[move.kind], size=len(move.cards), pairs=len(move.cards) // 2)


def move_name(move: Move) -> str:
    return with_symbols(move.cards) or tr("pass")


def place_name(place: int) -> str:
    return tr(_PLACES[place - 1])


def level_name(level: str) -> str:
    return tr(_LEVELS[level]) if level in _LEVELS else plain_text(level)


def winning_hand_name(kind: WinningHand) -> str:
    """A kind that only a newer server knows is shown as it came."""
    return tr(_WINNING_HANDS[kind]) if kind in _WINNING_HANDS else kind


def card_count(count: int) -> str:
    return trn("{count} card", "{count} cards", count)
