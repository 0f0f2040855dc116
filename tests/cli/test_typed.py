import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cli.playing import ANSWER, LEAD, view_of
from tienlen import IllegalMove, Move
from tienlen.wording.language import LANGUAGES, set_language
from tienlen_cli.parsing import BadLine, folded
from tienlen_cli.parsing.moves import nearest_play, pointed_at, read_move
from tienlen_cli.session.controls import CONTROLS

FACES = "seed 1\nopener 0\nhand 0: 3c 9s 9c 9d 9h 10s Jc Jd Qd Qh Kh As Ad\n"


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language("en")


def read(line, script=LEAD, language="en"):
    set_language(language)
    return str(read_move(line, view_of(script)))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "line",
    [
        *["3h 4d 5h", "3H,4D,5H", "3h4d5h", "5h;3h\t4d", "3♥ 4♦ 5♥", "♥3 ♦4 ♥5", "♥3♦4♥5"],
        *[
            "3♡ 4♢ 5♡",
            "3♥️ 4♦️ 5❤️",
            "3h\u00a04d\u00a05h",
            "３ｈ ４ｄ ５ｈ",
            "3h-4d-5h",
            "3 ♥ 4 ♦ 5 ♥",
        ],
        *["3 cœur 4 carreau 5 coeur", "3 cơ 4 rô 5 cơ", "3co 4ro 5co", "ba co bon ro nam co"],
    ],
)
def test_ways_to_write_cards(line, language):
    assert read(line, language=language) == "3h 4d 5h"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("line", "script", "move"),
    [
        ("7", LEAD, "7s"),
        ("7", ANSWER, "7d"),
        ("77", LEAD, "7s 7d"),
        ("7 7", LEAD, "7s 7d"),
        ("345", LEAD, "3s 4c 5s"),
        ("3h 4 5", LEAD, "3h 4c 5s"),
        ("3-7", LEAD, "3s 4c 5s 6d 7s"),
        ("7 - 3", LEAD, "3s 4c 5s 6d 7s"),
        ("445566", LEAD, "4c 4d 5s 5h 6d 6h"),
        ("44-66", LEAD, "4c 4d 5s 5h 6d 6h"),
        ("q", LEAD, "Qd"),
        ("Qd", LEAD, "Qd"),
        ("4d", LEAD, "4d"),
        ("Tc", LEAD, "10c"),
        ("3c", FACES, "3c"),
        ("10jq", FACES, "10s Jc Qd"),
        ("910j", FACES, "9s 10s Jc"),
        ("10 J Qd", FACES, "10s Jc Qd"),
        ("9-a", FACES, "9s 10s Jc Qd Kh As"),
        ("Ad", FACES, "Ad"),
        ("as ad", FACES, "As Ad"),
        ("pair of 4s", LEAD, "4c 4d"),
        ("play the pair of 4s", LEAD, "4c 4d"),
        ("jouer la dame de carreau", LEAD, "Qd"),
        ("đánh con 3 cơ", LEAD, "3h"),
        ("một đôi 7", LEAD, "7s 7d"),
        ("queen of hearts", FACES, "Qh"),
        ("3 pique", LEAD, "3s"),
        ("dame de cœur", FACES, "Qh"),
        ("as de carreau", FACES, "Ad"),
        ("paire de 4", LEAD, "4c 4d"),
        ("paire d’as", FACES, "As Ad"),
        ("brelan de 9", FACES, "9s 9c 9d"),
        ("carré de 9", FACES, "9s 9c 9d 9h"),
        ("9 carreau", FACES, "9d"),
        ("suite de 3 à 5", LEAD, "3s 4c 5s"),
        ("3 bích", LEAD, "3s"),
        ("3 bích ♠", LEAD, "3s"),
        ("3 ♠ bích", LEAD, "3s"),
        ("3♠ bích", LEAD, "3s"),
        ("3bich ♠", LEAD, "3s"),
        ("3 bích♠", LEAD, "3s"),
        ("3♠bích", LEAD, "3s"),
        ("♠3 bích", LEAD, "3s"),
        ("bích ♠ 3", LEAD, "3s"),
        ("3 ♤ de pique", LEAD, "3s"),
        ("heo cơ ❤️", LEAD, "2h"),
        ("7♦ 7♠ rô bích", LEAD, "7s 7d"),
        ("7 rô ♠", LEAD, "7s 7d"),
        ("5 6 7 ♥ ♥ ♠", LEAD, "5h 6h 7s"),
        ("3 of spades (♠)", LEAD, "3s"),
        ("đôi 7 rô ♦ bích ♠", LEAD, "7s 7d"),
        ("3 bích ♠ 4 rô ♦ 5♥ cơ", LEAD, "3s 4d 5h"),
        ("5 6 7 cơ ♥ cơ ♥ bích ♠", LEAD, "5h 6h 7s"),
        ("5 6 7 cơ cơ bích", LEAD, "5h 6h 7s"),
        ("heo cơ", LEAD, "2h"),
        ("heo co", LEAD, "2h"),
        ("đôi 4", LEAD, "4c 4d"),
        ("DOI 4", LEAD, "4c 4d"),
        (unicodedata.normalize("NFD", "sảnh 4567"), LEAD, "4c 5s 6d 7s"),
        ("sám cô 9", FACES, "9s 9c 9d"),
        ("tứ quý 9", FACES, "9s 9c 9d 9h"),
        ("tu quy 9", FACES, "9s 9c 9d 9h"),
        ("ba đôi thông 456", LEAD, "4c 4d 5s 5h 6d 6h"),
        ("đôi thông 3-6", LEAD, "3s 3h 4c 4d 5s 5h 6d 6h"),
        ("át rô", FACES, "Ad"),
    ],
)
def test_ranks_and_words_mean_the_same_in_every_language(line, script, move, language):
    assert read(line, script, language) == move


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("V D R", "Jc Qd Kh"),
        ("vdr", "Jc Qd Kh"),
        ("10vd", "10s Jc Qd"),
        ("Vd", "Jd"),
        ("Dd", "Qd"),
        ("Dh", "Qh"),
        ("D D", "Qd Qh"),
        ("9s 10s vd", "9s 10s Jd"),
        ("as", "As"),
        ("D R as", "Qd Kh As"),
    ],
)
def test_french_letters(line, move):
    assert read(line, FACES, "fr") == move


