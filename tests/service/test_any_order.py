"""A model test: people do anything in any order, while clocks run out and the server restarts."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from tests.service.offline import Offline
from tests.service.players import cards_in
from tests.support import every_mix
from tienlen.errors import CodedError
from tienlen.line_up import line_up_of
from tienlen.script import read_script
from tienlen.v1.view_pb2 import PHASE_PLAYING
from tienlen_service.callers import secret_hash
from tienlen_service.tables.rows import from_row, to_change

CHANGES = [
    *[{"paused": False}] * 4,
    *[{"admits_latecomers": True, "closed": False}] * 2,
    *({name: True} for name in ("paused", "hints", "closed")),
    *({"deals": deals} for deals in range(3)),
    {"admits_latecomers": False},
    {"host": 1},
    {"pardon": 2},
]
# Chops are rare, so each evening starts just after one.
CHOP = "opener 0\nhand 0: 2h 3s\nhand 1: 9s 9c 9d 9h\n2h\n9s 9c 9d 9h"
# The most that a deal can take if nobody moves: a whole clock for each person, then short ones.
LONGEST_DEAL = 4 * 60 + 200 * 5


class Evening:
    """Knows only what the clients are told, and the hands, which it reads from the store."""

    def __init__(self, api, seed, hosted):
        self.api, self.rng, self.hosted = api, random.Random(seed), hosted
        rules = self.rng.choice(every_mix())
        humans = self.rng.randint(2, rules.seats)
        first = api.create(
            seed="42",
            script=CHOP,
            rules=rules.names,
            humans=humans,
            level="greedy",
            hosted=hosted,
        )
        self.onlooker, self.clients, self.connected = api.spectate(first.table_id), [first], [first]
        self.events = []  # as the onlooker was first told them
        self.seen = Counter()
        self.recognised = []  # at the last check: the seated people who are to change seats
        self.dealt_to = {}  # by deal number: the token hash in each person's seat

    @property
    def table(self):
        return self.api.hub.rooms[self.onlooker.table_id].table

    def step(self):
        rng, view = self.rng, self.onlooker.catch_up()
        person = rng.choice(self.connected or self.clients)
        number, ids = view.deal.number, range(1, len(self.clients) + 1)
        steps = {
            self.join: 3,
            self.play: 8,
            lambda: self.api.wait(rng.choice([3, 30, 70]), *self.connected): 4,
            lambda: self.drop(person): 1.5,
            lambda: self.reconnect(rng.choice(self.clients)): 3,
            lambda: (person.call("LeaveTable", give_up=rng.random() < 0.4), self.drop(person)): 1.5,
            lambda: person.call("Redeal", deal_number=number, withdraw=rng.random() < 0.2): 2,
            self.agree_to_redeal: 1.5,
            lambda: person.call("NextDeal", deal_number=number): 4,
            lambda: person.call("SetLevel", level=rng.choice(["greedy", "random"])): 0.5,
            self.api.restart: 0.5,
        }
        if self.hosted:
            host = self.host()
            steps |= {
                lambda: host.call("StartMatch"): 1,
                lambda: host.call("UpdateTable", **rng.choice(CHANGES)): 3,
                lambda: host.call("RemovePlayer", player_id=rng.choice(ids)): 0.7,
                self.recognise: 2,
                lambda: self.change_device(person): 1.5,
            }
        with suppress(CodedError):
            rng.choices(list(steps), list(steps.values()))[0]()

    def join(self):
        name, device = (
            self.rng.choice(["", "An", "Bình # 1"]),
            f"device number {self.rng.randrange(9)}!",
        )
        self.clients.append(self.api.join(self.onlooker.table_id, name=name, device_id=device))
        self.connected.append(self.clients[-1])

    def play(self):
        for _ in range(self.rng.randint(1, 12)):
            for person in self.connected:
                if moves := person.catch_up().deal.legal_moves:
                    person.call("Play", turn_id=person.view.turn_id, move=self.rng.choice(moves))

    def drop(self, person):
        self.connected = [one for one in self.connected if one is not person]

    def reconnect(self, person):
        person.call("JoinTable")
        self.drop(person)
        self.connected.append(person)

    def agree_to_redeal(self):
        number = self.onlooker.catch_up().deal.number
        for person in self.connected:
            if person.catch_up().HasField("seat"):
                person.call("Redeal", deal_number=number)

    def host(self):
        hosts = [one for one in self.connected if one.catch_up().allowed.manage]
        return (hosts or self.clients)[0]

    def change_device(self, person):
        """The host notices only after a new deal, which may have seated the newcomer."""
        person.call("LeaveTable")
        self.drop(person)
        self.join()
        self.agree_to_redeal()
        self.check()
        self.recognise()

    def recognise(self):
        host = self.host()
        everyone = [*host.view.players, *host.view.hosting.latecomers]
        if choices := [(one.id, absent) for one in everyone for absent in one.could_be]:
            newcomer, absent = self.rng.choice(choices)
            absent *= self.rng.random() < 0.9  # or else it is taken back
            host.call("RecognisePlayer", newcomer_id=newcomer, player_id=absent)

    def check(self):
        for person in self.connected:
            try:
                person.catch_up()
            except CodedError as error:
                assert error.code == "bad_token"
                self.drop(person)
        news = self.onlooker.call("GetView", after_sequence=len(self.events)).events
        self.events += news
        self.seen.update(event.WhichOneof("type") for event in news)
        for person in self.connected:
            self.check_never_stands_still(person.catch_up())
        for person in self.connected[-1:]:
            person.call("GetView", after_sequence=self.rng.randint(0, person.view.sequence))
        self.check_recognitions(news)
        self.check_hidden_cards()
        self.check_coins()
        saved = self.api.store.rows[self.onlooker.table_id]
        assert to_change(from_row(saved)).row == saved == to_change(self.table).row

    def check_never_stands_still(self, view):
        allowed, wait = view.allowed, view.wait
        if allowed.play or allowed.next_deal or allowed.rematch or allowed.come_back:
            return
        assert wait.text and wait.reason
        self.seen[wait.reason] += 1
        if wait.reason in ("players", "paused", "admission"):  # the people named can end these
            assert wait.seats
        elif wait.reason == "no_free_seat":
            people = sum(not (one.bot or one.vacant) for one in view.players)
            assert people + len(view.hosting.latecomers) > len(view.players)
        elif wait.reason == "rematch" and not any(one.ready for one in view.players):
            assert wait.seats or view.HasField("deadline")
        elif not view.HasField("deadline"):
            # A plain table, or one with nobody else to play, waits for those who are away.
            others_are_away = all(view.players[seat].away for seat in wait.seats)
            assert wait.seats and (others_are_away or wait.reason == "rematch"), view

    def check_recognitions(self, news):
        """A seated newcomer has the other seat from the next deal, and no sooner."""
        table, lapsed = self.table, {e.recognition.name for e in news if e.HasField("recognition")}
        for was in self.recognised:
            holder = next((one for one in table.people if one.token_hash == was.token_hash), None)
            if holder is None or was.display_name in lapsed:
                continue
            if any(event.HasField("deal") for event in news):
                assert holder.id == was.recognised_as and not table.person_with(was.id)
                assert table.line_up[table.seat_number(holder)].person == holder.id
                assert was.id not in [one.person for one in table.line_up]
                self.seen["gave up a second seat"] += 1
            else:
                assert holder.id == was.id
        self.recognised = [one for one in table.seated if one.recognised_as]
        assert len({one.token_hash for one in table.people}) == len(table.people)
        if self.hosted:
            assert bool(table.seated) == (table.person_with(table.owner_id) in table.seated)

    def check_hidden_cards(self):
        """Each client is shown what is public, and the hands that were dealt to it."""
        deal = self.table.match.deal
        public = {card for _, move in deal.history for card in move.cards}
        if self.table.started:
            holders = [getattr(seat, "token_hash", None) for seat in self.table.seats]
            self.dealt_to.setdefault(self.table.number, holders)
        for person in self.clients:
            for reply in person.replies:
                for event in getattr(reply, "events", ()):
                    if event.HasField("deal"):
                        shown = [at for at, hand in enumerate(event.deal.hands) if hand.cards]
                        assert shown in ([], [reply.view.seat])
                        if self.hosted and shown:
                            assert event.own_seat == reply.view.seat
                            if holders := self.dealt_to.get(event.deal.number):
                                assert holders[shown[0]] in (secret_hash(person.token), None)
            person.replies.clear()
        view = self.rng.choice([self.onlooker, *self.connected]).catch_up()
        own = deal.hands[view.seat] if view.HasField("seat") else ()
        assert cards_in(view) - public <= set(own)

    def check_coins(self):
        """Each seat's balance is what the standings say, whoever has played it."""
        view, rows = self.onlooker.catch_up(), self.onlooker.call("GetStandings").standings
        start = self.table.match.rules.prices["coins"]
        assert sum(row.net for row in rows) == 0
        assert len({row.name for row in rows}) == len(rows)
        for row in rows:
            assert row.coins == start + row.inherited + row.net + row.refills
            assert row.rank == 1 + sum(other.net > row.net for other in rows)
            assert list(row.running_net[-1:]) in ([], [row.net])
        first = max((e.sequence for e in self.events if e.HasField("rematch")), default=0)
        last = self.table.deal_after if view.phase == PHASE_PLAYING else len(self.events)
        gains, paid = Counter(), Counter()  # by name; and by seat, in one deal
        for event in self.events[first:last]:
            if event.HasField("payment"):
                paid[event.payment.payer] -= event.payment.coins
                paid[event.payment.payee] += event.payment.coins
            elif event.HasField("deal_end") or event.HasField("redeal"):
                for seat, coins in paid.items():
                    gains[event.names[seat]] += coins
                paid.clear()
        assert {row.name: row.net for row in rows if row.net} == {
            n: c for n, c in gains.items() if c
        }

    def check_line_ups(self):
        """Every event still names the people whom it named at first, as the record does."""
        self.api.restart()
        self.onlooker.catch_up()
        again, record = self.onlooker.history(), read_script(self.onlooker.call("GetRecord").text)
        ends = [event for event in again if event.HasField("deal_end")]
        for entry, end in zip(record.entries, ends, strict=True):
            for seat, occupant in enumerate(line_up_of(entry)):
                if not occupant.bot:
                    assert end.names[seat] == (occupant.name or f"Player {seat + 1}")
        assert again == self.events

    def check_latecomers_are_seated(self):
        """Whatever the seated people have done, or fail to do from now on."""
        waiting = [one for one in self.connected if one.catch_up().wait.reason == "seat"]
        if waiting and not self.onlooker.catch_up().hosting.match_over:
            for _ in range(0, LONGEST_DEAL, 20):
                if not all(one.view.HasField("seat") for one in waiting):
                    self.api.wait(20, *waiting)
            assert all(one.view.HasField("seat") for one in waiting)
            self.seen["seated in the end"] += 1


def run_evening(seed, hosted, steps):
    with Offline() as api:
        evening = Evening(api, seed, hosted)
        for step in range(steps):
            evening.step()
            if step % 40 == 39:
                evening.check()
                evening.check_latecomers_are_seated()
            evening.check()
        evening.check_line_ups()
        return evening.seen


def test_a_plain_table():
    seen = sum((run_evening(seed, False, 100) for seed in range(2)), Counter())
    assert {"deal_end", "leave", "away", "redeal", "move"} <= set(seen)


def test_a_hosted_table():
    seen = sum((run_evening(seed, True, 120) for seed in range(3)), Counter())
    assert {"deal_end", "removed", "latecomer", "step_out", "seat", "paused"} <= set(seen)
    assert seen["gave up a second seat"]


@pytest.mark.slow
def test_many_more_evenings():
    seen = sum((run_evening(seed, seed % 4 > 0, 160) for seed in range(10, 18)), Counter())
    assert {"recognition", "rematch", "no_free_seat", "admission", "seated in the end"} <= set(seen)
