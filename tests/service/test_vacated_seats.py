"""However people come and go at a hosted table, nobody is shown another's hand."""

import random
from contextlib import suppress

import grpc
import pytest

from tests.service.players import cards_in, read_until
from tienlen import Deal
from tienlen.v1.view_pb2 import PHASE_DEAL_OVER

RULES = "no-instant-wins"


class Evening:
    """Keeps its own account of who was dealt which hand, from the public events alone."""

    def __init__(self, api, seed):
        self.api, self.seed, self.rng = api, str(seed), random.Random(seed)
        host = api.create(
            hosted=True, hints=True, humans=3, seed=self.seed, rules=[RULES], name="0"
        )
        self.onlooker, self.people = api.spectate(host.table_id), [host]
        self.join(), self.join()

    def join(self, **fields):
        self.people.append(
            self.api.join(self.onlooker.table_id, name=str(len(self.people)), **fields)
        )

    def step(self):
        person, view = self.rng.choice(self.people[-5:]), self.onlooker.look()
        actions = {
            self.join: 2,
            lambda: self.join(seat=self.rng.randrange(4)): 2,
            lambda: person.call("LeaveTable"): 1,
            lambda: person.call("LeaveTable", give_up=True): 2,
            lambda: person.call("JoinTable"): 3,
            lambda: person.call("RemovePlayer", player_id=self.rng.randint(1, len(self.people))): 2,
            lambda: self.everyone("Redeal", deal_number=view.deal.number): 2,
            self.play: 2 if view.phase != PHASE_DEAL_OVER else 0,
        }
        with suppress(grpc.RpcError):
            self.rng.choices(list(actions), list(actions.values()))[0]()

    def everyone(self, method, **fields):
        for person in self.people:
            with suppress(grpc.RpcError):
                person.call(method, **fields)

    def play(self):
        for person in self.people:
            with suppress(grpc.RpcError):
                if person.look().deal.legal_moves:
                    person.play_any()

    def known_to(self, name):
        """By event number: the cards of that event's deal that the person may know by its end."""
        seats, known, cards = {}, {}, set()
        self.onlooker.look()
        for event in self.onlooker.history():
            if event.HasField("join"):
                seats[event.join.seat] = event.join.name
            elif event.HasField("leave") or event.removed.HasField("seat"):
                del seats[event.leave.seat + event.removed.seat]
            elif event.HasField("deal"):
                hands = Deal.from_seed(self.seed, event.deal.number, rules=RULES).hands
                cards = {card for at in seats if seats[at] == name for card in hands[at]}
            cards |= cards_in(event)
            known[event.sequence] = cards
        return known

    def check(self, number):
        """Returns whether the person has a seat whose earlier hands were someone else's."""
        person, known = self.people[number], self.known_to(str(number))
        with suppress(grpc.RpcError):
            stream = person.watch(after_sequence=0, view_each_move=True)
            person.call("GetView", after_sequence=0, view_each_move=True)
            events = read_until(stream, person.view.sequence)
            stream.cancel()
            assert all(cards_in(event) <= known[event.sequence] for event in events)
            hints = person.api.call("GetHints", person.token, table_id=person.table_id)
            assert cards_in(hints) <= known[person.view.sequence]
        for reply in person.replies:
            for shown in (*reply.events, reply.view, *getattr(reply, "move_views", ())):
                assert cards_in(shown) <= known[shown.sequence], (number, shown)
        person.replies.clear()
        return number >= 3 and person.view.HasField("seat")


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_a_newcomer_sees_nothing_that_was_hidden_from_them(api, seed):
    evening, newcomers_checked = Evening(api, seed), 0
    for _ in range(40):
        evening.step()
        newcomers_checked += evening.check(len(evening.people) - 1 - evening.rng.randrange(3))
    newcomers_checked += sum(map(evening.check, range(len(evening.people))))
    assert newcomers_checked
