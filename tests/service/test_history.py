"""A profile's finished deals, and their statistics."""

from tests.service.offline import refused
from tests.service.players import finish_deal
from tienlen.script import read_script
from tienlen.statistics import Statistics, outcome_of

DAY = 86400


def play(seat, deals):
    for _ in range(deals):
        seat.finish_deal()
        seat.next_deal()


def test_deals_outlive_their_table_for_as_long_as_the_operator_says(club):
    lan = club.member("Lan")
    seat = lan.create(level="greedy", rules=["no-instant-wins"])
    play(seat, 3)
    club.now += 400 * DAY
    lan.call("GetProfile")
    club.expire()
    with refused("no_such_table"):
        seat.look()
    first = lan.call("ListDeals", page_size=2)
    second = lan.call("ListDeals", page_size=2, page_token=first.next_page_token)
    assert [deal.id for deal in (*first.deals, *second.deals)] == [3, 2, 1]
    assert not second.next_page_token and first.deals[0].bots == ["", *["greedy"] * 3]
    club.now += 331 * DAY
    lan.call("GetProfile")
    club.expire()
    assert not lan.call("ListDeals").deals and lan.profile.deals == 3


def test_each_has_their_own_part_in_a_shared_deal_under_present_names(club):
    lan, minh, other = club.member("Lan"), club.member("Minh"), club.member()
    host = lan.create(hosted=True, humans=3, rules=["no-instant-wins"])
    people = [host, minh.join(host.table_id), club.join(host.table_id, name="A guest")]
    finish_deal(people)
    minh.call("RenameProfile", name="Quang")
    for seat, one in enumerate((lan, minh)):
        [deal] = one.call("ListDeals").deals
        assert (deal.seat, deal.net) == (seat, host.view.deal.net[seat])
        assert deal.place == host.view.deal.places[seat] and deal.kind == "casual"
        assert deal.names == ["Lan", "Quang", "A guest", "Hoa"]
    assert not other.call("ListDeals").deals


def test_an_authors_bot_is_marked_in_its_opponents_history(club):
    lan, bot = club.member("Lan"), club.member("Minh", is_bot=True)
    host = lan.create(hosted=True, humans=2, rules=["no-instant-wins"])
    finish_deal([host, bot.join(host.table_id)])
    [deal] = lan.call("ListDeals").deals
    assert (deal.names[1], deal.is_bot) == ("Minh", [False, True, False, False])


def test_chosen_cards_and_a_deal_that_was_taken_over_are_in_no_history(club):
    lan, minh = club.member("Lan"), club.member("Minh")
    lan.create(seed="42").finish_deal()
    host = club.create(humans=2, rules=["no-instant-wins"])
    lan.join(host.table_id).call("LeaveTable")
    late = minh.join(host.table_id)
    finish_deal([host, late])
    moved = any(past.seat == 1 for past in late.view.deal.history[3:])
    assert minh.profile.deals == 0 and (lan.profile.deals == 0 or not moved)


def test_statistics_are_the_tally_of_the_records(club):
    lan, expected = club.member("Lan"), Statistics()
    for level in ("greedy", "easy"):
        play(lan.create(level=level, seat=2, rules=["no-instant-wins"]), 4)
    for deal in reversed(lan.call("ListDeals", records=True).deals):
        expected.add(outcome_of(read_script(deal.record).entry))
    found = lan.call("GetStatistics")
    assert found.winnings == expected.winnings and found.total.deals == 8
    assert found.total.places == [expected.total.places[place] for place in (1, 2, 3, 4)]
    assert (found.total.frozen, found.total.chopped) == (
        expected.total.frozen,
        expected.total.chopped,
    )
    assert {one.level: one.net for one in found.levels} == {
        level: tally.net for level, tally in expected.levels.items()
    }
