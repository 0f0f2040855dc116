"""`tienlen play` through a pipe."""

import json
import subprocess
import sys

import pytest

from tests.cli.playing import (
    ANSWER,
    CASES,
    HAND,
    LEAD,
    greedy_match,
    lines_of,
    of_type,
    play,
    run,
    running,
    written,
)
from tests.support import TIENLEN
from tienlen.events import as_json, seen_by
from tienlen.script import read_script

ASKING = ("turn", "hint", "error", "message", "undo")


def happenings(events):
    return [event for event in events if event["type"] not in ASKING]


def expected(match, seat=0):
    events = [seen_by(event, seat) for entry in match.entries for event in entry.events()]
    return json.loads(json.dumps(list(map(as_json, events))))


def codes(events):
    return [event["code"] for event in of_type(events, "error")]


@pytest.mark.parametrize("rules", ["standard", "two-players", "three-players,count-cards"])
def test_a_match_prints_the_engines_events_and_its_record_replays(rules, tmp_path):
    match = greedy_match("42", 3, rules)
    record = tmp_path / "game.txt"
    flags = ["--seed", 42, "--deals", 3, "--rules", rules, "--record", record]
    events = play(*flags, typed=lines_of(match) + "redeal\n")
    assert happenings(events) == expected(match) == expected(read_script(record.read_text()))
    assert read_script(record.read_text()).rules == match.rules
    assert not codes(events)


def test_the_first_turn_of_seed_42():
    hand = ["3s", "4h", "5d", "6s", "6c", "6d", "7s", "7d", "9s", "10s", "Qd", "Kh", "2c"]
    deal, turn = play("--seed", 42)
    assert deal == {"type": "deal", "number": 1, "opener": 0, "hands": [hand, [], [], []]}
    assert turn.keys() == {"type", "seat", "hand", "table", "legal"}
    assert (turn["seat"], turn["hand"], turn["table"]) == (0, hand, [])
    assert all("3s" in cards for cards in turn["legal"])


def test_each_turn_is_flushed_before_a_line_is_read_and_the_record_keeps_up(tmp_path):
    record = tmp_path / "game.txt"
    with running("play", "--json", "--deals", 2, "--record", record) as game:
        first = game.play_out()
        game.event("turn", "deal_end")
        game.child.kill()
    match = read_script(record.read_text())
    assert list(match.entries[0].deal.net) == first["net"]
    assert len(match.seed) >= 32
    assert match.seed not in "".join(game.seen)


def test_an_illegal_line_costs_nothing_and_is_asked_again():
    events = play("--seed", 42, typed="4h\n3s 3♠\npass\n3h\n14s\n1: pass\n3s 5d\n")
    assert codes(events) == [
        "must_include_lowest",
        "duplicate_card",
        "leader_cannot_pass",
        "card_not_held",
        "unknown_card",
        "unknown_card",
        "not_a_combination",
    ]
    assert [event["type"] for event in events] == ["deal", *["turn", "error"] * 7, "turn"]
    assert all(turn == events[1] for turn in of_type(events, "turn"))


def test_a_refusal_gives_the_reason_and_the_nearest_play(tmp_path):
    events = play("--from", written(tmp_path, ANSWER), typed="7s\n77\nhnit\n")
    low, kind, typo = (event["message"] for event in of_type(events, "error"))
    assert low == "7♠ does not beat 7♣. Nearest legal play: 7♦"
    assert kind.startswith("a single card needs a single card")
    assert typo.endswith("Did you mean hint?")


def test_an_empty_line_is_never_a_pass(tmp_path):
    events = play("--from", written(tmp_path, ANSWER), typed="\n  \n\t\r\n,\n")
    assert not of_type(events, "pass")
    assert codes(events) == ["empty_move"]


def test_the_lowest_card_binds_a_bot_and_only_the_first_play(tmp_path):
    script = "seed 1\nhand 0: 4s 2h 2d\nhand 2: 3s 9s 10s Js\n"
    events = play("--from", written(tmp_path, script))
    assert of_type(events, "play")[0]["seat"] == 2
    assert "3s" in of_type(events, "play")[0]["cards"]
    later = "seed 1\nhand 0: 3s 4h 9c\n0: 3s\npass\npass\npass\n"
    assert not codes(play("--from", written(tmp_path, later), typed="9c\n"))


def test_straights_need_the_same_length_and_suits_break_ties(tmp_path):
    script = (
        "seed 1\nopener 3\nhand 0: 3s 3c 4s 4c 6s 7s 7c 9c 10s Js Qs Ks Kh\n"
        "hand 3: Jd Qd Kd\n3: Jd Qd Kd\n"
    )
    events = play("--from", written(tmp_path, script), typed="10s Js Qs Kh\nJs Qs Ks\ng\ng\n")
    assert codes(events) == ["wrong_length", "too_low"]
    assert ["Js", "Qs", "Kh"] in [event["cards"] for event in of_type(events, "hint")]
    events = play("--from", written(tmp_path, script), "--seat", 3)
    assert of_type(events, "play")[1]["cards"] == ["Js", "Qs", "Kh"]


