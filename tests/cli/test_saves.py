"""Saves, settings and statistics: nothing that was played is ever lost."""

import json
import os
import resource
import shutil
import signal
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from tests.cli.playing import CASES, greedy_match, run
from tests.cli.terminal import terminal
from tienlen import make_bot
from tienlen.deal import coins_of
from tienlen.rules import Rules
from tienlen.script import read_script, write_record
from tienlen_cli.storage import outcomes, records
from tienlen_cli.storage.saves import Save
from tienlen_cli.storage.seats import SeatKeeper
from tienlen_cli.storage.settings import EVERY_CHOICE, UserSettings
from tienlen_cli.tables.local import LocalTable

SAMPLE = Path(__file__).parent / "samples" / "home-1"
PLAY = ("play", "--pace", 0, "--lang", "en")


@pytest.fixture
def saved(private_home):
    """The frozen sample of version 1: seat 0 is to move in deal 5."""
    shutil.copytree(SAMPLE, private_home, dirs_exist_ok=True)
    return private_home / "games" / "game-0001.txt"


def resumed(rules="standard"):
    return closing(Save(Rules(rules), new=False))


def play_on(save, moves):
    table, bot = LocalTable(save.match, 0, "greedy", save.write), make_bot("greedy")
    while moves:
        while table.poll(0):
            pass
        if table.scene.view.turn is None:
            table.next_deal()
        else:
            table.move(bot.choose(table.scene.view))
            moves -= 1
    return table


def contents(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def test_version_1_of_each_stored_format_opens(saved):
    with resumed() as save:
        view = save.match.deal.view(0)
    assert (view.number, view.coins) == (5, (1020, 970, 1020, 990))
    assert " ".join(view.hand) == "3s 5d 8d 9d Jd Qc Qh Kh 2s 2d 2h"
    found = UserSettings(EVERY_CHOICE)
    assert (found.level, found.rules, found.language) == ("greedy", "standard", "fr")
    assert (found.name, found.sort, found.sound, found.welcomed) == ("Thảo", "groups", True, True)
    with closing(SeatKeeper("192.0.2.7:50051")) as keeper:
        assert keeper.reclaim("xa3lrhejfpclrus7bbgx", None) == "sample-token"


def test_the_save_is_the_whole_record_after_every_change():
    with resumed() as save:
        save.match.seed = "saves"
        for _ in range(12):
            table = play_on(save, 2)
            table.undo()
            assert Path(records.saved_games()[0]).read_text() == write_record(save.match)
            play_on(save, 2).set_level("easy")
        table.redeal()
    assert len(save.match.entries) > 3
    assert Path(records.saved_games()[0]).read_text() == write_record(save.match)


@pytest.mark.slow
def test_a_write_cut_short_at_any_byte_loses_no_finished_deal(saved):
    whole = saved.read_bytes()
    start = whole.rindex(b"\ndeal 5")
    for end in range(start - 3, len(whole), 3):
        for path in saved.parent.glob("game-*"):
            path.unlink()
        saved.write_bytes(whole[:end])
        with resumed() as save:
            play_on(save, 1)
        assert records.saved_games() == [str(saved)], whole[start:end]
        assert saved.read_bytes().startswith(whole[: whole.rindex(b"\n", 0, end)])
        assert read_script(saved.read_text()).entries[4].setup.coins == (1020, 970, 1020, 990)


@pytest.mark.parametrize(
    ("damage", "coins", "notice"),
    [
        (lambda text: text + b"0: 9z\n", 1020, "is damaged"),
        (lambda text: text + b"\0" * 5000 + b"\n", 1020, "is damaged"),
        (lambda text: text + b"# my own note\n", 1020, "Welcome back"),
        (lambda text: text.replace(b"\n", b"\r\n"), 1020, "Welcome back"),
        (lambda text: text.replace(b"tienlen 1", b"tienlen 2"), 1000, "cannot be read"),
        (lambda text: os.urandom(3000), 1000, "cannot be read"),
    ],
)
def test_a_damaged_or_edited_save_is_never_written_to(saved, damage, coins, notice):
    saved.write_bytes(damaged := damage(saved.read_bytes()))
    with resumed() as save:
        assert notice in save.notices[0]
        play_on(save, 1)
        assert save.match.entries[0].setup.coins[0] == coins
    assert saved.read_bytes() == damaged
    with resumed() as again:
        assert again.match.deal.history == save.match.deal.history
    assert json.loads(run("stats", "--json").stdout)["deals"] >= 3 * (coins == 1020)


def test_each_mix_of_rules_keeps_its_own_game(saved):
    with resumed("two-players") as other:
        play_on(other, 1)
    with resumed() as save:
        assert save.match.entry.setup.number == 5
    with resumed("two-players") as again:
        assert again.match.deal.history == other.match.deal.history


@pytest.mark.parametrize("damaged", ["rules two-playrs", "rules", ""])
def test_a_damaged_game_under_other_rules_does_not_hide_a_good_one(saved, damaged):
    with resumed("two-players") as other:
        play_on(other, 1)
    second = saved.with_name("game-0002.txt")
    second.write_text(text := second.read_text().replace("rules two-players", damaged))
    with resumed() as save:
        assert save.match.entry.setup.number == 5
        assert "game-0002.txt cannot be read" in save.notices[0]
        play_on(save, 1)
    assert (len(records.saved_games()), second.read_text()) == (2, text)


def test_a_new_file_is_followed_by_a_sync_of_its_folder(private_home, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_ino))
    UserSettings(EVERY_CHOICE, EVERY_CHOICE).change(name="Lan")
    assert synced == [(private_home / name).stat().st_ino for name in ("settings.json", ".")]
    with resumed() as save:
        play_on(save, 1)
    assert (private_home / "games").stat().st_ino in synced


