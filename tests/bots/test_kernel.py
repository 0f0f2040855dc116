"""The compiled kernel against plain Python."""

import random

import numpy as np
import pytest

from tests.support import every_mix
from tienlen import Deal, Rules
from tienlen.bots import COMPILED_BOTS
from tienlen.bots.kernel.playout import random_playouts
from tienlen.bots.position import mix
from tienlen.core.movegen import MAX_MOVES
from tienlen.core.state import STATE_SIZE
from tienlen.events import Reason
from tienlen.lab.duplicate import Contest, play_in_kernel, play_in_python

BOMBS = [
    "3s 3c 4s 4c 5s 5c 6s 6c 7s 9s Js 2s 2c",
    "7c 7d 8s 8c 9c 9d 10s 10c 3d 4d Qs As 2d",
    "Ks Kc Kd Kh Jc Jd 3h 4h 5d 6d 7h 8d 2h",
    "Qc Qd Qh Ac Ad Ah 5h 6h 8h 9h 10d 10h Jh",
]


def test_it_matches_deal_move_for_move_and_coin_for_coin_under_every_mix():
    rng, reasons = random.Random(1), set()
    s, moves = np.zeros(STATE_SIZE, np.int64), np.zeros(MAX_MOVES, np.int64)
    for rules in every_mix():
        deals = [Deal.from_seed("kernel", number, rules=rules) for number in range(1, 9)]
        deals += [Deal(BOMBS[: rules.seats], n % rules.seats, rules) for n in range(24)]
        for deal in deals:
            bits, ended = rng.getrandbits(60), np.array([deal._state])
            made = random_playouts(ended, s, moves, bits)
            # The same bits pick by place in the list, so any difference changes what follows.
            for number in range(1, made + 1):
                legal = deal.legal_moves()
                told = deal.apply(legal[(mix(bits, number) >> 31) * len(legal) >> 31])
                reasons |= {event.reason for event in told if event.type == "payment"}
            assert deal.is_over
            assert ended[0].tolist() == deal._state
    assert reasons == set(Reason) - {Reason.INSTANT_WIN}


@pytest.mark.slow
@pytest.mark.parametrize("bot", COMPILED_BOTS)
def test_compiled_bots_play_as_they_do_from_a_view(bot):
    for number, rules in enumerate(every_mix()):
        contest, numbers = (
            Contest(bot, ("hard",) * (rules.seats - 1), rules, "same"),
            range(3 * number + 1, 3 * number + 4),
        )
        compiled, plain = play_in_kernel(contest, numbers), play_in_python(contest, numbers)
        assert compiled.deals == plain.deals


@pytest.mark.parametrize("price", ["out-on-three-spades", "left-with-three-spades"])
def test_duplicate_deals_meet_the_prices_of_the_three_of_spades(price):
    contest = Contest("random", ("random",) * 3, Rules(f"count-cards {price}=5000"), "three")
    results = play_in_python(contest, range(1, 41)).deals
    assert any(abs(coins) > 4000 for result in results for coins in result.coins)