@pytest.mark.parametrize("case", sorted(path.name for path in CASES.glob("*.txt")))
def test_taking_over_a_case_just_before_someone_goes_out_or_chops(case):
    """Covers the leader and the passes after a seat goes out, as the cases pin them."""
    entry = read_script((CASES / case).read_text(encoding="utf-8")).entries[0]
    moves, events = -1, entry.events()
    for at, event in enumerate(events):
        moves += event.type in ("play", "pass")
        if (
            event.type == "play"
            and events[at + 1 :]
            and events[at + 1].type in ("finish", "payment")
        ):
            position = f"{entry.setup.number}:{moves + 1}"
            flags = ["--from", CASES / case, "--at", position, "--seat", event.seat]
            printed = happenings(play(*flags, typed=" ".join(event.cards)))
            end = next(
                (i for i in range(at + 1, len(events)) if events[i].type in ("play", "pass")),
                len(events) - entry.abandoned,
            )
            wanted = [as_json(seen_by(event, events[at].seat)) for event in events[:end]]
            assert printed[:end] == json.loads(json.dumps(wanted))
    text = run("play", "--from", CASES / case, "--level", "greedy")
    assert text.exit_code == 0 and "Deal" in text.stdout


def test_the_seat_after_a_finisher_leads_with_no_stale_pass(tmp_path):
    script = (
        "seed 1\nrules no-instant-wins\nopener 0\nhand 0: 3s 9c\nhand 1: 3c\nhand 2: 3d\n"
        "hand 3: 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh Ah 2h\n3s\n3c\n3d\n2h\npass\npass\npass\n"
        "3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh Ah\npass\npass\npass\n"
    )
    events = play("--from", written(tmp_path, script), typed="pass\n9c\n")
    assert of_type(events, "turn")[0]["table"] == []
    assert codes(events) == ["leader_cannot_pass"]
    after = events[
        events.index(
            {"type": "play", "seat": 0, "cards": ["9c"], "kind": "single", "chops": False}
        ) :
    ]
    assert [event["seat"] for event in of_type(after, "play", "pass")][:3] == [0, 1, 2]


def test_hints_change_neither_the_game_nor_the_bots():
    def game(asks):
        flags = ["--json", "--seed", "hints", "--deals", 1, "--level", "random"]
        with running("play", *flags) as process:
            while (event := process.event("turn", "deal_end"))["type"] == "turn":
                for _ in range(asks):
                    process.send("hint")
                    assert process.event("hint")["cards"] in event["legal"]
                    assert process.event("turn") == event
                process.send(" ".join(event["legal"][0]) or "pass")
        return happenings(map(json.loads, process.seen))

    assert game(2) == game(0)


def test_no_hidden_card_and_no_seed_is_printed():
    match = greedy_match("a-secret-seed")
    typed = "seen\nlog\nrules\nhelp\n"
    result = run("play", "--seed", "a-secret-seed", "--ascii", "--level", "greedy", typed=typed)
    first_turn = [seat for seat, _ in match.deal.history].index(0)
    played = {card for _, move in match.deal.history[:first_turn] for card in move.cards}
    hidden = {card for hand in match.entry.events()[0].hands[1:] for card in hand} - played
    shown = set(result.stdout.split("-- Help")[0].split("-- Rules")[0].split())
    assert "a-secret-seed" not in result.output
    assert shown >= set(match.entry.events()[0].hands[0])
    assert not shown & hidden


def test_undo_returns_to_the_last_turn_and_is_noted(tmp_path):
    record = tmp_path / "game.txt"
    events = play("--seed", 42, "--record", record, typed="undo\n3s\nundo\nlog\n345\n")
    turns = of_type(events, "turn")
    assert codes(events) == ["nothing_to_undo"]
    assert turns[3] == turns[0] != turns[2]
    assert "3♠" not in of_type(events, "message")[0]["text"]
    entry = read_script(record.read_text()).entry
    assert str(entry.deal.history[0][1]) == "3s 4h 5d"
    assert [note.key for note in entry.notes] == ["undo"]


def test_redeal_uses_up_a_number_and_does_not_count_as_finished():
    events = play("--seed", 42, "--deals", 1, typed="redeal\nquit\n3s\n")
    assert [event["type"] for event in events[:4]] == ["deal", "turn", "redeal", "deal"]
    assert events[3]["number"] == 2
    assert events[-1]["type"] == "turn" and not codes(events)


