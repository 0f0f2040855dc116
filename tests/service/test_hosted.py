"""A hosted table: seats that stay their owners', the host's calls, latecomers and an ending."""

import pytest

from tests.service.players import finish_deal, friends, go_on, kinds, refused
from tienlen import Deal
from tienlen.script import discrepancies, read_script
from tienlen.v1.view_pb2 import PHASE_DEAL_OVER, PHASE_PLAYING, PHASE_WAITING


def allowed(person):
    return {field.name for field, _ in person.look().allowed.ListFields()}


def names(view):
    return [player.display_name for player in view.players]


def test_quitting_keeps_the_seat_and_holds_nobody_up(api):
    an, binh = friends(api, "An", "Bình")
    reply = an.call("LeaveTable")
    assert kinds(reply.events)[:3] == ["step_out", "host", "play"]  # a bot moves at once
    seat = binh.look().players[0]
    assert seat.stepped_out and seat.away and not (seat.vacant or seat.connected)
    with refused("FAILED_PRECONDITION", "seat_taken"):
        api.join(an.table_id, seat=0)
    assert binh.redeal().view.deal.number == 2
    assert not binh.view.HasField("turn_seconds")  # nobody is waiting for them

    back = an.call("JoinTable").view
    assert (back.seat, back.hosting.host, back.players[0].stepped_out) == (0, 0, False)
    assert set(back.deal.hand) <= set(Deal.from_seed(42, 2).hands[0]) and back.deal.hand


def test_a_table_waits_as_it_is_for_someone_who_quits_alone(shared_api):
    [me] = friends(shared_api, "An")
    assert kinds(me.call("LeaveTable").events) == ["step_out"]
    assert kinds(me.call("LeaveTable").events) == []
    shared_api.join(me.table_id)
    assert me.call("JoinTable").view.deal.legal_moves and not me.view.deal.history


def test_a_seat_that_is_given_up_goes_to_a_latecomer_at_the_next_deal(api):
    an, binh = friends(api, "An", "Bình")
    binh.call("LeaveTable", give_up=True)
    with refused("UNAUTHENTICATED", "bad_token"):
        binh.look()
    chi = api.join(an.table_id, name="Chi", request_id="a request id of Chi's")
    assert api.join(an.table_id, request_id="a request id of Chi's").token == chi.token
    assert not chi.view.HasField("seat") and chi.view.player_id == 3 and not chi.view.deal.hand
    assert [one.display_name for one in an.look().hosting.latecomers] == ["Chi"]
    assert allowed(chi) == {"leave", "talk"}
    for method in ("GetHints", "NextDeal"):
        with refused("FAILED_PRECONDITION", "not_seated"):
            chi.call(method)

    assert kinds(an.redeal().events)[:3] == ["redeal", "join", "deal"]
    assert chi.look().seat == 1 and not chi.view.hosting.latecomers
    dealt = [event.deal.hands[1].cards for event in chi.history() if event.HasField("deal")]
    assert dealt == [[], list(Deal.from_seed(42, 2).hands[1])]


def test_latecomers_take_bots_seats_while_the_host_allows(shared_api):
    [an] = friends(shared_api, "An", admits_latecomers=False)
    late = [shared_api.join(an.table_id, seat=3), *(shared_api.join(an.table_id) for _ in range(7))]
    with refused("FAILED_PRECONDITION", "table_full"):
        shared_api.join(an.table_id)
    assert len(an.redeal().view.hosting.latecomers) == 8
    late.pop().call("LeaveTable")
    assert kinds(an.call("UpdateTable", admits_latecomers=True).events) == ["admission"]
    view = an.redeal().view
    assert [one.look().seat for one in late[:3]] == [3, 1, 2] and len(view.hosting.latecomers) == 4
    assert view.turn_seconds == 60 and not view.hosting.hints


