"""A replay as people read it."""

from __future__ import annotations

import os
import re
import sys

import click

from tienlen import events
from tienlen.cards import with_symbols
from tienlen.deal import Deal, coins_of
from tienlen.match import Entry, Match, Note, Seats
from tienlen.script.lexer import write_text
from tienlen_cli.replay import reasons
from tienlen_cli.replay.reasons import PLACES, counted, shown
from tienlen_cli.replay.screen import Step, Weighing

_WIDTH = 80
_MOVE_WIDTH = 18
_INDENT = " " * 6
_MOST_CANDIDATES = 8
_RED_CARD = re.compile(r"\w+[♦♥]")


class TextScreen:
    def __init__(self) -> None:
        self._coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        self._is_blank = True

    def script(self, source: str) -> None:
        self._gap()
        self._say(f"==> {source} <==", bold=True)

    def header(self, match: Match) -> None:
        seed = "" if match.seed is None else f"; seed: {write_text(match.seed)}"
        self._say(f"Rules: {match.rules}{seed}")
        for note in match.notes:
            self.note(note)

    def opening(self, entry: Entry, deal: Deal, told: list[events.Event]) -> None:
        setup, seats = entry.setup, entry.seats_at(0)
        self._gap()
        self._say(f"Deal {setup.number}", bold=True)
        players = [f"{name}  " for name in seats or ()]
        player_width = max(map(len, players), default=0)
        coins_width = max(len(str(coins)) for coins in setup.coins)
        for seat, hand in enumerate(deal.hands):
            player = players[seat].ljust(player_width) if players else ""
            coins = f"{setup.coins[seat]:>{coins_width}} coins"
            self._say(f"{_INDENT}seat {seat}  {player}{coins}  {with_symbols(hand)}")
        self._gap()
        if deal.turn is None:
            self._tell(told[1:], deal)
        elif setup.opener is None:
            lowest = with_symbols(deal.hands[deal.turn][:1])
            self._say(f"Seat {deal.turn} opens, and must play {lowest}, the lowest card dealt.")
        else:
            self._say(f"Seat {deal.turn} opens, with anything.")

    def seats(self, seats: Seats) -> None:
        self._say(f"{_INDENT}playing from here: {' '.join(seats)}")

    def note(self, note: Note) -> None:
        self._say(f"{_INDENT}note {note.key} {note.text}")

    def step(self, step: Step) -> None:
        view, (_, *caused) = step.before, step.events
        chops = any(getattr(event, "reason", None) == events.Reason.CHOP for event in caused)
        why = reasons.why_legal(view, step.move, chops)
        number = len(view.history) + 1
        self._say(f"{number:>4}  seat {view.seat}  {shown(step.move):<{_MOVE_WIDTH}} {why}")
        if step.weighing and len(view.legal_moves()) > 1:
            self._explain(step, step.weighing)
        self._tell(caused, step.after)

    def redeal(self, deal: Deal) -> None:
        self._gap()
        self._say("Redeal: no places and no closing payments. Chops stay paid.", bold=True)
        self._standings(deal)

    def stop(self, deal: Deal) -> None:
        view = deal.view(deal.turn)
        self._gap()
        self._say(f"Stopped before move {len(view.history) + 1} of deal {view.number}.", bold=True)
        self._standings(deal)
        if view.table is None:
            self._say(f"Seat {view.seat} is to lead.")
        else:
            passed = [str(seat) for seat, has_passed in enumerate(view.passed) if has_passed]
            out = f" Passed: {', '.join(passed)}." if passed else ""
            self._say(f"Seat {view.seat} is to beat seat {view.owner}'s {shown(view.table)}.{out}")
        self._wrap("Legal:", [shown(move) for move in view.legal_moves()])

    def error(self, code: str, message: str) -> None:
        pass

    def _explain(self, step: Step, weighing: Weighing) -> None:
        bot, unit, candidates = weighing
        moves = [move for move, _ in candidates]
        differs = "" if moves[0] == step.move else f", and would have chosen {shown(moves[0])}"
        self._say(f"{_INDENT}  {bot} weighed {counted(len(moves), 'move')} ({unit}){differs}:")
        listed = candidates[:_MOST_CANDIDATES]
        listed += [late for late in candidates[_MOST_CANDIDATES:] if late.move == step.move]
        for move, score in listed:
            mark = "*" if move == step.move else " "
            self._say(f"{_INDENT}    {mark} {shown(move):<{_MOVE_WIDTH + 2}} {score:>8.2f}")
        if len(listed) < len(moves):
            self._say(f"{_INDENT}      and {len(moves) - len(listed)} more")

    def _tell(self, told: list[events.Event], deal: Deal) -> None:
        for event in told:
            match event:
                case events.Payment(payer, payee, coins):
                    why = reasons.why_paid(event, deal.places)
                    self._fact(f"seat {payer} pays seat {payee} {coins} coins: {why}")
                case events.Finish(seat, place):
                    self._fact(f"seat {seat} goes out {PLACES[place]}")
                case events.Frozen(seat):
                    self._fact(f"seat {seat} is frozen, having played no card")
                case events.InstantWin(seat, kind):
                    self._say(f"Seat {seat} wins at once with {reasons.WINNING_HANDS[kind]}.")
                case events.Refill(seat, coins):
                    self._fact(f"seat {seat} has run out of coins, and is refilled to {coins}")
                case events.Round(leader):
                    self._round(leader, deal)
                case events.DealEnd():
                    self._gap()
                    self._say(f"End of deal {deal.view(None).number}", bold=True)
                    self._standings(deal)

    def _round(self, leader: int, deal: Deal) -> None:
        owner = next(seat for seat, move in reversed(deal.history) if move.cards)
        why = "the others passed" if owner == leader else f"next after seat {owner}, who went out"
        self._gap()
        self._say(f"Seat {leader} leads: {why}.")
        places = deal.places
        for seat, hand in enumerate(deal.hands):
            if not places[seat]:
                self._say(f"{_INDENT}seat {seat} holds {with_symbols(hand)}")

    def _standings(self, deal: Deal) -> None:
        coins = coins_of(deal)
        width = max(len(str(balance)) for balance in coins)
        for seat, hand in enumerate(deal.hands):
            place = f"{PLACES[deal.places[seat]]:3}  " if any(deal.places) else ""
            money = f"{deal.net[seat]:>+4}  {coins[seat]:>{width}} coins"
            self._say(f"{_INDENT}seat {seat}  {place}{money}  {with_symbols(hand)}")

    def _fact(self, text: str) -> None:
        self._say(_INDENT + text, bold=True)

    def _wrap(self, label: str, items: list[str]) -> None:
        line = label
        for item in [f"{item}," for item in items[:-1]] + items[-1:]:
            if len(line) + len(item) >= _WIDTH:
                self._say(line)
                line = " " * len(label)
            line += " " + item
        self._say(line)

    def _gap(self) -> None:
        if not self._is_blank:
            self._say("")

    def _say(self, line: str, *, bold: bool = False) -> None:
        self._is_blank = not line
        line = line.rstrip()
        if self._coloured:
            line = _RED_CARD.sub("\x1b[31m\\g<0>\x1b[39m", line)
            line = click.style(line, bold=True) if bold else line
        sys.stdout.write(line + "\n")
