"""The commands on a game from a real table, in which only seat 0's hand is known."""

import json
import re

import pytest

from tests.cli.playing import run
from tienlen import Match, make_bot, read_record
from tienlen.cards import with_symbols


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written_down(rules="standard"):
    """Saves a deal as seat 0 saw it. Seat 2 ends it with cards that nobody saw."""
    match, bot = Match(195, rules), make_bot("greedy")
    while not match.deal.is_over:
        match.deal.apply(bot.choose(match.deal.view(match.deal.turn)))
    text = re.sub(r"(?m)^(seed|note) .*\n", "", match.record())
    with open("table.txt", "w") as file:
        file.write(re.sub(r"(?m)^(hand [123]:).*", r"\1 ?", text))
    return match.deal


@pytest.mark.parametrize("rules", ["standard", "count-cards"])
def test_replay_shows_no_card_that_nobody_saw(rules):
    deal = written_down(rules)
    unseen = [card for hand in deal.hands[1:] for card in hand]
    text, events, record = (
        run("replay", "table.txt", *flags).stdout
        for flags in (["--explain", "--level", "medium"], ["--json"], ["--record", "-"])
    )
    assert any(card.rank == "2" for card in unseen)
    for card in unseen:
        assert with_symbols([card]) not in text and f'"{card}"' not in events
        assert card not in record.split()
    assert "leftovers unknown" in text and "0 cards" not in text
    assert '"unknown_leftovers"' in events
    assert json.loads(events.splitlines()[-1])["net"] != list(deal.net)
    assert read_record(record).deal.history == deal.history


def test_a_stop_lists_the_legal_moves_of_a_known_hand_only():
    deal = written_down()
    last = deal.places.index(4)
    for seat in (0, last):
        move = [mover for mover, _ in deal.history].index(seat) + 1
        assert ("Legal:" in run("replay", "table.txt", "--at", f"1:{move}").stdout) == (seat == 0)


@pytest.mark.parametrize(
    "command", [("replay", "table.txt", "--finish"), ("play", "--from", "table.txt")]
)
def test_playing_an_unknown_hand_needs_a_seed(command):
    deal = written_down()
    refused = run(*command, "--at", "1:9")
    assert refused.exit_code == 1
    assert "is unknown, so nobody can play it: give a seed" in refused.stderr
    assert run(*command, "--at", "1:9", "--seed", 7, "--record", "on.txt").exit_code == 0
    with open("on.txt") as file:
        record = file.read()
    assert "?" not in record and "note filled" in record
    assert read_record(record).deal.history[:8] == deal.history[:8]


def test_play_goes_on_from_a_finished_deal_with_the_next():
    written_down()
    result = run("play", "--from", "table.txt", "--json")
    assert result.exit_code == 0 and json.loads(result.stdout.splitlines()[0])["number"] == 2
