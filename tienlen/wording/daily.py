"""A day's deals in words."""

from tienlen.wording.language import tr
from tienlen.wording.numbers import signed


def share_text(day: str, net: int, rank: int, finishers: int) -> str:
    """A line to send to friends. It gives no single deal's coins, as they may have yet to play."""
    facts = {"day": day, "coins": signed(net), "rank": rank, "count": finishers}
    return tr("Tiến lên, the deals of {day}: {coins} coins, number {rank} of {count}", **facts)
