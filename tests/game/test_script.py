"""The script format: what it means, what it refuses, and what a record keeps."""

import pickle
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.game.games import SUITED, play
from tienlen import Deal, Rules
from tienlen.match import MatchLog, Note
from tienlen.script import (
    Contradiction,
    Recorder,
    ScriptError,
    cut_at,
    decode_script,
    only_deal,
    read_script,
    write_header,
    write_record,
)
from tienlen.script.limits import MAX_LINE_LENGTH, MAX_NOTE_LENGTH, MAX_SCRIPT_BYTES
from tienlen.shuffle import MAX_NUMBER, MAX_SEED_LENGTH

FROZEN_RECORD = (Path(__file__).parent / "record-v1.txt").read_text("utf-8")
REWRITTEN = FROZEN_RECORD.replace("\ndeal 9", "note net 80 -80\n\ndeal 9")
HANDS = "".join(f"hand {seat}: {hand}\n" for seat, hand in enumerate(SUITED))
SEEDED = settings(max_examples=150, derandomize=True, deadline=None, database=None)
AWKWARD = st.text(st.sampled_from(' \t"\\#\n\r\0\x1b\x1a\x85\xa0\u2028\ufeff\u200b,;:aÉ😀İ'))


def test_the_first_record_format_still_opens():
    match = read_script(FROZEN_RECORD)
    assert (match.seed, match.rules) == (" Tết #1 ", Rules("two-players chain-refund"))
    assert match.notes == [Note("release", "1.0.0"), Note("name-0", "Lan Hương")]
    first, second, third = match.entries
    assert (first.abandoned, first.deal.net, first.notes) == (
        True,
        (-20, 20),
        [Note("undo", "", 2)],
    )
    assert (second.deal.places, second.deal.net) == ((1, 2), (80, -80))
    assert second.seatings == {0: ("human", "hard"), 1: ("human", "my.bots:Careful")}
    assert (third.setup.number, third.deal.turn) == (9, 1)
    assert write_record(match) == REWRITTEN


def test_a_seed_alone_is_its_first_deal():
    assert read_script("seed 42").deal.hands == Deal.from_seed(42).hands
    assert read_script("seed 42\ndeal 7").deal.hands == Deal.from_seed(42, 7).hands


def test_a_header_with_no_seed_is_a_match_with_no_deal():
    match = read_script("seats human easy\nrules two-players")
    assert (match.entries, match.seats) == ([], ("human", "easy"))
    assert read_script(write_record(match)).rules == match.rules


def test_partial_hands_are_filled_in_seat_order_from_the_shuffled_deck():
    whole = Deal.from_seed(42).hands
    hands = read_script(f"seed 42\nhand 3: {whole[0][0]}").deal.hands
    assert len(set(hands[0]) - set(whole[0])) == 1 and set(hands[0]) - set(whole[0]) < set(whole[1])
    assert len(set(hands[3]) & set(whole[3])) == 12


def test_seats_hold_and_coins_carry_over_until_given_again():
    match = read_script(
        f"seats Human a b c\ncoins 50 60 70 80\ndeal\n{HANDS}deal\n{HANDS}"
        f"deal\nseats w x y z\ncoins 1 2 3 4\n{HANDS}"
    )
    assert [entry.seats_at(0)[0] for entry in match.entries] == ["human", "human", "w"]
    assert [entry.setup.coins for entry in match.entries] == [
        (50, 60, 70, 80),
        (140, 30, 40, 50),
        (1, 2, 3, 4),
    ]


def test_a_deals_own_coins_replace_the_headers():
    assert read_script("seed 1\ncoins 1 1 1 1\ndeal\ncoins 2 2 2 2").entry.setup.coins == (2,) * 4


def test_redeal_after_the_end_abandons_nothing():
    match = read_script(f"{HANDS}redeal\ndeal\n{HANDS}")
    assert [(entry.abandoned, entry.setup.opener) for entry in match.entries] == [
        (False, None),
        (False, 0),
    ]


def test_the_callers_seed_and_rules_fill_in_and_may_not_contradict():
    match = read_script("deal 2", seed=42, rules="two-players")
    assert match.deal.hands == Deal.from_seed(42, 2).hands[:2]
    assert read_script("seed 42\nrules standard", seed=42, rules=Rules()).seed == "42"
    with pytest.raises(Contradiction, match="a:2: the script's seed is '42', not '43'"):
        read_script("\nseed 42", "a", seed=43)
    with pytest.raises(Contradiction, match="rules are 'standard', not 'count-cards'"):
        read_script("rules standard", rules="count-cards")


