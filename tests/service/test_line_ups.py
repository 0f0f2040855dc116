"""A deal belongs to those who played it, and every figure agrees with the balances."""

from unittest.mock import AsyncMock

import pytest

from tests.service.offline import refused
from tests.service.players import finish_deal, friends, go_on
from tienlen.findings import Review
from tienlen.line_up import line_up_of
from tienlen.script import discrepancies, read_script
from tienlen.statistics import Statistics, outcome_of
from tienlen_service.stores.schema import FinishedDeal

CHOP = "seed 42\nopener 0\nhand 0: 2h 3s\nhand 1: 9s 9c 9d 9h"


def texts(person):
    person.look()
    return [event.text for event in person.history()]


def rows_of(person):
    return {row.name: row for row in person.call("GetStandings").standings}


@pytest.mark.parametrize("hosted", [False, True])
def test_past_events_keep_the_names_of_their_time(offline, hosted):
    an = offline.create(hosted=hosted, name="An", humans=2, seed="42", level="greedy")
    binh = offline.join(an.table_id, name="Bình")
    an.play("3s"), binh.play("3d")
    binh.call("LeaveTable", give_up=True)
    before = texts(an)
    chi = offline.join(an.table_id, name="Chi")
    for voter in [an] if hosted else [an, chi]:
        voter.redeal()
    told = texts(chi)
    assert chi.view.seat == 1 and texts(an)[: len(before)] == before
    assert {"Bình: 3♦ (single)", "Bình has left.", "Bình has joined."} <= set(told)
    assert [text for text in told[: len(before)] if "You" in text or "Chi" in text] == []


def test_a_seat_that_is_taken_in_mid_deal_passes_with_its_first_move(offline):
    an = offline.create(name="An", humans=2, seed="42", level="greedy")
    binh = offline.join(an.table_id, name="Bình")
    an.play("3s"), binh.play("3d"), binh.call("LeaveTable")
    chi = offline.join(an.table_id, name="Chi")
    finish_deal([an, chi])
    entry = read_script(an.call("GetRecord").text).entry
    assert [line_up_of(entry, moves)[1].name for moves in (2, None)] == ["Bình", "Chi"]
    assert "Chi" in rows_of(an) and an.view.allowed.review and not chi.view.allowed.review


def test_deals_that_a_bot_plays_at_a_vacant_seat_are_the_bots(offline):
    an = offline.create(name="An", humans=2, seed="42", level="greedy")
    offline.join(an.table_id, name="Bình").call("LeaveTable")
    an.look(), an.finish_deal(), an.next_deal(), an.finish_deal()
    rows = rows_of(an)
    assert [sum(rows[name].places) for name in ("An", "Bình", "Lan")] == [2, 1, 1]
    assert rows["Lan"].bot == "medium" and an.view.players[1].display_name == "Lan"


def test_a_removed_person_keeps_the_deal_that_they_began(offline):
    an, _ = friends(offline, "An", "Bình")
    assert an.call("RemovePlayer", player_id=2).view.players[1].display_name == "Bình"
    an.finish_deal()
    end = an.history()[-1]
    assert end.names[1] == an.view.players[1].display_name == "Bình" and "Bình" in end.text
    assert rows_of(an)["Bình"].net == end.deal_end.net[1]


def test_one_person_has_one_row_and_two_of_one_name_have_two(offline):
    [an] = friends(offline, "An", humans=2)
    first = offline.join(an.table_id, name="Bình", device_id="the first one's phone")
    finish_deal([an, first])
    first.call("LeaveTable", give_up=True)
    second = offline.join(an.table_id, name="Bình", device_id="the second one's phone")
    first = offline.join(an.table_id, name="Bình", device_id="the first one's phone")
    go_on([an])
    assert (second.look().seat, first.look().seat, first.view.player_id) == (1, 2, 2)
    finish_deal([an, first, second])
    rows = rows_of(an)
    assert (sum(rows["Bình"].places), rows["Bình"].seat, sum(rows["Bình 2"].places)) == (2, 2, 1)


def test_the_bots_of_a_deal_that_version_1_0_recorded_without_seats(offline):
    me = offline.create(script="seed 42\nhand 0: 2s 2c 2d 2h", name="An", level="easy")
    [(table_id, deal)] = offline.store.finished
    lines = [line for line in deal.script.split("\n") if not line.startswith(("seats", "note p"))]
    offline.store.finished = [(table_id, FinishedDeal(1, 1, "\n".join(lines)))]
    me.next_deal(), me.finish_deal()
    found = [(row.name, row.bot, row.seated, sum(row.places)) for row in rows_of(me).values()]
    bots = [(name, "easy", True, 2) for name in ("Hoa", "Lan", "Minh")]
    assert sorted(found) == [("An", "", True, 2), *bots]


