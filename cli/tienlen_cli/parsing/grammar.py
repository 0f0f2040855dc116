"""Reads a line as a play, before the hand is looked at.

    line    = group {group} [heading]       đôi 4, đôi 5, đôi 6      3♠ 4♥ 5♦ straight of 3
    group   = [heading] cards               three pairs 456          3 con 7
    heading = a count, a kind, or both      straight of 5            ba đôi thông
    cards   = ranks, ranges and suits       4 5 6 of clubs           heo đen

A heading alone is a play too, where the hand has only one of that kind. Whether a number is a
count or a rank follows from the line alone: if the hand decided, `three 3s` would play a pair from
a hand that has only two.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from tienlen.cards import RANKS
from tienlen.core.bits import HAND_SIZE
from tienlen.core.combinations import INVALID, kind_of
from tienlen.errors import IllegalMove
from tienlen.move import Kind
from tienlen.wording.language import current_language
from tienlen_cli.parsing import folded
from tienlen_cli.parsing.cardlists import Ungrammatical, Wanted, wanted_cards
from tienlen_cli.parsing.lexer import tokenize
from tienlen_cli.parsing.vocabulary import Mark, Rank, Suits, Token

_COPIES = {Kind.SINGLE: 1, Kind.PAIR: 2, Kind.TRIPLE: 3, Kind.QUAD: 4, Kind.PAIRS: 2}
_LONGEST_LINE = 300
_LONGEST_QUOTE = 60


class Reading(NamedTuple):
    """What a line asks for. With no cards, any play of the kind and size fits."""

    cards: tuple[Wanted, ...]  # lowest rank first
    kind: Kind | None
    size: int | None


@dataclass
class _Group:
    count: int | None = None
    kind: Kind | None = None
    counts_cards: bool = False  # the count is of cards in all, as in "3 lá 345"
    tokens: list[Token] = field(default_factory=list)


# Whether a number just before a rank is its count, where nothing else settles it.
_Guess = Callable[[Rank, Rank], bool]
_GUESSES: tuple[_Guess, ...] = (
    lambda number, rank: number.is_word and not rank.is_word,  # three 3s
    lambda number, rank: False,  # ba bốn năm
    lambda number, rank: number.is_word or rank.is_word or rank.ends_in_s,  # ba heo, 2 7s
)


def readings(line: str) -> list[Reading]:
    """All that the line could mean, the likeliest first, or an `IllegalMove`."""
    line = " ".join(line.split())
    if not folded(line[:_LONGEST_LINE]):
        raise IllegalMove("empty_move")
    ways = tokenize(line, current_language() == "fr") if len(line) <= _LONGEST_LINE else ()
    found = list(dict.fromkeys(reading for tokens in ways for reading in _read(tokens)))
    if not found:
        quote = line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE] + "…"
        raise IllegalMove("unknown_card", text=quote)
    # In `9s 10s vd`, the d can only be a suit, as it is for the other cards.
    suited = [way for way in found if all(len(card.suits) == 1 for card in way.cards)]
    if suited and len(suited[0].cards) > 1:
        found = suited
    return sorted(found, key=_is_combination, reverse=True)


def _read(tokens: list[Token]) -> list[Reading]:
    """The readings under the first guess that gives a combination."""
    by_guess = [list(_readings_under(guess, tokens)) for guess in _GUESSES]
    good = [found for found in by_guess if any(map(_is_combination, found))]
    if not good:
        return next(filter(None, by_guess), [])
    match tokens:
        case [Rank() as number, Rank() as rank] if number.is_word == rank.is_word:
            return good[0] + good[-1]  # `ba ba` and `4 4s` really do have two meanings
    return good[0]


def _readings_under(guess: _Guess, tokens: list[Token]) -> Iterator[Reading]:
    for plural_copies in (2, 3, 4):  # "jacks" does not say how many
        with suppress(Ungrammatical):
            yield _reading(_groups(tokens, guess), plural_copies)


def _groups(tokens: list[Token], guess: _Guess) -> list[_Group]:
    groups = [_Group()]
    for at, token in enumerate(tokens):
        is_count = _is_count(tokens, at, guess)
        if (is_count or isinstance(token, Kind)) and groups[-1].tokens:
            groups.append(_Group())
        group = groups[-1]
        if is_count and isinstance(token, Rank):
            if group.count not in (None, 1):
                raise Ungrammatical
            group.count = int(token.name)
        elif isinstance(token, Kind):
            if group.kind and (group.kind, token) != (Kind.STRAIGHT, Kind.PAIRS):  # run of pairs
                raise Ungrammatical
            group.kind = token
        elif token == Mark.CARD:
            group.counts_cards = True
        else:
            group.tokens.append(token)
    return groups


def _is_count(tokens: list[Token], at: int, guess: _Guess) -> bool:
    number, before, rest = tokens[at], tokens[at - 1] if at else None, tokens[at + 1 :]
    if not (isinstance(number, Rank) and number.is_number):
        return False
    if number.name not in RANKS:
        return True
    if before == Kind.STRAIGHT:  # "straight of 3", alone or before three whole cards
        whole = [token for token in rest if isinstance(token, Rank) and token.suit]
        is_size = whole == rest and len(rest) in (0, int(number.name))
        return is_size or rest[0] in (Mark.CARD, Kind.PAIRS)
    if isinstance(before, Kind | Mark):
        return False
    match rest:
        case [Mark.CARD, *_]:
            return True
        case [Kind.PAIRS, *_]:  # but "4 5 6 đôi thông" ends with a rank
            return not (
                isinstance(before, Rank) and before.is_number and before.is_word == number.is_word
            )
        case [Kind.PAIR, *cards]:
            return at == 0 and (number.is_word or bool(cards))
        case [Rank() as rank, *_] | [Suits("sc" | "dh"), Rank() as rank, *_]:
            return int(number.name) <= 4 and (rank.is_plural or guess(number, rank))
    return False


def _reading(groups: list[_Group], plural_copies: int) -> Reading:
    label = None if groups[-1].tokens else groups.pop()
    if label and len(groups) == 1 and not (groups[0].count or groups[0].kind):
        label.tokens, groups, label = groups[0].tokens, [label], None  # "456 three pairs"
    parts = [_read_group(group, plural_copies) for group in groups]
    cards = sorted((c for part in parts for c in part.cards), key=lambda c: RANKS.index(c.rank))
    if len(cards) > HAND_SIZE:
        raise Ungrammatical
    if label:
        kind, size = _heading(label)
        if kind is None:
            raise Ungrammatical
        return Reading(tuple(cards), kind, size)
    kind = parts[0].kind if len(parts) == 1 else None
    return Reading(tuple(cards), kind, sum(part.size or len(part.cards) for part in parts))


def _heading(group: _Group) -> tuple[Kind | None, int | None]:
    """The kind that a group's heading names, and its number of cards, where it says them."""
    if group.count is None or (group.kind and group.count == 1):  # "một đôi"
        return group.kind, None
    if group.kind in (Kind.PAIR, Kind.PAIRS):
        return Kind.PAIRS, 2 * group.count
    return group.kind, group.count


