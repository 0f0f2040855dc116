"""The rules in brief, and each house rule and price. All quote the prices in force."""

from __future__ import annotations

from tienlen.core.state import ENDS_AT_FIRST_OUT
from tienlen.rules import HOUSE_RULES, NAMED, NORTHERN, PRESETS, PRICES, Rules, rule_flags
from tienlen.wording.language import tr, tr_noop
from tienlen.wording.numbers import amount

# A sentence may quote any price by its name, with `_` for `-`.
_MEANINGS = {
    "standard": tr_noop("Suits only break ties, and the deal is played out for every place."),
    "northern": tr_noop(
        "You must follow suit, nobody goes out on a 2, and the first player out is paid for each"
        " card that the others hold."
    ),
    "two-players": tr_noop("Two seats with 13 cards each. The lowest card dealt opens."),
    "three-players": tr_noop("Three seats with 13 cards each. The lowest card dealt opens."),
    "four-pairs-anytime": tr_noop("Four pairs in a row may chop even after you have passed."),
    "chain-refund": tr_noop("In a chain of chops, only the last victim pays, and pays it all."),
    "count-cards": tr_noop(
        "The first player out ends the deal. The others pay {card} a card, or {frozen_card} if they"
        " have played none, plus the price of their 2s and bombs."
    ),
    "no-instant-wins": tr_noop("No hand wins as dealt. Four 2s are the highest quad."),
    "winner-takes-all": tr_noop(
        "The first player out ends the deal. The others each pay {last}, and {frozen} more if they"
        " have played nothing, plus the price of their 2s and bombs."
    ),
    "no-last-two": tr_noop("Nobody goes out on a 2: no play may leave a hand of nothing but 2s."),
    "leftovers-to-third": tr_noop(
        "The last player pays for 2s and bombs left in hand to the player placed just above. A"
        " frozen player still pays the winner."
    ),
    "weak-quad": tr_noop("A quad does not chop a pair of 2s. Four pairs in a row still do."),
    "one-colour-wins": tr_noop("Thirteen red cards, or thirteen black, win as dealt."),
    "four-triples-win": tr_noop("Four triples win as dealt."),
    "four-threes-win": tr_noop("Four 3s win as dealt, in a deal that the lowest card opens."),
    "follow-suit": tr_noop(
        "A pair is of one colour and a straight of one suit. Beat the table in the same suits,"
        " except with 2s or a chop. There are no runs of pairs."
    ),
    "bombs-anytime": tr_noop("Any bomb may chop even after you have passed."),
    "frozen-pays-all": tr_noop(
        "A frozen player who passed when they could have played repays what the others paid the"
        " winner."
    ),
    "feeder-pays-all": tr_noop(
        "If the winner goes out by beating a single with one card, whoever moved just before and"
        " held back a higher single repays what the others paid the winner."
    ),
    "black-two": tr_noop("A black 2, chopped or left in hand."),
    "red-two": tr_noop("A red 2, chopped or left in hand."),
    "three-pairs": tr_noop("Three pairs in a row, chopped or left in hand."),
    "quad": tr_noop("A quad, chopped or left in hand."),
    "four-pairs": tr_noop("Four pairs in a row, chopped or left in hand."),
    "last": tr_noop("What last place pays the winner."),
    "third": tr_noop("What third place pays second, with four players."),
    "frozen": tr_noop("The fine for having played nothing when the winner goes out."),
    "instant-win": tr_noop("What each player pays a hand that wins as dealt."),
    "card": tr_noop("Each card left in hand, where the cards are counted."),
    "frozen-card": tr_noop("Each card of a frozen player, where the cards are counted."),
    "out-on-three-spades": tr_noop("What each player pays a winner who goes out on 3♠ alone."),
    "left-with-three-spades": tr_noop("3♠ left in a hand that pays for its 2s and bombs."),
    "coins": tr_noop("Each player's coins at the start, and after running out."),
}
_TITLES = {
    "standard": tr_noop("South"),
    "northern": tr_noop("North"),
    "two-players": tr_noop("Two players"),
    "three-players": tr_noop("Three players"),
    "four-pairs-anytime": tr_noop("Four pairs at any time"),
    "chain-refund": tr_noop("The last victim pays"),
    "count-cards": tr_noop("Count the cards"),
    "no-instant-wins": tr_noop("No instant wins"),
    "winner-takes-all": tr_noop("Winner takes all"),
    "no-last-two": tr_noop("No going out on a 2"),
    "leftovers-to-third": tr_noop("Leftovers to the player above"),
    "weak-quad": tr_noop("Weak quad"),
    "one-colour-wins": tr_noop("One colour wins"),
    "four-triples-win": tr_noop("Four triples win"),
    "four-threes-win": tr_noop("Four 3s win"),
    "follow-suit": tr_noop("Follow suit"),
    "bombs-anytime": tr_noop("Bombs at any time"),
    "frozen-pays-all": tr_noop("The frozen player pays for all"),
    "feeder-pays-all": tr_noop("The feeder pays for all"),
    "black-two": tr_noop("Black 2"),
    "red-two": tr_noop("Red 2"),
    "three-pairs": tr_noop("Three pairs"),
    "quad": tr_noop("Quad"),
    "four-pairs": tr_noop("Four pairs"),
    "last": tr_noop("Last place"),
    "third": tr_noop("Third place"),
    "frozen": tr_noop("Frozen"),
    "instant-win": tr_noop("Instant win"),
    "card": tr_noop("Each card"),
    "frozen-card": tr_noop("Each card when frozen"),
    "out-on-three-spades": tr_noop("Out on 3♠"),
    "left-with-three-spades": tr_noop("Left with 3♠"),
    "coins": tr_noop("Starting coins"),
}


