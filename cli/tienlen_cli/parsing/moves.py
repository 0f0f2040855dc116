"""Finds the move that a line means in a position, or says why there is none."""

from __future__ import annotations

from collections import Counter
from itertools import groupby, permutations

from tienlen.cards import RANKS, Card, Cards, cards_of, with_symbols
from tienlen.core.combinations import may_follow
from tienlen.core.state import NO_LAST_TWO
from tienlen.errors import IllegalMove
from tienlen.move import Move, list_moves, move_mask
from tienlen.view import View, checked_move, situation
from tienlen.wording import labels
from tienlen.wording.language import tr
from tienlen_cli.parsing import BadLine
from tienlen_cli.parsing.grammar import Reading, readings


def read_move(line: str, view: View) -> Move:
    """Where suits are left out, takes the lowest that make the play legal."""
    found = readings(line)
    plays = sorted((move for move in view.legal_moves() if move.cards), key=move_mask)
    moves = sorted({move for way in found for move in _meant(way, plays)}, key=move_mask)
    if len(moves) > 1:
        first, second = map(labels.move_name, moves[:2])
        message = tr(
            "that could be {first} or {second}: name each card", first=first, second=second
        )
        raise BadLine("ambiguous", message)
    if moves:
        return moves[0]
    if not found[0].cards:
        raise BadLine("misnamed", tr("you have no such play now"))
    # The engine gives the reason, from the best cards that the line could mean.
    cards = _best_attempt(found[0], view, highest=view.table is not None)
    move = checked_move(view, cards)
    message = tr("{cards} is not the combination that you named", cards=labels.move_name(move))
    raise BadLine("misnamed", message)


def pointed_at(line: str, view: View) -> Cards:
    """The cards of the hand that a line, perhaps half typed, names so far."""
    try:
        return read_move(line, view).cards
    except (IllegalMove, BadLine):
        pass
    try:
        cards = _best_attempt(readings(line)[0], view, highest=False)
    except (IllegalMove, BadLine):
        return ()
    return tuple(card for card in view.hand if card in cards)


def nearest_play(line: str, view: View) -> Move | None:
    """The legal play that is most like a refused line."""
    try:
        wanted = readings(line)[0].cards
    except IllegalMove:
        return None
    ranks = Counter(card.rank for card in wanted)
    named = {card.rank + suit for card in wanted for suit in card.suits}

    def distance(move: Move) -> tuple[int, ...]:
        own = Counter(card.rank for card in move.cards)
        apart = abs(RANKS.index(move.cards[-1].rank) - RANKS.index(wanted[-1].rank))
        differing = (own - ranks).total() + (ranks - own).total()
        return differing, -len(named.intersection(move.cards)), apart, move_mask(move)

    plays = [move for move in view.legal_moves() if move.cards and wanted]
    return min(plays, key=distance, default=None)


def _meant(reading: Reading, plays: list[Move]) -> list[Move]:
    """The first play that fits, for each list of ranks that does."""
    fitting = [move for move in reversed(plays) if _fits(move, reading)]
    return list({tuple(card.rank for card in move.cards): move for move in fitting}.values())


def _fits(move: Move, reading: Reading) -> bool:
    if reading.kind not in (None, move.kind) or reading.size not in (None, len(move.cards)):
        return False
    if reading.cards and [card.rank for card in move.cards] != [w.rank for w in reading.cards]:
        return False
    for rank, group in groupby(reading.cards, key=lambda wanted: wanted.rank):
        allowed = [wanted.suits for wanted in group]
        orders = permutations(card.suit for card in move.cards if card.rank == rank)
        if not any(all(map(str.__contains__, allowed, suits)) for suits in orders):
            return False
    return True


def _best_attempt(reading: Reading, view: View, highest: bool) -> list[Card]:
    """Cards that make a combination if any do, and follow the table's suits if any can."""
    hand, table, _, _, flags = situation(view)
    leads = list_moves(hand, 0, 0, False, flags & ~NO_LAST_TWO)
    fitting = [move_mask(move) for move in leads if reading.cards and _fits(move, reading)]
    fitting = [cards for cards in fitting if not cards & ~may_follow(table, flags)] or fitting
    if fitting:
        return list(cards_of(max(fitting) if highest else min(fitting)))
    return _from_hand(reading, view.hand, highest)


def _from_hand(reading: Reading, hand: Cards, highest: bool) -> list[Card]:
    cards: list[Card] = []
    for rank, suits in sorted(reading.cards, key=lambda wanted: len(wanted.suits)):
        named = [Card(rank + suit) for suit in suits if rank + suit not in cards]
        held = tuple(card for card in hand if card.rank == rank)
        if len(suits) == 1:
            cards.append(Card(rank + suits))
        elif free := [card for card in named if card in held]:
            cards.append(free[-1] if highest else free[0])
        elif not held:
            raise BadLine("card_not_held", tr("you hold no {rank}", rank=rank))
        else:
            message = tr("of that rank you hold only {cards}", cards=with_symbols(held))
            raise BadLine("card_not_held", message)
    return cards
