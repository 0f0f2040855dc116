"""People doing anything in any order, at a table with no server around it."""

import random
from contextlib import suppress

import pytest

from tests.support import every_mix
from tienlen import IllegalMove
from tienlen.script import read_script, write_entry, write_header
from tienlen.v1.game_service_pb2 import CreateTableRequest
from tienlen_service.bots import move_in
from tienlen_service.notices import Notice
from tienlen_service.refusals import Refusal
from tienlen_service.tables import actions, seating
from tienlen_service.tables.opening import open_table
from tienlen_service.tables.rows import from_row, to_change
from tienlen_service.wire.events import unpack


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
    rng.choices(list(choices), list(choices.values()))[0]()


def facts(table):
    kept = vars(table) | {"new_deals": (), "new_page": None}
    return kept | {"match": write_header(table.match) + write_entry(table.match.entry)}


@pytest.mark.parametrize("seed", range(4))
def test_a_table_is_never_stuck_and_always_reloads_as_it_was(seed):
    rng = random.Random(seed)
    rules = rng.choice(every_mix())
    start = {"seed": str(seed), "rules": rules.names}
    request = CreateTableRequest(start=start, humans=rng.randint(2, rules.seats), level="greedy")
    table, archived, record = open_table(request, "id", "0"), [], ""
    for now in range(0, 12_000, 20):
        before, draft = facts(table), table.draft()
        with suppress(Refusal, IllegalMove):
            act(draft, rng, now)
            while draft.bot_to_move:
                draft.move_for_bot(move_in(draft.match.deal, draft.bot_to_move))
            draft.wind_clock(now)
            assert facts(table) == before  # a saved version never changes
            if draft.sequence != table.sequence:
                change, table = to_change(draft), draft
                archived += unpack(change.page.events) if change.page else []
                record += "".join(deal.script for deal in change.deals)
                assert facts(from_row(change.row)) == facts(table)
        assert table.script == facts(table)["match"]
        if table.started and not all(person.away for person in table.people):
            assert table.deadline is not None

    told = archived + table.log
    assert len(told) == table.sequence
    deals = []
    for event in (event for event in told if not isinstance(event, Notice)):
        deals += [[]] * (event.type == "deal")
        deals[-1].append(event)
    finished = [events for events in deals if events[-1].type == "deal_end"]
    assert finished == [entry.events() for entry in read_script(record, rules=rules).entries] != []