def test_a_latecomer_takes_over_a_table_that_everyone_has_left(shared_api):
    an, binh = friends(shared_api, "An", "Bình")
    an.call("UpdateTable", paused=True)
    for person in (an, binh):
        person.call("LeaveTable", give_up=True)
    view = shared_api.join(an.table_id, name="Chi").view
    assert (view.seat, view.hosting.host, view.deal.number) == (0, 0, 2)
    assert not view.hosting.paused and view.players[1].bot == "greedy"


def test_only_the_host_is_in_charge_and_the_role_passes_on(shared_api):
    an, binh, chi = friends(shared_api, "An", "Bình", "Chi", humans=4)
    assert an.look().phase == PHASE_WAITING
    assert allowed(an) == {"start", "manage", "interrupt", "set_level", "talk", "leave"}
    assert allowed(binh) == {"talk", "leave"}
    calls = {"StartMatch": {}, "UpdateTable": {"hints": True}, "RemovePlayer": {"player_id": 1}}
    for method, fields in (calls | {"SetLevel": {"level": "easy"}}).items():
        with refused("PERMISSION_DENIED", "not_host"):
            binh.call(method, **fields)
    assert kinds(an.call("UpdateTable", host=2).events) == ["host"]
    assert kinds(chi.call("SetLevel", level="random").events) == ["level"]
    view = chi.call("StartMatch").view
    assert view.phase == PHASE_PLAYING and view.players[3].bot == view.level == "random"
    assert kinds(chi.call("StartMatch").events) == []
    chi.call("LeaveTable", give_up=True)
    assert an.look().hosting.host == 0
    plain = shared_api.create()
    for method, fields in calls.items():
        with refused("FAILED_PRECONDITION", "not_hosted"):
            plain.call(method, **fields)


def test_a_removed_players_token_holds_nothing(api):
    an = api.create(hosted=True, humans=2, seed="42")
    pest = api.join(an.table_id, name="Pest", request_id="the pest's request id")
    stream = pest.watch()
    next(stream)
    [removed] = an.call("RemovePlayer", player_id=pest.view.player_id).events
    assert (removed.removed.seat, removed.removed.name) == (1, "Pest")
    for attempt in (
        lambda: next(stream),
        pest.look,
        lambda: pest.call("JoinTable"),
        lambda: api.join(an.table_id, request_id="the pest's request id"),
    ):
        with refused("UNAUTHENTICATED", "bad_token", cause="removed"):
            attempt()
    assert kinds(an.call("RemovePlayer", player_id=2).events) == []
    late = api.join(an.table_id)
    [removed] = an.call("RemovePlayer", player_id=late.view.player_id).events
    assert not removed.removed.HasField("seat") and not an.view.hosting.latecomers
    for nobody in (0, 1, 4):
        with refused("INVALID_ARGUMENT", "bad_request", field="player_id"):
            an.call("RemovePlayer", player_id=nobody)


def test_a_pause_stops_moves_clocks_and_deals(shared_api):
    an, binh = friends(shared_api, "An", "Bình")
    view = an.call("UpdateTable", paused=True).view
    assert not (view.HasField("deadline") or view.deal.legal_moves or view.allowed.play)
    with refused("FAILED_PRECONDITION", "paused"):
        an.play("3s")
    an.redeal(), binh.redeal()
    assert binh.view.deal.number == 1
    view = an.call("UpdateTable", paused=False).view
    assert view.deal.number == 2 and view.HasField("deadline")


def test_hints_are_off_among_people_until_the_host_turns_them_on(shared_api):
    an, binh = friends(shared_api, "An", "Bình")
    assert "hints" not in allowed(an)
    with refused("FAILED_PRECONDITION", "hints_off"):
        an.call("GetHints")
    assert kinds(an.call("UpdateTable", hints=True).events) == ["hints"]
    assert an.call("GetHints").moves and binh.look().hosting.hints
    assert friends(shared_api, "An")[0].call("GetHints").moves
    assert shared_api.company(2, seed="42")[0].call("GetHints").moves


