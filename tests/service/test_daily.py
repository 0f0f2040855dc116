"""Today's deals: the same for everyone, once, and secret until one has finished."""

from zoneinfo import ZoneInfo

import pytest

from tests.service.offline import OfflineClub, refused
from tests.service.players import SERVICE, cards_in
from tienlen.errors import CodedError
from tienlen.script import read_script
from tienlen_service.settings import Club


@pytest.fixture(autouse=True)
def quick_expert(monkeypatch):
    monkeypatch.setattr("tienlen_service.calls.club.net_of_expert", lambda *given: given[2])


def play_all(member):
    seat = member.create(daily=True)
    while not seat.view.hosting.match_over:
        seat.step()
    return seat


def test_everyone_gets_the_same_five_deals_once(club):
    lan, minh = club.member("Lan"), club.member("Minh")
    begun = lan.create(daily=True)
    begun.play_any()
    begun.call("LeaveTable", give_up=True)
    assert lan.another().create(daily=True).view.deal == begun.look().deal
    seats = [play_all(one) for one in (lan, minh)]
    records = [read_script(seat.call("GetRecord").text) for seat in seats]
    assert len(records[0].entries) == 5 and "no-instant-wins" in records[0].rules
    for ours, theirs in zip(*(record.entries for record in records), strict=True):
        assert ours.setup.hands == theirs.setup.hands and ours.setup.opener is None
        assert ours.seats_at(0) == ("human", "hard", "hard", "hard")
    again = lan.create(daily=True)
    assert again.table_id == begun.table_id and not again.view.allowed.rematch
    for method, fields in (
        ("Rematch", {"deal_number": 5}),
        ("UpdateTable", {"deals": 6}),
        ("SetLevel", {"level": "easy"}),
    ):
        with refused("not_allowed"):
            again.call(method, **fields)
    assert [deal.kind for deal in lan.call("ListDeals").deals] == ["daily"] * 5
    assert not lan.call("ListSeats").views and not lan.profile.rated_deals


def test_the_cards_differ_from_day_to_day_and_from_server_to_server(club, tmp_path):
    lan = club.member()
    hands = [lan.create(daily=True).view.deal.hand]
    with OfflineClub(str(tmp_path / "other.db")) as other:
        hands.append(other.member().create(daily=True).view.deal.hand)
    club.now += 86400
    hands.append(lan.create(daily=True).view.deal.hand)
    assert len(set(map(tuple, hands))) == 3


def test_no_call_tells_anyone_else_about_a_daily_table(club):
    lan, minh = club.member(), club.member()
    seat, own_token = play_all(lan), minh.create(daily=True).token
    callers = [(None, ""), (None, minh.secret), (own_token, minh.secret), (lan.create().token, "")]
    for method in SERVICE.methods:
        if "table_id" in method.input_type.fields_by_name:
            for token, secret in callers:
                with pytest.raises(CodedError) as caught:
                    club.call(method.name, token, secret=secret, table_id=seat.table_id)
                assert caught.value.code in ("no_such_table", "profile_needed", "empty_move")
    assert not cards_in(minh.call("GetDaily"), minh.call("ListTables", include_full=True))


def test_results_deal_by_deal_wait_until_one_has_finished(club):
    lan, minh = club.member("Lan"), club.member("Minh")
    assert not lan.call("GetDaily").table_id
    seat = play_all(lan)
    minh.create(daily=True).finish_deal()
    for early in (minh.call("GetDaily"), club.call("GetDaily")):
        [row] = early.results
        assert row.profile.name == "Lan" and not (row.nets or early.expert_nets or early.share_text)
    play_all(minh)
    club.finish_background_work()
    reply = lan.call("GetDaily")
    nets = [deal.net for deal in reversed(lan.call("ListDeals").deals)]
    assert reply.own_nets == nets and reply.table_id == seat.table_id
    assert [(row.rank, row.nets, row.net) for row in reply.results] == [(1, nets, sum(nets))] * 2
    assert reply.expert_nets == [1, 2, 3, 4, 5] and "number 1 of 2" in reply.share_text
    club.now += 86400
    assert club.call("GetDaily", day=reply.day).results == reply.results


def test_an_attempt_lapses_at_the_operators_midnight(sqlite):
    club = Club(rules="northern", timezone=ZoneInfo("Asia/Ho_Chi_Minh"))
    with OfflineClub(sqlite, club) as api:  # it is 08:00 in Greenwich
        lan = api.member()
        seat = lan.create(daily=True)
        assert "follow-suit" in seat.view.rules
        api.wait(9 * 3600 - 1)
        move = seat.look().deal.legal_moves[0]
        api.wait(1)
        assert seat.look().wait.reason == "day_over" and not seat.view.allowed.play
        with refused("day_over"):
            seat.call("Play", turn_id=seat.view.turn_id, move=move)
        checked = seat.call("CheckMove", move=move)
        assert (checked.legal, checked.reason) == (False, "day_over")
        assert lan.create(daily=True).table_id != seat.table_id


def test_an_attempt_is_not_given_again_when_its_table_has_expired(sqlite):
    with OfflineClub(sqlite, expire_days=0.01) as club:
        lan = club.member()
        lan.create(daily=True)
        club.now += 3600
        club.expire()
        with refused("day_over"):
            lan.create(daily=True)


@pytest.mark.slow
def test_expert_plays_the_same_cards_as_the_people(expert):
    from tienlen import Deal, make_bot
    from tienlen_service.bots import net_of_expert

    deal, hard = Deal.from_seed("a day", 2, rules="no-instant-wins"), make_bot("hard")
    while not deal.is_over:
        deal.apply((hard if deal.turn else expert).choose(deal.view(deal.turn)))
    assert net_of_expert("a day", "no-instant-wins", 2, "hard") == deal.net[0]
