"""Determinisation: deals the cards that a seat cannot see, to fit all that it has seen."""

from __future__ import annotations

from typing import Any, Protocol

from tienlen.arguments import wrong_type
from tienlen.cards import mask_of
from tienlen.core.bits import DECK
from tienlen.core.combinations import strands_twos
from tienlen.deal import Deal, start_deal
from tienlen.deal_setup import Setup
from tienlen.move import move_mask
from tienlen.view import View, knows_hand, played_by_seat

# The real hands always fit, but a script with unknown hands may describe no real game.
_ATTEMPTS = 100_000


class Shuffler(Protocol):
    def shuffle(self, items: Any, /) -> None: ...


def hidden_cards(view: View) -> int:
    """The cards that the other seats may hold."""
    hand = mask_of(view.hand)
    unseen = DECK & ~hand & ~sum(played_by_seat(view))
    if view.lowest_opens and (view.history or view.seat == view.opener):
        # The opening showed the lowest card dealt, so any below it were left out.
        shown = move_mask(view.history[0][1]) if view.history else hand
        unseen &= -(shown & -shown)
    return unseen


def sample_deal(view: View, rng: Shuffler) -> Deal:
    if not hasattr(rng, "shuffle"):
        raise wrong_type(rng, "rng is a random.Random or a NumPy generator")
    if view.seat is not None and not knows_hand(view):
        raise ValueError(f"the hand of seat {view.seat} is not known")
    unseen = hidden_cards(view)
    pool = [1 << card for card in range(52) if unseen >> card & 1]
    played = played_by_seat(view)
    known = played.copy()
    if view.seat is not None:
        known[view.seat] |= mask_of(view.hand)
    opener = None if view.lowest_opens else view.opener
    coins = tuple(now - net for now, net in zip(view.coins, view.net, strict=True))
    for _ in range(_ATTEMPTS):
        rng.shuffle(pool)
        hands, dealt = known.copy(), 0
        for seat, count in enumerate(view.counts):
            if seat != view.seat:
                hands[seat] += sum(pool[dealt : dealt + count])
                dealt += count
        if "no-last-two" in view.rules and any(map(strands_twos, hands, played)):
            continue
        deal = start_deal(Setup(view.rules, tuple(hands), opener, coins, view.number))
        if view.turn is None and not view.history:
            if deal.places == view.places and deal.view(None).opener == view.opener:
                return deal
        elif deal.turn == view.opener:  # also rules out an instant win
            for _, move in view.history:
                deal.apply(move)
            return deal
    raise ValueError("no way to deal the hidden cards fits this view")
