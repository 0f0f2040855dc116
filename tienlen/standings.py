"""Ranks the players of a match over its finished deals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from tienlen import events
from tienlen.deal import coins_of
from tienlen.match import HUMAN, Entry


class SeatResult(NamedTuple):
    """What one finished deal came to for one seat."""

    seat: int
    name: str  # a person's, if the record has it
    bot: str  # empty for a person
    place: int
    net: int
    coins: int
    chops: int
    chopped: int


@dataclass(frozen=True)
class Standing:
    """One player's results. A seat that changed hands has a standing for each of its players."""

    rank: int  # 1 for the most coins won; equal players share a rank
    seat: int
    name: str
    bot: str  # the level at which it last played, or empty for a person
    net: int  # refills do not count
    coins: int  # the seat's balance after this player's last deal
    places: tuple[int, ...]  # how often they came first, second, and so on
    chops: int
    chopped: int
    running_net: tuple[int, ...]  # `net` after each of the match's deals
    seated: bool = True  # they still hold the seat


def results_of(entry: Entry) -> tuple[SeatResult, ...]:
    """By seat. In an unfinished deal, the figures are those so far."""
    deal, notes = entry.deal, {note.key: note.text for note in entry.notes}
    players = entry.seats_at(len(deal.history)) or (HUMAN,) * len(deal.places)
    chops, chopped = _chops(entry)
    return tuple(
        SeatResult(
            seat=seat,
            name=notes.get(f"name-{seat}", ""),
            bot="" if player == HUMAN else player,
            place=deal.places[seat],
            net=deal.net[seat],
            coins=coins_of(deal)[seat],
            chops=chops[seat],
            chopped=chopped[seat],
        )
        for seat, player in enumerate(players)
    )


def standings(deals: Sequence[Sequence[SeatResult]]) -> list[Standing]:
    """Best first, from the `results_of` each deal in the order played."""
    players: dict[tuple[int, str, bool], dict[int, SeatResult]] = {}  # their results, by deal
    for index, results in enumerate(deals):
        for result in results:
            players.setdefault((result.seat, result.name, not result.bot), {})[index] = result
    totals = [sum(result.net for result in played.values()) for played in players.values()]
    rows = []
    for played, total in zip(players.values(), totals, strict=True):
        last, places = played[max(played)], Counter(result.place for result in played.values())
        nets = (played[index].net if index in played else 0 for index in range(len(deals)))
        rows.append(
            Standing(
                rank=1 + sum(other > total for other in totals),
                seat=last.seat,
                name=last.name,
                bot=last.bot,
                net=total,
                coins=last.coins,
                places=tuple(places[place + 1] for place in range(len(deals[-1]))),
                chops=sum(result.chops for result in played.values()),
                chopped=sum(result.chopped for result in played.values()),
                running_net=tuple(accumulate(nets)),
                seated=len(deals) - 1 in played,
            )
        )
    return sorted(rows, key=lambda row: (row.rank, row.seat))


def _chops(entry: Entry) -> tuple[Counter[int], Counter[int]]:
    """Those made and those suffered, by seat."""
    made, suffered, happened = Counter[int](), Counter[int](), entry.events()
    for at, event in enumerate(happened):
        if play := events.chopped_by(event, happened[:at]):
            made[event.seat] += 1
            suffered[play.seat] += 1
    return made, suffered
