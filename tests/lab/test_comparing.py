"""Baselines, the sequential test, mixed tables, the worst games, the ladder and the Python call."""

import json
import random
from statistics import fmean

import pytest

from tienlen import Deal, arena, make_bot, read_record
from tienlen.intervals import interval
from tienlen.lab.sequential import SequentialTest
from tienlen.script import read_script

BOTS = """
class First:
    def choose(self, view):
        return view.legal_moves()[0]
"""


def nets(table, number, seed="arena"):
    """Every seat's coins, with the table's first bot in each seat in turn."""
    found = []
    for seat in range(4):
        deal = Deal.from_seed(seed, number)
        while not deal.is_over:
            deal.apply(make_bot(table[deal.turn - seat]).choose(deal.view(deal.turn)))
        found.append(deal.net)
    return found


def coins(table, number):
    return [net[seat] for seat, net in enumerate(nets(table, number))]


def test_a_baseline_plays_the_same_deals_at_the_same_mixed_table(tienlen):
    others = ["greedy", "random", "easy"]
    ours, theirs = (
        [fmean(coins([bot, *others], number)) for number in range(1, 7)]
        for bot in ("medium", "greedy")
    )
    line = "arena medium greedy,random,easy --baseline greedy --deals 6"
    result = json.loads(tienlen(f"{line} --json").stdout)
    assert (result["opponent"], result["baseline"]) == ("greedy,random,easy", "greedy")
    assert (result["coins_per_deal"], result["ci95"]) == pytest.approx(interval(ours))
    edge = interval([a - b for a, b in zip(ours, theirs, strict=True)])
    assert (result["edge"], result["edge_ci95"]) == pytest.approx(edge)

    called = arena(make_bot("medium"), others, baseline=lambda: make_bot("greedy"), deals=6)
    assert (called.edge, called.edge_ci95, called.deals) == (result["edge"], result["edge_ci95"], 6)


@pytest.mark.slow
def test_the_kernel_seats_a_mixed_table_as_python_does():
    table = ["greedy", "random", "easy"]
    assert arena("medium", table, deals=200) == arena(make_bot("medium"), table, deals=200)


def test_the_python_call_gives_each_seat_its_own_copy_of_an_object():
    class Remembers:
        seat = None

        def choose(self, view):
            assert self.seat in (None, view.seat)
            self.seat = view.seat
            return view.legal_moves()[0]

    assert arena(Remembers(), Remembers, deals=2).coins_per_deal == 0


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"opponents": ["easy", "easy"]}, "one for each other seat"),
        ({"opponents": "hrad"}, "cannot load the bot hrad"),
        ({"opponents": 3}, "a bot is a name"),
        ({"opponents": "easy", "deals": 0}, "at least 1"),
    ],
)
def test_the_python_call_refuses_bad_arguments(arguments, error):
    with pytest.raises((TypeError, ValueError), match=error):
        arena("easy", **arguments)


def settles_at(samples):
    test = SequentialTest()
    for count, sample in enumerate(samples, 1):
        test.add(sample)
        if test.is_settled:
            return count
    return None


def test_looking_after_every_deal_seldom_settles_on_no_difference():
    rng = random.Random(1)

    def run(edge):
        """Most deals go the same way for two versions of a bot, and a few differ by much."""
        return (edge + x for x in rng.choices([0, 5, -5, 25, -25], [70, 12, 12, 3, 3], k=1500))

    assert sum(settles_at(run(0)) is not None for _ in range(200)) <= 10
    assert all(settles_at(run(1.5)) for _ in range(50))


@pytest.mark.slow
def test_a_run_stops_at_the_same_deal_on_any_number_of_cores(tienlen):
    line = "arena mine:First greedy --baseline random --until-settled --json"
    one, two = (json.loads(tienlen(f"{line} --jobs {jobs}").stdout) for jobs in (1, 2))
    assert one == two and one["settled"] and abs(one["edge"]) > one["edge_ci95"]
    plain = arena("random", "greedy", deals=one["deals"])
    assert one["coins_per_deal"] - one["edge"] == pytest.approx(plain.coins_per_deal)
    same = tienlen("arena mine:First greedy --baseline mine:First --until-settled --deals 110")
    assert "deals         110," in same.stdout and "settled       no: the interval" in same.stdout
    short = tienlen("arena easy greedy --until-settled --deals 2")
    assert "settled       no: that takes at least 100 deals" in short.stdout


@pytest.mark.parametrize("baseline", ["medium", None])
def test_the_worst_games_are_kept_as_a_record(tienlen, tmp_path, baseline):
    losses, table = {}, ["random", "greedy", "greedy", "greedy"]
    for number in range(1, 14):
        games = nets(table, number)
        usual = (
            coins([baseline, *table[1:]], number)
            if baseline
            else [(sum(net[seat] for net in games) - games[seat][seat]) / 3 for seat in range(4)]
        )
        losses[number] = [usual[seat] - games[seat][seat] for seat in range(4)]
    flag = f"--baseline {baseline}" if baseline else ""
    tienlen(f"arena random greedy {flag} --deals 13 --jobs 1 --worst worst.txt")
    text = (tmp_path / "worst.txt").read_text()
    kept = [(e.setup.number, e.seats_at(0).index("random")) for e in read_script(text).entries]
    largest = sorted(map(max, losses.values()), reverse=True)[:10]
    assert [losses[number][seat] for number, seat in kept] == pytest.approx(largest)
    assert read_record(text).deal.is_over
    assert tienlen("replay worst.txt").stderr == ""


def test_the_ladder_ranks_by_the_mean_over_the_other_bots_tables(tienlen):
    line = "ladder random medium greedy --deals 4 --jobs 1"
    result = json.loads(tienlen(f"{line} --json").stdout)
    ranking = {rung["bot"]: rung for rung in result["ranking"]}
    assert (list(ranking), result["deals"]) == (["medium", "greedy", "random"], 4)
    for cell in ranking["greedy"]["against"]:
        alone = arena("greedy", cell["bot"], deals=4)
        assert (cell["coins_per_deal"], cell["ci95"]) == (alone.coins_per_deal, alone.ci95)
    samples = [
        fmean(coins(["greedy", *["random"] * 3], n) + coins(["greedy", *["medium"] * 3], n))
        for n in range(1, 5)
    ]
    overall = ranking["greedy"]["coins_per_deal"], ranking["greedy"]["ci95"]
    assert overall == pytest.approx(interval(samples))
    assert f"2  greedy   {overall[0]:+.2f} ± {overall[1]:.2f}" in tienlen(line).stdout


@pytest.mark.parametrize("line", ["ladder easy", "ladder easy easy", "arena easy easy,easy"])
def test_a_wrong_number_of_bots_is_wrong_usage(tienlen, line):
    tienlen(line, status=2)
