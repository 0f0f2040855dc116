"""Reading rules and prices, and what the scripts in tests/cases cannot check about them."""

import pickle
import unicodedata
from pathlib import Path

import pytest

from tests.game.games import SUITED, arranged, payments, play, run
from tienlen import Deal, IllegalMove, Move, Rules, read_record
from tienlen.rules import HOUSE_RULES, NAMED, PRICES, charged_prices
from tienlen.wording import rules as wording
from tienlen.wording.events import why_paid
from tienlen.wording.language import LANGUAGES, using_language
from tienlen.wording.text import without_accents
from tienlen.wording.tips import tips

BOMB = "4s 4c 5s 5c 6s 6c"


def test_names_list_the_house_rules_and_then_the_changed_prices_in_order():
    rules = Rules("Card = 5, weak-quad;red-two=040 count-cards last=20 card=5")
    assert rules.names == ("count-cards", "weak-quad", "red-two=40", "card=5")
    assert (rules.prices["card"], rules.prices["last"]) == (5, 20)
    assert pickle.loads(pickle.dumps(rules)) == rules != Rules("count-cards weak-quad")
    assert Rules("last=20") == Rules() and hash(Rules("last=20")) == hash(Rules())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("week-quad", "unknown rule 'week-quad'; the nearest known one is weak-quad"),
        ("one-color-wins", "the nearest known one is one-colour-wins"),
        ("red2=5", "the nearest known one is red-two"),
        ("đếm-lát", "the nearest known one is count-cards"),
        ("đền", "the nearest known one is frozen-pays-all"),
        ("northen", "the nearest known one is northern"),
        ("northern=1", "northern is not a price"),
        ("đếm lá=1", "count-cards is not a price"),
        ("northern winner-takes-all", "count-cards and winner-takes-all exclude each other"),
        ("northern four-pairs-anytime", "four-pairs-anytime and follow-suit exclude each other"),
        ("bombs-anytime four-pairs-anytime", "four-pairs-anytime and bombs-anytime exclude"),
        *(
            (f"last{value}", "last takes a whole number from 0 to 1000000")
            for value in ("", "=", "=-1", "=+1", "=1.5", "=1e3", "=1_0", "=1,000", "=٣", "=1000001")
        ),
        ("coins=0", "coins takes a whole number from 1 to 1000000"),
        ("last=20 last=30", "last cannot be both 20 and 30"),
        ("weak-quad=1", "weak-quad is not a price"),
        ("winner-takes-all count-cards", "count-cards and winner-takes-all exclude each other"),
    ],
)
def test_a_mistake_gets_one_line(text, message):
    with pytest.raises(ValueError) as mistake:
        Rules(text)
    assert message in str(mistake.value) and "\n" not in str(mistake.value)
    assert str(pickle.loads(pickle.dumps(mistake.value))) == str(mistake.value)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_page_quotes_the_prices_in_force(language):
    prices = {name: 701 + index for index, name in enumerate(PRICES)}
    rules = Rules([f"{name}={coins}" for name, coins in prices.items()])
    with using_language(language):
        page = " ".join(text for _, text in wording.topics(rules))
        meanings = {name: wording.meaning(name, rules) for name in [*HOUSE_RULES, *PRICES]}
    assert all(str(prices[name]) in page for name in list(PRICES)[:9])
    assert all(str(prices[name]) in meanings["count-cards"] for name in ("card", "frozen-card"))
    assert all(str(prices[name]) in meanings["winner-takes-all"] for name in ("last", "frozen"))


def test_a_free_chop_is_not_paid_and_adds_nothing_to_the_chain():
    deal = arranged("2s", BOMB, "7s 7c 7d 7h", moves="2s", rules="black-two=0 chain-refund")
    assert payments(play(deal, BOMB)) == []
    assert payments(play(deal, "7s 7c 7d 7h")) == [(1, 2, 30, "chop")]


