"""Records state what was paid, and `replay` says when its own figures differ."""

import re

import pytest

from tests.cli.playing import run
from tienlen import Match, make_bot
from tienlen.script import read_script, write_record


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def match():
    match, bot = Match(42), make_bot("greedy")
    for number in (1, 2, 3):
        deal = match.deal if number == 1 else match.next_deal()
        while not deal.is_over:
            deal.apply(bot.choose(deal.view(deal.turn)))
    return match


def spaced(numbers):
    return " ".join(map(str, numbers))


def with_figures(record, keyword, deal, numbers):
    """The record with other figures on one deal's `coins` or `note net` line."""
    parts = record.split("\ndeal ")
    parts[deal] = re.sub(f"(?m)^{keyword} .*", f"{keyword} {numbers}", parts[deal])
    return "\ndeal ".join(parts)


def overpaid(match):
    """The record of a game whose second deal moved 5 coins too many, and those figures."""
    net, coins = list(match.deals[1].net), list(match.at(3).coins)
    for figures in (net, coins):
        figures[0] += 5
        figures[1] -= 5
    record = with_figures(match.record(), "note net", 2, spaced(net))
    return with_figures(record, "coins", 3, spaced(coins)), net, coins


def replayed(record, *flags):
    with open("game.txt", "w") as file:
        file.write(record)
    result = run("replay", "game.txt", *flags)
    assert result.exit_code == 0
    return result


def test_each_finished_deal_states_its_net_once(match):
    nets = [f"note net {spaced(deal.net)}" for deal in match.deals]
    assert re.findall("note net .*", match.record()) == nets
    assert re.findall("note net .*", match.at(3, 5).record()) == nets[:2]
    result = replayed(match.record(), "--record", "-")
    assert (result.stdout, result.stderr) == (match.record(), "")


@pytest.mark.parametrize("flags", [(), ("--json",), ("--deal", 2)])
def test_a_deal_that_overpaid_gets_one_warning(match, flags):
    record, net, _ = overpaid(match)
    assert replayed(record, *flags).stderr == (
        f"Warning: game.txt: deal 2 is recorded as paying {spaced(net)},"
        f" but its moves pay {spaced(match.deals[1].net)}\n"
    )
    assert replayed(record, "--deal", 1).stderr == ""


def test_a_deal_cut_out_as_a_test_expects_what_was_recorded(match):
    record, net, coins = overpaid(match)
    cut = replayed(record, "--deal", 2, "--record", "-").stdout
    assert cut.endswith(f"expect net {spaced(net)}\nexpect coins {spaced(coins)}\n")
    with pytest.raises(ValueError, match="expected net"):
        read_script(cut)


def test_coins_that_do_not_follow_get_a_warning_with_no_note_too(match):
    record, _, coins = overpaid(match)
    assert replayed(re.sub("note net .*\n", "", record)).stderr == (
        f"Warning: game.txt: deal 3 starts with coins {spaced(coins)},"
        f" but the deal before it left {spaced(match.at(3).coins)}\n"
    )


def test_coins_are_not_compared_across_a_missing_deal(match):
    header, first, _, third = match.record().split("\ndeal ")
    assert replayed("\ndeal ".join([header, first, third])).stderr == ""


@pytest.mark.parametrize("text", ["was down", "1 2 3", "1 2 3 x", "1.5 2 3 4", "9" * 30 + " 0 0 0"])
def test_a_note_that_is_not_figures_is_an_ordinary_note(match, text):
    result = replayed(with_figures(match.record(), "note net", 2, text))
    assert result.stderr == "" and f"note net {text}" in result.stdout


def test_taking_a_move_back_forgets_the_recorded_figures(match):
    log = read_script(with_figures(match.record(), "note net", 3, "1 1 1 -3"))
    history = log.deal.history
    log.rewind(len(history) - 1)
    log.deal.apply(history[-1][1])
    assert write_record(log) == match.record()
