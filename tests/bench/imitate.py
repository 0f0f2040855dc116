"""Trains the search's model of a fallible player, and writes it over `tienlen/bots/fallible.npz`.

A small network learns to predict the moves of the opponents that are for tuning, under the same mix
of rules as `hard` trains on. Takes a number of rounds, and needs PyTorch.
"""

import sys

import numpy as np
import torch

from tests.bench.opponents import TUNING, draw_table, play_out
from tienlen.bots.candidates import MAX_CANDIDATES, distinct_moves
from tienlen.bots.features import MAX_MOVE_FACTS, MAX_VIEW_FACTS, move_facts, view_facts
from tienlen.bots.kernel.compiler import entry_point
from tienlen.bots.kernel.playout import begin, new_position, step
from tienlen.bots.kernel.policy import new_scratch
from tienlen.bots.network import SHAPES, save_weights
from tienlen.bots.planner import hand_cost
from tienlen.bots.search import FALLIBLE_WEIGHTS
from tienlen.core.bits import rank_counts
from tienlen.core.state import HAND, NOBODY, RULES, TURN
from tienlen.lab.training.model import Policy
from tienlen.lab.training.variants import draw_rules
from tienlen.rules import rules_row

DEALS_A_ROUND = 1000
CHOICES_A_STEP = 1024
LEARNING_RATE = 4e-3


def main(rounds=40):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    rng, policy = np.random.default_rng(0), Policy(SHAPES["small"])
    optimiser = torch.optim.Adam(policy.parameters(), betas=(0.9, 0.99), fused=True)
    for done in range(rounds):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - done / rounds)
        choices, losses = new_choices(rng), []
        order = rng.permutation(len(choices[0]))
        for rows in np.array_split(order, len(order) // CHOICES_A_STEP):
            loss = surprise(policy, rows, *choices)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            policy.keep_in_range()
            losses.append(loss.item())
        print(f"round {done + 1} of {rounds}: {np.mean(losses):.3f} nats a choice", flush=True)
    save_weights(policy.rounded(), FALLIBLE_WEIGHTS)


def new_choices(rng):
    """The real choices of some new deals: as `_describe` fills them."""
    starts = []
    for rules in [draw_rules(rng) for _ in range(DEALS_A_ROUND // 5)] * 5:
        s = new_position(rules_row(rules)).tolist()
        hands = (1 << rng.permutation(52)).reshape(4, 13).sum(axis=1).tolist()
        s[HAND : HAND + rules.seats] = hands[: rules.seats]
        begin(s, int(rng.integers(NOBODY, rules.seats)))
        starts.append(s)
    seeds = rng.integers(1 << 60, size=len(starts))
    _, played = play_out(starts, [draw_table(TUNING, seed) for seed in seeds], seeds)
    most = int((played >= 0).sum())
    views, first = np.zeros((most, MAX_VIEW_FACTS), np.int16), np.zeros(most + 1, np.int64)
    moves = np.zeros((most * 6, MAX_MOVE_FACTS), np.int16)
    matches = np.zeros(len(moves), np.float32)
    count = _describe(np.array(starts), played, new_scratch(), views, first, moves, matches)
    return views[:count], first, moves, matches


def surprise(policy, rows, views, first, moves, matches):
    """The mean of minus the log of the chance that the network gives to the ranks played."""
    sizes = first[rows + 1] - first[rows]
    starts = np.cumsum(sizes) - sizes
    choice = np.repeat(np.arange(len(rows)), sizes)
    candidates = np.arange(len(choice)) + (first[rows] - starts)[choice]
    logits = policy(views[rows], moves[candidates], torch.from_numpy(choice))
    best = np.maximum.reduceat(logits.detach().numpy(), starts)
    odds = (logits - torch.from_numpy(best[choice])).exp()
    every, right = (
        torch.zeros(len(rows)).index_add(0, torch.from_numpy(choice), part)
        for part in (odds, odds * torch.from_numpy(matches[candidates]))
    )
    return -(right / every + 1e-9).log().mean()


@entry_point
def _describe(starts, played, scratch, views, first, moves, matches):
    """Fills a row of `views` for each choice, and from `first[choice]` on a row for each candidate.

    `matches` is 1 for the candidates that have the ranks played. Returns the number of choices.
    """
    count = 0
    for row in range(len(starts)):
        s = starts[row]
        for cards in played[row]:
            if cards < 0 or first[count] + MAX_CANDIDATES > len(moves):
                break
            n = distinct_moves(s, scratch.moves)
            if n > 1:
                views[count, view_facts(s, views[count], scratch.stack)] = -1
                cost = hand_cost(s[HAND + s[TURN]], s[RULES], scratch.stack)
                for i in range(n):
                    at, candidate = first[count] + i, scratch.moves[i]
                    moves[at, move_facts(s, candidate, cost, moves[at], scratch.stack)] = -1
                    matches[at] = rank_counts(candidate) == rank_counts(cards)
                first[count + 1] = first[count] + n
                count += 1
            step(s, cards)
    return count


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