@pytest.mark.parametrize("move", ["4h", "pass", "3s 3s", "1: 3s", "3s 4h"])
def test_expect_refused_takes_any_illegal_move(move):
    assert read_script(f"seed 42\nexpect refused {move}\n3s").deal.turn == 1


# Lines are separated by " | ", and the fault is on the last unless a line is given.
FAULTY = [
    ("", "bad_script", "the script is empty"),
    ("# nothing", "bad_script", "the script is empty"),
    ("tienlen 2", "newer_format", "version 2 is newer"),
    ("tienlen 0", "bad_script", "no format version 0"),
    ("tienlen", "bad_script", "needs the format's version"),
    ("tienlen 1.1", "bad_script", "'1.1' is not a whole number"),
    ("sead 42", "bad_script", "'sead' is not a move, nor one of tienlen, seed"),
    ("seed", "bad_script", "seed needs its text"),
    ("seed game#1", "bad_script", "double quotes"),
    ('seed "open', "bad_script", "one JSON string"),
    ('seed "a" b', "bad_script", "one JSON string"),
    ('seed "a\\nb"', "bad_script", "one line"),
    ("seed caf\udce9", "not_text", "save the script as UTF-8"),
    ("seed " + "x" * (MAX_SEED_LENGTH + 1), "bad_script", "at most 1000 characters"),
    ("seed 1 | seed 1", "bad_script", "seed is given twice"),
    ("seed 1 | deal | rules standard", "bad_script", "belongs in the header"),
    ("rules", "bad_script", "rules needs"),
    ("rules week-quad", "bad_script", "the nearest known one is weak-quad"),
    ("deal", "bad_script", "hand 0 of deal 1 has 0 of its 13 cards"),
    ("seed 1 | deal 0", "bad_script", "numbered from 1"),
    ("seed 1 | deal 1 2", "bad_script", "only the deal's number"),
    ("seed 1 | deal " + "9" * 5000, "too_large", "at most 1,000,000,000,000,000"),
    (f"seed 1 | deal {MAX_NUMBER + 1}", "too_large", "at most"),
    ("seed 1 | deal ٣", "too_large", "digits 0 to 9"),
    ("seed 42 | 3s | deal", "bad_script", "deal 1 is not over"),
    ("seed 42 | deal | deal", "bad_script", "put a redeal line"),
    ("seed 42 | redeal | 3s", "bad_script", "a deal line must start the next"),
    ("seed 42 | redeal | redeal", "bad_script", "a deal line must start the next"),
    ("seed 42 | redeal now", "bad_script", "stands alone"),
    ("seed 42 | coins 1 2 3", "bad_script", "coins needs 4 numbers"),
    ("rules two-players | coins 1,000", "bad_script", "no mark between the thousands"),
    ("seed 42 | coins 1 2 3 x", "bad_script", "'x' is not a whole number"),
    ("seed 42 | 3s | coins 1 2 3 4", "bad_script", "before any move"),
    ("seed 42 | deal | coins 1 2 3 4 | coins 1 2 3 4", "bad_script", "coins is given twice"),
    ("seed 42 | seats a b c", "bad_script", "seats needs 4 names"),
    ("seed 42 | seats a b c \x1b[2J", "bad_script", "is not a name"),
    ("seed 42 | opener 4", "no_such_seat", "the seats are 0 to 3"),
    ("seed 42 | opener", "bad_script", "one seat, or lowest"),
    ("seed 42 | opener 1 | opener 2", "bad_script", "opener is given twice"),
    ("seed 42 | hand 3s 4s", "bad_script", "hand needs a seat"),
    ("rules two-players | hand 2: 3s", "no_such_seat", "the seats are 0 to 1"),
    ("seed 42 | hand 0: 3s | hand 0: 4s", "bad_script", "hand 0 is given twice"),
    ("seed 42 | hand 0: 3s | hand 1: 3♠", "bad_script", "3s is already in hand 0"),
    ("seed 42 | hand 0: 3s 3s", "duplicate_card", "3♠ is named twice"),
    (f"seed 42 | hand 0: 3c {SUITED[0]}", "bad_script", "at most 13 cards, not 14"),
    ("seed 42 | 3s | hand 1: 4s", "bad_script", "before any move"),
    ("seed 42 | note", "bad_script", "note needs a key"),
    ("seed 42 | 0: 4h", "must_include_lowest", "the first play of seat 0 must include 3♠"),
    ("seed 42 | 3s | 1: # pass", "empty_move", "name the cards"),
    ("seed 42 | expect", "bad_script", "expect takes"),
    ("seed 42 | expect turn", "bad_script", "one seat"),
    ("seed 42 | expect turn 1", "expect_failed", "expected turn 1, actual: 0"),
    ("seed 42 | redeal | expect turn 0", "expect_failed", "actual: a deal that is over"),
    ("seed 42 | expect places 0 0 0 0", "expect_failed", "not finished"),
    ("seed 42 | expect net 0 0", "bad_script", "expect net needs 4 numbers"),
    ("seed 42 | expect refused 3s", "expect_failed", "3s to be refused, actual: a legal move"),
    ("seed 42 | expect refused 3x", "unknown_card", "'3x' is not a card"),
    ("seed 42 | expect refused", "empty_move", "name the cards"),
    (HANDS.replace("\n", " | ") + "expect refused 3x", "unknown_card", "not a card"),
    (HANDS.replace("\n", " | ") + "3s", "deal_over", "the deal is over"),
    ("seed 42 | # " + "x" * MAX_LINE_LENGTH, "too_large", "at most 20,000 characters"),
    ("seed 42 | 3s\0", "not_text", "binary file"),
]


