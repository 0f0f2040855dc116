"""Writes a match as a script that needs no bot and no shuffle to replay."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import starmap

from tienlen.deal import coins_of, has_unknown_leftovers
from tienlen.match import NET_NOTE, Entry, MatchLog, Note, Seats
from tienlen.move import history_masks, move_of
from tienlen.notation import format_cards
from tienlen.script.lexer import UNKNOWN, VERSION, plain_note, write_name, write_text


def write_record(match: MatchLog, *, with_checks: bool = False) -> str:
    entries = (write_entry(entry, with_checks=with_checks) for entry in match.entries)
    return write_header(match) + "".join(entries)


def write_header(match: MatchLog, *, with_seed: bool = True) -> str:
    lines = [f"tienlen {VERSION}"]
    if with_seed and match.seed is not None:
        lines.append(f"seed {write_text(match.seed)}")
    lines += [f"rules {match.rules}", *map(_note, match.notes)]
    return _joined(lines)


def write_entry(entry: Entry, *, with_checks: bool = False) -> str:
    """One whole deal. `with_checks` ends it with `expect` lines, which make it a test."""
    setup, history = entry.setup, entry.deal.history
    lines = ["", f"deal {setup.number}"]
    if 0 in entry.seatings:
        lines.append(_seats(entry.seatings[0]))
    lines.append(_numbers("coins", setup.coins))
    lines.append(f"opener {'lowest' if setup.opener is None else setup.opener}")
    lines += [f"hand {seat}: {_hand(entry, seat)}" for seat in range(setup.rules.seats)]

    asides: dict[int, list[str]] = defaultdict(list)  # by the moves that come before them
    for at, seats in entry.seatings.items():
        if at:
            asides[at].append(_seats(seats))
    for note in entry.notes:
        asides[note.at].append(_note(note))
    moves = list(starmap(_move_line, history_masks(history)))
    for at in sorted(asides, reverse=True):
        moves[at:at] = asides[at]
    lines += moves
    if entry.recorded_net or (entry.deal.is_over and not has_unknown_leftovers(entry.deal)):
        lines.append(_numbers(f"note {NET_NOTE}", entry.paid_net))

    if with_checks:
        lines += _checks(entry)
    if entry.abandoned:
        lines.append("redeal")
    return _joined(lines)


@lru_cache(maxsize=1 << 12)
def _move_line(seat: int, cards: int) -> str:
    return f"{seat}: {move_of(cards)}"


class Recorder:
    """`write_record` for a match that is going on: each earlier deal is written out only once."""

    def __init__(self, match: MatchLog) -> None:
        self._match = match
        self._earlier: list[str] = []

    def text(self) -> str:
        entries = self._match.entries
        self._earlier += map(write_entry, entries[len(self._earlier) : -1])
        return "".join([write_header(self._match), *self._earlier, *map(write_entry, entries[-1:])])


def _hand(entry: Entry, seat: int) -> str:
    if seat not in entry.setup.unknown:
        return format_cards(entry.setup.hands[seat])
    # The moves give the cards that the seat played.
    return " ".join([*entry.deal.hands[seat], UNKNOWN])


def _checks(entry: Entry) -> list[str]:
    deal, net, coins = entry.deal, entry.paid_net, entry.paid_coins
    if has_unknown_leftovers(deal):  # a replay cannot reach what was really paid
        net, coins = deal.net, coins_of(deal)
    return [
        _numbers("expect places", deal.places) if deal.is_over else f"expect turn {deal.turn}",
        _numbers("expect net", net),
        _numbers("expect coins", coins),
    ]


def _seats(seats: Seats) -> str:
    return " ".join(["seats", *map(write_name, seats)])


def _note(note: Note) -> str:
    line = f"note {write_name(note.key.lower())}"
    return f"{line} {write_text(plain_note(note.text))}" if note.text else line


def _numbers(keyword: str, numbers: Iterable[int]) -> str:
    return " ".join([keyword, *map(str, numbers)])


def _joined(lines: list[str]) -> str:
    return "\n".join(lines) + "\n"
