"""Every control, declared once.

The parser, help, Tab and the buttons and keys of `--mouse` all read this table, in its order. A new
control is an entry here and the function that it runs. A function that refuses raises
`IllegalMove`, `BadLine` or `TableError`, and has then changed nothing.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tienlen.bots import LEVELS
from tienlen.wording.language import LANGUAGES, tr_noop
from tienlen_cli.parsing.commands import Control, Controls, Timing
from tienlen_cli.session.controls import coaching, lobby, playing, preferences, reading
from tienlen_cli.session.game import Game
from tienlen_cli.tables import Scene


def _is_seated(scene: Scene) -> bool:
    return scene.seat is not None


def _has_coach(scene: Scene) -> bool:
    return scene.has_coach


def _in_play(scene: Scene) -> bool:
    return scene.view is not None and scene.view.turn is not None and not scene.is_paused


def _may_talk(scene: Scene) -> bool:
    return scene.allowed.talk and scene.has_others


def _is_host(scene: Scene) -> bool:
    return scene.allowed.manage


def _for_the_host(
    words: tuple[str, str, str], run: Callable[[Game, str], None], description: str, **more: Any
) -> Control:
    return Control(words, run, description, timing=Timing.AT_ONCE, offered=_is_host)._replace(
        **more
    )


def _on_or_off(scene: Scene) -> list[str]:
    return ["on", "off"]


CONTROLS = Controls(
    Control(
        ("pass", "passe", "bỏ"),
        playing.pass_turn,
        tr_noop("sit out this round"),
        aliases=("p", "skip", "passer", "je passe", "bỏ lượt", "bỏ qua", "qua", "thôi"),
        letter="b",
        key="b",
        has_button=True,
        offered=_is_seated,
        shows_button=_in_play,
    ),
    Control(
        ("hint", "indice", "gợi ý"),
        playing.hint,
        tr_noop("raise a play; again for another; Enter plays it, Esc lowers it"),
        letter="g",
        key="g",
        has_button=True,
        timing=Timing.AT_TURN,
        offered=lambda scene: scene.allowed.hints,
        shows_button=_in_play,
    ),
    Control(
        ("clear", "effacer", "xóa"),
        playing.clear,
        offered=_is_seated,
    ),
    Control(
        ("sort", "trier", "xếp"),
        preferences.sort,
        tr_noop("by value, or in combinations"),
        aliases=("tri", "xếp bài"),
        letter="x",
        key="x",
        has_button=True,
        offered=_is_seated,
        shows_button=_in_play,
    ),
    Control(("seen", "vues", "đã đánh"), reading.seen, tr_noop("the cards played so far"), key="c"),
    Control(("log", "journal", "diễn biến"), reading.log, tr_noop("this deal's moves"), key="o"),
    Control(
        ("undo", "annuler", "đi lại"),
        playing.undo,
        tr_noop("take back your last move"),
        key="u",
        has_button=True,
        offered=lambda scene: scene.allowed.undo,
    ),
    Control(
        ("why", "pourquoi", "tại sao"),
        coaching.why,
        tr_noop("your best moves and why; add cards to ask about them, or details"),
        argument=coaching.details_word,
        key="w",
        has_button=True,
        timing=Timing.AT_TURN,
        offered=_has_coach,
        shows_button=_in_play,
    ),
    Control(
        ("review", "bilan", "xem lại"),
        coaching.review,
        tr_noop("your mistakes in the last deal"),
        argument=coaching.details_word,
        key="v",
        has_button=True,
        offered=_is_seated,
        shows_button=lambda scene: scene.is_between_deals,
    ),
    Control(
        ("tutor", "tuteur", "kèm"),
        coaching.tutor,
        tr_noop("stop you before a costly move"),
        argument=_on_or_off,
        offered=_has_coach,
    ),
    Control(("next", "suivante", "tiếp"), playing.next_deal, offered=_is_seated),
    Control(
        ("redeal", "redonne", "chia lại"),
        playing.redeal,
        tr_noop("abandon this deal"),
        key="r",
        has_button=True,
        timing=Timing.AT_ONCE,
        offered=lambda scene: _is_seated(scene) and not scene.is_contest,
        shows_button=_in_play,
    ),
    Control(
        ("level", "niveau", "mức"),
        preferences.level,
        tr_noop("easy, medium, hard or expert"),
        key="l",
        has_button=True,
        argument=lambda scene: list(LEVELS),
        offered=lambda scene: scene.allowed.set_level,
    ),
    Control(
        ("standings", "classement", "xếp hạng"),
        lobby.standings,
        tr_noop("coins, places and chops so far"),
        aliases=("score", "scores", "tally"),
        key="d",
        has_button=True,
        shows_button=lambda scene: scene.is_between_deals,
    ),
    Control(
        ("say", "dire", "nói"),
        lobby.say,
        tr_noop("and your words, to talk to the table"),
        key="m",
        has_button=True,
        argument=lambda scene: [],
        needs_argument=True,
        timing=Timing.AT_ONCE,
        offered=_may_talk,
    ),
    Control(
        ("react", "réagir", "cảm xúc"),
        lobby.react,
        tr_noop("1 to 7, for a quick word; alone, it lists them"),
        key="a",
        has_button=True,
        argument=lobby.reactions,
        needs_argument=True,
        timing=Timing.AT_ONCE,
        offered=_may_talk,
    ),
    Control(
        ("who", "qui", "ai"),
        lobby.who,
        tr_noop("who is here, and who is connected"),
        key="n",
        timing=Timing.AT_ONCE,
        offered=lambda scene: scene.has_others,
    ),
    Control(
        ("rematch", "revanche", "tái đấu"),
        lobby.rematch,
        tr_noop("a new match with the same people"),
        offered=lambda scene: scene.allowed.rematch,
    ),
    _for_the_host(
        ("start", "commencer", "bắt đầu"),
        lobby.start,
        tr_noop("begin now, with bots in the empty seats"),
        has_button=True,
        offered=lambda scene: scene.allowed.start,
    ),
    _for_the_host(
        ("pause", "pause", "tạm dừng"),
        lobby.pause,
        tr_noop("stop the game and its clock"),
        has_button=True,
        offered=lambda scene: scene.allowed.interrupt,
        shows_button=lambda scene: scene.view is not None and not scene.is_paused,
    ),
    _for_the_host(
        ("resume", "reprendre", "tiếp tục"),
        lobby.resume,
        tr_noop("go on after a pause"),
        has_button=True,
        offered=lambda scene: scene.allowed.interrupt,
        shows_button=lambda scene: scene.is_paused,
    ),
    _for_the_host(
        ("length", "durée", "số ván"),
        lobby.length,
        tr_noop("how many deals the match lasts; 0 for no end"),
        argument=lambda scene: [],
    ),
    _for_the_host(
        ("hints", "indices", "cho gợi ý"),
        lobby.hints,
        tr_noop("on or off, for everyone"),
        argument=_on_or_off,
        offered=lambda scene: _is_host(scene) and not scene.is_contest,
    ),
    _for_the_host(
        ("latecomers", "retardataires", "đến muộn"),
        lobby.latecomers,
        tr_noop("on or off: whether they get a bot's seat"),
        argument=_on_or_off,
    ),
    _for_the_host(
        ("close", "fermer", "đóng bàn"),
        lobby.close,
        tr_noop("let no newcomer join"),
    ),
    _for_the_host(
        ("open", "ouvrir", "mở bàn"),
        lobby.reopen,
        tr_noop("let newcomers join again"),
    ),
    _for_the_host(
        ("recognise", "reconnaître", "nhận ra"),
        lobby.recognise,
        tr_noop("NEWCOMER = PLAYER: the same person, on another device"),
        aliases=("recognize",),
        argument=lobby.possible_recognitions,
    ),
    _for_the_host(
        ("remove", "exclure", "mời ra"),
        lobby.remove,
        tr_noop("and a name, to send that player away"),
        aliases=("kick",),
        argument=lobby.other_names,
    ),
    _for_the_host(
        ("pardon", "gracier", "cho vào lại"),
        lobby.pardon,
        tr_noop("and a name, to let a removed player come back"),
        argument=lobby.removed_names,
    ),
    _for_the_host(
        ("host", "hôte", "chủ bàn"),
        lobby.hand_over,
        tr_noop("and a name, to make that player the host"),
        argument=lobby.other_names,
    ),
    Control(
        ("autopass", "autopasse", "tự bỏ"),
        preferences.autopass,
        tr_noop("pass for you when you cannot play"),
        key="p",
        argument=_on_or_off,
        offered=_is_seated,
    ),
    Control(
        ("sound", "son", "âm thanh"),
        preferences.sound,
        tr_noop("a bell on your turn and on chops"),
        key="s",
        has_button=True,
        argument=_on_or_off,
    ),
    Control(
        ("lang", "langue", "ngôn ngữ"),
        preferences.language,
        tr_noop("en, fr or vi"),
        aliases=("language",),
        argument=lambda scene: list(LANGUAGES),
    ),
    Control(("rules", "règles", "luật"), reading.rules, tr_noop("the rules in force"), key="i"),
    Control(("tips", "conseils", "mẹo"), reading.tips, tr_noop("advice for a beginner"), key="t"),
    Control(
        ("help", "aide", "trợ giúp"),
        reading.list_controls,
        aliases=("h",),
        letter="?",
        key="?",
        has_button=True,
    ),
    Control(
        ("quit", "quitter", "thoát"),
        playing.quit_game,
        tr_noop("stop playing; you can come back"),
        aliases=("exit",),
        key="e",  # not Q, which is a queen
        has_button=True,
        timing=Timing.AT_ONCE,
    ),
    Control(
        ("leave", "partir", "rời bàn"),
        playing.leave,
        tr_noop("stop playing, and give your seat up"),
        timing=Timing.AT_ONCE,
        offered=lambda scene: scene.hosting is not None and scene.allowed.leave,
    ),
)
