"""A client that names a language needs no rule and no sentence of the game."""

import random

import grpc
import pytest
import segno

from tests.service.players import finish_deal, kinds, move, refused
from tienlen import Deal, IllegalMove
from tienlen.rules import HOUSE_RULES, PRICES
from tienlen.wording.language import LANGUAGES
from tienlen_service.wire.words import asked_language

CHOP = """
seed 1
opener 0
hand 0: 2h 3s
hand 1: 9s 9c 9d 9h
2h
9s 9c 9d 9h
"""


@pytest.mark.parametrize(
    ("header", "language"),
    [
        *(("fr", "fr"), ("vi-VN,vi;q=0.9,en;q=0.8", "vi"), ("de, FR-ca;q=0.5, en;q=0.4", "fr")),
        *(("en;q=0.1, vi", "vi"), ("fr;q=0, de", "en"), ("fry", "en"), ("fr;q=x, vi", "vi")),
        *(("*", None), (" ", None), (",;=", None)),
    ],
)
def test_the_language_is_the_most_wanted_one_that_the_game_speaks(header, language):
    assert asked_language(header) == language


def test_events_are_worded_only_for_a_client_that_asks(shared_api):
    me = shared_api.create(script=CHOP, humans=1)

    def chop(language):
        events = me.call("GetView", language=language).events
        return next(event for event in events if event.payment.reason == "chop")

    english, french, plain = chop("en"), chop("fr"), chop(None)
    assert english.text.startswith("You pay ") and english.text.endswith(" 20: 2♥ chopped")
    assert english.payment.why == "2♥ chopped"
    assert french.text.startswith("Vous payez ") and french.payment.why in french.text
    assert not (plain.text or plain.banner or plain.payment.why)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_event_of_a_match_has_words_however_it_is_fetched(shared_api, language):
    table = shared_api.create(humans=0, level="greedy", seed="42")
    for _ in range(3):
        table.next_deal()
    asked = table.call("GetView", language=language, after_sequence=0)
    assert all(event.text and "{" not in event.text for event in asked.events)
    assert all(asked.view.deal.place_names)
    stream, streamed = table.watch(language=language, after_sequence=0), []
    while len(streamed) < len(asked.events):
        streamed += next(stream).events
    stream.cancel()
    assert streamed == list(asked.events)


def test_an_evening_is_worded_down_to_its_talk_and_standings(shared_api):
    host = shared_api.create(hosted=True, humans=2, deals=1, name="Thảo", seed="42", level="easy")
    guest = shared_api.join(host.table_id, name="{Zoé}")
    stream = guest.watch(language="en", talk=True)
    assert any(
        "Thảo" in event.text
        for event in guest.call("GetView", language="en", after_sequence=0).events
    )
    next(stream)
    host.call("Say", reaction="thanks")
    assert next(reply for reply in stream if reply.talk).talk[0].reaction_text
    stream.cancel()
    assert host.call("GetStandings", language="en").text == "No deal has been finished yet."
    host.call("UpdateTable", paused=True)
    assert host.call("CheckMove", move=move("3s")).reason == "paused"
    host.call("UpdateTable", paused=False)
    finish_deal([host, guest])
    told = host.call("GetView", language="fr", after_sequence=0, view_each_move=True)
    assert all(event.text for event in told.events) and "match_end" in kinds(told.events)
    assert any(event.text.startswith("{Zoé}") for event in told.events)
    assert all(view.deal.table.name for view in told.move_views if view.deal.HasField("table"))
    reply = host.call("GetStandings", language="en")
    first = reply.standings[0]
    assert reply.text == f"First after 1 deal: {first.name}, with +{first.net}."
    assert first.text.startswith(f"1. {first.name} +{first.net}, {first.places[0]} deal")


def test_a_streams_older_events_are_worded_though_they_come_with_no_view(shared_api):
    table = shared_api.create(humans=0, level="greedy", seed="42")
    for _ in range(30):
        table.next_deal()
    stream = table.watch(language="en", after_sequence=0)
    reply = next(stream)
    stream.cancel()
    assert not reply.HasField("view")
    play = next(event for event in reply.events if event.HasField("play"))
    assert play.text.startswith(table.view.players[play.play.seat].display_name + ": ")


def test_a_script_is_worded_by_seat_numbers(shared_api):
    reply = shared_api.call("ReplayScript", language="en", position={"script": CHOP})
    assert "Seat 0 pays Seat 1 20: 2♥ chopped" in [event.text for event in reply.events]
    assert reply.deal.table.name == reply.events[2].play.name == "quad"


