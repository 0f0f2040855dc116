"""The numbered steps from an empty database to today's schema.

To change what is stored, add a step to the end of `MIGRATIONS`, and freeze a sample of the new
version under tests/service. Never edit a step that has been released.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

from tienlen.wording.names import default_name, unique_name

State = dict[str, Any]


class Migration(NamedTuple):
    """The statements run once, in a transaction. In them, `{blob}` is the type for bytes.

    `upgrade_state` edits the JSON of one table. It runs whenever an older row is read, and the
    table's next change stores the result. So a migration takes no longer in a large database, a
    damaged row cannot stop it, and an older database can be read without being written to.
    """

    statements: tuple[str, ...] = ()
    upgrade_state: Callable[[State], None] | None = None


_FIRST_SCHEMA = (
    """CREATE TABLE tienlen_tables (
        id TEXT PRIMARY KEY,
        version BIGINT NOT NULL,
        listing INTEGER NOT NULL,
        due DOUBLE PRECISION,
        touched DOUBLE PRECISION NOT NULL,
        state TEXT NOT NULL,
        script TEXT NOT NULL,
        events {blob} NOT NULL
    )""",
    "CREATE INDEX tienlen_listed ON tienlen_tables (id, listing) WHERE listing > 0",
    "CREATE INDEX tienlen_due ON tienlen_tables (due) WHERE due IS NOT NULL",
    """CREATE TABLE tienlen_deals (
        table_id TEXT NOT NULL REFERENCES tienlen_tables ON DELETE CASCADE,
        ordinal BIGINT NOT NULL,
        number BIGINT NOT NULL,
        script TEXT NOT NULL,
        PRIMARY KEY (table_id, ordinal)
    )""",
    """CREATE TABLE tienlen_events (
        table_id TEXT NOT NULL REFERENCES tienlen_tables ON DELETE CASCADE,
        last_sequence BIGINT NOT NULL,
        events {blob} NOT NULL,
        PRIMARY KEY (table_id, last_sequence)
    )""",
)

_MARK_STARTED_TABLES = (
    "ALTER TABLE tienlen_tables ADD COLUMN started INTEGER NOT NULL DEFAULT 1",
    "CREATE INDEX tienlen_not_started ON tienlen_tables (touched) WHERE started = 0",
)


def _name_the_fields(state: State) -> None:
    """Version 1 stored seats and receipts as lists, and had no display names."""
    fields = "bot", "name", "token_hash", "vacant", "away", "ready", "wants_redeal"
    state["seats"] = [dict(zip(fields, seat, strict=True)) for seat in state["seats"]]
    state["receipts"] = [
        dict(zip(("turn_id", "cards", "after"), receipt, strict=True))
        for receipt in state["receipts"]
    ]
    taken: list[str] = []
    for number, seat in enumerate(state["seats"], 1):
        if seat["token_hash"]:
            seat["display_name"] = unique_name(seat["name"], number, taken)
            taken.append(seat["display_name"])


def _separate_people_from_seats(state: State) -> None:
    """Version 2 kept a person's fields in their seat, and gave ids only at hosted tables."""
    hosting, leases = state.pop("hosting", None) or {}, state.pop("leases", {})
    old_seats, ids = state["seats"], count(hosting.get("last_id", 0) + 1)

    def person(old: State, presence: str = "") -> State:
        number = old.get("id") or next(ids)
        flags = (flag for flag in ("stepped_out", "absent", "connected") if old.get(flag))
        return {
            "id": number,
            "name": old.get("name", ""),
            "display_name": old.get("display_name") or default_name(number),
            "token_hash": old.get("token_hash", ""),
            "presence": presence or next(flags, "disconnected" if hosting else "connected"),
            "lease_ends": leases.get(str(number)),
            "timed_out": bool(old.get("away") and not old.get("stepped_out")),
            "has_voted": bool(old.get("ready") or old.get("wants_redeal")),
            "hands_after": old.get("seated_after", 0),
            "wanted_seat": old.get("wanted_seat"),
            "last_deal": -1 if state["finished"] else 0,  # -1: only the finished deals can tell
        }

    latecomers = [person(old) for old in hosting.get("latecomers", ())]
    returning = {(one["wanted_seat"], one["display_name"]): one for one in latecomers}
    # Earlier holders were not stored. So where a seat may have changed hands at an unknown time,
    # its holder is named only from the current deal on.
    if hosting:
        is_unchanged = hosting["last_id"] == len(latecomers) + sum("id" in s for s in old_seats)
    else:
        is_unchanged = sum(not seat.get("bot") for seat in old_seats) <= 1
    known_after = 0 if is_unchanged else state["deal_after"]
    seats, departed, history = [], [], []
    moves = 0 if state["started"] else None
    for at, (old, receipt) in enumerate(zip(old_seats, state.pop("receipts"), strict=True)):
        if old.get("bot") or not old.get("display_name"):
            seats.append(old.get("bot") or None)
            history.append([known_after, at, 0, "", moves])
            continue
        if not old.get("vacant"):
            seats.append(new := person(old))
        else:
            seats.append(None)
            if not (new := returning.get((at, old["display_name"]), {})):
                departed.append(new := person(old, "left"))
        new["receipt"] = [receipt.get(field, 0) for field in ("turn_id", "cards", "after")]
        after = new["hands_after"] if old.get("id") else known_after
        history.append([after, at, new["id"], new["display_name"], moves])
    for token_hash in hosting.get("removed", ()):  # their names were not stored
        departed.append(person({"token_hash": token_hash}, "removed") | {"display_name": ""})
    options = ("level", "hints", "deals", "admits_latecomers", "paused")
    state.update(
        policy="hosted" if hosting else "plain",
        options={name: hosting[name] for name in options if hosting}
        | {"turn_seconds": state.pop("turn_seconds")},
        chosen_cards=state.pop("arranged"),
        seats=seats,
        latecomers=latecomers,
        departed=departed,
        seat_history=sorted(history),
        host_id=0 if hosting.get("host") is None else old_seats[hosting["host"]]["id"],
        owner_id=hosting.get("owner", 0),
        last_id=next(ids) - 1,
    )


