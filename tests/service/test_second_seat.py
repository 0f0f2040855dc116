"""Someone who came back on another device, and was seated beside their own seat."""

from tests.service.offline import refused
from tests.service.players import cards_in, finish_deal, friends, kinds
from tienlen import Deal
from tienlen.line_up import line_up_of
from tienlen.script import read_script


def seated_twice(offline, **fields):
    """The only host loses her phone in deal 2. Returns it, and the one that is dealt deal 3."""
    [an] = friends(offline, "An", **fields)
    an.finish_deal(), an.next_deal()
    again = offline.join(an.table_id, name="An")
    while not again.view.HasField("seat"):
        offline.wait(20, again)
    return an, again


def play_on(offline, person):
    """Until the next deal, while the clock plays for whoever is absent."""
    number = person.view.deal.number
    while person.view.deal.number == number:
        if person.view.allowed.play or person.view.allowed.next_deal:
            person.step()
        else:
            offline.wait(5, person)


def hands_shown(person):
    """The numbers of the deals in which the table's history shows the person a hand."""
    return [event.deal.number for event in person.history() if cards_in(event.deal.hands)]


def test_a_host_on_loan_takes_back_their_own_seat(offline):
    an, again = seated_twice(offline)
    assert again.view.allowed.manage and again.view.players[1].could_be == [1]
    [told] = again.call("RecognisePlayer", newcomer_id=2, player_id=1).events
    assert told.text.startswith("The host says that An 2 is An on another device")
    assert again.view.seat == 1 and set(again.view.deal.hand) == set(Deal.from_seed(42, 3).hands[1])
    offline.restart()
    play_on(offline, again)

    view = again.view
    assert (view.seat, view.player_id, view.hosting.host, view.players[1].bot) == (
        0,
        1,
        0,
        "greedy",
    )
    assert view.players[0].display_name == "An" and not view.players[0].away
    assert {"An 2 has left.", "You are back."} <= {event.text for event in again.history()}
    assert hands_shown(again) == [4]
    with refused("bad_token"):
        an.look()

    again.finish_deal()
    entries = read_script(again.call("GetRecord").text).entries
    line_ups = [[one.name for one in line_up_of(entry)[:2]] for entry in entries]
    assert line_ups == [["An", ""], ["An", ""], ["An", "An 2"], ["An", ""]]
    rows = again.call("GetStandings").standings
    people = {row.name: (sum(row.places), row.seated, row.net) for row in rows if not row.bot}
    assert people == {
        "An": (4, True, sum(entry.deal.net[0] for entry in entries)),
        "An 2": (1, False, entries[2].deal.net[1]),
    }
    assert [row.coins for row in sorted(rows, key=lambda r: r.seat) if row.seated] == list(
        again.view.deal.coins
    )


def test_the_extra_seat_goes_to_a_latecomer(offline):
    _, again = seated_twice(offline, rules=["two-players"])
    chi = offline.join(again.table_id, name="Chi")
    assert chi.view.wait.reason == "no_free_seat"
    again.call("RecognisePlayer", newcomer_id=2, player_id=1)
    assert chi.look().wait.reason == "seat"
    again.redeal()
    assert (again.view.seat, chi.look().seat) == (0, 1)
    assert hands_shown(chi) == hands_shown(again) == [4]


def test_a_host_who_missed_a_deal_still_says_it_and_the_role_follows_the_person(offline):
    an, binh = friends(offline, "An", "Bình")
    binh.call("LeaveTable")
    again = offline.join(an.table_id, name="Bình")
    an.redeal()
    with refused("not_host"):
        again.call("RecognisePlayer", newcomer_id=3, player_id=2)
    an.call("RecognisePlayer", newcomer_id=3, player_id=2)
    an.call("UpdateTable", host=again.look().seat)
    finish_deal([an, again])
    an.next_deal(), again.next_deal()
    assert (again.view.seat, again.view.player_id, again.view.hosting.host) == (1, 2, 1)


def test_it_lapses_or_is_taken_back_and_the_newcomer_keeps_the_second_seat(offline):
    an, again = seated_twice(offline)
    again.call("RecognisePlayer", newcomer_id=2, player_id=1)
    [told] = again.call("RecognisePlayer", newcomer_id=2, player_id=0).events
    assert told.text == "An 2 is no longer taken for another player."
    again.call("RecognisePlayer", newcomer_id=2, player_id=1)
    assert kinds(an.call("JoinTable").events)[-1] == "recognition"
    an.redeal(), again.redeal()
    assert (an.look().seat, again.view.seat, again.view.deal.number) == (0, 1, 4)


def test_nobody_is_themselves_a_later_arrival_or_someone_who_is_about_to_go(offline):
    an, binh, chi = friends(offline, "An", "Bình", "Chi")
    binh.call("LeaveTable"), chi.call("LeaveTable")
    late = offline.join(an.table_id, name="Chi")
    for newcomer, player in (2, 2), (2, 3), (1, 2), (3, 1), (3, 4), (3, 9):
        with refused("bad_request", field="player_id"):
            an.call("RecognisePlayer", newcomer_id=newcomer, player_id=player)
    with refused("bad_request", field="newcomer_id"):
        an.call("RecognisePlayer", newcomer_id=9, player_id=2)
    an.call("RecognisePlayer", newcomer_id=4, player_id=3)
    an.call("RecognisePlayer", newcomer_id=3, player_id=2)
    [waiting] = an.view.hosting.latecomers
    assert (waiting.recognised_as, waiting.could_be) == (0, [2])
    an.redeal()
    assert (chi.look().seat, chi.view.players[1].stepped_out, late.look().seat) == (1, True, 2)
