"""Checks what a fact says against the cards, with the engine and none of the coach's code."""

from itertools import combinations

from tienlen import IllegalMove, Move
from tienlen.cards import ALL_CARDS, mask_of
from tienlen.core.combinations import beats, is_combination, is_priced
from tienlen.findings import FactKind
from tienlen.rules import rule_flags


def is_true(fact, deal, played, best):
    """A fact that only the playouts can bear out is checked for naming the right cards."""
    view, flags = deal.view(deal.turn), rule_flags(deal.rules)
    hand, cards, others = set(view.hand), set(fact.cards), set(fact.others)
    gone = {card for _, move in view.history for card in move.cards}
    unseen = [card for card in ALL_CARDS if card not in gone | hand]
    count = None if fact.seat is None else view.counts[fact.seat]
    in_round = [
        held
        for seat, held in enumerate(view.counts)
        if seat != view.seat and not (view.passed[seat] or view.places[seat])
    ]

    def answers(play):
        """The unseen plays of the same size that beat it. Long ones are too many to list."""
        masks = map(mask_of, combinations(unseen, len(play)) if len(play) <= 3 else ())
        return [m for m in masks if is_combination(m, flags) and beats(m, mask_of(play), flags)]

    def paid_for(move):
        events = deal.copy().apply(move)
        return next(e for e in events if e.type == "payment" and e.reason == "chop")

    match fact.kind:
        case FactKind.UNBEATABLE | FactKind.ONLY_A_BOMB:
            return cards <= hand and not answers(cards)
        case FactKind.HIGHER_ARE_GONE:
            return not answers(cards) and others <= gone and min(others) > max(cards)
        case FactKind.FEW_HIGHER:
            return sorted(answers(cards)) == [mask_of([card]) for card in sorted(others)]
        case FactKind.FEWER_HIGHER:
            return len(set(answers(others)) - set(answers(cards))) == fact.number or (
                "follow-suit" in view.rules
            )
        case FactKind.TOO_FEW_CARDS:
            takes_a_bomb = is_priced(mask_of(cards)) and not answers(cards)
            return in_round and max(in_round) < (8 if takes_a_bomb else len(cards))
        case FactKind.ALL_HAVE_PASSED:
            return not in_round
        case FactKind.TAKES_LEAD_BACK:
            follows = others <= hand - cards and beats(mask_of(others), mask_of(cards), flags)
            return cards == set(best.cards) and (follows or len(others) in (4, 6, 8))
        case FactKind.CARDS_LEFT | FactKind.ROOM_FOR_A_BOMB:
            return fact.seat != view.seat and count == fact.number
        case FactKind.CANNOT_ANSWER:
            return cards == set(best.cards) and (count < len(cards) or not answers(cards))
        case FactKind.HARDER_TO_PASS:
            return cards == set(best.cards) and len(answers(cards)) <= len(answers(others))
        case FactKind.HAS_NOT_PLAYED:
            return count == 13
        case FactKind.MUST_GET_IN | FactKind.LIABLE_IF_FROZEN:
            return len(hand) == 13 and not played.cards
        case FactKind.CHOP_EARNS | FactKind.CHOP_DECLINED:
            payment = paid_for(Move(fact.cards))
            return (payment.payer, payment.coins) == (fact.seat, fact.number)
        case FactKind.EARLY_TWO:
            return (fact.seat, Move(fact.cards)) in view.history and min(cards).rank == "2"
        case FactKind.PASSED_OFTEN:
            return count == fact.number and view.history.count((fact.seat, Move("pass"))) > 1
        case FactKind.TWOS_OUT:
            return others == {card for card in unseen if card.rank == "2"}
        case FactKind.SPLITS | FactKind.SPLITS_BOMB:
            return (
                cards == set(played.cards) and others <= hand and others & cards and others - cards
            )
        case FactKind.KEEP_FOR_LEAD | FactKind.PASS_AND_KEEP | FactKind.KEEP_BOMB:
            return cards <= set(played.cards) - set(best.cards)
        case FactKind.LEAD_FOR | FactKind.SHED_FIRST:
            return cards <= hand - set(best.cards) - others and is_play(cards)
        case FactKind.LEAD_TO_GO_OUT:
            return is_play(cards) and not cards & others and hand == {*cards, *others, *best.cards}
        case FactKind.CHOP_COSTS | FactKind.BEATEN_NOW:
            return cards == set(played.cards)
        case FactKind.LEFTOVERS_COST | FactKind.CHOPPED_LATER:
            return cards <= hand and fact.number > 0
        case FactKind.LIABLE_IF_FED:
            return len(cards) == count == 1 and max(hand) > max(cards)
    return cards <= set(best.cards)


def is_play(cards):
    try:
        return bool(Move(sorted(cards)).cards)
    except IllegalMove:
        return False