def test_a_match_ends_with_standings_and_a_rematch_starts_afresh(api):
    an, binh = people = friends(api, "An", "Bình", deals=2)
    finish_deal(people)
    with refused("FAILED_PRECONDITION", "match_not_over"):
        an.call("Rematch", deal_number=1)
    go_on(people)
    finish_deal(people)
    view = an.view
    assert view.phase == PHASE_DEAL_OVER and view.hosting.match_over
    assert not view.HasField("deadline") and kinds(an.history())[-1] == "match_end"
    assert "rematch" in allowed(an) and "next_deal" not in allowed(an)

    ends = [event.deal_end for event in an.history() if event.HasField("deal_end")]
    rows = api.spectate(an.table_id).call("GetStandings").standings
    assert [row.net for row in rows] == sorted((row.net for row in rows), reverse=True)
    for row in rows:
        first, second = (end.net[row.seat] for end in ends)
        assert list(row.running_net) == [first, first + second] and row.seated
        assert (row.name, row.coins) == (names(view)[row.seat], view.deal.coins[row.seat])
        assert sum(row.places) == 2 and row.places[ends[0].places[row.seat] - 1]

    assert kinds(an.call("Rematch", deal_number=2).events) == ["ready"]
    reply = binh.next_deal()  # as the released client votes
    assert kinds(reply.events)[:2] == ["rematch", "deal"] and reply.view.deal.number == 3
    assert list(reply.events[1].deal.hands[1].cards) != list(Deal.from_seed(42, 3).hands[1])
    assert not reply.view.arranged and kinds(an.call("Rematch", deal_number=2).events) == []
    finish_deal(people)
    record = read_script(an.call("GetRecord").text)
    assert record.entry.setup.coins == (1000,) * 4 and list(discrepancies(record)) == []
    assert an.call("GetStandings").deals == an.view.hosting.deals_finished == 1


def test_the_host_can_end_the_match_now_or_let_it_go_on(shared_api):
    [an] = friends(shared_api, "An")
    an.finish_deal()
    assert kinds(an.call("UpdateTable", deals=1).events) == ["length", "match_end"]
    assert not an.call("UpdateTable", deals=0).view.hosting.match_over
    an.next_deal()
    for deals in (1, -1, 1001):
        with refused("INVALID_ARGUMENT", "bad_request", field="deals"):
            an.call("UpdateTable", deals=deals)


def test_a_seat_that_changed_hands_has_a_standing_for_each_player(shared_api):
    [an] = friends(shared_api, "An", script="seed 42\nhand 0: 2s 2c 2d 2h\ndeal", seed=None)
    lan = shared_api.join(an.table_id, name="Lan")
    an.finish_deal()
    an.next_deal()
    lan.look()
    finish_deal([an, lan])
    reply = an.call("GetStandings")
    bot, person = sorted((r for r in reply.standings if r.seat == 1), key=lambda row: row.seated)
    assert reply.deals == 2  # the script's own deal is not of this match
    assert (bot.bot, bot.seated, person.name, person.seated) == ("greedy", False, "Lan", True)
    assert bot.name != "Lan" and person.running_net[0] == 0 and len(set(bot.running_net)) == 1


def test_everyone_sees_the_same_names_and_no_two_alike(shared_api):
    people = friends(shared_api, "Minh", "minh ", "Hoa#3")
    late = shared_api.join(people[0].table_id)
    assert names(late.view) == ["Minh", "minh 2", "Hoa#3", "Khoa"]
    assert all(names(person.look()) == names(late.view) for person in people)
    assert late.view.hosting.latecomers[0].display_name == "Player 4"
    assert [player.name for player in late.view.players] == ["Minh", "minh", "Hoa#3", ""]


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"deals": 3}, "deals"),
        ({"hosted": True, "deals": 1001}, "deals"),
        ({"hosted": True, "humans": 0}, "hosted"),
    ],
)
def test_a_table_that_cannot_be_hosted_so_is_refused(shared_api, fields, field):
    with refused("INVALID_ARGUMENT", "bad_request", field=field):
        shared_api.create(**fields)
