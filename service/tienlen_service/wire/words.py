"""Adds words to a reply, for a client that names a language.

The words come from what the reply already holds, so they can give no hidden card away.
"""

from __future__ import annotations

import re
from contextvars import ContextVar
from typing import Any

from tienlen import events
from tienlen.errors import IllegalMove
from tienlen.move import Move
from tienlen.notices import Notice, TableEvent
from tienlen.v1 import events_pb2, view_pb2
from tienlen.v1.game_service_pb2 import GetStandingsResponse, ReplayScriptResponse, TableSummary
from tienlen.v1.profile_pb2 import ListSeatsResponse
from tienlen.wording import labels
from tienlen.wording.events import banner, event_text, why_paid
from tienlen.wording.language import best_language, tr
from tienlen.wording.names import translated
from tienlen.wording.notices import notice_text
from tienlen.wording.reactions import reaction_text
from tienlen.wording.refusals import move_refusal
from tienlen.wording.standings import balance_text, headline, standing_text
from tienlen.wording.waiting import Wait, wait_text
from tienlen_service.fairness import paced
from tienlen_service.refusals import Refusal
from tienlen_service.wire.events import read_events
from tienlen_service.wire.standings import read_standing

wanted = ContextVar("words_wanted", default=False)  # whether the current call names a language

_LONGEST_HEADER = 200
_WANTED = re.compile(r"\s*([A-Za-z]{2,8})[\w-]*\s*(?:;\s*[qQ]=([01](?:\.[0-9]*)?))?\s*")


def asked_language(header: str) -> str | None:
    """The language for an `Accept-Language` header, or None if it names none."""
    found = filter(None, map(_WANTED.fullmatch, header[:_LONGEST_HEADER].split(",")))
    weights = [(float(one[2] or 1), one[1]) for one in found]
    if not weights:
        return None
    weights.sort(key=lambda weighed: -weighed[0])
    return best_language(code for weight, code in weights if weight and len(code) == 2)


def refusal_text(error: Refusal | IllegalMove) -> str:
    """In the current language, for a player."""
    if isinstance(error, IllegalMove):
        return move_refusal(error.code, error.params)
    # A refusal that is made for many callers at once, as when the disk fills, is still in English.
    return tr(str(error).replace("{", "{{").replace("}", "}}"))


async def add_words(reply: Any) -> None:
    """Fills the reply's sentences. A table's events are left to `word_event`."""
    fields = reply.DESCRIPTOR.fields_by_name
    if "view" in fields and reply.HasField("view"):
        for view in (reply.view, *getattr(reply, "move_views", ())):
            _word_view(view)
    for view in reply.views if isinstance(reply, ListSeatsResponse) else ():
        _word_view(view)
    for table in getattr(reply, "tables", ()):
        _translate_names(table)
    for talk in getattr(reply, "talk", ()):
        talk.name, talk.reaction_text = translated(talk.name), reaction_text(talk.reaction)
    if isinstance(reply, GetStandingsResponse):
        _word_standings(reply)
    if isinstance(reply, ReplayScriptResponse):
        word_deal(reply.deal)
        names = [tr("Seat {seat}", seat=seat) for seat in range(len(reply.deal.counts))]
        async for message in paced(reply.events):
            word_event(message, read_events([message])[0], names, None)


def word_event(
    message: events_pb2.Event, event: TableEvent, names: list[str], me: int | None
) -> None:
    """`names` has what each seat was called at the time, and `me` is the reader's seat then."""
    message.names.extend(names)
    if me is not None:
        message.own_seat = me
    names = [tr("You") if seat == me else name for seat, name in enumerate(names)]
    if isinstance(event, Notice):
        message.text = notice_text(event, names, me)
        return
    message.text, message.banner = event_text(event, names, me), banner(event)
    match event:
        case events.Play():
            message.play.name = labels.kind_name(Move(event.cards))
        case events.Payment():
            message.payment.why = why_paid(event, len(names))
        case events.InstantWin():
            message.instant_win.name = labels.winning_hand_name(event.kind)


def _word_view(view: view_pb2.View) -> None:
    _translate_names(view)
    if view.HasField("deal"):
        word_deal(view.deal)
    if view.HasField("wait"):
        names = [player.display_name for player in view.players]
        view.wait.text = wait_text(Wait(view.wait.reason, tuple(view.wait.seats)), names)


def _translate_names(table: view_pb2.View | TableSummary) -> None:
    for player in (*table.players, *table.hosting.latecomers, *table.hosting.removed):
        player.display_name = translated(player.display_name)


def word_deal(deal: view_pb2.DealView) -> None:
    if deal.HasField("table"):
        deal.table.name = labels.kind_name(Move(deal.table.cards))
    deal.place_names.extend(labels.place_name(place) if place else "" for place in deal.places)


def _word_standings(reply: GetStandingsResponse) -> None:
    for row in reply.standings:
        row.name = translated(row.name)
        standing = read_standing(row)
        row.text, row.balance_text = standing_text(standing), balance_text(standing)
    first = [row for row in reply.standings if row.rank == 1]
    net = first[0].net if first else 0
    reply.text = headline([row.name for row in first], net, reply.deals)
