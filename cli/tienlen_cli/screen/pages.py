"""Pages to read: the controls, the rules, advice, and the cards seen."""

from __future__ import annotations

from tienlen.cards import ALL_CARDS, RANKS, SUIT_SYMBOLS, SUITS
from tienlen.core import prices, scoring
from tienlen.rules import Rules
from tienlen_cli.language import later, tr
from tienlen_cli.screen.text import Line, Span, definitions, paragraph, ruled
from tienlen_cli.tables import Scene
from tienlen_cli.typed.commands import word_for

HOUSE_RULES = {
    "two-players": later("Two seats with 13 cards each. The lowest card dealt opens."),
    "three-players": later("Three seats with 13 cards each. The lowest card dealt opens."),
    "four-pairs-anytime": later("Four pairs in a row may chop even after you have passed."),
    "chain-refund": later("In a chain of chops, only the last victim pays, and pays it all."),
    "count-cards": later(
        "The first player out ends the deal. The others pay 2 a card, or 4 if they have played"
        " none, plus the price of their 2s and bombs."
    ),
    "no-instant-wins": later("No hand wins as dealt. Four 2s are the highest quad."),
}
# The topics of the rules page that a house rule does away with.
_REPLACES = {"count-cards": ("Places", "Frozen"), "no-instant-wins": ("Instant win",)}
# The control, its one-letter form, and what it does.
_CONTROLS = (
    ("pass", "b", later("sit out this round")),
    ("hint", "g", later("raise a play; again for another; Enter plays it")),
    ("sort", "x", later("by value, or in combinations")),
    ("seen", "", later("the cards played so far")),
    ("log", "", later("this deal's moves")),
    ("undo", "", later("take back your last move")),
    ("why", "", later("what your best moves are worth")),
    ("review", "", later("your mistakes in the last deal")),
    ("redeal", "", later("abandon this deal")),
    ("level", "", later("easy, medium, hard or expert")),
    ("autopass", "", later("pass for you when you cannot play")),
    ("sound", "", later("a bell on your turn and on chops")),
    ("lang", "", later("en, fr or vi")),
    ("rules", "", later("the rules in force")),
    ("tips", "", later("advice for a beginner")),
    ("quit", "", later("leave the game")),
)
_TIPS = (
    later("Shed low single cards early. Keep 2s and bombs to take the lead near the end."),
    later("One card is rarely worth breaking a long straight or a run of pairs."),
    later("Someone has one or two cards left? Block them with your highest."),
    later("2s and bombs cost coins if you finish last with them, so play them in time."),
)


def welcome(width: int, mouse: bool) -> list[Line]:
    """All that a first game needs, in three lines."""
    how = (
        tr("Click cards to raise them, then press Enter to play.")
        if mouse
        else tr("Type cards to play them: 3s 4h 5d, or just 345 or 77.")
    )
    texts = (
        tr("Be first to empty your hand. Ranks rise 3 to A, then 2; suits ♠ ♣ ♦ ♥."),
        tr("Beat the table with a higher single, pair or straight of the same size."),
        how + " " + tr("Stuck? g gives a hint."),
    )
    return [line for text in texts for line in paragraph(text, width)]


def controls(scene: Scene, width: int) -> list[Line]:
    rows = [
        (tr("3s 4h 5d"), tr("those cards: s ♠, c ♣, d ♦, h ♥")),
        (tr("77, 345, 3-7"), tr("those ranks, in the lowest suits that work")),
    ]
    keys = [(", ".join(filter(None, [key, word_for(n)])), tr(does)) for n, key, does in _CONTROLS]
    keys.insert(2, ("Esc", tr("lower the raised cards")))
    return [ruled(tr("Help"), width), *definitions(rows, width), *definitions(keys, width)]


def rules_page(rules: Rules, width: int) -> list[Line]:
    """The game in brief, then the house rules in force."""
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
    rows = [row for row in rows if row[0] not in replaced]
    lines = [ruled(tr("Rules"), width), *definitions(rows, width)]
    if not rules.names:
        return lines + paragraph(tr("In force: standard, with no house rule."), width, "accent")
    return [*lines, ruled(tr("House rules in force"), width), *house_rules(rules.names, width)]


def house_rules(names: tuple[str, ...], width: int) -> list[Line]:
    return definitions([(name, tr(HOUSE_RULES[name])) for name in names], width)


def tips(scene: Scene, width: int) -> list[Line]:
    lines = [line for tip in _TIPS for line in paragraph("· " + tr(tip), width, indent=2)]
    return [ruled(tr("Tips"), width), *lines]


def seen(scene: Scene, width: int) -> list[Line]:
    """The deck as a grid, with a rank in each column and a suit in each row."""
    view = scene.view
    played = {card for _, move in view.history for card in move.cards} if view else set()
    held = set(view.hand if view else ())
    step = 3 if width >= 3 * len(RANKS) else 2
    head = "".join(rank.replace("10", "10" if step > 2 else "T").rjust(step) for rank in RANKS)
    lines = [ruled(tr("Cards played"), width), [Span(head, "bold")]]
    for suit, symbol in zip(SUITS, SUIT_SYMBOLS, strict=True):
        row = []
        for card in (card for card in ALL_CARDS if card.suit == suit):
            if card in played:
                row.append(Span(symbol.rjust(step), "red" if suit in "dh" else ""))
            else:
                row.append(Span(("o" if card in held else "·").rjust(step), "dim"))
        lines.append(row)
    return lines + paragraph(tr("o in your hand, · not seen yet"), width, "dim")


PAGES = {
    "help": controls,
    "rules": lambda scene, width: rules_page(scene.rules, width),
    "tips": tips,
    "seen": seen,
}
