"""Turns a list of ranks, ranges and suits, such as `3-5 of clubs`, into the cards that it names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from tienlen.cards import RANKS, SUITS
from tienlen_cli.parsing.vocabulary import Mark, Rank, Suits, Token


class Wanted(NamedTuple):
    """One card of a play: its rank, and the suits that it may have."""

    rank: str
    suits: str = SUITS


class Ungrammatical(Exception):
    """The tokens do not fit the grammar."""


def wanted_cards(tokens: Sequence[Token], copies: int) -> list[Wanted]:
    """The cards named, with each rank made up to `copies` cards."""
    tokens = _fill_ranges(tokens)
    ranks = [token.name for token in tokens if isinstance(token, Rank)]
    suit_words = [token.letters for token in tokens if isinstance(token, Suits)]
    if not set(ranks) <= set(RANKS):
        raise Ungrammatical
    if copies > 1 and len(set(ranks)) == len(ranks):  # "pair of 4s" names no spade
        tokens = list(map(_without_s, tokens))
    if isinstance(tokens[0], Suits):  # "red 2" is read as "2 red"
        tokens.reverse()

    cards: list[Wanted] = []
    listed: list[Rank] = []
    for is_rank, run in groupby(tokens, key=lambda token: isinstance(token, Rank)):
        if is_rank:
            listed = [token for token in run if isinstance(token, Rank)]
        else:
            cards += _with_suits(listed, [t.letters for t in run if isinstance(t, Suits)])
            listed = []
    cards += [Wanted(rank.name, rank.suit or SUITS) for rank in listed]

    # One colour covers every card, as in "đôi heo đỏ". A suit covers one card of each rank.
    colour = suit_words[0] if len(suit_words) == 1 and len(suit_words[0]) > 1 else SUITS
    for rank, count in Counter(card.rank for card in cards).items():
        cards += [Wanted(rank, colour)] * (copies - count)
    return cards


def _without_s(token: Token) -> Token:
    return replace(token, suit="") if isinstance(token, Rank) and token.ends_in_s else token


def _fill_ranges(tokens: Sequence[Token]) -> list[Token]:
    """`3-6` becomes 3 4 5 6, and `44-66` gains two 5s."""
    named = [token.name for token in tokens if isinstance(token, Rank)]
    filled: list[Token] = []
    seen = 0  # how many of the named ranks have been passed
    for token in tokens:
        if token != Mark.RANGE:
            filled.append(token)
            seen += isinstance(token, Rank)
            continue
        ends = named[seen - 1 : seen + 1] if seen else []
        if len(ends) < 2 or not set(ends) <= set(RANKS):
            raise Ungrammatical
        low, high = sorted(map(RANKS.index, ends))
        between = [Rank(name) for name in RANKS[low + 1 : high] if name not in named]
        # In "3 cơ - 6 rô", the ranks between take neither suit.
        is_suited = isinstance(filled[-1], Suits)
        filled += between * named.count(RANKS[low]) + [Suits(SUITS)] * bool(between and is_suited)
    return filled


def _with_suits(ranks: list[Rank], suits: list[str]) -> list[Wanted]:
    """The cards of some ranks and of the suit words that follow them."""
    if ranks and ranks[-1].name == "A":  # "as de cœur"
        ranks = [*ranks[:-1], replace(ranks[-1], suit="")] if ranks[-1].ends_in_s else ranks
    cards = [Wanted(rank.name, rank.suit) for rank in ranks if rank.suit]
    bare = [rank.name for rank in ranks if not rank.suit]
    if not bare:
        if suits != [card.suits for card in cards[-len(suits) :]]:
            raise Ungrammatical
        return cards  # "3♠ bích" only repeats the suit
    if len(suits) == 1 and (len(suits[0]) > 1 or len(set(bare)) == len(bare)):
        suits = suits * len(bare)  # "4 5 6 of clubs"
    elif len(set(bare)) == 1:
        bare = bare[:1] * max(len(bare), len(suits))  # "7 rô bích"
    elif len(suits) not in (1, len(bare)):
        raise Ungrammatical
    suits = [SUITS] * (len(bare) - len(suits)) + suits
    return cards + list(map(Wanted, bare, suits))
