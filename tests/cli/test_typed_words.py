"""Plays typed in words: counts, plurals, colours, shared suits, groups and the game's labels."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cli.playing import view_of
from tienlen import IllegalMove
from tienlen.cards import ALL_CARDS, with_symbols
from tienlen.wording import labels
from tienlen.wording.language import LANGUAGES, set_language
from tienlen_cli.parsing import BadLine
from tienlen_cli.parsing.moves import read_move
from tienlen_cli.session.controls import CONTROLS
from tienlen_cli.transliterate import in_ascii

SAMPLE = Path(__file__).parent / "samples" / "typed-lines.jsonl"
CASES = [json.loads(line) for line in SAMPLE.read_text("utf-8").splitlines()]
SETS = "3s 3c 3d 4s 4c 4d 4h Js Jc Jd 2s 2c 2d"
PAIRS = "4s 4c 5s 5c 6s 6c 7s 7c 9s 10h Qd Kd Ah"
CLUBS = "4s 4c 5s 5c 6c 8h 9h 10d Js Qd Kd Ah 2s"
MIXED = "3s 4c 5d 7s 7c 7d 7h 9s 9d 9h As 2s 2h"
FEW = "3s 3c 4c 4d 4h 5s 6h 8s 10s Qs Qd Ad Ah"


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language("en")


def position(hand, table=None):
    script = f"seed 1\nrules no-instant-wins\nhand 0: {hand}\n"
    return view_of(script + (f"opener 3\nhand 3: {table}\n{table}\n" if table else "opener 0\n"))


def outcome(line, view):
    if command := CONTROLS.read(line):
        return command.control.name
    try:
        return str(read_move(line, view))
    except (IllegalMove, BadLine):
        return "refused"


@pytest.mark.parametrize("case", CASES, ids=lambda c: c["line"])
def test_lines_that_players_type(case):
    set_language(case["lang"])
    assert outcome(case["line"], position(case["hand"], case.get("table"))) in case["accept"]


@pytest.mark.parametrize(
    ("hand", "move", "lines"),
    [
        (SETS, "3s 3c 3d", ["three 3s", "trois 3", "3 threes", "ba con ba", "ba ba ba", "3 3's"]),
        (SETS, "4s 4c 4d 4h", ["four 4s", "bốn 4", "four fours", "four of a kind", "tứ quý"]),
        (SETS, "Js Jc Jd", ["3 Js", "trois valets", "ba bồi", "three of a kind J", "3 cartes J"]),
        (SETS, "Js Jc", ["two jacks", "a pair of Js", "jack jack", "J pair", "2 black jacks"]),
        (SETS, "2s 2c", ["đôi heo đen", "two black 2s", "hai heo", "deux deux", "black twos"]),
        (SETS, "2d", ["red 2", "a red two", "2 rouge", "heo do", "one 2d", "1 con heo đỏ"]),
        (SETS, "2s 2d", ["heo den heo do", "black 2 and red 2", "đôi heo đen đỏ"]),
        (SETS, "3s 3c", ["3 3", "33", "pair of 3s", "hai 3"]),
        (PAIRS, "4s 4c 5s 5c 6s 6c", ["two 4s, two 5s, two 6s", "fours fives sixes", "đôi 4 5 6"]),
        (PAIRS, "5s 5c 6s 6c 7s 7c", ["567 three pairs", "suite de 3 paires 5-7", "ba đôi 567"]),
        (PAIRS, "4s 4c 5s 5c 6s 6c 7s 7c", ["four pairs", "4 pairs in a row", "4 5 6 7 đôi thông"]),
        (CLUBS, "4c 5c 6c", ["4 5 6 of clubs", "4-6 de trèfle", "456 chuồn", "clubs 4 5 6"]),
        (CLUBS, "4s 5s 6c", ["4 5 6c", "four five six", "bốn năm sáu", "4 den 6", "3 lá 456"]),
        (CLUBS, "4c 5s 6c", ["4 chuồn đến 6 chuồn", "con 4 chuồn con 5 con 6", "4 5 6 ♣ ♠ ♣"]),
        (CLUBS, "8h 9h 10d Js Qd Kd Ah", ["straight of 7", "sảnh 7 lá", "run from 8 to A"]),
        (MIXED, "7d 7h", ["red 7s", "pair of red sevens", "7 of hearts and diamonds"]),
        (MIXED, "3s 4c 5d", ["straight of 3 4 5", "straight of 3: 3♠ 4♣ 5♦", "three 4 5"]),
        (MIXED, "As", ["black as", "as de pique", "l'as", "As single"]),
        (FEW, "Ad Ah", ["aces", "deux as", "paire d'as", "pair of As"]),
        # A reading that the hand cannot play never gives way to one that it can.
        (FEW, "refused", ["three 3s", "four 4s", "three queens", "4 5 6 of spades", "black ace"]),
        (SETS, "refused", ["jacks", "ba ba", "4 4s", "pair", "pair JJJ", "2 con 3 3 3"]),
        (PAIRS, "refused", ["three pairs", "straight of 4: 4♠ 5♠ 6♠ 6♣", "4♠ 5♠ 6♠ quad"]),
    ],
)
def test_each_kind_of_line(hand, move, lines):
    view = position(hand)
    for language in LANGUAGES:
        set_language(language)
        assert {line: outcome(line, view) for line in lines} == dict.fromkeys(lines, move)


@pytest.mark.parametrize("line", ["đôi bảy nhé", "Défausse 3♠", "3s 4h 5x"])
def test_a_refusal_quotes_the_line_as_it_was_typed(line):
    with pytest.raises(IllegalMove) as raised:
        read_move(line, position(SETS))
    assert raised.value.params["text"] == line


@st.composite
def hands(draw):
    """From a few neighbouring ranks or from many, so that every kind of play comes up."""
    ranks = draw(st.integers(4, 13))
    low = draw(st.integers(0, 13 - ranks))
    return " ".join(draw(st.permutations(ALL_CARDS[4 * low : 4 * (low + ranks)]))[:13])


@settings(max_examples=20, derandomize=True, deadline=None)
@given(hands(), st.sampled_from(LANGUAGES), st.randoms())
def test_whatever_the_game_prints_for_a_play_can_be_typed_back(hand, language, rng):
    set_language(language)
    view = position(hand)
    moves = view.legal_moves()
    rng.shuffle(moves)
    for move in {move.kind: move for move in moves}.values():
        cards, kind = with_symbols(move.cards), labels.kind_name(move)
        for line in (str(move), labels.move_name(move), f"{cards}  {kind}", f"{kind}: {cards}"):
            assert read_move(line, view) == read_move(in_ascii(line), view) == move
        alike = {
            tuple(card.rank for card in other.cards)
            for other in moves
            if labels.kind_name(other) == kind
        }
        named = outcome(kind, view)
        assert [card[:-1] for card in named.split()] == [c.rank for c in move.cards] or (
            named == "refused" and len(alike) > 1
        )
