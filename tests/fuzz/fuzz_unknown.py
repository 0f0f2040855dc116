"""Fuzzes unknown hands: `python -m tests.fuzz.fuzz_unknown -max_total_time=60`.

Text would seldom get past a few moves, so the bytes choose the rules, the hands and the moves.
"""

import random

from tests.fuzz.harness import fuzz, instrument
from tests.support import random_rules
from tienlen import Deal, IllegalMove
from tienlen.cards import ALL_CARDS, cards_of, mask_of
from tienlen.move import PASS, list_moves, move_mask
from tienlen.script import ScriptError, read_script, write_record

SAMPLES = [random.Random(seed).randbytes(20 + 15 * seed) for seed in range(12)]


def opening(data):
    """A script that deals, with some of its hands unknown or only partly known."""
    rng = random.Random(data)
    rules = random_rules(rng)
    lines = [f"rules {rules}", f"opener {rng.choice(['lowest', 0, 1])}"]
    for seat, hand in enumerate(Deal.from_seed(rng.random(), rules=rules).hands):
        seen = rng.choice([hand, hand[:2], (), ()])
        lines.append(f"hand {seat}: {' '.join(seen)} {'' if seen == hand else '?'}")
    return "\n".join(lines)


def some_move(deal, choice, spread):
    """Mostly a play that beats the table, from the seat's known cards and some others."""
    view = deal.view(deal.turn)
    gone = mask_of(card for _, move in view.history for card in move.cards)
    others = mask_of(random.Random(spread).sample(ALL_CARDS, 12)) & ~(gone if spread % 8 else 0)
    hand = mask_of(view.hand) | (others if len(view.hand) < view.counts[view.seat] else 0)
    hand = mask_of(cards_of(hand)[:14])
    moves = list_moves(hand, move_mask(view.table) if view.table else 0, 0, False)
    return moves[choice % len(moves)] if moves else PASS


def check(data):
    """Whatever is accepted shows no unseen card, reads back the same, and is a real game."""
    script = opening(data[:3])
    try:
        match = read_script(script)
    except ScriptError as error:
        assert "who holds the lowest card" in error.cause
        return
    deal, seen = match.deal, {card for hand in match.deal.hands for card in hand}
    for choice, spread in zip(data[3::2], data[4::2], strict=False):
        if deal.is_over:
            break
        before, move = deal.hands, some_move(deal, choice, spread)
        try:
            deal.apply(move)
            seen |= set(move.cards)
        except IllegalMove as refusal:
            assert deal.hands == before and str(refusal).isprintable()
    dealt = [card for hand in match.entry.events()[0].hands for card in hand]
    assert sorted(dealt) == sorted(seen) and sum(deal.net) == 0
    again = read_script(write_record(match, with_checks=True), seed=1)
    assert again.entry.events() == match.entry.events()
    try:
        again.fill_unknown_hands()
    except ValueError as error:
        assert "no way to deal" in str(error)
    assert again.deal.view(None) == deal.view(None)


if __name__ == "__main__":
    instrument("tienlen.")
    fuzz(check, SAMPLES, [])
