"""The training run: progress, checkpoints and resume."""

from __future__ import annotations

import time
from importlib.util import find_spec
from pathlib import Path

import click

from tienlen.bots.kernel import duplicate_results
from tienlen.bots.network import SHAPES, Weights, load_weights, save_weights, shape_of
from tienlen.lab.duplicate import Contest
from tienlen.rules import PRESETS, STANDARD, Rules

ROUNDS = 1000
ROUNDS_A_CHECKPOINT = 50

_WEIGHTS_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _load(_: click.Context, __: click.Parameter, path: Path | None) -> Weights | None:
    try:
        return load_weights(path) if path else None
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


@click.command()
@click.option("--folder", type=click.Path(file_okay=False, path_type=Path), required=True)
@click.option("--game", type=click.Choice(list(PRESETS)), default=STANDARD, show_default=True)
@click.option(
    "--rounds",
    type=click.IntRange(1),
    default=ROUNDS,
    show_default=True,
    help="Stop at this round. A later run may go further.",
)
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option("--shape", type=click.Choice(list(SHAPES)), default="full", show_default=True)
@click.option(
    "--start",
    type=_WEIGHTS_FILE,
    callback=_load,
    help="Go on from these weights, in their own shape, and not from scratch.",
)
@click.option(
    "--start-round",
    type=click.IntRange(0),
    default=0,
    help="The rounds that --start has had. The schedule goes on from there, as in one long run.",
)
@click.option(
    "--schedule",
    type=click.Choice(["learn", "refine"]),
    help="Steps that start large, or small ones for adjusting a finished network."
    "  [default: refine with --start alone, else learn]",
)
@click.option(
    "--against",
    type=_WEIGHTS_FILE,
    callback=_load,
    help="Learn only to beat three of these, under the game's own rules, and not by self-play.",
)
def train(
    folder: Path,
    game: str,
    rounds: int,
    seed: int,
    shape: str,
    start: Weights | None,
    start_round: int,
    schedule: str | None,
    against: Weights | None,
) -> None:
    """Trains the network into --folder/weights.npz, resuming from any checkpoint there.

    It keeps a snapshot each time that the run's length doubles, as round-N.npz.
    """
    if start_round and not start:
        raise click.UsageError("--start-round needs --start")
    if rounds <= start_round:
        raise click.UsageError(f"--rounds must be more than --start-round, which is {start_round}")
    if find_spec("torch") is None:
        raise click.ClickException('training needs PyTorch: pip install ".[train]"')
    import torch

    from tienlen.lab.training.ppo import SCHEDULES, Learner

    torch.set_num_threads(1)  # so that each operation always sums in the same order
    schedule = schedule or ("refine" if start and not start_round else "learn")
    learner = Learner(seed, game, SCHEDULES[schedule], start or SHAPES[shape], against, start_round)
    widths = tuple(shape_of(learner.policy.rounded()))
    plan = seed, game, schedule, widths, not start, start_round, not against
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / "checkpoint.pt"
    done, deals, seconds = start_round, 0, 0
    if checkpoint.exists():
        stored = torch.load(checkpoint, weights_only=True)
        if stored["plan"] != plan:
            raise click.ClickException(f"{checkpoint} is from a run with other options")
        done, deals, seconds = stored["totals"]
        for name, part in learner.parts().items():
            part.load_state_dict(stored[name])
        click.echo(f"resuming after round {done}", err=True)
    while done < rounds:
        stats = learner.learn(done)
        done, deals = done + 1, deals + stats.deals
        checkpoints, since = divmod(done, ROUNDS_A_CHECKPOINT)
        if since and done < rounds:
            continue
        weights, totals = learner.average.rounded(), (done, deals, seconds + time.process_time())
        save_weights(weights, folder / "weights.npz")
        if not since and checkpoints.bit_count() == 1:
            save_weights(weights, folder / f"round-{done}.npz")
        parts = {name: part.state_dict() for name, part in learner.parts().items()}
        draft = checkpoint.with_suffix(".draft")
        torch.save({"plan": plan, "totals": totals, **parts}, draft)
        draft.replace(checkpoint)
        click.echo(
            f"round {done}/{rounds}  {deals:,} deals  {totals[2] / 60:.1f} min"
            f"  entropy {stats.entropy:.2f}  critic's error {stats.critic_error:.2f}"
            f"  against greedy {_against_greedy(weights, game):+.1f}",
            err=True,
        )


def _against_greedy(weights: Weights, game: str) -> float:
    """Coins a deal, to follow progress by. Nothing is learned from these games."""
    contest = Contest("hard", ("greedy",) * 3, Rules(game), "training")
    setups = list(map(contest.setup, range(1, 2001)))
    coins, _ = duplicate_results(setups, ["hard", *["greedy"] * 3], weights)
    return float(coins.mean())


if __name__ == "__main__":
    train()