def test_resuming_reads_only_the_ends_of_a_long_save(saved, monkeypatch):
    header, _, deals = saved.read_text().partition("\ndeal 1")
    saved.write_text(header + "\ndeal 1\nnot read\n" * 50_000 + "\ndeal 1" + deals)
    parsed = []
    monkeypatch.setattr(
        records, "read_script", lambda text, _: parsed.append(text) or read_script(text)
    )
    with resumed() as save:
        assert save.match.entry.setup.number == 5
    assert 0 < sum(map(len, parsed)) < 2000


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGHUP, "\x03"])
@pytest.mark.slow
def test_a_game_resumes_however_it_was_stopped(saved, stop):
    with terminal(*PLAY) as game:
        game.wait("Deal 5 · greedy")
        game.enter("2h")
        game.wait("Your lead")
        game.send(stop) if isinstance(stop, str) else game.child.kill(stop)
        game.finish()
    with terminal(*PLAY) as game:
        game.wait("Your lead")
        assert "You 1,020" in game.text and "│ 2♦│" in game.text and "│ 2♥│" not in game.text


@pytest.mark.slow
def test_new_keeps_the_old_record_and_choices_are_remembered(saved):
    before = saved.read_bytes()
    with terminal(*PLAY, "--new", "--level", "easy", "--rules", "no-instant-wins") as game:
        game.wait("Deal 1 · easy · no-instant-wins")
        game.enter("x\rlang vi\rquit")
        assert game.finish() == 0
        assert "Đã lưu" in game.text
    with terminal("play") as game:
        game.wait("Ván 1 · dễ · no-instant-wins")
    with terminal(*PLAY, "--new", "--rules", "standard") as game:
        game.wait("Deal 1")
    assert saved.read_bytes() == before
    assert UserSettings(EVERY_CHOICE).sort == "value"
    assert len(records.saved_games()) == 3


@pytest.mark.slow
def test_a_second_copy_plays_beside_the_first(saved):
    before = saved.read_bytes()
    with terminal(*PLAY) as first:
        first.wait("Deal 5")
        with terminal(*PLAY) as second:
            second.wait("Deal 1")
            assert "side game" in second.transcript
    assert saved.read_bytes() == before
    assert (saved.parent / "side-0002.txt").exists()
    with terminal(*PLAY) as game:
        game.wait("Deal 5")