def test_level_changes_the_bots_from_the_next_move(tmp_path):
    record = tmp_path / "game.txt"
    typed = "level\nlevel os:getcwd\n3s\nniveau facile\n"
    assert codes(play("--seed", 42, "--record", record, typed=typed)) == ["unknown_level"] * 2
    seatings = read_script(record.read_text()).entry.seatings
    assert [seats[1] for seats in seatings.values()] == ["greedy", "easy"]


def test_autopass_passes_only_when_nothing_can_be_played():
    match = greedy_match("42")
    plays = lines_of(match).replace("pass\n", "")
    assert plays != lines_of(match)
    events = play("--seed", 42, "--deals", 1, typed="autopass\n" + plays)
    assert happenings(events) == expected(match)


def test_sort_groups_the_hand(tmp_path):
    output = run("play", "--from", written(tmp_path, LEAD), "--ascii", typed="x\nsort\n").stdout
    by_value, grouped, again = (line for line in output.splitlines() if "Your hand" in line)
    assert by_value == again == f"Your hand: {HAND}"
    assert " - 10c - Qd - 2h" in grouped


def test_a_deal_that_the_script_played_out_is_not_counted(tmp_path):
    match = greedy_match("42", 2)
    record = tmp_path / "one.txt"
    first = lines_of(greedy_match("42"))
    play("--seed", 42, "--deals", 1, "--record", record, typed=first)
    events = play("--from", record, "--deals", 1, typed=lines_of(match)[len(first) :])
    assert happenings(events) == expected(match)


def test_an_instant_win_is_a_finished_deal():
    events = play("--from", CASES / "instant-dragon.txt", "--deals", 1)
    assert events[-1]["type"] == "deal_end" and len(of_type(events, "deal")) == 1


