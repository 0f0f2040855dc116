"""`tienlen rules`."""

from __future__ import annotations

import click

from tienlen.rules import HOUSE_RULES, Rules
from tienlen.wording.language import tr
from tienlen_cli import flags
from tienlen_cli.render import pages
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import (
    paragraph,
    ruled,
)
from tienlen_cli.storage.settings import Settings, choose_language


@click.command()
@flags.rules(help="Show these house rules as in force.  [default: those of your game]")
@flags.reading
def rules(rules: Rules | None, lang: str | None, ascii_only: bool) -> None:
    """Explain the rules and list the house rules."""
    settings = Settings(["language", "rules"])
    choose_language(lang, settings)
    terminal = Terminal(ascii_only)
    width = terminal.width
    rules = rules or Rules(settings.rules)
    others = tuple(name for name in HOUSE_RULES if name not in rules)
    choose = tr("Choose them with: {command}", command="tienlen\xa0play --rules\xa0NAME,NAME")
    terminal.show(
        [
            *pages.rules_page(rules, width),
            ruled(tr("House rules to choose from"), width),
            *pages.house_rules(others, width),
            *paragraph(choose, width, "dim"),
        ]
    )