@pytest.mark.parametrize(
    ("lines", "code", "words"), FAULTY, ids=[ascii(f[0][-40:]) for f in FAULTY]
)
def test_a_fault_names_the_file_the_line_and_the_cause(lines, code, words):
    with pytest.raises(ScriptError) as raised:
        read_script(lines.replace(" | ", "\r\n"), "game.txt")
    error = raised.value
    assert (error.line, error.code) == (lines.count(" | ") + 1, code)
    assert words in error.cause
    assert str(error) == f"game.txt:{error.line}: {error.cause}"
    assert str(error).isprintable() and len(str(error)) < 200
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("coins 1 2 3 4\nrules two-players\nseed 1\ndeal", 1),
        ("tienlen 1\n\ndeal\nhand 0: 3s\n3s", 3),
    ],
)
def test_a_fault_found_late_names_the_line_that_caused_it(text, line):
    with pytest.raises(ScriptError) as raised:
        read_script(text)
    assert raised.value.line == line


def test_a_fault_keeps_what_ran_before_it():
    with pytest.raises(ScriptError) as raised:
        read_script("seed 42\n3s\npass\nnonsense")
    assert len(raised.value.played.deal.history) == 2


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0", b"\xff\xfes\0e\0e", b"PK\x03\x04\x14\0", b"\xde\xad\xbe\xef"]
)
def test_a_binary_file_is_refused(data):
    with pytest.raises(ScriptError) as raised:
        read_script(decode_script(data))
    assert raised.value.code == "not_text"


