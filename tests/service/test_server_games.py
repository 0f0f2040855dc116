"""Deals that a player finishes on a server count in their statistics."""

import json
import shutil
from contextlib import closing
from dataclasses import replace

from tests.cli import playing
from tests.service import players
from tests.service.players import poll_until
from tests.support import ROOT
from tienlen.match import Note
from tienlen.script import read_script
from tienlen_cli.storage import records
from tienlen_cli.storage.server_games import keep_deal
from tienlen_cli.tables.server import Server

WON_AS_DEALT = "seed 1\nhand 2: 2s 2c 2d 2h"


def run(*arguments):
    result = playing.run(*arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def finish_deal(table):
    while True:
        poll_until(table, lambda scene: scene.view.turn in (None, scene.seat))
        if table.scene.view.turn is None:
            return table.scene.view
        table.move(table.hints()[0])


def test_they_count_apart_from_local_deals_and_for_the_players_own_seat(shared_api):
    with closing(Server(shared_api.address).open_table(seed="5", seat=2, level="greedy")) as table:
        table.keep_finished_deals(keep_deal)
        first = finish_deal(table)
        table.next_deal()
        table.redeal()
        second = finish_deal(table)
        table.next_deal()
    found = json.loads(run("stats", "--json"))
    server = found["server"]
    assert (found["deals"], server["deals"], list(server["levels"])) == (0, 2, ["greedy"])
    assert server["winnings"] == [first.net[2], first.net[2] + second.net[2]]
    assert server["places"][first.places[2] - 1] >= 1
    assert "On servers" in run("stats")


def test_play_keeps_the_deal_once_and_analyze_finds_it(shared_api, tmp_path):
    (script := tmp_path / "start.txt").write_text(WON_AS_DEALT)
    online = ["play", "--json", "--server", shared_api.address]
    run(*online, "--from", str(script), "--seat", "2", "--deals", "1")
    [path] = records.games_by_last_play()
    with open(path, encoding="utf-8") as file:
        [entry] = read_script(file.read()).entries
    assert json.loads(run("stats", "--json"))["server"]["instant_wins"] == 1
    [review] = json.loads(run("analyze", "--json"))["deals"]
    assert (review["seat"], review["net"]) == (2, 90)
    for name in ("Lan", "Lan", "Player 1"):  # the last is hers once she has deleted her profile
        keep_deal("again", replace(entry, notes=[Note("name-0", name)]), 1)
    assert json.loads(run("stats", "--json"))["server"]["deals"] == 2


def test_a_deal_that_ended_before_the_player_came_is_not_theirs(shared_api):
    me = shared_api.create(seed="5", level="greedy")
    me.finish_deal()
    with closing(Server(shared_api.address).join_table(me.table_id, token=me.token)) as table:
        table.keep_finished_deals(keep_deal)
        poll_until(table, lambda scene: scene.is_between_deals)
    with closing(Server(shared_api.address).watch_table(me.table_id)) as table:
        table.keep_finished_deals(keep_deal)
        poll_until(table, lambda scene: scene.is_between_deals)
    assert records.games_by_last_play() == []


def test_the_deals_that_bots_finished_meanwhile_are_fetched_on_return(shared_api):
    [an] = players.friends(shared_api, "An", humans=2, hints=True)
    with closing(Server(shared_api.address).join_table(an.table_id)) as table:
        table.keep_finished_deals(keep_deal)
        while (view := an.look()).deal.HasField("turn"):
            if view.deal.turn == 0:
                an.play_any()
            else:
                poll_until(table, lambda scene: scene.view.turn == 1 and not table.poll(0))
                table.move(table.hints()[0])
        poll_until(table, lambda scene: scene.is_between_deals)
        an.next_deal(), table.next_deal()
    for _ in range(2):
        an.look(), an.finish_deal(), an.next_deal()
    assert json.loads(run("stats", "--json"))["server"]["deals"] == 1

    [row] = [row for row in an.call("GetStandings").standings if row.seat == 1]
    for _ in range(2):
        with closing(Server(shared_api.address).join_table(an.table_id, token=table.token)) as back:
            back.keep_finished_deals(keep_deal)
            found = json.loads(run("stats", "--json"))["server"]
        assert (found["deals"], found["winnings"]) == (3, list(row.running_net))


def test_a_deal_that_the_seats_last_holder_played_is_not_theirs(shared_api):
    people = shared_api.company(seed="5")
    while 1 not in (deal := people[0].look().deal).places:
        people[deal.turn].look()
        people[deal.turn].play_any()
    people[list(deal.places).index(1)].call("LeaveTable")
    with closing(Server(shared_api.address).join_table(people[0].table_id)) as table:
        table.keep_finished_deals(keep_deal)
        players.finish_deal([one for one in people if one.view.HasField("seat")])
        poll_until(table, lambda scene: scene.is_between_deals)
    assert records.games_by_last_play() == []


def test_the_frozen_sample_of_a_servers_game_still_counts(private_home):
    shutil.copytree(ROOT / "tests/cli/samples/server-games-1", private_home / "server-games")
    found = json.loads(run("stats", "--json"))["server"]
    assert (found["deals"], found["net"], list(found["levels"])) == (2, 40, ["people"])
