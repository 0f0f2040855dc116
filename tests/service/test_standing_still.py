"""Whoever is connected has something to do, a running clock, or a line that says why not."""

import pytest

from tests.service.offline import refused
from tests.service.players import finish_deal, friends, kinds

AN_AND_BOTS_FINISH = 60 + 60 * 5  # one whole clock, and then short ones


@pytest.mark.parametrize("how", ["drops", "steps out"])
def test_a_latecomer_is_seated_though_the_only_player_has_gone(offline, how):
    [an] = friends(offline, "An")
    chi = offline.join(an.table_id, name="Chi")
    if how == "steps out":
        an.call("LeaveTable")
    view = chi.look()
    assert view.seconds_left == 60 and not view.deal.history  # An has a whole clock to come back
    assert view.wait.text == "You are watching, and will be seated when a deal begins."
    offline.wait(AN_AND_BOTS_FINISH, chi)
    assert (chi.view.seat, chi.view.hosting.host, chi.view.players[0].away) == (1, 1, True)


def test_a_table_that_nobody_waits_at_stays_as_it_is(offline):
    [an] = friends(offline, "An")
    offline.join(an.table_id, name="Chi").call("LeaveTable")
    offline.wait(600)
    assert an.look().deal.legal_moves and not an.view.deal.history


def test_a_latecomer_is_told_why_no_seat_is_coming(offline):
    an, _ = friends(offline, "An", "Bình", rules=["two-players"])
    chi = offline.join(an.table_id, name="Chi")
    assert chi.view.wait.text == "You are watching until someone gives up a seat."
    an.call("UpdateTable", admits_latecomers=False)
    assert chi.look().wait.text == "You are watching until An, the host, lets latecomers in."
    an.call("UpdateTable", paused=True)
    assert chi.look().wait.text == "Paused, until An resumes the game."


def test_a_rematch_begins_when_its_only_voter_returns_alone(offline):
    an, _ = people = friends(offline, "An", "Bình", deals=1)
    finish_deal(people)
    an.call("Rematch", deal_number=1)
    offline.wait(120)
    assert offline.spectate(an.table_id).view.hosting.match_over  # nobody is there to play it
    assert an.look().deal.number == 2 and not an.view.hosting.match_over


def test_someone_who_does_not_vote_delays_a_rematch_by_one_clock(offline):
    an, _ = people = friends(offline, "An", "Bình", deals=1)
    finish_deal(people)
    offline.wait(300, *people)
    assert an.view.hosting.match_over and not an.view.HasField("deadline")
    view = an.call("Rematch", deal_number=1).view
    assert view.wait.text == "The match is over. Waiting for Bình to agree to a rematch…"
    offline.wait(59, *people)
    assert an.view.hosting.match_over
    offline.wait(1, *people)
    assert an.view.deal.number == 2 and an.view.players[1].away


def test_a_latecomer_gets_a_new_match_when_the_players_have_gone(offline):
    [an] = friends(offline, "An", deals=1)
    an.finish_deal()
    chi = offline.join(an.table_id, name="Chi")
    assert (chi.view.wait.reason, chi.view.wait.seats) == ("rematch", [0])
    offline.wait(120, chi)
    assert chi.view.HasField("seat") and not chi.view.hosting.match_over


def test_a_client_that_may_be_suspended_can_keep_its_place(offline):
    [an] = friends(offline, "An", humans=3)
    binh = offline.join(an.table_id, name="Bình", keep_place_seconds=600)
    offline.wait(600, an)
    assert an.view.players[1].display_name == "Bình" and not an.view.players[1].connected
    offline.wait(60, an)
    assert an.view.players[1].vacant and kinds(an.history())[-1] == "leave"
    assert binh.call("JoinTable").view.seat == 1
    with refused("bad_request", field="keep_place_seconds"):
        offline.join(an.table_id, keep_place_seconds=float("nan"))


class TestTheClock:
    def test_only_a_move_restarts_it(self, offline):
        first, *_ = offline.company(seed="42")
        offline.wait(30)
        assert first.redeal().view.seconds_left == 30
        offline.wait(29)
        assert not first.look().deal.history
        assert first.play("3s").view.seconds_left == 60

    def test_someone_away_has_a_short_one_until_they_act(self, offline):
        people = offline.company(seed="42")
        for left in (60, 60, 60, 5):
            offline.wait(60)
            assert people[0].look().seconds_left == left
        mover = people[people[0].view.deal.turn]
        assert mover.call("JoinTable").view.seconds_left == 60
        offline.wait(9)
        assert mover.call("JoinTable").view.seconds_left == 51

    def test_it_stops_between_deals_when_everyone_is_away(self, offline):
        first, *_ = offline.company(seed="42")
        offline.wait(1000)
        assert first.look().deal.number == 1 and not first.view.HasField("deadline")
        assert first.next_deal().view.seconds_left == 5

    @pytest.mark.parametrize("has_left", [False, True])
    def test_whoever_comes_between_deals_gets_a_whole_one(self, offline, has_left):
        people = offline.company(seed="42")
        offline.wait(1000)
        if has_left:
            people[3].call("LeaveTable")
        people[0].look()
        assert people[0].next_deal().view.seconds_left == 5
        assert people[3].call("JoinTable").view.seconds_left == 60
        offline.wait(1)
        assert people[1].call("JoinTable").view.seconds_left == 59
