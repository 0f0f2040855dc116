"""The rules in brief, each house rule and price, and advice. All quote the prices in force."""

from __future__ import annotations

from tienlen.rules import HOUSE_RULES, PRICES, Rules
from tienlen.wording.language import later, tr
from tienlen.wording.numbers import amount

# A sentence may quote any price by its name, with `_` for `-`.
_MEANINGS = {
    "two-players": later("Two seats with 13 cards each. The lowest card dealt opens."),
    "three-players": later("Three seats with 13 cards each. The lowest card dealt opens."),
    "four-pairs-anytime": later("Four pairs in a row may chop even after you have passed."),
    "chain-refund": later("In a chain of chops, only the last victim pays, and pays it all."),
    "count-cards": later(
        "The first player out ends the deal. The others pay {card} a card, or {frozen_card} if they"
        " have played none, plus the price of their 2s and bombs."
    ),
    "no-instant-wins": later("No hand wins as dealt. Four 2s are the highest quad."),
    "winner-takes-all": later(
        "The first player out ends the deal. The others each pay {last}, and {frozen} more if they"
        " have played nothing, plus the price of their 2s and bombs."
    ),
    "no-last-two": later("Nobody goes out on a 2: no play may leave a hand of nothing but 2s."),
    "leftovers-to-third": later(
        "The last player pays for 2s and bombs left in hand to the player placed just above. A"
        " frozen player still pays the winner."
    ),
    "weak-quad": later("A quad does not chop a pair of 2s. Four pairs in a row still do."),
    "one-colour-wins": later("Thirteen red cards, or thirteen black, win as dealt."),
    "four-triples-win": later("Four triples win as dealt."),
    "four-threes-win": later("Four 3s win as dealt, in a deal that the lowest card opens."),
    "black-two": later("A black 2, chopped or left in hand."),
    "red-two": later("A red 2, chopped or left in hand."),
    "three-pairs": later("Three pairs in a row, chopped or left in hand."),
    "quad": later("A quad, chopped or left in hand."),
    "four-pairs": later("Four pairs in a row, chopped or left in hand."),
    "last": later("What last place pays the winner."),
    "third": later("What third place pays second, with four players."),
    "frozen": later("The fine for having played nothing when the winner goes out."),
    "instant-win": later("What each player pays a hand that wins as dealt."),
    "card": later("Each card left in hand, under count-cards."),
    "frozen-card": later("Each card of a frozen player, under count-cards."),
    "out-on-three-spades": later("What each player pays a winner who goes out on 3♠ alone."),
    "left-with-three-spades": later("3♠ left in a hand that pays for its 2s and bombs."),
    "coins": later("Each player's coins at the start, and after running out."),
}
_TITLES = {
    "two-players": later("Two players"),
    "three-players": later("Three players"),
    "four-pairs-anytime": later("Four pairs at any time"),
    "chain-refund": later("The last victim pays"),
    "count-cards": later("Count the cards"),
    "no-instant-wins": later("No instant wins"),
    "winner-takes-all": later("Winner takes all"),
    "no-last-two": later("No going out on a 2"),
    "leftovers-to-third": later("Leftovers to the player above"),
    "weak-quad": later("Weak quad"),
    "one-colour-wins": later("One colour wins"),
    "four-triples-win": later("Four triples win"),
    "four-threes-win": later("Four 3s win"),
    "black-two": later("Black 2"),
    "red-two": later("Red 2"),
    "three-pairs": later("Three pairs"),
    "quad": later("Quad"),
    "four-pairs": later("Four pairs"),
    "last": later("Last place"),
    "third": later("Third place"),
    "frozen": later("Frozen"),
    "instant-win": later("Instant win"),
    "card": later("Each card"),
    "frozen-card": later("Each card when frozen"),
    "out-on-three-spades": later("Out on 3♠"),
    "left-with-three-spades": later("Left with 3♠"),
    "coins": later("Starting coins"),
}
_TIPS = (
    later("Shed low single cards early. Keep 2s and bombs to take the lead near the end."),
    later("One card is rarely worth breaking a long straight or a run of pairs."),
    later("Someone has one or two cards left? Block them with your highest."),
    later("2s and bombs cost coins if you finish last with them, so play them in time."),
)


def topics(rules: Rules) -> list[tuple[str, str]]:
    """The rules' page, as a heading and a paragraph for each topic.

    A topic that a house rule does away with is left out. `in_force` says what takes its place.
    """
    prices = _quoted_prices(rules)
    plays = tr("A single, pair, triple or quad; 3 or more ranks or pairs in a row, with no 2.")
    turns = tr(
        "Beat the table with the same kind and size and a higher top card, or pass and sit"
        " out the round. The lowest card opens a match; then each winner opens."
    )
    costs = tr(
        "Black 2: {black_two}. Red 2: {red_two}. Three pairs: {three_pairs}. Quad: {quad}."
        " Four pairs: {four_pairs}.",
        **prices,
    )
    rows = [
        (tr("Order"), "3 4 5 6 7 8 9 10 J Q K A 2; ♠ ♣ ♦ ♥"),
        (tr("Plays"), plays),
        (tr("Turns"), turns),
        (tr("Chops"), _chops(rules)),
        (tr("Prices"), costs),
    ]
    if "count-cards" not in rules and "winner-takes-all" not in rules:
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


def title(name: str) -> str:
    """A house rule or a price in a few words, for a label."""
    return tr(_TITLES[name])


def meaning(name: str, rules: Rules) -> str:
    """What a house rule does, at the prices of `rules`, or what a price is paid for."""
    return tr(_MEANINGS[name], **_quoted_prices(rules))


def in_force(rules: Rules) -> list[tuple[str, str]]:
    """Each of `rules.names`, such as `weak-quad` or `red-two=40`, with what it means."""
    return [(name, _named_meaning(name.partition("=")[0], rules)) for name in rules.names]


def other_house_rules(rules: Rules) -> list[tuple[str, str]]:
    return [(name, _named_meaning(name, rules)) for name in HOUSE_RULES if name not in rules]


def other_prices(rules: Rules) -> list[tuple[str, str]]:
    """The prices that `rules` leaves at their defaults, each as `name=coins`."""
    unchanged = [name for name, coins in rules.prices.items() if coins == PRICES[name].default]
    return [(f"{name}={PRICES[name].default}", _named_meaning(name, rules)) for name in unchanged]


def tips() -> list[str]:
    return [tr(tip) for tip in _TIPS]


def _named_meaning(name: str, rules: Rules) -> str:
    vietnamese = (HOUSE_RULES.get(name) or PRICES[name]).vietnamese
    return f"{vietnamese}. {meaning(name, rules)}"


def _quoted_prices(rules: Rules) -> dict[str, str]:
    return {name.replace("-", "_"): amount(coins) for name, coins in rules.prices.items()}


def _chops(rules: Rules) -> str:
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
