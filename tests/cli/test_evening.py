"""An evening at a hosted table, and the tally of any game."""

import json
import re
import shlex

import pytest

from tests.cli.playing import PATIENCE, greedy_match, lines_of, of_type, play, run
from tests.cli.terminal import ENTER, ESCAPE, terminal
from tienlen.line_up import Occupant
from tienlen.results import SeatResult, results_of
from tienlen.rules import Rules
from tienlen.standings import standings
from tienlen.wording.language import LANGUAGES, using_language
from tienlen_cli.parsing.commands import bare
from tienlen_cli.render import people
from tienlen_cli.render.charts import sparklines
from tienlen_cli.render.standings import standings_page
from tienlen_cli.render.text import unglued
from tienlen_cli.session.controls import CONTROLS
from tienlen_cli.tables import HostedState, Player, Scene, Talk
from tienlen_cli.transliterate import in_ascii

FRIENDS = ("--humans", 2, "--seed", 42, "--level", "greedy", "--clock", 600, "--pace", 0)
SCENE = Scene(
    0,
    Rules(),
    (
        Player(display_name="Thảo", id=1, connected=True),
        Player(display_name="Bartholomew the Great", id=2),
        Player(display_name="Minh", bot="hard"),
        Player(display_name="[bold]Zoé", id=3, stepped_out=True, away=True),
    ),
    None,
    hosting=HostedState(
        0, latecomers=(Player(display_name="Late", id=4, connected=True),), deals=5
    ),
    player_id=1,
)


def text_of(lines):
    return [" ".join(unglued(line.plain).split()) for line in lines]


def joining(game):
    """The arguments of the line to paste."""
    game.wait("Waiting for 1 more player")
    row = game.find("tienlen play")[0]
    return shlex.split(game.lines[row])[1:]


def test_no_word_and_no_key_belongs_to_two_controls():
    words = [word for control in CONTROLS for word in set(map(bare, control.spellings))]
    keys = [control.key for control in CONTROLS if control.key]
    assert len(set(words)) == len(words) and len(set(keys)) == len(keys)


def test_talk_keeps_its_case_accents_and_commas():
    command = CONTROLS.read("NÓI  Chào, 3 đến 7!")
    assert (command.control.name, command.argument) == ("say", "Chào, 3 đến 7!")


def test_who_shows_each_person_and_what_the_host_decided():
    assert text_of(people.who_page(SCENE, 78))[1:] == [
        "Thảo you, host connected",
        "Bartholomew the Great offline",
        "Minh [bot] hard",
        "[bold]Zoé stepped out",
        "Late waits for a seat connected",
        "5 deals · hints off · latecomers get a seat",
    ]


