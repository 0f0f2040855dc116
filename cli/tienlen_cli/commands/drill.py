"""`tienlen drill`."""

from __future__ import annotations

import time
from itertools import islice
from typing import TYPE_CHECKING

import click
from rich.text import Text

from tienlen.cards import cards_of, with_symbols
from tienlen.errors import IllegalMove
from tienlen.findings import Advice, Verdict
from tienlen.line_up import ANY_BOT
from tienlen.move import PASS, Move
from tienlen.rules import Rules
from tienlen.view import View, checked_move, played_by_seat
from tienlen.wording import coach, labels
from tienlen.wording.language import tr, tr_noop, trn
from tienlen.wording.names import seat_names
from tienlen.wording.refusals import move_refusal
from tienlen.wording.rules import short_names
from tienlen_cli import flags, values
from tienlen_cli.coach import report
from tienlen_cli.frontends.streams import TextFrontend
from tienlen_cli.parsing import BadLine
from tienlen_cli.parsing.moves import read_move
from tienlen_cli.render.cards import hand_in_boxes
from tienlen_cli.render.names import screen_names
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import paragraph, ruled
from tienlen_cli.session.controls import CONTROLS
from tienlen_cli.storage.drills import DrillFile
from tienlen_cli.storage.outcomes import saved_outcomes
from tienlen_cli.storage.reviews import summaries
from tienlen_cli.storage.settings import choose_language

if TYPE_CHECKING:
    from tienlen.coach.exercises import Exercise

_ORIGINS = {
    "MISSED": tr_noop("Position {number}: you missed it before"),
    "OWN": tr_noop("Position {number}: from one of your games"),
    "FRESH": tr_noop("Position {number}"),
}


@click.command()
@flags.seed(help="Set only fresh positions: the same ones for everyone who gives this seed.")
@flags.rules(help="The house rules and prices of the fresh positions.")
@click.option(
    "--positions", type=values.NUMBER, default=10, show_default=True, help="How many to set."
)
@flags.reading
def drill(
    seed: str | None, rules: Rules | None, positions: int, lang: str | None, ascii_only: bool
) -> None:
    """Solve positions: your own past mistakes, then fresh ones.

    Type your move as in a game. `hint` gives up and shows the answer, and `quit` stops. The
    positions that you miss come back in a later drill.
    """
    choose_language(lang)
    from tienlen.coach.exercises import Origin, fresh_exercises, personal_exercises

    file, rules, quiz = DrillFile(), rules or Rules(), _Quiz(Terminal(ascii_only))
    if seed is None:
        saved = {outcome.key for _, outcome in saved_outcomes() if outcome}
        reviews = [summary for key, summary in summaries().items() if key in saved]
        exercises = personal_exercises(file.schedule, reviews, rules, time.time())
    else:
        exercises = fresh_exercises(seed, rules)
    results: list[bool] = []
    try:
        for exercise in islice(exercises, positions):
            results.append(quiz.pose(exercise, len(results) + 1))
            file.schedule.record(
                exercise.key,
                exercise.script,
                time.time(),
                is_solved=results[-1],
                is_own=exercise.origin is Origin.OWN,
            )
            file.save()
        if len(results) < positions:
            quiz.note(
                tr("No more positions with a clearly best move were found under these rules.")
            )
    except EOFError:
        quiz.say([])  # this ends the prompt's line
    if results:
        score = tr("Solved: {solved} of {count}.", solved=sum(results), count=len(results))
        quiz.note(score, "bold")
    if missed := results.count(False):
        quiz.note(
            trn(
                "The one that you missed will come back.",
                "Those that you missed will come back.",
                missed,
            )
        )


class _Quiz(TextFrontend):
    """Sets positions on a terminal, and reads the answers from standard input."""

    def pose(self, exercise: Exercise, number: int) -> bool:
        """Whether the player solved it. Raises `EOFError` if they stop instead."""
        from tienlen.coach.analysis import advise, judge

        view, width = exercise.deal.view(exercise.deal.turn), self.width
        names = screen_names(seat_names([ANY_BOT] * view.rules.seats), view.seat)
        title = tr(_ORIGINS[exercise.origin.name], number=number)
        self.say([ruled(title, width, "bold"), *_position(view, names, width)])
        move = self._read_answer(view)
        verdict = None if move is None else judge(view, move)
        self._show_answer(advise(view), verdict, names)
        return verdict is not None and verdict.reason is None

    def _show_answer(self, advice: Advice, verdict: Verdict | None, names: list[str]) -> None:
        best, reason = labels.move_name(advice.best), coach.advice_text(advice, names)
        if verdict is None:
            self.note(tr("The best move is {move}.", move=best), "warning")
        elif verdict.reason:
            loss = report.estimate(verdict.loss, verdict.ci95)
            text = tr("That loses {coins} coins. The best move is {move}.", coins=loss, move=best)
            self.note(text, "warning")
            reason = coach.mistake_text(verdict, names)
        elif verdict.played.move == advice.best:
            self.note(tr("Right: {move}.", move=best), "gain bold")
        else:
            self.note(tr("Good enough: that is about as good as {move}.", move=best), "gain bold")
        self.note(reason)
        self.note(coach.plan_text(advice.plan, advice.best))
        self.say([Text()])

    def _read_answer(self, view: View) -> Move | None:
        """None if the player asks for the answer."""
        while True:
            self.prompt(tr("Your move (or hint, quit):"))
            line = self.read(None) or ""
            command = CONTROLS.read(line)
            word = command.control.name if command else ""
            if word == "quit":
                raise EOFError
            if word in ("hint", "why"):
                return None
            if word not in ("", "pass"):
                self.note(tr("Type cards to play them: 3s 4h 5d, or just 345 or 77."), "accent")
                continue
            try:
                return checked_move(view, PASS) if word == "pass" else read_move(line, view)
            except IllegalMove as error:
                self.refuse(error.code, move_refusal(error.code, error.params))
            except BadLine as error:
                self.refuse(error.code, str(error))


def _position(view: View, names: list[str], width: int) -> list[Text]:
    """With the cards that each seat has played, since the best move can depend on them."""
    lines = paragraph(" · ".join(short_names(view.rules)), width, "dim") if view.rules.names else []
    for name, cards in zip(names, played_by_seat(view), strict=True):
        if cards:
            text = tr("Played · {name}: {cards}", name=name, cards=with_symbols(cards_of(cards)))
            lines += paragraph(text, width, "dim", indent=2)
    lines += paragraph(report.table_text(view, names), width, "bold", indent=2)
    return lines + hand_in_boxes((view.hand,), (), width, None)
