"""The controls that move the game on, or back."""

from __future__ import annotations

from tienlen.move import PASS
from tienlen.view import View, checked_move
from tienlen.wording.language import tr
from tienlen_cli.parsing import BadLine
from tienlen_cli.session.controls import coaching
from tienlen_cli.session.game import Game


def pass_turn(game: Game, argument: str) -> None:
    coaching.play(game, checked_move(game.view_at_turn(), PASS))


def hint(game: Game, argument: str) -> None:
    coaching.check_no_contest(game)
    if game.scene.seat is not None and game.scene.hosting and not game.scene.hosting.hints:
        raise BadLine("hints_off", tr("hints are off at this table; the host can turn them on"))
    view = game.view_at_turn()
    if game.hints:
        game.hints.rotate(-1)
    else:
        from tienlen.bots.hints import led_by

        moves = game.table.hints()  # first, since a server may refuse
        game.frontend.progress(tr("Thinking…"))  # the hint takes its place
        best = game.advisor.best_move(view) if game.advisor else None
        game.hints += led_by(best, moves, view.rules)
    game.frontend.hint(game.hints[0])


def clear(game: Game, argument: str) -> None:
    game.hints.clear()


def next_deal(game: Game, argument: str) -> None:
    if game.seated_view().turn is not None:
        raise BadLine("deal_not_over", tr("the deal is not over: redeal abandons it"))
    game.table.next_deal()


def redeal(game: Game, argument: str) -> None:
    in_play = game.seated_view().turn is not None
    game.table.redeal()
    if in_play and game.scene.is_shared:
        game.frontend.note(tr("You ask for a redeal. It needs everyone at the table."), "accent")


def undo(game: Game, argument: str) -> None:
    game.seated_view()
    game.table.undo()
    game.forget_undone_moves()
    # Otherwise autopass would make the same pass again at once.
    while game.will_autopass and _has_moved(game.seated_view()):
        game.table.undo()
        game.forget_undone_moves()
    game.frontend.undone()


def _has_moved(view: View) -> bool:
    return any(seat == view.seat for seat, _ in view.history)


def quit_game(game: Game, argument: str) -> None:
    game.done = game.has_quit = True


def leave(game: Game, argument: str) -> None:
    game.done = game.has_quit = game.gives_seat_up = True
