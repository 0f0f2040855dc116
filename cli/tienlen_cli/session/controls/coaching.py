"""The controls that ask the coach, and the tutor, which looks at each move before it is made."""

from __future__ import annotations

import io
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from rich.text import Text

from tienlen.bots.compile_progress import showing_waits
from tienlen.line_up import line_up_of
from tienlen.move import PASS, Move
from tienlen.view import View, checked_move
from tienlen.wording import labels
from tienlen.wording.language import LANGUAGES, current_language, tr
from tienlen.wording.numbers import amount
from tienlen_cli.parsing import BadLine
from tienlen_cli.parsing.commands import Controls, bare
from tienlen_cli.render.names import player_names
from tienlen_cli.session.controls.preferences import switched
from tienlen_cli.session.game import Game
from tienlen_cli.tables import Scene

if TYPE_CHECKING:
    from tienlen.findings import Verdict

T = TypeVar("T")

_DETAILS = ("details", "détails", "chi tiết")  # in the order of LANGUAGES


def why(game: Game, argument: str) -> None:
    """Shows the advice, and judges the move that is named or that the tutor has just stopped."""
    _check_allowed(game)
    view = game.view_at_turn()
    line, details = _without_details(argument)
    stopped = game.last_tutored[1] if game.last_tutored and game.last_tutored[0] == view else None
    move = move_or_pass(game.controls, line, view) if line else stopped

    def work() -> list[Text]:
        from tienlen.coach.analysis import advise_on
        from tienlen_cli.coach import report

        names = player_names(game.scene.players, view.seat)
        return report.advice_page(*advise_on(view, move), names, game.frontend.width, details)

    if page := _await_coach(game, work):
        game.frontend.page(page)


def details_word(scene: Scene) -> list[str]:
    return [_DETAILS[LANGUAGES.index(current_language())]]


def move_or_pass(controls: Controls, line: str, view: View) -> Move:
    from tienlen_cli.parsing.moves import read_move  # its grammar is slow to load

    command = controls.read(line)
    is_pass = command is not None and command.control.name == "pass"
    return checked_move(view, PASS) if is_pass else read_move(line, view)


def _without_details(argument: str) -> tuple[str, bool]:
    """The rest of the argument, and whether it ended by asking for the details."""
    words = argument.split()
    for count in (1, 2):
        if bare(" ".join(words[-count:])) in map(bare, _DETAILS):
            return " ".join(words[:-count]), True
    return argument, False


def review(game: Game, argument: str) -> None:
    from tienlen_cli.coach import report
    from tienlen_cli.coach.played_deal import PlayedDeal
    from tienlen_cli.storage.records import find_deal

    seat, number = game.seated_view().seat, game.scene.last_deal_played
    match = find_deal(io.BytesIO(game.table.record().encode()), "record", number)
    if match is None:
        raise BadLine("nothing_to_review", tr("you have not finished a deal yet"))
    ids = [occupant.person for occupant in line_up_of(match.entry)]
    if game.scene.player_id and game.scene.player_id in ids:  # it may have been another seat
        seat = ids.index(game.scene.player_id)
    played = PlayedDeal(match, match.entry, seat)

    # A hosted table's screen and its record number the deals differently, so give no number.
    title = tr("Review of your last deal") if game.scene.hosting else ""
    details = _without_details(argument)[1]

    def work() -> list[Text]:
        found = played.review(
            lambda done: _show_progress(
                game, f"{title or played.title} {done}/{played.choice_count}"
            )
        )
        return report.review_page(found, played, game.frontend.width, details, title)

    if page := _await_coach(game, work):
        game.frontend.page(page)


def tutor(game: Game, argument: str) -> None:
    _check_allowed(game)
    game.settings.change(tutor=(on := switched(game.settings.tutor, argument)))
    text = (
        tr("The tutor is on: it stops you before a costly move.") if on else tr("The tutor is off.")
    )
    game.frontend.note(text, "accent")


def play(game: Game, move: Move) -> None:
    """Makes a legal move. The tutor stops a costly one, but only the first time it is entered."""
    view = game.view_at_turn()
    is_watched = game.settings.tutor and game.scene.has_coach
    if is_watched and len(view.legal_moves()) > 1 and game.last_tutored != (view, move):
        game.last_tutored = view, move
        verdict = _await_coach(game, lambda: _judged(view, move))
        if verdict is None:
            return
        from tienlen.coach.analysis import is_costly  # the search has loaded it by now

        if is_costly(verdict):
            warning = tr(
                "Tutor: {move} loses {coins} coins. Think again, ask why, or enter it again"
                " to play it.",
                move=labels.move_name(move),
                coins=amount(verdict.loss, 1),
            )
            return game.frontend.refuse("costly_move", warning)
    game.table.move(move)


def _judged(view: View, move: Move) -> Verdict:
    from tienlen.coach.analysis import judge

    return judge(view, move)


def check_no_contest(game: Game) -> None:
    if game.scene.is_contest:
        raise BadLine("hints_off", tr("rated deals and today's deals have no hints and no coach"))


def _check_allowed(game: Game) -> None:
    check_no_contest(game)
    if game.scene.is_shared:
        raise BadLine("not_alone", tr("the coach stays silent while you play other people"))


def _show_progress(game: Game, text: str | None) -> None:
    game.frontend.progress((text or tr("Thinking…")) + " " + tr("(Ctrl-C stops it)"))


def _await_coach(game: Game, work: Callable[[], T]) -> T | None:
    """Runs `work`. Returns None if a person stops it with Ctrl-C, and the game then goes on."""
    game.frontend.progress(tr("Thinking…"))
    import tienlen.coach.analysis  # noqa: F401 (an import that Ctrl-C cuts short cannot be retried)

    try:
        _show_progress(game, tr("Thinking…"))
        with showing_waits(partial(_show_progress, game) if game.frontend.live else None):
            return work()
    except KeyboardInterrupt:
        if not game.frontend.attended:
            raise
        return None
    finally:
        game.frontend.progress(None)
