"""The rules in brief, the house rules, and advice."""

from __future__ import annotations

from tienlen.core import prices, scoring
from tienlen.rules import Rules
from tienlen.wording.language import later, tr

_MEANINGS = {
    "two-players": later("Two seats with 13 cards each. The lowest card dealt opens."),
    "three-players": later("Three seats with 13 cards each. The lowest card dealt opens."),
    "four-pairs-anytime": later("Four pairs in a row may chop even after you have passed."),
    "chain-refund": later("In a chain of chops, only the last victim pays, and pays it all."),
    "count-cards": later(
        "The first player out ends the deal. The others pay {card} a card, or {frozen} if they"
        " have played none, plus the price of their 2s and bombs."
    ),
    "no-instant-wins": later("No hand wins as dealt. Four 2s are the highest quad."),
}
# The topics of the rules page that a house rule does away with.
_REPLACES = {"count-cards": ("Places", "Frozen"), "no-instant-wins": ("Instant win",)}
_TIPS = (
    later("Shed low single cards early. Keep 2s and bombs to take the lead near the end."),
    later("One card is rarely worth breaking a long straight or a run of pairs."),
    later("Someone has one or two cards left? Block them with your highest."),
    later("2s and bombs cost coins if you finish last with them, so play them in time."),
)


def topics(rules: Rules) -> list[tuple[str, str]]:
    """The rules' page, as a heading and a paragraph for each topic."""
    rows = [
        (tr("Order"), "3 4 5 6 7 8 9 10 J Q K A 2; ♠ ♣ ♦ ♥"),
        (
            tr("Plays"),
            tr("A single, pair, triple or quad; 3 or more ranks or pairs in a row, with no 2."),
        ),
        (
            tr("Turns"),
            tr(
                "Beat the table with the same kind and size and a higher top card, or pass and sit"
                " out the round. The lowest card opens a match; then each winner opens."
            ),
        ),
        (
            tr("Chops"),
            tr(
                "The bombs, weakest first: three pairs in a row, a quad, four pairs in a row. Any"
                " of them chops a single 2 or a weaker bomb; the last two also chop a pair of 2s."
                " The victim pays at once, plus the chop before it in the round."
            ),
        ),
        (
            tr("Prices"),
            tr(
                "Black 2: {black}. Red 2: {red}. Bombs: {bombs}.",
                black=prices.BLACK_TWO_PRICE,
                red=prices.RED_TWO_PRICE,
                bombs=", ".join(map(str, prices.BOMB_PRICES[1:])),
            ),
        ),
        (
            tr("Places"),
            tr(
                "The loser pays {last} to the winner, plus the price of any 2s and bombs left in"
                " hand. With four players, third place pays {third} to second.",
                last=scoring.LAST_PLACE_COINS,
                third=scoring.THIRD_PLACE_COINS,
            ),
        ),
        (
            tr("Frozen"),
            tr(
                "If you have played nothing when the winner goes out, you are last and pay"
                " {fine} more.",
                fine=scoring.FROZEN_FINE,
            ),
        ),
        (
            tr("Instant win"),
            tr(
                "Four 2s, every rank from 3 to A, six pairs, or five pairs in a row: everyone"
                " pays {coins}.",
                coins=scoring.INSTANT_WIN_COINS,
            ),
        ),
    ]
    replaced = {tr(topic) for name in rules.names for topic in _REPLACES.get(name, ())}
    return [row for row in rows if row[0] not in replaced]


def house_rule(name: str) -> str:
    return tr(_MEANINGS[name], card=scoring.COINS_A_CARD, frozen=scoring.COINS_A_FROZEN_CARD)


def tips() -> list[str]:
    return [tr(tip) for tip in _TIPS]
