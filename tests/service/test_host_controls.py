"""Removals that hold, a closed table, a person on another device, and latecomers who talk."""

import pytest

from tests.service.offline import refused
from tests.service.players import cards_in, finish_deal, friends, kinds
from tienlen import Deal

PHONE, OTHER_PHONE = "a secret on one phone", "a secret on another phone"
ENGLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f"


@pytest.mark.parametrize("humans", [2, 3], ids=["in mid-match", "before the start"])
@pytest.mark.parametrize("left_first", [False, True])
def test_a_removal_holds_for_the_device_until_it_is_pardoned(offline, humans, left_first):
    [an] = friends(offline, "An", humans=humans)
    pest = offline.join(an.table_id, name="Pest", device_id=PHONE)
    if left_first:
        pest.call("LeaveTable", give_up=True)
    [removed] = an.call("RemovePlayer", player_id=2).view.hosting.removed
    offline.restart()
    with refused("bad_token", cause="removed"):
        offline.join(an.table_id, name="Not a pest", device_id=PHONE)
    assert removed.display_name == "Pest" and not offline.spectate(an.table_id).view.hosting.removed
    assert PHONE not in str(offline.store.rows)
    offline.join(friends(offline, "Chi")[0].table_id, device_id=PHONE)  # it is for one table

    assert kinds(an.call("UpdateTable", pardon=removed.id).events) == ["pardon"]
    assert offline.join(an.table_id, name="Pest", device_id=PHONE).view.player_id == 2


def test_friends_who_share_a_device_are_two_people(offline):
    [an] = friends(offline, "An", humans=3, device_id=PHONE)
    assert offline.join(an.table_id, name="An", device_id=PHONE).view.player_id == 2
    an.call("RemovePlayer", player_id=2)
    assert an.look().seat == an.call("JoinTable").view.seat == 0
    with refused("bad_request", field="device_id"):
        offline.join(an.table_id, device_id="guessable")


@pytest.mark.parametrize("humans", [2, 3], ids=["in mid-match", "before the start"])
def test_a_closed_table_lets_in_only_those_who_have_been_there(offline, humans):
    an, binh = friends(offline, "An", "Bình", humans=humans, public=True)
    assert kinds(an.call("UpdateTable", closed=True).events) == ["closure"]
    with refused("table_closed"):
        offline.join(an.table_id)
    assert not offline.call("ListTables").tables
    assert offline.call("ListTables", include_full=True).tables[0].state == "closed"
    binh.call("LeaveTable", give_up=True)
    assert binh.call("JoinTable").view.player_id == 2
    an.call("UpdateTable", closed=False)
    assert offline.join(an.table_id).view.player_id == 3


def test_a_person_on_another_device_gets_their_seat_and_results(offline):
    an, binh = people = friends(offline, "An", "Bình", rules=["two-players"], turn_seconds=600)
    finish_deal(people)
    an.next_deal(), binh.next_deal()
    again = offline.join(an.table_id, name="Bình", device_id=OTHER_PHONE)
    with refused("bad_request", field="player_id"):
        an.call("RecognisePlayer", newcomer_id=3, player_id=2)  # Bình is still there
    offline.wait(40, an, again)
    with refused("not_seated"):
        again.call("RecognisePlayer", newcomer_id=3, player_id=2)
    [told] = an.call("RecognisePlayer", newcomer_id=3, player_id=2).events
    assert told.text.startswith("The host says that Bình 2 is Bình on another device")
    assert not an.call("RecognisePlayer", newcomer_id=3, player_id=2).events
    assert again.look().wait.reason == "seat" and not again.view.deal.hand

    an.redeal()
    offline.wait(1300, an, again)
    assert (again.view.seat, again.view.player_id, again.view.deal.number) == (1, 2, 3)
    abandoned = next(event for event in again.history() if event.deal.number == 2)
    assert not cards_in(abandoned) & set(Deal.from_seed(42, 2).hands[1])
    rows = again.call("GetStandings").standings
    assert sorted((row.name, row.seated) for row in rows) == [("An", True), ("Bình", True)]
    with refused("bad_token"):
        binh.look()


