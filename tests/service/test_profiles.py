"""A profile: making it, holding it on several devices, and taking it away."""

import gc
import json
import sqlite3
import tracemalloc
from contextlib import closing
from unittest.mock import patch

import pytest

from tests.service import players
from tests.service.http_api import listening, post
from tests.service.offline import OfflineClub, refused
from tests.service.players import Device, finish_deal
from tests.service.servers import query
from tests.service.test_db_commands import done, failed
from tienlen.script import read_script
from tienlen_service.callers import profile_token
from tienlen_service.settings import Club
from tienlen_service.stores.errors import StorageError

DAY = 86400
REQUEST = "a request id of some length"


def dump(path):
    """All that a SQLite database holds, as text."""
    with closing(sqlite3.connect(path)) as connection:
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        rows = [connection.execute(f"SELECT * FROM {name}").fetchall() for (name,) in [*tables]]
    return repr(rows)


def table_for(first, *others, **fields):
    host = first.create(hosted=True, humans=1 + len(others), level="greedy", **fields)
    return [host, *(one.join(host.table_id) for one in others)]


def test_a_retry_makes_one_profile_and_so_does_a_second_tab(club):
    first, again = (club.member("Lan", request_id=REQUEST) for _ in range(2))
    assert (first.id, first.secret) == (again.id, again.secret)
    reply = first.call("CreateProfile", name="Other")
    assert (reply.profile.id, reply.profile.name, reply.secret) == (first.id, "Lan", "")


def test_no_two_profiles_look_alike(club):
    wanted = ["Lan", "l a n", "Ｌan", "Lân", "", "Joueur 1", "You", "x" * 32, "x" * 32]
    people = [club.member(name) for name in wanted]
    names = [one.profile.name for one in people]
    assert names[:7] == ["Lan", "l a n 2", "Ｌan 3", "Lân", "Player 5", "Player 6", "You 2"]
    assert names[8] == f"{'x' * 25} {people[8].id}"
    assert people[4].call("GetProfile", language="fr").profile.name == "Joueur 5"
    for taken in ("LAN", "Bạn", "Joueur 5"):
        with refused("name_taken"):
            people[3].call("RenameProfile", name=taken)
    with refused("bad_name"):
        people[3].call("RenameProfile", name=" ")
    assert people[0].call("RenameProfile", name="LAN").profile.name == "LAN"


def test_a_second_device_has_the_same_seat_in_mid_deal(club):
    phone = club.member("Lan")
    seat = phone.create(hosted=True, seed="42")
    seat.play_any()
    laptop = phone.another()
    [view] = laptop.call("ListSeats").views
    same = laptop.join(view.table_id)
    assert same.token != seat.token and same.view.players[0].profile_id == phone.id
    assert same.view.deal == seat.look().deal == view.deal and same.view.deal.hand
    same.play_any()
    assert seat.look().deal == same.view.deal and seat.view.players[0].display_name == "Lan"


def test_a_seats_token_gives_that_seat_alone(club):
    lan = club.member("Lan")
    one, other = lan.create(), lan.create()
    with refused("bad_token"):
        club.call("GetView", one.token, table_id=other.table_id)
    with refused("profile_needed"):
        club.call("ListDeals", one.token)
    with refused("bad_profile"):
        club.call("ListDeals", secret=one.token)
    assert not lan.call("GetView", table_id=one.table_id).view.deal.hand  # a spectator's view


def test_a_code_works_once_and_for_ten_minutes(club):
    lan = club.member("Lan")
    replaced, reply = lan.call("CreateCode"), lan.call("CreateCode", page_url="https://a.example/")
    assert reply.link == f"https://a.example/#code={reply.code}" and reply.qr_rows
    assert club.call("CheckCode", code=reply.link).profile.name == "Lan"
    typed = reply.code.lower().replace("-", " ")
    first, retry = (club.call("AdoptProfile", code=typed, request_id=REQUEST) for _ in range(2))
    assert first.secret == retry.secret and len(lan.call("GetProfile").devices) == 2
    late = lan.call("CreateCode").code
    club.now += 601
    for code in (replaced.code, reply.code, late, ""):
        with refused("bad_code"):
            club.call("AdoptProfile", code=code)


def test_a_wrong_key_is_not_kept_in_memory(club):
    tracemalloc.start()
    try:
        for letter in "abcde":
            with refused("no_such_deal"):
                club.call("GetDeal", deal={"share_key": letter * 1_000_000})
        gc.collect()
        held = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert held < 3_000_000


def test_a_recovery_code_works_until_it_is_replaced(club):
    lan = club.member("Lan")
    old, code = (lan.call("CreateCode", recovery=True).code for _ in range(2))
    assert lan.call("GetProfile").has_recovery
    lan.call("SignOut")
    club.now += 300 * DAY
    assert {club.call("AdoptProfile", code=code).profile.id for _ in range(2)} == {lan.id}
    with refused("bad_code"):
        club.call("AdoptProfile", code=old)


