"""`tienlen rules`."""

from __future__ import annotations

import click

from tienlen.rules import Rules
from tienlen.wording import rules as wording
from tienlen.wording.language import tr
from tienlen_cli import flags
from tienlen_cli.render import pages
from tienlen_cli.render.terminal import Terminal
from tienlen_cli.render.text import definitions, paragraph, ruled
from tienlen_cli.storage.settings import UserSettings, choose_language


@click.command()
@flags.rules(help="Show these house rules and prices as in force.  [default: those of your game]")
@flags.language_options
def rules(rules: Rules | None, lang: str | None, ascii_only: bool) -> None:
    """Explain the rules and list the house rules and prices."""
    settings = UserSettings(["language", "rules"])
    choose_language(lang, settings)
    terminal = Terminal(ascii_only)
    width = terminal.width
    rules = rules or Rules(settings.rules)
    choose = tr("Choose them with: {command}", command="tienlen\xa0play --rules\xa0NAME,PRICE=N")
    terminal.show(
        [
            *pages.rules_page(rules, width),
            ruled(tr("Games to choose from"), width),
            *definitions(wording.presets(rules), width),
            ruled(tr("House rules to choose from"), width),
            *definitions(wording.other_house_rules(rules), width),
            ruled(tr("Prices to set"), width),
            *definitions(wording.other_prices(rules), width),
            *paragraph(choose, width, "dim"),
        ]
    )