@pytest.mark.slow
def test_a_full_disk_is_reported_and_the_save_catches_up(saved):
    before, unlimited = saved.read_bytes(), resource.RLIM_INFINITY

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 3, unlimited))

    with terminal(*PLAY, prepare=fill_the_disk, PYTHONDONTWRITEBYTECODE="1") as game:
        game.wait("Deal 5")
        game.enter("2h")
        game.wait("Your lead")
        assert game.transcript.count("cannot save the game") == 1
        assert saved.read_bytes() == before
        resource.prlimit(game.child.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        game.enter("quit")
        assert game.finish() == 0
    assert "2h" not in read_script(saved.read_text()).deal.hands[0]


@pytest.mark.slow
def test_seeded_scripted_piped_and_json_games_touch_nothing(saved, private_home):
    before = contents(private_home)
    for flags in (["--seed", 1], ["--from", CASES / "frozen-1.txt", "--at", 1], ["--json"]):
        with terminal("play", *flags, "--level", "easy") as game:
            game.wait(lambda: "Donne 1 · facile" in game.text or '"number": 1' in game.transcript)
            game.enter("level hard\rquit")
            assert game.finish() == 0
    piped = run("play", "--rules", "no-instant-wins", typed="level hard\nredeal\n")
    assert "Donne 1 · moyen" in piped.stdout
    assert contents(private_home) == before


@pytest.mark.parametrize(
    "text", ["{", "[]", "[" * 60_000, '{"level": "os:abort", "rules": "x", "sound": 1, "sort": []}']
)
def test_bad_settings_give_the_defaults_and_are_kept(text, private_home):
    (private_home / "settings.json").write_text(text)
    settings = UserSettings(EVERY_CHOICE, EVERY_CHOICE)
    assert vars(settings).keys() == {"_writes"}
    settings.change(name="Lan")
    assert UserSettings(EVERY_CHOICE).name == "Lan"
    assert any(
        text[:-1] in path.read_text() or "os:abort" in path.read_text()
        for path in private_home.iterdir()
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n"level": "hard",\n}', "line "),
        ('["hard"]', "not a JSON object"),
        ('{"level": "hrad", "sort": "value"}', 'not allowed: "level": "hrad".'),
    ],
)
def test_bad_settings_get_one_line_with_the_file_and_the_cause(text, cause, private_home, capsys):
    (path := private_home / "settings.json").write_text(text)
    UserSettings(EVERY_CHOICE, EVERY_CHOICE).change(welcomed=True)
    (line,) = capsys.readouterr().err.splitlines()
    assert str(path) in line and cause in line
    assert list(private_home.iterdir()) == [path]


def test_statistics_of_the_sample(saved):
    found = json.loads(run("stats", "--json").stdout)
    assert (found["deals"], found["places"], found["redeals"]) == (3, [1, 1, 1, 0], 1)
    assert (found["coins"], found["winnings"]) == (1020, [-10, -10, 10, 20])
    assert found["levels"]["medium"] == {"deals": 2, "net": 10, "undone": 1, "places": [1, 0, 1, 0]}
    page = run("stats", "--lang", "en").stdout
    assert "medium*   +5.0  2 deals" in page and "includes 1 deal with undo" in page
    assert "+20 ┤" in page and "-10 ┤" in page


def test_statistics_replay_only_the_deals_that_have_changed(saved, monkeypatch):
    def replayed():
        with monkeypatch.context() as patch:
            patch.setattr(records, "read_parts", spy := Mock(wraps=records.read_parts))
            return spy, outcomes.saved_outcomes()

    (spy, first), cache = replayed(), saved.parent.parent / "stats.cache"
    assert spy.call_count == len(first) == 5
    spy, again = replayed()
    assert (spy.call_count, again) == (0, first)

    with resumed() as save:
        LocalTable(save.match, on_change=save.write).redeal()
    spy, later = replayed()
    assert (spy.call_count, later[:4]) == (2, first[:4])
    assert later[4][1].results[-1].abandoned

    for damaged in (cache.read_bytes().replace(b"medium", b"expert"), b"\xff", b""):
        cache.write_bytes(damaged)
        assert replayed()[1] == later
    monkeypatch.setattr(outcomes, "__version__", "another")
    assert replayed()[0].call_count == 6


def test_statistics_count_chops_and_freezes_and_skip_damage(private_home):
    (games := private_home / "games").mkdir()
    assert "No finished deal" in run("stats").stdout
    matches = [read_script((CASES / "chop-chain-of-4.txt").read_text()), greedy_match("stats", 60)]
    for number, match in enumerate(matches):
        (games / f"game-{number}.txt").write_text(write_record(match) + "\ndeal 99\nrubbish\n")
    result = run("stats", "--json")
    found = json.loads(result.stdout)
    views = [entry.deal.view(0) for match in matches for entry in match.entries]
    assert result.stderr.count("1 damaged deal") == 2
    assert (found["deals"], found["net"]) == (61, sum(view.net[0] for view in views))
    assert found["frozen"] == sum(view.frozen[0] for view in views)
    assert found["chops_made"] >= 1 <= found["chops_suffered"]
    assert found["coins"] == coins_of(matches[1].deal)[0]


def test_any_name_that_a_server_takes_is_remembered():
    persian, decomposed = "علی\u200cرضا", "e\u0302\u0301" * 32
    for typed, name in [(persian, persian), (decomposed, "ế" * 32)]:
        assert run("play", "--name", typed).exit_code == 0
        assert UserSettings(EVERY_CHOICE).name == name
