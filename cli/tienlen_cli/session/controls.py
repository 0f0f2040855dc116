"""What each typed line does: a move, or one of the controls."""

from __future__ import annotations

import io
from collections.abc import Callable

from tienlen import referee
from tienlen.bots import BOT_NAMES, LEVELS
from tienlen.errors import IllegalMove
from tienlen.move import PASS
from tienlen.view import View, checked_move
from tienlen.wording import labels
from tienlen.wording.language import LANGUAGES, speak, spoken, tr
from tienlen.wording.refusals import move_refusal
from tienlen.wording.text import plain_text
from tienlen_cli.parsing import BadLine
from tienlen_cli.parsing.commands import (
    LANGUAGE_WORDS,
    LEVEL_WORDS,
    SWITCH_WORDS,
    leading_command,
    read_command,
    similar_command,
)
from tienlen_cli.render import event_lines
from tienlen_cli.render.text import Line
from tienlen_cli.session.game import Game


def act(game: Game, line: str) -> None:
    """Raises `IllegalMove`, `BadLine` or `TableError`, and then nothing has changed."""
    if not line.strip():
        return _enter_alone(game)
    if command := read_command(line):
        return _CONTROLS[command.name](game, command.argument)
    from tienlen_cli.parsing.grammar import readings
    from tienlen_cli.parsing.moves import read_move

    readings(line, spoken() == "fr")  # nonsense is called so, whoever's turn it is
    game.table.move(read_move(line, _turn(game)))


def is_move(line: str) -> bool:
    return bool(line.strip()) and _name(line) in ("pass", None)


def needs_turn(line: str) -> bool:
    return _name(line) in ("hint", "why")


def cannot_wait(line: str) -> bool:
    return _name(line) in ("quit", "redeal")


def _name(line: str) -> str | None:
    command = read_command(line)
    return command.name if command else None


def explain(game: Game, line: str, error: IllegalMove | BadLine) -> str:
    """The reason for a refusal, and the nearest thing that would work."""
    from tienlen_cli.parsing.moves import nearest_play

    reason = (
        move_refusal(error.code, error.params) if isinstance(error, IllegalMove) else str(error)
    )
    if isinstance(error, IllegalMove) and error.code == "unknown_card":
        text = plain_text(error.params["text"])
        reason = tr('"{text}" is neither cards, like 3s 4h 5d, nor a command from help', text=text)
    if error.code == "unknown_card" and (command := leading_command(line)):
        return tr("type {command} alone, with nothing after it", command=command)
    if error.code == "unknown_card" and (command := similar_command(line)):
        return f"{reason}. " + tr("Did you mean {command}?", command=command)
    unaided = error.code in ("unknown_card", "ambiguous", "empty_move") or read_command(line)
    if unaided or not (game.is_my_turn and game.scene.view):
        return reason
    if nearest := nearest_play(line, game.scene.view):
        return f"{reason}. " + tr("Nearest legal play: {cards}", cards=labels.move_name(nearest))
    return f"{reason}. " + tr("You can only pass (b)")


def _seated(game: Game) -> View:
    if game.scene.seat is None:
        raise IllegalMove("no_such_seat", seat="")
    if game.scene.view is None:
        raise BadLine("not_started", tr("the game starts when every seat is taken"))
    return game.scene.view


def _turn(game: Game) -> View:
    view = _seated(game)
    assert view.seat is not None
    referee.check_turn(view.seat, view.turn, view.rules.seats)
    return view


def _enter_alone(game: Game) -> None:
    if game.is_between_deals and game.scene.seat is not None:
        game.table.next_deal()
    elif game.hints and game.hints[0].cards:
        game.table.move(game.hints[0])
    elif game.is_my_turn:
        raise BadLine("empty_move", tr("choose cards to play; b passes, and g gives a hint"))


def _pass(game: Game, argument: str) -> None:
    game.table.move(checked_move(_turn(game), PASS))


def _hint(game: Game, argument: str) -> None:
    _turn(game)
    if game.hints:
        game.hints.rotate(-1)
    else:
        game.hints += game.table.hints()
    game.front.hint(game.hints[0])


def _clear(game: Game, argument: str) -> None:
    game.hints.clear()


def _sort(game: Game, argument: str) -> None:
    game.settings.change(sort="value" if game.settings.sort == "groups" else "groups")


def _next(game: Game, argument: str) -> None:
    if _seated(game).turn is not None:
        raise BadLine("deal_not_over", tr("the deal is not over: redeal abandons it"))
    game.table.next_deal()


def _redeal(game: Game, argument: str) -> None:
    in_play = _seated(game).turn is not None
    game.table.redeal()
    if in_play and game.is_shared:
        game.front.note(tr("You ask for a redeal. It needs everyone at the table."), "accent")


