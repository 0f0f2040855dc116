"""The coach on one position. Only workers import the coach, so the server never loads Numba."""

from __future__ import annotations

from collections.abc import Sequence

from tienlen.cards import cards_of
from tienlen.findings import Advice, Verdict
from tienlen.line_up import Occupant, line_up_of
from tienlen.move import Move
from tienlen.notation import parse_cards
from tienlen.remembered import ImpossiblePosition, remembered_view
from tienlen.v1.game_service_pb2 import GetAdviceRequest, GetAdviceResponse
from tienlen.v1.review_pb2 import RememberedPosition
from tienlen.v1.study_pb2 import Marking
from tienlen.view import View, checked_move
from tienlen.wording import coach
from tienlen.wording.facts import move_words
from tienlen.wording.language import tr
from tienlen.wording.names import seat_names
from tienlen.wording.numbers import amount
from tienlen.wording.text import sentence
from tienlen_service.positions import checked_rules, position_to_move
from tienlen_service.refusals import Refusal
from tienlen_service.study.reviews import write_verdict
from tienlen_service.wire import optional
from tienlen_service.wire.views import add_deal, named_move, write_move


def best_move(view: View) -> Move:
    from tienlen.coach.analysis import choose

    return choose(view).value.move


def tutor_warning(view: View, move: Move) -> str:
    """Empty unless the tutor stops the move."""
    from tienlen.coach.analysis import is_costly, judge

    if not is_costly(verdict := judge(view, move)):
        return ""
    facts = {"move": move_words(move.cards), "coins": amount(verdict.loss, 1)}
    return sentence(tr("{move} loses {coins} coins", **facts))


def asked_move(request: GetAdviceRequest, view: View) -> Move | None:
    return checked_move(view, named_move(request.move)) if request.HasField("move") else None


def advice_as_given(request: GetAdviceRequest) -> GetAdviceResponse:
    """For a request that holds the whole position."""
    if request.HasField("remembered"):
        view = _remembered(request.remembered)
        names = seat_names([Occupant()] * view.rules.seats)
    else:
        match = position_to_move(request.position)
        view, names = match.deal.view(match.deal.turn), seat_names(line_up_of(match.entry))
    return advice(view, asked_move(request, view), names)


def advice(view: View, move: Move | None, names: Sequence[str]) -> GetAdviceResponse:
    """`move` must be legal."""
    from tienlen.coach.analysis import advise_on

    found, asked = advise_on(view, move)
    told = coach.told_verdicts(found, asked)
    details = [coach.loss_details_text(verdict, names) for verdict in told if verdict.reason]
    reply = GetAdviceResponse(
        verdicts=[write_verdict(verdict, names) for verdict in found.verdicts],
        asked=write_verdict(asked, names) if asked else None,
        message=coach.advice_text(found, names, asked),
        plan=coach.plan_text(found.plan, found.best),
        details=" ".join([*details, coach.prospects_text(found.plan, found.best)]),
        marking=_marking(found, asked, names),
    )
    add_deal(reply.deal, view)
    return reply


def marking_of(view: View, move: Move | None, names: Sequence[str]) -> Marking:
    """`move` must be legal. It is None for a player who gives up."""
    from tienlen.coach.analysis import advise_on

    return _marking(*advise_on(view, move), names)


def _marking(found: Advice, asked: Verdict | None, names: Sequence[str]) -> Marking:
    headline, explanation = coach.marking_texts(found, asked, names)
    return Marking(
        correct=asked is not None and asked.reason is None,
        best=write_move(found.best),
        headline=headline,
        explanation=explanation,
        plan=coach.plan_text(found.plan, found.best),
    )


def _remembered(position: RememberedPosition) -> View:
    hand, beat, gone = (
        cards_of(parse_cards(list(c))) for c in (position.hand, position.beat, position.gone)
    )
    rules, by = checked_rules(position.rules), optional(position, "by")
    try:
        return remembered_view(rules, hand, position.counts, beat, by, position.passed, gone)
    except ImpossiblePosition as error:
        raise Refusal(error.code, str(error)) from None
