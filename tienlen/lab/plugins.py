"""Loads the bot that a command-line flag names. Files and requests never come here."""

from __future__ import annotations

import os
import sys
from importlib import import_module
from operator import attrgetter

from tienlen.bots import Bot, make_bot


def load_bot(name: str) -> Bot:
    """A built-in bot, or `module:attribute`, also from the current folder."""
    module, colon, attribute = name.partition(":")
    if not colon:
        return make_bot(name.lower())
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        bot: Bot = attrgetter(attribute)(import_module(module))()
    except (Exception, SystemExit) as error:
        raise ValueError(f"cannot load the bot {name}: {type(error).__name__}: {error}") from error
    if not callable(getattr(bot, "choose", None)):
        raise ValueError(f"cannot load the bot {name}: what it returns has no choose(view)")
    return bot
