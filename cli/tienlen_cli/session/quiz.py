"""Sets a drill's positions, and reads and marks the answers."""

from __future__ import annotations

from rich.text import Text

from tienlen.cards import cards_of, with_symbols
from tienlen.coach.analysis import advise_on
from tienlen.coach.exercises import Exercise, Origin
from tienlen.coach.themes import THEMES
from tienlen.errors import IllegalMove
from tienlen.findings import Advice, Verdict
from tienlen.line_up import ANY_BOT
from tienlen.move import Move
from tienlen.view import View, played_by_seat, turn_json
from tienlen.wording import coach
from tienlen.wording.language import tr
from tienlen.wording.names import seat_names
from tienlen.wording.practice import origin_text
from tienlen.wording.refusals import move_refusal
from tienlen.wording.rules import short_names
from tienlen_cli.coach import report
from tienlen_cli.frontends.streams import JsonFrontend, TextFrontend, emit
from tienlen_cli.parsing import BadLine
from tienlen_cli.render.cards import hand_in_boxes
from tienlen_cli.render.names import screen_names
from tienlen_cli.render.text import paragraph, ruled
from tienlen_cli.session.controls import CONTROLS
from tienlen_cli.session.controls.coaching import move_or_pass


class Quiz:
    def __init__(self, frontend: TextFrontend | JsonFrontend) -> None:
        self._frontend = frontend

    def pose(self, exercise: Exercise, number: int) -> bool:
        """Whether the player solved it. Raises `EOFError` if they stop instead."""
        view, frontend = exercise.deal.view(exercise.deal.turn), self._frontend
        names = screen_names(seat_names([ANY_BOT] * view.rules.seats), view.seat)
        if isinstance(frontend, TextFrontend):
            title = ruled(_title(exercise.origin, number), frontend.width, "bold")
            frontend.say([title, *_position(view, names, frontend.width)])
        move = self._read_answer(view)
        advice, verdict = advise_on(view, move)
        is_solved = verdict is not None and verdict.reason is None
        if isinstance(frontend, TextFrontend):
            self._show_answer(advice, verdict, names, exercise.theme)
        else:
            emit(type="answer", correct=is_solved, best=advice.best.cards, theme=exercise.theme)
        return is_solved

    def _show_answer(
        self, advice: Advice, verdict: Verdict | None, names: list[str], theme: str
    ) -> None:
        note = self._frontend.note
        headline, explanation = coach.marking_texts(advice, verdict, names)
        note(headline, "warning" if verdict is None or verdict.reason else "gain bold")
        note(explanation)
        if plan := coach.plan_text(advice.plan, advice.best):
            note(plan)
        note(tr("Theme: {title} ({name})", title=tr(THEMES[theme].title), name=theme), "dim")
        self._frontend.say([Text()])

    def _read_answer(self, view: View) -> Move | None:
        """None if the player asks for the answer."""
        frontend = self._frontend
        while True:
            if isinstance(frontend, TextFrontend):
                frontend.prompt(tr("Your move (or hint, quit):"))
            else:
                emit(**turn_json(view))
            line = frontend.read(None) or ""
            command = CONTROLS.read(line)
            word = command.control.name if command else ""
            if word == "quit":
                raise EOFError
            if word in ("hint", "why"):
                return None
            if word not in ("", "pass"):
                help_text = tr("Type cards to play them: 3s 4h 5d, or just 345 or 77.")
                frontend.refuse("unknown_card", help_text)
                continue
            try:
                return move_or_pass(CONTROLS, line, view)
            except IllegalMove as error:
                frontend.refuse(error.code, move_refusal(error.code, error.params))
            except BadLine as error:
                frontend.refuse(error.code, str(error))


def _title(origin: Origin, number: int) -> str:
    if origin is Origin.FRESH:
        return tr("Position {number}", number=number)
    return tr("Position {number}: {origin}", number=number, origin=origin_text(origin))


def _position(view: View, names: list[str], width: int) -> list[Text]:
    """With the cards that each seat has played, since the best move can depend on them."""
    lines = paragraph(" · ".join(short_names(view.rules)), width, "dim") if view.rules.names else []
    for name, cards in zip(names, played_by_seat(view), strict=True):
        if cards:
            text = tr("Played · {name}: {cards}", name=name, cards=with_symbols(cards_of(cards)))
            lines += paragraph(text, width, "dim", indent=2)
    lines += paragraph(report.table_text(view, names), width, "bold", indent=2)
    return lines + hand_in_boxes((view.hand,), (), width, None)