def test_a_profile_in_use_is_left_only_when_it_is_named(club):
    lan, minh, unused = club.member("Lan"), club.member("Minh"), club.member()
    minh.create().finish_deal()
    code = lan.call("CreateCode").code
    check = minh.call("CheckCode", code=code)
    assert (check.profile.name, check.current.name) == ("Lan", "Minh")
    assert check.current_would_be_lost
    with refused("profile_in_use", name="Minh"):
        minh.call("AdoptProfile", code=code)
    assert not lan.call("AdoptProfile", code=code).secret  # and the code is not used up
    assert minh.call("AdoptProfile", code=code, replaces=minh.id).profile.id == lan.id
    with refused("bad_profile"):
        minh.call("GetProfile")
    assert unused.call("AdoptProfile", code=lan.call("CreateCode").code).secret


def test_signing_a_device_out_ends_its_tokens_streams_and_codes(serve, db):
    api, other_server = serve(db), serve(db)
    phone = api.member("Lan")
    stolen = phone.another()
    seat = phone.create(hosted=True)
    taken = stolen.join(seat.table_id)
    codes = [stolen.call("CreateCode", recovery=kind).code for kind in (False, True)]
    streams = [one.watch() for one in (taken, taken.through(other_server))]
    for stream in streams:
        next(stream)
    [device] = [one.id for one in phone.call("GetProfile").devices if not one.current]
    api.member("Minh").call("SignOut", device_id=device)
    taken.look()
    phone.call("SignOut", device_id=device)
    for stream in streams:
        with players.refused("UNAUTHENTICATED", "bad_token", cause="signed_out"):
            list(stream)
    for server in (api, other_server):
        with players.refused("UNAUTHENTICATED", "bad_token"):
            taken.through(server).look()
    with players.refused("UNAUTHENTICATED", "bad_profile"):
        stolen.join(seat.table_id)
    for code in codes:
        with players.refused("UNAUTHENTICATED", "bad_code"):
            api.call("AdoptProfile", code=code)
    assert seat.look().deal.hand


def test_a_guests_seat_becomes_the_profiles_with_its_deal(club):
    guest, lan = club.create(hosted=True, rules=["no-instant-wins"]), club.member("Lan")
    old = guest.token
    guest.token = lan.call("ClaimSeat", old, table_id=guest.table_id).token
    with refused("bad_token"):
        club.call("GetView", old, table_id=guest.table_id)
    with refused("already_seated"):
        club.member("Minh").call("ClaimSeat", guest.token, table_id=guest.table_id)
    with refused("already_seated"):
        lan.call("ClaimSeat", club.join(guest.table_id).token, table_id=guest.table_id)
    assert lan.join(guest.table_id).token == guest.token
    guest.finish_deal()
    assert lan.profile.deals == 1


def test_a_removal_holds_for_every_device_of_the_profile(club):
    pest = club.member("Pest")
    host, seat, _ = table_for(club.member("Lan"), pest, club.member("Minh"))
    host.call("RemovePlayer", player_id=seat.view.player_id)
    with refused("bad_token", cause="removed"):
        pest.another().join(host.table_id, name="Not me")
    with refused("bad_token", cause="removed"):
        pest.call("ClaimSeat", club.join(host.table_id).token, table_id=host.table_id)
    assert not pest.call("ListSeats").views


def test_the_database_holds_no_secret(sqlite):
    with OfflineClub(sqlite) as club:
        lan = club.member("Lan", request_id=REQUEST)
        secrets = [REQUEST, lan.secret, lan.create().token]
        secrets += [lan.call("CreateCode", recovery=kind).code for kind in (False, True)]
    stored = dump(sqlite).lower()
    assert lan.id in stored
    assert not [one for one in secrets if one.replace("-", "").lower() in stored.replace("-", "")]


def test_a_deleted_profile_leaves_its_name_nowhere_and_the_others_deals_whole(sqlite):
    with OfflineClub(sqlite) as club:
        lan, gone = club.member("Lan"), club.member("Zebedee")
        people = table_for(lan, gone, rules=["no-instant-wins"])
        for _ in range(2):
            finish_deal(people)
            for person in people:
                person.next_deal()
        gone.create(daily=True).finish_deal()
        gone.create(rated=True)
        before = lan.call("ListDeals", records=True).deals
        assert "Zebedee" in before[0].names and "Zebedee" in before[0].record
        with refused("bad_request"):
            gone.call("DeleteProfile", profile_id=lan.id)
        gone.call("DeleteProfile", profile_id=gone.id)
        with refused("bad_profile"):
            gone.call("GetProfile")
        for old, new in zip(before, lan.call("ListDeals", records=True).deals, strict=True):
            assert new.names[:2] == ["Lan", "Player 2"] and new.net == old.net
            assert read_script(new.record).deal.history == read_script(old.record).deal.history
        people[0].look()
        people[0].finish_deal()
        rows = people[0].call("GetStandings").standings
        assert sum(row.net for row in rows) == 0 and {"Lan", "Player 2"} < {r.name for r in rows}
    assert "Zebedee" not in dump(sqlite) and gone.id not in dump(sqlite)
    assert "Damaged: 1" not in done(sqlite, "check")


