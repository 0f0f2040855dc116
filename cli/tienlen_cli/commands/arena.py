"""`tienlen arena`: measures one bot against a table of another."""

from __future__ import annotations

import json
import math
import os
import sys
from concurrent.futures import BrokenExecutor

import click

from tienlen.bots import SLOW_BOTS
from tienlen.bots.lineup import BotFault, Lineup
from tienlen.lab.arena import coins_per_deal, run_contest
from tienlen.lab.cluster import ClusterError
from tienlen.lab.duplicate import Clock, Contest, Tally
from tienlen.rules import Rules
from tienlen_cli import flags, values

MAX_DEALS = 10_000_000
MAX_JOBS = 256
_PLACES = ("first", "second", "third", "fourth")


@click.command()
@click.argument("bot", metavar="A", type=values.BOT)
@click.argument("opponent", metavar="B", type=values.BOT)
@click.option(
    "--deals",
    type=values.whole_number(1, MAX_DEALS),
    metavar="N",
    help="Each is played once for every seat.  [default: 1000, or 20 with expert]",
)
@flags.seed(default="arena", show_default=True)
@flags.rules()
@click.option(
    "--jobs",
    type=values.whole_number(1, MAX_JOBS),
    metavar="N",
    help="Cores to use. It never changes the result.  [default: all]",
)
@click.option("--cluster", metavar="ADDRESS", help="Spread the work over this Ray cluster.")
@flags.json(help="Print the result as one JSON object.")
def arena(
    bot: str,
    opponent: str,
    deals: int | None,
    seed: str,
    rules: Rules | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    """Measure one bot A against a table of bot B, over duplicate deals.

    A bot is random, greedy, easy, medium, hard, expert, or your own as module:attribute.
    """
    contest = Contest(bot, opponent, rules or Rules(), seed)
    try:
        Lineup(bot, opponent)
    except ValueError as error:
        raise click.UsageError(str(error)) from error
    deals = deals or (20 if bot in SLOW_BOTS or opponent in SLOW_BOTS else 1000)
    tally = _run(contest, deals, jobs or os.cpu_count() or 1, cluster)
    click.echo(_as_json(contest, tally) if as_json else _as_text(contest, tally))


def _run(contest: Contest, deals: int, jobs: int, cluster: str | None) -> Tally:
    hidden = not sys.stderr.isatty()
    try:
        with click.progressbar(length=deals, show_pos=True, file=sys.stderr, hidden=hidden) as bar:
            return run_contest(contest, deals, jobs=jobs, cluster=cluster, on_progress=bar.update)
    except BotFault as fault:
        raise click.ClickException(fault.report) from fault
    except ClusterError as error:
        raise click.ClickException(str(error)) from error
    except BrokenExecutor as error:
        raise click.ClickException("a worker process died; try --jobs 1 to see why") from error


def _as_json(contest: Contest, tally: Tally) -> str:
    """Holds no timing, so that one seed always gives the same text."""
    mean, half = coins_per_deal(tally, contest.rules.seats)
    result = {
        "bot": contest.bot,
        "opponent": contest.opponent,
        "rules": contest.rules.names,
        "seed": contest.seed,
        "deals": len(tally.coins),
        "coins_per_deal": mean,
        "ci95": half if math.isfinite(half) else None,
        "places": _shares(contest, tally),
    }
    return json.dumps(result)


def _as_text(contest: Contest, tally: Tally) -> str:
    seats = contest.rules.seats
    mean, half = coins_per_deal(tally, seats)
    spread = f" ± {half:.2f} (95%)" if math.isfinite(half) else ""
    shares = zip(_PLACES, _shares(contest, tally), strict=False)
    times = zip((contest.bot, contest.opponent), tally.clocks, strict=True)
    return "\n".join(
        [
            f"{contest.bot} against {seats - 1} × {contest.opponent}, {contest.rules} rules",
            f"deals         {len(tally.coins):,}, each played {seats} times (seed {contest.seed})",
            f"coins a deal  {mean:+.2f}{spread}",
            "places        " + "  ".join(f"{place} {share:.1%}" for place, share in shares),
            "time a move   " + "; ".join(f"{name} {_timing(clock)}" for name, clock in times),
        ]
    )


def _shares(contest: Contest, tally: Tally) -> list[float]:
    return [count / sum(tally.places) for count in tally.places[: contest.rules.seats]]


def _timing(clock: Clock) -> str:
    if not clock.moves:
        return "made no move"
    return f"{clock.seconds / clock.moves * 1e3:,.2f} ms (at most {clock.longest * 1e3:,.1f})"
