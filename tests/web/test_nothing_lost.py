"""No game, seat, move or setting is lost without a word."""

import pytest

from tests.web import positions
from tests.web.browser import DESKTOP, HIDE_TAB, start_together

pytestmark = pytest.mark.slow

NOTIFICATIONS = """
window.told = [];
window.Notification = class extends EventTarget {
  static requestPermission = async () => "granted";
  constructor(title, { body }) { super(); told.push(body) }
  close() {}
};
"""


def test_a_new_game_leaves_the_old_one_on_home(visit):
    player = visit().play_now("seed 42\ncoins 1234 1000 1000 1000")
    player.wait_for_turn()
    hand = player.hand
    player.choose_from_menu("New game")
    player.arrange("seed s6")
    player.press("Play now")
    player.see("1,000", ".seat.bottom")
    player.choose_from_menu("Home")
    player.press("Remove this game")
    player.confirm("Remove this game")
    player.press("Deal 1 · 1,234 coins")
    player.wait_for_turn()
    assert player.hand == hand and len(player.saved["seats"]) == 1


@pytest.mark.parametrize("labels", [("New game", "Play now", "Close"), ("Play now", "Study")])
def test_a_table_that_the_player_has_stopped_waiting_for_is_not_opened(visit, labels):
    player, held = visit().open(), []
    player.page.route("**/CreateTable", lambda route: held.append(route))
    for label in labels[:-1]:
        player.press(label)
    request = player.until(lambda: held)[0]
    player.press(labels[-1])
    with player.page.expect_response("**/LeaveTable") as leaving:
        request.continue_()
    assert leaving.value.ok and player.saved["seats"] == [] and "table=" not in player.page.url


def test_a_review_gives_way_to_the_next_deal_and_its_reader_is_not_away(visit):
    host, guest = visit(), visit()
    host.page.route("**/ReviewDeal", lambda route: route.fulfill(json={}))
    start_together(host, guest, positions.INSTANT_WIN)
    host.wait_for_turn()
    host.press("Review")
    # Stepping out makes the reader away, as the end of the pause would.
    (seat,) = host.saved["seats"]
    assert host.page.request.post(
        host.server.url + "tienlen.v1.GameService/LeaveTable",
        data={"tableId": seat["tableId"]},
        headers={"authorization": f"Bearer {seat['token']}", "connect-protocol-version": "1"},
    ).ok
    guest.wait_for_turn()
    guest.press("Next deal")
    host.see("A new deal has begun")
    assert not host.dialog.count()
    guest.see("An is back.", "[role=log]")


def test_hidden_tabs_keep_the_seat_and_tell_of_the_turn_without_blocking_the_one_in_use(visit):
    host, guest = visit(), visit(size=DESKTOP)
    guest.context.add_init_script(NOTIFICATIONS)
    address = start_together(host, guest)
    guest.press("Menu")
    guest.press("Notifications", "switch")
    guest.close_dialog()
    first_tab = guest.page
    first_tab.evaluate(HIDE_TAB)
    for _ in range(6):  # as if opened in the background
        tab = guest.context.new_page()
        tab.add_init_script(HIDE_TAB)
        tab.goto(guest.server.url + address + "&watch")
        tab.locator(".seat").first.wait_for()
    guest.page = guest.context.new_page()
    guest.play_now().play("3s")
    guest.until(lambda: "3s" not in guest.hand)

    host.play("3s")
    guest.until(lambda: first_tab.title().startswith("● Your turn"))
    assert first_tab.evaluate("told") == ["Your turn"]
    assert "turn" in first_tab.locator("link[rel=icon]").get_attribute("href")
    polls = [call for call in guest.calls("GetView") if call.frame.page == first_tab]
    assert "tienlen-token" in polls[-1].headers  # which renews the lease on the seat


def test_a_move_and_continue_say_that_the_server_is_silent(visit):
    player = visit().play_now()
    player.wait_for_turn()
    held = []
    player.page.route("**/Play", lambda route: held.append(route))
    player.play("3s")
    player.see("Sending your move", ".prompt")
    player.see("The server is not answering")
    held[0].continue_()
    player.page.unroute("**/Play")
    player.wait_for_turn()
    player.page.locator(".toast").wait_for(state="detached")

    player.choose_from_menu("Home")
    player.context.set_offline(True)
    player.press("Continue")
    player.see("Connection lost", ".prompt")
    player.context.set_offline(False)
    player.until(lambda: len(player.hand) == 12)


def test_the_table_goes_on_after_giving_up_the_seat_has_failed(visit):
    host, guest = visit(), visit()
    start_together(host, guest)
    guest.page.route("**/LeaveTable", lambda route: route.abort())
    guest.choose_from_menu("Give up my seat")
    guest.press("Give up my seat")
    guest.see("cannot be reached", "dialog")
    guest.press("Cancel")
    host.play("3s")
    guest.wait_for_turn()
    assert len(guest.hand) == 13 and len(guest.saved["seats"]) == 1


def test_the_forms_remember_their_rules_and_keep_named_ones(visit):
    player = visit().open()

    def sent_by(label):
        with player.page.expect_request("**/CreateTable") as request:
            player.press(label)
        player.page.locator(".game").wait_for()
        body = request.value.post_data_json
        return sorted(body["start"]["rules"]), body["deals"]

    player.press("Open a table for friends")
    for summary in ("House rules", "Prices"):
        player.dialog.locator("summary", has_text=summary).click()
    player.press("Weak quad", "switch")
    player.control("Red 2", "spinbutton").fill("45")
    player.control("Another number of deals", "spinbutton").fill("7")
    player.press("Save these rules")
    player.control("A name for them", "textbox").fill("<b>Ours")
    player.confirm("Save")
    ours = (["red-two=45", "weak-quad"], 7)
    assert sent_by("Open the table") == ours

    player.open().press("Open a table for friends")
    assert sent_by("Open the table") == ours
    player.open().press("Open a table for friends")
    player.press("Standard rules")
    assert sent_by("Open the table") == ([], 7)
    player.open().press("New game")
    player.press("<b>Ours")
    assert sent_by("Play now") == ours


def test_a_second_tabs_invitation_leads_to_the_seat_that_the_first_has_taken(visit):
    host, guest = visit(), visit()
    address = host.open_table("An", people=3)
    guest.open(address).control("Take a seat").wait_for()
    first_tab, guest.page = guest.page, guest.context.new_page()
    guest.join(address, "Zoé")
    (seat,) = guest.saved["seats"]
    guest.page = first_tab
    guest.page.route("**/JoinTable", lambda route: route.abort())
    guest.press("Take a seat")
    guest.until(lambda: guest.page.locator(".game, .toast").count())
    assert guest.saved["seats"][0]["token"] == seat["token"]