@pytest.mark.parametrize(
    ("encoding", "end"),
    [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n"), ("utf-8", "\r")],
)
def test_lines_as_other_systems_pipe_them(encoding, end):
    match = greedy_match("42")
    text = lines_of(match).replace("s ", "♠;\u00a0").upper().strip().replace("\n", " " + end * 2)
    events = play("--seed", 42, "--deals", 1, typed=text.encode(encoding))
    assert happenings(events) == expected(match) and not codes(events)


def test_rubbish_is_refused_and_never_reaches_the_terminal():
    result = run("play", "--seed", 42, typed=b"\x1b[2J\x07\n\xff\xfe\x00\n" + b"d" * 100_000)
    assert result.exit_code == 0
    assert "\x1b" not in result.output and "\x07" not in result.output
    assert len(result.output) < 3000


@pytest.mark.parametrize(
    "flags",
    [
        "--seat 4",
        "--seat -1",
        "--seat 2 --rules two-players",
        "--rules nonsense",
        "--level nonsense",
        "--level no_such_module:bot",
        "--deals 0",
        "--pace nan",
        "--at 1",
        "--mouse",
        "--lang de",
        "--table abc",
        "--humans 2",
        "--server 127.0.0.1:1 --table abc --seed 1",
        "--server 127.0.0.1:1 --humans 3 --rules two-players",
        "--server 127.0.0.1:1 --name a\x1bb",
        "--from SCRIPT --seed 2",
        "--from SCRIPT --at 5",
        "--from SCRIPT --new",
        "--server ftp://127.0.0.1:1",
        "--server 127.0.0.1:1 --new",
        "--rules two-players --rules three-players",
        "--server 127.0.0.1:1 --clock 1,000",
    ],
)
def test_wrong_usage_is_status_2(flags, tmp_path):
    script = written(tmp_path, LEAD)
    result = run("play", *(script if word == "SCRIPT" else word for word in flags.split()))
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_bad_file_is_status_1_and_nothing_is_overwritten(tmp_path):
    script = written(tmp_path, LEAD + "0: 9h\n")
    for flags in (["--from", script], ["--from", tmp_path], ["--record", script]):
        result = run("play", *flags)
        assert (result.exit_code, result.stdout) == (1, "")
    assert "position.txt:6: seat 0 does not hold 9♥" in run("play", "--from", script).stderr
    assert script.read_text() == LEAD + "0: 9h\n"


def test_json_reports_a_script_that_fails(tmp_path):
    result = run("play", "--json", "--from", written(tmp_path, LEAD + "0: 9h\n"))
    assert (result.exit_code, json.loads(result.stdout)["code"]) == (1, "card_not_held")


def test_a_scripts_unknown_bot_is_replaced_with_a_warning(tmp_path):
    script = written(tmp_path, "seats mine:Bot hrad hard human\n" + LEAD)
    [warning] = run("play", "--from", script).stderr.splitlines()
    assert "cannot load hrad" in warning and "seat 1" in warning
    assert not run("play", "--from", script, "--level", "easy").stderr


def test_any_amount_of_space_may_part_the_cards():
    [made, *_] = of_type(play("--seed", 42, typed=f"3s{' ' * 5000}4h 5d\n"), "play", "error")
    assert made["cards"] == ["3s", "4h", "5d"]


def test_a_flag_loads_a_bot_and_a_file_never_does(tmp_path):
    (tmp_path / "mine.py").write_text(
        "open('imported', 'w').close()\nclass Bot:\n    def choose(self, view): return '2s 3s'\n"
    )
    script = written(tmp_path, "seats human mine:Bot mine:Bot mine:Bot\n" + LEAD)

    def start(*flags):
        command = [*TIENLEN, "play", "--from", script, *flags]
        return subprocess.run(command, input="3s\n", cwd=tmp_path, text=True, capture_output=True)

    assert start().returncode == 0
    assert not (tmp_path / "imported").exists()
    failed = start("--level", "mine:Bot")
    assert failed.returncode == 1 and "Traceback (most" not in failed.stderr.split("\n")[0]
    assert "0: 3s" in failed.stderr


def test_a_built_in_bot_that_fails_is_reported_like_any_other(monkeypatch):
    monkeypatch.setattr("tienlen.bots.simple.rate_greedy", lambda *_: 1 / 0)
    result = run("play", "--seed", 42, "--level", "greedy", typed="3s\n")
    assert result.exit_code == 1 and "the bot greedy in seat 1" in result.stderr
    assert "0: 3s" in result.stderr


def test_a_control_with_words_after_it_says_so_and_is_not_run():
    events = play("--seed", 42, typed="hint 2\nđi lại ngay\n")
    assert [event["message"] for event in of_type(events, "error", "hint")] == [
        f"type {control} alone, with nothing after it" for control in ("hint", "undo")
    ]


def test_a_control_that_takes_cards_names_the_word_that_is_not_one():
    [error] = of_type(play("--seed", 42, typed="why zz\n"), "error")
    assert error["message"].startswith("'zz' is not a card")


def test_a_player_with_a_legal_play_is_not_told_to_pass(tmp_path):
    [error] = of_type(play("--from", written(tmp_path, ANSWER), typed="sanh 5\n"), "error")
    assert error["message"] == "you have no such play now"


def test_a_game_ends_when_its_record_is_full_and_the_record_replays(tmp_path, monkeypatch):
    monkeypatch.setattr("tienlen.script.limits.MAX_DEALS", 2)
    match, path = greedy_match("42", 4), tmp_path / "game.txt"
    flags = ["--seed", 42, "--level", "greedy", "--json", "--record", path]
    result = run("play", *flags, typed=lines_of(match))
    last = json.loads(result.stdout.splitlines()[-1])
    assert (result.exit_code, last["code"]) == (1, "bad_file") and "it is full" in result.stderr
    kept = read_script(path.read_text()).entries
    assert [one.deal.history for one in kept] == [one.deal.history for one in match.entries[:2]]


def test_a_pipe_leaves_nothing_behind(private_home):
    run("play", "--level", "easy", "--rules", "two-players", "--lang", "fr", typed="x\nsound\n")
    assert not list(private_home.iterdir())


def test_a_local_game_opens_no_socket_and_needs_nothing_heavy_or_posix_only():
    program = """
import atexit, sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and print("SOCKET"))
heavy = {"grpc", "numpy", "numba", "prompt_toolkit", "tienlen_service", "tienlen.notices"}
heavy |= {"tienlen.results"}  # with the standings and the statistics, which load it
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"]))
atexit.register(lambda: print("HEAVY", sorted(heavy & sys.modules.keys())))
from tienlen_cli.main import main
main()
"""
    command = [sys.executable, "-c", program, "play", "--seed", "42"]
    output = subprocess.run(command, input="3s\n", text=True, capture_output=True).stdout
    assert output.count("> ") == 2
    assert "SOCKET" not in output and output.endswith("HEAVY []\n")


def test_no_players_command_loads_grpc_or_numpy_for_its_help():
    commands = "play, host, watch, tables, stats, rules, analyze"
    program = f"import sys; from tienlen_cli.commands import {commands}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "click" in loaded and not {"grpc", "numpy"}.intersection(loaded)


def test_hints_go_through_every_play_that_differs_in_rank():
    def ranks(cards):
        return tuple(card[:-1] for card in cards)

    with running("play", "--json", "--seed", "s6", "--level", "medium") as process:
        plays = {ranks(cards) for cards in process.event("turn")["legal"] if cards}
        shown = []
        for _ in plays:
            process.send("hint")
            shown.append(ranks(process.event("hint")["cards"]))
        assert len(plays) > 1 and set(shown) == plays
