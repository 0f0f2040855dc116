"""People doing anything in any order, at a table with no server around it."""

import random
import time
from contextlib import suppress

import pytest

from tests.support import every_mix
from tienlen import IllegalMove
from tienlen.script import read_script, write_entry, write_header
from tienlen.v1.game_service_pb2 import CreateTableRequest, UpdateTableRequest
from tienlen_service.bots import move_in
from tienlen_service.notices import Notice
from tienlen_service.refusals import Refusal
from tienlen_service.tables import actions, hosting, leases, seating
from tienlen_service.tables.opening import open_table
from tienlen_service.tables.rows import from_row, to_change
from tienlen_service.wire.events import unpack

CHANGES = [
    *[{"paused": False}] * 4,
    *({name: True} for name in ("paused", "hints", "admits_latecomers")),
    *({"deals": deals} for deals in range(3)),
    {"admits_latecomers": False},
    {"host": 1},
]


def act(table, rng, now):
    token, deal = str(rng.randrange(5)), table.match.deal
    choices = {
        lambda: seating.join(table, token, rng.choice(["", "Lan # 1"]), None): 3,
        lambda: seating.leave(table, token): 0.5,
        lambda: actions.play(
            table, token, table.turn_id, rng.choice(deal.legal_moves() or ["3s"])
        ): 20,
        lambda: actions.redeal(table, token, table.number, rng.random() < 0.5): 1,
        lambda: actions.next_deal(table, token, table.number): 3,
        lambda: actions.set_level(table, token, rng.choice(["greedy", "random"])): 1,
        lambda: actions.time_out(table, now): 5,
    }
    if table.hosting:
        change = rng.choice(CHANGES)
        choices |= {
            lambda: seating.leave(table, token, give_up=True): 0.3,
            lambda: hosting.start(table, token): 1,
            lambda: hosting.update(table, token, UpdateTableRequest(**change)): 5,
            lambda: hosting.remove(table, token, rng.randint(1, table.hosting.last_id)): 0.1,
            lambda: actions.rematch(table, token, table.number): 1,
            lambda: leases.renew(table, token): 2,
            lambda: leases.shorten(table, token): 1,
            lambda: leases.expire(table, time.time() + rng.choice([10, 1000]), False): 1,
        }
    rng.choices(list(choices), list(choices.values()))[0]()


def facts(table):
    kept = vars(table) | {"new_deals": (), "new_page": None}
    return kept | {"match": write_header(table.match) + write_entry(table.match.entry)}


def check_hosting(table):
    people = [*table.people, *table.latecomers]
    assert (
        len({one.id for one in people}) == len({one.display_name for one in people}) == len(people)
    )
    assert set(table.leases) == {one.id for one in people if not one.absent}
    assert table.people or not table.latecomers
    if table.people:
        host = table.seats[table.hosting.host]
        assert host.has_person and host.is_present == any(one.is_present for one in table.people)


@pytest.mark.parametrize(("seed", "hosted"), [(seed, seed >= 3) for seed in range(6)])
def test_a_table_is_never_stuck_and_always_reloads_as_it_was(seed, hosted):
    rng = random.Random(seed)
    rules = rng.choice(every_mix())
    start = {"seed": str(seed), "rules": rules.names}
    request = CreateTableRequest(start=start, humans=rng.randint(2, rules.seats), level="greedy")
    request.hosted = hosted
    table, archived, record = open_table(request, "id", "0"), [], ""
    for now in range(0, 12_000, 20):
        before, draft = facts(table), table.draft()
        with suppress(Refusal, IllegalMove):
            act(draft, rng, now)
            while draft.bot_to_move:
                draft.move_for_bot(move_in(draft.match.deal, draft.bot_to_move))
            draft.wind_clock(now)
            assert facts(table) == before  # a saved version never changes
            if draft.sequence != table.sequence or draft.leases is not table.leases:
                change, table = to_change(draft), draft
                archived += unpack(change.page.events) if change.page else []
                record += "".join(deal.script for deal in change.deals)
                assert facts(from_row(change.row)) == facts(table)
        assert table.script == facts(table)["match"]
        if hosted:
            check_hosting(table)
        is_stopped = table.paused or table.match_over or table.clock_seconds is None
        if table.started and not (is_stopped or all(person.away for person in table.people)):
            assert table.deadline is not None

    happened = archived + table.log
    assert len(happened) == table.sequence
    deals = []
    for event in (event for event in happened if not isinstance(event, Notice)):
        deals += [[]] * (event.type == "deal")
        deals[-1].append(event)
    finished = [events for events in deals if events[-1].type == "deal_end"]
    assert finished == [entry.events() for entry in read_script(record, rules=rules).entries] != []
