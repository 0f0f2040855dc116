"""Whom a table is waiting for, and why, in words."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from tienlen.wording.language import tr, trn


class WaitReason(StrEnum):
    """view.proto says what each means, and which seats go with it."""

    PLAYERS = "players"
    PAUSED = "paused"
    MOVE = "move"
    NEXT_DEAL = "next_deal"
    REMATCH = "rematch"
    SEAT = "seat"
    ADMISSION = "admission"
    NO_FREE_SEAT = "no_free_seat"
    DAY_OVER = "day_over"


class Wait(NamedTuple):
    reason: str  # a `WaitReason`, unless a newer server sent it
    seats: tuple[int, ...] = ()


def wait_text(wait: Wait, names: Sequence[str]) -> str:
    """`names` has what each seat is called."""
    who = ", ".join(names[seat] for seat in wait.seats)
    match wait.reason:
        case WaitReason.PLAYERS:
            count = len(wait.seats)
            return trn(
                "Waiting for {count} more player…", "Waiting for {count} more players…", count
            )
        case WaitReason.PAUSED if who:
            return tr("Paused, until {name} resumes the game.", name=who)
        case WaitReason.PAUSED:
            return tr("Paused.")
        case WaitReason.NEXT_DEAL if who:
            return tr("Waiting for {name} to be ready for the next deal…", name=who)
        case WaitReason.REMATCH if who:
            return tr("The match is over. Waiting for {name} to agree to a rematch…", name=who)
        case WaitReason.REMATCH:
            return tr("The match is over.")
        case WaitReason.SEAT:
            return tr("You are watching, and will be seated when a deal begins.")
        case WaitReason.ADMISSION:
            return tr("You are watching until {name}, the host, lets latecomers in.", name=who)
        case WaitReason.NO_FREE_SEAT:
            return tr("You are watching until someone gives up a seat.")
        case WaitReason.DAY_OVER:
            return tr("The day of these deals has ended.")
    return tr("Waiting for {name}…", name=who) if who else tr("Waiting for the next deal…")
