"""Input that is meant for something else makes no move."""

import pytest

from tests.web import positions
from tests.web.browser import DESKTOP, start_together

pytestmark = pytest.mark.slow

# The page sends the taps, so that a busy machine cannot put a pause between them.
KEEP_TAPPING = """([x, y]) => {
  window.tapsAtResult = 0;
  window.taps = setInterval(() => {
    const target = document.elementFromPoint(x, y);
    for (const type of ["pointerdown", "click"]) {
      target.dispatchEvent(new PointerEvent(type, { bubbles: true }));
    }
    window.tapsAtResult += document.querySelectorAll(".ranking").length;
  }, 100);
}"""


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_tap_beside_a_dialog_only_closes_it(visit):
    player = visit().play_now(positions.CHOP)
    player.wait_for_turn()
    spot = middle_of(player.control("Pass"))
    player.press("Menu")
    player.page.touchscreen.tap(*spot)
    player.until(lambda: not player.dialog.count())
    player.play(positions.BOMB)
    player.see("CHOP", ".moment")
    assert len(player.calls("Play")) == 1


def test_talk_stays_open_for_the_next_line_and_keeps_one_that_failed(visit):
    host, guest = visit(size=DESKTOP), visit()
    start_together(host, guest, positions.CHOP)
    host.wait_for_turn()
    host.page.keyboard.type("thello\nbye bye\n")
    host.until(lambda: host.dialog.locator(".said li").count() == 2)
    host.page.route("**/Say", lambda route: route.abort(), times=1)
    host.page.keyboard.type("bon\n")
    host.see("cannot be reached", "dialog")
    assert host.control("Message", "textbox").input_value() == "bon"
    assert host.has_turn and not host.calls("Play")


def test_enter_that_skips_the_bots_does_not_dismiss_the_result(visit):
    player = visit(size=DESKTOP).play_now(positions.FREEZE)
    player.wait_for_turn()
    player.touch_cards("2s 2h")
    # The page sends the presses, so that a busy machine cannot put a pause between them.
    player.page.evaluate("""() => {
      window.presses = setInterval(() => {
        const key = new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true });
        if (document.activeElement.dispatchEvent(key)) document.activeElement.click();
        window.pressesAtResult += document.querySelectorAll(".ranking").length;
      }, 100);
      window.pressesAtResult = 0;
    }""")
    player.until(lambda: player.page.evaluate("pressesAtResult") > 15 or player.calls("NextDeal"))
    assert player.sees_result and not player.calls("NextDeal")


@pytest.mark.parametrize("key", ["Escape", "Enter"])
def test_enter_plays_after_the_menu_has_closed(visit, key):
    player = visit(size=DESKTOP).play_now()
    player.wait_for_turn()
    player.touch_cards("3s")
    player.control("Menu").press("Enter")
    player.control("Close").press(key)
    player.page.keyboard.press("Enter")
    player.until(lambda: "3s" not in player.hand)
    assert not player.dialog.count()


def test_back_closes_one_dialog_at_a_time_and_then_goes_home_without_a_reload(visit):
    player = visit().play_now()
    page, address = player.page, player.page.url
    page.evaluate("window.isSameLoad = true")
    player.choose_from_menu("New game")
    player.dialog.locator("summary").first.click()
    player.press("Weak quad", "switch")
    player.press("Save these rules")
    for dialogs in (1, 0):
        page.go_back()
        player.until(lambda dialogs=dialogs: player.page.locator("dialog").count() == dialogs)
        assert page.url == address and len(player.hand) == 13
    page.go_back()
    player.control("Continue").wait_for()
    page.keyboard.type("gb")  # the table's keys have gone with it
    assert page.url == player.server.url and page.title() == "Tiến lên"
    page.go_forward()
    player.wait_for_turn()
    assert page.evaluate("isSameLoad") and not player.calls("CheckMove")

    player.choose_from_menu("Home")
    page.evaluate("history.back()")
    page.wait_for_url("about:blank")