def test_the_download_has_everything_once(club, monkeypatch):
    monkeypatch.setattr("tienlen_service.calls.profiles._EXPORTED_AT_ONCE", 2)
    lan = club.member("Lân", device_name="a phone")
    for kind in ("hosted", "rated", "daily"):
        lan.create(**{kind: True}).finish_deal()
    first = lan.call("ExportProfile")
    second = lan.call("ExportProfile", page_token=first.next_page_token)
    facts = [json.loads(line) for line in (first.text + second.text).splitlines()]
    kinds = ["profile", "device", *["table"] * 3, "rating", "daily", *["deal"] * 3]
    assert [one["type"] for one in facts] == kinds and not second.next_page_token
    assert (facts[0]["name"], facts[1]["name"]) == ("Lân", "a phone")
    for deal in facts[-3:]:
        assert read_script(deal["record"]).deal.net[deal["seat"]] == deal["net"]


def test_unused_profiles_expire_and_those_with_deals_last_longer(club):
    idle, used, played = club.member(), club.member(), club.member()
    played.create().finish_deal()
    for days, left in ((20, 3), (20, 2), (700, 0)):
        club.now += days * DAY
        club.expire()
        assert club.run(club.store.query(lambda db: db.rows("SELECT 1 FROM tienlen_profiles"))) == (
            [(1,)] * left
        )
        if left:
            used.call("GetProfile")
    with refused("bad_profile"):
        idle.call("GetProfile")


def test_one_client_leaves_half_of_the_profiles_to_others(serve, sqlite):
    api = serve(sqlite, max_profiles=10, max_rate=1000)
    for _ in range(5):
        api.member()
    with players.refused("RESOURCE_EXHAUSTED", "too_many_profiles"):
        api.member()
    others = serve(sqlite, max_profiles=10)
    for _ in range(5):
        others.member()
    with players.refused("RESOURCE_EXHAUSTED", "too_many_profiles"):
        others.member()


def test_a_members_only_server_takes_an_invitation(serve, db):
    api = serve(db, Club(members_only=True))
    assert api.call("GetClub").members_only and api.health() == "SERVING"
    with players.refused("UNAUTHENTICATED", "profile_needed", cause="members_only"):
        api.create()
    with players.refused("UNAUTHENTICATED", "invitation_needed"):
        api.member()
    link = done(db, "invite", "--url", "https://a.example").strip()
    assert link.startswith("https://a.example/#invite=")
    lan, _ = (api.member(invitation=link) for _ in range(2))
    assert lan.another().create().look().deal.hand  # with the seat's token alone
    with players.refused("UNAUTHENTICATED", "bad_code"):
        api.call("AdoptProfile", code=link)
    assert done(db, "invite", "--withdraw") == "Invitations withdrawn: 1.\n"
    for wrong in (link, lan.call("CreateCode").code):
        with players.refused("UNAUTHENTICATED", "bad_invitation"):
            api.member(invitation=wrong)


def test_the_operator_renames_bans_and_recovers_while_a_server_runs(api, db):
    lan = api.member("Lan")
    seat = lan.create(rated=True)
    seat.finish_deal()
    assert done(db, "rename", "lan", "Mai Lan") == f"Lan #{lan.id} is now called Mai Lan.\n"
    assert json.loads(done(db, "profiles", "--json"))["rating"] == lan.profile.rating.points
    stream = seat.watch()
    next(stream)
    done(db, "ban", lan.id)
    assert "banned" in done(db, "profiles") and not api.call("GetRanking").ranking
    with players.refused("PERMISSION_DENIED", "banned"):
        list(stream)
    for call in (seat.look, lan.create, lambda: lan.call("CreateProfile")):
        with players.refused("PERMISSION_DENIED", "banned"):
            call()
    assert "Mai Lan" in lan.call("ExportProfile").text
    done(db, "ban", "--lift", "Mai Lan")
    code = done(db, "recover", lan.id).splitlines()[-1]
    assert Device(api, api.call("AdoptProfile", code=code)).profile.rated_deals == 1


