"""The commentary of a replay, in which seats go by their numbers and every hand is shown."""

from __future__ import annotations

from tienlen.cards import with_symbols
from tienlen.core.combinations import is_chop
from tienlen.deal import Deal
from tienlen.move import Kind, Move, move_mask
from tienlen.script import Discrepancy
from tienlen.view import View, knows_hand
from tienlen.wording import labels
from tienlen.wording.language import tr, trn


def seat_name(seat: int | None) -> str:
    return tr("seat {seat}", seat=seat)


def hands(deal: Deal) -> list[str]:
    """Each seat's cards, with a question mark for each one that nobody saw."""
    held = zip(deal.hands, deal.view(None).counts, strict=True)
    return [(with_symbols(hand) + " ?" * (count - len(hand))).lstrip() for hand, count in held]


def why_legal(view: View, move: Move) -> str:
    """What made a move possible in the position that `view` shows. The engine has allowed it."""
    has_passed = view.seat is not None and view.passed[view.seat]
    late_rule = "bombs-anytime" if "bombs-anytime" in view.rules else "four-pairs-anytime"
    if move.kind == Kind.PASS and not knows_hand(view):
        return ""
    if move.kind == Kind.PASS:
        plays = len(view.legal_moves()) - 1
        had = trn("had {count} play", "had {count} plays", plays) if plays else tr("had no play")
        if has_passed and late_rule == "bombs-anytime":
            return tr("asked again in case of a bomb; {had}", had=had)
        return tr("asked again in case of four pairs; {had}", had=had) if has_passed else had
    kind = labels.kind_name(move)
    if view.table is None:
        return tr("{kind}, led", kind=kind)
    if is_chop(move_mask(move), move_mask(view.table)):
        why = tr("{kind}, chops {table}", kind=kind, table=labels.move_name(view.table))
        return tr("{why} after passing ({rule})", why=why, rule=late_rule) if has_passed else why
    top, beaten = move.cards[-1], view.table.cards[-1]
    cards = {"top": with_symbols([top]), "beaten": with_symbols([beaten])}
    if top.rank == beaten.rank:
        return tr("{kind}, {top} beats {beaten} by suit", kind=kind, **cards)
    return tr("{kind}, {top} beats {beaten}", kind=kind, **cards)


def why_opens(view: View) -> str:
    """`view` is that of the seat that opens."""
    if not view.lowest_opens:
        return tr("Seat {seat} opens, with anything.", seat=view.seat)
    return tr(
        "Seat {seat} opens, and must play {card}, the lowest card dealt.",
        seat=view.seat,
        card=with_symbols(view.hand[:1]),
    )


def why_leads(leader: int, owner: int) -> str:
    """`owner` made the last play of the round before."""
    if owner == leader:
        return tr("Seat {seat} leads: the others passed.", seat=leader)
    return tr("Seat {seat} leads: next after seat {owner}, who went out.", seat=leader, owner=owner)


def what_is_asked(view: View) -> str:
    """The task of the seat whose turn it is."""
    if view.table is None:
        return tr("Seat {seat} is to lead.", seat=view.seat)
    task = tr(
        "Seat {seat} is to beat seat {owner}'s {table}.",
        seat=view.seat,
        owner=view.owner,
        table=labels.move_name(view.table),
    )
    passed = ", ".join(str(seat) for seat, has_passed in enumerate(view.passed) if has_passed)
    return task + " " + tr("Passed: {seats}.", seats=passed) if passed else task


def discrepancy(found: Discrepancy) -> str:
    recorded, computed = (" ".join(map(str, row)) for row in (found.recorded, found.computed))
    figures = {"deal": found.deal, "recorded": recorded, "computed": computed}
    if found.figure == "net":
        return tr(
            "deal {deal} is recorded as paying {recorded}, but its moves pay {computed}", **figures
        )
    return tr(
        "deal {deal} starts with coins {recorded}, but the deal before it left {computed}",
        **figures,
    )


def weighing(bot: str, unit: str, moves: list[Move], played: Move) -> str:
    """The heading of a bot's candidates. `moves` has its choice first."""
    weighed = trn(
        "{bot} weighed {count} move ({unit})",
        "{bot} weighed {count} moves ({unit})",
        len(moves),
        bot=bot,
        unit=unit,
    )
    if moves[0] == played:
        return tr("{weighed}:", weighed=weighed)
    choice = labels.move_name(moves[0])
    return tr("{weighed}, and would have chosen {move}:", weighed=weighed, move=choice)
