"""What a typed line does, and what to say when it is refused."""

from __future__ import annotations

from tienlen.errors import IllegalMove
from tienlen.wording import labels
from tienlen.wording.language import tr
from tienlen.wording.refusals import move_refusal
from tienlen.wording.text import plain_text
from tienlen_cli.parsing import BadLine
from tienlen_cli.session.controls import coaching
from tienlen_cli.session.game import Game


def act(game: Game, line: str) -> None:
    """Raises `IllegalMove`, `BadLine` or `TableError`, and then nothing has changed."""
    if not line.strip():
        return _enter_alone(game)
    if command := game.controls.read(line):
        return command.control.run(game, command.argument)
    from tienlen_cli.parsing.grammar import readings
    from tienlen_cli.parsing.moves import read_move

    readings(line)  # so that nonsense is refused as nonsense, and not as out of turn
    coaching.play(game, read_move(line, game.view_at_turn()))


def explain(game: Game, line: str, error: IllegalMove | BadLine) -> str:
    """The reason for a refusal, and the nearest thing that would work."""
    from tienlen_cli.parsing.moves import nearest_play

    reason = (
        move_refusal(error.code, error.params) if isinstance(error, IllegalMove) else str(error)
    )
    if game.controls.read(line):  # as in `why zz`, where it is the argument that is wrong
        return reason
    if isinstance(error, IllegalMove) and error.code == "unknown_card":
        text = plain_text(error.params["text"])
        reason = tr('"{text}" is neither cards, like 3s 4h 5d, nor a command from help', text=text)
    if error.code == "unknown_card" and (control := game.controls.leading(line)):
        return tr("type {command} alone, with nothing after it", command=control.word)
    if error.code == "unknown_card" and (control := game.controls.similar(line)):
        return f"{reason}. " + tr("Did you mean {command}?", command=control.word)
    unaided = error.code in ("unknown_card", "ambiguous", "empty_move")
    if unaided or not (game.is_my_turn and game.scene.view):
        return reason
    if nearest := nearest_play(line, game.scene.view):
        return f"{reason}. " + tr("Nearest legal play: {cards}", cards=labels.move_name(nearest))
    if any(move.cards for move in game.scene.view.legal_moves()):
        return reason  # the line named no cards to go by
    return f"{reason}. " + tr("You can only pass (b)")


def _enter_alone(game: Game) -> None:
    if game.scene.is_between_deals and game.scene.seat is not None:
        game.table.next_deal()
    elif game.hints and game.hints[0].cards:
        coaching.play(game, game.hints[0])
    elif game.is_my_turn and not game.scene.allowed.hints:
        raise BadLine("empty_move", tr("choose cards to play; b passes"))
    elif game.is_my_turn:
        raise BadLine("empty_move", tr("choose cards to play; b passes, and g gives a hint"))