def test_the_operator_is_not_misled_by_a_name_that_is_anothers_id(api, db):
    lan = api.member("Lan")
    mimic = api.member(lan.id)
    assert "could be" in failed(db, "ban", lan.id) and "banned" not in done(db, "profiles")
    assert done(db, "ban", f"#{mimic.id}") == f"{lan.id} #{mimic.id} is banned.\n"
    assert done(db, "rename", f"Lan #{lan.id}", "Mai") == f"Lan #{lan.id} is now called Mai.\n"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("UPDATE tienlen_past_deals SET script = substr(script, 1, 300)", "deal 1 does not replay"),
        ("UPDATE tienlen_past_deals SET players = '['", "cannot be read"),
        ("UPDATE tienlen_profiles SET mean = 1", "its rating is not"),
        ("UPDATE tienlen_profiles SET deals = 0", "later ones are stored"),
    ],
)
def test_check_names_a_damaged_profile(sqlite, damage, cause):
    with OfflineClub(sqlite) as club:
        lan = club.member("Lan")
        lan.create(rated=True).finish_deal()
    assert "Checked 1 profile. Damaged: 0." in done(sqlite, "check")
    query(sqlite, damage)
    output = done(sqlite, "check", status=1)
    assert f"profile {lan.id} is damaged" in output and cause in output


def test_a_page_holds_its_profile_by_a_cookie_that_no_other_site_can_use(sqlite):
    page = {"tienlen_profile": "cookie", "authorization": "Basic dXNlcjpwYXNz"}
    with listening(sqlite) as server:
        made = post(server.http_port, "CreateProfile", origin="https://a.example", **page)
        cookie, *attributes = made.headers["set-cookie"].split("; ")
        assert {"HttpOnly", "Secure", "SameSite=Strict", "Max-Age=34560000"} == set(attributes)
        assert "secret" not in json.loads(made.data)
        page["cookie"] = f"other=1; {cookie}"
        renewed = post(server.http_port, "GetProfile", **page)
        assert renewed.status == 200 and renewed.headers["set-cookie"].startswith(cookie)
        assert post(server.http_port, "GetProfile", cookie=cookie).status == 401
        assert (
            post(server.http_port, "GetProfile", sec_fetch_site="same-site", **page).status == 401
        )
        table = json.loads(post(server.http_port, "CreateTable", **page).data)
        request = {"tableId": table["view"]["tableId"]}
        seen = post(server.http_port, "GetView", request, tienlen_token=table["token"], **page)
        assert json.loads(seen.data)["view"]["deal"]["hand"]
    with listening(f"{sqlite}2") as other:
        made = post(other.http_port, "CreateProfile", **page)
        assert made.headers["set-cookie"].partition("=")[0] != cookie.partition("=")[0]


def test_no_call_may_bring_the_token_that_a_table_knows_a_profile_by():
    from tienlen_service.dispatch import Call, _token

    with refused("bad_token"):
        _token(Call("", {"tienlen-token": profile_token("table", "lan")}, b""))


@pytest.mark.parametrize("hosted", [True, False])
def test_quitting_on_the_old_device_leaves_the_seat_to_the_new_one(serve, sqlite, hosted):
    api = serve(sqlite)
    lan = api.member("Lan")
    old = lan.create(hosted=hosted, humans=2, seed="42")
    friend, new = api.join(old.table_id), lan.another().join(old.table_id)
    stream = new.watch()
    next(stream)
    before = friend.look()
    with players.refused("UNAUTHENTICATED", "bad_token"):
        api.call("LeaveTable", lan.create().token, table_id=old.table_id)  # another table's
    old.call("LeaveTable")
    assert friend.look().sequence == before.sequence
    new.call("LeaveTable")
    assert friend.look().players[0].away or friend.view.players[0].vacant


def test_a_link_keeps_the_address_of_a_proxy_on_this_machine(sqlite):
    with listening(sqlite) as server:
        secret = json.loads(post(server.http_port, "CreateProfile").data)["secret"]
        for named, page in (("https://localhost:8443/cards",) * 2, ("", server.web_url())):
            reply = post(server.http_port, "CreateCode", {"pageUrl": named}, tienlen_profile=secret)
            assert json.loads(reply.data)["link"].startswith(f"{page}/#code=")


def test_a_deletion_that_was_cut_short_is_finished_by_the_next(sqlite):
    with OfflineClub(sqlite) as club:
        gone = club.member("Zebedee")
        gone.create(daily=True).finish_deal()
        failing = patch.object(club.store, "rewrite", side_effect=StorageError("full"))
        with failing, pytest.raises(StorageError):
            gone.call("DeleteProfile", profile_id=gone.id)
        gone.call("DeleteProfile", profile_id=gone.id)
    assert "Zebedee" not in dump(sqlite)