def test_a_script_has_a_largest_size():
    largest = "seed 42".ljust(1024) + "\n#".ljust(1024) * (MAX_SCRIPT_BYTES // 1024 - 1)
    assert read_script(decode_script(largest.encode())).seed == "42"
    for read, too_large in ((read_script, largest + " "), (decode_script, largest.encode() + b" ")):
        with pytest.raises(ScriptError, match="at most 32 MiB"):
            read(too_large)


@SEEDED
@given(AWKWARD | st.text())
def test_any_seed_survives_a_record(seed):
    seed = seed.replace("\n", "").replace("\r", "")
    header = write_header(MatchLog(seed, Rules()))
    assert len(header.splitlines()) == 3
    assert read_script(decode_script(header.encode())).seed == unicodedata.normalize("NFC", seed)


def test_the_longest_seed_survives_a_record():
    seed = "\U000e0001" * MAX_SEED_LENGTH
    assert read_script(write_header(MatchLog(seed, Rules()))).seed == seed


@SEEDED
@given(AWKWARD, AWKWARD, AWKWARD)
def test_notes_and_names_cannot_add_lines(key, text, name):
    match = read_script("seed 42\n3s")
    lines = len(write_record(match).splitlines())
    match.note(key, text + "\nredeal\ud800")
    match.reseat((name, "a\nredeal", "", "x" * 9999))
    record = write_record(match)
    assert len(record.splitlines()) == lines + 2
    assert not set(record) & set("\0\x1b\r\x85")
    again = read_script(decode_script(record.encode()))
    assert again.in_mid_deal and write_record(again) == record


def test_a_note_is_safe_to_print_and_has_a_longest_text():
    match = read_script('seed 1\nnote Name-0 "Lan\\u001b[2J"\nnote long ' + "x" * 5000)
    assert match.notes == [Note("name-0", "Lan\ufffd[2J"), Note("long", "x" * MAX_NOTE_LENGTH)]


def test_a_match_at_the_largest_numbers_still_has_a_readable_record():
    match = read_script(f"seed 1\ndeal {MAX_NUMBER}\ncoins {f'{MAX_NUMBER} ' * 4}\n{HANDS}deal")
    setup = read_script(write_record(match)).entry.setup
    assert (setup.number, setup.coins[:2]) == (1, (MAX_NUMBER, MAX_NUMBER - 30))


def test_a_header_can_leave_out_the_seed():
    match = MatchLog("secret", Rules("count-cards"))
    assert write_header(match, with_seed=False) == "tienlen 1\nrules count-cards\n"


def test_a_recorder_follows_a_match():
    match = MatchLog(42, Rules(), ("human",) * 4)
    recorder = Recorder(match)
    for change in (
        match.next_deal,
        lambda: play(match.deal, "3s / pass"),
        lambda: match.rewind(1),
        match.redeal,
        match.redeal,
    ):
        assert recorder.text() == write_record(match)
        change()
    assert recorder.text() == write_record(match)


def test_undo_keeps_notes_and_the_present_seats():
    match = read_script("seed 42\nseats a a a a\n3s\npass\nseats b b b b\nnote hint\nredeal")
    match.rewind(1)
    assert match.in_mid_deal and match.deal.turn == 1
    assert match.entry.seatings == {0: ("a",) * 4, 1: ("b",) * 4}
    assert match.entry.notes == [Note("hint", "", 1)]


def test_a_match_without_a_seed_draws_a_strong_one():
    matches = [MatchLog(None, Rules("no-instant-wins")) for _ in range(2)]
    for match in matches:
        match.next_deal()
    assert len(matches[0].seed) == 32 and matches[0].seed != matches[1].seed
    with pytest.raises(ValueError, match="the deal is not over"):
        matches[0].next_deal()


def test_cutting_at_a_position():
    match = read_script(FROZEN_RECORD)
    assert write_record(cut_at(match, 9, 2)) == REWRITTEN
    cut = cut_at(match, 8)
    assert (
        write_record(cut)
        == REWRITTEN[: FROZEN_RECORD.index("0: 3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks\n")]
    )
    assert cut.seats == ("human", "hard")
    assert cut_at(match, 7, 5).in_mid_deal
    assert write_record(match) == REWRITTEN


@pytest.mark.parametrize("price", ["1,000", "1 000", "1\u202f000", "1.000"])
def test_a_price_with_a_mark_between_the_thousands_is_a_bad_price(price):
    with pytest.raises(ValueError, match="last takes a whole number"):
        read_script(f"seed 1\nrules last={price}\n")


def test_positions_that_a_match_never_reaches():
    match = read_script(FROZEN_RECORD)
    with pytest.raises(ValueError, match="deal 7 never gets past 7:5"):
        cut_at(match, 7, 6)
    with pytest.raises(ValueError, match="no deal 1: the deals go from 7 to 9"):
        only_deal(match, 1)
    with pytest.raises(ValueError, match="no deal 1: the deals go from 8 to 20"):
        only_deal(read_script(FROZEN_RECORD.replace("deal 7", "deal 20")), 1)
    with pytest.raises(ValueError, match="2 deals have the number 8"):
        cut_at(read_script(FROZEN_RECORD.replace("deal 9", "deal 8")), 8)


@pytest.mark.parametrize("seed", ["“game #1”", "„Tết“"])
def test_a_seed_in_curly_quotes_is_ambiguous_but_survives_a_record(seed):
    with pytest.raises(ScriptError, match="straight quotes"):
        read_script(f"seed {seed}")
    assert read_script(write_record(MatchLog(seed, Rules()))).seed == seed
