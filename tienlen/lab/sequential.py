"""A 95% interval that stays valid however often it is looked at, so a run may stop on it.

This is the Gaussian mixture confidence sequence, with the variance estimated as it goes. The chance
that it ever leaves out the true mean is about 5%. The price is an interval about 1.6 times as wide
as the usual one.
"""

from __future__ import annotations

import math

ERROR_RATE = 0.05
FEWEST_SAMPLES = 100  # before that, the estimate of the variance is too poor
_TIGHTEST_AT = 1000  # samples
_MIXTURE = (-2 * math.log(ERROR_RATE) + math.log(1 - 2 * math.log(ERROR_RATE))) / _TIGHTEST_AT


class SequentialTest:
    """Tells when the mean of some samples is clearly above or below zero."""

    def __init__(self) -> None:
        self._count, self._mean, self._squares = 0, 0.0, 0.0

    def add(self, sample: float) -> None:
        self._count += 1
        step = sample - self._mean
        self._mean += step / self._count
        self._squares += step * (sample - self._mean)

    @property
    def half_width(self) -> float:
        count = self._count
        if count < FEWEST_SAMPLES:
            return math.inf
        spread = count * _MIXTURE + 1
        bound = 2 * spread / _MIXTURE * math.log(math.sqrt(spread) / ERROR_RATE)
        return math.sqrt(self._squares / (count - 1) * bound) / count

    @property
    def is_settled(self) -> bool:
        return abs(self._mean) > self.half_width
