"""A remote table's news: one stream, resumed whenever it breaks, and handed out move by move."""

from __future__ import annotations

import contextvars
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from tienlen.events import GameEvent
from tienlen.notices import Notice, TableEvent
from tienlen.v1 import game_service_pb2 as pb
from tienlen.v1 import view_pb2
from tienlen_cli.tables import Named, Scene, Talk
from tienlen_cli.tables.messages import read_named, read_scene, read_talk
from tienlen_service.client import Client, retry_pause
from tienlen_service.client.errors import bad_reply
from tienlen_service.refusals import Refusal

PATIENCE_SECONDS = 120.0  # for a server that has gone to come back
_UNREAD = 200  # lines of talk, and notices, that are kept for a caller who never asks for them


class Step(NamedTuple):
    events: list[Named[TableEvent]]
    scene: Scene  # after them
    turn_id: int


class Feed:
    """`entered` is the reply with which the client came to the table.

    `rejoin` asks for its place again, if that was given away while the connection was lost.
    """

    def __init__(
        self,
        client: Client,
        table_id: str,
        token: str | None,
        entered: Any,
        rejoin: Callable[[], object],
    ) -> None:
        self._client, self._table_id, self._token, self._rejoin = client, table_id, token, rejoin
        self._changed = threading.Condition()
        self._stopped = threading.Event()
        self._failure: Refusal | None = None
        self._is_open = False  # whether the stream has ever answered
        self._sequence: int = entered.view.sequence
        self._pending: list[Any] = []  # events that no view has come with yet
        self._talk: deque[Talk] = deque(maxlen=_UNREAD)
        self._notices: deque[Named[Notice]] = deque(maxlen=_UNREAD)
        self._steps = deque(_first_steps(entered))
        self._latest = self._steps[-1]
        _, self.scene, self.turn_id = self._steps[0]
        in_this_language = contextvars.copy_context().run
        threading.Thread(
            target=in_this_language, args=[self._follow], name="tienlen-feed", daemon=True
        ).start()

    @property
    def has_failed(self) -> bool:
        return self._failure is not None

    @property
    def is_away(self) -> bool:
        scene = self._latest.scene
        return scene.seat is not None and scene.players[scene.seat].away

    def poll(self, timeout: float) -> list[Named[GameEvent]]:
        with self._changed:
            heard = len(self._talk)
            self._changed.wait_for(
                lambda: self._steps or self._failure or len(self._talk) > heard, timeout
            )
            if self._steps:
                events, self.scene, self.turn_id = self._steps.popleft()
                self._notices += (Named(e, n, s) for e, n, s in events if isinstance(e, Notice))
                return _game_events(events)
            if self._failure:
                raise self._failure
            return []

    def take_talk(self) -> list[Talk]:
        with self._changed:
            return [self._talk.popleft() for _ in range(len(self._talk))]

    def take_notices(self) -> list[Named[Notice]]:
        return [self._notices.popleft() for _ in range(len(self._notices))]

    def wait_for(self, sequence: int) -> None:
        """Returns once the stream is open and has brought that event, or has failed."""

        def has_come() -> bool:
            return self._is_open and self._sequence >= sequence and not self._pending

        with self._changed:
            self._changed.wait_for(lambda: self.has_failed or has_come(), PATIENCE_SECONDS)

    def stop(self) -> bool:
        """Returns whether it was running, with the server within reach."""
        was_running = not self._stopped.is_set()
        self._stopped.set()
        return was_running and self._latest.scene.connected

    def _follow(self) -> None:
        lost_at, place_lost = None, False
        while not self._stopped.is_set():
            try:
                if place_lost:
                    self._rejoin()
                for reply in self._client.watch(self._table_id, self._token, self._sequence):
                    self._receive(reply, at_once=lost_at is not None)
                    if lost_at is not None and reply.HasField("view"):
                        if self.is_away:  # their clock ran out only because they were cut off
                            self._come_back()
                        lost_at, place_lost = None, False
            except Refusal as refusal:
                lost_at, pause = lost_at or time.monotonic(), retry_pause(refusal)
                if not place_lost and self._may_rejoin(refusal):
                    place_lost, pause = True, 0
                if pause is None or time.monotonic() - lost_at > PATIENCE_SECONDS:
                    return self._fail(refusal)
                self._show_lost()
                self._stopped.wait(pause)
            except Exception as error:  # `close` has shut the channel, or a reply makes no sense
                return self._fail(bad_reply(error))

    def _come_back(self) -> None:
        self._client.call(pb.JoinTableRequest(table_id=self._table_id), self._token)

    def _may_rejoin(self, refusal: Refusal) -> bool:
        """A hosted table drops an absent latecomer, and before it starts any absent guest."""
        scene = self._latest.scene
        was_waiting = scene.hosting is not None and (scene.view is None or scene.seat is None)
        return was_waiting and refusal.code == "bad_token" and "cause" not in refusal.params

    def _receive(self, reply: Any, *, at_once: bool) -> None:
        with self._changed:
            self._is_open = True
            self._talk += map(read_talk, reply.talk)
            self._pending += reply.events
            if reply.events:
                self._sequence = reply.events[-1].sequence
            if reply.HasField("view") and (self._pending or not self._latest.scene.connected):
                views = [*([] if at_once else reply.move_views), reply.view]
                self._add(_steps(self._pending, views))
                self._pending = []
            self._changed.notify_all()

    def _show_lost(self) -> None:
        with self._changed:
            if self._latest.scene.connected:
                lost = replace(self._latest.scene, connected=False)
                self._add([Step([], lost, self._latest.turn_id)])
                self._changed.notify_all()

    def _add(self, steps: list[Step]) -> None:
        if self._steps and not _game_events(self._steps[-1].events):
            # The last step has no move and has not been shown, so merge it into the next.
            steps[0].events[:0] = self._steps.pop().events
        self._steps += steps
        self._latest = steps[-1]

    def _fail(self, refusal: Refusal) -> None:
        with self._changed:
            self._failure = refusal
            self._changed.notify_all()


def _first_steps(entered: Any) -> list[Step]:
    """The deal so far. Only the moves since this seat's last one are shown one at a time.

    Its notices are left out, as they are old news.
    """
    view, since = entered.view, 0
    for event in entered.events:
        move = event.play if event.HasField("play") else getattr(event, "pass")
        if move.HasField("seat") and move.seat == view.seat:
            since = event.sequence
    views = [one for one in getattr(entered, "move_views", ()) if one.sequence >= since]
    steps = _steps(entered.events, [*views, view])
    return [step._replace(events=[*_game_events(step.events)]) for step in steps]


def _steps(events: list[Any], views: list[view_pb2.View]) -> list[Step]:
    """Splits the events at each view. Only the last step may stop on this seat's turn."""
    steps, after = [], 0
    for view in views:
        if view is views[-1] or not view.HasField("seat") or view.deal.turn != view.seat:
            some = [event for event in events if after < event.sequence <= view.sequence]
            scene = read_scene(view)
            steps.append(Step(read_named(some, scene), scene, view.turn_id))
            after = view.sequence
    return steps


def _game_events(events: list[Named[TableEvent]]) -> list[Named[GameEvent]]:
    return [Named(e, names, seat) for e, names, seat in events if not isinstance(e, Notice)]
