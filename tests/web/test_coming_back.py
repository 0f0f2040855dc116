"""Whatever breaks, the player is brought back to their seat, and no move is made twice."""

import pytest

from tests.service.servers import query

pytestmark = pytest.mark.slow


def moves_made(player):
    player.choose_from_menu("This deal's moves")
    lines = player.dialog.get_by_role("listitem").all_inner_texts()
    player.close_dialog()
    return [line for line in lines if line.startswith("You:")]


def test_a_reload_returns_to_the_same_hand_and_table(visit):
    player = visit().play_now()
    player.play("3s")
    player.wait_for_turn()
    hand, to_beat = player.hand, player.cards(".pile .play:last-child .card")
    player.page.reload()
    player.wait_for_turn()
    assert (player.hand, player.cards(".pile .card")) == (hand, to_beat)


def test_a_server_killed_in_mid_deal_gets_the_move_that_was_made_meanwhile(visit, server):
    player = visit().play_now()
    player.wait_for_turn()
    player.touch_cards("3s 4h 5d")
    server.kill()
    try:
        player.see("Connection lost", ".prompt")
        player.press("Play")
    finally:
        server.start()
    player.wait_for_turn()
    assert moves_made(player) == ["You: 3♠ 4♥ 5♦ (straight of 3)"]
    player.play_deal()


def test_a_move_whose_reply_is_lost_is_sent_again_and_made_once(visit):
    player = visit().play_now()

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    player.page.route("**/Play", lose_the_reply, times=1)
    with player.page.expect_response("**/Play") as second:
        player.play("3s")
    assert second.value.json()["alreadyMade"]
    player.wait_for_turn()
    assert moves_made(player) == ["You: 3♠ (single)"]


def test_a_stream_that_has_died_in_silence_is_replaced(visit):
    """As after a phone was locked, or changed networks: the stream neither ends nor delivers."""
    player = visit()
    player.page.add_init_script("""
        const read = ReadableStreamDefaultReader.prototype.read;
        ReadableStreamDefaultReader.prototype.read = async function () {
          const chunk = await read.call(this);
          if (!window.dying) return chunk;
          window.dying = false;
          return new Promise(() => {});
        };""")
    player.play_now().wait_for_turn()
    player.page.evaluate("window.dying = true")
    player.play("3s")
    player.wait_for_turn()
    assert "3s" not in player.hand
    assert len(player.calls("WatchEvents")) == 2


def test_tomorrow_resumes_the_game_and_the_coins(visit):
    today = visit().play_now("seed 42\ncoins 1234 1000 1000 1000")
    today.play("3s")
    today.wait_for_turn()
    tomorrow = visit(storage_state=today.context.storage_state()).open()
    tomorrow.see("Deal 1 · 1,234 coins")
    tomorrow.press("Continue")
    tomorrow.wait_for_turn()
    assert tomorrow.hand == today.hand


def test_a_table_that_has_expired_is_forgotten(visit, server):
    player = visit().play_now()
    table = player.saved["soloTable"]
    server.kill()
    query(server.db, f"DELETE FROM tienlen_tables WHERE id = '{table}'")
    server.start()
    player.see("no such table", "dialog")
    player.press("Home")
    player.page.wait_for_url(server.url)
    player.until(lambda: player.saved["seats"] == [])
    assert player.play_now().saved["soloTable"] != table
