"""`medium`: plans its hand, and scores each move by a player's rules of thumb."""

from __future__ import annotations

from tienlen.bots.base import Scores, ScoringBot
from tienlen.bots.planner import PLAY, Stack, bomb_worth, hand_cost
from tienlen.bots.position import (
    STANDARD_STAKE,
    fewest_cards,
    opponents,
    own_moves,
    risks_feeding,
    stake,
    top_rank,
    unseen_cards,
)
from tienlen.core.bits import HAND_SIZE, TWOS
from tienlen.core.combinations import is_chop, is_priced, rivals
from tienlen.core.liability import holds_back
from tienlen.core.movegen import Moves
from tienlen.core.prices import twos_price
from tienlen.core.state import (
    ENDS_AT_FIRST_OUT,
    HAND,
    LIABILITY,
    NO_LAST_TWO,
    PLAYED,
    RULES,
    TABLE,
    TURN,
    State,
)

_GOES_OUT = 3000
_CHOPS = 2000
_FIRST_CARD = 300  # for any play, when the seat may soon be frozen
_FEEDS = 60  # against a led single, for each rank under the highest, if someone holds one card
_BLOCKS = 20  # for each rank of an answering single, if someone holds one card
_LIABLE = 150  # against a move that may make the seat pay for the table

# Points for a lead. These and the next were fitted in play, and then rounded.
_LEAD_SIZE = 3  # for each card
_LEAD_RANK = 23  # against, for each rank of its lowest card
_LEAD_BROKEN = 105  # against, for each play that it adds to the plan
_LEAD_BOMB = 200  # against spoiling a bomb
_LEAD_FITS = 50  # against a play that may let an opponent out
_LEAD_KEEPS_LEAD = 370  # for a play that cannot be topped, before the last one
_LEAD_TWO_DANGER = 2  # for each unit of pressure on the 2s

# Points for an answer. The pass scores nothing.
_ANSWER = 110
_ANSWER_SIZE = 4
_ANSWER_RANK = 2
_ANSWER_BROKEN = 52
_ANSWER_BOMB = 170
_ANSWER_ODDS = 5  # for the low singles and pairs that it gets rid of
_ANSWER_DANGER = 15  # for each card under seven in the smallest hand
_ANSWER_HEADS_UP = 35  # when the next player to go out ends the deal
_ANSWER_TWO = 40  # against spending a 2
_ANSWER_TWO_SAVED = 55  # against, for each play that the 2 could still win the lead for
_ANSWER_TWO_DANGER = 2
_ANSWER_TWO_OR_PASS = 35  # for each unit of pressure, but only to outdo the pass


class MediumBot(ScoringBot):
    needs_memory = False

    def _rate(self, s: State, moves: Moves, scores: Scores) -> int:
        return rate_medium(s, moves, scores, {})


def rate_medium(s: State, moves: Moves, scores: Scores, stack: Stack) -> int:
    hand = s[HAND + s[TURN]]
    n = own_moves(s, False, moves)
    scores[n - 1] = 0  # the pass, if there is one
    if n == 1:
        return n
    # The 2s are planned apart, because splitting them loses nothing: each can win a round.
    cost, bombs = hand_cost(hand & ~TWOS, s[RULES], stack), bomb_worth(hand, s[RULES])
    nearest, may_chop = fewest_cards(s, opponents(s)), is_priced(s[TABLE])
    for i in range(n):
        cards = moves[i]
        if cards == hand:
            scores[i] = _GOES_OUT
        elif may_chop and is_chop(cards, s[TABLE]):
            scores[i] = _CHOPS - cards.bit_count() - top_rank(cards)
        elif cards:
            left = hand_cost(hand & ~cards & ~TWOS, s[RULES], stack)
            spoils_bomb = bombs > 0 and nearest > 2 and bomb_worth(hand ^ cards, s[RULES]) < bombs
            if s[TABLE]:
                scores[i] = _answer(s, cards, cost, left, spoils_bomb, nearest)
            else:
                scores[i] = _lead(s, cards, cost, left, spoils_bomb, nearest)
        if s[RULES] & LIABILITY and (risks_feeding(s, cards) or holds_back(s, cards)):
            scores[i] -= _LIABLE
    return n


def _lead(s: State, cards: int, cost: int, left: int, spoils_bomb: bool, nearest: int) -> int:
    """`cost` and `left` are the `hand_cost` before and after, and `nearest` the smallest hand."""
    size, plays_left = cards.bit_count(), left // PLAY
    score = _LEAD_SIZE * size - _LEAD_RANK * top_rank(cards & -cards)
    if cards & TWOS:
        score += _LEAD_TWO_DANGER * _pressure_on_twos(s, cards, nearest)
    else:
        score -= _LEAD_BROKEN * (plays_left + 1 - cost // PLAY)
    if spoils_bomb and plays_left > 1:
        score -= _LEAD_BOMB
    if plays_left <= 1 and not rivals(cards, unseen_cards(s), HAND_SIZE, s[RULES]):
        score += _LEAD_KEEPS_LEAD
    if size == nearest == 1:
        score -= _FEEDS * (top_rank(s[HAND + s[TURN]]) - top_rank(cards))
    if size == nearest <= 2:
        score -= _LEAD_FITS  # it may let that player out
    return score


def _answer(s: State, cards: int, cost: int, left: int, spoils_bomb: bool, nearest: int) -> int:
    hand, plays_left = s[HAND + s[TURN]], left // PLAY
    pressure = _pressure_on_twos(s, cards, nearest) if cards & TWOS else 0
    score = _ANSWER + _ANSWER_SIZE * cards.bit_count() - _ANSWER_RANK * top_rank(cards)
    score += _ANSWER_ODDS * (cost % PLAY - left % PLAY) + _ANSWER_DANGER * max(7 - nearest, 0)
    if cards & TWOS:
        other_twos = (hand & ~cards & TWOS).bit_count()
        unaided = max(plays_left - 1 - other_twos, 0) if nearest > 1 else 0
        score -= _ANSWER_TWO + _ANSWER_TWO_SAVED * min(unaided, 4)
        score += _ANSWER_TWO_DANGER * pressure
    else:
        score -= _ANSWER_BROKEN * (plays_left + 1 - cost // PLAY)
    if spoils_bomb:
        score -= _ANSWER_BOMB
    if opponents(s).bit_count() == 1 or s[RULES] & ENDS_AT_FIRST_OUT:
        score += _ANSWER_HEADS_UP
    if nearest == cards.bit_count() == 1:
        score += _BLOCKS * top_rank(cards)
    if not s[PLAYED + s[TURN]] and nearest <= 7:
        score += _FIRST_CARD
    if cards & TWOS and (nearest <= 3 or score + _ANSWER_TWO_OR_PASS * pressure > 0):
        return max(score, 1)  # better than a pass, though a cheaper answer may be better still
    return score


def _pressure_on_twos(s: State, cards: int, nearest: int) -> int:
    """Grows as an opponent nears the end, and with the price of being caught with these 2s."""
    price = min(twos_price(s, cards) * STANDARD_STAKE // stake(s), 200)
    barred = 2 if s[RULES] & NO_LAST_TWO else 0
    return max(8 + barred - nearest, 0) * (price + 20) // 32
