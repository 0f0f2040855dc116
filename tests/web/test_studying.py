"""Study on the page: the coach in a game, past deals, a position, drills and progress."""

import pytest

from tests.service.test_review import BLUNDER
from tests.service.test_study import BEFORE_THE_BLUNDER, UNKNOWN_HANDS
from tests.web import positions
from tests.web.browser import DESKTOP, start_together
from tests.web.members import call, finish_deals, with_profile
from tests.web.study_screens import open_record, tap_deck, wait_for_coach

pytestmark = pytest.mark.slow


def title(visitor):
    return visitor.page.locator("main h1").inner_text()


def go_back(visitor, heading):
    visitor.page.go_back()
    visitor.see(heading, "main h1")


def reload(visitor, address):
    visitor.until(lambda: address in visitor.page.url, "the address")
    visitor.page.reload()


def test_the_tutor_stops_a_costly_move_until_the_player_insists(visit):
    player = visit().play_now(BEFORE_THE_BLUNDER)
    player.wait_for_turn()
    player.touch_cards("2h")
    player.press("Why?")
    wait_for_coach(player, ".verdict")
    player.see("is the best move", ".verdict")
    player.close_dialog()
    player.press("Menu")
    player.press("Tutor", "switch")
    player.close_dialog()
    held = []
    player.page.route("**/AskTutor", lambda route: held.append(route), times=1)
    player.press("Pass")
    player.see("The tutor is looking at your move", ".prompt")
    player.until(lambda: held)[0].continue_()
    wait_for_coach(player, "dialog .headline")
    player.see("A pass loses", "dialog")
    player.press("Why?")
    player.see("is a sure way to go out", ".verdict")
    player.close_dialog()
    player.confirm("Think again")
    assert player.wait_for_turn() and not player.calls("Play")
    player.press("Pass")
    player.confirm("Play it anyway")
    player.until(lambda: player.calls("Play"))


def test_a_table_with_hints_off_has_the_cards_played_and_no_coach(visit):
    host, guest = visit(), visit()
    start_together(host, guest, positions.CHOP)
    host.wait_for_turn()
    host.touch_cards(positions.BOMB)
    assert host.control("Play").is_enabled() and not host.control("Why?").count()
    host.press("Menu")
    assert not host.control("Tutor", "switch").count()
    host.press("Cards played")
    for name in ("2 of hearts: played", "2 of diamonds: in your hand", "2 of clubs: not seen yet"):
        host.dialog.get_by_role("img", name=name).wait_for()


def test_a_deal_is_stepped_through_by_keyboard_and_a_reload_keeps_the_place(visit):
    reader = open_record(visit(size=DESKTOP), BLUNDER)
    press = reader.page.keyboard.press
    assert (title(reader), len(reader.hand), len(reader.raised)) == ("Move 1", 13, 11)
    assert not reader.page.locator(".shown").count()
    for key in ("End", "ArrowLeft", "Home", "ArrowRight", "ArrowRight", "ArrowRight", "a"):
        press(key)
    reload(reader, "move=4&hands")
    reader.see("Move 4", "h1")
    assert reader.cards(".pile .play:last-child .card") == ["3c"] and reader.hand == ["2h"]
    assert reader.page.locator(".shown .chip").count() == 13
    wait_for_coach(reader, ".dots i")
    press("n")
    assert title(reader) == "Move 5" and reader.prompt.startswith("Here you passed. That lost")
    reader.see("Move 5. Here you passed.", "[role=log]")
    press("y")
    reader.see("A pass loses", ".verdict")
    reader.page.go_back()
    reader.until(lambda: not reader.dialog.count())
    go_back(reader, "Open a record")
    assert reader.page.locator("textarea").input_value().strip() == BLUNDER.strip()
    go_back(reader, "Tiến lên")


