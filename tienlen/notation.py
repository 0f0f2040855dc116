"""Reads cards from text, in the English forms that files, JSON and gRPC use."""

from __future__ import annotations

import re
from collections.abc import Iterable

from tienlen.arguments import joined
from tienlen.cards import ALL_CARDS, RANKS, SUITS, cards_of
from tienlen.errors import IllegalMove

_RANKS = {rank.lower(): index for index, rank in enumerate(RANKS)} | {"t": RANKS.index("10")}
_SUITS = {sign: index for signs in (SUITS, "♠♣♦♥", "♤♧♢♡") for index, sign in enumerate(signs)} | {
    "❤": SUITS.index("h"),
    "◇": SUITS.index("d"),
}
_BITS: dict[str, int] = {card: 1 << index for index, card in enumerate(ALL_CARDS)}

_RANK = "10|[2-9tjqka]"
_CARD = re.compile(f"({_RANK})([{''.join(_SUITS)}])|([♠♣♦♥♤♧♢♡❤◇])({_RANK})")
_SEPARATORS = re.compile(r"[\s,;]+")
_EMOJI_SELECTORS = re.compile("[\ufe0e\ufe0f]")
_LONGEST_QUOTE = 24


def parse_cards(cards: str | Iterable[str]) -> int:
    """The bit mask of cards such as `"3s, 10♥"` or `["3s", "10h"]`. There may be none."""
    text = joined(cards, 'cards are text like "3s 4h" or a list like ["3s", "4h"]')
    words = text.split(" ")
    mask = sum([_BITS.get(word, 0) for word in words])
    if mask.bit_count() == len(words):  # distinct cards, written as a record writes them
        return mask
    mask = 0
    for word in _SEPARATORS.split(_EMOJI_SELECTORS.sub("", text)):
        lowered, at = word.lower(), 0
        while at < len(lowered):
            found = _CARD.match(lowered, at)
            if found is None:
                raise IllegalMove("unknown_card", text=word[:_LONGEST_QUOTE])
            card = 1 << 4 * _RANKS[found[1] or found[4]] + _SUITS[found[2] or found[3]]
            if mask & card:
                raise IllegalMove("duplicate_card", cards=format_cards(card))
            mask |= card
            at = found.end()
    return mask


def parse_move(move: str | Iterable[str]) -> int:
    """The bit mask of a move. Only the word `pass` is the pass: naming no card is refused."""
    if isinstance(move, str) and move.strip().lower() == "pass":
        return 0
    mask = parse_cards(move)
    if not mask:
        raise IllegalMove("empty_move")
    return mask


def format_cards(mask: int) -> str:
    return " ".join(cards_of(mask))
