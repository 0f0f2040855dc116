"""A run's checkpoint, from which only the same run may resume."""

from __future__ import annotations

import zlib
from pathlib import Path
from typing import NamedTuple

import click
import torch

from tienlen.bots.network import Weights
from tienlen.lab.training.ppo import Learner


class Totals(NamedTuple):
    rounds: int
    deals: int = 0
    seconds: float = 0


def fingerprint(weights: Weights | None) -> int | None:
    return zlib.crc32(weights.view_rows.tobytes()) if weights else None


class Checkpoint:
    """`options` holds what a resumed run must repeat, by flag."""

    def __init__(
        self, path: Path, learner: Learner, options: dict[str, object], start: Weights | None
    ) -> None:
        self._path, self._learner, self._options = path, learner, options
        # The start and each result, since a result may have been installed over the start.
        self._starts = [fingerprint(start)]

    def resume(self) -> Totals | None:
        """Restores the learner. Returns None if the run is new."""
        if not self._path.exists():
            return None
        stored = torch.load(self._path, weights_only=True)
        before = stored.get("options", {})
        changed = [flag for flag, value in self._options.items() if before.get(flag) != value]
        if self._starts[0] not in stored.get("starts", []):
            changed.append("--start")
        if changed:
            raise click.ClickException(
                f"{self._path} is from a run with other options: {', '.join(changed)}."
                " Repeat those of that run, or delete its folder."
            )
        self._starts = stored["starts"]
        for name, part in self._learner.parts().items():
            part.load_state_dict(stored[name])
        totals = Totals(*stored["totals"])
        click.echo(f"resuming after round {totals.rounds}", err=True)
        return totals

    def save(self, totals: Totals, result: Weights) -> None:
        self._starts.append(fingerprint(result))
        run = {"options": self._options, "starts": self._starts, "totals": tuple(totals)}
        parts = {name: part.state_dict() for name, part in self._learner.parts().items()}
        draft = self._path.with_suffix(".draft")
        torch.save(run | parts, draft)
        draft.replace(self._path)
