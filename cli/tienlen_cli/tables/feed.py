"""A remote table's news: one stream, resumed whenever it breaks, and handed out move by move."""

from __future__ import annotations

import random
import threading
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from tienlen.deal import rewound
from tienlen.events import Dealt, Event, Pass, Play, Refill
from tienlen.rules import Rules
from tienlen.v1 import game_service_pb2 as pb
from tienlen.v1 import view_pb2
from tienlen.wording.text import plain_text
from tienlen_cli.tables import Player, Scene
from tienlen_service.client import Client, retry_pause
from tienlen_service.notices import Notice
from tienlen_service.refusals import Refusal
from tienlen_service.wire.events import read_events
from tienlen_service.wire.views import optional, read_deal

PATIENCE_SECONDS = 120.0  # for a server that has gone to come back


class Step(NamedTuple):
    events: list[Event]
    scene: Scene  # after them
    turn_id: int


class Feed:
    def __init__(self, client: Client, table_id: str, token: str | None, entered: Any) -> None:
        self._client, self._table_id, self._token = client, table_id, token
        self._changed = threading.Condition()
        self._steps: deque[Step] = deque()
        self._unshown: list[Event] = []  # until a view comes with them
        self._sequence: int = entered.view.sequence
        self._failure: Refusal | None = None
        self._stopped = threading.Event()
        self._latest = Step([], _scene(entered.view), entered.view.turn_id)
        self._receive(entered, at_once=token is None)
        _, self.scene, self.turn_id = self._steps[0] if self._steps else self._latest
        threading.Thread(target=self._follow, name="tienlen-feed", daemon=True).start()

    @property
    def has_failed(self) -> bool:
        return self._failure is not None

    @property
    def is_away(self) -> bool:
        scene = self._latest.scene
        return scene.seat is not None and scene.players[scene.seat].away

    def poll(self, timeout: float) -> list[Event]:
        with self._changed:
            self._changed.wait_for(lambda: self._steps or self._failure, timeout)
            if self._steps:
                events, self.scene, self.turn_id = self._steps.popleft()
                return events
            if self._failure:
                raise self._failure
            return []

    def wait_for(self, sequence: int) -> None:
        def has_come() -> bool:
            return self.has_failed or (self._sequence >= sequence and not self._unshown)

        with self._changed:
            self._changed.wait_for(has_come, PATIENCE_SECONDS)

    def stop(self) -> bool:
        """Whether it was running, with the server within reach."""
        was_running = not self._stopped.is_set()
        self._stopped.set()
        return was_running and self._latest.scene.connected

    def _follow(self) -> None:
        lost_at = None
        while not self._stopped.is_set():
            try:
                for reply in self._client.watch(self._table_id, self._token, self._sequence):
                    self._receive(reply, at_once=lost_at is not None)
                    if lost_at is not None and reply.HasField("view"):
                        if self.is_away:  # the clock ran out on the connection, not the person
                            self._client.call(
                                pb.JoinTableRequest(table_id=self._table_id), self._token
                            )
                        lost_at = None
            except Refusal as refusal:
                lost_at, pause = lost_at or time.monotonic(), retry_pause(refusal)
                if pause is None or time.monotonic() - lost_at > PATIENCE_SECONDS:
                    return self._fail(refusal)
                self._show_lost()
                self._stopped.wait(pause)
            except Exception as error:  # `close` has shut the channel, or a reply makes no sense
                message = (
                    f"cannot read the server's reply ({type(error).__name__}): upgrade tienlen"
                )
                return self._fail(Refusal("bad_reply", message))

    def _receive(self, reply: Any, *, at_once: bool) -> None:
        with self._changed:
            self._unshown += (e for e in read_events(reply.events) if not isinstance(e, Notice))
            if reply.events:
                self._sequence = reply.events[-1].sequence
            if reply.HasField("view") and reply.view.sequence == self._sequence:
                step = Step(self._unshown, _scene(reply.view), reply.view.turn_id)
                self._unshown = []
                if reply.events or not self._latest.scene.connected:
                    self._add([step] if at_once else _move_by_move(step))

    def _show_lost(self) -> None:
        with self._changed:
            if self._latest.scene.connected:
                lost = replace(self._latest.scene, connected=False)
                self._add([Step([], lost, self._latest.turn_id)])

    def _add(self, steps: list[Step]) -> None:
        if self._steps and not self._steps[-1].events:
            self._steps.pop()  # a scene that nobody has seen, and that is out of date
        self._steps += steps
        self._latest = steps[-1]
        self._changed.notify_all()

    def _fail(self, refusal: Refusal) -> None:
        with self._changed:
            self._failure = refusal
            self._changed.notify_all()


def read_players(players: Iterable[view_pb2.Player]) -> tuple[Player, ...]:
    return tuple(
        Player(
            plain_text(p.name), plain_text(p.bot) or None, p.vacant, p.away, p.ready, p.wants_redeal
        )
        for p in players
    )


def read_rules(names: Iterable[str]) -> Rules:
    try:
        return Rules(names)
    except ValueError:
        raise Refusal("bad_reply", "the table has rules that this release lacks: upgrade") from None


def _scene(view: view_pb2.View) -> Scene:
    seat, rules, left = (
        optional(view, "seat"),
        read_rules(view.rules),
        optional(view, "seconds_left"),
    )
    return Scene(
        seat=seat,
        rules=rules,
        players=read_players(view.players),
        view=read_deal(view.deal, seat, rules) if view.HasField("deal") else None,
        deadline=None if left is None else time.monotonic() + left,
        arranged=view.arranged,
    )


def _move_by_move(whole: Step) -> list[Step]:
    """Splits off the others' last moves, so that a screen can show them one at a time.

    No step but the last stops on this seat's turn, since that turn has gone.
    """
    events, scene, view = whole.events, whole.scene, whole.scene.view
    cuts = []
    for index, event in reversed(list(enumerate(events))):
        if isinstance(event, Dealt | Refill):  # a refill hides what the balances were before it
            break
        if isinstance(event, Play | Pass):
            if event.seat == scene.seat or not index:
                break
            cuts.append(index)
    if view is None or not cuts:
        return [whole]
    # Any deal that looks the same from this seat looked the same from it a few moves ago.
    alike, steps, start = view.sample(random.Random(0)), [], 0
    for back, cut in zip(range(len(cuts), 0, -1), reversed(cuts), strict=True):
        earlier = rewound(alike, len(view.history) - back).view(scene.seat)
        steps.append(Step(events[start:cut], replace(scene, view=earlier), whole.turn_id - back))
        start = cut
    return [*steps, whole._replace(events=events[start:])]
