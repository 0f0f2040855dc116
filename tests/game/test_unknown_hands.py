"""Games from a real table, of which one hand and the cards played were written down."""

import random
import re

import pytest

from tests.game.games import SUITED, plain, random_match, run
from tests.support import random_rules
from tienlen import IllegalMove, read_record
from tienlen.cards import mask_of
from tienlen.deal import has_unknown_leftovers
from tienlen.script import ScriptError, cut_at, discrepancies, read_script, write_record

MINE = "3s 3h 4c 4d 5s 7h 8d 9h 10c Jd Qd Kh 2h"
TABLE = f"hand 0: {MINE}\nhand 1: ?\nhand 2: ?\nhand 3: ?\n"
DUEL = f"opener 1\nhand 0: {MINE}\nhand 1: ?\n"
ELEVEN = "1: 3c 4s 5c 6s 7s 8s 9s 10s Js Qs Ks"


def written_down(match, seats):
    """The record as someone would keep it who saw no hand but those of `seats`."""
    text = re.sub(r"(?m)^(seed|note net) .*\n", "", write_record(match))
    return re.sub(
        r"(?m)^hand (\d):.*", lambda m: m[0] if int(m[1]) in seats else f"hand {m[1]}: ?", text
    )


def games(count):
    """Real deals with some moves, each with the seats that are known and the deal read back."""
    rng = random.Random(0)
    while count:
        real = random_match(rng, random_rules(rng), deals=rng.choice([1, 2]))
        del real.entries[:-1]
        if real.deal.history:
            known = rng.sample(range(real.rules.seats), rng.randrange(real.rules.seats))
            yield real, known, read_script(written_down(real, known)), rng
            count -= 1


def cards_in(events):
    return set(re.findall(r"'((?:10|[2-9JQKA])[scdh])'", str(plain(events))))


def but_for_leftovers(events, seats):
    def about_hidden_cards(event):
        left = event.get("reason") == "leftovers" or event.get("reason") == "three_spades"
        return (left and event["payer"] in seats) or event.get("reason") == "liability"

    kept = [e for e in plain(events) if e["type"] in ("play", "pass", "round", "finish", "payment")]
    return [event | {"cards": None} for event in kept if not about_hidden_cards(event)]


def liable_seats(events):
    return {e.payer for e in events if e.type == "payment" and e.reason == "liability"}


def test_real_games_replay_from_what_was_seen_and_show_nothing_else():
    unknown_bills = 0
    for real, known, read, _ in games(120):
        hidden = [seat for seat in range(real.rules.seats) if seat not in known]
        events, truth = read.entry.events(), real.entry.events()
        assert but_for_leftovers(events, hidden) == but_for_leftovers(truth, hidden)
        assert read.deal.places == real.deal.places
        assert not cards_in(events) & {card for seat in hidden for card in real.deal.hands[seat]}
        called_unknown = [event.seat for event in events if event.type == "unknown_leftovers"]
        assert has_unknown_leftovers(read.deal) == bool(called_unknown)
        assert not liable_seats(events) & set(hidden)
        if not liable_seats(truth) & set(hidden):
            assert called_unknown or read.deal.net == real.deal.net
        for event in truth:
            if event.type == "payment" and event.reason == "leftovers":
                assert (event.payer in called_unknown) == (event.payer in hidden)
        unknown_bills += bool(called_unknown)
    assert unknown_bills > 20


def test_the_record_keeps_the_hands_unknown_and_reads_back_at_any_position():
    for _, known, read, rng in games(40):
        number = read.entry.setup.number
        for match in (read, cut_at(read, number, rng.randint(1, len(read.deal.history)))):
            record = write_record(match, with_checks=True)
            assert record.count("?\n") == match.rules.seats - len(known)
            assert read_script(record).entry.events() == match.entry.events()


def test_a_known_seat_sees_what_it_saw_at_the_table():
    for real, known, read, rng in games(40):
        place = real.entry.setup.number, rng.randint(1, len(real.deal.history))
        for seat in known:
            assert cut_at(read, *place).deal.view(seat) == cut_at(real, *place).deal.view(seat)


def test_a_seed_fills_the_hands_in_a_way_that_fits_the_play():
    for real, known, _, rng in games(60):
        part = cut_at(real, real.entry.setup.number, rng.randint(1, len(real.deal.history)) + 1)
        match = read_script(written_down(part, known), seed=rng.getrandbits(32))
        if match.in_mid_deal:
            match.fill_unknown_hands()
            assert match.deal.view(None) == part.deal.view(None)
            assert all(match.deal.hands[seat] == part.deal.hands[seat] for seat in known)
            assert tuple(map(len, match.deal.hands)) == part.deal.view(None).counts
            assert "?" not in write_record(match)


def test_no_seed_ends_the_deal_with_an_instant_win():
    # Many ways to deal its last two cards would give seat 1 four 2s or six pairs.
    mine, played = "3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks Kc Kd", "3c 3d 4c 4d 6c 6d 8c 8d 2s 2c 2d"
    for seed in range(40):
        match = read_script(f"rules two-players\nhand 0: {mine}\nhand 1: {played} ?", seed=seed)
        match.fill_unknown_hands()
        assert not match.deal.is_over


def test_filling_needs_a_seed():
    with pytest.raises(ValueError, match=r"hand 1 of deal 1 is unknown.*give a seed"):
        read_script(TABLE).fill_unknown_hands()


