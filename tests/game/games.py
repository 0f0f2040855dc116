"""Deals for the tests: arranged by hand, or drawn so that rare things happen often."""

import json

from tests.game.reference import DECK, ORDER
from tests.support import ROOT
from tienlen import Deal, Rules
from tienlen.deal_setup import Setup
from tienlen.events import as_json
from tienlen.match import MatchLog
from tienlen.notation import format_cards, parse_cards
from tienlen.shuffle import deal_hands

CASES = sorted((ROOT / "tests" / "cases").glob("*.txt"))


def run(suit):
    """Twelve cards that go down in one play."""
    return " ".join(rank + suit for rank in [*"3456789", "10", *"JQKA"])


# Each seat holds one suit, so it goes out in two plays and is left with one 2.
SUITED = [f"{run(suit)} 2{suit}" for suit in "scdh"]


def filled(*hands, rules="standard"):
    """Whole hands that hold these cards."""
    given = [parse_cards(hand) for hand in hands] + [0] * (Rules(rules).seats - len(hands))
    return [format_cards(hand) for hand in deal_hands("tests", 1, given)]


def arranged(*hands, moves="", opener=0, rules=""):
    """A deal that is played whatever its hands hold, after moves that `/` separates."""
    deal = Deal(filled(*hands, rules=rules), opener, f"no-instant-wins {rules}")
    play(deal, moves)
    return deal


def play(deal, moves):
    """Returns the last move's events."""
    events = []
    for move in filter(str.strip, moves.split("/")):
        events = deal.apply(move)
    return events


def plain(events):
    return json.loads(json.dumps([as_json(event) for event in events]))


def payments(events):
    return [(e.payer, e.payee, e.coins, e.reason) for e in events if e.type == "payment"]


def lumpy_hands(rng, seats):
    """From a badly shuffled deck, which gives bombs and instant wins far more often."""
    lump = rng.choice([1, 2, 2, 4, 6, 8])
    blur = rng.choice([0, 3, 6])
    deck = sorted(DECK[:48], key=lambda card: ORDER[card] + rng.uniform(0, blur))
    lumps = [deck[at : at + lump] for at in range(0, 48, lump)] + [[two] for two in DECK[48:]]
    rng.shuffle(lumps)
    deck = [card for cards in lumps for card in cards]
    return [deck[13 * seat : 13 * seat + 13] for seat in range(seats)]


def random_match(rng, rules, deals=3):
    """Some seats are shy, so as to be frozen, and some deals are abandoned."""
    match = MatchLog(rng.getrandbits(32), rules)
    for _ in range(deals):
        number, opener, coins = match.following()
        if number == 1:
            coins = tuple(rng.choice([10, 20, 30, 1000]) for _ in coins)
        hands = tuple(map(parse_cards, lumpy_hands(rng, rules.seats)))
        match.start(Setup(rules, hands, opener, coins, number))
        shyness = [rng.choice([0, 0, 0.3, 1]) for _ in hands]
        deal = match.deal
        while not deal.is_over and rng.random() > 0.003:
            deal.apply(_lively_move(rng, deal, shyness[deal.turn]))
        match.abandon()
    return match


def _lively_move(rng, deal, shyness):
    moves = deal.legal_moves()
    if not moves[-1].cards and rng.random() < shyness:
        return moves[-1]
    loud = [
        move
        for move in moves
        if move.kind in ("quad", "pairs") or any(card.rank == "2" for card in move.cards)
    ]
    return rng.choice(loud if loud and rng.random() < 0.6 else moves)


def gapless_shapes(cards=13):
    """Counts of each rank from 3 up, with no rank missing.

    Closing a gap between ranks loses no move, nor does moving 2s down next to the rest, and an
    answer is one of the leads, or the pass. So the hand with the most moves is among these.
    """
    if cards == 0:
        yield ()
    for first in range(1, min(cards, 4) + 1):
        yield from ((first, *rest) for rest in gapless_shapes(cards - first))


def hand_of_shape(counts):
    return sum(2**count - 1 << 4 * rank for rank, count in enumerate(counts))
