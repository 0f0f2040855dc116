"""Who is connected to a hosted table, and what they say to each other."""

import pytest

from tests.service.players import friends, kinds, refused
from tests.service.servers import query, wait_until


@pytest.fixture
def hasty(monkeypatch):
    """A closed stream is noticed at once. An open one still has a lease that no test outlasts."""
    monkeypatch.setattr("tienlen_service.tables.leases.CLOSING_SECONDS", 0)
    monkeypatch.setattr("tienlen_service.tables.leases.ABSENCE_SECONDS", 0.05)
    monkeypatch.setattr("tienlen_service.tables.maintenance.CHECK_SECONDS", 0.02)


def opened(person, **fields):
    stream = person.watch(**fields)
    next(stream)
    return stream


def listed(api):
    return [table.table_id for table in api.call("ListTables").tables]


def next_talk(stream):
    while not (reply := next(stream)).talk:
        pass
    return [(talk.seat, talk.name, talk.text, talk.reaction) for talk in reply.talk]


def test_a_guest_who_has_gone_frees_the_seat_and_can_take_it_back(hasty, api):
    an, binh = friends(api, "An", "Bình", humans=3, public=True)
    onlooker, hosts_stream = api.spectate(an.table_id), opened(an)
    opened(binh).cancel()
    wait_until(lambda: onlooker.look().players[1].vacant)
    assert kinds(onlooker.history())[-2:] == ["connection", "leave"]
    assert listed(api) == [an.table_id]

    hosts_stream.cancel()
    wait_until(lambda: not listed(api))
    assert binh.call("JoinTable").view.seat == 1 and listed(api) == [an.table_id]
    wait_until(lambda: onlooker.look().hosting.host == 1)
    view = an.look()  # the host's own seat is kept, and the role comes back with them
    assert view.players[0].connected and (view.seat, view.hosting.host) == (0, 0)


def test_in_mid_match_a_lost_connection_costs_only_a_latecomer_their_place(hasty, serve, sqlite):
    an, binh = friends(api := serve(sqlite), "An", "Bình")
    late = api.join(an.table_id)
    opened(binh).cancel(), opened(late).cancel()
    wait_until(lambda: not (an.look().hosting.latecomers or an.view.players[1].connected))
    assert not an.view.players[1].vacant and an.redeal().view.deal.number == 1
    assert binh.look().players[1].connected and binh.view.deal.hand


def test_a_client_that_only_calls_is_gone_when_it_stops(offline):
    an = (api := offline).create(hosted=True, humans=3)
    api.join(an.table_id)
    api.wait(30 + 19, an)
    assert not (an.view.players[1].connected or an.view.players[1].vacant)
    api.wait(2, an)
    assert an.view.players[1].vacant


@pytest.mark.slow
def test_a_stream_on_one_server_keeps_a_person_connected_when_another_closes(serve, db):
    one, other = serve(db), serve(db)
    an, binh = friends(one, "An", "Bình")
    kept = opened(binh.through(other))

    def version():
        return query(db, "SELECT version FROM tienlen_tables")[0][0]

    before = version()
    opened(binh).cancel()
    wait_until(lambda: version() >= before + 2)  # one shortens the lease, and the other renews it
    assert an.look().players[1].connected
    kept.cancel()
    wait_until(lambda: not an.look().players[1].connected)


def test_talk_reaches_those_present_and_is_kept_nowhere(api, db):
    an, binh = friends(api, "An", "Bình")
    stream, old_client = opened(binh, talk=True), opened(an)
    an.call("Say", text=" chúc <b>may</b> mắn ")
    assert next_talk(stream) == [(0, "An", "chúc <b>may</b> mắn", "")]
    later = opened(api.spectate(an.table_id), talk=True, after_sequence=0)
    binh.call("Say", reaction="thanks")
    assert next_talk(later) == next_talk(stream) == [(1, "Bình", "", "thanks")]
    an.play("3s")
    assert kinds(next(old_client).events) == ["play"]
    stored = [query(db, f"SELECT * FROM tienlen_{name}") for name in ("tables", "deals", "events")]
    assert not any(word in str([stored, an.history()]) for word in ("<b>", "thanks"))


@pytest.mark.slow
def test_talk_and_its_rate_span_the_servers_and_stay_out_of_their_logs(spawn, cluster):
    db = cluster.new_database()
    (first, one), (second, other) = (spawn(db, "--log-level", "debug") for _ in range(2))
    an, binh = friends(one, "An", "Bình")
    stream = opened(binh.through(other), talk=True)
    an.play("3s")
    next(stream)  # so the other server is listening to the database
    longest = "🂡" * 200
    for text in ["a secret", longest, "3", "4", "5"]:
        an.call("Say", text=text)
        assert next_talk(stream) == [(0, "An", text, "")]
    with refused("RESOURCE_EXHAUSTED", "talking_too_fast"):
        an.through(other).call("Say", text="a secret")
    assert "secret" not in first.log_text() + second.log_text()


def test_talk_is_plain_short_and_not_too_fast(shared_api, monkeypatch):
    monkeypatch.setattr("tienlen_service.tables.room.TALK_SECONDS", 3600)
    an, binh = friends(shared_api, "An", "Bình")
    for text in ["", "   ", "x" * 201, "x" * 100_000, "\x1b[2J", "two\nlines", "\u202eevil"]:
        with refused("INVALID_ARGUMENT", "bad_text"):
            an.call("Say", text=text)
    with refused("INVALID_ARGUMENT", "bad_request", field="reaction"):
        an.call("Say", reaction="shrug")
    with refused("UNAUTHENTICATED", "token_needed"):
        shared_api.spectate(an.table_id).call("Say", text="psst")
    for _ in range(5):
        an.call("Say", text="x" * 200)
    with refused("RESOURCE_EXHAUSTED", "talking_too_fast"):
        an.call("Say", reaction="hurry")
    binh.call("Say", reaction="wow")