def test_a_mistake_is_a_question_and_then_a_game_that_does_not_count(visit):
    player = visit().play_now(BEFORE_THE_BLUNDER)
    while player.wait_for_turn():
        player.press("Pass")
    table = player.saved["soloTable"]
    player.press("Review")
    wait_for_coach(player, ".mistake")
    assert "sure way" not in player.dialog.inner_text()
    player.touch(player.dialog.locator(".chart rect").first)
    player.see("Move 1", "h1")
    player.press("Next mistake")
    player.press("Try again")
    player.see("Find a better move", "h1")
    player.touch_cards("2h")
    player.see("Single", ".prompt")
    player.press("Play")
    player.see("Here you passed.", "dialog")
    assert player.dialog.get_attribute("aria-label") == "Well played"
    player.press("Play on")
    player.see("Does not count", ".bar")
    player.play("2h")
    assert not player.wait_for_turn() and player.saved["soloTable"] == table
    player.press("Done")
    player.see("Find a better move", "h1")
    go_back(player, "Move ")
    player.press("Play on")  # it takes the place of the last practice game
    player.until(lambda: player.calls("LeaveTable") and len(player.saved["seats"]) == 2)


def test_a_file_with_unknown_hands_opens_and_is_played_on(visit):
    player = visit().open("#open")
    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": UNKNOWN_HANDS.encode("utf-16")}
    player.page.locator("[type=file]").set_input_files(file)
    player.press("Next move")
    hand = player.hand
    player.press("Play on")
    assert player.wait_for_turn() and player.hand == hand and len(hand) == 13


def test_back_skips_a_practice_game_that_a_new_one_has_replaced(visit):
    player = open_record(visit(), BLUNDER)
    player.page.keyboard.press("ArrowRight")
    player.press("My next move")
    player.press("Play on")
    player.play_deal()
    for label in ("Review", "Step through the deal", "Play on"):
        player.press(label)
    player.see("Does not count", ".bar")
    go_back(player, "Move 3")
    assert "#record=" in player.page.url


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("#share=gone", "link has been withdrawn"),
        ("#record=gone", "no longer in this tab"),
        ("#deal=1x", "names no deal"),
        ("#deal", "names no deal"),
        ("#deal=1&share=key", "names no deal"),
        ("#deal=1", "only for whoever played"),
    ],
)
def test_an_address_that_opens_no_deal_says_why(visit, address, cause):
    visitor = visit().open()
    visitor.page.goto(visitor.server.url + address)  # as a link that is pasted into an open page
    visitor.see(cause, "[role=alert]")
    visitor.press("Back")
    visitor.control("Play now").wait_for()


def test_a_position_is_set_up_by_tapping_and_kept_in_its_address(visit):
    visitor = visit().open("#position")
    tap_deck(visitor, "3s 9s 9c Kd")
    counts = visitor.page.locator(".count select")
    for seat in range(3):
        counts.nth(seat).select_option("Out")
    visitor.press("Get the advice")
    visitor.see("the deal is already over", "dialog")
    visitor.close_dialog()
    counts.first.select_option("1")
    reload(visitor, "counts=1+0+0")
    visitor.press("Get the advice")
    wait_for_coach(visitor, ".verdict")
    visitor.see("The best move is", ".verdict")
    best = visitor.dialog.locator(".move").first
    assert [chip.get_attribute("aria-label") for chip in best.locator(".chip").all()] == [
        "9 of spades",
        "9 of clubs",
    ]
    visitor.touch(visitor.dialog.get_by_role("button", name="3 of spades"))
    visitor.see("has one card left", ".verdict.mistake")
    visitor.context.set_offline(True)
    visitor.touch(best)
    visitor.see("cannot be reached", "dialog")
    visitor.context.set_offline(False)
    visitor.press("Try again")
    visitor.see("is the best move", ".verdict")


