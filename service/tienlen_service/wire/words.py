"""Adds words to a reply, for a client that names a language.

It works from the finished reply alone, so the words can tell nothing that the reply does not.
"""

from __future__ import annotations

import re
from typing import Any

from tienlen import events
from tienlen.errors import IllegalMove
from tienlen.move import Move
from tienlen.v1 import events_pb2, view_pb2
from tienlen.v1.game_service_pb2 import GetStandingsResponse
from tienlen.wording import labels, standings
from tienlen.wording.events import banner, event_text, why_paid
from tienlen.wording.language import best_language, tr
from tienlen.wording.notices import notice_text, reaction_text
from tienlen.wording.refusals import move_refusal
from tienlen_service.fairness import paced
from tienlen_service.notices import Notice
from tienlen_service.refusals import Refusal
from tienlen_service.wire.events import read_events
from tienlen_service.wire.views import optional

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


async def add_words(reply: Any, seated: view_pb2.View | None = None) -> None:
    """Fills the reply's worded fields. `seated` names the seats if the reply has no view."""
    fields = reply.DESCRIPTOR.fields_by_name
    if "view" in fields and reply.HasField("view"):
        seated = reply.view
        for view in (seated, *getattr(reply, "move_views", ())):
            if view.HasField("deal"):
                _word_deal(view.deal)
    if "deal" in fields:
        _word_deal(reply.deal)
    if isinstance(reply, GetStandingsResponse):
        _word_standings(reply)
    for talk in getattr(reply, "talk", ()):
        talk.reaction_text = reaction_text(talk.reaction)
    if "events" in fields and reply.events:
        names, me = _seat_names(reply, seated)
        async for message in paced(reply.events):
            _word_event(message, names, me)


def _seat_names(reply: Any, view: view_pb2.View | None) -> tuple[list[str], int | None]:
    if view is None:  # a script's events
        return [tr("Seat {seat}", seat=seat) for seat in range(len(reply.deal.counts))], None
    me = optional(view, "seat")
    names = [player.display_name for player in view.players]
    return [tr("You") if seat == me else name for seat, name in enumerate(names)], me


def _word_deal(deal: view_pb2.DealView) -> None:
    if deal.HasField("table"):
        deal.table.name = labels.kind_name(Move(deal.table.cards))
    deal.place_names.extend(labels.place_name(place) if place else "" for place in deal.places)


def _word_standings(reply: GetStandingsResponse) -> None:
    for row in reply.standings:
        row.text = standings.standing_text(row.rank, row.name, row.net, row.places[0], row.chops)
    first = [row for row in reply.standings if row.rank == 1]
    net = first[0].net if first else 0
    reply.text = standings.headline([row.name for row in first], net, reply.deals)


def _word_event(message: events_pb2.Event, names: list[str], me: int | None) -> None:
    [event] = read_events([message])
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