def _level(game: Game, argument: str) -> None:
    level = LEVEL_WORDS.get(argument, argument)
    if level not in BOT_NAMES:
        levels = ", ".join(map(labels.level_name, LEVELS))
        raise BadLine("unknown_level", tr("choose a level: {levels}", levels=levels))
    _seated(game)
    game.table.set_level(level)
    game.settings.change(level=level)
    game.front.note(tr("Level: {level}", level=labels.level_name(level)), "accent")


def _language(game: Game, argument: str) -> None:
    language = LANGUAGE_WORDS.get(argument, argument)
    if language not in LANGUAGES:
        message = tr("choose a language: {languages}", languages=", ".join(LANGUAGES))
        raise BadLine("unknown_language", message)
    speak(language)
    game.settings.change(language=language)


def _switched(now: bool, argument: str) -> bool:
    if argument and argument not in SWITCH_WORDS:
        raise BadLine("unknown_switch", tr("say on or off"))
    return SWITCH_WORDS.get(argument, not now)


def _sound(game: Game, argument: str) -> None:
    game.settings.change(sound=(on := _switched(game.settings.sound, argument)))
    game.front.note(tr("Sound is on.") if on else tr("Sound is off."), "accent")


def _autopass(game: Game, argument: str) -> None:
    game.settings.change(autopass=(on := _switched(game.settings.autopass, argument)))
    text = tr("Autopass is on: you pass when you cannot play.") if on else tr("Autopass is off.")
    game.front.note(text, "accent")


def _undo(game: Game, argument: str) -> None:
    _seated(game)
    game.table.undo()
    game.rewound()
    # Otherwise autopass would make the same pass again at once.
    while game.passes_by_itself and _has_moved(_seated(game)):
        game.table.undo()
        game.rewound()
    game.front.undone()


def _has_moved(view: View) -> bool:
    return any(seat == view.seat for seat, _ in view.history)


def _log(game: Game, argument: str) -> None:
    width = game.front.width
    game.front.page(
        [line for event in game.events for line in event_lines.tell(event, game.scene, width)]
    )


def _help(game: Game, argument: str) -> None:
    from tienlen_cli.session.help import help_page

    game.front.page(help_page(game.front.width))


def _rules(game: Game, argument: str) -> None:
    from tienlen_cli.render.pages import rules_page

    game.front.page(rules_page(game.scene.rules, game.front.width))


def _tips(game: Game, argument: str) -> None:
    from tienlen_cli.render.pages import tips

    game.front.page(tips(game.front.width))


def _seen(game: Game, argument: str) -> None:
    from tienlen_cli.render.pages import seen

    game.front.page(seen(game.scene.view, game.front.width))


def _why(game: Game, argument: str) -> None:
    if game.is_shared:
        raise BadLine("not_alone", tr("the coach stays silent while you play other people"))
    view = _turn(game)
    game.front.progress(tr("Thinking…"))  # the import alone takes a second
    from tienlen.coach.analysis import value_moves
    from tienlen_cli.coach import report

    def work() -> list[Line]:
        _show_progress(game, tr("Thinking…"))
        return report.options_page(value_moves(view), game.front.width)

    _await_coach(game, work)


def _review(game: Game, argument: str) -> None:
    from tienlen_cli.storage.records import find_deal

    seat = _seated(game).seat
    match = find_deal(io.BytesIO(game.table.record().encode()), "record")
    if match is None:
        raise BadLine("nothing_to_review", tr("no deal has finished yet"))
    game.front.progress(tr("Thinking…"))
    from tienlen_cli.coach import report
    from tienlen_cli.coach.lesson import Lesson

    lesson = Lesson(match, match.entry, seat, None)

    def work() -> list[Line]:
        review = lesson.review(lambda done: _show_progress(game, lesson.progress(done)))
        return report.review_page(review, lesson, game.front.width)

    _await_coach(game, work)


def _show_progress(game: Game, text: str) -> None:
    game.front.progress(text + " " + tr("(Ctrl-C stops it)"))


def _await_coach(game: Game, work: Callable[[], list[Line]]) -> None:
    """For a person at the keys, Ctrl-C stops the coach and not the game."""
    try:
        page = work()
    except KeyboardInterrupt:
        if not game.front.attended:
            raise
        page = []
    game.front.progress(None)
    if page:
        game.front.page(page)


def _quit(game: Game, argument: str) -> None:
    game.done = True


_CONTROLS: dict[str, Callable[[Game, str], None]] = {
    "pass": _pass,
    "hint": _hint,
    "clear": _clear,
    "sort": _sort,
    "next": _next,
    "redeal": _redeal,
    "level": _level,
    "lang": _language,
    "sound": _sound,
    "autopass": _autopass,
    "undo": _undo,
    "log": _log,
    "why": _why,
    "review": _review,
    "help": _help,
    "rules": _rules,
    "tips": _tips,
    "seen": _seen,
    "quit": _quit,
}
