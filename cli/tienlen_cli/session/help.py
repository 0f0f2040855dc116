"""How to work the game: the welcome, and the list of controls."""

from __future__ import annotations

from tienlen.wording.language import later, tr
from tienlen_cli.parsing.commands import word_for
from tienlen_cli.render.text import Line, definitions, paragraph, ruled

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


def help_page(width: int) -> list[Line]:
    rows = [
        (tr("3s 4h 5d"), tr("those cards: s ♠, c ♣, d ♦, h ♥")),
        (tr("77, 345, 3-7"), tr("those ranks, in the lowest suits that work")),
    ]
    keys = [(", ".join(filter(None, [key, word_for(n)])), tr(does)) for n, key, does in _CONTROLS]
    keys.insert(2, ("Esc", tr("lower the raised cards")))
    return [ruled(tr("Help"), width), *definitions(rows, width), *definitions(keys, width)]
