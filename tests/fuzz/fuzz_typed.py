"""Fuzzes the grammar of typed plays: `python -m tests.fuzz.fuzz_typed -max_total_time=60`."""

from tests.fuzz.harness import fuzz, instrument
from tienlen import IllegalMove
from tienlen.script import read_script
from tienlen.wording.language import using_language
from tienlen_cli.parsing import BadLine
from tienlen_cli.parsing.moves import nearest_play, pointed_at, read_move
from tienlen_cli.parsing.vocabulary import WORDS

LINES = ["three 3s", "đôi 3, đôi 4, đôi 5", "3-5 of clubs", "10vd", "straight of 3: 3♠ 4♣ 5♦"]
SAMPLES = [line.encode() for line in [*LINES, "heo đen", "red", "3 - de -", "con 1"]]
HAND = "3s 3c 3d 4s 4c 5c 5d 10h Jd Qd As 2s 2h"
VIEW = read_script(f"seed 1\nopener 0\nhand 0: {HAND}\n").deal.view(0)


def check(data):
    """Any line is a legal play or a refusal, and points only at cards of the hand."""
    line = data.decode(errors="replace")
    with using_language("fr"):  # French has the most readings
        assert set(pointed_at(line, VIEW)) <= set(VIEW.hand)
        assert nearest_play(line, VIEW) in [None, *VIEW.legal_moves()]
        try:
            assert read_move(line, VIEW) in VIEW.legal_moves()
        except (IllegalMove, BadLine) as refusal:
            assert str(refusal)


if __name__ == "__main__":
    instrument("tienlen_cli.parsing")
    fuzz(check, SAMPLES, [f" {word} " for word in [*WORDS, "à", "đến", "7's", "11", "as"]])
