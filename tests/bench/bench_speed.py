"""Random playouts against two peers that play a sister game, and the arena on two cores."""

import random
import time
from importlib.util import find_spec

import numpy as np

from tests.bench.measure import paired, report
from tienlen import Deal
from tienlen.bots.kernel.playout import new_position, random_playouts
from tienlen.core.movegen import MAX_MOVES
from tienlen.core.state import STATE_SIZE
from tienlen.lab.arena import arena

rng = random.Random(1)


def deals(count):
    return [Deal.from_seed(rng.random()) for _ in range(count)]


def kernel_rate():
    starts = np.tile([deal._state for deal in deals(1000)], (60, 1))
    s, moves = new_position()[:STATE_SIZE], np.zeros(MAX_MOVES, np.int64)
    started = time.process_time()
    made = random_playouts(starts, s, moves, rng.getrandbits(60))
    return made / (time.process_time() - started)


def python_rate():
    made, playing = 0, deals(1500)
    started = time.process_time()
    for deal in playing:
        while not deal.is_over:
            deal.apply(rng.choice(deal.legal_moves()))
            made += 1
    return made / (time.process_time() - started)


def open_spiel_rate():
    import pyspiel

    game, states = pyspiel.load_game("dou_dizhu"), []
    while len(states) < 2000:
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        state.apply_action(state.legal_actions()[-1])  # the highest bid ends the bidding
        states.append(state)
    made, started = 0, time.process_time()
    for state in states:
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
            made += 1
    return made / (time.process_time() - started)


def rlcard_rate():
    import rlcard

    env, made, spent = rlcard.make("doudizhu", config={"seed": rng.getrandbits(30)}), 0, 0.0
    for _ in range(60):
        state, _ = env.reset()
        started = time.process_time()
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            made += 1
        spent += time.process_time() - started
    return made / spent


def arena_rate(jobs):
    started, count = time.perf_counter(), 30_000
    arena("hard", "medium", deals=count, seed="speed", jobs=jobs)
    return count / (time.perf_counter() - started)


def compare(name, ours, peer, module, theirs):
    ours()  # compiles, or fills the caches
    if find_spec(module) is None:
        report(name, [ours() for _ in range(7)], "moves/s")
        print(f'  {peer} is not installed: pip install ".[bench]"')
        return
    mine, others, ratios = paired(ours, theirs)
    report(name, mine, "moves/s")
    report(peer, others, "moves/s")
    report("ratio", ratios, "×", "15×")


def main():
    print("Card-play moves a second, at random. The peers play Dou Dizhu, a sister game.")
    compare("the kernel, one core", kernel_rate, "OpenSpiel", "pyspiel", open_spiel_rate)
    compare("tienlen.Deal", python_rate, "RLCard", "rlcard", rlcard_rate)
    arena("hard", "medium", deals=200)
    two, one, ratios = paired(lambda: arena_rate(2), lambda: arena_rate(1), rounds=10)
    report("the arena, --jobs 1", one, "deals/s")
    report("the arena, --jobs 2", two, "deals/s")
    report("ratio", ratios, "×", "1.8×")


if __name__ == "__main__":
    main()
