"""Splits a typed line into tokens: words from the vocabulary, and runs of signs like `3s4h5d`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, islice, product

from tienlen.cards import RANKS, SUIT_SYMBOLS, SUITS
from tienlen.core.bits import HAND_SIZE
from tienlen.move import Kind
from tienlen_cli.parsing import folded
from tienlen_cli.parsing.vocabulary import WORDS, Mark, Rank, Suits, Token

_SIGNS = {rank.lower(): rank for rank in RANKS} | {"t": "10"}
_FRENCH_SIGNS = _SIGNS | {"v": "J", "d": "Q", "r": "K"}
_SUIT_SIGNS = dict(zip(SUITS + SUIT_SYMBOLS, SUITS * 2, strict=True))
_LONE_SIGNS = dict(zip(SUIT_SYMBOLS, map(Suits, SUITS), strict=True))
_LONGEST_PHRASE = max(len(phrase.split()) for phrase in WORDS)
_MOST_WAYS = 64

# Without their accents, "à" would be an ace and "đến" would be "đen", which means black. A plain
# "den" is a range too, unless the line goes on to end in a colour.
_RANGE = re.compile(r"(?<=\S)\s+(?:à|đến|den(?!.*\b(?:den|do)\W*$))\s+(?=\w)", re.IGNORECASE)
_OWN_WORD = re.compile(r"[-–—]|\b[dl]['’]", re.IGNORECASE)
# A suit's word with a rank or a sign joined to it: 3co, 10pique, bích♠, 3♠bích.
_JOINED_SUIT = re.compile(
    "(?P<rank>10|[2-9jqka])?(?P<before>[♠♣♦♥])?(?P<word>[a-z]{2,})(?(before)|(?P<after>[♠♣♦♥])?)"
)
_SEPARATOR = re.compile(r"[\s,;:.!()]+")


def tokenize(line: str, french: bool) -> Iterator[list[Token]]:
    """Each way to split the line, the likeliest first. There is none if a word is unknown.

    With `french`, V D R are ranks too, so `dd` is either Q♦ or a pair of queens.
    """
    text = _RANGE.sub("-", unicodedata.normalize("NFKC", line))
    pieces = list(filter(folded, _SEPARATOR.split(_OWN_WORD.sub(r" \g<0> ", text))))
    words = _without_repeated_suits([word for word in _look_up(pieces) if word != Mark.FILLER])
    if words[:1] in (["a"], ["A"]) and words[1:] and _takes_article(words[1]):
        del words[0]
    signs = [word for word in words if not isinstance(word, Token)]
    # A line that spells a face card in English keeps d for diamonds.
    english = any(set(word.lower()) & set("jqk") for word in signs)
    choices: list[list[list[Token]]] = [
        [[word]] if isinstance(word, Token) else _read_signs(word, french and not english)
        for word in words
    ]
    if choices and all(choices):
        # Every word's first reading, then every word's last, come before the many mixes.
        ends = [[ways[0] for ways in choices], [ways[-1] for ways in choices]]
        for way in islice(chain(ends, map(list, product(*choices))), _MOST_WAYS):
            yield [token for tokens in way for token in tokens]


def _look_up(words: list[str]) -> Iterator[Token | str]:
    """Takes the longest phrase at each point. What the vocabulary lacks stays text."""
    while words:
        for length in range(_LONGEST_PHRASE, 0, -1):
            if (phrase := folded(" ".join(words[:length])).lower()) in WORDS:
                yield WORDS[phrase]
                break
        else:
            yield words[0]
        words = words[length:]


def _without_repeated_suits(words: list[Token | str]) -> list[Token | str]:
    """A suit's word and its sign side by side, as in `3 bích ♠`, name that suit only once."""
    kept: list[Token | str] = []
    while words:
        word, *words = words
        if words and _meaning(word) == _meaning(words[0]) and type(word) is not type(words[0]):
            del words[0]
        kept.append(_meaning(word))
    return kept


def _meaning(word: Token | str) -> Token | str:
    return _LONE_SIGNS.get(folded(word), word) if isinstance(word, str) else word


def _takes_article(word: Token | str) -> bool:
    return isinstance(word, Kind) or (isinstance(word, Suits) and len(word.letters) > 1)


def _read_signs(typed: str, french: bool) -> list[list[Token]]:
    word = folded(typed)
    lower, signs = word.lower(), _FRENCH_SIGNS if french else _SIGNS
    if re.fullmatch("[1-9]|1[012]", lower):
        return [[Rank(lower, is_number=True)]]
    if lower.endswith("'s") and lower[:-2] in signs:
        return [[Rank(signs[lower[:-2]], is_plural=True)]]
    if found := _JOINED_SUIT.fullmatch(lower):
        suits = WORDS.get(found["word"])
        sign = found["before"] or found["after"] or ""
        if isinstance(suits, Suits) and _LONE_SIGNS.get(sign, suits) == suits:
            if not found["rank"]:
                return [[suits]]
            rank, letters = _SIGNS[found["rank"]], suits.letters
            return [[Rank(rank), suits] if len(letters) > 1 else [Rank(rank, letters)]]
    if len(word) > 3 * HAND_SIZE or not re.fullmatch("(?:10|[2-9tjqkavrscdh♠♣♦♥])+", lower):
        return []
    if any(char.isalpha() and not char.isascii() for char in typed):  # "đã" is not D A
        return []
    ways = list(islice(_spell(word, signs, word[0] in SUIT_SYMBOLS), _MOST_WAYS))
    return [*ways, [Rank("A")]] if french and lower == "as" and word != "As" else ways


def _spell(word: str, signs: dict[str, str], suit_first: bool) -> Iterator[list[Token]]:
    """The ways to read a run of signs, such as `3s4h5d`, `10jq` or `♠3♥4`."""
    if not word:
        yield []
        return
    before = word[0] if suit_first and word[0] in SUIT_SYMBOLS else ""
    word = word.removeprefix(before)
    sign = "10" if word.startswith("10") else word[:1]
    if (rank := signs.get(sign.lower())) is None:
        return
    rest = word.removeprefix(sign)
    after = rest[:1].lower()
    if not before and after in _SUIT_SIGNS and not (suit_first and after in SUIT_SYMBOLS):
        card = Rank(rank, _SUIT_SIGNS[after], ends_in_s=after == "s")
        yield from ([card, *cards] for cards in _spell(rest[1:], signs, suit_first))
    if not (sign.isupper() and rest[:1] == "d"):  # in `Vd`, the small d can only be a suit
        card = Rank(rank, _SUIT_SIGNS.get(before, ""))
        yield from ([card, *cards] for cards in _spell(rest, signs, suit_first))
