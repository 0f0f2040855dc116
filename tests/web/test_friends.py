"""An evening with friends."""

import pytest

import tienlen
from tests.cli.terminal import terminal
from tests.web import positions
from tests.web.browser import DESKTOP, play_together, start_together

pytestmark = pytest.mark.slow

MARKUP = "<img/src/onerror=alert(1)>"  # one word, as a name plate keeps only the last


def test_two_browsers_and_a_terminal_share_a_match_and_a_rematch(visit, server):
    host, guest = visit(), visit(size=DESKTOP, language="fr")
    script = "seed 42\nrules no-instant-wins\nopener 2"  # the rematch's cards are random
    address = host.open_table("An", 3, script, deals=1, hints=True, turnSeconds=900)
    cards = map(str, tienlen.Deal.from_seed(42).view(2).hand)
    guest.join(address, "Zoé")
    table = address.removeprefix("?table=")
    flags = ["--server", server.address, "--table", table, "--name", "Bình", "--pace", 0]
    with terminal("play", *flags) as friend:
        host.see("Bình", ".arena")
        friend.wait("Zoé")
        friend.enter("say bonsoir")
        guest.see("bonsoir", ".bubble")
        host.press("Talk")
        host.confirm("👋 Hello!")
        guest.see(guest.words("Hello!"), ".bubble")
        friend.wait("Hello!")

        def terminal_moves():
            """It leads its lowest card, and otherwise passes."""
            if host.prompt != "Waiting for Bình…":
                return
            friend.wait(lambda: "(b)" in friend.text or "Your lead" in friend.text)
            latest = host.page.locator("[role=log] p:last-child").element_handle()
            friend.enter("b" if host.cards(".pile .card") else next(cards))
            friend.wait(lambda: latest.evaluate("line => line.nextSibling !== null"))

        play_together(host, guest, others=terminal_moves)
        for visitor in (host, guest):
            visitor.press("Final standings")
            visitor.page.locator(".chart").wait_for()
            assert visitor.dialog.locator(".ranking li").count() == 4
            visitor.press("Rematch")
        host.see("Waiting for Bình to agree", ".prompt")
        friend.enter("rematch")
        host.until(lambda: host.skip_ahead() or len(host.hand) == 13, "the rematch")
        host.see("1,000", ".seat.bottom")


def test_names_and_talk_stay_text_and_secrets_stay_out_of_addresses(visit):
    host, guest = visit(), visit()
    address = host.open_table("An")
    guest.join(address, MARKUP)
    host.see(MARKUP, ".arena")
    host.wait_for_turn()
    host.touch_cards("3s")
    guest.press("Talk")
    guest.control("Message", "textbox").fill(MARKUP)
    guest.page.keyboard.press("Enter")
    host.see(MARKUP, ".bubble")
    assert host.raised == ["3s"]
    host.press("Talk")
    host.see(MARKUP, ".said")
    assert host.page.locator("img").count() == 0

    (seat,) = guest.saved["seats"]
    first, *others = guest.requests
    assert first.url.endswith(address) and guest.page.url == first.url
    for request in others:
        assert request.url.startswith(guest.server.url) and "?" not in request.url
        assert not request.headers.get("referer")
        assert seat["token"] not in request.url and seat["tableId"] not in request.url


def test_the_host_starts_pauses_allows_hints_and_removes(visit):
    host, guest = visit(), visit()
    address = host.open_table("An", people=4)
    guest.join(address, "Zoé")
    guest.see("Waiting for 2 more players")
    assert not guest.control("Start now, with bots").count()
    host.close_dialog()
    host.press("Start now, with bots")
    host.wait_for_turn()
    assert not host.control("Hint").count()

    host.choose_from_menu("Players")
    host.press("Hints", "switch")
    guest.see("Hints on", ".bar")
    host.press("Pause")
    guest.see("Paused, until An resumes", ".prompt")
    assert not guest.control("Resume").count()
    host.press("Resume")
    host.wait_for_turn()

    guest.choose_from_menu("Redeal")
    guest.confirm("Redeal")
    host.see("redeal?", ".arena")
    host.press("Redeal")
    host.confirm("Redeal")
    guest.see("Deal 1", ".bar")
    guest.page.locator(".tag", has_text="redeal?").wait_for(state="detached")

    host.choose_from_menu("Players")
    host.press("Remove {name}", name="Zoé")
    host.press("Remove {name}", name="Zoé")
    guest.see("The host has removed you.", ".toast")
    guest.see("Watching", ".bar")
    assert guest.hand == [] and guest.saved["seats"] == []

    guest.press("Take a seat")
    guest.press("Take a seat")
    guest.see("removed", "dialog")
    host.press("Allow back")
    host.until(lambda: not host.control("Allow back").count())
    guest.press("Take a seat")
    host.see("waiting for a seat", "dialog")
    host.press("Close the table", "switch")
    host.page.locator(".toast", has_text="closed").wait_for()
    stranger = visit().open(address)
    stranger.see("closed to newcomers", "dialog")
    assert not stranger.control("Wait for a seat").count()