_ADD_PROFILES = (
    # It changes whenever a secret stops working, so that every server empties its cache of them.
    "INSERT INTO tienlen_meta VALUES ('revocations', '0')",
    """CREATE TABLE tienlen_profiles (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL UNIQUE,
        is_bot INTEGER NOT NULL,
        banned INTEGER NOT NULL,
        created DOUBLE PRECISION NOT NULL,
        seen DOUBLE PRECISION NOT NULL,
        deals BIGINT NOT NULL,
        rated_deals BIGINT NOT NULL,
        rated_net BIGINT NOT NULL,
        rated_on TEXT NOT NULL,
        mean DOUBLE PRECISION NOT NULL,
        deviation DOUBLE PRECISION NOT NULL,
        prior_weight DOUBLE PRECISION NOT NULL
    )""",
    """CREATE INDEX tienlen_ranked
        ON tienlen_profiles (mean DESC, id, rated_on, rated_deals, banned)
        WHERE rated_deals > 0 AND banned = 0""",
    """CREATE TABLE tienlen_devices (
        id TEXT PRIMARY KEY,
        profile_id TEXT NOT NULL REFERENCES tienlen_profiles ON DELETE CASCADE,
        secret_hash TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        added DOUBLE PRECISION NOT NULL,
        seen DOUBLE PRECISION NOT NULL
    )""",
    "CREATE INDEX tienlen_devices_of ON tienlen_devices (profile_id)",
    """CREATE TABLE tienlen_codes (
        code_hash TEXT PRIMARY KEY,
        kind TEXT NOT NULL,
        profile_id TEXT REFERENCES tienlen_profiles ON DELETE CASCADE,
        device_id TEXT REFERENCES tienlen_devices ON DELETE CASCADE,
        expires DOUBLE PRECISION
    )""",
    "CREATE INDEX tienlen_codes_of ON tienlen_codes (profile_id)",
    "CREATE INDEX tienlen_codes_from ON tienlen_codes (device_id)",
    """CREATE TABLE tienlen_seats (
        profile_id TEXT NOT NULL REFERENCES tienlen_profiles ON DELETE CASCADE,
        table_id TEXT NOT NULL REFERENCES tienlen_tables ON DELETE CASCADE,
        person BIGINT NOT NULL,
        listed INTEGER NOT NULL,
        rated INTEGER NOT NULL,
        PRIMARY KEY (profile_id, table_id, person)
    )""",
    "CREATE INDEX tienlen_seats_at ON tienlen_seats (table_id)",
    "CREATE UNIQUE INDEX tienlen_one_rated_seat ON tienlen_seats (profile_id) WHERE rated = 1",
    """CREATE TABLE tienlen_seat_tokens (
        token_hash TEXT PRIMARY KEY,
        device_id TEXT NOT NULL REFERENCES tienlen_devices ON DELETE CASCADE,
        table_id TEXT NOT NULL REFERENCES tienlen_tables ON DELETE CASCADE
    )""",
    "CREATE INDEX tienlen_seat_tokens_of ON tienlen_seat_tokens (device_id)",
    "CREATE INDEX tienlen_seat_tokens_at ON tienlen_seat_tokens (table_id)",
    """CREATE TABLE tienlen_past_deals (
        id TEXT PRIMARY KEY,
        finished DOUBLE PRECISION NOT NULL,
        kind TEXT NOT NULL,
        day TEXT NOT NULL,
        rules TEXT NOT NULL,
        players TEXT NOT NULL,
        script TEXT NOT NULL
    )""",
    "CREATE INDEX tienlen_past_deals_by_age ON tienlen_past_deals (finished)",
    """CREATE TABLE tienlen_results (
        profile_id TEXT NOT NULL REFERENCES tienlen_profiles ON DELETE CASCADE,
        number BIGINT NOT NULL,
        deal_id TEXT NOT NULL REFERENCES tienlen_past_deals ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        deal_key TEXT NOT NULL,
        rating_change INTEGER,
        outcome TEXT NOT NULL,
        PRIMARY KEY (profile_id, number)
    )""",
    "CREATE INDEX tienlen_results_of ON tienlen_results (deal_id, seat, profile_id)",
    """CREATE TABLE tienlen_reviews (
        profile_id TEXT NOT NULL,
        number BIGINT NOT NULL,
        release TEXT NOT NULL,
        summary TEXT NOT NULL,
        review TEXT NOT NULL,
        PRIMARY KEY (profile_id, number),
        FOREIGN KEY (profile_id, number) REFERENCES tienlen_results ON DELETE CASCADE
    )""",
    """CREATE TABLE tienlen_shares (
        profile_id TEXT NOT NULL,
        number BIGINT NOT NULL,
        nonce TEXT NOT NULL,
        key_hash TEXT NOT NULL UNIQUE,
        PRIMARY KEY (profile_id, number),
        FOREIGN KEY (profile_id, number) REFERENCES tienlen_results ON DELETE CASCADE
    )""",
    """CREATE TABLE tienlen_drills (
        profile_id TEXT NOT NULL REFERENCES tienlen_profiles ON DELETE CASCADE,
        id TEXT NOT NULL,
        origin TEXT NOT NULL,
        theme TEXT NOT NULL,
        script TEXT NOT NULL,
        number BIGINT,
        loss DOUBLE PRECISION NOT NULL,
        asked_for TEXT NOT NULL,
        solved INTEGER NOT NULL,
        answers INTEGER NOT NULL,
        due DOUBLE PRECISION,
        PRIMARY KEY (profile_id, id),
        FOREIGN KEY (profile_id, number) REFERENCES tienlen_results ON DELETE CASCADE
    )""",
    "CREATE INDEX tienlen_drills_from ON tienlen_drills (profile_id, number)",
    """CREATE TABLE tienlen_rated_days (
        profile_id TEXT NOT NULL REFERENCES tienlen_profiles ON DELETE CASCADE,
        day TEXT NOT NULL,
        rated_deals BIGINT NOT NULL,
        rated_net BIGINT NOT NULL,
        mean DOUBLE PRECISION NOT NULL,
        deviation DOUBLE PRECISION NOT NULL,
        prior_weight DOUBLE PRECISION NOT NULL,
        PRIMARY KEY (profile_id, day)
    )""",
    """CREATE TABLE tienlen_days (
        day TEXT PRIMARY KEY,
        seed TEXT NOT NULL,
        rules TEXT NOT NULL,
        ends DOUBLE PRECISION NOT NULL,
        expert_nets TEXT NOT NULL
    )""",
    """CREATE TABLE tienlen_attempts (
        day TEXT NOT NULL REFERENCES tienlen_days ON DELETE CASCADE,
        profile_id TEXT NOT NULL REFERENCES tienlen_profiles ON DELETE CASCADE,
        deals INTEGER NOT NULL,
        net BIGINT NOT NULL,
        nets TEXT NOT NULL,
        PRIMARY KEY (day, profile_id)
    )""",
    "CREATE INDEX tienlen_attempts_of ON tienlen_attempts (profile_id)",
)


# Step N, counted from 1, makes version N.
MIGRATIONS = (
    Migration(_FIRST_SCHEMA),
    Migration(_MARK_STARTED_TABLES, _name_the_fields),
    Migration(upgrade_state=_separate_people_from_seats),
    Migration(_ADD_PROFILES),
)
SCHEMA_VERSION = len(MIGRATIONS)
PROFILES_SINCE = 4

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def encode_state(state: State) -> str:
    """A row's `state`, marked with the version that wrote it."""
    return _to_json({"schema": SCHEMA_VERSION, **state})


def decode_state(text: str) -> State:
    """A row's `state` in today's form, whichever version wrote it."""
    state: State = json.loads(text)
    version = state.pop("schema", 1)
    if version > SCHEMA_VERSION:
        raise ValueError("a newer release wrote this table")
    for step in MIGRATIONS[version:]:
        if step.upgrade_state:
            step.upgrade_state(state)
    return state
