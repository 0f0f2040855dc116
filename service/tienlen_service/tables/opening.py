"""Makes a table from a request."""

from __future__ import annotations

import hashlib

from tienlen.bots import DEFAULT_LEVEL, bots_for
from tienlen.match import HUMAN, MatchLog
from tienlen.rules import Rules
from tienlen.shuffle import MAX_NUMBER
from tienlen.v1.game_service_pb2 import CreateTableRequest, Position
from tienlen.wording.language import tr
from tienlen.wording.numbers import amount
from tienlen_service.bots import check_rated_level, checked_level
from tienlen_service.positions import fill_hands, load_position
from tienlen_service.refusals import Refusal, bad_request, check_up_to, checked_seat
from tienlen_service.settings import Club
from tienlen_service.stores.days import DEALS, OPPONENTS, Day
from tienlen_service.tables import clock, deals, flow, seating
from tienlen_service.tables.hosting import checked_length
from tienlen_service.tables.people import Bot, Seat
from tienlen_service.tables.policy import DAILY, HOSTED, PLAIN, RATED
from tienlen_service.tables.seating import Arrival
from tienlen_service.tables.state import NO_HINTS, Options, TableState, not_allowed
from tienlen_service.wire import optional

DEFAULT_TURN_SECONDS = 60.0
_LARGEST_START = MAX_NUMBER // 2  # so that no match can outgrow what its record may say


def open_table(
    request: CreateTableRequest, table_id: str, token: str, arrival: Arrival, now: float, club: Club
) -> TableState:
    match = load_position(_rated_start(request, club) if request.rated else request.start)
    seats = _seats(request, match)
    options = _options(request, seats)
    if request.rated:
        for level in (options.level, *(seat.level for seat in seats if isinstance(seat, Bot))):
            check_rated_level(level)
    _prepare_for_table(match)
    earlier, match.entries = match.entries[:-1], match.entries[-1:]
    table = TableState(
        id=table_id,
        policy=RATED if request.rated else HOSTED if request.hosted else PLAIN,
        options=options,
        match=match,
        seats=seats,
        request_hash=request_hash(request),
        public=request.public,
        chosen_cards=request.start.HasField("seed") or bool(request.start.script),
        now=now,
    )
    for entry in earlier:
        if entry.deal.is_over:
            deals.add_to_record(table, entry)
    played_out = match.deal.is_over and bool(match.deal.history)
    table.finished_before = table.finished + played_out
    if not (table.has_only_bots or request.spectate):
        seating.join(table, token, arrival)
    flow.settle(table)
    return table


def open_daily_table(
    day: Day, table_id: str, token: str, arrival: Arrival, now: float
) -> TableState:
    match = MatchLog(day.seed, Rules(day.rules))
    match.next_deal()
    table = TableState(
        id=table_id,
        policy=DAILY,
        options=Options(None, OPPONENTS, False, DEALS, day=day.day, day_ends=day.ends),
        match=match,
        seats=[None, *[Bot(OPPONENTS)] * (match.rules.seats - 1)],
        request_hash="",
        public=False,
        chosen_cards=False,
        now=now,
    )
    seating.join(table, token, arrival)
    flow.settle(table)
    return table


def request_hash(request: CreateTableRequest) -> str:
    return hashlib.sha256(request.SerializeToString(deterministic=True)).hexdigest()[:16]


def _rated_start(request: CreateTableRequest, club: Club) -> Position:
    if request.start.ByteSize():
        raise bad_request("start", tr("must be empty, as a rated table plays the club's rules"))
    if request.hints:
        raise not_allowed(tr(NO_HINTS))
    return Position(rules=Rules(club.rules).names)


def _seats(request: CreateTableRequest, match: MatchLog) -> list[Seat]:
    count = match.rules.seats
    first = checked_seat(request.seat, count)
    level = request.level and checked_level(request.level)
    if request.seats:
        if request.HasField("humans") or level:
            raise bad_request("seats", tr("cannot go with humans or level"))
        if len(request.seats) != count:
            raise bad_request("seats", tr("needs {count} names under these rules", count=count))
        names = [HUMAN if n.lower() == HUMAN else checked_level(n, "seats") for n in request.seats]
    else:
        humans = request.humans if request.HasField("humans") else 1
        check_up_to("humans", humans, count)
        names = bots_for(match.players, level)
        for step in range(humans):
            names[(first + step) % count] = HUMAN
    return [None if name == HUMAN else Bot(name) for name in names]


def _options(request: CreateTableRequest, seats: list[Seat]) -> Options:
    turn_seconds, people = _turn_seconds(request), seats.count(None)
    if not (request.hosted or request.rated):
        if request.deals:
            raise bad_request("deals", tr("needs a hosted table"))
        return Options(turn_seconds if people > 1 else None)
    if not people:
        raise bad_request("hosted", tr("needs a seat for a person"))
    if request.rated:  # or one player could keep the others from any rated deal for days
        turn_seconds = min(turn_seconds, clock.IDLE_SECONDS)
    first_bot = next((seat.level for seat in seats if isinstance(seat, Bot)), DEFAULT_LEVEL)
    return Options(
        turn_seconds,
        level=request.level.lower() or first_bot,
        hints=request.hints,
        deals=checked_length(request.deals),
        admits_latecomers=optional(request, "admits_latecomers") is not False,
    )


def _turn_seconds(request: CreateTableRequest) -> float:
    seconds = request.turn_seconds if request.HasField("turn_seconds") else DEFAULT_TURN_SECONDS
    if not 0.1 <= seconds <= 86400:  # NaN fails this too
        raise bad_request("turn_seconds", tr("must be from 0.1 to 86400"))
    return seconds


def _prepare_for_table(match: MatchLog) -> None:
    """Readies a script's match to be played on. Its notes are dropped, since they are untrusted."""
    setup = match.entry.setup
    if max(setup.number, *map(abs, setup.coins)) > _LARGEST_START:
        message = tr("a table starts with no number above {most}", most=amount(_LARGEST_START))
        raise Refusal("bad_script", message)
    fill_hands(match)
    if match.entry.abandoned or match.entry.setup.unknown:
        match.next_deal()
    # A table's record and reviews need whole hands.
    match.entries = [entry for entry in match.entries if not entry.setup.unknown]
    match.notes = []
    for entry in match.entries:
        entry.notes, entry.recorded_net = [], None
