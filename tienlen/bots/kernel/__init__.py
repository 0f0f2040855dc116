"""The compiled fast path for training, search and the arena. Importing it loads Numba.

It has no rules of its own: compiled code calls the plain functions of the engine and the bots.
Other packages use only the names below.
"""

from tienlen.bots import planner
from tienlen.bots.kernel.compiler import substitute
from tienlen.bots.kernel.deals import duplicate_results
from tienlen.bots.kernel.intrinsics import add_bit_methods
from tienlen.bots.kernel.opponents import OpponentModel
from tienlen.bots.kernel.policy import new_scratch
from tienlen.bots.kernel.selfplay import (
    CRITIC_ROWS,
    Experience,
    fill_returns,
    gather_rows,
    new_experience,
    scatter_rows,
    self_play,
)
from tienlen.bots.kernel.worlds import PLAY_ON, UNDEALT, Evidence, new_walk, try_moves

__all__ = [
    "CRITIC_ROWS",
    "PLAY_ON",
    "UNDEALT",
    "Evidence",
    "Experience",
    "OpponentModel",
    "duplicate_results",
    "fill_returns",
    "gather_rows",
    "new_experience",
    "new_scratch",
    "new_walk",
    "scatter_rows",
    "self_play",
    "try_moves",
]

add_bit_methods()
substitute(planner.hand_cost, planner.compiled_hand_cost)
