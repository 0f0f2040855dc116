"""A replay as people read it."""

from __future__ import annotations

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from tienlen import events
from tienlen.deal import Deal, coins_of
from tienlen.match import Entry, MatchLog, Note, Seats
from tienlen.script.lexer import write_text
from tienlen.view import knows_hand
from tienlen.wording import labels
from tienlen.wording import replay as wording
from tienlen.wording.events import event_text
from tienlen.wording.language import tr
from tienlen.wording.numbers import amount
from tienlen.wording.replay import seat_name
from tienlen.wording.text import plain_text
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import glued, paragraph
from tienlen_cli.replay.screen import ExplainedMove, Weighing

_WIDTH = 79  # of the legal moves; a transcript is the same on every screen
_MOVE_WIDTH = 18
_INDENT = " " * 6
_MOST_CANDIDATES = 8


class TextScreen:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._is_blank = True

    def script(self, source: str) -> None:
        self._heading(f"==> {source} <==")

    def header(self, match: MatchLog) -> None:
        if match.seed is None:
            self._say(tr("Rules: {rules}", rules=match.rules))
        else:
            seed = write_text(match.seed)
            self._say(tr("Rules: {rules}; seed: {seed}", rules=match.rules, seed=seed))
        for note in match.notes:
            self.note(note)

    def opening(self, entry: Entry, deal: Deal, dealt: list[events.GameEvent]) -> None:
        self._heading(tr("Deal {number}", number=entry.setup.number))
        players = _column(entry.seats_at(0) or [""] * len(deal.hands))
        balances = _balances(entry.setup.coins)
        for seat, hand in enumerate(wording.hands(deal)):
            self._row(seat, players[seat], balances[seat], hand)
        self._gap()
        if deal.turn is None:
            self._tell(dealt[1:], deal)
        else:
            self._say(wording.why_opens(deal.view(deal.turn)))

    def seats(self, seats: Seats) -> None:
        self._say(_INDENT + tr("playing from here: {players}", players=" ".join(seats)))

    def note(self, note: Note) -> None:
        self._say(f"{_INDENT}note {note.key} {plain_text(note.text)}")

    def move(self, made: ExplainedMove) -> None:
        view, (_, *caused) = made.before, made.events
        why = wording.why_legal(view, made.move)
        number, cards = len(view.history) + 1, labels.move_name(made.move)
        self._say(f"{number:>4}  {seat_name(view.seat)}  {cards:<{_MOVE_WIDTH}} {why}")
        if made.weighing and len(view.legal_moves()) > 1:
            self._explain(made, made.weighing)
        self._tell(caused, made.after)

    def redeal(self, deal: Deal) -> None:
        self._heading(tr("Redeal: no places and no closing payments. Chops stay paid."))
        self._standings(deal)

    def stop(self, deal: Deal) -> None:
        view = deal.view(deal.turn)
        move, number = len(view.history) + 1, view.number
        self._heading(tr("Stopped before move {move} of deal {number}.", move=move, number=number))
        self._standings(deal)
        self._say(wording.what_is_asked(view))
        if not knows_hand(view):
            return
        label = tr("Legal:")
        moves = ", ".join(glued(labels.move_name(move)) for move in view.legal_moves())
        self._terminal.show(paragraph(f"{label} {moves}", _WIDTH, indent=cell_len(label) + 1))

    def error(self, code: str, message: str) -> None:
        pass

    def _explain(self, made: ExplainedMove, weighing: Weighing) -> None:
        bot, unit, candidates = weighing
        moves = [move for move, _ in candidates]
        self._say(f"{_INDENT}  {wording.weighing(bot, unit, moves, made.move)}")
        listed = candidates[:_MOST_CANDIDATES]
        listed += [late for late in candidates[_MOST_CANDIDATES:] if late.move == made.move]
        for move, score in listed:
            mark, cards = "*" if move == made.move else " ", labels.move_name(move)
            self._say(f"{_INDENT}    {mark} {cards:<{_MOVE_WIDTH + 2}} {amount(score, 2):>8}")
        if unlisted := len(moves) - len(listed):
            self._say(f"{_INDENT}      " + tr("and {count} more", count=unlisted))

    def _tell(self, caused: list[events.GameEvent], deal: Deal) -> None:
        names = [seat_name(seat) for seat in range(deal.rules.seats)]
        for event in caused:
            match event:
                case events.Round():
                    self._round(event.leader, deal)
                case events.DealEnd():
                    self._heading(tr("End of deal {number}", number=deal.view(None).number))
                    self._standings(deal)
                case events.InstantWin():
                    self._say(event_text(event, names, None))
                case _:
                    self._say(_INDENT + event_text(event, names, None), "bold")

    def _round(self, leader: int, deal: Deal) -> None:
        owner = next(seat for seat, move in reversed(deal.history) if move.cards)
        self._gap()
        self._say(wording.why_leads(leader, owner))
        for seat, (hand, place) in enumerate(zip(wording.hands(deal), deal.places, strict=True)):
            if not place:
                self._say(_INDENT + tr("seat {seat} holds {cards}", seat=seat, cards=hand))

    def _standings(self, deal: Deal) -> None:
        places = _column([labels.place_name(place) if place else "" for place in deal.places])
        balances = _balances(coins_of(deal))
        for seat, hand in enumerate(wording.hands(deal)):
            net = f"{deal.net[seat]:>+4}"
            self._row(seat, places[seat], net, balances[seat], hand)

    def _row(self, seat: int, *cells: str) -> None:
        self._say(_INDENT + "  ".join(filter(None, [seat_name(seat), *cells])))

    def _heading(self, text: str) -> None:
        self._gap()
        self._say(text, "bold")

    def _gap(self) -> None:
        if not self._is_blank:
            self._say("")

    def _say(self, line: str, style: str = "") -> None:
        self._is_blank = not line
        self._terminal.say(line, style)


def _column(texts: Sequence[str]) -> list[str]:
    width = max(map(cell_len, texts))
    return [set_cell_size(text, width) for text in texts]


def _balances(coins: Sequence[int]) -> list[str]:
    """In bare digits, as a script writes them."""
    width = max(len(str(balance)) for balance in coins)
    return [tr("{coins} coins", coins=str(balance).rjust(width)) for balance in coins]
