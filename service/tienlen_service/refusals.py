"""Why a call is refused: a stable code, and the gRPC status that goes with it."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import Any

from tienlen.errors import CodedError, IllegalMove
from tienlen.wording.language import tr
from tienlen.wording.refusals import REASONS

_MALFORMED_MOVES = ("empty_move", "unknown_card", "duplicate_card", "no_such_seat")
_CODES = {
    "INVALID_ARGUMENT": (
        "bad_request",
        "bad_name",
        "bad_text",
        "bad_rules",
        "bad_script",
        "impossible_position",
        *_MALFORMED_MOVES,
    ),
    "UNAUTHENTICATED": (
        *("token_needed", "bad_token", "profile_needed", "bad_profile"),
        *("bad_code", "invitation_needed", "bad_invitation"),
    ),
    "PERMISSION_DENIED": ("not_host", "banned"),
    "NOT_FOUND": ("no_such_table", "no_such_deal", "no_such_drill"),
    "ALREADY_EXISTS": ("request_id_reused", "name_taken", "already_seated"),
    "FAILED_PRECONDITION": (
        *("table_full", "table_closed", "seat_taken", "not_started", "deal_not_over"),
        *("not_hosted", "not_seated", "paused", "hints_off", "match_not_over"),
        *("not_allowed", "rated_deal_running", "day_over", "profile_in_use"),
        *(code for code in REASONS if code not in _MALFORMED_MOVES),
    ),
    "ABORTED": ("stale_turn",),
    "OUT_OF_RANGE": ("no_such_event",),
    "RESOURCE_EXHAUSTED": (
        *("script_too_large", "too_many_tables", "too_many_streams"),
        *("rate_limited", "workers_busy", "talking_too_fast", "too_many_profiles"),
    ),
    "UNAVAILABLE": ("storage_unavailable", "disk_full", "server_stopping", "try_again"),
    "DATA_LOSS": ("table_damaged",),
    "INTERNAL": ("internal",),
}
STATUSES = {code: status for status, codes in _CODES.items() for code in codes}


class Refusal(CodedError):
    """Nothing has changed. `retry_in` is set, in seconds, if the call may well succeed later."""

    def __init__(
        self, code: str, message: str, retry_in: float | None = None, /, **params: object
    ) -> None:
        super().__init__(code, message, **params)
        self.retry_in = retry_in

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Refusal, **self.params), (self.code, str(self), self.retry_in)


def bad_request(field: str, message: str) -> Refusal:
    return Refusal("bad_request", f"{field} {message}", field=field)


def check_up_to(field: str, value: float, most: int) -> None:
    if not 0 <= value <= most:  # NaN fails this too
        raise bad_request(field, tr("must be from 0 to {most}", most=most))


def check_choice(field: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise bad_request(field, tr("must be one of these: {choices}", choices=", ".join(choices)))


def checked_seat(seat: int, seats: int) -> int:
    if seat not in range(seats):
        raise IllegalMove("no_such_seat", seat=seat)
    return seat


def check_sequence(after: int, last: int) -> None:
    if not 0 <= after <= last:
        message = tr("after_sequence must be from 0 to {last}", last=last)
        raise Refusal("no_such_event", message, sequence=last)
