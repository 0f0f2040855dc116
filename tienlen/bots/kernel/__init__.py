"""The compiled fast path for training, search and the arena. Importing it loads Numba.

It has no rules of its own: compiled code calls the plain functions of the modules named here.
"""

from tienlen.bots import (
    biases,
    candidates,
    features,
    heuristics,
    planner,
    position,
    threats,
    yardsticks,
)
from tienlen.bots.kernel.compiler import share, substitute
from tienlen.bots.kernel.deals import duplicate_results
from tienlen.bots.kernel.integers import add_bit_methods
from tienlen.bots.kernel.policy import new_scratch
from tienlen.bots.kernel.worlds import UNDEALT, Evidence, new_walk, try_moves
from tienlen.core import bits, combinations, movegen, prices, scoring, state, turns

__all__ = ["UNDEALT", "Evidence", "duplicate_results", "new_scratch", "new_walk", "try_moves"]

add_bit_methods()
substitute(planner.hand_cost, planner.compiled_hand_cost)
share(bits, combinations, movegen, prices, scoring, state, turns)
share(candidates, features, heuristics, biases, planner, position, threats, yardsticks)
