"""`easy` and `medium`: bots that follow rules of thumb."""

from __future__ import annotations

from tienlen.bots.base import BuiltInBot, Candidate, Scores, ranked
from tienlen.bots.planner import PLAY, Stack, hand_cost
from tienlen.bots.position import fewest_cards, mix, opponents, own_moves, position_of, random_bits
from tienlen.core.bits import TWOS
from tienlen.core.combinations import STRAIGHT, is_chop, kind_of
from tienlen.core.movegen import Moves
from tienlen.core.prices import bombs_price
from tienlen.core.state import HAND, PLAYED, TABLE, TURN, State
from tienlen.view import View

GOES_OUT = 1000


class EasyBot(BuiltInBot):
    unit = "points"

    def _weigh(self, view: View) -> list[Candidate]:
        moves: Moves = {}
        scores: Scores = {}
        return ranked(moves, scores, rate_easy(position_of(view), self._seed, moves, scores))


class MediumBot(BuiltInBot):
    unit = "points"

    def _weigh(self, view: View) -> list[Candidate]:
        moves: Moves = {}
        scores: Scores = {}
        n = rate_medium(position_of(view, with_memory=False), moves, scores, {})
        return ranked(moves, scores, n)


def rate_easy(s: State, seed: int, moves: Moves, scores: Scores) -> int:
    """Plays low with no plan, often overlooks a run, and is slow to part with a 2."""
    hand, rng = s[HAND + s[TURN]], random_bits(s, seed)
    n = own_moves(s, False, moves)
    for i in range(n):
        cards = moves[i]
        if cards == hand:
            scores[i] = GOES_OUT
        elif not cards:
            scores[i] = 0
        elif not s[TABLE]:
            overlooked = kind_of(cards) >= STRAIGHT and mix(rng, 1) % 3 > 0
            scores[i] = (0 if overlooked else 3 * cards.bit_count()) - 8 * _rank(cards & -cards)
        elif cards & TWOS and hand.bit_count() > 5 and rng % 2 == 0:
            scores[i] = -1
        else:
            scores[i] = 60 - cards.bit_length()
    return n


def rate_medium(s: State, moves: Moves, scores: Scores, stack: Stack) -> int:
    hand = s[HAND + s[TURN]]
    n = own_moves(s, False, moves)
    scores[n - 1] = 0  # the pass, if there is one
    if n == 1:
        return n
    cost, nearest = hand_cost(hand, stack), fewest_cards(s, opponents(s))
    bombs = bombs_price(s, hand)
    for i in range(n):
        cards = moves[i]
        if cards == hand:
            scores[i] = GOES_OUT
        elif cards:
            left = hand_cost(hand ^ cards, stack)
            broken = left // PLAY + 1 - cost // PLAY  # plays lost by straying from the plan
            spoils_bomb = bombs > 0 and bombs_price(s, hand ^ cards) < bombs
            if s[TABLE]:
                scores[i] = _answer(s, cards, left // PLAY, broken, spoils_bomb, nearest)
            else:
                scores[i] = _lead(cards, left // PLAY, broken, spoils_bomb, nearest)
            scores[i] -= left % PLAY - cost % PLAY
    return n


def _lead(cards: int, plays_left: int, broken: int, spoils_bomb: bool, nearest: int) -> int:
    size = cards.bit_count()
    score = 100 - 30 * broken - 5 * _rank(cards & -cards) + size
    if spoils_bomb and plays_left > 1 and nearest > 2:
        score -= 60
    if cards & TWOS and (plays_left == 1 or nearest == 1):
        score += 45  # win the lead back, and do not get caught with it
    if size == nearest and size <= 2:
        score += 10 * _rank(cards) - 130  # lead something else, or block with the highest
    return score


def _answer(
    s: State, cards: int, plays_left: int, broken: int, spoils_bomb: bool, nearest: int
) -> int:
    if is_chop(cards, s[TABLE]):
        return 200 - cards.bit_count() - _rank(cards)
    if nearest <= 2:
        return 40 + cards.bit_length() - 16 * broken  # block with the highest
    score = 40 - 2 * _rank(cards) - 21 * broken - 60 * spoils_bomb
    if cards & TWOS and plays_left > 2 and nearest > 3:
        score -= 30  # save it to win the lead late
    if not s[PLAYED + s[TURN]] and nearest <= 7:
        score += 100  # get a card down before anyone goes out
    return score


def _rank(cards: int) -> int:
    """Of the highest card, from 0 for a 3."""
    return (cards.bit_length() - 1) >> 2
