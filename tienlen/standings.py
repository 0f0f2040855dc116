"""Ranks the players of a match."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from tienlen.line_up import Occupant
from tienlen.results import SeatResult, Tally


@dataclass(frozen=True)
class Standing:
    """One player's results, in whichever seats they played.

    `coins` is the balance that the match started with, plus `inherited`, `net` and `refills`.
    """

    rank: int  # 1 for the most coins won; equal players share a rank
    seat: int  # the last that they played
    name: str
    bot: str  # the level at which it last played, or empty for a person
    net: int
    coins: int  # the seat's balance after this player's last deal
    places: tuple[int, ...]  # how often they came first, second, and so on
    chops: int
    chopped: int
    running_net: tuple[int, ...]  # `net` after each of the match's finished deals
    seated: bool = True  # they still hold the seat
    inherited: int = 0  # what others had won or lost in a seat before this player took it
    refills: int = 0


def standings(
    deals: Sequence[Sequence[SeatResult]],
    starting_coins: Sequence[int],
    describe: Callable[[int, Occupant], tuple[str, bool]] = lambda seat, player: ("", True),
) -> list[Standing]:
    """Best first, from each deal's results in the order played. `starting_coins` is by seat.

    `describe` takes a player's last seat, and gives their name and whether they are still seated.
    """
    finished = sum(_is_finished(results) for results in deals)
    tallies: dict[Hashable, Tally] = {}
    gains: dict[Hashable, list[int]] = {}  # by finished deal
    first: dict[Hashable, SeatResult] = {}
    last: dict[Hashable, SeatResult] = {}
    step = 0
    for results in deals:
        for result in results:
            key = _identity(result)
            first.setdefault(key, result)
            last[key] = result
            tallies.setdefault(key, Tally()).add(result)
            nets = gains.setdefault(key, [0] * finished)
            if finished:  # an abandoned deal counts with the next finished one, or else the last
                nets[min(step, finished - 1)] += result.net
        step += _is_finished(results)
    rows = []
    for key, tally in tallies.items():
        seat, player, coins = last[key].seat, last[key].player, last[key].coins
        name, seated = describe(seat, player)
        rows.append(
            Standing(
                rank=1 + sum(other.net > tally.net for other in tallies.values()),
                seat=seat,
                name=name,
                bot=player.bot,
                net=tally.net,
                coins=coins,
                places=tuple(tally.places[place + 1] for place in range(len(starting_coins))),
                chops=tally.chops,
                chopped=tally.chopped,
                running_net=tuple(accumulate(gains[key])),
                seated=seated,
                inherited=coins - tally.net - tally.refills - starting_coins[first[key].seat],
                refills=tally.refills,
            )
        )
    return sorted(rows, key=lambda row: (row.rank, row.seat))


def _is_finished(results: Sequence[SeatResult]) -> bool:
    return any(result.place for result in results)


def _identity(result: SeatResult) -> Hashable:
    """A person with a number is one player in any seat. A seat's bot is one at any level."""
    player = result.player
    return player.person or (result.seat, bool(player.bot), player.name)
