"""Finds the move that a line means in a position, or says why there is none."""

from __future__ import annotations

from collections import Counter

from tienlen.cards import RANKS, Card, Cards, with_symbols
from tienlen.errors import IllegalMove
from tienlen.move import Move, move_mask
from tienlen.view import View, checked_move
from tienlen.wording import labels
from tienlen.wording.language import spoken, tr
from tienlen_cli.parsing import BadLine
from tienlen_cli.parsing.readings import Reading, readings


def read_move(line: str, view: View) -> Move:
    """Where suits are left out, takes the lowest that make the play legal."""
    found = readings(line, spoken() == "fr")
    legal = sorted(view.legal_moves(), key=move_mask)
    meant = {next((move for move in legal if _fits(move, way)), None) for way in found}
    moves = sorted(filter(None, meant), key=move_mask)
    if len(moves) > 1:
        first, second = map(labels.move_name, moves[:2])
        message = tr(
            "that could be {first} or {second}: give each suit", first=first, second=second
        )
        raise BadLine("ambiguous", message)
    if moves:
        return moves[0]
    # The engine gives the reason, from the best cards that the line could mean.
    cards = _from_hand(found[0], view.hand, highest=view.table is not None)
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
        cards = _from_hand(readings(line, spoken() == "fr")[0], view.hand, highest=False)
    except (IllegalMove, BadLine):
        return ()
    return tuple(card for card in view.hand if card in cards)


def nearest_play(line: str, view: View) -> Move | None:
    """The legal play that is most like a refused line."""
    try:
        wanted = readings(line, spoken() == "fr")[0].cards
    except IllegalMove:
        return None
    ranks = Counter(RANKS[card.rank] for card in wanted)
    named = {RANKS[card.rank] + card.suit for card in wanted}

    def distance(move: Move) -> tuple[int, ...]:
        own = Counter(card.rank for card in move.cards)
        apart = abs(RANKS.index(move.cards[-1].rank) - wanted[-1].rank)
        differing = (own - ranks).total() + (ranks - own).total()
        return differing, -len(named.intersection(move.cards)), apart, move_mask(move)

    return min((move for move in view.legal_moves() if move.cards), key=distance, default=None)


def _fits(move: Move, reading: Reading) -> bool:
    cards = move.cards
    named = [RANKS[card.rank] + card.suit for card in reading.cards if card.suit]
    return (
        [card.rank for card in cards] == [RANKS[card.rank] for card in reading.cards]
        and len(set(named).intersection(cards)) == len(named)
        and reading.kind in (None, move.kind)
    )


def _from_hand(reading: Reading, hand: Cards, highest: bool) -> list[Card]:
    cards = [Card(RANKS[card.rank] + card.suit) for card in reading.cards if card.suit]
    for wanted in reading.cards:
        if wanted.suit:
            continue
        rank = RANKS[wanted.rank]
        held = tuple(card for card in hand if card.rank == rank)
        free = [card for card in held if card not in cards]
        if not held:
            raise BadLine("card_not_held", tr("you hold no {rank}", rank=rank))
        if not free:
            message = tr("of that rank you hold only {cards}", cards=with_symbols(held))
            raise BadLine("card_not_held", message)
        cards.append(free[-1] if highest else free[0])
    return cards
