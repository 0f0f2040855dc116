"""A match: deals one after another, with the coins and the opening carried over."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from tienlen.core.bits import HAND_SIZE
from tienlen.core.scoring import refilled
from tienlen.deal import Deal, coins_of, events_of, filled, rewound, setup_of, start_deal
from tienlen.deal_setup import Setup, starting_coins
from tienlen.events import GameEvent, Redeal
from tienlen.rules import Rules, rules_row
from tienlen.shuffle import MAX_NUMBER, deal_hands, normal_seed, random_seed
from tienlen.wording.language import tr

HUMAN = "human"
UNDO_NOTE = "undo"  # the key of the note that marks a deal in which a move was taken back
NET_NOTE = "net"  # the key of the note that states what a finished deal paid
SUBJECT_NOTE = "subject"  # the key of the note that names the seat that a lone deal was kept for
REMATCH_NOTE = "rematch"  # the key of the note that marks a deal at which the coins start afresh
FILLED_NOTE = "filled"  # the key of the note that names the unknown hands that a seed completed

Seats = tuple[str, ...]  # who plays each seat: HUMAN or a bot's name


class Note(NamedTuple):
    """A fact that changes no play, such as `name-0 Lan`."""

    key: str
    text: str = ""
    at: int = 0  # how many of the deal's moves came before it


@dataclass
class Entry:
    """One deal of a match, and what its record says beside the moves."""

    deal: Deal
    seatings: dict[int, Seats] = field(default_factory=dict)  # by the moves made before each
    notes: list[Note] = field(default_factory=list)
    abandoned: bool = False
    recorded_net: tuple[int, ...] | None = None  # from the `note net` of a finished deal

    @property
    def setup(self) -> Setup:
        return setup_of(self.deal)

    @property
    def paid_net(self) -> tuple[int, ...]:
        """What the deal really paid: the record's figures if it gives them, else the engine's."""
        return self.recorded_net or self.deal.net

    @property
    def paid_coins(self) -> tuple[int, ...]:
        """The balances that follow from `paid_net`."""
        if self.recorded_net is None:
            return coins_of(self.deal)
        row, seats = rules_row(self.setup.rules), zip(self.setup.coins, self.paid_net, strict=True)
        return tuple(refilled(row, coins + net) for coins, net in seats)

    def seats_at(self, moves: int) -> Seats | None:
        """Who was playing after that many moves, if the record says."""
        earlier = [at for at in self.seatings if at <= moves]
        return self.seatings[max(earlier)] if earlier else None

    def events(self) -> list[GameEvent]:
        return events_of(self.deal) + ([Redeal()] if self.abandoned else [])


class MatchLog:
    """The deals of a match, behind the public `tienlen.Match`.

    Moves go to `match.deal`. Only the last entry is needed to play on.
    """

    def __init__(self, seed: str | int | None, rules: Rules, seats: Seats | None = None) -> None:
        self.seed = None if seed is None else normal_seed(seed)
        self.rules = rules
        self.seats = seats
        self.notes: list[Note] = []  # those of the whole match
        self.entries: list[Entry] = []

    @property
    def entry(self) -> Entry:
        return self.entries[-1]

    @property
    def deal(self) -> Deal:
        return self.entries[-1].deal

    @property
    def players(self) -> Seats:
        """Who plays each seat: people, unless the match says otherwise."""
        return self.seats or (HUMAN,) * self.rules.seats

    @property
    def in_mid_deal(self) -> bool:
        return bool(self.entries) and not (self.deal.is_over or self.entry.abandoned)

    def following(self) -> tuple[int, int | None, tuple[int, ...]]:
        """The number, the opener and the coins of the next deal."""
        if not self.entries:
            return 1, None, starting_coins(self.rules)
        deal, setup = self.deal, self.entry.setup
        opener = deal.places.index(1) if deal.is_over else setup.opener
        return following_number(setup.number), opener, carried_over(coins_of(deal))

    def start(self, setup: Setup) -> list[GameEvent]:
        if self.in_mid_deal:
            raise ValueError("the deal is not over: finish it or redeal")
        self.entries.append(Entry(start_deal(setup), {0: self.seats} if self.seats else {}))
        return events_of(self.deal)

    def next_deal(self) -> list[GameEvent]:
        """Deals from the seed, after drawing one if the match has none."""
        if self.seed is None:
            self.seed = random_seed()
        number, opener, coins = self.following()
        hands = deal_hands(self.seed, number, (0,) * self.rules.seats)
        return self.start(Setup(self.rules, hands, opener, coins, number))

    def abandon(self) -> list[GameEvent]:
        """Gives up the deal, if one is in progress."""
        if not self.in_mid_deal:
            return []
        self.entry.abandoned = True
        return [Redeal()]

    def redeal(self) -> list[GameEvent]:
        return self.abandon() + self.next_deal()

    def fill_unknown_hands(self) -> None:
        """Deals the unseen cards of the deal in progress from the seed, so that it can be played.

        Raises `ValueError` if there are such cards and no seed.
        """
        if not self.in_mid_deal or not self.entry.setup.unknown:
            return
        setup = self.entry.setup
        seats = [seat for seat in setup.unknown if setup.hands[seat].bit_count() < HAND_SIZE]
        if seats and self.seed is None:
            raise ValueError(
                tr(
                    "hand {seat} of deal {number} is unknown, so nobody can play it: give a"
                    " seed to deal the cards that were not seen",
                    seat=seats[0],
                    number=setup.number,
                )
            )
        self.entry.deal = filled(self.deal, self.seed or "")
        if seats:
            self.entry.notes.insert(0, Note(FILLED_NOTE, " ".join(map(str, seats))))

    def reseat(self, seats: Seats) -> None:
        """Changes who plays, from the next move on."""
        self.seats = seats
        if self.in_mid_deal:
            self.entry.seatings[len(self.deal.history)] = seats

    def note(self, key: str, text: str = "") -> None:
        self.entry.notes.append(Note(key, text, len(self.deal.history)))

    def rewind(self, moves: int) -> None:
        """Takes the current deal back to just after its first `moves` moves. Notes are kept."""
        entry = self.entry
        entry.deal = rewound(entry.deal, moves)
        entry.seatings = {at: seats for at, seats in entry.seatings.items() if at <= moves}
        entry.notes = [note._replace(at=min(note.at, moves)) for note in entry.notes]
        entry.abandoned, entry.recorded_net = False, None
        if self.seats:
            self.reseat(self.seats)


def following_number(number: int) -> int:
    """Numbers start again where a record could not hold them."""
    return number % MAX_NUMBER + 1


def carried_over(coins: tuple[int, ...]) -> tuple[int, ...]:
    """The balances for the next deal, kept within what a record can hold."""
    return tuple(max(-MAX_NUMBER, min(balance, MAX_NUMBER)) for balance in coins)
