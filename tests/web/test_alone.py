"""One person against bots."""

from pathlib import Path

import pytest

import tienlen
from tests.web import positions
from tests.web.browser import DESKTOP, HOLD_MOMENTS

pytestmark = pytest.mark.slow

HAND = ["3s", "4c", "4h", "5d", "6s", "9c", "9d", "Js", "Qd", "Kh", "As", "2s", "2c"]
DEALT = f"seed 42\nhand 0: {' '.join(HAND)}"

# A search or a review never ends, as while a server compiles.
STALLED_COACH = """
const send = window.fetch;
window.stalled = 0;
window.fetch = (address, options) =>
  address.endsWith("/ReviewDeal") || options?.body?.includes?.('"search"')
    ? new Promise(() => window.stalled++)
    : send(address, options);
"""


def payments(visitor):
    lines = visitor.dialog.locator(".payments li").all_inner_texts()
    return [" ".join(line.split()) for line in lines]


def test_a_whole_deal_by_touch_ends_as_its_record_does(visit):
    player = visit().play_now()
    player.play_deal()
    shown = player.dialog.locator(".mine .figures b").inner_text()
    player.close_dialog()
    with player.page.expect_download() as download:
        player.choose_from_menu("Download the record")
    (deal,) = tienlen.read_record(Path(download.value.path()).read_text(encoding="utf-8")).deals
    assert int(shown.replace("−", "-")) == deal.net[0] != 0
    player.see(f"{1000 + deal.net[0]:,}", ".seat.bottom")
    player.press("Next deal")
    player.see("Deal 2", ".bar")


def test_a_whole_deal_by_keyboard_alone(visit):
    player = visit(size=DESKTOP, reduced_motion="no-preference").open()
    player.arrange(DEALT)
    hints = [["3s", "4c", "5d", "6s"], ["3s"]]  # given here, as the bots may like only one move
    reply = {"moves": [{"play": {"cards": cards}} for cards in hints]}
    # Early, because Chromium may let a request through that closely follows a new route.
    player.page.route("**/GetHints", lambda route: route.fulfill(json=reply), times=1)
    keys = player.page.keyboard

    def press(*names):
        for name in names:
            keys.press(name)

    press(*["Tab"] * 5, "Enter")
    player.until(lambda: player.has_turn)
    assert player.hand == HAND
    press("ArrowRight", "Space", "ArrowRight", "Space", "ArrowLeft", "ArrowLeft", "Space")
    assert player.raised == ["3s", "4c", "2c"]
    press("Escape", "x")
    assert player.raised == []
    assert player.hand != HAND and sorted(player.hand) == sorted(HAND)
    press("x")
    assert player.hand == HAND
    for cards in hints:
        press("g")
        player.until(lambda cards=cards: player.raised == cards, "a hint")
    press("Escape", "b")
    player.see("cannot pass", ".prompt")

    player.play_deal()
    told = player.page.get_by_role("log", include_hidden=True).text_content()
    assert "Result:" in told
    player.page.wait_for_timeout(1100)  # a quicker Enter would be taken for one more skip
    press("Enter")
    player.see("Deal 2", ".bar")


def test_the_coach_searches_while_the_player_thinks_and_its_move_is_the_hint(visit):
    player = visit(search=True)
    tienlen.make_bot("expert").choose(tienlen.Deal.from_seed(42).view(0))  # compiles it, if need be
    with player.page.expect_response("**/GetHints") as search:
        player.play_now()
    assert search.value.request.post_data_json["search"]
    best = search.value.json()["moves"][0]["play"]["cards"]
    player.press("Hint")
    assert player.until(lambda: player.raised) == best
    assert sum(request.url.endswith("/GetHints") for request in player.requests) == 1


