"""What a replay is shown on, and the form of it that programs read."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from tienlen.bots.base import Candidate
from tienlen.deal import Deal
from tienlen.events import GameEvent, Redeal, as_json
from tienlen.match import Entry, MatchLog, Note, Seats
from tienlen.move import Move
from tienlen.view import View


class Weighing(NamedTuple):
    bot: str
    unit: str
    candidates: list[Candidate]  # the bot's choice first


@dataclass(frozen=True)
class ExplainedMove:
    """One move, and all that explains it."""

    before: View  # as the seat that moved saw it
    move: Move
    events: list[GameEvent]
    after: Deal
    weighing: Weighing | None


class Screen(Protocol):
    def script(self, source: str) -> None:
        """The next of several files."""

    def header(self, match: MatchLog) -> None: ...

    def opening(self, entry: Entry, deal: Deal, dealt: list[GameEvent]) -> None:
        """`deal` is the entry's before any move, and `dealt` its events so far."""

    def seats(self, seats: Seats) -> None: ...

    def note(self, note: Note) -> None: ...

    def move(self, made: ExplainedMove) -> None: ...

    def redeal(self, deal: Deal) -> None: ...

    def stop(self, deal: Deal) -> None:
        """The replay ends here, in mid-deal."""

    def error(self, code: str, message: str) -> None:
        """Standard error gets the message too."""


class JsonScreen:
    """The same events as `tienlen play --json` and the service."""

    def script(self, source: str) -> None:
        _print({"type": "script", "file": source})

    def header(self, match: MatchLog) -> None:
        pass

    def opening(self, entry: Entry, deal: Deal, dealt: list[GameEvent]) -> None:
        _print_events(dealt)

    def seats(self, seats: Seats) -> None:
        pass

    def note(self, note: Note) -> None:
        pass

    def move(self, made: ExplainedMove) -> None:
        if made.weighing:
            bot, unit, candidates = made.weighing
            _print(
                {
                    "type": "explain",
                    "seat": made.before.seat,
                    "move": len(made.before.history) + 1,
                    "bot": bot,
                    "unit": unit,
                    "candidates": [
                        {"cards": move.cards, "score": float(score)} for move, score in candidates
                    ],
                }
            )
        _print_events(made.events)

    def redeal(self, deal: Deal) -> None:
        _print_events([Redeal()])

    def stop(self, deal: Deal) -> None:
        pass

    def error(self, code: str, message: str) -> None:
        _print({"type": "error", "code": code, "message": message})


def _print_events(events: Iterable[GameEvent]) -> None:
    for event in events:
        _print(as_json(event))


def _print(fields: dict[str, object]) -> None:
    sys.stdout.write(json.dumps(fields) + "\n")
