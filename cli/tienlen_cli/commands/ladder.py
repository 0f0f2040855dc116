"""`tienlen ladder`: ranks any number of bots."""

from __future__ import annotations

import json

import click

from tienlen.lab.ladder import LadderRun
from tienlen.rules import Rules
from tienlen_cli import measuring, values
from tienlen_cli.render.text import columns

_UNFOLDED = 1000  # columns; a cross table is of no use once its rows are folded


@click.command()
@click.argument("bots", metavar="BOT BOT...", nargs=-1, type=values.BOT)
@measuring.options
def ladder(
    bots: tuple[str, ...],
    deals: int | None,
    seed: str,
    rules: Rules | None,
    move_seconds: float | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    """Rank bots: each plays the same deals at a table of each of the others.

    A bot is random, greedy, easy, medium, hard, expert, or your own as module:attribute or
    exec:COMMAND.
    """
    if len(bots) < 2 or len(set(bots)) < len(bots):
        raise click.UsageError("name two bots or more, each once")
    measuring.check_bots(bots)
    run = LadderRun(bots, rules or Rules(), seed, move_seconds)
    report = _as_json if as_json else _as_text
    deals = deals or measuring.default_deals(bots)
    measuring.run_and_report(run.scores, deals, jobs, cluster, lambda: report(run))


def _as_json(run: LadderRun) -> str:
    def figures(bot: str, mean: float, half: float) -> dict[str, object]:
        return {"bot": bot, "coins_per_deal": mean, "ci95": measuring.json_interval(half)}

    ranking = [
        figures(rung.bot, *rung.overall)
        | {"against": [figures(table, *coins) for table, coins in rung.against.items()]}
        for rung in run.ranking()
    ]
    fields = {"rules": run.rules.names, "seed": run.seed, "deals": run.scores.deals}
    return json.dumps(fields | {"ranking": ranking})


def _as_text(run: LadderRun) -> str:
    ranking = run.ranking()
    rows = [["", "bot", "overall", *(f"table of {at + 1}" for at in range(len(ranking)))]]
    for place, rung in enumerate(ranking, 1):
        cells = [rung.overall, *(rung.against.get(table.bot) for table in ranking)]
        rows.append([str(place), rung.bot, *(measuring.estimate(*c) if c else "·" for c in cells)])
    table = columns(rows, _UNFOLDED, "><" + ">" * (len(ranking) + 1))
    heading = f"Coins a deal (95%) over {run.scores.deals:,} deals, {run.rules} rules"
    return "\n".join([f"{heading}, seed {run.seed}", *(line.plain.rstrip() for line in table)])
