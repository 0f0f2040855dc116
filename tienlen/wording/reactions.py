"""The quick reactions that people can send at a table."""

from tienlen.wording.language import tr, tr_noop

REACTIONS = {
    "hello": tr_noop("Hello!"),
    "nice": tr_noop("Well played!"),
    "wow": tr_noop("Wow!"),
    "oops": tr_noop("Oops!"),
    "hurry": tr_noop("Your turn!"),
    "thanks": tr_noop("Thanks!"),
    "good_game": tr_noop("Good game!"),
}


def reaction_text(reaction: str) -> str:
    """Empty for a reaction that only a newer release knows."""
    return tr(REACTIONS[reaction]) if reaction in REACTIONS else ""