def test_a_recognition_lapses_when_the_person_comes_back(offline):
    an, binh = friends(offline, "An", "Bình")
    binh.call("LeaveTable")
    impostor = offline.join(an.table_id, name="Bình")
    an.call("RecognisePlayer", newcomer_id=3, player_id=2)
    assert kinds(binh.call("JoinTable").events)[-1] == "recognition"
    an.redeal(), binh.redeal()
    assert (binh.view.seat, impostor.look().seat, impostor.view.player_id) == (1, 2, 3)


def test_a_latecomer_talks_with_any_emoji(shared_api):
    [an] = friends(shared_api, "An")
    chi = shared_api.join(an.table_id, name=f"Chi {ENGLAND}")
    streams = [
        an.watch(talk=True),
        an.watch(talk=True, view_each_move=True, knows_seatless_talk=True),
        an.watch(talk=True, view_each_move=True),  # as the terminal of version 1.1 asks
    ]
    list(map(next, streams))
    text = f"{ENGLAND} 🇻🇳 👩🏽‍🚀 1️⃣ 🫩"
    chi.call("Say", text=text)
    heard = [next(stream).talk[0] for stream in streams]
    assert {(one.name, one.text, one.player_id) for one in heard} == {(f"Chi {ENGLAND}", text, 2)}
    assert [one.seat if one.HasField("seat") else None for one in heard] == [None, None, -1]


@pytest.mark.parametrize("text", [ENGLAND[1:], ENGLAND[:-1], "a\U000e0067\U000e007f"])
def test_invisible_tags_outside_a_flag_are_refused(offline, text):
    with refused("bad_text"):
        friends(offline, "An")[0].call("Say", text=text)


def test_the_list_says_which_tables_a_client_can_show_and_join(offline):
    def listed(**fields):
        tables = offline.call("ListTables", include_full=True, **fields).tables
        for table in tables:
            assert offline.call("GetView", table_id=table.table_id).view.state == table.state
        return [(table.state, *table.rules[-1:]) for table in tables]

    friends(offline, "An", public=True, deals=1)[0].finish_deal()
    friends(offline, "An", "Bình", public=True, rules=["two-players"])
    friends(offline, "An", public=True, rules=["red-two=5"], turn_seconds=30)
    friends(offline, "An", public=True, rules=["follow-suit"])
    old = [("over",), ("full", "two-players"), ("open", "red-two=5")]
    assert listed() == old[:2] and listed(knows_newer_rules=True) == old
    assert listed(known_rules=["follow-suit"]) == [*old[:2], ("open", "follow-suit")]
    assert listed(known_rules=["*"]) == [*old, ("open", "follow-suit")]
    [table] = offline.call("ListTables", knows_newer_rules=True).tables
    assert (table.level, table.turn_seconds) == ("greedy", 30)


def test_a_removal_holds_for_a_token_that_the_device_had_under_another_name(offline):
    [an] = friends(offline, "An")
    spare = offline.join(an.table_id, name="Spare", device_id=PHONE)
    spare.call("LeaveTable")
    pest = offline.join(an.table_id, name="Pest", device_id=PHONE)
    an.call("RemovePlayer", player_id=pest.view.player_id)
    with refused("bad_token", cause="removed"):
        spare.call("JoinTable")
    an.call("UpdateTable", pardon=pest.view.player_id)
    assert spare.call("JoinTable").view.player_id == 2


def test_the_device_that_lost_its_seat_to_a_recognition_can_still_be_removed(offline):
    [an] = friends(offline, "An", humans=2)
    offline.join(an.table_id, name="Bình", device_id=PHONE).call("LeaveTable")
    offline.join(an.table_id, name="Bình", device_id=OTHER_PHONE)
    an.call("RecognisePlayer", newcomer_id=3, player_id=2)
    an.redeal()
    an.call("RemovePlayer", player_id=3)
    with refused("bad_token", cause="removed"):
        offline.join(an.table_id, name="Not Bình", device_id=PHONE)
