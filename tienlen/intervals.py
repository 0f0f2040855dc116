"""95% intervals."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence

# Student's t at 97.5%, by degrees of freedom. A count between two entries takes the wider one.
_STUDENT = {1: 12.71, 2: 4.30, 3: 3.18, 4: 2.78, 5: 2.57, 6: 2.45, 7: 2.36, 9: 2.26, 14: 2.14}
_STUDENT |= {19: 2.09, 29: 2.05, 60: 2.00, 120: 1.98, 1000: 1.96}


def interval(samples: Sequence[float]) -> tuple[float, float]:
    """The mean, and the half-width of its interval: infinite for a single sample."""
    mean, n = statistics.fmean(samples), len(samples)
    if n == 1:
        return mean, math.inf
    variance = math.fsum((sample - mean) * (sample - mean) for sample in samples) / (n - 1)
    return mean, _STUDENT[max(at for at in _STUDENT if at < n)] * math.sqrt(variance / n)
