"""The training command: its options, its progress and the files that it writes."""

from __future__ import annotations

import time
from importlib.util import find_spec
from pathlib import Path

import click

from tienlen.bots.kernel import duplicate_results
from tienlen.bots.network import SHAPES, Weights, load_weights, save_weights
from tienlen.lab.duplicate import Contest
from tienlen.rules import PRESETS, STANDARD, Rules

ROUNDS = 1000
ROUNDS_A_CHECKPOINT = 50

_WEIGHTS_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.option("--folder", type=click.Path(file_okay=False, path_type=Path), required=True)
@click.option("--game", type=click.Choice(list(PRESETS)), default=STANDARD, show_default=True)
@click.option(
    "--rounds",
    type=click.IntRange(1),
    default=ROUNDS,
    show_default=True,
    help="Stop at this round, counting --start-round. A later run may go further.",
)
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option("--shape", type=click.Choice(list(SHAPES)), default="full", show_default=True)
@click.option(
    "--start",
    "start_file",
    type=_WEIGHTS_FILE,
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
    "rival_file",
    type=_WEIGHTS_FILE,
    help="Learn only to beat three of these, under the game's own rules, and not by self-play.",
)
@click.option("--install", is_flag=True, help="At the end, replace --start with the result.")
@click.option("--stop-after", type=click.IntRange(1), hidden=True)  # version 1.1 offered it
def train(
    folder: Path,
    game: str,
    rounds: int,
    seed: int,
    shape: str,
    start_file: Path | None,
    start_round: int,
    schedule: str | None,
    rival_file: Path | None,
    install: bool,
    stop_after: int | None,
) -> None:
    """Trains the network into --folder/weights.npz, resuming from any checkpoint there.

    It keeps snapshots as round-N.npz: at --start-round, and at rounds 50, 100, 200, 400 and so on.
    """
    rounds = min(rounds, stop_after or rounds)
    if (start_round or install) and not start_file:
        raise click.UsageError("--start-round and --install need --start")
    if install and rival_file:
        raise click.UsageError("a network trained --against another is no bot to install")
    if rounds <= start_round:
        raise click.UsageError(f"--rounds must be more than --start-round, which is {start_round}")
    start, rival = _load(start_file), _load(rival_file)
    if find_spec("torch") is None:
        raise click.ClickException('training needs PyTorch: pip install ".[train]"')
    import torch

    from tienlen.lab.training.checkpoint import Checkpoint, Totals, fingerprint
    from tienlen.lab.training.ppo import SCHEDULES, Learner

    torch.set_num_threads(1)  # so that each operation always sums in the same order
    schedule = schedule or ("refine" if start and not start_round else "learn")
    learner = Learner(seed, game, SCHEDULES[schedule], start or SHAPES[shape], rival, start_round)
    options: dict[str, object] = {
        "--game": game,
        "--seed": seed,
        "--shape": None if start else shape,
        "--start-round": start_round,
        "--schedule": schedule,
        "--against": fingerprint(rival),
    }
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = Checkpoint(folder / "checkpoint.pt", learner, options, start)
    done, deals, seconds_before = checkpoint.resume() or Totals(start_round)
    if start and done == start_round > 0:
        save_weights(start, folder / f"round-{done}.npz")
    while done < rounds:
        stats = learner.learn(done)
        done, deals = done + 1, deals + stats.deals
        checkpoints, since = divmod(done, ROUNDS_A_CHECKPOINT)
        if since and done < rounds:
            continue
        weights, seconds = learner.average.rounded(), seconds_before + time.process_time()
        save_weights(weights, folder / "weights.npz")
        if not since and checkpoints.bit_count() == 1:
            save_weights(weights, folder / f"round-{done}.npz")
        checkpoint.save(Totals(done, deals, seconds), weights)
        click.echo(
            f"round {done}/{rounds}  {deals:,} deals  {seconds / 60:.1f} min"
            f"  entropy {stats.entropy:.2f}  critic's error {stats.critic_error:.2f}"
            f"  against greedy {_against_greedy(weights, game):+.1f}",
            err=True,
        )
    if install and start_file:
        save_weights(learner.average.rounded(), start_file)


def _load(path: Path | None) -> Weights | None:
    try:
        return load_weights(path) if path else None
    except Exception as error:  # NumPy raises many kinds for a damaged file
        raise click.UsageError(f"{path} holds no weights for this version's network") from error


def _against_greedy(weights: Weights, game: str) -> float:
    """Coins a deal, to follow progress by. Nothing is learned from these games."""
    contest = Contest("hard", ("greedy",) * 3, Rules(game), "training")
    setups = list(map(contest.setup, range(1, 2001)))
    coins, _ = duplicate_results(setups, ["hard", *["greedy"] * 3], weights)
    return float(coins.mean())


if __name__ == "__main__":
    train()
