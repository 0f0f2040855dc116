"""Numbers as the reader's language writes them. The formats come from Babel."""

from __future__ import annotations

from tienlen.wording.language import spoken


def amount(number: float, decimals: int = 0) -> str:
    """Such as `1,020` in English and `1.020` in Vietnamese."""
    return _format(round(number, decimals) or 0, "#,##0." + "0" * decimals)


def signed(number: float, decimals: int = 0) -> str:
    """A gain with its plus, or a loss with its minus. Zero has no sign."""
    return ("+" if round(number, decimals) > 0 else "") + amount(number, decimals)


def percent(share: float) -> str:
    from babel.numbers import format_percent

    return format_percent(share, locale=spoken())


def _format(number: float, pattern: str) -> str:
    from babel.numbers import format_decimal  # only commands that print figures pay for it

    return format_decimal(number, pattern.rstrip("."), spoken())
