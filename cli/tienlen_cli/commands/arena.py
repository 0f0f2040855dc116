"""`tienlen arena`: measures one bot at a table of others."""

from __future__ import annotations

import json
from contextlib import nullcontext

import click

from tienlen.bots.lineup import name_of
from tienlen.lab.arena import ArenaRun, fill_table
from tienlen.lab.duplicate import Contest, MoveTimes
from tienlen.lab.sequential import FEWEST_SAMPLES
from tienlen.rules import Rules
from tienlen_cli import flags, measuring, values
from tienlen_cli.files.record import RecordFile

_WORST_GAMES = 10
_UNTIL_SETTLED_FACTOR = 100  # --until-settled plays at most this many times the usual deals
_PLACES = ("first", "second", "third", "fourth")


@click.command()
@click.argument("bot", metavar="A", type=values.BOT)
@click.argument("opponents", metavar="B", type=values.BOTS)
@click.option(
    "--baseline",
    type=values.BOT,
    metavar="A0",
    help="Play A0 on the same deals too, and give A's edge over it.",
)
@click.option(
    "--until-settled",
    is_flag=True,
    help="Stop once the edge, or else the coins, clearly differ from 0."
    " --deals is then the most to play, by default 100 times the usual number.",
)
@click.option(
    "--worst",
    type=values.FILE,
    metavar="FILE",
    help=f"Write A's {_WORST_GAMES} worst games to FILE, for `tienlen analyze`.",
)
@flags.force(help="Let --worst replace a file that exists.")
@measuring.options
def arena(
    bot: str,
    opponents: tuple[str, ...],
    baseline: str | None,
    until_settled: bool,
    worst: str | None,
    force: bool,
    deals: int | None,
    seed: str,
    rules: Rules | None,
    move_seconds: float | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    """Measure one bot A against a table of bot B, over duplicate deals.

    A bot is random, greedy, easy, medium, hard, expert, or your own as module:attribute or
    exec:COMMAND. B may list a bot for each other seat, with commas.
    """
    rules, names = rules or Rules(), [bot, *opponents, *filter(None, [baseline])]
    try:
        contest = Contest(bot, fill_table(opponents, rules), rules, seed, move_seconds)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="'B'") from error
    measuring.check_bots(names)
    deals = deals or measuring.default_deals(names) * (
        _UNTIL_SETTLED_FACTOR if until_settled else 1
    )
    run = ArenaRun(contest, baseline, until_settled=until_settled, worst=_WORST_GAMES * bool(worst))
    with RecordFile(worst, force=force) if worst else nullcontext() as file:
        try:
            report = _as_json if as_json else _as_text
            measuring.run_and_report(run.scores, deals, jobs, cluster, lambda: report(run))
        finally:
            if file and run.worst and run.worst.losses:
                file.write(run.worst.record(contest))


def _opponents(contest: Contest) -> list[str]:
    """Their names, or just one if they are all the same bot."""
    names = list(map(name_of, contest.opponents))
    return names if len(set(names)) > 1 else names[:1]


def _as_json(run: ArenaRun) -> str:
    """Holds no timing, so that one seed always gives the same text."""
    contest, result = run.contest, run.result()
    fields = {
        "bot": contest.bot,
        "opponent": ",".join(_opponents(contest)),
        "rules": contest.rules.names,
        "seed": contest.seed,
        "deals": result.deals,
        "coins_per_deal": result.coins_per_deal,
        "ci95": measuring.json_interval(result.ci95),
        "places": result.places,
    }
    if result.edge_ci95 is not None:
        half = measuring.json_interval(result.edge_ci95)
        fields |= {"baseline": run.baseline, "edge": result.edge, "edge_ci95": half}
    if run.test:
        fields["settled"] = run.test.is_settled
    return json.dumps(fields)


def _as_text(run: ArenaRun) -> str:
    contest, result, seats = run.contest, run.result(), run.contest.rules.seats
    names = _opponents(contest)
    table = ", ".join(names) if len(names) > 1 else f"{seats - 1} × {names[0]}"
    rows = {
        "deals": f"{result.deals:,}, each played {seats} times (seed {contest.seed})",
        "coins a deal": _with_interval(result.coins_per_deal, result.ci95),
    }
    if result.edge is not None and result.edge_ci95 is not None:
        rows["edge"] = f"{_with_interval(result.edge, result.edge_ci95)} over {run.baseline}"
    if run.test:
        rows["settled"] = "yes" if run.test.is_settled else f"no: {_why_unsettled(result.deals)}"
    shares = zip(_PLACES, result.places, strict=False)
    rows["places"] = "  ".join(f"{place} {share:.1%}" for place, share in shares)
    timed = dict.fromkeys(map(name_of, filter(None, [contest.bot, run.baseline, *names])))
    rows["time a move"] = "; ".join(f"{name} {_timing(run.scores.times[name])}" for name in timed)
    if run.worst:
        losses = [f"deal {loss.number} ({-loss.coins:+.0f})" for loss in run.worst.losses]
        rows["worst"] = ", ".join(losses) or "none, so no file is written"
    heading = f"{contest.bot} against {table}, {contest.rules} rules"
    return "\n".join([heading, *(f"{label:<14}{text}" for label, text in rows.items())])


def _why_unsettled(deals: int) -> str:
    if deals < FEWEST_SAMPLES:
        return f"that takes at least {FEWEST_SAMPLES} deals"
    return "the interval still holds 0"


def _with_interval(mean: float, half: float) -> str:
    text = measuring.estimate(mean, half)
    return text + " (95%)" * ("±" in text)


def _timing(times: MoveTimes) -> str:
    if not times.moves:
        return "made no move"
    return f"{times.seconds / times.moves * 1e3:,.2f} ms (at most {times.longest * 1e3:,.1f})"
