"""A position as someone remembers it: their hand and the others' counts, but not the moves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tienlen.cards import Cards, cards_of, mask_of, with_symbols
from tienlen.core.bits import DECK, HAND_SIZE, TWOS, lowest
from tienlen.core.combinations import is_combination, strands_twos
from tienlen.core.instant_wins import NO_INSTANT_WIN, instant_win
from tienlen.core.state import ENDS_AT_FIRST_OUT, NO_LAST_TWO
from tienlen.deal_setup import starting_coins
from tienlen.errors import CodedError
from tienlen.move import move_of
from tienlen.rules import Rules, rule_flags
from tienlen.view import View
from tienlen.wording.language import tr, trn

_BEYOND_THE_DECK = 64  # the first bit that stands for a played card which nobody remembers


class ImpossiblePosition(CodedError, ValueError):
    def __init__(self, message: str) -> None:
        super().__init__("impossible_position", message)


@dataclass(frozen=True, kw_only=True)
class RememberedView(View):
    """It is seat 0's, and has no history. `gone` includes the play to beat."""

    gone: Cards

    def _played(self) -> list[int]:
        """The right number for each seat. It is not known who played which, but for the table."""
        table = mask_of(self.table.cards) if self.table else 0
        unremembered = sum(HAND_SIZE - count for count in self.counts) - len(self.gone)
        rest = mask_of(self.gone) ^ table | (1 << unremembered) - 1 << _BEYOND_THE_DECK
        played = []
        for seat, count in enumerate(self.counts):
            own = table if seat == self.owner else 0
            share = lowest(rest, HAND_SIZE - count - own.bit_count())
            played.append(own | share)
            rest ^= share
        return played


def remembered_view(
    rules: Rules,
    hand: Cards,
    counts: Sequence[int],
    beat: Cards = (),
    by: int | None = None,
    passed: Sequence[int] = (),
    gone: Cards = (),
) -> RememberedView:
    """`counts` are the other seats', which are numbered from 1. Raises `ImpossiblePosition`."""
    every_count = (len(hand), *counts)
    _check_counts(rules, every_count)
    is_anyone_out = 0 in counts
    frozen = tuple(is_anyone_out and count == HAND_SIZE for count in every_count)
    in_play = [
        seat for seat, count in enumerate(every_count) if seat and count and not frozen[seat]
    ]
    if frozen[0]:
        raise ImpossiblePosition(tr("you hold 13 cards and someone is out, so you are frozen"))
    if not in_play or (is_anyone_out and rule_flags(rules) & ENDS_AT_FIRST_OUT):
        raise ImpossiblePosition(tr("with those counts, the deal is already over"))
    if not beat and (by is not None or passed):
        raise ImpossiblePosition(
            tr("on a lead, nobody has played or passed: name the play to beat")
        )
    if len(hand) == HAND_SIZE:
        _check_whole_hand(rules, hand, counts, is_lead=not beat)
    owner = (in_play[-1] if by is None else by) if beat else None
    if owner is not None:
        _check_round(rules, every_count, beat, owner, passed, in_play)
    known = _checked_cards(rules, hand, every_count, mask_of(beat) | mask_of(gone))
    out = [seat for seat, count in enumerate(every_count) if not count]
    seats = range(rules.seats)
    return RememberedView(
        seat=0,
        hand=cards_of(mask_of(hand)),
        rules=rules,
        number=1,
        opener=0,
        lowest_opens=False,
        history=(),
        turn=0,
        table=move_of(mask_of(beat)) if beat else None,
        owner=owner,
        chain=0,
        counts=every_count,
        passed=tuple(s in in_play and (s in passed or s > (owner or rules.seats)) for s in seats),
        frozen=frozen,
        places=tuple(out.index(s) + 1 if s in out else rules.seats * frozen[s] for s in seats),
        net=(0,) * rules.seats,
        coins=starting_coins(rules),
        gone=cards_of(known),
    )


def _check_counts(rules: Rules, counts: Sequence[int]) -> None:
    if len(counts) != rules.seats:
        message = trn(
            "these rules have {count} other seat: give its count",
            "these rules have {count} other seats: give a count for each",
            rules.seats - 1,
        )
        raise ImpossiblePosition(message)
    if not 1 <= counts[0] <= HAND_SIZE:
        raise ImpossiblePosition(tr("your hand must have from 1 to 13 cards"))
    if not all(0 <= count <= HAND_SIZE for count in counts):
        raise ImpossiblePosition(tr("a seat holds from 0 to 13 cards"))


def _check_whole_hand(rules: Rules, hand: Cards, counts: Sequence[int], is_lead: bool) -> None:
    if instant_win(mask_of(hand), rule_flags(rules), 0) != NO_INSTANT_WIN:
        raise ImpossiblePosition(
            tr("that hand wins as dealt; if you played on, add no-instant-wins")
        )
    if is_lead and min(counts) < HAND_SIZE:
        raise ImpossiblePosition(
            tr("you hold 13 cards, so you have won no round: name the play to beat")
        )


def _check_round(
    rules: Rules,
    counts: Sequence[int],
    beat: Cards,
    owner: int,
    passed: Sequence[int],
    in_play: Sequence[int],
) -> None:
    if not is_combination(mask_of(beat), rule_flags(rules)):
        raise ImpossiblePosition(
            tr("{cards} is not a play under these rules", cards=with_symbols(beat))
        )
    if not all(seat in range(1, len(counts)) for seat in (owner, *passed)):
        message = tr("the other seats are numbered from 1 to {last}", last=len(counts) - 1)
        raise ImpossiblePosition(message)
    if counts[owner] + len(beat) > HAND_SIZE:
        facts = {"seat": owner, "held": counts[owner], "cards": with_symbols(beat)}
        message = tr("seat {seat} holds {held} cards, so it cannot have played {cards}", **facts)
        raise ImpossiblePosition(message)
    if rule_flags(rules) & NO_LAST_TWO and not counts[owner] and mask_of(beat) & TWOS:
        raise ImpossiblePosition(
            tr("nobody may go out on {cards} under no-last-two", cards=with_symbols(beat))
        )
    for seat in passed:
        if seat == owner:
            raise ImpossiblePosition(
                tr("seat {seat} made the play, so it has not passed", seat=seat)
            )
        if seat not in in_play:
            raise ImpossiblePosition(
                tr("seat {seat} is out of the deal, so it cannot pass", seat=seat)
            )


def _checked_cards(rules: Rules, hand: Cards, counts: Sequence[int], gone: int) -> int:
    own, played = mask_of(hand), sum(HAND_SIZE - count for count in counts)
    if twice := own & gone:
        cards = with_symbols(cards_of(twice))
        raise ImpossiblePosition(tr("{cards} cannot be both in your hand and played", cards=cards))
    if gone.bit_count() > played:
        facts = {"named": gone.bit_count(), "played": played}
        message = tr(
            "you name {named} cards as played, but the counts leave only {played}", **facts
        )
        raise ImpossiblePosition(message)
    others = (DECK & ~own & ~gone & ~TWOS).bit_count()
    is_stranded = strands_twos(own, 0) or others < sum(map(bool, counts[1:]))
    if rule_flags(rules) & NO_LAST_TWO and is_stranded:
        raise ImpossiblePosition(tr("under these rules, nobody can be left with nothing but 2s"))
    return gone
