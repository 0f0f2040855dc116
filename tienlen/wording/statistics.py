"""A player's statistics in words."""

from tienlen.statistics import MIXED, PEOPLE
from tienlen.wording.labels import level_name
from tienlen.wording.language import tr


def opponents_name(level: str) -> str:
    """As `level_name`, but it also names the two levels that only the statistics have."""
    return {MIXED: tr("mixed"), PEOPLE: tr("with people")}.get(level) or level_name(level)
