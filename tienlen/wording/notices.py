"""A table's own events in words: who came, who went, and what the host decided."""

from __future__ import annotations

from collections.abc import Sequence

from tienlen.events import Event
from tienlen.wording.labels import level_name
from tienlen.wording.language import tr, tr_noop, trn

REACTIONS = {
    "hello": tr_noop("Hello!"),
    "nice": tr_noop("Well played!"),
    "wow": tr_noop("Wow!"),
    "oops": tr_noop("Oops!"),
    "hurry": tr_noop("Your turn!"),
    "thanks": tr_noop("Thanks!"),
    "good_game": tr_noop("Good game!"),
}

# By an event's type, and the value of its switch if it has one: about another, and about you.
_ABOUT_A_PERSON = {
    ("join", None): (tr_noop("{name} has joined."), tr_noop("You have a seat.")),
    ("leave", None): (tr_noop("{name} has left."), tr_noop("You have left the table.")),
    ("away", None): (
        tr_noop("{name} is away: a bot stands in."),
        tr_noop("Your time ran out. A bot stands in until you play again."),
    ),
    ("back", None): (tr_noop("{name} is back."), tr_noop("You are back.")),
    ("ready", None): (tr_noop("{name} is ready."), tr_noop("You are ready.")),
    ("vote", True): (tr_noop("{name} asks for a redeal."), tr_noop("You ask for a redeal.")),
    ("vote", False): (
        tr_noop("{name} no longer asks for a redeal."),
        tr_noop("You no longer ask for a redeal."),
    ),
    ("step_out", None): (
        tr_noop("{name} has stepped out: a bot plays until they return."),
        tr_noop("You have stepped out: a bot plays until you return."),
    ),
    ("connection", True): (tr_noop("{name} is connected again."), ""),
    ("connection", False): (tr_noop("{name} has lost the connection."), ""),
    ("host", None): (tr_noop("{name} is now the host."), tr_noop("You are now the host.")),
    ("removed", None): (
        tr_noop("The host has removed {name}."),
        tr_noop("The host has removed you."),
    ),
}
_ABOUT_THE_TABLE = {
    ("latecomer", True): tr_noop("{name} is watching, and waits for a seat."),
    ("latecomer", False): tr_noop("{name} no longer waits for a seat."),
    ("start", None): tr_noop("The host starts the match, with bots in the empty seats."),
    ("pause", True): tr_noop("The host has paused the game."),
    ("pause", False): tr_noop("The game goes on."),
    ("hints", True): tr_noop("Hints are now on for everyone."),
    ("hints", False): tr_noop("Hints are now off."),
    ("admission", True): tr_noop("Latecomers now get a seat at the next deal."),
    ("admission", False): tr_noop("Latecomers may now only watch."),
    ("match_end", None): tr_noop("The match is over."),
    ("rematch", None): tr_noop("Rematch: a new match begins, with fresh coins."),
}


def notice_text(event: Event, names: Sequence[str], me: int | None) -> str:
    """A whole sentence, or nothing if the reader needs none or the event is one of the game's."""
    facts = vars(event)
    seat = facts.get("seat")
    name = facts.get("name") or (names[seat] if seat is not None else "")
    key = event.type, next((value for value in facts.values() if isinstance(value, bool)), None)
    if key in _ABOUT_A_PERSON:
        text = _ABOUT_A_PERSON[key][seat is not None and seat == me]
        return text and tr(text, name=name)
    if key in _ABOUT_THE_TABLE:
        return tr(_ABOUT_THE_TABLE[key], name=name)
    if event.type == "level" and seat == me:
        return tr("You have set the bots to {level}.", level=level_name(event.level))
    if event.type == "level":
        return tr("{name} has set the bots to {level}.", name=name, level=level_name(event.level))
    if event.type == "length" and event.deals:
        return trn(
            "The match now lasts {count} deal.", "The match now lasts {count} deals.", event.deals
        )
    return tr("The match now has no set end.") if event.type == "length" else ""


def reaction_text(reaction: str) -> str:
    """Empty for a reaction that only a newer release knows."""
    return tr(REACTIONS[reaction]) if reaction in REACTIONS else ""