def test_a_review_is_of_ones_own_moves(offline):
    offline.reviewer.review = AsyncMock(return_value=Review(1, 0, (), 0, 0.0, True))
    an, binh = people = friends(offline, "An", "Bình")
    assert not (an.view.allowed.review or an.view.allowed.record)
    finish_deal(people)
    binh.call("LeaveTable", give_up=True)
    chi = offline.join(an.table_id, name="Chi")
    go_on([an])
    assert chi.look().seat == 1 and chi.view.allowed.record and not chi.view.allowed.review
    with refused("not_seated"):
        chi.call("ReviewDeal")
    assert an.view.allowed.review and an.view.last_deal_played == 1
    offline.call("ReviewDeal", an.token, table_id=an.table_id)
    [found] = offline.reviewer.review.call_args.args
    assert (found.seat, found.names) == (0, ["An", "Bình", "Minh", "Hoa"])


@pytest.mark.parametrize(("language", "name"), [("fr", "Joueur 2"), ("vi", "Người chơi 2")])
def test_a_person_with_no_name_has_one_in_each_language(offline, language, name):
    an, _ = people = friends(offline, "An", "", public=True)
    finish_deal(people)
    replies = [
        an.call("GetView", language=language, after_sequence=0),
        an.call("GetStandings", language=language),
        offline.call("ListTables", language=language),
    ]
    assert replies[0].view.players[1].display_name == name and name in replies[0].events[1].text
    assert name in [row.name for row in replies[1].standings]
    assert replies[2].tables[0].players[1].display_name == name


def test_the_chops_of_an_abandoned_deal_count_everywhere(offline):
    an, binh = people = friends(offline, "An", "Bình", script=CHOP, seed=None, deals=3)
    an.play("2h"), binh.play("9s 9c 9d 9h")
    for _ in range(2):
        an.redeal(), binh.redeal()
    assert [(row.name, row.net) for row in rows_of(an).values()] == [("Bình", 20), ("An", -20)]
    finish_deal(people)
    rows, coins = rows_of(an), an.view.deal.coins
    assert [row.coins for row in rows.values()] == sorted(coins, reverse=True)
    for row in rows.values():
        assert row.running_net == [row.net] == [coins[row.seat] - 1000] and not row.balance_text
    assert rows["Bình"].chops >= 1 and rows["An"].chopped >= 1

    record, statistics = read_script(an.call("GetRecord").text), Statistics()
    statistics.add(outcome_of(record.entry))
    assert statistics.total.net == statistics.winnings[-1] == rows["An"].net
    assert len(record.entries) == 1 and list(discrepancies(record)) == []


def test_a_balance_that_came_with_the_seat_is_explained(offline):
    [an] = friends(offline, "An")
    an.finish_deal()
    chi, inherited = offline.join(an.table_id, name="Chi"), an.view.deal.coins[1]
    an.next_deal()
    assert f"You have a seat, and take over its {inherited:,} coins." in texts(chi)
    finish_deal([an, chi])
    row = rows_of(an)["Chi"]
    assert row.inherited == inherited - 1000 != 0 and "came with the seat" in row.balance_text


def test_a_match_counts_its_deals_in_one_way(offline):
    [an] = friends(offline, "An", deals=2)
    counts = [an.redeal().view.hosting.current_deal]
    for _ in range(2):
        an.finish_deal()
        counts += [an.view.hosting.current_deal, an.next_deal().view.hosting.current_deal]
    assert counts == [1, 1, 2, 2, 1] and an.view.deal.number == 4
    dealt = [event.text for event in an.history() if event.HasField("deal")]
    assert dealt == ["Deal 1", "Deal 1", "Deal 2", "Deal 1"]


@pytest.mark.parametrize("price", [0, 20])
def test_a_chop_is_announced_once_whatever_its_price(offline, price):
    an, binh = friends(offline, "An", "Bình", script=CHOP, seed=None, rules=[f"red-two={price}"])
    an.play("2h")
    [shout] = [event for event in binh.play("9s 9c 9d 9h").events if event.banner]
    assert (shout.banner, shout.play.chops) == ("CHOP", True)


def test_someone_who_returns_does_not_look_like_a_namesake_who_came_meanwhile(offline):
    an, binh = friends(offline, "An", "Bình", humans=4)
    chi = offline.join(an.table_id, name="Chi")
    binh.call("LeaveTable"), chi.call("LeaveTable")
    offline.join(an.table_id, name="BÌNH")
    binh.call("JoinTable"), chi.call("JoinTable")
    assert [one.display_name for one in chi.view.players] == ["An", "Bình 2", "Chi", "BÌNH"]
