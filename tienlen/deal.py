"""One deal, from the hands to the last payment."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

from tienlen import event_builder, referee, unknown_hands
from tienlen.arguments import whole_number, wrong_type
from tienlen.cards import Cards, cards_of
from tienlen.core import state, turns
from tienlen.core.bits import DECK
from tienlen.core.state import HAND, NOBODY, PASSED, REQUIRED, RULES, TABLE, TURN
from tienlen.deal_setup import Setup, starting_coins
from tienlen.errors import IllegalMove
from tienlen.events import GameEvent
from tienlen.move import Move, MoveLike, list_moves, move_mask, move_of
from tienlen.notation import format_cards, parse_cards
from tienlen.rules import STANDARD, Rules, RulesLike, rules_row
from tienlen.shuffle import deal_hands
from tienlen.view import History, View


class Deal:
    """A deal with all its cards. Give a bot `deal.view(seat)`, never the deal."""

    __slots__ = ("_history", "_opener", "_setup", "_state")

    def __init__(
        self,
        hands: Sequence[str | Iterable[str]],
        opener: int | None = None,
        rules: RulesLike = STANDARD,
    ) -> None:
        """With no `opener`, the holder of the lowest card opens and must play it."""
        if isinstance(hands, str | bytes) or not isinstance(hands, Iterable):
            raise wrong_type(hands, "hands is a list with one hand for each seat")
        self._open(_first_setup(Rules(rules), tuple(map(parse_cards, hands)), opener, 1))

    @classmethod
    def from_seed(
        cls,
        seed: str | int,
        number: int = 1,
        *,
        opener: int | None = None,
        rules: RulesLike = STANDARD,
    ) -> Deal:
        """The same hands on every machine and in every release. Deals are numbered from 1."""
        rules, number = Rules(rules), whole_number(number, "a deal's number")
        hands = deal_hands(seed, number, (0,) * rules.seats)
        return start_deal(_first_setup(rules, hands, opener, number))

    def _open(self, setup: Setup) -> None:
        self._setup = setup
        self._history: list[tuple[int, Move]] = []
        self._state = [0] * state.STATE_SIZE
        self._state[: state.RULES_SIZE] = rules_row(setup.rules)
        self._state[HAND : HAND + len(setup.hands)] = setup.hands
        for seat in setup.unknown:
            self._state[HAND + seat] = unknown_hands.marked(setup.hands[seat])
        opener = NOBODY if setup.opener is None else setup.opener
        self._opener = turns.open_deal(self._state, opener)
        for seat in setup.unknown:
            self._state[state.UNKNOWN] |= 1 << seat

    @property
    def rules(self) -> Rules:
        return self._setup.rules

    @property
    def is_over(self) -> bool:
        return self._state[TURN] == NOBODY

    @property
    def turn(self) -> int | None:
        """The seat to move; None once the deal is over."""
        return _seat(self._state[TURN])

    @property
    def hands(self) -> tuple[Cards, ...]:
        """The cards that each seat holds now. Of an unknown hand, those that were seen."""
        return event_builder.hands(self._setup, self._state)

    @property
    def history(self) -> History:
        """The moves so far, as `(seat, move)`."""
        return tuple(self._history)

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place, or 0 while it has none."""
        return self._by_seat(state.PLACE)

    @property
    def net(self) -> tuple[int, ...]:
        """The coins that each seat has won or lost in this deal so far."""
        return self._by_seat(state.NET)

    def legal_moves(self) -> list[Move]:
        """Every legal choice of cards, then the pass where it is allowed."""
        s = self._state
        seat = s[TURN]
        if seat == NOBODY:
            return []
        has_passed = s[PASSED] >> seat & 1 == 1
        return list_moves(s[HAND + seat] & DECK, s[TABLE], s[REQUIRED], has_passed, s[RULES])

    def apply(self, move: MoveLike, *, seat: int | None = None) -> list[GameEvent]:
        """Makes a move and returns what it caused. With `seat`, checks that it is their turn."""
        s = self._state
        if seat is not None:
            referee.check_turn(seat, self.turn, self.rules.seats)
        seat = s[TURN]
        if seat == NOBODY:
            raise IllegalMove("deal_over")
        cards = move_mask(move)
        has_passed = s[PASSED] >> seat & 1 == 1
        setup, hand = self._setup, s[HAND + seat]
        if cards & ~hand and seat in setup.unknown:
            setup = unknown_hands.with_cards_seen(setup, s, seat, cards)
            hand = unknown_hands.marked(setup.hands[seat]) & ~s[state.PLAYED + seat]
        referee.check_move(cards, hand, s[TABLE], s[REQUIRED], has_passed, s[RULES])
        self._setup, s[HAND + seat] = setup, hand
        is_answer = s[TABLE] != 0
        turns.advance(s, cards)
        self._history.append((seat, move_of(cards)))
        return event_builder.move_events(setup, s, seat, cards, is_answer)

    def view(self, seat: int | None) -> View:
        """What a seat may know. A spectator is None."""
        s, setup = self._state, self._setup
        seats = len(setup.hands)
        if seat is not None and not 0 <= (seat := whole_number(seat, "a seat")) < seats:
            raise ValueError(f"there is no seat {seat}: the seats are 0 to {seats - 1}")
        return View(
            seat=seat,
            hand=() if seat is None else cards_of(s[HAND + seat] & DECK),
            rules=setup.rules,
            number=setup.number,
            opener=self._opener,
            lowest_opens=setup.opener is None,
            history=tuple(self._history),
            turn=self.turn,
            table=move_of(s[TABLE]) if s[TABLE] else None,
            owner=_seat(s[state.OWNER]),
            chain=s[state.CHAIN],
            counts=tuple([state.cards_left(s, at) for at in range(seats)]),
            passed=_flags(s[PASSED], seats),
            frozen=_flags(s[state.FROZEN], seats),
            places=self.places,
            net=self.net,
            coins=event_builder.balances(setup, s),
        )

    def copy(self) -> Deal:
        twin = object.__new__(Deal)
        twin._setup, twin._opener = self._setup, self._opener
        twin._state, twin._history = self._state.copy(), self._history.copy()
        return twin

    __copy__ = copy

    def __repr__(self) -> str:
        setup = self._setup
        hands = [
            f"{format_cards(hand)} ?".strip() if seat in setup.unknown else format_cards(hand)
            for seat, hand in enumerate(setup.hands)
        ]
        start = f"Deal({hands!r}, opener={setup.opener}, rules={str(setup.rules)!r})"
        moves = len(self._history)
        return f"<{start} after {moves} move{'s' * (moves > 1)}>" if moves else start

    def _by_seat(self, field: int) -> tuple[int, ...]:
        return event_builder.by_seat(self._setup, self._state, field)


