"""A table's deals: starting one, making its moves, and recording who played it."""

from __future__ import annotations

from dataclasses import replace

from tienlen import notices
from tienlen.deal_setup import Setup, starting_coins
from tienlen.events import Dealt, GameEvent, MatchDealt
from tienlen.line_up import notes_for
from tienlen.match import HUMAN, REMATCH_NOTE, Entry, MatchLog, Note
from tienlen.move import Move
from tienlen.results import noted_results, redeal_notes, results_of
from tienlen.rules import Rules
from tienlen.script import write_entry, write_header
from tienlen.shuffle import deal_hands, random_seed
from tienlen.wording.names import default_name
from tienlen_service.stores.schema import FinishedDeal
from tienlen_service.tables.people import Bot, Person, Played
from tienlen_service.tables.seat_history import Handover, players_at, with_handover
from tienlen_service.tables.state import TableState


def begin(table: TableState) -> None:
    """Shows the first deal, which was dealt when the table was made."""
    table.started = True
    _announce_deal(table, table.match.entry.events())


def abandon(table: TableState) -> list[Note]:
    """Gives up the deal if it is not over. Returns the notes that carry its chops to the next."""
    if table.match.deal.is_over:
        return []
    table.emit(*table.match.abandon())
    entry = _with_line_up(table)
    return redeal_notes([*noted_results(entry), *results_of(entry)])


def deal_next(table: TableState, notes: list[Note]) -> None:
    match = table.match
    events = (
        _deal_afresh(match, match.following()[2]) if table.policy.is_daily else match.next_deal()
    )
    match.entry.notes += notes
    _announce_deal(table, events)


def deal_rematch(table: TableState) -> None:
    """Deal numbers go on rising, because a retry of a vote is recognised by its deal's number."""
    table.finished_before, table.chosen_cards = table.finished, False
    table.match.seed = random_seed()
    events = _deal_afresh(table.match, starting_coins(table.match.rules))
    table.match.note(REMATCH_NOTE)
    _announce_deal(table, events)


def move(table: TableState, move: Move, seat: int | None = None) -> None:
    _take_over_cards(table)
    table.emit(*table.match.deal.apply(move, seat=seat))
    _next_turn(table)


def move_for_bot(table: TableState, chosen: Move) -> None:
    """Makes a bot's move, for its own seat or as a person's stand-in."""
    turn = table.match.deal.turn
    if turn is not None and not isinstance(table.seats[turn], Bot):
        table.match.note(f"stand-in-{turn}", table.policy.stand_in)
    move(table, chosen)


def record_levels(table: TableState) -> None:
    """Tells the record which seats people play, and the level of each bot."""
    players = tuple(
        seat.level if isinstance(seat, Bot) else table.policy.stand_in if playing.bot else HUMAN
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


def _deal_afresh(match: MatchLog, coins: tuple[int, ...]) -> list[GameEvent]:
    """The next deal, opened by the lowest card whoever won the last."""
    number = match.following()[0]
    hands = deal_hands(str(match.seed), number, (0,) * match.rules.seats)
    return match.start(Setup(match.rules, hands, None, coins, number))


def _announce_deal(table: TableState, events: list[GameEvent]) -> None:
    """Makes the match's last deal the table's current one, and emits the events of its dealing."""
    del table.match.entries[:-1]
    table.deal_after = table.sequence
    table.dealt_to = tuple(s.profile_id if isinstance(s, Person) else "" for s in table.seats)
    table.options.paused &= not table.policy.is_contest
    for at, playing in enumerate(table.line_up):
        seat = table.seats[at]
        if not (playing.person == seat.id if isinstance(seat, Person) else playing.bot):
            _hand_cards_over(table, at)
    record_levels(table)
    if not table.match.deal.history:
        table.match.entry.seatings[0] = table.match.players  # even if the deal was won as dealt
    if table.policy.has_host and isinstance(dealt := events[0], Dealt):
        ordinal = table.deals_finished + 1
        events[0] = MatchDealt(dealt.number, dealt.opener, dealt.hands, ordinal)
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
    add_to_record(table, entry := _with_line_up(table))
    first = players_at(table.seat_history, len(table.seats), table.deal_after + 1)
    # By seat: the id of the person who played the deal from start to end, or 0.
    throughout = [a.person if a == b else 0 for a, b in zip(first, table.line_up, strict=True)]
    for person in table.people + table.departed:
        if person.id in throughout:
            person.last_deal = table.number
    profile_ids = tuple(one if throughout[at] else "" for at, one in enumerate(table.dealt_to))
    if any(profile_ids) and not table.chosen_cards:
        table.newly_played += (Played(entry, profile_ids),)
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
