"""What `arena` and `ladder` share: their flags, and running to the end or to Ctrl-C."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor
from contextlib import nullcontext

import click

from tienlen.bots import SLOW_BOTS
from tienlen.bots.lineup import BotFault, check_bot
from tienlen.lab.cluster import ClusterError
from tienlen.lab.scores import Scores
from tienlen.machine import usable_cores
from tienlen_cli import flags, values
from tienlen_cli.render.terminal import Terminal

MAX_DEALS = 10_000_000
MAX_JOBS = 256

options = flags.together(
    click.option(
        "--deals",
        type=values.whole_number(1, MAX_DEALS),
        metavar="N",
        help="Each is played once for every seat.  [default: 1000, or 20 with expert]",
    ),
    flags.seed(default="arena", show_default=True),
    flags.rules(),
    flags.move_seconds(),
    click.option(
        "--jobs",
        type=values.whole_number(1, MAX_JOBS),
        metavar="N",
        help="Cores to use. It never changes the result.  [default: all]",
    ),
    click.option("--cluster", metavar="ADDRESS", help="Spread the work over this Ray cluster."),
    flags.json(help="Print the result as one JSON object."),
)


def check_bots(names: Iterable[str]) -> None:
    try:
        for name in dict.fromkeys(names):
            check_bot(name)
    except ValueError as error:
        raise click.UsageError(str(error)) from error


def default_deals(names: Iterable[str]) -> int:
    return 20 if any(name in SLOW_BOTS for name in names) else 1000


def run_and_report(
    scores: Scores,
    deals: int,
    jobs: int | None,
    cluster: str | None,
    report: Callable[[], str],
) -> None:
    """Prints the report of the deals that were played, however the run ends."""
    terminal = Terminal(stderr=True)
    bar = terminal.progress("Playing", deals) if terminal.is_screen else nullcontext(lambda _: None)
    try:
        with bar as show:
            scores.play(deals, jobs or usable_cores(), cluster, show)
    except KeyboardInterrupt:
        click.echo(f"Stopped after {scores.deals:,} of {deals:,} deals.", err=True)
        if scores.deals:
            click.echo(report())
        raise
    except (BotFault, ClusterError, BrokenExecutor) as error:
        if scores.deals:  # on standard error, so that no script mistakes it for a full result
            click.echo(f"The result until then:\n{report()}\n", err=True)
        raise click.ClickException(_cause(error)) from error
    click.echo(report())


def estimate(mean: float, half: float) -> str:
    return f"{mean:+.2f}" + (f" ± {half:.2f}" if math.isfinite(half) else "")


def json_interval(half: float) -> float | None:
    return half if math.isfinite(half) else None


def _cause(error: Exception) -> str:
    if isinstance(error, BrokenExecutor):
        return "a worker process died; add --move-seconds 60 to learn which bot ended it, and where"
    return error.report if isinstance(error, BotFault) else str(error)
