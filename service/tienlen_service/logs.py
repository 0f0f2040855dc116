"""The server's log: one JSON object a line. No card, seed, token or whole table id goes in it."""

from __future__ import annotations

import json
import logging
import os
import queue
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from logging.handlers import QueueHandler, QueueListener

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
    return any(isinstance(one.formatter, _JsonFormatter) for one in logging.getLogger().handlers)


@contextmanager
def json_logs(level: str) -> Iterator[None]:
    """Sends the log, and the libraries' warnings and uncaught errors, to standard error.

    A thread writes the lines. If their reader blocks, they are dropped and the game goes on.
    """
    lines: queue.Queue[logging.LogRecord] = queue.Queue()
    handler, writer = QueueHandler(lines), _Writer(lines)
    handler.setFormatter(_JsonFormatter())
    handler.addFilter(lambda _: lines.qsize() < _BACKLOG)
    writer.start()
    logging.getLogger().addHandler(handler)
    logging.captureWarnings(True)
    hooks = sys.unraisablehook, threading.excepthook
    sys.unraisablehook = threading.excepthook = _log_uncaught
    _LOGGER.setLevel(_LEVELS[level])
    try:
        yield
    finally:
        sys.unraisablehook, threading.excepthook = hooks
        _LOGGER.setLevel(logging.NOTSET)
        logging.getLogger().removeHandler(handler)
        stopping = threading.Thread(target=writer.stop, daemon=True)  # `stop` has no timeout
        stopping.start()
        stopping.join(1)


def _log_uncaught(uncaught: sys.UnraisableHookArgs | threading.ExceptHookArgs) -> None:
    if uncaught.exc_value:
        log_fault(uncaught.exc_value)


def _where(error: BaseException) -> dict[str, object]:
    """Leaves out the error's message, which may name a hidden card."""
    frames = traceback.extract_tb(error.__traceback__)
    trace = [f"{os.path.basename(f.filename)}:{f.lineno} {f.name}" for f in frames]
    return {"error": type(error).__name__, "trace": trace}


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        moment = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line: dict[str, object] = {"time": moment, "level": record.levelname.lower()}
        if hasattr(record, "facts"):
            line |= {"event": record.msg, **record.facts}
        else:  # a library's arguments may be anything, so only its fixed words are kept
            words = str(record.msg).partition("\n")[0][:80]
            line |= {"event": "library", "logger": record.name, "message": words}
            if record.exc_info and record.exc_info[1]:
                line |= _where(record.exc_info[1])
        return json.dumps(line)


class _Writer(QueueListener):
    def handle(self, record: logging.LogRecord) -> None:
        """A blocked `StreamHandler` would hold locks that Python needs in order to exit."""
        with suppress(OSError):
            os.write(sys.stderr.fileno(), f"{record.msg}\n".encode())
