"""Means and ratios with 95% intervals, for the benchmarks."""

import math
import statistics

# Student's t at 97.5%, by degrees of freedom. A count between two rows takes the wider one.
STUDENT = {1: 12.71, 2: 4.30, 3: 3.18, 4: 2.78, 5: 2.57, 6: 2.45, 7: 2.36, 9: 2.26, 14: 2.14}
STUDENT |= {19: 2.09, 29: 2.05, 60: 2.00, 500: 1.97}


def interval(samples):
    """The mean, and the half-width of its 95% interval."""
    t = STUDENT[max(freedom for freedom in STUDENT if freedom < len(samples))]
    return statistics.fmean(samples), t * statistics.stdev(samples) / math.sqrt(len(samples))


def paired(ours, theirs, rounds=7):
    """Calls two measurements in turn, so that drift hits both. Returns each and the ratios."""
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    return [a for a, _ in pairs], [b for _, b in pairs], [a / b for a, b in pairs]


def report(label, samples, unit="", target=""):
    mean, half = interval(samples)
    digits = 0 if abs(mean) >= 1000 else 2
    figure = f"{mean:,.{digits}f} ± {half:,.{digits}f} {unit}"
    print(f"  {label:<52} {figure:<30} {target and f'target: {target}'}".rstrip(), flush=True)
