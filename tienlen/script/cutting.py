"""Parts of a match: all up to a position, or one deal."""

from __future__ import annotations

from tienlen.deal import rewound
from tienlen.match import Entry, MatchLog
from tienlen.wording.language import tr


def cut_at(match: MatchLog, deal: int, move: int = 1) -> MatchLog:
    """The match just before that move of that deal, or a `ValueError` if it never gets there."""
    index = _find(match, deal)
    entry, made = match.entries[index], move - 1
    moves = len(entry.deal.history)
    if not 0 <= made <= moves:
        raise ValueError(tr("deal {deal} never gets past {deal}:{move}", deal=deal, move=moves + 1))
    last = Entry(
        rewound(entry.deal, made),
        {at: seats for at, seats in entry.seatings.items() if at <= made},
        [note for note in entry.notes if note.at <= made],
        recorded_net=entry.recorded_net if made == moves else None,
    )
    return _with_entries(match, [*match.entries[:index], last])


def only_deal(match: MatchLog, deal: int) -> MatchLog:
    """That deal alone, under the same header, or a `ValueError` if there is none."""
    return _with_entries(match, [match.entries[_find(match, deal)]])


def _find(match: MatchLog, deal: int) -> int:
    numbers = [entry.setup.number for entry in match.entries]
    if numbers.count(deal) > 1:
        raise ValueError(
            tr(
                "{count} deals have the number {deal}: renumber them",
                count=numbers.count(deal),
                deal=deal,
            )
        )
    if deal in numbers:
        return numbers.index(deal)
    if len(numbers) > 1:
        raise ValueError(
            tr(
                "there is no deal {deal}: the deals go from {first} to {last}",
                deal=deal,
                first=min(numbers),
                last=max(numbers),
            )
        )
    if numbers:
        raise ValueError(
            tr("there is no deal {deal}, only deal {only}", deal=deal, only=numbers[0])
        )
    raise ValueError(tr("there is no deal {deal}", deal=deal))


def _with_entries(match: MatchLog, entries: list[Entry]) -> MatchLog:
    part = MatchLog(match.seed, match.rules, entries[-1].seats_at(len(entries[-1].deal.history)))
    part.notes = match.notes.copy()
    part.entries = entries
    return part
