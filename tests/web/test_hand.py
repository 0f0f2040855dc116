"""The hand and its controls."""

import pytest

import tienlen
from tests.web import positions
from tests.web.browser import SIZES
from tests.web.screens import resize

pytestmark = pytest.mark.slow

# The cards of which a corner of the rank or the suit lies under another card.
COVERED = """() => [...document.querySelectorAll(".hand .card")].filter((card) => {
  const { left, top, right, bottom } = card.querySelector(".index").getBoundingClientRect();
  return [left + 1, right - 1].some((x) =>
    [top + 1, bottom - 1].some((y) => document.elementFromPoint(x, y).closest(".card") !== card));
}).map((card) => card.dataset.card)"""
WAKE_LOCK = """
window.locks = 0;
navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
"""


def ranks(cards):
    return tuple(card[:-1] for card in cards)


def test_hint_goes_through_every_play_that_differs_in_rank(visit):
    deal = tienlen.Deal.from_seed("s6")
    while deal.turn != 0:
        deal.apply(tienlen.make_bot("medium").choose(deal.view(deal.turn)))
    plays = {ranks(move.cards) for move in deal.view(0).legal_moves() if move.cards}
    assert len(plays) > 1

    player = visit().play_now("seed s6")
    player.wait_for_turn()
    shown = []
    while not shown or player.prompt != shown[0][0] or len(shown) == 1:
        before = player.prompt
        player.press("Hint")
        player.until(lambda before=before: player.prompt not in (before, "Thinking…"))
        shown.append((player.prompt, ranks(player.raised)))
    assert sorted(play for _, play in shown[:-1] if play) == sorted(plays)


def test_no_raised_card_hides_a_rank_or_a_suit_in_either_order(visit):
    player = visit().play_now()
    player.wait_for_turn()
    for order in ("By rank", "By groups"):
        player.see(order, ".actions")
        for width, height in SIZES:
            resize(player.page, {"width": width, "height": height})
            for raised in (player.hand[7:], player.hand[::2]):
                for card in raised:
                    player.page.dispatch_event(f".hand [data-card='{card}']", "click")
                assert player.page.evaluate(COVERED) == [], (order, width)
                player.page.keyboard.press("Escape")
        player.press("Sort")


def test_autopass_passes_only_when_nothing_can_be_played(visit):
    player = visit().play_now(positions.LONG_STRAIGHT)
    player.wait_for_turn()
    player.press("Menu")
    player.press("Autopass", "switch")
    with player.page.expect_request("**/Play") as request:
        player.close_dialog()
    assert request.value.post_data_json["move"] == {"pass": {}}
    assert player.wait_for_turn() and player.prompt != "You cannot beat that."


def test_the_screen_stays_awake_only_during_a_deal(visit):
    player = visit()
    player.page.add_init_script(WAKE_LOCK)
    player.play_now(positions.FREEZE).wait_for_turn()
    assert player.page.evaluate("locks") == 1
    player.play("2s 2h")
    assert not player.wait_for_turn()
    assert player.page.evaluate("locks") == 0