def test_the_page_says_that_it_waits_for_a_slow_coach_and_searches_once_at_a_time(visit):
    player = visit(search=True)
    player.page.add_init_script(HOLD_MOMENTS + STALLED_COACH)
    player.play_now().wait_for_turn()
    player.page.evaluate("window.holding = 'body'")
    player.press("Hint")
    player.see("Thinking…", ".prompt")
    player.page.evaluate("window.holding = undefined")
    player.see("Hint: play these cards.", ".prompt")
    player.press("Play")
    player.play_deal()
    assert player.page.evaluate("window.stalled") == 1
    player.press("Review")
    player.see("The first answer can take a minute", "dialog")


def test_play_is_lit_only_for_a_legal_selection_and_otherwise_says_why(visit):
    player = visit().play_now()
    player.wait_for_turn()
    play = player.control("Play")
    assert not play.is_enabled()
    player.touch_cards("4h")
    player.see("must include 3♠", ".prompt")
    player.touch_cards("3s")
    player.see("3♠ 4♥ is not a combination", ".prompt")
    assert not play.is_enabled()
    player.touch_cards("5d")
    player.see("Straight of 3", ".prompt")
    assert play.is_enabled()
    player.touch_cards("5d")
    assert player.raised == ["3s", "4h"] and not play.is_enabled()
    assert not any(request.url.endswith("/Play") for request in player.requests)


def test_the_hand_takes_two_rows_on_a_narrow_screen_and_the_bots_sit_around(visit):
    player = visit().play_now()

    def box(selector):
        return player.page.locator(selector).bounding_box()

    def rows():
        return round((box("[data-card='2c']")["y"] - box(".hand [data-card='3s']")["y"]) / 70) + 1

    assert rows() == 2
    right, top, left = (box(f".avatar[data-seat='{seat}']") for seat in (1, 2, 3))
    assert left["x"] < top["x"] < right["x"] and top["y"] < left["y"] == right["y"]
    player.page.set_viewport_size({"width": 844, "height": 390})
    player.until(lambda: rows() == 1, "one row")


def test_the_bots_take_their_time_until_a_tap(visit):
    player = visit()
    player.page.add_init_script(HOLD_MOMENTS)
    player.play_now().wait_for_turn()
    player.page.evaluate("window.holding = 'body'")  # no pause ends by itself
    player.play("3s")
    player.see("Tap the table", ".prompt")
    assert player.cards(".pile .card") == ["3s"]
    player.page.touchscreen.tap(195, 300)
    player.until(lambda: player.has_turn)
    assert player.cards(".pile .card")[-1] != "3s"


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_nothing_moves_for_someone_who_asks_for_reduced_motion(visit, motion, moves):
    player = visit(reduced_motion=motion)
    watch = "(function look() { window.moved ||= document.getAnimations().length > 0;"
    player.page.add_init_script(watch + " requestAnimationFrame(look); })()")
    player.play_now(positions.CHOP).play(positions.BOMB)
    player.see("CHOP", ".moment")
    player.see("Hoa pays you 20: 2♥ chopped", ".moment")
    assert player.page.evaluate("window.moved") is moves


def test_a_freeze_has_its_moment_and_the_settlement_says_why_each_coin_moved(visit):
    player = visit().play_now(positions.FREEZE)
    player.play("2s 2h")
    player.until(lambda: player.page.locator(".moment.freeze").count())
    assert not player.wait_for_turn()
    assert [line for line in payments(player) if line.startswith("Lan")] == [
        "Lan → You Last place 20",
        "Lan → You Fine for being frozen 20",
        "Lan → You 2♣ (10) + 2♦ (20) left in hand 30",
    ]


def test_an_instant_win_is_shown_with_its_cards_in_the_browsers_language(visit):
    player = visit(language="vi")
    player.page.add_init_script(HOLD_MOMENTS + "window.holding = '.moment';")
    player.play_now(positions.INSTANT_WIN)
    player.see("TỚI TRẮNG", ".moment")
    player.see("Sảnh rồng", ".moment")
    assert len(player.cards(".moment .card")) == 13
    assert not player.wait_for_turn()
    assert payments(player)[0].endswith("→ Bạn Tới trắng 30")
    assert player.page.locator("html").get_attribute("lang") == "vi"


