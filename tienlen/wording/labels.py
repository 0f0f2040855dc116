"""The names of things in the game: combinations, places, levels and winning hands."""

from __future__ import annotations

from tienlen.cards import with_symbols
from tienlen.events import WinningHand
from tienlen.move import Kind, Move
from tienlen.wording.language import tr, tr_noop, trn
from tienlen.wording.text import plain_text

_KINDS = {
    Kind.SINGLE: tr_noop("single"),
    Kind.PAIR: tr_noop("pair"),
    Kind.TRIPLE: tr_noop("triple"),
    Kind.QUAD: tr_noop("quad"),
    Kind.STRAIGHT: tr_noop("straight of {size}"),
    Kind.PAIRS: tr_noop("{pairs} pairs in a row"),
}
_PLACES = (tr_noop("1st"), tr_noop("2nd"), tr_noop("3rd"), tr_noop("4th"))
_LEVELS = {
    "easy": tr_noop("easy"),
    "medium": tr_noop("medium"),
    "hard": tr_noop("hard"),
    "expert": tr_noop("expert"),
}
_WINNING_HANDS = {
    WinningHand.FOUR_TWOS: tr_noop("four 2s"),
    WinningHand.DRAGON: tr_noop("a dragon, 3 to A"),
    WinningHand.SIX_PAIRS: tr_noop("six pairs"),
    WinningHand.FIVE_PAIR_RUN: tr_noop("five pairs in a row"),
    WinningHand.ONE_COLOUR: tr_noop("thirteen cards of one colour"),
    WinningHand.FOUR_TRIPLES: tr_noop("four triples"),
    WinningHand.FOUR_THREES: tr_noop("four 3s"),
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
