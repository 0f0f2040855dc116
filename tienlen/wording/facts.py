"""The sentences that a reason is made of, as a good player would say them across the table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby

from tienlen.cards import SUITS, Cards, with_symbols
from tienlen.findings import Fact, FactKind
from tienlen.move import Move
from tienlen.wording.labels import kind_name
from tienlen.wording.language import tr, tr_noop, trn
from tienlen.wording.numbers import amount

# A move with no cards reads "a pass".
_SENTENCES = {
    FactKind.UNBEATABLE: tr_noop("nothing that is still out can beat {cards}"),
    FactKind.HIGHER_ARE_GONE: tr_noop("with {listed} gone, nothing can beat {cards}"),
    FactKind.ONLY_A_BOMB: tr_noop("only a bomb can beat {cards}"),
    FactKind.TOO_FEW_CARDS: tr_noop("nobody left in this round has enough cards to beat {cards}"),
    FactKind.ALL_HAVE_PASSED: tr_noop("everyone else is out of this round"),
    FactKind.FEW_HIGHER: tr_noop("only {alternatives} can still beat {cards}"),
    FactKind.CANNOT_ANSWER: tr_noop("{name} cannot beat {cards}, but may go out after {others}"),
    FactKind.HARDER_TO_PASS: tr_noop("{others} is too easy to get past: make {name} beat {cards}"),
    FactKind.HOLDS_UP: tr_noop(
        "{others} lets {name} go out in this round more easily than {cards} does"
    ),
    FactKind.HAS_NOT_PLAYED: tr_noop("{name} has not played a card yet"),
    FactKind.MAY_FREEZE: tr_noop(
        "with {cards} you have a better chance to go out first and freeze whoever has not played"
    ),
    FactKind.MUST_GET_IN: tr_noop(
        "you have not played a card, so you are frozen if anyone goes out: get in with {cards}"
    ),
    FactKind.CHOP_EARNS: tr_noop("{cards} chops {others}, and {name} pays you {coins}"),
    FactKind.CHOP_DECLINED: tr_noop(
        "not chopping {others} gives up {coins} coins, and is still better"
    ),
    FactKind.CHOP_COSTS: tr_noop("if {cards} is chopped, you pay {coins}"),
    FactKind.CHOPPED_LATER: tr_noop(
        "after {others}, you are more likely to have {cards} chopped, which costs {coins} or more"
    ),
    FactKind.EARLY_TWO: tr_noop("{name} spent {cards} early, and may have a bomb behind it"),
    FactKind.PASSED_OFTEN: tr_noop(
        "{name} has kept passing and still holds {number} cards, perhaps to save a bomb"
    ),
    FactKind.ROOM_FOR_A_BOMB: tr_noop(
        "{name} still has {number} cards, and the cards that are out could make a bomb"
    ),
    FactKind.LEFTOVERS_COST: tr_noop(
        "if the deal ends with {cards} in your hand, you pay {coins} for it"
    ),
    FactKind.PLAY_IT_NOW: tr_noop("play {cards} while you can"),
    FactKind.BREAKS_UP_BOMB: tr_noop("{cards} breaks up the bomb, so that being caught costs less"),
    FactKind.HELPS_TO_PLAY: tr_noop("after {cards}, you are more likely to get to play it"),
    FactKind.LIABLE_IF_FROZEN: tr_noop(
        "if you pass up a play and end up frozen, you pay for the whole table"
    ),
    FactKind.LIABLE_IF_FED: tr_noop(
        "if {name} goes out on {cards} when you could have gone higher, you pay for the whole table"
    ),
    FactKind.SPLITS: tr_noop("{cards} splits your {kind}, {others}"),
    FactKind.SPLITS_BOMB: tr_noop("{cards} splits your bomb, {others}"),
    FactKind.PASS_KEEPS_IT: tr_noop("pass, and keep it whole for a later round"),
    FactKind.PASS_AND_KEEP: tr_noop("pass, and keep {cards} to win the lead later"),
    FactKind.SHED_FIRST: tr_noop("waiting may let you shed {cards} first"),
    FactKind.BEATEN_NOW: tr_noop("played now, {cards} will probably be beaten"),
    FactKind.TWOS_OUT: tr_noop("someone may still play {alternatives}"),
    FactKind.KEEP_BOMB: tr_noop("keep {cards} to chop it"),
    FactKind.CANNOT_BE_CHOPPED: tr_noop("{cards} cannot be chopped"),
    FactKind.PLAY_IT_WHOLE: tr_noop("play it whole, and shed all its cards in one turn"),
    FactKind.KEEPS_IT_WHOLE: tr_noop("play {cards} instead, and keep the combination whole"),
    FactKind.DID_NOT_FOLLOW: tr_noop("{name} did not follow the suit of {cards} before"),
    FactKind.WINS_LEAD: tr_noop("{cards} should win you the lead"),
    FactKind.MAY_WIN_LEAD: tr_noop("{cards} gives you a real chance of the lead"),
    FactKind.TAKES_LEAD_BACK: tr_noop(
        "play {cards}, and if it is beaten, try for the lead with {others}"
    ),
    FactKind.LEAD_FOR: tr_noop("with the lead, you can get rid of {cards}"),
    FactKind.LEAD_TO_GO_OUT: tr_noop("with the lead, you go out on {cards}"),
    FactKind.SURE_WAY_OUT: tr_noop("{cards} is a sure way to go out"),
    FactKind.KEEP_FOR_LEAD: tr_noop("{others} will do for now: keep {cards} to win the lead later"),
    FactKind.SHED_NOW: tr_noop(
        "this is your chance to shed {cards}: after {others}, you are often stuck with it"
    ),
    FactKind.LEAD_IT_NOW: tr_noop(
        "lead {cards} while you can: after {others}, you are often stuck with it"
    ),
    FactKind.NO_CAUSE: tr_noop(
        "no one cause stands out: {cards} just does better than {others} in the simulations"
    ),
}
_AND, _OR = tr_noop("{first} and {last}"), tr_noop("{first} or {last}")  # how a list of cards ends


def fact_text(fact: Fact, names: Sequence[str]) -> str:
    """A clause. `names` has one for each seat."""
    name = "" if fact.seat is None else names[fact.seat]
    cards, others = move_words(fact.cards), move_words(fact.others)
    if fact.kind == FactKind.CARDS_LEFT:
        if fact.number == 1:
            return tr("{name} has one card left", name=name)
        return tr("{name} has {count} cards left", name=name, count=fact.number)
    if fact.kind == FactKind.FEWER_HIGHER:
        return trn(
            "{count} card that is still out beats {others} but not {cards}",
            "{count} cards that are still out beat {others} but not {cards}",
            fact.number,
            cards=cards,
            others=others,
        )
    return tr(
        _SENTENCES[fact.kind],
        name=name,
        cards=cards,
        others=others,
        listed=_listed(fact.others, _AND, _every),
        alternatives=_listed(fact.others, _OR, _any),
        kind=kind_name(Move(fact.others)) if fact.kind == FactKind.SPLITS else "",
        number=fact.number,
        coins=amount(fact.number),
    )


def move_words(cards: Cards) -> str:
    return with_symbols(cards) or tr("a pass")


def _every(rank: str) -> str:
    return tr("every {rank}", rank=rank)


def _any(rank: str) -> str:
    return tr("an {rank}", rank=rank) if rank in ("8", "A") else tr("a {rank}", rank=rank)


def _listed(cards: Cards, joined: str, whole_rank: Callable[[str], str]) -> str:
    """Such as "A♥ and every 2"."""
    parts = []
    for rank, group in groupby(cards, key=lambda card: card.rank):
        each = [with_symbols([card]) for card in group]
        parts += [whole_rank(rank)] if len(each) == len(SUITS) else each
    if len(parts) < 2:
        return "".join(parts)
    return tr(joined, first=", ".join(parts[:-1]), last=parts[-1])
