"""Every control, declared once.

The parser, help, Tab and the buttons and keys of `--mouse` all read this table, in its order. A new
control is an entry here and the function that it runs. A function that refuses raises
`IllegalMove`, `BadLine` or `TableError`, and has then changed nothing.
"""

from __future__ import annotations

from tienlen.bots import LEVELS
from tienlen.wording.language import LANGUAGES, later
from tienlen_cli.parsing.commands import Control, Controls, Timing
from tienlen_cli.session.controls import coaching, playing, preferences, reading
from tienlen_cli.tables import Scene


def _is_seated(scene: Scene) -> bool:
    return scene.seat is not None


def _is_alone(scene: Scene) -> bool:
    return not scene.is_shared


def _in_play(scene: Scene) -> bool:
    return scene.view is not None and scene.view.turn is not None


def _on_or_off(scene: Scene) -> list[str]:
    return ["on", "off"]


CONTROLS = Controls(
    Control(
        ("pass", "passe", "bỏ"),
        playing.pass_turn,
        later("sit out this round"),
        also=("p", "skip", "passer", "je passe", "bỏ lượt", "bỏ qua", "qua", "thôi"),
        letter="b",
        key="b",
        has_button=True,
        offered=_is_seated,
        useful=_in_play,
    ),
    Control(
        ("hint", "indice", "gợi ý"),
        playing.hint,
        later("raise a play; again for another; Enter plays it"),
        letter="g",
        key="g",
        has_button=True,
        timing=Timing.AT_TURN,
        offered=_is_seated,
        useful=_in_play,
    ),
    Control(
        ("clear", "effacer", "xóa"),
        playing.clear,
        later("lower the raised cards, as Esc does"),
        offered=_is_seated,
    ),
    Control(
        ("sort", "trier", "xếp"),
        preferences.sort,
        later("by value, or in combinations"),
        also=("tri", "xếp bài"),
        letter="x",
        key="x",
        has_button=True,
        offered=_is_seated,
        useful=_in_play,
    ),
    Control(("seen", "vues", "đã đánh"), reading.seen, later("the cards played so far"), key="c"),
    Control(("log", "journal", "diễn biến"), reading.log, later("this deal's moves"), key="o"),
    Control(
        ("undo", "annuler", "đi lại"),
        playing.undo,
        later("take back your last move"),
        key="u",
        has_button=True,
        offered=_is_alone,
    ),
    Control(
        ("why", "pourquoi", "tại sao"),
        coaching.why,
        later("what your best moves are worth"),
        key="w",
        has_button=True,
        timing=Timing.AT_TURN,
        offered=_is_alone,
        useful=_in_play,
    ),
    Control(
        ("review", "bilan", "xem lại"),
        coaching.review,
        later("your mistakes in the last deal"),
        key="v",
        has_button=True,
        offered=_is_seated,
        useful=lambda scene: scene.is_between_deals,
    ),
    Control(("next", "suivante", "tiếp"), playing.next_deal, offered=_is_seated),
    Control(
        ("redeal", "redonne", "chia lại"),
        playing.redeal,
        later("abandon this deal"),
        key="r",
        has_button=True,
        timing=Timing.AT_ONCE,
        offered=_is_seated,
        useful=_in_play,
    ),
    Control(
        ("level", "niveau", "mức"),
        preferences.level,
        later("easy, medium, hard or expert"),
        key="l",
        has_button=True,
        argument=lambda scene: list(LEVELS),
        offered=_is_seated,
    ),
    Control(
        ("autopass", "autopasse", "tự bỏ"),
        preferences.autopass,
        later("pass for you when you cannot play"),
        key="p",
        argument=_on_or_off,
        offered=_is_seated,
    ),
    Control(
        ("sound", "son", "âm thanh"),
        preferences.sound,
        later("a bell on your turn and on chops"),
        key="s",
        has_button=True,
        argument=_on_or_off,
    ),
    Control(
        ("lang", "langue", "ngôn ngữ"),
        preferences.language,
        later("en, fr or vi"),
        also=("language",),
        argument=lambda scene: list(LANGUAGES),
    ),
    Control(("rules", "règles", "luật"), reading.rules, later("the rules in force"), key="i"),
    Control(("tips", "conseils", "mẹo"), reading.tips, later("advice for a beginner"), key="t"),
    Control(
        ("help", "aide", "trợ giúp"),
        reading.list_controls,
        also=("h",),
        letter="?",
        key="?",
        has_button=True,
    ),
    Control(
        ("quit", "quitter", "thoát"),
        playing.quit_game,
        later("leave the game"),
        also=("exit",),
        key="e",  # not Q, which is a queen
        has_button=True,
        timing=Timing.AT_ONCE,
    ),
)
