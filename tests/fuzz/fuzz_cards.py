"""Fuzzes the card parser: `python -m tests.fuzz.fuzz_cards -max_total_time=60`."""

from tests.fuzz.harness import fuzz, instrument
from tienlen import Deal, IllegalMove, Move
from tienlen.cards import cards_of, with_symbols
from tienlen.notation import format_cards, parse_cards

SAMPLES = [text.encode() for text in ("3s 4h 5d", "10♥,♠3;Td", "pass", "3s3♠", "3❤\ufe0f\xa0K♧")]
WORDS = [*"♠♣♦♥♤♧♢♡❤\ufe0f\xa0İ\u212a", "10", "pass"]
DEAL = Deal.from_seed(42)


def check(data):
    """Any text is cards that read back the same, or is refused in one printable line."""
    text = data.decode(errors="surrogateescape")
    try:
        cards = parse_cards(text)
        assert (
            parse_cards(format_cards(cards)) == cards == parse_cards(with_symbols(cards_of(cards)))
        )
    except IllegalMove as refusal:
        assert str(refusal).isprintable()
    deal = DEAL.copy()
    try:
        deal.apply(text)
    except IllegalMove as refusal:
        assert str(refusal).isprintable() and deal.view(0) == DEAL.view(0)
    else:
        assert Move(text) in DEAL.legal_moves()


if __name__ == "__main__":
    instrument("tienlen.")
    fuzz(check, SAMPLES, WORDS)