def test_a_public_table_is_watched_then_joined_at_the_next_deal(visit):
    host, guest = visit(), visit()
    host.open_table("Public host", public=True)
    host.close_dialog()
    host.press("Start now, with bots")
    guest.open().press("Join or watch")
    guest.see("Public host", "dialog")
    guest.press("Watch")
    guest.see("Watching", ".bar")
    assert guest.hand == []
    guest.press("Take a seat")
    guest.control("Your name", "textbox").fill("Zoé")
    guest.press("Take a seat")
    guest.see("will be seated when a deal begins", ".prompt")
    host.choose_from_menu("Redeal")
    host.confirm("Redeal")
    guest.until(lambda: len(guest.hand) == 13)
    guest.control("You", "group").wait_for()

    guest.choose_from_menu("Home")
    host.see("away", ".arena")
    guest.press("Back to your friends")
    guest.control("You", "group").wait_for()
    guest.choose_from_menu("Give up my seat")
    guest.press("Give up my seat")
    host.see("Zoé has left")
    guest.control("Play now").wait_for()


def test_a_bot_stands_in_when_the_clock_runs_out(visit):
    host, guest = visit(), visit()
    guest.join(host.open_table("An", turnSeconds=3), "Zoé")
    guest.page.get_by_role("timer").wait_for()
    host.see("A bot is playing for you.")
    host.until(lambda: "3s" not in host.hand)
    host.press("I am back")
    guest.see("An is back.", "[role=log]")


def test_a_dialog_hides_neither_the_players_clock_nor_talk(visit):
    host, guest = visit(), visit()
    guest.join(host.open_table("An", script=positions.FREEZE, turnSeconds=900), "Zoé")
    host.wait_for_turn()
    for visitor in (host, guest):
        visitor.press("Menu")
    host.dialog.get_by_role("timer").wait_for()
    guest.page.locator(".seat [role=timer]").wait_for()
    for visitor in (host, guest):
        visitor.close_dialog()
    host.play("2s 2h")
    assert not host.wait_for_turn()
    host.dialog.get_by_role("timer").wait_for()
    assert not guest.wait_for_turn()
    guest.close_dialog()
    guest.press("Talk")
    guest.press("👋 Hello!")
    host.see("Zoé: 👋 Hello!", "dialog")


def test_a_guest_reads_the_tables_terms_in_their_own_language(visit):
    script = "seed 42\nrules count-cards red-two=40"
    address = visit().open_table("An", script=script, deals=3, public=True)
    guest = visit(language="vi").open(address)
    terms = "Máy: Vừa · 60 giây mỗi lượt · bài chọn sẵn · 3 ván · Đếm lá · Heo đỏ: 40"
    guest.see(terms, "dialog")
    guest.open().press("Join or watch")
    guest.see(terms, "dialog")


def test_a_host_sets_seats_house_rules_and_prices(visit):
    host = visit().open()
    host.press("Open a table for friends")
    host.pick("Seats", "3")
    for title in ("House rules", "Prices"):
        host.dialog.locator("summary", has_text=title).click()
    count_cards = host.dialog.get_by_role("switch", name="Đếm lá")
    count_cards.click()
    host.dialog.get_by_role("switch", name="Nhất ăn tất").click()
    assert not count_cards.is_checked()
    price = host.dialog.get_by_role("spinbutton", name="Red 2")
    price.fill("-1")
    host.press("Open the table")
    assert not any(request.url.endswith("/CreateTable") for request in host.requests)
    price.fill("45")
    with host.page.expect_response("**/CreateTable") as created:
        host.press("Open the table")
    view = created.value.json()["view"]
    assert view["rules"] == ["three-players", "winner-takes-all", "red-two=45"]
    assert [player.get("vacant", False) for player in view["players"]] == [False, True, True]
    host.page.locator(".qr").wait_for()
    host.close_dialog()
    host.choose_from_menu("Rules and tips")
    host.see("Red 2: 45", "dialog")


