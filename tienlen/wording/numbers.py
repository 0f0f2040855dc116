"""Numbers as the reader's language writes them."""

from __future__ import annotations

from tienlen.wording.language import ENGLISH, current_language


def amount(number: float, decimals: int = 0) -> str:
    """Such as `1,020` in English and `1.020` in Vietnamese."""
    number = round(number, decimals) or 0  # not -0.0
    # Loading Babel's data would add a sixth to the first prompt's time.
    if current_language() == ENGLISH:
        return f"{number:,.{decimals}f}"
    from babel.numbers import format_decimal

    return format_decimal(number, ("#,##0." + "0" * decimals).rstrip("."), current_language())


def signed(number: float, decimals: int = 0) -> str:
    """A gain with its plus, or a loss with its minus. Zero has no sign."""
    return ("+" if round(number, decimals) > 0 else "") + amount(number, decimals)


def percent(share: float) -> str:
    from babel.numbers import format_percent

    return format_percent(share, locale=current_language())
