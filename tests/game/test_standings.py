"""The ranking of a match, and the names that a table gives."""

import pytest

from tienlen.line_up import Occupant
from tienlen.results import SeatResult, noted_results, redeal_notes, results_of
from tienlen.script import read_script, write_record
from tienlen.standings import standings
from tienlen.wording.names import nicknames, unique_name

CHOPS = """seed 1
rules two-players no-instant-wins {prices}
seats human greedy
note name-0 ignored
deal
opener 0
hand 0: 2h 4s 4c 4d 4h 6s 7s 8s 9s 10s Js Qs Ks
hand 1: 3s 3c 3d 3h 5s 5c 5d 5h 6c 7c 8c 9c 10c
note name-0 Lan
2h
3s 3c 3d 3h
4s 4c 4d 4h
pass
6s
pass
7s 8s 9s 10s Js Qs Ks
"""


@pytest.mark.parametrize("prices", ["", "red-two=0"])
def test_chops_are_counted_even_when_they_are_free(prices):
    entry = read_script(CHOPS.format(prices=prices)).entry
    lan, bot = results_of(entry)
    assert lan == SeatResult(
        0, Occupant(name="Lan"), 1, entry.deal.net[0], 1000 + entry.deal.net[0], 1, 1
    )
    assert (bot.player.bot, bot.place, bot.chops, bot.chopped) == ("greedy", 2, 1, 1)


def test_players_are_ranked_by_coins_won_and_equals_share_a_rank():
    def deal(first, second, net):
        return [
            SeatResult(0, Occupant(0, *first), 1 if net > 0 else 2, net, 1000, 1, 0),
            SeatResult(1, Occupant(0, *second), 2 if net > 0 else 1, -net, 900, 0, 1),
        ]

    an, chi = ("An", ""), ("Chi", "")
    rows = standings(
        [deal(an, ("", "easy"), 30), deal(an, ("", "hard"), -10), deal(an, chi, -10)],
        [1000] * 2,
        lambda seat, who: (who.name, not who.bot),
    )
    assert [(r.rank, r.name, r.bot, r.places, r.running_net, r.seated) for r in rows] == [
        (1, "An", "", (1, 2), (30, 20, 10), True),
        (1, "Chi", "", (1, 0), (0, 0, 10), True),
        (3, "", "hard", (1, 1), (-30, -20, -20), False),
    ]
    assert (rows[0].chops, rows[2].chopped) == (3, 2) and standings([], [1000] * 2) == []


@pytest.mark.parametrize("player", [Occupant(7, "Lan # 1 2"), Occupant(7), Occupant(bot="hard")])
def test_notes_carry_the_chops_of_abandoned_deals(player):
    abandoned = SeatResult(1, player, 0, -20, 980, chopped=1, abandoned=True)
    untouched = SeatResult(0, player, 0, 0, 1000, abandoned=True)
    match = read_script("seed 1\ndeal")
    match.entry.notes += redeal_notes([untouched, abandoned, abandoned._replace(coins=960)])
    both = abandoned._replace(net=-40, coins=960, chopped=2)
    assert noted_results(read_script(write_record(match)).entry) == [both]


@pytest.mark.parametrize(
    ("wanted", "taken", "given"),
    [
        ("Hòa", ["Hoa"], "Hòa"),
        ("MINH", ["Minh", "Minh 2"], "MINH 3"),
        ("Mi\u200dnh", ["Minh"], "Mi\u200dnh 2"),
        ("\uff2c\uff41\uff4e", ["L an"], "\uff2c\uff41\uff4e 2"),
        ("you", [], "you 2"),
        ("\u3164\u2800", [], "Player 3"),
        ("", ["Player 3"], "Player 4"),
        ("joueur 1", [], "Player 3"),
    ],
)
def test_a_name_that_looks_like_another_gets_a_number(wanted, taken, given):
    assert unique_name(wanted, 3, taken) == given


def test_a_bot_never_has_a_persons_name():
    assert nicknames(4, []) == ["Mai", "Lan", "Minh", "Hoa"]
    assert nicknames(4, ["lan#1", "Hòa", "Nam (bot)"]) == ["Mai", "Linh", "Minh", "Khoa"]
    assert nicknames(4, ["Minh"])[2] == nicknames(4, ["Minh", "Lan"])[2]
    everyone = ["Mai", "Lan", "Nam", "Linh", "Tam", "Khoa", "Thu", "Vinh", "Kim", "Son", "Bot 1"]
    assert nicknames(2, everyone) == ["Bot 5", "Bot 2"]
