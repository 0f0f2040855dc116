"""The game's terms, in the player's language."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from tienlen.cards import Card, with_symbols
from tienlen.errors import IllegalMove
from tienlen.move import Kind, Move
from tienlen.wording.language import later, spoken, tr, trn
from tienlen_cli.render.text import GLUE, clipped, printable
from tienlen_cli.tables import Player, TableError

NICKNAMES = ("Mai", "Lan", "Minh", "Hoa")  # of the bots, by seat
NAME_WIDTH = 12

_KINDS = {
    Kind.SINGLE: later("single"),
    Kind.PAIR: later("pair"),
    Kind.TRIPLE: later("triple"),
    Kind.QUAD: later("quad"),
    Kind.STRAIGHT: later("straight of {size}"),
    Kind.PAIRS: later("{pairs} pairs in a row"),
}
_PLACES = (later("1st"), later("2nd"), later("3rd"), later("4th"))
_LEVELS = {
    "easy": later("easy"),
    "medium": later("medium"),
    "hard": later("hard"),
    "expert": later("expert"),
}
REFUSALS = {
    "empty_move": later("name the cards to play, or say pass"),
    "unknown_card": later('"{text}" is neither cards, like 3s 4h 5d, nor a command from help'),
    "duplicate_card": later("{cards} is named twice"),
    "deal_over": later("the deal is over"),
    "no_such_seat": later("you have no seat at this table"),
    "not_your_turn": later("it is not your turn"),
    "card_not_held": later("you do not hold {cards}"),
    "not_a_combination": later("{cards} is not a combination"),
    "two_in_run": later("a straight or a run of pairs cannot hold a 2"),
    "leader_cannot_pass": later("you lead this round, so you cannot pass"),
    "must_include_lowest": later("your first play must include {cards}"),
    "already_passed": later("you have passed, so you may only chop with four pairs"),
    "wrong_length": later("it takes {size} cards to beat that"),
    "cannot_chop": later("{cards} cannot chop {table}"),
    "too_low": later("{cards} does not beat {table}"),
}
_WRONG_KIND = {
    Kind.SINGLE: later("a single card needs a single card"),
    Kind.PAIR: later("a pair needs a pair"),
    Kind.TRIPLE: later("a triple needs a triple"),
    Kind.QUAD: later("a quad needs a higher quad, or four pairs"),
    Kind.STRAIGHT: later("a straight needs a straight"),
    Kind.PAIRS: later("a run of pairs needs a run of pairs"),
}
_TROUBLES = {
    "unreachable": later("the server cannot be reached"),
    "no_such_table": later("the server has no such table"),
    "table_full": later("every seat at this table is taken"),
    "bad_token": later("someone else has taken your seat"),
    "stale_turn": later("too late: that turn has gone"),
    "no_undo": later("a move at a server's table cannot be taken back"),
    "too_many_tables": later("the server has no room for another table"),
}


def kind_name(move: Move) -> str:
    return tr(_KINDS[move.kind], size=len(move.cards), pairs=len(move.cards) // 2)


def move_name(move: Move) -> str:
    return together(move.cards) or tr("pass")


def together(cards: Iterable[Card]) -> str:
    """Cards that a line break will not part, unless they are too many for a narrow screen."""
    text = with_symbols(cards)
    return text.replace(" ", GLUE) if len(text) < 24 else text


def place_name(place: int) -> str:
    return tr(_PLACES[place - 1])


def level_name(level: str) -> str:
    return tr(_LEVELS[level]) if level in _LEVELS else printable(level)


def card_count(count: int) -> str:
    return trn("{count} card", "{count} cards", count)


def amount(coins: int) -> str:
    return f"{coins:,}".replace(",", {"en": ",", "fr": GLUE, "vi": "."}[spoken()])


def signed(coins: float, decimals: int = 0) -> str:
    text = f"{coins:+.{decimals}f}" if round(coins, decimals) else f"{0:.{decimals}f}"
    return text if spoken() == "en" else text.replace(".", ",")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def refusal(error: IllegalMove) -> str:
    if error.code == "wrong_kind":
        return tr(_WRONG_KIND[Kind(error.params["kind"])])
    if error.code not in REFUSALS:  # from a newer server
        return printable(str(error))
    values = dict(error.params)
    for name in values.keys() & {"cards", "table"}:
        values[name] = together(map(Card, values[name].split()))
    values["text"] = printable(values.get("text", ""))
    return tr(REFUSALS[error.code], **values)


def trouble(error: TableError) -> str:
    """The server's own words are English, and say more."""
    if spoken() != "en" and error.code in _TROUBLES:
        return tr(_TROUBLES[error.code])
    return printable(str(error))


def seat_names(players: Sequence[Player], me: int | None) -> list[str]:
    """What each seat is called on screen. No two are alike, so nobody can pose as another."""
    names = [tr("You") if at == me else _name(at, player) for at, player in enumerate(players)]
    uses = Counter([*names, tr("You")] if me is None else names)
    return [
        name if uses[name] == 1 or at == me else f"{clipped(name, NAME_WIDTH - 2)}#{at}"
        for at, name in enumerate(names)
    ]


def _name(seat: int, player: Player) -> str:
    if player.bot:
        return NICKNAMES[seat]
    return clipped(printable(player.name).strip(), NAME_WIDTH) or tr("Seat {seat}", seat=seat)