def test_the_host_keeps_the_controls_alone_and_is_asked_before_handing_them_on(visit):
    host, guest = visit(), visit()
    address = host.open_table("Nguyễn Văn An", turnSeconds=900)
    host.close_dialog()
    host.press("Start now, with bots")
    host.wait_for_turn()
    host.choose_from_menu("Players")
    length = host.control("Another number of deals", "spinbutton")
    length.fill("17")
    length.press("Enter")
    host.see("Deal 1/17", ".bar")
    host.close_dialog()

    guest.join(address, "Nguyễn Thị Hồng Nhung")
    host.choose_from_menu("Redeal")
    host.confirm("Redeal")
    host.until(lambda: "Nhung" in host.page.locator(".plate b").all_inner_texts())
    assert "An" in guest.page.locator(".plate b").all_inner_texts()
    host.choose_from_menu("Players")
    changes = len(host.calls("UpdateTable"))
    host.press("Make {name} the host", name="Nguyễn Thị Hồng Nhung")
    assert len(host.calls("UpdateTable")) == changes
    host.confirm("Make {name} the host", name="Nguyễn Thị Hồng Nhung")
    guest.choose_from_menu("Players")
    guest.see("Host's controls", "dialog")


def test_someone_back_on_another_phone_talks_while_waiting_and_gets_their_own_seat(visit):
    host, old_phone, new_phone = visit(), visit(), visit()
    address = start_together(host, old_phone)
    old_phone.choose_from_menu("Home")
    host.see("away", ".arena")
    new_phone.join(address, "Me again").press("Talk")
    england = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbeng\x7f")
    new_phone.control("Message", "textbox").fill(f"It is Zoé {england}")
    new_phone.press("Send")
    host.page.locator(".toast", has_text=f"Me again: It is Zoé {england}").wait_for()
    new_phone.close_dialog()

    host.choose_from_menu("Players")
    host.press("This is {name}", name="Zoé")
    host.confirm("This is {name}", name="Zoé")
    host.see("is Zoé, and has that seat", "dialog")
    host.close_dialog()
    host.choose_from_menu("Redeal")
    host.confirm("Redeal")
    new_phone.page.get_by_role("group", name="You, Zoé").wait_for()


def test_a_host_who_was_given_a_second_seat_takes_back_their_own(visit):
    old_phone, new_phone = visit(), visit()
    address = old_phone.open_table("An", turnSeconds=900)
    old_phone.close_dialog()
    new_phone.join(address, "An")
    new_phone.page.get_by_role("group", name="You, An 2").wait_for()
    old_phone.choose_from_menu("Home")
    new_phone.see("away", ".arena")

    new_phone.choose_from_menu("Players")
    new_phone.press("This is {name}", name="An")
    new_phone.confirm("This is {name}", name="An")
    new_phone.see("is An, and has that seat", "dialog")
    new_phone.close_dialog()
    new_phone.choose_from_menu("Redeal")
    new_phone.confirm("Redeal")
    new_phone.until(lambda: "An 2" not in new_phone.page.locator(".arena").inner_text())
    new_phone.page.get_by_role("group", name="You, An").wait_for()
    new_phone.until(lambda: len(new_phone.hand) == 13)


def test_a_latecomer_is_told_of_the_coins_that_came_with_the_seat_and_has_no_review(visit):
    host, guest = visit(), visit()
    address = host.open_table("An", script=positions.INSTANT_WIN, turnSeconds=900)
    host.close_dialog()
    host.press("Start now, with bots")
    assert not host.wait_for_turn()
    guest.join(address, "Zoé")
    assert not guest.wait_for_turn()
    assert not guest.control("Review").count() and not guest.dialog.locator(".mine").count()
    host.press("Next deal")
    guest.see("970", "[role=log]")
    guest.until(lambda: len(guest.hand) == 13)
    guest.press("Menu")
    guest.control("Download the record").wait_for()
    assert not guest.control("Review the last deal").count()
