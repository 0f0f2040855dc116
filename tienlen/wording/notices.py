"""A table's own events in words: who came, who went, and what the host decided."""

from __future__ import annotations

from collections.abc import Sequence

from tienlen import notices
from tienlen.wording.labels import level_name
from tienlen.wording.language import tr, trn
from tienlen.wording.names import translated
from tienlen.wording.numbers import amount

# The notices that read differently to the person whom they are about.
_AboutAPerson = (
    notices.Join
    | notices.Leave
    | notices.Away
    | notices.Back
    | notices.Ready
    | notices.Vote
    | notices.Level
    | notices.StepOut
    | notices.Connection
    | notices.Host
)


def notice_text(notice: notices.Notice, names: Sequence[str], me: int | None) -> str:
    """A whole sentence, or nothing if the reader needs none. `names` and `me` are as they were."""
    if not isinstance(notice, _AboutAPerson):
        return _about_the_table(notice, names)
    if notice.seat == me:
        return _about_you(notice)
    return _about_another(notice, names[notice.seat])


def _about_you(notice: _AboutAPerson) -> str:
    match notice:
        case notices.Join(coins=None):
            return tr("You have a seat.")
        case notices.Join():
            coins = amount(notice.coins or 0)
            return tr("You have a seat, and take over its {coins} coins.", coins=coins)
        case notices.Leave():
            return tr("You have left the table.")
        case notices.Away():
            return tr("Your time ran out. A bot stands in until you play again.")
        case notices.Back():
            return tr("You are back.")
        case notices.Ready():
            return tr("You are ready.")
        case notices.Vote(wants_redeal=True):
            return tr("You ask for a redeal.")
        case notices.Vote():
            return tr("You no longer ask for a redeal.")
        case notices.Level():
            return tr("You have set the bots to {level}.", level=level_name(notice.level))
        case notices.StepOut():
            return tr("You have stepped out: a bot plays until you return.")
        case notices.Connection():
            return ""
        case notices.Host():
            return tr("You are now the host.")


def _about_another(notice: _AboutAPerson, name: str) -> str:
    match notice:
        case notices.Join(coins=None):
            return tr("{name} has joined.", name=name)
        case notices.Join():
            facts = {"name": name, "coins": amount(notice.coins or 0)}
            return tr("{name} has joined, and takes over the seat's {coins} coins.", **facts)
        case notices.Leave():
            return tr("{name} has left.", name=name)
        case notices.Away():
            return tr("{name} is away: a bot stands in.", name=name)
        case notices.Back():
            return tr("{name} is back.", name=name)
        case notices.Ready():
            return tr("{name} is ready.", name=name)
        case notices.Vote(wants_redeal=True):
            return tr("{name} asks for a redeal.", name=name)
        case notices.Vote():
            return tr("{name} no longer asks for a redeal.", name=name)
        case notices.Level():
            level = level_name(notice.level)
            return tr("{name} has set the bots to {level}.", name=name, level=level)
        case notices.StepOut():
            return tr("{name} has stepped out: a bot plays until they return.", name=name)
        case notices.Connection(connected=True):
            return tr("{name} is connected again.", name=name)
        case notices.Connection():
            return tr("{name} has lost the connection.", name=name)
        case notices.Host():
            return tr("{name} is now the host.", name=name)


def _about_the_table(notice: notices.Notice, names: Sequence[str]) -> str:
    match notice:
        case notices.Removed():
            return tr("The host has removed {name}.", name=translated(notice.name))
        case notices.Pardon():
            return tr("The host lets {name} come back.", name=translated(notice.name))
        case notices.Latecomer(waiting=True):
            return tr("{name} is watching, and waits for a seat.", name=translated(notice.name))
        case notices.Latecomer():
            return tr("{name} no longer waits for a seat.", name=translated(notice.name))
        case notices.Recognition(stands=True):
            return tr(
                "The host says that {newcomer} is {name} on another device, and has that seat"
                " from the next deal.",
                newcomer=translated(notice.name),
                name=names[notice.seat],
            )
        case notices.Recognition():
            return tr("{name} is no longer taken for another player.", name=translated(notice.name))
        case notices.Start():
            return tr("The host starts the match, with bots in the empty seats.")
        case notices.Pause():
            return tr("The host has paused the game.") if notice.paused else tr("The game goes on.")
        case notices.Hints(allowed=True):
            return tr("Hints are now on for everyone.")
        case notices.Hints():
            return tr("Hints are now off.")
        case notices.Admission(allowed=True):
            return tr("Latecomers now get a seat at the next deal.")
        case notices.Admission():
            return tr("Latecomers may now only watch.")
        case notices.Closure(closed=True):
            return tr("The host has closed the table to newcomers.")
        case notices.Closure():
            return tr("The table is open to newcomers again.")
        case notices.Length(deals=0):
            return tr("The match now has no set end.")
        case notices.Length():
            count = notice.deals
            return trn(
                "The match now lasts {count} deal.", "The match now lasts {count} deals.", count
            )
        case notices.MatchEnd():
            return tr("The match is over.")
    assert isinstance(notice, notices.Rematch)
    return tr("Rematch: a new match begins, with fresh coins.")
