"""The facts that the network reads about house rules and prices. The standard game has none.

A price is read as a ratio: its share of the table's stake, against the share that it has in the
standard game. Multiplying every price by the same number therefore changes no fact.
"""

from __future__ import annotations

from tienlen.bots.hand_features import Facts
from tienlen.bots.planner import PLAY, bomb_worth
from tienlen.bots.position import (
    STANDARD_STAKE,
    fewest_cards,
    opponents,
    stake,
    three_spades_prize,
    unseen_cards,
)
from tienlen.core import state
from tienlen.core.bits import THREE_OF_SPADES, TWOS
from tienlen.core.combinations import is_chop
from tienlen.core.layout import Layout
from tienlen.core.prices import bombs_price, chop_price, is_charged, twos_price
from tienlen.core.state import (
    ENDS_AT_FIRST_OUT,
    HAND,
    NO_LAST_TWO,
    RULES,
    TABLE,
    TURN,
    State,
)
from tienlen.rules import STANDARD_ROW

# Each holds when any of its flags is set. The rarer instant wins change no choice, `follow-suit`
# has facts of its own, and `biases` sees to đền.
_RULE_FACTS = (
    state.TWO_PLAYERS,
    state.THREE_PLAYERS,
    state.LATE_CHOPS,
    state.CHAIN_REFUND,
    ENDS_AT_FIRST_OUT,
    state.NO_INSTANT_WINS,
    state.WINNER_TAKES_ALL,
    NO_LAST_TWO,
    state.LEFTOVERS_TO_THIRD,
    state.WEAK_QUAD,
)

# A price has a row for each time that it is doubled, and for each time that it is halved.
_DOUBLINGS = 4
_HALVINGS = 3
_PRICE_ROWS = _DOUBLINGS + _HALVINGS
_USUAL_THREE_SPADES = 4  # coins to compare with, because the standard price is nothing

_view = Layout()
_HOUSE_RULES = _view.block(len(_RULE_FACTS))
_PRICES = _view.block(state.PRICE_FROZEN_CARD * _PRICE_ROWS)
_OUT_ON_THREE = _view.block(2 * _PRICE_ROWS)  # with 3♠ unseen, then with it in hand
_LEFT_WITH_THREE = _view.block(_PRICE_ROWS)
RULE_VIEW_ROWS = _view.size

_move = Layout()
_SPENDS_TWOS = _move.block(4 * _PRICE_ROWS)  # by the risk of a chop and of being caught with them
_SPENDS_BOMB = _move.block(4 * _PRICE_ROWS)
_FORGOES_CHOP = _move.block(_PRICE_ROWS)
_CHOP_GAIN = _move.block(_PRICE_ROWS)
_FORGOES_THREE = _move.block(_PRICE_ROWS)
_LEAVES_ONLY_THREE = _move.block(_PRICE_ROWS)
_SHEDS_THREE = _move.block(_PRICE_ROWS)
_KEEPS_BARRED_TWOS = _move.block(4)
RULE_MOVE_ROWS = _move.size


def rule_view_facts(s: State, base: int, out: Facts, n: int) -> int:
    flags = s[RULES]
    for i in range(len(_RULE_FACTS)):
        if flags & _RULE_FACTS[i]:
            out[n] = base + _HOUSE_RULES + i
            n += 1
    if _has_standard_prices(s):
        return n
    for field in range(state.PRICE_BLACK_TWO, state.PRICE_FROZEN_CARD + 1):
        if field != state.PRICE_INSTANT_WIN and is_charged(field, flags):
            rows = base + _PRICES + (field - 1) * _PRICE_ROWS
            n = _price_facts(s, s[field], STANDARD_ROW[field], rows, out, n)
    holds_three = s[HAND + s[TURN]] & THREE_OF_SPADES
    if holds_three or unseen_cards(s) & THREE_OF_SPADES:
        rows = base + _OUT_ON_THREE + holds_three * _PRICE_ROWS
        n = _three_facts(s, three_spades_prize(s), rows, out, n)
    if holds_three:
        price = s[state.PRICE_LEFT_WITH_THREE_SPADES]
        n = _three_facts(s, price, base + _LEFT_WITH_THREE, out, n)
    return n


def rule_move_facts(
    s: State, cards: int, cost_left: int, may_be_chopped: bool, base: int, out: Facts, n: int
) -> int:
    """`cost_left` is the `hand_cost` of what the play leaves."""
    hand = s[HAND + s[TURN]]
    rest = hand ^ cards
    if s[RULES] & NO_LAST_TWO and rest & TWOS:
        out[n] = base + _KEEPS_BARRED_TWOS + min(cost_left // PLAY - 2, 3)
        n += 1
    if _has_standard_prices(s):
        return n
    risk = (2 * may_be_chopped + (fewest_cards(s, opponents(s)) <= 4)) * _PRICE_ROWS
    if cards & TWOS:
        price, usual = twos_price(s, cards), twos_price(STANDARD_ROW, cards)
        n = _price_facts(s, price, usual, base + _SPENDS_TWOS + risk, out, n)
    if bomb_worth(rest, s[RULES]) < bomb_worth(hand, s[RULES]):
        price, usual = bombs_price(s, hand), bomb_worth(hand, s[RULES])
        n = _price_facts(s, price, usual, base + _SPENDS_BOMB + risk, out, n)
        if is_chop(cards, s[TABLE]):
            price, usual = chop_price(s, s[TABLE]), chop_price(STANDARD_ROW, s[TABLE])
            n = _price_facts(s, price, usual, base + _CHOP_GAIN, out, n)
        elif unseen_cards(s) & TWOS:
            price, usual = twos_price(s, unseen_cards(s)), twos_price(STANDARD_ROW, unseen_cards(s))
            n = _price_facts(s, price, usual, base + _FORGOES_CHOP, out, n)
    if cards & THREE_OF_SPADES:
        n = _three_facts(s, three_spades_prize(s), base + _FORGOES_THREE, out, n)
        n = _three_facts(s, s[state.PRICE_LEFT_WITH_THREE_SPADES], base + _SHEDS_THREE, out, n)
    elif rest == THREE_OF_SPADES:
        n = _three_facts(s, three_spades_prize(s), base + _LEAVES_ONLY_THREE, out, n)
    return n


def _has_standard_prices(s: State) -> bool:
    for field in range(state.PRICE_BLACK_TWO, state.STARTING_COINS):
        if s[field] != STANDARD_ROW[field]:
            return False
    return True


def _three_facts(s: State, price: int, rows: int, out: Facts, n: int) -> int:
    if price * STANDARD_STAKE <= _USUAL_THREE_SPADES * stake(s):
        return n
    return _price_facts(s, price, _USUAL_THREE_SPADES, rows, out, n)


def _price_facts(s: State, price: int, usual: int, rows: int, out: Facts, n: int) -> int:
    """The first row holds from 1.5 times the usual share, the next from 3 times, and so on."""
    ours, standard = price * STANDARD_STAKE, usual * stake(s)
    for step in range(_DOUBLINGS):
        if 2 * ours >= 3 * standard << step:
            out[n] = rows + step
            n += 1
    for step in range(_HALVINGS):
        if 2 * standard >= 3 * ours << step:
            out[n] = rows + _DOUBLINGS + step
            n += 1
    return n
