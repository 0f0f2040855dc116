"""Every way to read a line as cards, before the hand is looked at."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, product
from typing import NamedTuple

from tienlen.cards import RANKS, SUIT_SYMBOLS, SUITS
from tienlen.core.bits import HAND_SIZE
from tienlen.core.combinations import INVALID, kind_of
from tienlen.errors import IllegalMove
from tienlen.move import Kind
from tienlen_cli.parsing import folded


class Wanted(NamedTuple):
    rank: int  # an index into RANKS
    suit: str = ""  # any suit, if empty


class Reading(NamedTuple):
    cards: tuple[Wanted, ...]
    kind: Kind | None  # if the line names one


def _by_word(*spellings: str) -> dict[str, int]:
    return {word: at for at, words in enumerate(spellings) for word in words.split()}


_RANK_WORDS = _by_word(
    "three trois ba",
    "four quatre bon",
    "five cinq nam",
    "six sau",
    "seven sept bay",
    "eight huit tam",
    "nine neuf chin",
    "ten dix muoi",
    "jack jacks valet valets boi",
    "queen queens dame dames dam",
    "king kings roi rois gia",
    "ace aces xi ach",
    "two twos deux heo hai",
)
_SUIT_WORDS = _by_word(
    "spade spades pique piques bich",
    "club clubs trefle trefles chuon tep nhep",
    "diamond diamonds carreau carreaux ro",
    "heart hearts coeur coeurs co",
)
_RANK_SIGNS = {rank.lower(): at for at, rank in enumerate(RANKS)} | {"t": RANKS.index("10")}
_FRENCH_SIGNS = {"v": _RANK_SIGNS["j"], "d": _RANK_SIGNS["q"], "r": _RANK_SIGNS["k"]}
_ACE = _RANK_SIGNS["a"]

_KIND_PHRASES = {
    Kind.PAIRS: r"(?:[3-6] |ba |bon |nam )?doi thong|(?:suite de )?paires|(?:run of )?pairs",
    Kind.SINGLE: "single|carte seule|simple|rac|la le",
    Kind.PAIR: "pair|paire|doi",
    Kind.TRIPLE: "triple|brelan|sam co|xam co|sam|xam",
    Kind.QUAD: "quad|carre|tu quy",
    Kind.STRAIGHT: "straight|suite|sanh",
}
_COPIES = {Kind.PAIR: 2, Kind.TRIPLE: 3, Kind.QUAD: 4, Kind.PAIRS: 2}
_LINK = re.compile(r"\b(?:of|de|du|and|et)\b|\bd'", re.IGNORECASE)
_OPENING_WORDS = re.compile(
    r"^(?:(?:play|jouer|danh|the|le|la(?! le)|une?|mot|con) )+", re.IGNORECASE
)
_PLURAL = re.compile(r"(?<= of )(\d+)s$", re.IGNORECASE)  # "pair of 4s" names no spade
_SUITED_ACE = re.compile(r"\b(?:as|at)\b(?= *(?:[♠♣♦♥](?!\w)|pique|trefle|carreau|coeur))", re.I)
_MOST_READINGS = 64
_LONGEST_LINE = 300
_LONGEST_QUOTE = 24

# A rank, a suit, or the dash of a range.
_Token = tuple[str, int]


def readings(line: str, french: bool) -> list[Reading]:
    """The likeliest first. With `french`, V D R and `as` are ranks too."""
    line = " ".join(line.split())
    text = folded(line[:_LONGEST_LINE])
    if not text:
        raise IllegalMove("empty_move")
    kind, text = _kind(_OPENING_WORDS.sub("", text))
    text = _SUITED_ACE.sub("a", _LINK.sub(" ", text)).replace("-", " - ")
    # A line that spells a face card in English keeps d for diamonds.
    english = any(set(word) & set("jqk") for word in _signs(text))
    choices = []
    for word in text.split():
        choices.append(_word(word, french and not english, bare_ace=kind is not None))
        if not choices[-1]:
            raise IllegalMove("unknown_card", text=word[:_LONGEST_QUOTE])
    found = [_cards(tokens, kind) for tokens in islice(_product(choices), _MOST_READINGS)]
    whole = [cards for cards in dict.fromkeys(found) if cards]
    if not whole or len(line) > _LONGEST_LINE:
        raise IllegalMove("unknown_card", text=line[:_LONGEST_QUOTE])
    # In `9s 10s vd`, the d can only be a suit, as it is for the other cards.
    suited = [cards for cards in whole if all(card.suit for card in cards)]
    if suited and len(suited[0]) > 1:
        whole = suited
    return [Reading(cards, kind) for cards in sorted(whole, key=_is_shapeless)]


def _is_shapeless(cards: tuple[Wanted, ...]) -> bool:
    """Whether no choice of suits would make these ranks a combination."""
    copies = Counter(card.rank for card in cards)
    return kind_of(sum((1 << min(n, 4)) - 1 << 4 * rank for rank, n in copies.items())) == INVALID


def _signs(text: str) -> list[str]:
    words = text.lower().split()
    return [word for word in words if word not in _RANK_WORDS and word not in _SUIT_WORDS]


def _kind(text: str) -> tuple[Kind | None, str]:
    for kind, phrase in _KIND_PHRASES.items():
        if found := re.match(rf"(?:{phrase})(?![a-z])", text, re.IGNORECASE):
            return kind, _PLURAL.sub(r"\1", text[found.end() :])
    return None, text


def _product(choices: list[list[list[_Token]]]) -> Iterator[list[_Token]]:
    """Each word's first reading, then each word's last, then all the mixes."""
    ends = [[ways[0] for ways in choices], [ways[-1] for ways in choices]]
    for words in chain(ends, product(*choices)):
        yield [token for word in words for token in word]


def _word(word: str, french: bool, bare_ace: bool) -> list[list[_Token]]:
    lower = word.lower()
    if lower == "-":
        return [[("dash", 0)]]
    if lower in _RANK_WORDS:
        return [[("rank", _RANK_WORDS[lower])]]
    if lower in _SUIT_WORDS:
        return [[("suit", _SUIT_WORDS[lower])]]
    if lower == "at" or (lower == "as" and bare_ace):
        return [[("rank", _ACE)]]
    if found := re.fullmatch(r"(10|[2-9jqka])([a-z]{2,})", lower):  # 3co, 10pique
        rank, suit = found.groups()
        if suit in _SUIT_WORDS:
            return [[("rank", _RANK_SIGNS[rank]), ("suit", _SUIT_WORDS[suit])]]
    if len(word) > 3 * HAND_SIZE or not re.fullmatch(r"(?:10|[2-9tjqkavrscdh♠♣♦♥])+", lower):
        return []
    ways = list(islice(_spelled(word, french, after_rank=False), _MOST_READINGS))
    return [*ways, [("rank", _ACE)]] if french and lower == "as" and word != "As" else ways


def _spelled(word: str, french: bool, after_rank: bool, before: str = "") -> Iterator[list[_Token]]:
    """The ways to read a run of signs such as `3s4h5d`, `10jq` or `♠3`."""
    if not word:
        yield []
        return
    size = 2 if word.startswith("10") else 1
    sign = word[:size].lower()
    ways: list[_Token] = []
    if sign in SUIT_SYMBOLS:
        ways.append(("suit", SUIT_SYMBOLS.index(sign)))
    elif sign in SUITS and after_rank:
        ways.append(("suit", SUITS.index(sign)))
    if sign in _RANK_SIGNS:
        ways.append(("rank", _RANK_SIGNS[sign]))
    elif french and sign in _FRENCH_SIGNS and not (word[0] == "d" and before.isupper()):
        ways.append(("rank", _FRENCH_SIGNS[sign]))
    for token in ways:
        for rest in _spelled(word[size:], french, token[0] == "rank", word[0]):
            yield [token, *rest]


def _cards(tokens: list[_Token], kind: Kind | None) -> tuple[Wanted, ...]:
    """The cards that the tokens name, or none if they make no sense."""
    suit_first = bool(tokens) and tokens[0][0] == "suit"
    cards: list[Wanted] = []
    dashes = []
    suit = ""
    for sort, value in tokens:
        if sort == "dash":
            dashes.append(len(cards))
        elif sort == "rank":
            cards.append(Wanted(value, suit))
            suit = ""
        elif not suit_first and cards and not cards[-1].suit:
            cards[-1] = cards[-1]._replace(suit=SUITS[value])
        elif not suit:
            suit = SUITS[value]
        else:
            return ()
    if suit or any(at in (0, len(cards)) for at in dashes):
        return ()
    ranks = [card.rank for card in cards]
    for at in set(dashes):
        low, high = sorted(ranks[at - 1 : at + 1])
        between = [Wanted(rank) for rank in range(low + 1, high) if rank not in ranks]
        cards += between * ranks.count(low)
    if kind in _COPIES and len({card.rank for card in cards}) == len(cards):
        cards += [Wanted(card.rank) for card in cards] * (_COPIES[kind] - 1)
    return tuple(sorted(cards)) if len(cards) <= HAND_SIZE else ()