def test_a_refusal_is_worded_and_keeps_its_code(shared_api):
    me = shared_api.create(seed="42")

    def message(language, method, **fields):
        with pytest.raises(grpc.RpcError) as caught:
            shared_api.call(method, me.token, language=language, **fields)
        return caught.value.details()

    play = {"table_id": me.table_id, "turn_id": me.view.turn_id, "move": move("2h")}
    assert message("fr", "Play", **play) == "vous n’avez pas 2♥"
    assert message(None, "Play", **play) == "you do not hold 2♥"
    with refused("FAILED_PRECONDITION", "card_not_held", cards="2h"):
        shared_api.call("Play", me.token, language="vi", **play)
    for method, fields in [
        ("GetView", {"table_id": "nowhere"}),
        ("GetRules", {"rules": ["{count-card}"]}),
        ("GetInvitation", {"table_id": me.table_id, "page_url": "ftp://x"}),
    ]:
        assert len({message(language, method, **fields) for language in LANGUAGES}) == 3


def test_check_move_says_what_play_would_and_changes_nothing(shared_api):
    me, rng = shared_api.create(seed="42", level="greedy"), random.Random(0)
    deal, reasons = Deal.from_seed(42), set()
    for _ in range(4):
        hand = list(me.view.deal.hand)
        tries = [" ".join(rng.sample(hand, rng.choice([1, 1, 2]))) for _ in range(6)]
        for text in [*tries, "pass", "2h", "joker"]:
            checked = shared_api.call("CheckMove", me.token, table_id=me.table_id, move=move(text))
            try:
                deal.copy().apply(text)
                assert checked.legal and not checked.reason
            except IllegalMove as error:
                assert (checked.legal, checked.reason) == (False, error.code)
                reasons.add(error.code)
        assert me.view == me.look()
        for past in me.play_any().view.deal.history[len(deal.history) :]:
            deal.apply(" ".join(past.move.play.cards) or "pass")
    assert {"not_a_combination", "must_include_lowest", "card_not_held"} <= reasons


def test_check_move_out_of_turn_and_without_a_seat(shared_api):
    first, second = shared_api.company(2, seed="42")

    def check(player, text):
        reply = player.call("CheckMove", move=move(text), language="en")
        return reply.reason, reply.message, reply.name

    assert check(first, "3s 4h 5d") == ("", "", "straight of 3")
    assert check(first, "") == ("empty_move", "Name the cards to play, or say pass.", "")
    assert check(second, "7s 7d") == ("not_your_turn", "It is not your turn.", "pair")
    assert check(second, "7s 9s")[0] == "not_a_combination"
    with refused("UNAUTHENTICATED", "token_needed"):
        check(shared_api.spectate(first.table_id), "3s")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_are_listed_with_the_prices_in_force(shared_api, language):
    reply = shared_api.call("GetRules", language=language, rules=["red-two=45, two-players"])
    assert (list(reply.rules), reply.seats) == (["two-players", "red-two=45"], 2)
    listed = {one.name: one for one in [*reply.house_rules, *reply.prices]}
    assert list(listed) == [*HOUSE_RULES, *PRICES]
    assert all(one.title and one.vietnamese and one.meaning for one in listed.values())
    assert [name for name, one in listed.items() if one.in_force] == ["two-players", "red-two"]
    assert (listed["red-two"].coins, listed["red-two"].standard) == (45, 20)
    assert listed["two-players"].excludes == ["three-players"]
    assert any("45" in topic.text for topic in reply.topics) and len(reply.tips) > 2
    assert (listed["red-two"].title == "Red 2") == (language == "en")


def test_the_guide_offers_both_games_and_follows_the_northern_one(shared_api):
    south, north = (shared_api.call("GetRules", rules=[name]) for name in ("standard", "miền Bắc"))
    assert [(one.name, one.title) for one in south.presets] == [
        ("standard", "South"),
        ("northern", "North"),
    ]
    assert south.presets[1].house_rules == north.rules and south.tips != north.tips
    idle = {price.name for price in north.prices if not price.applies}
    assert idle == {"three-pairs", "four-pairs", "last", "third", "frozen", "instant-win"}


def test_an_invitation_is_the_asking_page_with_the_table_and_its_qr_code(shared_api):
    me = shared_api.create()
    reply = me.call("GetInvitation", page_url="https://cards.example/play/?table=old#x")
    assert reply.url == f"https://cards.example/play/?table={me.table_id}" and not reply.local_only
    squares = [[int(square) for square in row] for row in reply.qr_rows]
    assert squares == [list(row) for row in segno.make_qr(reply.url).matrix]
    assert me.call("GetInvitation", page_url="http://localhost:1/").local_only
    for url in ("javascript:alert(1)", "http://", "http://[", "http://a/" + "b" * 200, "//a"):
        with refused("INVALID_ARGUMENT", "bad_request", field="page_url"):
            me.call("GetInvitation", page_url=url)