def test_long_talk_cannot_pass_for_a_line_of_the_game():
    first, *rest = people.talk_lines(Talk(1, "Bob", "x" * 29 + " Minh  pass"), SCENE, 39)
    assert first.plain.startswith("Bob says: x")
    assert [line.plain for line in rest] == ["    Minh  pass"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("width", [29, 39, 60, 78])
def test_the_standings_fit_and_have_an_ascii_form(language, width):
    rows = standings([results_of(entry) for entry in greedy_match(42, 3).entries] * 30, [900] * 4)
    with using_language(language):
        page = standings_page(rows, SCENE, width) + people.who_page(SCENE, width)
    assert all(line.cell_len <= width for line in page)
    assert "?" not in in_ascii("".join(text_of(page)))


def test_a_chop_before_any_deal_has_finished_gets_no_flat_chart():
    chop = [
        SeatResult(seat, Occupant(seat + 1, name), 0, net, 1000 + net, abandoned=True)
        for seat, (name, net) in enumerate([("An", -20), ("Bob", 20)])
    ]
    text = "".join(text_of(standings_page(standings([chop], [1000] * 2), SCENE, 78)))
    assert "+20" in text and "deal by deal" not in text


def test_sparklines_share_one_scale():
    assert sparklines([(0, 70, 35), (0, 0, 10)], 6) == ["▁▁██▅▅", "▁▁▁▁▂▂"]


def test_quit_prints_the_tally_of_a_local_game():
    match = greedy_match(42, 2)
    flags, typed = ("play", "--seed", 42, "--level", "greedy"), lines_of(match) + "quit\n"
    tally = run(*flags, typed=typed).stdout.split("── Standings")[1]
    net = sum(entry.deal.net[0] for entry in match.entries)
    assert "First after 2 deals" in tally
    assert f"You {net:+} {1000 + net:,}" in " ".join(tally.split())
    assert "Standings" not in run(*flags, typed="quit\n").stdout
    assert not of_type(play("--seed", 42, typed=typed), "standings")
    (asked,) = of_type(play("--seed", 42, typed=lines_of(match) + "standings\n"), "standings")
    assert [row["net"] for row in asked["players"] if row["seat"] == 0] == [net]


def test_a_pipe_stops_with_the_standings_when_the_match_is_over(server):
    match = greedy_match(42)
    events = play("--server", server, "--seed", 42, "--length", 1, typed=lines_of(match) + "3s\n")
    assert (events[-1]["type"], events[-1]["final"]) == ("standings", True)
    assert {row["seat"]: row["net"] for row in events[-1]["players"]} == dict(
        enumerate(match.deal.net)
    )


@pytest.mark.parametrize(
    ("flags", "codes"),
    [
        ([], "not_hosted not_hosted not_hosted already_started bad_text unknown_reaction"),
        (["--hosted"], "unknown_length unknown_player already_started bad_text unknown_reaction"),
    ],
)
def test_what_the_new_controls_refuse(server, flags, codes):
    typed = "hints on\nlength ²\nremove Zoé\nstart\nsay\nreact 8\n"
    events = play("--server", server, "--seed", 42, *flags, typed=typed)
    assert [event["code"] for event in of_type(events, "error")] == codes.split()


@pytest.mark.parametrize("flags", [["--hosted"], ["--hints"], ["--length", 3]])
def test_a_hosts_flags_need_a_server(flags):
    result = run("play", *flags)
    assert result.exit_code == 2 and f"{flags[0]} needs --server" in result.stderr


@pytest.mark.slow
def test_programs_talk_and_the_host_decides(server, start):
    host = start("play", "--server", server, *FRIENDS, "--hosted", "--name", "Thảo", "--json")
    join = shlex.split(host.event("table")["join"])[1:]
    guest = start(*join, "--name", "Zoé", "--json")
    guest.event("deal")
    guest.send("say Bonsoir, [bold]tous")
    assert host.event("talk") == {
        "type": "talk",
        "seat": 1,
        "name": "Zoé",
        "text": "Bonsoir, [bold]tous",
        "reaction": "",
    }
    guest.send("pause")
    assert guest.event("error")["code"] == "not_host"
    host.send("g")
    assert host.event("error")["code"] == "hints_off"
    host.send("hints on\ng")
    guest.until("Hints are now on")
    assert "3s" in host.event("hint")["cards"]
    host.send("react well played\nlevel easy")
    assert guest.event("talk")["reaction"] == "nice"
    guest.until("has set the bots to easy")
    host.send("remove zoe")
    assert guest.child.wait(PATIENCE) == 1
    assert json.loads(guest.until('"error"'))["code"] == "bad_token"


@pytest.mark.slow
def test_a_host_with_a_second_seat_is_offered_their_own(server):
    with terminal("play", "--server", server, *FRIENDS, "--name", "Thảo") as first:
        join = [*joining(first), "--pace", 0, "--name", "Thảo"]
        with terminal(*join, rows=40, columns=100) as second:
            second.wait("Waiting for Thảo")
            first.enter("quit")
            second.wait("You are now the host. If you were here before on another device")
            second.enter("recognise")
            second.wait("a player: Thảo 2 = Thảo")
            second.enter("recognise thao 2")
            second.wait("The host says that Thảo 2 is Thảo on another device")
            second.enter("redeal")
            second.wait("Thảo 2 has left")
            second.enter("who")
            second.wait(lambda: re.search("Thảo +you, host", second.text))


@pytest.mark.slow
def test_an_evening_at_three_terminals(server):
    opening = ("play", "--server", server, *FRIENDS, "--name", "Thảo", "--length", 2)
    with terminal(*opening, columns=100) as host:
        join = [*joining(host), "--pace", 0]
        with terminal(*join, "--name", "Zoé", rows=40) as guest:
            guest.wait("Minh [bot]")
            guest.wait("Deal 1/2 · hints off")
            host.wait("You open")
            host.send("3s 4")
            guest.enter("say hurry up")
            host.wait("Zoé says: hurry up")
            host.wait("> 3s 4")
            host.send("\x15zz" + ENTER)
            host.wait(lambda: "neither cards" in host.text and "s left)" in host.text)
            guest.enter("g")
            guest.wait("Hints are off")
            host.enter("pause")
            guest.wait("Paused, until Thảo resumes")
            host.enter("resume")
            guest.wait("Waiting for Thảo")
            guest.enter("quit")
            guest.wait("Your seat is kept")
            assert guest.finish() == 0
        host.wait("Zoé has stepped out")
        with terminal(*join, "--name", "Late") as late:
            late.wait("You are watching")
            assert "│ 3♠│" not in late.text
            host.wait("Late is watching")
            host.enter("redeal")
            late.wait("You have a seat")
            with terminal(*join, "--name", "Zoé") as guest:
                host.wait("Zoé is back")
                guest.enter("leave")
                assert guest.finish() == 0 and "You have left the table" in guest.text
            host.wait("Zoé has left")


@pytest.mark.slow
def test_the_last_deal_ends_in_standings_and_a_rematch(server):
    match = greedy_match(42)
    flags = ["--server", server, "--seed", 42, "--level", "greedy", "--pace", 0, "--length", 1]
    flags += ["--rules", "no-instant-wins"]  # the rematch's cards are random
    with terminal("play", *flags, rows=50) as game:
        for made, line in enumerate(lines_of(match).splitlines()):
            game.wait(lambda made=made: game.transcript.count("\nYou   ") >= made)
            game.wait(lambda: re.search("You open|Your lead|Your turn|cannot beat", game.text))
            game.enter(line)
        game.wait("Press Enter for a rematch")
        game.wait("Final standings")
        game.wait("Coins won, deal by deal")
        game.enter("")
        game.wait("Rematch: a new match begins")
        game.wait(lambda: re.search("(?s)fresh coins.*\nDeal 1 *\n.*── Deal 1/1 ", game.text))


@pytest.mark.slow
def test_the_mouse_offers_only_what_the_table_allows(server):
    with terminal("play", "--server", server, *FRIENDS, "--mouse", columns=100) as host:
        host.wait("[start]")
        with terminal(*joining(host), "--mouse", "--name", "Zoé") as guest:
            guest.wait("[B pass]")
            host.wait("[pause]")
            for button in ("hint]", "undo]", "level]", "why]", "[pause]", "[start]"):
                assert button not in guest.text
            assert "[L level]" in host.text and "hint]" not in host.text
            guest.click("[A react]")
            guest.click("[Thanks]")
            host.wait("Zoé says: Thanks!")
            guest.send("mbe quick" + ENTER)
            host.wait("Zoé says: be quick")
            host.send("/quit")
            host.wait("> quit")
            host.send(ESCAPE)
            host.wait(lambda: "> quit" not in host.text)
            host.send("/hints on" + ENTER)
            guest.wait("[G hint]")
