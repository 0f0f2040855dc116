"""Fuzzes the script parser: `python -m tests.fuzz.fuzz_script -max_total_time=60`."""

from pathlib import Path

from tests.fuzz.harness import fuzz, instrument
from tienlen.rules import HOUSE_RULES
from tienlen.script import ScriptError, decode_script, read_script, write_record

TESTS = Path(__file__).parent.parent
SAMPLES = [
    *(case.read_bytes()[:900] for case in sorted(TESTS.glob("cases/*.txt"))),
    *(record.read_bytes() for record in sorted(TESTS.glob("game/record-v*.txt"))),
    'seed "a\\u00e9"\r\nnote a "b"\r\nseats a b c d:E\r\n3♠'.encode("utf-16"),
    b'seed 42\nnote a "b"\nseats a b c d\n3s\nnote k v\nseats e f g h\nredeal\ndeal',
]
WORDS = [
    *(f"\n{word} " for word in ("tienlen", "seed", "rules", "deal", "seats", "coins", "opener")),
    *(f"\n{word} " for word in ("hand 0:", "note", "redeal", "pass", "expect refused")),
    *HOUSE_RULES,
    *"♠\xa0\ufeff\u200b\u2028\x1aİẞ−٣²",
    *("\\ud800", "\\n", "lowest", "1000000000000000", " ?", "net "),
]


def check(data):
    """Any bytes are a script whose record reads back the same, or are refused in one line."""
    try:
        match = read_script(decode_script(data))
    except ScriptError as error:
        assert str(error).isprintable() and error.line >= 1
        return
    record = write_record(match)
    again = read_script(decode_script(record.encode()))
    assert write_record(again) == record
    assert (again.seed, again.notes) == (match.seed, match.notes)
    for entry, twin in zip(match.entries, again.entries, strict=True):
        assert (twin.events(), twin.notes) == (entry.events(), entry.notes)
        assert twin.seatings == entry.seatings


if __name__ == "__main__":
    instrument("tienlen.")
    fuzz(check, SAMPLES, WORDS)