def topics(rules: Rules) -> list[tuple[str, str]]:
    """The rules' page, as a heading and a paragraph for each topic.

    A topic that a house rule does away with is left out. `in_force` says what takes its place.
    """
    prices = _quoted_prices(rules)
    rows = [
        (tr("Order"), "3 4 5 6 7 8 9 10 J Q K A 2; ♠ ♣ ♦ ♥"),
        (tr("Plays"), _plays(rules)),
        (tr("Turns"), _turns(rules)),
        (tr("Chops"), _chops(rules)),
        (tr("Prices"), _costs(rules)),
    ]
    if not ends_at_first_out(rules):
        frozen = tr(
            "If you have played nothing when the winner goes out, you are last and pay"
            " {frozen} more.",
            **prices,
        )
        rows += [(tr("Places"), _places(rules)), (tr("Frozen"), frozen)]
    if "no-instant-wins" not in rules:
        hands = tr(
            "Four 2s, every rank from 3 to A, six pairs, or five pairs in a row: everyone"
            " pays {instant_win}.",
            **prices,
        )
        rows.append((tr("Instant win"), hands))
    return rows


def short_names(rules: Rules) -> list[str]:
    """`rules.names` for a heading, with `northern` in place of the five that it stands for."""
    northern = PRESETS[NORTHERN].house_rules
    if not set(northern) <= set(rules.names):
        return list(rules.names)
    return [NORTHERN, *(name for name in rules.names if name not in northern)]


def title(name: str) -> str:
    """A game, a house rule or a price in a few words, for a label."""
    return tr(_TITLES[name])


def meaning(name: str, rules: Rules) -> str:
    """What a house rule does, at the prices of `rules`, or what a price is paid for."""
    if name == "weak-quad" and "follow-suit" in rules:
        return tr("Nothing chops a pair of 2s.")
    return tr(_MEANINGS[name], **_quoted_prices(rules))


def in_force(rules: Rules) -> list[tuple[str, str]]:
    """Each of `rules.names`, such as `weak-quad` or `red-two=40`, with what it means."""
    return [(name, _named_meaning(name.partition("=")[0], rules)) for name in rules.names]


