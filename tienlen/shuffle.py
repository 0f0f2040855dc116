"""Seeds, and the shuffle that turns one into the same hands on every machine."""

import hashlib
import unicodedata
from collections.abc import Sequence
from os import urandom

from tienlen.arguments import wrong_type
from tienlen.core.bits import DECK, HAND_SIZE

MAX_SEED_LENGTH = 1000
MAX_NUMBER = 10**15  # of deals or coins: exact in every language's JSON numbers


def normal_seed(seed: str | int) -> str:
    if isinstance(seed, bool) or not (isinstance(seed, str | float) or hasattr(seed, "__index__")):
        raise wrong_type(seed, "a seed is text or a number")
    text = unicodedata.normalize("NFC", str(seed))
    if len(text) > MAX_SEED_LENGTH:
        raise ValueError(f"a seed has at most {MAX_SEED_LENGTH} characters")
    if "\n" in text or "\r" in text:
        raise ValueError("a seed is one line of text")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError("a seed must be valid Unicode text") from None
    return text


def random_seed() -> str:
    """128 bits, so that nobody can search for the seed that gives the hand they see."""
    return urandom(16).hex()


def shuffled_deck(seed: str | int, number: int) -> list[int]:
    digest = hashlib.sha512(f"tienlen/1/{normal_seed(seed)}/{number}".encode()).digest()
    n = int.from_bytes(digest, "big")
    deck = list(range(52))
    for i in range(51, 0, -1):
        n, j = divmod(n, i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    return deck


def deal_hands(
    seed: str | int, number: int, given: Sequence[int], among: int = DECK
) -> tuple[int, ...]:
    """Fills each seat's `given` cards up to a whole hand, in seat order, from the shuffled deck.

    Only the cards of `among` are dealt, so a hand stays short if they are too few.
    """
    for hand in given:
        among &= ~hand
    deck = [1 << card for card in shuffled_deck(seed, number) if among >> card & 1]
    hands = []
    for hand in given:
        missing = max(HAND_SIZE - hand.bit_count(), 0)
        hands.append(hand + sum(deck[:missing]))
        del deck[:missing]
    return tuple(hands)
