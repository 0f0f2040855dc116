"""The deal that a request names, its positions, and its replay."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tienlen.deal import Deal, events_of, rewound
from tienlen.errors import IllegalMove
from tienlen.events import GameEvent, seen_by
from tienlen.line_up import LineUp, line_up_of, recorded_line_up, subject_seat
from tienlen.script import ScriptError, only_deal, read_script, write_entry, write_header
from tienlen.v1 import study_pb2 as pb
from tienlen.v1.events_pb2 import Cards
from tienlen.v1.view_pb2 import Player
from tienlen.view import View, knows_hand
from tienlen.wording.coach import unknown_hand_text
from tienlen.wording.language import tr
from tienlen.wording.names import seat_names, translated
from tienlen.wording.rules import short_names, title
from tienlen.wording.text import plain_text
from tienlen_service.fairness import paced
from tienlen_service.refusals import Refusal, bad_request, checked_seat
from tienlen_service.wire.events import write_game_event
from tienlen_service.wire.views import add_deal
from tienlen_service.wire.words import word_deal, word_event


class FoundDeal(NamedTuple):
    script: str  # of this deal alone, with no seed
    seat: int  # whose part is studied
    names: Sequence[str]  # by seat, in the reader's language
    deal_numbers: Sequence[int] = ()  # of the record that it came from
    kept_as: tuple[str, int] | None = None  # the profile that played that seat, and its deal's id
    finished: float | None = None  # known for a deal in a history

    def view_before(self, move_number: int) -> View:
        """The view of the seat that makes that move."""
        deal = read_script(self.script).deal
        last = len(deal.history) + 1
        if not 1 <= move_number <= last:
            raise bad_request("move_number", tr("must be from 1 to {last}", last=last))
        deal = rewound(deal, move_number - 1)
        if deal.turn is None:
            raise IllegalMove("deal_over")
        return known_view(deal, deal.turn)


def known_view(deal: Deal, seat: int) -> View:
    if not knows_hand(view := deal.view(seat)):
        raise Refusal("bad_script", unknown_hand_text(seat), cause="unknown_hand")
    return view


def found_in_record(record: str, number: int, seat: int | None) -> FoundDeal:
    """Number 0 is the last finished deal, or else the last."""
    try:
        whole = read_script(record)
    except ScriptError as error:
        message = tr("line {line}: {cause}", line=error.line, cause=error.cause)
        raise Refusal("bad_script", message, line=error.line, cause=error.code) from None
    if not whole.entries:
        raise Refusal("no_such_deal", tr("this record has no deal"))
    entry = next((one for one in whole.entries[::-1] if one.deal.is_over), whole.entry)
    if number:
        try:
            entry = only_deal(whole, number).entry
        except ValueError as error:
            raise Refusal("no_such_deal", str(error)) from None
    return FoundDeal(
        write_header(whole, with_seed=False) + write_entry(entry),
        subject_seat(whole, entry) if seat is None else checked_seat(seat, whole.rules.seats),
        shown_names(recorded_line_up(whole, entry)),
        [one.setup.number for one in whole.entries],
    )


def shown_names(line_up: LineUp) -> list[str]:
    return [translated(plain_text(name)) for name in seat_names(line_up)]


async def replay_of(found: FoundDeal) -> pb.Replay:
    entry = read_script(found.script).entry
    deal, rules = rewound(entry.deal, 0), entry.deal.rules
    replay = pb.Replay(
        seat=found.seat,
        players=[
            Player(bot=plain_text(one.bot), name=name if one.name else "", display_name=name)
            for one, name in zip(line_up_of(entry), found.names, strict=True)
        ],
        rules=rules.names,
        record=found.script,
        rules_text=" · ".join(map(_rule_title, short_names(rules))),
    )
    _add_step(replay, found, deal, events_of(deal))
    async for _, move in paced(entry.deal.history):
        _add_step(replay, found, deal, deal.apply(move))
    return replay


def _rule_title(written: str) -> str:
    name, _, coins = written.partition("=")
    return f"{title(name)} {coins}".strip()


def _add_step(replay: pb.Replay, found: FoundDeal, deal: Deal, events: list[GameEvent]) -> None:
    step, view = replay.steps.add(), deal.view(found.seat)
    for event in (seen_by(event, found.seat) for event in events):
        step.events.append(write_game_event(event))
        word_event(step.events[-1], event, list(found.names), found.seat)
    add_deal(step.deal, view, with_moves=knows_hand(view))
    step.deal.ClearField("history")
    word_deal(step.deal)
    step.hands.extend(Cards(cards=hand) for hand in deal.hands)
