"""`tienlen play` at a real pseudo-terminal."""

import json
import re
import signal
import termios
from unittest.mock import Mock

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from tests.cli.playing import ANSWER, CASES, LEAD, greedy_match, lines_of, written
from tests.cli.terminal import ENTER, ESCAPE, RIGHT, TAB, UP, terminal
from tienlen.rules import Rules
from tienlen.script import read_script
from tienlen_cli.frontends import live
from tienlen_cli.frontends.keyboard import KeyboardFrontend
from tienlen_cli.render import board, status
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.session.controls import CONTROLS
from tienlen_cli.tables import Scene

SEEDED = ("play", "--seed", 42, "--level", "greedy", "--pace", 0)


def position(folder, script=LEAD):
    record = folder / "record.txt"
    flags = ["--from", written(folder, script), "--record", record, "--level", "greedy"]

    def moves():
        history = read_script(record.read_text()).deal.history
        return [str(move) for seat, move in history if seat == 0]

    return ["play", *flags, "--pace", 0], moves


@pytest.mark.parametrize("columns", [80, 40])
def test_a_whole_deal_and_the_next(columns, tmp_path):
    match, record = greedy_match(42), tmp_path / "record.txt"
    turns = [at for at, (seat, _) in enumerate(match.deal.history) if seat == 0]
    with terminal(*SEEDED, "--record", record, columns=columns, rows=24) as game:
        game.wait("You open")
        assert "Be first to empty your hand" in game.transcript
        for turn, line in zip(turns, lines_of(match).splitlines(), strict=True):
            game.wait(lambda at=turn: len(read_script(record.read_text()).deal.history) == at)
            game.enter(line)
        game.wait("Press Enter for the next deal")
        assert re.search(rf"You +{match.deal.net[0]:+} ", game.text)
        assert "Deal 2" not in game.transcript
        game.enter("")
        game.wait("Deal 2 · greedy")
        game.enter("quit")
        assert game.finish() == 0
    assert game.transcript.count("You   3♠") == 1
    assert "╭" not in game.transcript  # no table is left behind among the moves


def test_typed_cards_rise_and_escape_lowers_them(tmp_path):
    flags, moves = position(tmp_path)
    with terminal(*flags) as game:
        game.wait("Your lead")
        game.send("3-5")
        game.wait(lambda: game.raised() == ["3♠", "4♣", "5♠"])
        game.send(ESCAPE)
        game.wait(lambda: not game.raised() and ">" in game.lines)
        game.enter("đôi 7")
        game.wait(moves)
    assert moves() == ["7s 7d"]


def test_enter_plays_a_hint_and_never_passes(tmp_path):
    flags, moves = position(tmp_path, ANSWER)
    with terminal(*flags) as game:
        game.wait("Your turn")
        game.enter("")
        game.wait("Choose cards to play")
        game.enter("g")
        game.wait("Hint:")
        if "Hint: pass" in game.text:
            game.enter("")
            game.wait("Choose cards to play")
            game.enter("g")
        game.wait(game.raised)
        hinted = game.raised()
        game.enter("")
        game.wait(moves)
    assert [card[:-1] for card in moves()] == [card[:-1] for card in hinted]


@pytest.mark.slow
def test_completion_history_and_a_page_that_needs_the_room(tmp_path):
    with terminal(*position(tmp_path)[0], rows=24) as game:
        game.wait("Your lead")
        game.send("hel" + TAB)
        game.wait("> help")
        game.send(ENTER)
        game.wait("Esc shows the table again")
        assert "── Help" in game.text and "stop playing" in game.text
        game.send(UP)
        game.wait("> help")
        game.send("\x15level ex" + TAB)
        game.wait("> level expert")
        game.send("\x157s " + TAB)
        game.wait("> 7s 7d")
        game.wait("Your lead")


@pytest.mark.slow
def test_a_line_typed_during_the_pause_is_not_played_blind():
    with terminal("play", "--seed", 42, "--level", "greedy", "--pace", 60) as game:
        game.wait("You open")
        game.enter("3s")
        game.wait("Waiting for Lan")
        game.enter("2c")
        game.wait("It is not your turn")
        game.wait("> 2c")
        assert "Lan   " not in game.transcript
        game.send("\x15" + ENTER)  # hurries the bots
        game.wait("Your turn")
        assert "│ 2♣│" in game.text


@pytest.mark.slow
def test_the_bell_rings_on_chops_and_turns_once_sound_is_on(private_home):
    flags = ["--from", CASES / "chop-chain-of-4.txt", "--at", "1:2", "--seat", 3, "--pace", 0]
    with terminal("play", *flags, "--level", "greedy") as game:
        game.wait("Your turn")
        game.enter("sound")
        game.wait("Sound is on")
        assert b"\a" not in game.output
        game.enter("4444")
        game.wait(lambda: game.output.count(b"\a") >= 4)  # three chops at least, and a turn
        assert "* CHOP *\nMinh pays you 20: 2♥ chopped" in game.transcript
    assert json.loads((private_home / "settings.json").read_text())["sound"] is True