@pytest.mark.parametrize(
    ("script", "code", "cause"),
    [
        (TABLE + "0: 3s\n1: 4c", "card_not_held", "seat 1 cannot hold 4♣, dealt to seat 0"),
        (TABLE + "0: 3s\n1: 3s", "card_not_held", "seat 1 cannot hold 3♠, played earlier"),
        (TABLE + "0: 3s\n1: 6s\n2: 6s", "card_not_held", "seat 2 cannot hold 6♠, played earlier"),
        (TABLE + "0: 3s 3h\n1: 6s", "wrong_kind", "a pair needs a pair"),
        (TABLE + "0: 3s\n1: As\n2: 6s", "too_low", "6♠ does not beat A♠"),
        (TABLE + "0: 3s\n2: As", "not_your_turn", "it is seat 1's turn"),
        (TABLE + "0: 3s 3c", "card_not_held", "seat 0 does not hold 3♣"),
        ("opener 2\n" + TABLE + "2: pass", "leader_cannot_pass", "seat 2 leads this round"),
        (TABLE.replace("3s", "As") + "2: 6s", "must_include_lowest", "of seat 2 must include 3♠"),
        (
            f"rules two-players\n{DUEL}{ELEVEN}\npass\n1: Ac Ad Ah",
            "card_not_held",
            "that makes more than 13 cards",
        ),
        (
            f"rules two-players\n{DUEL}{ELEVEN}\npass\n1: As",
            "card_not_held",
            "seat 1 would have won as dealt",
        ),
        (
            f"rules two-players no-last-two\n{DUEL}{ELEVEN}\npass\n2s 2c",
            "only_twos_left",
            "nobody may go out on 2♠ 2♣",
        ),
        (
            "rules two-players\nhand 0: ?\nhand 1: ?\n0: 5s\n1: pass\n0: 4h",
            "card_not_held",
            "a higher card opened as the lowest dealt",
        ),
    ],
)
def test_an_impossible_move_is_refused_at_its_line(script, code, cause):
    with pytest.raises(ScriptError) as fault:
        read_script(script)
    assert (fault.value.line, fault.value.code) == (script.count("\n") + 1, code)
    assert cause in fault.value.cause and "you" not in fault.value.cause


def test_a_refused_move_reveals_nothing():
    deal = read_record(TABLE + "0: 3s 3h").deal
    with pytest.raises(IllegalMove):
        deal.apply("6s")
    assert deal.hands[1] == ()
    deal.apply("6s 6c")
    assert deal.view(None).counts == (11, 11, 13, 13)
    with pytest.raises(ValueError, match="seat 2 is not known"):
        deal.view(2).sample(random.Random(0))


def test_the_first_move_says_who_holds_the_lowest_card():
    table = TABLE.replace("3s", "As")
    assert read_script(table + "2: 3s").deal.view(None).opener == 2
    for script in (table, table + "3s"):
        with pytest.raises(ScriptError, match="not known who holds the lowest card"):
            read_script(script)
    assert (
        read_script(f"rules two-players\nhand 0: {MINE.replace('3s', 'As')}\nhand 1: ?").deal.turn
        == 0
    )


def frozen_out(hand, rules=""):
    """Seat 0 goes out at once, and leaves seat 1 with `hand`."""
    hands = f"opener 0\nhand 0: {SUITED[0]}\nhand 1: {hand}\n"
    moves = f"{run('s')}\npass\n2s\n"
    return read_script(f"rules two-players no-instant-wins {rules}\n{hands}{moves}")


def test_cards_that_were_seen_at_the_end_are_paid_for():
    assert frozen_out("?").deal.net == (40, -40)
    assert frozen_out("2h ?").deal.net == (60, -60)
    assert "hand 1: 2h ?\n" in write_record(frozen_out("2h ?"))
    assert frozen_out("2h ?", "count-cards").deal.net == (72, -72)


def test_leftovers_that_can_cost_nothing_are_not_called_unknown():
    free = "black-two=0 red-two=0 three-pairs=0 quad=0 four-pairs=0"
    assert has_unknown_leftovers(frozen_out("?").deal)
    assert not has_unknown_leftovers(frozen_out("?", free).deal)
    assert "note net" in write_record(frozen_out("?", free))


def test_what_was_really_paid_for_unknown_leftovers_is_kept_and_not_doubted():
    record = write_record(frozen_out("?"))
    assert "note net" not in record
    match = read_script(record + "note net 70 -70\n", seed=1)
    assert not list(discrepancies(match))
    assert "note net 70 -70" in write_record(match)
    read_script(write_record(match, with_checks=True))


def test_an_unknown_hand_can_win_as_dealt_by_the_cards_that_were_seen():
    deal = read_script("hand 0: ?\nhand 1: 2s 2c 2d 2h ?\nhand 2: ?\nhand 3: ?").deal
    assert deal.net == (-30, 90, -30, -30)


def test_beside_a_seed_a_question_mark_hides_the_hand_that_it_would_deal():
    whole, partly = read_script("seed 42").deal, read_script("seed 42\nhand 2: ?").deal
    assert list(map(mask_of, partly.hands)) == [
        0 if seat == 2 else mask_of(hand) for seat, hand in enumerate(whole.hands)
    ]
