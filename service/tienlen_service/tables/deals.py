"""A table's deals: starting one, making its moves, and recording who played it."""

from __future__ import annotations

from dataclasses import replace

from tienlen import notices
from tienlen.deal_setup import Setup, starting_coins
from tienlen.events import Dealt, GameEvent
from tienlen.line_up import notes_for
from tienlen.match import HUMAN, REMATCH_NOTE, Entry, MatchLog, Note
from tienlen.move import Move
from tienlen.results import noted_results, redeal_notes, results_of
from tienlen.rules import Rules
from tienlen.script import write_entry, write_header
from tienlen.shuffle import deal_hands, random_seed
from tienlen.wording.names import default_name
from tienlen_service.stores.schema import FinishedDeal
from tienlen_service.tables.people import Bot, Person
from tienlen_service.tables.seat_history import Handover, players_at, with_handover
from tienlen_service.tables.state import STAND_IN_LEVEL, TableState


def begin(table: TableState) -> None:
    """Shows the first deal, which was dealt when the table was made."""
    table.started = True
    _show(table, table.match.entry.events())


def abandon(table: TableState) -> list[Note]:
    """Gives up the deal if it is not over. Returns the notes that carry its chops to the next."""
    if table.match.deal.is_over:
        return []
    table.emit(*table.match.abandon())
    entry = _with_line_up(table)
    return redeal_notes([*noted_results(entry), *results_of(entry)])


def deal_next(table: TableState, notes: list[Note]) -> None:
    events = table.match.next_deal()
    table.match.entry.notes += notes
    _show(table, events)


def deal_rematch(table: TableState) -> None:
    """Deal numbers go on rising, because a retry of a vote is recognised by its deal's number."""
    table.finished_before, table.chosen_cards = table.finished, False
    match, rules = table.match, table.match.rules
    match.seed, number = random_seed(), match.following()[0]
    hands = deal_hands(match.seed, number, (0,) * rules.seats)
    events = match.start(Setup(rules, hands, None, starting_coins(rules), number))
    match.note(REMATCH_NOTE)
    _show(table, events)


def move(table: TableState, move: Move, seat: int | None = None) -> None:
    _take_over_cards(table)
    table.emit(*table.match.deal.apply(move, seat=seat))
    _next_turn(table)


def move_for_bot(table: TableState, chosen: Move) -> None:
    """Makes a bot's move, for its own seat or as a person's stand-in."""
    turn = table.match.deal.turn
    if turn is not None and not isinstance(table.seats[turn], Bot):
        table.match.note(f"stand-in-{turn}", STAND_IN_LEVEL)
    move(table, chosen)


def record_levels(table: TableState) -> None:
    """Tells the record which seats people play, and the level of each bot."""
    players = tuple(
        seat.level if isinstance(seat, Bot) else STAND_IN_LEVEL if playing.bot else HUMAN
        for seat, playing in zip(table.seats, table.line_up, strict=True)
    )
    table.match.reseat(players)


def add_to_record(table: TableState, entry: Entry) -> None:
    table.finished += 1
    table.new_deals += (FinishedDeal(table.finished, entry.setup.number, write_entry(entry)),)


def record_header(rules: Rules) -> str:
    """The start of a table's record, made afresh so that it cannot hold the seed."""
    return write_header(MatchLog(None, rules))


def clear_votes(table: TableState) -> None:
    for person in table.seated:
        person.has_voted = False


def _show(table: TableState, events: list[GameEvent]) -> None:
    del table.match.entries[:-1]
    table.deal_after = table.sequence
    for at, playing in enumerate(table.line_up):
        seat = table.seats[at]
        if not (playing.person == seat.id if isinstance(seat, Person) else playing.bot):
            _hand_cards_over(table, at)
    record_levels(table)
    if not table.match.deal.history:
        table.match.entry.seatings[0] = table.match.players  # even if the deal was won as dealt
    if table.policy.has_host and isinstance(dealt := events[0], Dealt):
        ordinal = table.deals_finished + 1
        events[0] = notices.MatchDealt(dealt.number, dealt.opener, dealt.hands, ordinal)
    clear_votes(table)
    table.emit(*events)
    _next_turn(table)


def _take_over_cards(table: TableState) -> None:
    """Someone who sat down in mid-deal joins its line-up with their first move."""
    turn = table.match.deal.turn
    seat = None if turn is None else table.seats[turn]
    if turn is not None and isinstance(seat, Person) and table.line_up[turn].person != seat.id:
        _hand_cards_over(table, turn)
        record_levels(table)


def _hand_cards_over(table: TableState, at: int) -> None:
    seat, moves = table.seats[at], len(table.match.deal.history)
    person, name = (seat.id, seat.display_name) if isinstance(seat, Person) else (0, "")
    handover = Handover(table.sequence, at, person, name, moves)
    table.seat_history = with_handover(table.seat_history, handover)


def _next_turn(table: TableState) -> None:
    table.turn_id += 1
    table.deadline = None
    if not table.match.deal.is_over:
        return
    clear_votes(table)
    add_to_record(table, _with_line_up(table))
    dealt_to = players_at(table.seat_history, len(table.seats), table.deal_after + 1)
    throughout = {
        one.person for one, last in zip(dealt_to, table.line_up, strict=True) if one == last
    }
    for person in table.people + table.departed:
        if person.id in throughout:
            person.last_deal = table.number
    if table.match_over:
        table.emit(notices.MatchEnd(table.deals_finished))


def _with_line_up(table: TableState) -> Entry:
    """The current deal, with the notes that name its people."""
    dealt_to = players_at(table.seat_history, len(table.seats), table.deal_after + 1)
    changes = [(seat, occupant, 0) for seat, occupant in enumerate(dealt_to)]
    changes += [
        (one.seat, one.occupant, one.moves)
        for one in table.seat_history
        if one.after > table.deal_after and one.moves is not None
    ]
    notes = []
    for seat, occupant, moves in changes:
        if occupant.person:
            needs_name = occupant.name != default_name(seat + 1)
            notes += notes_for(seat, occupant if needs_name else occupant._replace(name=""), moves)
    return replace(table.match.entry, notes=notes + table.match.entry.notes)