@pytest.mark.parametrize(
    ("flags", "environment", "red", "face"),
    [
        ([], {}, True, "4♥"),
        ([], {"NO_COLOR": "1"}, False, "4♥"),
        (["--ascii", "--lang", "vi"], {}, True, "4h"),
        ([], {"LC_ALL": "C"}, True, "4h"),
        ([], {"TERM": "dumb"}, False, "4♥"),
    ],
)
@pytest.mark.slow
def test_colour_and_character_sets(flags, environment, red, face):
    with terminal(*SEEDED, *flags, **environment) as game:
        game.wait(lambda: ">" in game.lines and "1,000" in game.text.replace(".", ","))
        row, column = game.find(face)
        colours = {char.fg for line in game.screen.buffer.values() for char in line.values()}
        assert game.screen.buffer[row][column].fg == ("brightred" if red else "default")
        assert red or colours == {"default"}
        assert game.output.isascii() == face.isascii()
        game.send("\x04")
        assert game.finish() == 0


@pytest.mark.parametrize(("stop", "status"), [("\x03", 130), (signal.SIGTERM, 143)])
@pytest.mark.slow
def test_the_terminal_is_left_as_it_was(stop, status):
    with terminal(*SEEDED, "--mouse") as game:
        game.wait("You open")
        game.send(stop) if isinstance(stop, str) else game.child.kill(stop)
        assert game.finish() == status
        assert termios.tcgetattr(game.child.child_fd)[3] & termios.ECHO
    for mode in (b"1000", b"1049"):  # mouse reports, and the second screen
        assert game.output.rfind(b"?" + mode + b"l") > game.output.rfind(b"?" + mode + b"h") > 0


@pytest.mark.slow
def test_a_resized_terminal_is_redrawn():
    with terminal(*SEEDED) as game:
        assert game.find("│ 3♠│")[0] == game.find("│ 2♣│")[0]
        game.child.setwinsize(30, 40)
        game.wait(lambda: game.find("│ 3♠│")[0] < game.find("│ 2♣│")[0])
        game.child.setwinsize(10, 40)
        game.wait("Your hand:")


@pytest.mark.parametrize(("script", "may_pass"), [(LEAD, False), (ANSWER, True)])
def test_the_footer_offers_a_pass_only_when_there_is_one(script, may_pass, tmp_path):
    with terminal(*position(tmp_path, script)[0]) as game:
        game.wait("Tab completes · ? help")
        assert ("b pass" in game.text) == may_pass
        assert b"quit" not in game.output  # the spectator's footer, before the first table


@pytest.mark.slow
def test_a_narrow_full_screen_shows_the_whole_line_to_paste():
    flags = ["--host", "127.0.0.1", "--port", 0, "--mouse"]
    with terminal("host", *flags, columns=40, rows=30) as game:
        game.wait(lambda: re.search(r"--table \w{20} ", "".join(game.screen.display)))


def test_an_idle_table_is_redrawn_only_when_its_clock_changes(monkeypatch):
    now = Mock(return_value=0.0)
    monkeypatch.setattr(status, "time", Mock(monotonic=now))
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        monkeypatch.setattr(live, "create_output", DummyOutput)
        front = KeyboardFrontend(Terminal(), CONTROLS)
    front.draw(board.Frame(Scene(None, Rules("standard"), (), None, deadline=60)))
    monkeypatch.setattr(front._app, "invalidate", redraw := Mock())
    for moment in (0.1, 0.2, 0.9, 1.1, 1.2):
        now.return_value = moment
        assert front.read(0) is None
    assert redraw.call_count == 2


def test_clicks_raise_lower_and_play(tmp_path):
    flags, moves = position(tmp_path)
    with terminal(*flags, "--mouse") as game:
        for card, raised in [("7♦", ["7♦"]), ("Q♦", ["7♦", "Q♦"])]:
            game.click(f"│ {card}")
            game.wait(lambda raised=raised: game.raised() == raised)
        game.click("[Play]")
        game.wait("is not a combination")
        game.click("│ Q♦")
        game.wait(lambda: game.raised() == ["7♦"])
        game.click("│ 7♠")
        game.wait(lambda: game.raised() == ["7♠", "7♦"])
        game.click("[Play]")
        game.wait(moves)
        game.click("[L level]")
        game.wait("Level: easy")
        game.click("[R redeal]")
        game.wait("Deal 2")
        game.click("[E quit]")
        assert game.finish() == 0


@pytest.mark.slow
def test_clicks_reach_the_second_row_of_a_narrow_screen(tmp_path):
    flags, moves = position(tmp_path)
    with terminal(*flags, "--mouse", "--lang", "vi", columns=40) as game:
        game.click("│ 2♥")
        game.click("[Đánh]")
        game.wait(moves)
    assert moves() == ["2h"]


@pytest.mark.slow
def test_the_mouse_screens_keys(tmp_path):
    flags, moves = position(tmp_path)
    with terminal(*flags, "--mouse") as game:
        game.wait("Your lead")
        game.send("B")
        game.wait("you cannot pass")
        game.send("g")
        game.wait(game.raised)
        game.send(ESCAPE)
        game.wait(lambda: not game.raised())
        game.send(ENTER)
        game.wait("Choose cards to play")
        game.send(RIGHT + " " + RIGHT + " ")
        game.wait(lambda: game.raised() == ["3♠", "3♥"])
        game.send(ENTER)
        game.wait(moves)
    assert moves() == ["3s 3h"]
