"""Searches while the player thinks, so that a hint can be the coach's own move."""

from __future__ import annotations

import threading
from concurrent.futures import Future, wait

from tienlen.bots import precompile
from tienlen.move import Move
from tienlen.view import View

PATIENCE_SECONDS = 15.0  # a hint waits this long for the search, and then answers without it


class Advisor:
    """Searches one position at a time on a thread, and only once the search has been compiled."""

    def __init__(self) -> None:
        self._view: View | None = None
        self._best: Future[Move] = Future()
        self._searching = threading.Lock()

    def start(self, view: View) -> None:
        """Takes the view of the seat to move. An earlier search that has not begun is dropped."""
        if view != self._view and len(view.legal_moves()) > 1 and precompile.is_ready():
            self._best.cancel()
            self._view, self._best = view, Future()
            threading.Thread(target=self._search, args=(view, self._best), daemon=True).start()

    def best_move(self, view: View) -> Move | None:
        """None if there is no search for this view, or if it fails or takes too long."""
        self.start(view)
        if (
            view != self._view
            or not wait([self._best], PATIENCE_SECONDS).done
            or self._best.exception()
        ):
            return None
        return self._best.result()

    def _search(self, view: View, best: Future[Move]) -> None:
        with self._searching:
            if not best.set_running_or_notify_cancel():
                return
            try:
                from tienlen.coach.analysis import choose  # it takes a second to load

                best.set_result(choose(view).value.move)
            except Exception as error:  # as when the program ends under this thread
                best.set_exception(error)
