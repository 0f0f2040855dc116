"""What a player's reviews add up to: the coins that mistakes cost, and the commonest kinds."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from tienlen.bots.stakes import coin_spread
from tienlen.coach import BOT_LOSSES
from tienlen.findings import Review
from tienlen.rules import Rules
from tienlen.script import ScriptError, read_script
from tienlen.wording.coach import REASON_CODES
from tienlen.wording.labels import level_name
from tienlen.wording.language import tr, trn

RECENT_DEALS = 10


class Mistake(NamedTuple):
    move: int
    code: str
    loss: float


class Summary(NamedTuple):
    """What is worth keeping of a review."""

    mistakes: tuple[Mistake, ...]  # the costliest first
    script: str  # the deal, if it has mistakes to set as drills

    @property
    def scale(self) -> float:
        """How many of the deal's coins matter as much as one does under the standard rules."""
        return _scale_under(self.script.partition("\n\n")[0])

    @property
    def scaled_mistakes(self) -> list[Mistake]:
        """With their losses at the standard prices, so that any deals can be compared."""
        scale = self.scale if self.mistakes else 1
        return [mistake._replace(loss=mistake.loss / scale) for mistake in self.mistakes]


@lru_cache(maxsize=256)
def _scale_under(header: str) -> float:
    try:
        rules = read_script(header).rules
    except ScriptError:
        return 1.0
    return coin_spread(rules, with_three_spades=False) / coin_spread(Rules()) or 1.0


class MistakeKind(NamedTuple):
    code: str
    times: int
    coins: float


class Progress(NamedTuple):
    losses: list[float]  # by reviewed deal, in the order played, at the standard prices
    not_reviewed: int
    kinds: list[MistakeKind]  # the commonest first

    @property
    def window(self) -> int:
        """How many deals `trend` averages over, since a single deal's loss is erratic."""
        return min(math.ceil(len(self.losses) / 4), RECENT_DEALS)

    @property
    def trend(self) -> list[float]:
        """The moving average of the losses. There must be at least one."""
        ends = range(self.window, len(self.losses) + 1)
        return [fmean(self.losses[end - self.window : end]) for end in ends]


class LossRate(NamedTuple):
    coins: float  # lost to mistakes in an average deal
    name: str
    level: str = ""  # empty for the player


def loss_rates(losses: Sequence[float]) -> list[LossRate]:
    """The player and each bot, whoever loses least first."""
    rates = [LossRate(loss, level_name(level), level) for level, loss in BOT_LOSSES.items()]
    if losses:
        name = trn("You, over {count} deal", "You, over {count} deals", len(losses))
        rates.append(LossRate(fmean(losses), name))
    if len(losses) > RECENT_DEALS:
        name = tr("You, in the last {count}", count=RECENT_DEALS)
        rates.append(LossRate(fmean(losses[-RECENT_DEALS:]), name))
    return sorted(rates)


def summary_of(review: Review, script: str) -> Summary:
    mistakes = tuple(
        Mistake(verdict.number, verdict.reason.code, verdict.loss)
        for verdict in review.mistakes
        if verdict.reason
    )
    return Summary(mistakes, script if mistakes else "")


def progress_of(keys: Sequence[str], summaries: Mapping[str, Summary]) -> Progress:
    """`keys` holds the `deal_key` of each finished deal, in the order played."""
    reviewed = [summaries[key].scaled_mistakes for key in keys if key in summaries]
    mistakes = [m for deal in reviewed for m in deal if m.code in REASON_CODES]
    kinds = [
        MistakeKind(code, times, math.fsum(m.loss for m in mistakes if m.code == code))
        for code, times in Counter(mistake.code for mistake in mistakes).items()
    ]
    kinds.sort(key=lambda kind: (-kind.times, -kind.coins))
    losses = [math.fsum(mistake.loss for mistake in deal) for deal in reviewed]
    return Progress(losses, len(keys) - len(reviewed), kinds)
