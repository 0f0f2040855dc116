"""Work that needs no table: loading a request's position, replaying it, and asking a bot."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain

from tienlen.bots import DEFAULT_LEVEL, built_in_bot
from tienlen.errors import IllegalMove, RulesError
from tienlen.match import MatchLog
from tienlen.rules import Rules
from tienlen.script import ScriptError, cut_at, read_script
from tienlen.shuffle import normal_seed
from tienlen.v1 import game_service_pb2 as pb
from tienlen.view import knows_hand
from tienlen.wording.language import tr
from tienlen.wording.refusals import rules_refusal
from tienlen_service.bots import checked_level
from tienlen_service.refusals import Refusal, bad_request, check_sequence
from tienlen_service.wire.events import add_events
from tienlen_service.wire.views import add_deal, write_move

EVENTS_A_PAGE = 10_000


def checked_rules(names: Iterable[str]) -> Rules:
    try:
        return Rules(names)
    except RulesError as error:
        raise Refusal("bad_rules", rules_refusal(error.code, error.params)) from None


def load_position(position: pb.Position) -> MatchLog:
    """A match with at least one deal."""
    rules = checked_rules(position.rules) if position.rules else None
    seed = _checked_seed(position.seed, "seed") if position.HasField("seed") else None
    try:
        if position.script:
            match = read_script(position.script, seed=seed, rules=rules)
        else:
            match = MatchLog(seed, rules or Rules())
    except ScriptError as error:
        raise Refusal("bad_script", str(error), line=error.line, cause=error.code) from None
    if not match.entries:
        match.next_deal()
    if not position.at_deal and not position.at_move:
        return match
    try:
        return cut_at(match, position.at_deal, position.at_move or 1)
    except ValueError as error:
        raise bad_request(
            "at_deal", tr("and at_move name no position: {cause}", cause=error)
        ) from None


def fill_hands(match: MatchLog) -> None:
    """Deals the unseen cards of a script's unknown hands, which needs a seed."""
    try:
        match.fill_unknown_hands()
    except ValueError as error:
        raise Refusal("bad_script", str(error), cause="unknown_hand") from None


def replay(request: pb.ReplayScriptRequest) -> pb.ReplayScriptResponse:
    match, after = load_position(request.position), request.after_sequence
    happened = list(chain.from_iterable(entry.events() for entry in match.entries))
    check_sequence(after, len(happened))
    reply = pb.ReplayScriptResponse(sequence=len(happened))
    add_events(reply, happened[after : after + EVENTS_A_PAGE], after)
    view = match.deal.view(match.deal.turn if match.in_mid_deal else None)
    add_deal(reply.deal, view if knows_hand(view) else match.deal.view(None))
    return reply


def position_to_move(position: pb.Position) -> MatchLog:
    """Loads a position in which a seat is to move, and that seat's hand is known."""
    match = load_position(position)
    if not match.in_mid_deal:
        raise IllegalMove("deal_over")
    if not knows_hand(match.deal.view(match.deal.turn)):
        fill_hands(match)
    return match


def suggest(request: pb.SuggestMoveRequest) -> pb.SuggestMoveResponse:
    level = checked_level(request.level or DEFAULT_LEVEL)
    bot = built_in_bot(level, _checked_seed(request.bot_seed or "0", "bot_seed"))
    match = position_to_move(request.position)
    weighed = bot.weigh(match.deal.view(match.deal.turn))
    return pb.SuggestMoveResponse(
        move=write_move(weighed[0].move),
        seat=match.deal.turn,
        candidates=[pb.Candidate(move=write_move(one.move), score=one.score) for one in weighed],
        unit=bot.unit,
    )


def _checked_seed(seed: str, field: str) -> str:
    try:
        return normal_seed(seed)
    except ValueError as error:
        raise bad_request(field, tr("is refused: {cause}", cause=error)) from None
