"""Cards as people name them, and the way between those names and bit masks."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from tienlen.arguments import wrong_type

RANKS = ("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2")
SUITS = "scdh"
SUIT_SYMBOLS = "♠♣♦♥"

_INDEX = {rank + suit: 4 * r + s for r, rank in enumerate(RANKS) for s, suit in enumerate(SUITS)}
_TO_SYMBOLS = str.maketrans(SUITS, SUIT_SYMBOLS)


class Card(str):
    """A card's name, such as `"10h"`. Cards compare in the order of the game, 3s lowest."""

    __slots__ = ()

    def __new__(cls, name: str) -> Card:
        if not isinstance(name, str):
            raise wrong_type(name, 'a card is text like "10h"')
        if name not in _INDEX:
            raise ValueError(f"{name!r} is not a card: cards are written like 3s, 10h or Qd")
        return super().__new__(cls, name)

    @property
    def rank(self) -> str:
        return self[:-1]

    @property
    def suit(self) -> str:
        return self[-1]

    def __lt__(self, other: str) -> bool:
        return _INDEX[self] < _INDEX[Card(other)]

    def __le__(self, other: str) -> bool:
        return _INDEX[self] <= _INDEX[Card(other)]

    def __gt__(self, other: str) -> bool:
        return _INDEX[self] > _INDEX[Card(other)]

    def __ge__(self, other: str) -> bool:
        return _INDEX[self] >= _INDEX[Card(other)]


Cards = tuple[Card, ...]

ALL_CARDS: Cards = tuple(map(Card, _INDEX))


@lru_cache(maxsize=1 << 12)
def cards_of(mask: int) -> Cards:
    """The cards of a bit mask, lowest first."""
    cards = []
    while mask:
        low = mask & -mask
        cards.append(ALL_CARDS[low.bit_length() - 1])
        mask ^= low
    return tuple(cards)


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << _INDEX[card]
    return mask


def with_symbols(cards: Iterable[Card]) -> str:
    """Cards as a player reads them: `3♠ 10♥`."""
    return " ".join(cards).translate(_TO_SYMBOLS)
