"""What a deal came to for each seat, and the tally of such results.

Chops stay paid after a redeal, so an abandoned deal has results too. A server never gives out an
abandoned deal, and writes its results as notes in the next deal instead.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tienlen import events
from tienlen.deal import Deal, coins_of, setup_of
from tienlen.line_up import Occupant, line_up_of
from tienlen.match import Entry, Note

# The key and the text of such a note: seat, net, coins, chops, times chopped, and who played.
_REDEAL_NOTE = re.compile(r"redeal-(\d) (-?\d+) (-?\d+) (\d+) (\d+) (?:(\d+) ?(.*)|(\S+))")


class SeatResult(NamedTuple):
    """What one deal came to for one seat. In an unfinished deal, the figures are those so far."""

    seat: int
    player: Occupant
    place: int  # 0 unless the deal was played out
    net: int
    coins: int  # the balance afterwards
    chops: int = 0
    chopped: int = 0
    refill: int = 0  # the coins that were added to a balance that had run out
    frozen: bool = False
    freezes: int = 0  # how many others the seat froze
    instant_win: bool = False
    abandoned: bool = False


@dataclass
class Tally:
    """One player's results, added up. Every coin that was paid counts."""

    deals: int = 0  # those that were played out
    net: int = 0
    refills: int = 0
    coins: int | None = None  # the latest balance
    places: Counter[int] = field(default_factory=Counter)
    chops: int = 0
    chopped: int = 0
    frozen: int = 0
    freezes: int = 0
    instant_wins: int = 0
    redeals: int = 0

    def add(self, result: SeatResult) -> None:
        if result.place:
            self.deals += 1
            self.places[result.place] += 1
        self.net += result.net
        self.refills += result.refill
        self.coins = result.coins
        self.chops += result.chops
        self.chopped += result.chopped
        self.frozen += result.frozen
        self.freezes += result.freezes
        self.instant_wins += result.instant_win
        self.redeals += result.abandoned


def results_of(entry: Entry) -> tuple[SeatResult, ...]:
    """By seat."""
    deal, happened = entry.deal, entry.events()
    plays = [event for event in happened if isinstance(event, events.Play)]
    chops = Counter(play.seat for play in plays if play.chops)
    chopped = Counter(plays[at - 1].seat for at, play in enumerate(plays) if play.chops)
    frozen = {event.seat for event in happened if isinstance(event, events.Frozen)}
    won_as_dealt = {event.seat for event in happened if isinstance(event, events.InstantWin)}
    places, net, coins = deal.places, deal.net, coins_of(deal)
    return tuple(
        SeatResult(
            seat=seat,
            player=player,
            place=places[seat] if deal.is_over else 0,
            net=net[seat],
            coins=coins[seat],
            chops=chops[seat],
            chopped=chopped[seat],
            refill=coins[seat] - entry.setup.coins[seat] - net[seat],
            frozen=seat in frozen,
            freezes=len(frozen) if places[seat] == 1 else 0,
            instant_win=seat in won_as_dealt,
            abandoned=entry.abandoned,
        )
        for seat, player in enumerate(line_up_of(entry))
    )


def noted_results(entry: Entry) -> list[SeatResult]:
    """The results that the deal's notes give for the abandoned deals before it."""
    results = []
    for note in entry.notes:
        found = _REDEAL_NOTE.fullmatch(f"{note.key} {note.text}")
        if found and int(found[1]) < entry.setup.rules.seats:
            seat, net, coins, chops, chopped = map(int, found.groups()[:5])
            player = Occupant(int(found[6] or 0), found[7] or "", found[8] or "")
            results.append(SeatResult(seat, player, 0, net, coins, chops, chopped, abandoned=True))
    return results


def redeal_notes(results: Iterable[SeatResult]) -> list[Note]:
    """The notes that `noted_results` reads. Each player who had a part in a chop gets one."""
    tallies: dict[tuple[int, Occupant], Tally] = {}
    for result in results:
        if result.chops or result.chopped:
            tallies.setdefault((result.seat, result.player), Tally()).add(result)
    notes = []
    for (seat, player), tally in tallies.items():
        who = player.bot or f"{player.person} {player.name}".strip()
        figures = f"{tally.net} {tally.coins} {tally.chops} {tally.chopped}"
        notes.append(Note(f"redeal-{seat}", f"{figures} {who}"))
    return notes


def renamed(notes: Iterable[Note], name_of: Callable[[Occupant], str]) -> list[Note]:
    """A deal's notes, with each person's name replaced. An empty name is left out."""
    kept, people = [], {}
    for note in notes:
        kind, _, seat = note.key.partition("-")
        redeal = _REDEAL_NOTE.fullmatch(f"{note.key} {note.text}")
        if kind == "person" and note.text.isdecimal():
            people[seat] = int(note.text)
        elif kind == "name":
            note = note._replace(text=name_of(Occupant(people.get(seat, 0), note.text)))
        elif redeal and redeal[7]:
            name = name_of(Occupant(int(redeal[6]), redeal[7]))
            note = note._replace(text=(note.text.removesuffix(redeal[7]) + name).strip())
        if note.text or kind != "name":
            kept.append(note)
    return kept


def deal_key(deal: Deal, seat: int) -> str:
    """The same for one seat's part in one deal, whichever record it is read from."""
    setup = setup_of(deal)
    moves = [str(move) for _, move in deal.history]
    facts = [str(setup.rules), setup.hands, setup.opener, moves, seat]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:24]
