"""Runs the arena's batches on a Ray cluster whose nodes have the same `tienlen` installed."""

from __future__ import annotations

import logging
import socket
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tienlen import __version__
from tienlen.bots.lineup import BotFault, name_of
from tienlen.lab.duplicate import Batch, Contest, Pool, Task


class ClusterError(Exception):
    pass


@contextmanager
def ray_workers(address: str, contests: Sequence[Contest]) -> Iterator[Pool]:
    try:
        import ray
    except ImportError:
        raise ClusterError('--cluster needs Ray: pip install ".[cluster]"') from None
    _check_reachable(address)
    modules = _local_modules(contests)
    try:
        ray.init(
            address,
            runtime_env={"py_modules": modules} if modules else None,
            logging_level=logging.ERROR,
            log_to_driver=False,
        )
    except (OSError, RuntimeError, ValueError) as error:
        raise ClusterError(f"cannot join the Ray cluster at {address}: {error}") from error
    remote = ray.remote(_run)

    def submit(task: Task) -> Future[Batch]:
        future: Future[Batch] = remote.remote(task, __version__).future()
        return future

    try:
        yield Pool(submit, max(1, int(ray.cluster_resources().get("CPU", 1))))
    except ray.exceptions.RayError as error:
        cause = getattr(error, "cause", None) or error
        if isinstance(cause, BotFault):
            raise cause from None
        raise ClusterError(f"the Ray cluster failed: {cause}") from error
    finally:
        ray.shutdown()


def _run(task: Task, version: str) -> Batch:
    if version != __version__:
        raise ClusterError(f"a node has tienlen {__version__}, not {version}")
    return task.play()


def _check_reachable(address: str) -> None:
    """Ray itself would go on trying for many minutes."""
    if address == "auto":
        return
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        if not parts.hostname or not parts.port:
            raise ValueError("write HOST:PORT, ray://HOST:PORT or auto")
        socket.create_connection((parts.hostname, parts.port), timeout=5).close()
    except (OSError, ValueError) as error:
        raise ClusterError(f"cannot reach a Ray cluster at {address}: {error}") from error


def _local_modules(contests: Sequence[Contest]) -> list[str]:
    """The bots' modules or packages that sit in the current folder, which the nodes lack."""
    found = set()
    for name in {name_of(spec) for contest in contests for spec in contest.table}:
        top = name.partition(":")[0].partition(".")[0]
        if ":" in name and top in sys.modules:
            found |= {path for path in (Path(f"{top}.py"), Path(top)) if path.exists()}
    return [str(path.resolve()) for path in sorted(found)]
