"""The server's log: one JSON object a line. No card, seed, token or whole table id goes in it."""

from __future__ import annotations

import json
import logging
import os
import queue
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

_LOGGER = logging.getLogger("tienlen")
_LOGGER.addHandler(logging.NullHandler())  # quiet, until `json_logs`
_LEVELS = {name.lower(): number for name, number in logging.getLevelNamesMapping().items()}
_BACKLOG = 10_000
_ID_PREFIX = 6  # enough to follow a table, and too little to join it


def log(level: str, event: str, /, **facts: object) -> None:
    if _LOGGER.isEnabledFor(_LEVELS[level]):
        if "table" in facts:
            facts["table"] = str(facts["table"])[:_ID_PREFIX]
        _LOGGER.log(_LEVELS[level], event, extra={"facts": facts})


def log_fault(error: BaseException, **facts: object) -> None:
    log("error", "fault", **facts, **_where(error))


def is_logging() -> bool:
    """Whether standard error is the log's, and so no place for plain text."""
    return any(isinstance(handler, _JsonHandler) for handler in logging.getLogger().handlers)


@contextmanager
def json_logs(level: str) -> Iterator[None]:
    """Sends the log, and the libraries' warnings, to standard error."""
    handler = _JsonHandler()
    logging.getLogger().addHandler(handler)
    logging.captureWarnings(True)
    _LOGGER.setLevel(_LEVELS[level])
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)
        handler.finish()


def _where(error: BaseException) -> dict[str, object]:
    """Not the error's message, which may name a hidden card."""
    frames = traceback.extract_tb(error.__traceback__)
    trace = [f"{os.path.basename(f.filename)}:{f.lineno} {f.name}" for f in frames]
    return {"error": type(error).__name__, "trace": trace}


class _JsonHandler(logging.Handler):
    """Writes on a thread, and drops lines rather than let a blocked reader stop the game."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: queue.Queue[str] = queue.Queue(_BACKLOG)
        threading.Thread(target=self._write, name="tienlen-log", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        moment = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line: dict[str, object] = {"time": moment, "level": record.levelname.lower()}
        if hasattr(record, "facts"):
            line |= {"event": record.msg, **record.facts}
        else:  # a library's arguments may be anything, so only its fixed words are kept
            words = str(record.msg).partition("\n")[0][:80]
            line |= {"event": "library", "logger": record.name, "message": words}
            if record.exc_info and record.exc_info[1]:
                line |= _where(record.exc_info[1])
        with suppress(queue.Full):
            self._lines.put_nowait(json.dumps(line) + "\n")

    def finish(self) -> None:
        deadline = time.monotonic() + 1
        while self._lines.unfinished_tasks and time.monotonic() < deadline:
            time.sleep(0.01)

    def _write(self) -> None:
        while True:
            line = self._lines.get()
            with suppress(OSError):  # not through `sys.stderr`, whose lock Python needs to exit
                os.write(sys.stderr.fileno(), line.encode())
            self._lines.task_done()
