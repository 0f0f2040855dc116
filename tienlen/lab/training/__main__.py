"""The training run: progress, checkpoints and resume."""

from __future__ import annotations

import time
from importlib.util import find_spec
from pathlib import Path

import click
import numpy as np

from tienlen.bots.kernel import duplicate_results
from tienlen.bots.network import SHAPES, Weights, load_weights, save_weights, shape_of
from tienlen.rules import STANDARD_ROW
from tienlen.shuffle import deal_hands

ROUNDS = 1000
ROUNDS_A_CHECKPOINT = 200


@click.command()
@click.option("--folder", type=click.Path(file_okay=False, path_type=Path), required=True)
@click.option("--rounds", type=click.IntRange(1), default=ROUNDS, show_default=True)
@click.option("--stop-after", type=click.IntRange(1), help="End early, at this round.")
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option("--shape", type=click.Choice(list(SHAPES)), default="full", show_default=True)
@click.option(
    "--start",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Go on from these weights, in their own shape, and not from scratch.",
)
def train(
    folder: Path, rounds: int, stop_after: int | None, seed: int, shape: str, start: Path | None
) -> None:
    """Trains the network into --folder/weights.npz, resuming from any checkpoint there."""
    if find_spec("torch") is None:
        raise click.ClickException('training needs PyTorch: pip install ".[train]"')
    import torch

    from tienlen.lab.training.ppo import Learner

    torch.set_num_threads(1)  # the batches are small, and one thread always sums in one order
    try:
        first = load_weights(start) if start else None
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--start") from error
    widths = shape_of(first) if first else SHAPES[shape]
    learner, plan = Learner(seed, widths, first), (seed, rounds, tuple(widths), start is None)
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / "checkpoint.pt"
    done = deals = 0
    if checkpoint.exists():
        stored = torch.load(checkpoint, weights_only=True)
        if stored["plan"] != plan:
            raise click.ClickException(f"{checkpoint} is from a run with other options")
        done, deals = stored["done"], stored["deals"]
        for name, part in learner.parts().items():
            part.load_state_dict(stored[name])
        click.echo(f"resuming after round {done}", err=True)
    last, started = min(rounds, stop_after or rounds), time.process_time()
    while done < last:
        stats = learner.learn(done, done / rounds)
        done, deals = done + 1, deals + stats.deals
        if done % ROUNDS_A_CHECKPOINT and done < last:
            continue
        parts = {name: part.state_dict() for name, part in learner.parts().items()}
        draft = checkpoint.with_suffix(".draft")
        torch.save({"plan": plan, "done": done, "deals": deals, **parts}, draft)
        weights = learner.policy.rounded()
        save_weights(weights, folder / "weights.npz")
        draft.replace(checkpoint)
        minutes = (time.process_time() - started) / 60
        click.echo(
            f"round {done}/{rounds}  {deals:,} deals  {minutes:.1f} min"
            f"  entropy {stats.entropy:.2f}  critic's error {stats.critic_error:.2f}"
            f"  against greedy {_against_greedy(weights):+.1f}",
            err=True,
        )


def _against_greedy(weights: Weights) -> float:
    """Coins a deal, to follow progress by. Nothing is learned from these games."""
    hands = np.array([deal_hands("training", number, (0,) * 4) for number in range(1, 2001)])
    coins, _ = duplicate_results(hands, STANDARD_ROW, ["hard", *["greedy"] * 3], weights)
    return float(coins.mean())


if __name__ == "__main__":
    train()