def test_back_steps_out_as_home_does_and_watching_leaves_the_seat_to_the_bot(visit):
    host, guest = visit(), visit()
    start_together(host, guest, public=True)
    guest.page.go_back()
    host.see("away", ".arena")
    joins = len(guest.calls("JoinTable"))
    guest.press("Join or watch")
    guest.press("Watch")
    guest.see("Watching", ".bar")
    assert guest.hand == [] and len(guest.calls("JoinTable")) == joins
    guest.see("away", ".arena")
    guest.press("Back to my seat")
    host.see("Zoé is back.", "[role=log]")


def test_home_leaves_the_seat_alone_while_another_tab_is_at_the_table(visit):
    host, guest = visit(), visit()
    first_tab = host.new_tab(start_together(host, guest))
    host.wait_for_turn()
    host.choose_from_menu("Home")
    host.page.wait_for_timeout(1500)  # for the call that must not come
    host.page = first_tab
    assert host.has_turn and not host.calls("LeaveTable")
    host.choose_from_menu("Home")
    guest.see("away", ".game")


def test_taps_that_skip_the_bots_do_not_dismiss_the_result(visit):
    player = visit().play_now(positions.FREEZE)
    player.wait_for_turn()
    player.touch_cards("2s 2h")
    player.page.evaluate(KEEP_TAPPING, middle_of(player.control("Play")))
    player.until(lambda: player.page.evaluate("tapsAtResult") > 15 or player.calls("NextDeal"))
    assert player.sees_result and not player.calls("NextDeal")
    player.page.evaluate("clearInterval(taps)")
    player.press("Next deal")
    player.see("Deal 2", ".bar")


def test_a_double_tap_does_not_answer_the_question_that_it_opens(visit):
    player = visit().play_now()
    player.wait_for_turn()
    reachable = player.control("Redeal").evaluate("""(button) => {
      button.click();
      const agree = document.querySelector("dialog .primary");
      return getComputedStyle(agree).pointerEvents !== "none";
    }""")
    assert not reachable
    player.confirm("Redeal")


def test_a_second_enter_does_not_leave_the_final_standings_for_a_rematch(visit):
    player = visit(size=DESKTOP).open()
    player.arrange(positions.INSTANT_WIN, deals=1)
    player.press("Play now")
    player.wait_for_turn()
    player.control("Final standings").wait_for()
    player.page.evaluate("""() => new MutationObserver(() => {
      const button = document.activeElement;
      if (button.textContent !== "Rematch") return;
      const key = new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true });
      window.isIgnored ??= !button.dispatchEvent(key);
    }).observe(document.body, { childList: true })""")
    player.press("Final standings")
    player.control("Rematch").wait_for()
    assert player.page.evaluate("isIgnored")


def test_a_late_hint_does_not_replace_the_cards_chosen_meanwhile(visit):
    player = visit().play_now("seed s6")
    player.wait_for_turn()
    held, card = [], player.hand[-1]
    player.page.route("**/GetHints", lambda route: held.append(route), times=1)
    player.press("Hint")
    player.until(lambda: held)
    player.touch_cards(card)
    held[0].continue_()
    player.page.locator("[aria-busy]").wait_for(state="detached")
    assert player.raised == [card]
    player.press("Hint")
    player.see("Hint: play these cards.", ".prompt")  # the best one, which has not been shown


def test_no_card_stays_raised_into_a_deal_that_began_out_of_sight(visit):
    player = visit().play_now()
    player.wait_for_turn()
    hand = player.hand
    player.touch_cards(" ".join(hand))
    player.page.route("**/WatchEvents", lambda route: route.abort())
    player.page.evaluate("dispatchEvent(new Event('offline'))")
    player.see("Connection lost", ".prompt")
    player.press("Redeal")
    player.confirm("Redeal")
    player.page.unroute("**/WatchEvents")
    player.until(lambda: player.hand != hand)
    assert set(player.hand) & set(hand) and player.raised == []