def test_the_level_the_sound_the_language_and_a_redeal(visit):
    player = visit()
    player.page.add_init_script("AudioScheduledSourceNode.prototype.stop = () => window.heard++")
    player.play_now().wait_for_turn()

    def makes_a_sound():
        player.page.evaluate("window.heard = 0")
        player.touch_cards("3s")
        return player.page.evaluate("window.heard") > 0

    assert makes_a_sound()
    player.press("Sound")
    assert not makes_a_sound()
    player.press("Menu")
    player.pick("The bots' level", "Hard")
    player.see("Hard", ".bar")
    hand = player.hand
    player.press("Redeal")
    player.confirm("Redeal")
    player.until(lambda: player.skip_ahead() or player.hand not in ([], hand), "new cards")
    player.see("Deal 1", ".bar")
    player.press("Menu")
    assert not player.control("Review the last deal").count()
    assert not player.control("Download the record").count()
    player.press("English")
    player.press("Français")
    player.see("Donne 1", ".bar")
    assert player.page.get_by_role("button", name="Son").get_attribute("aria-pressed") == "false"


def test_what_the_first_version_stored_is_read(visit):
    (seat,) = visit().play_now(DEALT).saved["seats"]
    sample = Path(__file__).with_name("storage-v1.json").read_text(encoding="utf-8")
    sample = sample.replace("TABLE", seat["tableId"]).replace("TOKEN", seat["token"])
    player = visit()
    player.context.add_init_script(f"localStorage.tienlen ??= {sample!r}")
    player.language = "vi"
    player.open().press("Continue")
    player.wait_for_turn()
    assert player.hand != HAND and sorted(player.hand) == sorted(HAND)


@pytest.mark.parametrize(
    "storage",
    [
        "localStorage.tienlen = '{'",
        "localStorage.tienlen = 'null'",
        """localStorage.tienlen = '{"seats": 3, "language": null}'""",
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})",
    ],
)
def test_a_game_starts_whatever_the_state_of_the_storage(visit, storage):
    player = visit()
    player.context.add_init_script(storage)
    assert player.play_now(DEALT).hand == HAND


def test_a_chop_that_costs_nothing_is_still_announced(visit):
    player = visit().play_now("rules red-two=0" + positions.CHOP)
    player.play(positions.BOMB)
    player.see("CHOP", ".moment")


def test_the_norths_game_is_one_tap_away_and_its_rules_are_its_own(visit):
    player = visit().open()
    player.pick("Which game", "North")
    player.arrange("seed 42")
    player.press("Play now")
    player.wait_for_turn()
    player.touch_cards("3s 4h 5d")
    player.see("one suit", ".prompt")
    player.choose_from_menu("Rules and tips")
    player.see("does not beat", "dialog")
    assert player.cards(".answer:has(.loss) >> nth=0 >> .card") == ["Qd", "7s"]
    assert "count-cards" not in player.dialog.inner_text()
    assert not player.dialog.locator("kbd").count()
    player.close_dialog()

    player.choose_from_menu("New game")
    assert player.control("North", "radio").is_checked()
    player.dialog.locator("summary", has_text="Prices").click()
    player.control("Last place", "spinbutton").wait_for(state="detached")
    player.pick("Which game", "South")
    player.control("Last place", "spinbutton").wait_for()
    assert not player.control("Each card", "spinbutton").count()


def test_the_rules_list_no_price_that_is_never_paid(visit):
    player = visit().play_now("seed 42\nrules count-cards card=7 last=55")
    player.wait_for_turn()
    player.choose_from_menu("Rules and tips")
    player.see("Each card (Mỗi lá): 7", "dialog")
    assert "55" not in player.dialog.inner_text()