def test_no_play_may_leave_only_twos():
    deal = Deal(SUITED, 0, "no-instant-wins no-last-two")
    with pytest.raises(IllegalMove) as refusal:
        deal.apply(run("s"))
    assert refusal.value.code == "only_twos_left"
    assert Move(run("s")) not in deal.legal_moves() and Move("2s") in deal.legal_moves()


def test_the_two_prices_of_the_three_of_spades_are_told_apart():
    rules = "two-players no-instant-wins out-on-three-spades=7 left-with-three-spades=9"
    from_four = run("s").removeprefix("3s ")
    out = play(Deal(SUITED[:2], 0, rules), f"{from_four} / pass / 2s / pass / 3s")
    left = play(Deal(SUITED[:2], 1, rules), f"{run('c')} / pass / 2c")
    paid = [e for e in out + left if e.type == "payment" and e.reason == "three_spades"]
    assert [(payment.coins, why_paid(payment, 2)) for payment in paid] == [
        (7, "the winner went out on 3♠"),
        (9, "3♠ left in hand"),
    ]


def test_a_white_diamond_is_a_diamond():
    assert Move("3◇ ◇4 5♢") == Move("3d 4d 5d")
    assert read_record("seed 1\nopener 0\nhand 0: 3◇\n◇3").deal.history == ((0, Move("3d")),)


def test_a_scripts_fault_is_in_the_readers_language():
    for script, cause in [
        ("rules x=", "inconnue"),
        ("seed 42\n2h", "le siège 0"),
        ("z", "ni un coup"),
        ("3s\0", "binaire"),
        ("#" * 30_000, "caractères"),
    ]:
        with using_language("fr"), pytest.raises(ValueError, match=cause):
            read_record(script)


def test_a_record_of_version_1_1_still_opens():
    text = (Path(__file__).parent / "record-v1.1.txt").read_text("utf-8")
    match = read_record(text)
    assert match.rules.names == ("two-players", "winner-takes-all", "red-two=40", "coins=50")
    assert [deal.net for deal in match.deals] == [(50, -50), (80, -80)]
    assert match.coins == (180, 50) and match.deal.hands[1] == ("2h",)
    assert match.record() == text


@pytest.mark.parametrize("name", NAMED)
def test_each_name_can_be_given_in_vietnamese_however_it_is_typed(name):
    price = "=7" * (name in PRICES)
    written = NAMED[name].vietnamese
    forms = [written, written.upper(), unicodedata.normalize("NFD", written)]
    forms += [without_accents(written), written.replace(",", "").replace(" ", "-")]
    assert {Rules(form + price) for form in forms} == {Rules(name + price)}


def test_vietnamese_names_mix_with_english_ones_and_the_longest_wins():
    rules = Rules("mien bac, đền báo heo đỏ = 40 tứ quý 3, tu quy=5 last=1 đút 3 bích=2")
    expected = "northern feeder-pays-all red-two=40 four-threes-win quad=5 last=1"
    assert rules == Rules(f"{expected} out-on-three-spades=2")
    assert Rules("đồng chất") == Rules("đồng chất, đồng màu") == Rules("follow-suit")
    assert read_record("seed 1\nrules Miền Bắc\ndeal").rules == Rules("northern")


@pytest.mark.parametrize("text", ["poker", "x", "=5", "7", "no-way"])
def test_no_name_is_suggested_unless_one_is_near(text):
    with pytest.raises(ValueError, match=r"^unknown rule '[^']*'$"):
        Rules(text)


def test_the_northern_page_speaks_of_no_pairs_in_a_row():
    rules = Rules("northern")
    page = " ".join([*(text for _, text in wording.topics(rules)), *tips(rules)])
    page += wording.meaning("weak-quad", rules)
    assert "pairs" not in page and "finish last" not in page and "suit" in page
    assert wording.short_names(Rules("card=3 northern")) == ["northern", "card=3"]
    assert charged_prices(rules)[:5] == ["black-two", "red-two", "quad", "card", "frozen-card"]
