"""Means and ratios with 95% intervals, for the benchmarks."""

from tienlen.intervals import interval


def paired(ours, theirs, rounds=7):
    """Calls two measurements in turn, so that drift hits both. Returns each and the ratios."""
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    return [a for a, _ in pairs], [b for _, b in pairs], [a / b for a, b in pairs]


def report(label, samples, unit="", target=""):
    mean, half = interval(samples)
    digits = 0 if abs(mean) >= 1000 else 2
    figure = f"{mean:,.{digits}f} ± {half:,.{digits}f} {unit}"
    print(f"  {label:<52} {figure:<30} {target and f'target: {target}'}".rstrip(), flush=True)
