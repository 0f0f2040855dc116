"""The words in which a play can be typed. Those of every language work in every language."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from tienlen.cards import RANKS
from tienlen.move import Kind
from tienlen_cli.parsing import folded


@dataclass(frozen=True)
class Rank:
    """A rank as it was typed: `7`, `7h`, `seven` or `sevens`."""

    name: str  # one of RANKS, or a number that can only be a count, such as "1"
    suit: str = ""  # a suit in the same word
    is_word: bool = False
    is_number: bool = False  # it may turn out to be a count, as in "3 jacks"
    is_plural: bool = False
    ends_in_s: bool = False  # the s of `7s` is either spades or a plural


@dataclass(frozen=True)
class Suits:
    """A suit, or the two suits of a colour, in a word of its own."""

    letters: str


class Mark(Enum):
    CARD = auto()  # the word between a count and a rank, as in "3 con 7"
    RANGE = auto()
    FILLER = auto()


Token = Rank | Suits | Kind | Mark

# Each row has the English, French and Vietnamese words. Commas part the words of one meaning.
_NUMBERS = {
    "1": ("one", "un, une", "một"),
    "2": ("two", "deux", "hai"),
    "3": ("three", "trois", "ba"),
    "4": ("four", "quatre", "bốn"),
    "5": ("five", "cinq", "năm"),
    "6": ("six", "six", "sáu"),
    "7": ("seven", "sept", "bảy"),
    "8": ("eight", "huit", "tám"),
    "9": ("nine", "neuf", "chín"),
    "10": ("ten", "dix", "mười"),
}
_RANKS = {
    "J": ("jack", "valet", "bồi"),
    "Q": ("queen", "dame", "đầm"),
    "K": ("king", "roi", "già"),
    "A": ("ace", "", "xì, ách, át"),  # the French "as" is read with the signs, like As
    "2": ("deuce", "", "heo"),
}
_PLURALS = (
    *("threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens"),
    *("jacks, valets", "queens, dames", "kings, rois", "aces", "twos, deuces"),
)
_OTHERS: dict[Token, tuple[str, str, str]] = {
    Suits("s"): ("spade, spades", "pique, piques", "bích"),
    Suits("c"): ("club, clubs", "trèfle, trèfles", "chuồn, tép, nhép"),
    Suits("d"): ("diamond, diamonds", "carreau, carreaux", "rô"),
    Suits("h"): ("heart, hearts", "cœur, cœurs", "cơ"),
    Suits("sc"): ("black", "noir, noire, noirs, noires", "đen"),
    Suits("dh"): ("red", "rouge, rouges", "đỏ"),
    Kind.SINGLE: ("single, single card", "carte seule, simple", "lá lẻ, rác"),
    Kind.PAIR: ("pair, double", "paire", "đôi, cặp"),
    Kind.TRIPLE: (
        "triple, triplet, trips, three of a kind, 3 of a kind",
        "brelan",
        "sám cô, xám cô, sám, xám, bộ ba",
    ),
    Kind.QUAD: ("quad, quads, four of a kind, 4 of a kind", "carré", "tứ quý"),
    Kind.STRAIGHT: ("straight, run, sequence", "suite", "sảnh, dây"),
    Kind.PAIRS: ("pairs", "paires", "đôi thông"),
    Mark.CARD: ("card, cards", "carte, cartes", "lá, con, cây, quân"),
    Mark.RANGE: ("-, to, through", "", "tới"),  # "à" and "đến" need their accents: see the lexer
    Mark.FILLER: (
        "i, play, chop, with, the, an, my, of, and, from, in a row, consecutive",
        "je, joue, jouer, coupe, couper, avec, le, les, de, du, des, d', l', et, qui se suivent",
        "đánh, chặt, bằng, và, với, từ",
    ),
}


def _by_word(meanings: Iterable[tuple[Token, Iterable[str]]]) -> dict[str, Token]:
    return {
        folded(word): token
        for token, languages in meanings
        for words in filter(None, languages)
        for word in words.split(", ")
    }


WORDS = (
    _by_word((Rank(name, is_word=True, is_number=True), row) for name, row in _NUMBERS.items())
    | _by_word((Rank(name, is_word=True), row) for name, row in _RANKS.items())
    | _by_word(
        (Rank(name, is_word=True, is_plural=True), [words])
        for name, words in zip(RANKS, _PLURALS, strict=True)
    )
    | _by_word(_OTHERS.items())
)