def start_deal(setup: Setup, moves: Iterable[MoveLike] = ()) -> Deal:
    """A deal is its set-up and its moves."""
    deal = object.__new__(Deal)
    deal._open(setup)
    for move in moves:
        deal.apply(move)
    return deal


def setup_of(deal: Deal) -> Setup:
    return deal._setup


def state_seen_by_mover(deal: Deal) -> state.State:
    """What the view of the seat to move holds, in the engine's layout. The rest is zero."""
    s = deal._state
    seen = s[: state.PUBLIC_SIZE] + [0] * (state.STATE_SIZE - state.PUBLIC_SIZE)
    seen[HAND + s[TURN]] = s[HAND + s[TURN]] & DECK
    return seen


def coins_of(deal: Deal) -> tuple[int, ...]:
    """Each seat's balance now, refills included once the deal is over."""
    return event_builder.balances(deal._setup, deal._state)


def has_unknown_leftovers(deal: Deal) -> bool:
    """Whether a finished deal's coins leave out leftovers, because nobody saw the cards."""
    setup, s = deal._setup, deal._state
    return bool(setup.unknown and unknown_hands.seats_with_unknown_leftovers(setup, s))


def filled(deal: Deal, seed: str) -> Deal:
    """The same position, with the unseen cards of its unknown hands dealt from a seed."""
    setup = unknown_hands.filled_setup(deal._setup, deal._state, seed)
    return start_deal(setup, (move for _, move in deal._history))


def rewound(deal: Deal, moves: int) -> Deal:
    """A new deal, as this one stood after its first `moves` moves."""
    return start_deal(deal._setup, (move for _, move in deal._history[:moves]))


def events_of(deal: Deal) -> list[GameEvent]:
    """Every event of the deal so far, from the dealing on, with all hands shown."""
    again = start_deal(deal._setup)
    events = event_builder.opening_events(again._setup, again._opener, again._state)
    for _, move in deal._history:
        events += again.apply(move)
    return events


def _first_setup(rules: Rules, hands: tuple[int, ...], opener: int | None, number: int) -> Setup:
    opener = None if opener is None else whole_number(opener, "the opener")
    return Setup(rules, hands, opener, starting_coins(rules), number)


@cache
def _flags(seats: int, count: int) -> tuple[bool, ...]:
    return tuple(seats >> seat & 1 == 1 for seat in range(count))


def _seat(number: int) -> int | None:
    return None if number == NOBODY else number
