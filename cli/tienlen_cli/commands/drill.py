"""`tienlen drill`."""

from __future__ import annotations

import time
from itertools import islice

import click

from tienlen.coach.themes import THEMES
from tienlen.rules import Rules
from tienlen.wording.language import tr, trn
from tienlen_cli import flags, values
from tienlen_cli.frontends.streams import JsonFrontend, TextFrontend
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.storage.drills import DrillFile
from tienlen_cli.storage.outcomes import saved_outcomes
from tienlen_cli.storage.reviews import summaries
from tienlen_cli.storage.settings import choose_language


@click.command()
@flags.seed(help="Set only fresh positions: the same ones for everyone who gives this seed.")
@flags.rules(help="The house rules and prices of the fresh positions.")
@click.option(
    "--positions", type=values.NUMBER, default=10, show_default=True, help="How many to set."
)
@click.option(
    "--theme", type=click.Choice(list(THEMES), case_sensitive=False), help="Set only this kind."
)
@flags.json()
@flags.language_options
def drill(
    seed: str | None,
    rules: Rules | None,
    positions: int,
    theme: str | None,
    as_json: bool,
    lang: str | None,
    ascii_only: bool,
) -> None:
    """Solve positions: your own past mistakes, then fresh ones.

    Type your move as in a game. `hint` gives up and shows the answer, and `quit` stops. The
    positions that you miss come back in a later drill.
    """
    choose_language(lang, as_json=as_json)
    from tienlen.coach.exercises import Origin, fresh_exercises, personal_exercises
    from tienlen_cli.session.quiz import Quiz

    frontend = (JsonFrontend if as_json else TextFrontend)(Terminal(ascii_only))
    file, rules, quiz = DrillFile(), rules or Rules(), Quiz(frontend)
    if seed is None:
        saved = {outcome.key for _, outcome in saved_outcomes() if outcome}
        reviews = [summary for key, summary in summaries().items() if key in saved]
        exercises = personal_exercises(file.schedule, reviews, rules, theme, time.time())
    else:
        exercises = fresh_exercises(seed, rules, theme)
    results: list[bool] = []
    try:
        for exercise in islice(exercises, positions):
            results.append(quiz.pose(exercise, len(results) + 1))
            file.record(
                exercise.key,
                exercise.script,
                time.time(),
                is_solved=results[-1],
                is_own=exercise.origin is Origin.OWN,
            )
        if len(results) < positions:
            frontend.note(
                tr("No more positions with a clearly best move were found under these rules.")
            )
    except EOFError:
        if not as_json:
            frontend.say([])  # this ends the prompt's line
    if results:
        score = tr("Solved: {solved} of {count}.", solved=sum(results), count=len(results))
        frontend.note(score, "bold")
    if missed := results.count(False):
        frontend.note(
            trn(
                "The one that you missed will come back.",
                "Those that you missed will come back.",
                missed,
            )
        )
