"""The rules in brief, each house rule and price, and advice. All quote the prices in force."""

from __future__ import annotations

from tienlen.rules import HOUSE_RULES, PRICES, Rules
from tienlen.wording.language import tr, tr_noop
from tienlen.wording.numbers import amount

# A sentence may quote any price by its name, with `_` for `-`.
_MEANINGS = {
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
    "black-two": tr_noop("A black 2, chopped or left in hand."),
    "red-two": tr_noop("A red 2, chopped or left in hand."),
    "three-pairs": tr_noop("Three pairs in a row, chopped or left in hand."),
    "quad": tr_noop("A quad, chopped or left in hand."),
    "four-pairs": tr_noop("Four pairs in a row, chopped or left in hand."),
    "last": tr_noop("What last place pays the winner."),
    "third": tr_noop("What third place pays second, with four players."),
    "frozen": tr_noop("The fine for having played nothing when the winner goes out."),
    "instant-win": tr_noop("What each player pays a hand that wins as dealt."),
    "card": tr_noop("Each card left in hand, under count-cards."),
    "frozen-card": tr_noop("Each card of a frozen player, under count-cards."),
    "out-on-three-spades": tr_noop("What each player pays a winner who goes out on 3♠ alone."),
    "left-with-three-spades": tr_noop("3♠ left in a hand that pays for its 2s and bombs."),
    "coins": tr_noop("Each player's coins at the start, and after running out."),
}
_TITLES = {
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
_TIPS = (
    tr_noop("Shed low single cards early. Keep 2s and bombs to take the lead near the end."),
    tr_noop("One card is rarely worth breaking a long straight or a run of pairs."),
    tr_noop("Someone has one or two cards left? Block them with your highest."),
    tr_noop("2s and bombs cost coins if you finish last with them, so play them in time."),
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
