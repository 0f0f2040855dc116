"""Builds the positions that the bots are tested in."""

import random

from tienlen import Deal, make_bot
from tienlen.cards import ALL_CARDS
from tienlen.notation import parse_cards
from tienlen.shuffle import deal_hands


def dealt(*hands, opener=0, rules="no-instant-wins", moves=(), seed="positions"):
    """A deal whose hands hold the cards named, after the moves given."""
    seats = Deal.from_seed(0, rules=rules).rules.seats
    given = [parse_cards(hand) for hand in hands] + [0] * (seats - len(hands))
    masks = deal_hands(seed, 1, given)
    whole = [[card for at, card in enumerate(ALL_CARDS) if mask >> at & 1] for mask in masks]
    deal = Deal(whole, opener, rules)
    for move in moves:
        deal.apply(move)
    return deal


def after(seed, moves):
    """The seed's first deal after these moves, which commas separate."""
    deal = Deal.from_seed(seed)
    for move in moves.split(","):
        deal.apply(move.strip())
    return deal


def choice(name, deal):
    return str(make_bot(name).choose(deal.view(deal.turn)))


def views(count, rules="standard", level="medium", seed="views"):
    """Each turn of some deals, played partly at random so that odd positions come up too."""
    rng, bot = random.Random(7), make_bot(level)
    for number in range(1, count + 1):
        deal = Deal.from_seed(seed, number, rules=rules)
        while not deal.is_over:
            view = deal.view(deal.turn)
            yield view
            deal.apply(rng.choice(view.legal_moves()) if rng.random() < 0.2 else bot.choose(view))


def seat_one_on_a_last_card(hand):
    """Seat 0 leads, with `hand`, and seat 1 holds only 10d."""
    assert len(hand.split()) == 12
    run = "3c 4c 5c 6c 7c 8c 9c 10c Jc Qc Kc"
    moves = [run, "pass", "4d", "2h", "pass"]
    return dealt(f"{hand} 2h", f"{run} 4d 10d", opener=1, rules="two-players", moves=moves)
