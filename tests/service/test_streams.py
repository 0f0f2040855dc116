"""Following a table: streams, and GetView's wait."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.service.players import kinds, read_until, refused
from tests.service.servers import query
from tienlen import Deal
from tienlen_service.wire.events import unpack
from tienlen_service.wire.views import read_deal


def played(api, deals):
    me = api.create(seed="streams", rules=["two-players", "no-instant-wins"], level="greedy")
    while me.view.deal.number <= deals:
        me.step()
    return me


def test_a_stream_resumes_from_any_event_with_no_gap_and_no_repeat(api):
    me = played(api, 3)
    events = me.history()
    assert [event.sequence for event in events] == list(range(1, me.view.sequence + 1))
    for after in range(len(events)):
        stream = me.watch(after_sequence=after)
        assert read_until(stream, len(events)) == events[after:]
        stream.cancel()


def test_a_view_comes_only_with_the_events_that_lead_to_it(api):
    me = played(api, 2)
    me.step()
    stream = me.watch(after_sequence=0)
    replies = [next(stream)]
    while not replies[-1].HasField("view"):
        replies.append(next(stream))
    assert len(replies) > 1
    assert replies[-1].view == me.view and replies[-1].events[-1].sequence == me.view.sequence


def test_a_stream_starts_with_the_current_deal_and_then_carries_what_replies_do(api):
    me = played(api, 1)
    stream = me.watch()
    first = next(stream)
    assert first.events[0].deal.number == 2 and first.view == me.view
    while me.view.deal.number < 4:
        reply, news = me.step(), next(stream)
        assert (news.events, news.view) == (reply.events, reply.view)


def test_a_stream_that_is_up_to_date_still_gets_a_view_at_once(api):
    me = api.create()
    first = next(me.watch(after_sequence=me.view.sequence))
    assert not first.events and first.view == me.view


@pytest.mark.parametrize("after", [-1, 10**6])
def test_an_event_that_does_not_exist_is_out_of_range(api, after):
    me = api.create()
    with refused("OUT_OF_RANGE", "no_such_event", sequence=str(me.view.sequence)):
        next(me.watch(after_sequence=after))
    with refused("OUT_OF_RANGE", "no_such_event"):
        me.call("GetView", after_sequence=after, wait_seconds=60)


def test_get_view_waits_for_news_or_for_its_time(api):
    host = api.create(humans=3)
    assert not host.call("GetView", after_sequence=1, wait_seconds=0.01).events
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(host.wait)
        api.join(host.table_id)
        assert kinds(waiting.result().events) == ["join"]


def test_endless_chatter_in_one_deal_does_not_swell_the_tables_row(api, db, monkeypatch):
    monkeypatch.setattr("tienlen_service.tables.state._LONGEST_LOG", 10)
    me = api.create(seed="42")
    for turn in range(30):
        me.call("SetLevel", level=("easy", "greedy")[turn % 2])
    assert kinds(me.call("GetView").events) == ["deal", *["level"] * 30]
    [(events,)] = query(db, "SELECT events FROM tienlen_tables")
    assert len(unpack(events)) <= 11


def test_a_row_holds_one_deal_however_long_the_match(api, db):
    me = played(api, 5)
    me.play_any()
    [(script, events)] = query(db, "SELECT script, events FROM tienlen_tables")
    assert script.count("\ndeal ") == 1
    assert [event.type for event in unpack(events)].count("deal") == 1


def test_a_client_can_ask_for_the_view_after_each_move(shared_api):
    me = shared_api.create(seed="42", level="greedy", hosted=True, deals=1)
    stream = me.watch(view_each_move=True)
    assert not next(stream).move_views
    replies = []
    while me.view.deal.legal_moves:
        fields = {"turn_id": me.view.turn_id, "move": me.view.deal.legal_moves[0]}
        replies.append(me.call("Play", view_each_move=True, **fields))
        assert next(stream).move_views == replies[-1].move_views
    views = [view for reply in replies for view in (*reply.move_views, reply.view)]
    moves = [event for event in me.history() if event.WhichOneof("type") in ("play", "pass")]
    assert [view.sequence + 1 for view in views[:-1]] == [event.sequence for event in moves[1:]]
    assert [view.turn_id for view in views] == list(range(2, len(moves) + 2))
    deal = Deal.from_seed(42)
    for view, event in zip(views, moves, strict=True):
        deal.apply(" ".join(event.play.cards) or "pass")
        assert read_deal(view.deal, 0, deal.view(0).rules) == deal.view(0)
        assert view.hosting.match_over == deal.is_over
    assert not any(view.deal.legal_moves for reply in replies for view in reply.move_views)
    whole = shared_api.spectate(me.table_id).call("GetView", view_each_move=True).move_views
    assert [len(view.deal.history) for view in whole] == list(range(len(moves)))
    assert not any(view.deal.hand for view in whole)
