"""Fuzzes a program's replies: `python -m tests.fuzz.fuzz_replies -max_total_time=60`."""

from tests.fuzz.harness import fuzz, instrument
from tienlen import Deal
from tienlen.bots.answers import BadAnswer
from tienlen.bots.program import read_reply

SAMPLES = [b'["3s", "4h", "5d"]\n', b"[]\r\n", b'["\\u001b", 1]', b'["\\ud800"]', b"[" * 2000]
WORDS = ['"3s"', '"10h"', '"pass"', "null", "\\u", "♠"]
VIEW = Deal.from_seed(42).view(0)


def check(data):
    """Any line is a legal move, or is refused in one printable line."""
    try:
        assert read_reply(data, VIEW) in VIEW.legal_moves()
    except BadAnswer as fault:
        assert str(fault).isprintable()


if __name__ == "__main__":
    instrument("tienlen.")
    fuzz(check, SAMPLES, WORDS)