def test_back_returns_to_the_same_place_in_a_long_history(visit):
    player = with_profile(visit())
    finish_deals(player, 22, start={"rules": ["two-players"]})
    player.page.route("**/ReviewDeal", lambda route: route.fulfill(json={}))
    player.open("#deals").press("Earlier deals")
    rows = player.page.locator(".entry")
    player.touch(rows.nth(21))
    player.page.locator(".viewer").wait_for()
    go_back(player, "Past deals")
    player.until(lambda: rows.count() == 22)
    assert rows.last.evaluate("row => row === document.activeElement")
    assert not player.control("Earlier deals").count()


def test_a_shared_link_opens_for_a_stranger_until_it_is_withdrawn(visit):
    owner, stranger = with_profile(visit(), "<b>Zoé"), visit()
    for visitor in (owner, stranger):
        visitor.page.route("**/ReviewDeal", lambda route: route.fulfill(json={}))
    finish_deals(owner, 1, start={"rules": ["no-instant-wins"]})
    owner.open("#deals").touch(owner.page.locator(".entry"))
    for label in ("Next move", "Next move", "More", "Share this move"):
        owner.press(label)
    link = owner.control("Link", "textbox").input_value()
    stranger.page.goto(link)
    stranger.see("In the seat of <b>Zoé", ".bar")
    assert title(stranger) == "Move 3" and stranger.hand == owner.hand
    stranger.press("More")
    assert not stranger.control("Share this move").count()
    finish_deals(with_profile(stranger), 1)
    stranger.page.goto(owner.page.url)  # the address bar's is no link to share
    stranger.see("only for whoever played", "[role=alert]")
    stranger.page.goto(link)
    owner.press("Withdraw the link")
    owner.confirm("Withdraw the link")
    stranger.page.reload()
    stranger.see("link has been withdrawn", "[role=alert]")


def test_a_missed_drill_is_due_on_another_device(visit):
    phone, laptop = visit(), visit(size=DESKTOP)
    phone.open("#drills").see("Nothing is due")
    phone.press("Start")
    wait_for_coach(phone, ".past")
    hand = phone.hand
    phone.press("Answer")
    phone.see("comes back the next time", "dialog")
    call(laptop, "AdoptProfile", code=call(phone, "CreateCode")["code"])
    laptop.open().see("1 due", ".ways")
    for label in ("Study", "Drills", "Start"):
        laptop.press(label)
    laptop.see("You missed it before", ".bar")
    assert laptop.hand == hand
    best = " ".join(phone.raised)
    laptop.touch_cards(best)
    laptop.press("Play" if best else "Pass")
    laptop.see("comes back in 3 days", "dialog")
    laptop.press("Next")
    laptop.see("Drill 2 of 10", "h1")


def test_a_drill_has_the_chosen_rules_and_is_marked_though_solved_elsewhere(visit):
    player = visit().open("#drills")
    player.press("Change")
    player.pick("Seats", "2")
    player.confirm("Use these rules")
    player.see("Two players", "main")
    player.press("When to play a 2")
    wait_for_coach(player, ".past")
    player.see(" · Two players", ".bar")  # after where the position comes from
    assert player.page.locator(".arena .seat").count() == 1
    player.control("Rules and tips").wait_for()
    for _ in range(2):  # the second answer makes the server forget the first drill
        drill = call(player, "NextDrill", theme="twos", rules=["two-players"])
        replay = drill["replay"]
        at = {"deal": {"record": replay["record"]}, "moveNumber": len(replay["steps"])}
        best = call(player, "GetAdvice", at=at)["marking"]["best"]
        call(player, "AnswerDrill", drillId=drill["drillId"], move=best)
    player.press("Answer")
    player.see("The best move is", "dialog")
    player.press("Next")
    player.see("Drill 2 of 10", "h1")


def test_progress_fills_in_as_the_reviews_come(visit):
    player = with_profile(visit())
    finish_deals(player, 1, start={"rules": ["two-players"]})
    player.open("#progress")
    wait_for_coach(player, ".bars .own")
    player.see("You, over 1 deal")
    assert len(player.calls("GetProgress")) > 1 and player.page.locator(".pending").is_hidden()