def presets(rules: Rules) -> list[tuple[str, str]]:
    return [(name, _named_meaning(name, rules)) for name in PRESETS]


def other_house_rules(rules: Rules) -> list[tuple[str, str]]:
    return [(name, _named_meaning(name, rules)) for name in HOUSE_RULES if name not in rules]


def other_prices(rules: Rules) -> list[tuple[str, str]]:
    """The prices that `rules` leaves at their defaults, each as `name=coins`."""
    unchanged = [name for name, coins in rules.prices.items() if coins == PRICES[name].default]
    return [(f"{name}={PRICES[name].default}", _named_meaning(name, rules)) for name in unchanged]


def _named_meaning(name: str, rules: Rules) -> str:
    vietnamese = NAMED[name].vietnamese
    return f"{vietnamese}. {meaning(name, rules)}"


def ends_at_first_out(rules: Rules) -> bool:
    return rule_flags(rules) & ENDS_AT_FIRST_OUT != 0


def _quoted_prices(rules: Rules) -> dict[str, str]:
    return {name.replace("-", "_"): amount(coins) for name, coins in rules.prices.items()}


def _plays(rules: Rules) -> str:
    if "follow-suit" in rules:
        return tr(
            "A single, a pair of one colour or of any 2s, a triple or a quad; 3 or more ranks in a"
            " row, of one suit and with no 2."
        )
    return tr("A single, pair, triple or quad; 3 or more ranks or pairs in a row, with no 2.")


def _turns(rules: Rules) -> str:
    if "follow-suit" in rules:
        return tr(
            "Beat the table with the same kind, size and suits and a higher top card, or pass and"
            " sit out the round. 2s need not follow suit. The lowest card opens a match; then each"
            " winner opens."
        )
    return tr(
        "Beat the table with the same kind and size and a higher top card, or pass and sit"
        " out the round. The lowest card opens a match; then each winner opens."
    )


def _costs(rules: Rules) -> str:
    prices = _quoted_prices(rules)
    if "follow-suit" in rules:
        return tr("Black 2: {black_two}. Red 2: {red_two}. Quad: {quad}.", **prices)
    return tr(
        "Black 2: {black_two}. Red 2: {red_two}. Three pairs: {three_pairs}. Quad: {quad}."
        " Four pairs: {four_pairs}.",
        **prices,
    )


def _chops(rules: Rules) -> str:
    if "follow-suit" in rules and "weak-quad" in rules:
        return tr(
            "The only bomb is a quad. It chops a single 2 or a lower quad, but not a pair of 2s."
            " The victim pays at once, plus the chop before it in the round."
        )
    if "follow-suit" in rules:
        return tr(
            "The only bomb is a quad. It chops a single 2, a pair of 2s or a lower quad."
            " The victim pays at once, plus the chop before it in the round."
        )
    if "weak-quad" in rules:
        return tr(
            "The bombs, weakest first: three pairs in a row, a quad, four pairs in a row. Any"
            " of them chops a single 2 or a weaker bomb; only the last chops a pair of 2s."
            " The victim pays at once, plus the chop before it in the round."
        )
    return tr(
        "The bombs, weakest first: three pairs in a row, a quad, four pairs in a row. Any"
        " of them chops a single 2 or a weaker bomb; the last two also chop a pair of 2s."
        " The victim pays at once, plus the chop before it in the round."
    )


def _places(rules: Rules) -> str:
    prices = _quoted_prices(rules)
    if "leftovers-to-third" in rules:
        last = tr(
            "The loser pays {last} to the winner, and the price of any 2s and bombs left in hand to"
            " the player placed just above.",
            **prices,
        )
    else:
        last = tr(
            "The loser pays {last} to the winner, plus the price of any 2s and bombs left in hand.",
            **prices,
        )
    if rules.seats < 4:
        return last
    return last + " " + tr("Third place pays {third} to second.", **prices)
