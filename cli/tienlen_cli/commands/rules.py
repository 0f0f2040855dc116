"""`tienlen rules`."""

from __future__ import annotations

import click

from tienlen.rules import HOUSE_RULES, Rules
from tienlen_cli import flags
from tienlen_cli.keeping.settings import Settings, choose_language
from tienlen_cli.language import tr
from tienlen_cli.screen import pages
from tienlen_cli.screen.look import Look, screen_width
from tienlen_cli.screen.text import paragraph, ruled


@click.command()
@flags.rules(help="Show these house rules as in force.  [default: those of your game]")
@flags.reading
def rules(rules: Rules | None, lang: str | None, ascii_only: bool) -> None:
    """Explain the rules and list the house rules."""
    settings = Settings(["language", "rules"])
    choose_language(lang, settings)
    width = screen_width()
    rules = rules or Rules(settings.rules)
    others = tuple(name for name in HOUSE_RULES if name not in rules)
    choose = tr("Choose them with: {command}", command="tienlen\xa0play --rules\xa0NAME,NAME")
    Look.detect(ascii_only).show(
        [
            *pages.rules_page(rules, width),
            ruled(tr("House rules to choose from"), width),
            *pages.house_rules(others, width),
            *paragraph(choose, width, "dim"),
        ]
    )