def test_french_letters_are_only_for_french():
    with pytest.raises(IllegalMove, match="not a card"):
        read("d", FACES)


@pytest.mark.parametrize("line", ["dd", "9 10 vd"])
def test_two_legal_readings_are_never_guessed(line):
    with pytest.raises(BadLine) as raised:
        read(line, FACES, "fr")
    assert raised.value.code == "ambiguous"


def test_bare_ranks_take_the_lowest_suits_that_win():
    script = "seed 1\nopener 3\nhand 0: Js Qs Ks Kh\nhand 3: Jd Qd Kd\n3: Jd Qd Kd\n"
    assert read("jqk", script) == "Js Qs Kh"


@pytest.mark.parametrize(
    ("line", "script", "code"),
    [
        ("3s 3♠", LEAD, "duplicate_card"),
        ("3 bích 3 ♠", LEAD, "duplicate_card"),
        ("3♠ cơ", LEAD, "unknown_card"),
        ("3 cơ♠", LEAD, "unknown_card"),
        ("3 bích bích", LEAD, "duplicate_card"),
        ("9h", LEAD, "card_not_held"),
        ("9", LEAD, "card_not_held"),
        ("777", LEAD, "card_not_held"),
        ("as", LEAD, "card_not_held"),
        ("3 5", LEAD, "not_a_combination"),
        ("77", ANSWER, "wrong_kind"),
        ("6", ANSWER, "too_low"),
        ("sảnh 77", LEAD, "misnamed"),
        (",", LEAD, "empty_move"),
        *[(line, LEAD, "unknown_card") for line in ["1", "11", "3x", "♠", "3-", "con", "3♠♠"]],
        ("đôi", LEAD, "ambiguous"),
        ("tứ quý", LEAD, "misnamed"),
        ("3 " * 500, LEAD, "unknown_card"),
    ],
)
def test_refusals(line, script, code):
    with pytest.raises((IllegalMove, BadLine)) as raised:
        read(line, script)
    assert raised.value.code == code


def test_the_nearest_play_keeps_what_it_can():
    assert nearest_play("7s", view_of(ANSWER)) == Move("7d")
    assert nearest_play("3h 4d 6h", view_of(LEAD)) == Move("3h 4d 5s 6h")


def test_a_half_typed_line_points_at_its_cards():
    assert pointed_at("3h 4", view_of(LEAD)) == ("3h", "4c")
    assert pointed_at("hin", view_of(LEAD)) == ()


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("23410jqkatvdrsch♠♥ -,'đôià", max_size=30) | st.text(max_size=10))
def test_any_line_is_a_legal_move_or_a_refusal(line):
    set_language("fr")
    view = view_of(FACES)
    assert set(pointed_at(line, view)) <= set(view.hand)
    assert nearest_play(line, view) in [None, *view.legal_moves()]
    try:
        move = read_move(line, view)
    except (IllegalMove, BadLine):
        return
    assert move.cards and move in view.legal_moves()


def test_no_control_can_be_read_as_cards_or_as_another_control():
    set_language("fr")
    for control in CONTROLS:
        for word in control.spellings:
            assert CONTROLS.read(word) == CONTROLS.read(folded(word).upper()) == (control, "")
            with pytest.raises(IllegalMove, match="not a card"):
                read_move(word, view_of(FACES))
    assert CONTROLS.read("q") is None


NORTH = "seed 1\nrules northern\nhand 0: 5s 5d 5h 6c 6d 6h 7s 7d 7h 9s 9d 9h Kc\nhand 1: 3h 4h 8d\n"


@pytest.mark.parametrize(
    ("moves", "line", "cards"),
    [
        ("opener 0", "567", "5d 6d 7d"),
        ("opener 0", "99", "9d 9h"),
        ("hand 3: 3d 4d 4s\nopener 3\n4d", "9", "9d"),
        ("opener 1\n3h\npass\npass", "7", "7h"),
    ],
)
def test_ranks_take_the_suits_that_follow(moves, line, cards):
    assert read(line, NORTH + moves) == cards


@pytest.mark.parametrize(
    ("line", "code", "cards"),
    [("K", "wrong_suit", "Kc"), ("7", "too_low", "7d"), ("567", "wrong_kind", None)],
)
def test_a_refusal_is_of_the_suits_that_come_nearest(line, code, cards):
    with pytest.raises(IllegalMove) as refusal:
        read(line, NORTH + "opener 1\n8d\npass\npass")
    assert (refusal.value.code, refusal.value.params.get("cards")) == (code, cards)
