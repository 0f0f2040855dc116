"""The controls that ask the coach."""

from __future__ import annotations

import io
from collections.abc import Callable

from rich.text import Text

from tienlen.wording.language import tr
from tienlen_cli.parsing import BadLine
from tienlen_cli.session.game import Game


def why(game: Game, argument: str) -> None:
    if game.scene.is_shared:
        raise BadLine("not_alone", tr("the coach stays silent while you play other people"))
    view = game.view_at_turn()
    game.frontend.progress(tr("Thinking…"))  # the import alone takes a second
    from tienlen.coach.analysis import value_moves
    from tienlen_cli.coach import report

    def work() -> list[Text]:
        _show_progress(game, tr("Thinking…"))
        return report.options_page(value_moves(view), game.frontend.width)

    _await_coach(game, work)


def review(game: Game, argument: str) -> None:
    from tienlen_cli.storage.records import find_deal

    seat = game.seated_view().seat
    match = find_deal(io.BytesIO(game.table.record().encode()), "record")
    if match is None:
        raise BadLine("nothing_to_review", tr("no deal has finished yet"))
    game.frontend.progress(tr("Thinking…"))
    from tienlen_cli.coach import report
    from tienlen_cli.coach.lesson import Lesson

    lesson = Lesson(match, match.entry, seat, None)

    def work() -> list[Text]:
        review = lesson.review(
            lambda done: _show_progress(game, f"{lesson.title} {done}/{lesson.choices}")
        )
        return report.review_page(review, lesson, game.frontend.width)

    _await_coach(game, work)


def _show_progress(game: Game, text: str) -> None:
    game.frontend.progress(text + " " + tr("(Ctrl-C stops it)"))


def _await_coach(game: Game, work: Callable[[], list[Text]]) -> None:
    """For a person at the keys, Ctrl-C stops the coach and not the game."""
    try:
        page = work()
    except KeyboardInterrupt:
        if not game.frontend.attended:
            raise
        page = []
    game.frontend.progress(None)
    if page:
        game.frontend.page(page)