def _read_group(group: _Group, plural_copies: int) -> Reading:
    kind, size = _heading(group)
    ranks = [token for token in group.tokens if isinstance(token, Rank)]
    several = len({rank.name for rank in ranks}) > 1
    if kind:
        copies = _COPIES.get(kind, 1)
    elif size and not several:
        copies = size
    elif size and not group.counts_cards:
        raise Ungrammatical
    else:
        copies = plural_copies if _is_plural(group.tokens) else 1
    cards = wanted_cards(group.tokens, copies)
    if kind == Kind.PAIR and several:  # "đôi 4 5 6"
        kind = Kind.PAIRS
    return Reading(tuple(cards), kind, size or (copies if kind and not several else None))


def _is_plural(tokens: list[Token]) -> bool:
    match tokens:
        case [Suits("sc" | "dh"), Rank(ends_in_s=True) as rank] if rank.name != "A":  # "red 7s"
            return True
    return any(isinstance(token, Rank) and token.is_plural for token in tokens)


def _is_combination(reading: Reading) -> bool:
    """Whether some choice of suits would make the reading a combination of its size."""
    copies = Counter(RANKS.index(card.rank) for card in reading.cards)
    shape = sum((1 << min(count, 4)) - 1 << 4 * rank for rank, count in copies.items())
    sizes_agree = not reading.cards or reading.size in (None, len(reading.cards))
    return sizes_agree and kind_of(shape) != INVALID
