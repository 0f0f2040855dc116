"""A table's own events in words: who came, who went, and what the host decided."""

from __future__ import annotations

from collections.abc import Sequence

from tienlen.events import Event
from tienlen.wording.labels import level_name
from tienlen.wording.language import later, tr, trn

REACTIONS = {
    "hello": later("Hello!"),
    "nice": later("Well played!"),
    "wow": later("Wow!"),
    "oops": later("Oops!"),
    "hurry": later("Your turn!"),
    "thanks": later("Thanks!"),
    "good_game": later("Good game!"),
}

# By an event's type, and the value of its switch if it has one: about another, and about you.
_ABOUT_A_PERSON = {
    ("join", None): (later("{name} has joined."), later("You have a seat.")),
    ("leave", None): (later("{name} has left."), later("You have left the table.")),
    ("away", None): (
        later("{name} is away: a bot stands in."),
        later("Your time ran out. A bot stands in until you play again."),
    ),
    ("back", None): (later("{name} is back."), later("You are back.")),
    ("ready", None): (later("{name} is ready."), later("You are ready.")),
    ("vote", True): (later("{name} asks for a redeal."), later("You ask for a redeal.")),
    ("vote", False): (
        later("{name} no longer asks for a redeal."),
        later("You no longer ask for a redeal."),
    ),
    ("step_out", None): (
        later("{name} has stepped out: a bot plays until they return."),
        later("You have stepped out: a bot plays until you return."),
    ),
    ("connection", True): (later("{name} is connected again."), ""),
    ("connection", False): (later("{name} has lost the connection."), ""),
    ("host", None): (later("{name} is now the host."), later("You are now the host.")),
    ("removed", None): (later("The host has removed {name}."), later("The host has removed you.")),
}
_ABOUT_THE_TABLE = {
    ("latecomer", True): later("{name} is watching, and waits for a seat."),
    ("latecomer", False): later("{name} no longer waits for a seat."),
    ("start", None): later("The host starts the match, with bots in the empty seats."),
    ("pause", True): later("The host has paused the game."),
    ("pause", False): later("The game goes on."),
    ("hints", True): later("Hints are now on for everyone."),
    ("hints", False): later("Hints are now off."),
    ("admission", True): later("Latecomers now get a seat at the next deal."),
    ("admission", False): later("Latecomers may now only watch."),
    ("match_end", None): later("The match is over."),
    ("rematch", None): later("Rematch: a new match begins, with fresh coins."),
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
