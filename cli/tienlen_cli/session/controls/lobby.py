"""The controls for a table with other people: talk, the standings, and what the host decides."""

from __future__ import annotations

from tienlen.wording.language import tr
from tienlen.wording.reactions import REACTIONS, reaction_text
from tienlen_cli.parsing import BadLine
from tienlen_cli.parsing.commands import bare
from tienlen_cli.render.people import who_page
from tienlen_cli.session.controls.preferences import switched
from tienlen_cli.session.game import Game
from tienlen_cli.tables import HostedState, Player, Scene

_MOST_DIGITS = 6  # of a match's length; the server has its own, lower limit


def say(game: Game, argument: str) -> None:
    if not argument:
        word = game.controls["say"].word
        raise BadLine("bad_text", tr("type your words after {command}", command=word))
    game.lobby.say(argument)


def react(game: Game, argument: str) -> None:
    """The argument is a reaction's number, its code or its words."""
    for number, code in enumerate(REACTIONS, 1):
        if _words(argument) in (str(number), code, _words(reaction_text(code))):
            return game.lobby.react(code)
    listed = ", ".join(f"{number} {text}" for number, text in enumerate(reactions(game.scene), 1))
    raise BadLine("unknown_reaction", tr("choose a reaction: {reactions}", reactions=listed))


def reactions(scene: Scene) -> list[str]:
    return [reaction_text(code).rstrip("!\xa0\u202f ") for code in REACTIONS]


def _words(text: str) -> str:
    return bare(text).rstrip("! ")


def who(game: Game, argument: str) -> None:
    game.frontend.page(who_page(game.scene, game.frontend.width))


def standings(game: Game, argument: str) -> None:
    game.frontend.standings(game.table.standings(), game.scene)


def rematch(game: Game, argument: str) -> None:
    game.lobby.rematch()


def start(game: Game, argument: str) -> None:
    if game.scene.view is not None:
        raise BadLine("already_started", tr("the match has already begun"))
    game.lobby.start()


def pause(game: Game, argument: str) -> None:
    game.lobby.update(paused=True)


def resume(game: Game, argument: str) -> None:
    game.lobby.update(paused=False)


def hints(game: Game, argument: str) -> None:
    game.lobby.update(hints=switched(_hosting(game).hints, argument))


def latecomers(game: Game, argument: str) -> None:
    game.lobby.update(admits_latecomers=switched(_hosting(game).admits_latecomers, argument))


def length(game: Game, argument: str) -> None:
    _hosting(game)
    if not (argument.isdecimal() and len(argument) <= _MOST_DIGITS):
        raise BadLine("unknown_length", tr("give a number of deals, or 0 for no end"))
    game.lobby.update(deals=int(argument))


def close(game: Game, argument: str) -> None:
    game.lobby.update(closed=True)


def reopen(game: Game, argument: str) -> None:
    game.lobby.update(closed=False)


def recognise(game: Game, argument: str) -> None:
    """Says that a newcomer is an absent player, or takes that back if it has been said already.

    With no argument it picks only a latecomer, so that nobody loses a seat by accident.
    """
    hosting = _hosting(game)
    if not (choices := _recognitions(hosting, game.scene)):
        raise BadLine("unknown_player", tr("that needs a newcomer, and a player who is absent"))
    if argument:
        found = [text for text in choices if text == argument] or [
            text for text in choices if _unspaced(text).startswith(_unspaced(argument))
        ]
    else:
        found = [text for text, (newcomer, _) in choices.items() if newcomer in hosting.latecomers]
    if len(found) != 1:
        raise BadLine("unknown_player", tr("choose a player: {names}", names=", ".join(choices)))
    newcomer, owner = choices[found[0]]
    game.lobby.recognise(newcomer.id, 0 if newcomer.recognised_as == owner.id else owner.id)


def possible_recognitions(scene: Scene) -> list[str]:
    return list(_recognitions(scene.hosting, scene)) if scene.hosting else []


def _recognitions(hosting: HostedState, scene: Scene) -> dict[str, tuple[Player, Player]]:
    return {
        f"{newcomer.display_name} = {owner.display_name}": (newcomer, owner)
        for newcomer in (*hosting.latecomers, *scene.players)
        for owner in scene.players
        if owner.id in newcomer.could_be
    }


def _unspaced(text: str) -> str:
    return bare(text).replace(" ", "")


def pardon(game: Game, argument: str) -> None:
    if not (removed := list(_hosting(game).removed)):
        raise BadLine("unknown_player", tr("nobody has been removed"))
    game.lobby.update(pardon=_named(game, argument, removed).id)


def removed_names(scene: Scene) -> list[str]:
    return [player.display_name for player in scene.hosting.removed] if scene.hosting else []


def remove(game: Game, argument: str) -> None:
    game.lobby.remove(_named(game, argument, _others(game.scene)).id)


def hand_over(game: Game, argument: str) -> None:
    players = game.scene.players
    seated = [player for player in _others(game.scene) if player in players]
    game.lobby.update(host=players.index(_named(game, argument, seated)))


def other_names(scene: Scene) -> list[str]:
    return [player.display_name for player in _others(scene)]


def _others(scene: Scene) -> list[Player]:
    """The other people, seated or waiting for a seat."""
    everyone = (*scene.players, *(scene.hosting.latecomers if scene.hosting else ()))
    return [p for p in everyone if not (p.bot or p.vacant) and p.id != scene.player_id]


def _named(game: Game, name: str, people: list[Player]) -> Player:
    """Case and accents count only where two names differ by nothing else."""
    _hosting(game)
    found = [person for person in people if person.display_name == name]
    found = found or [person for person in people if bare(person.display_name) == bare(name)]
    if len(found) == 1:
        return found[0]
    if not people:
        raise BadLine("unknown_player", tr("nobody else is here"))
    names = ", ".join(person.display_name for person in people)
    raise BadLine("unknown_player", tr("choose a player: {names}", names=names))


def _hosting(game: Game) -> HostedState:
    if game.scene.hosting is None:
        raise BadLine("not_hosted", tr("this table has no host"))
    return game.scene.hosting
