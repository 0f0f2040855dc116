"""Which public tables are listed, to which clients, and whether a newcomer can play at them."""

from __future__ import annotations

from tienlen.v1.game_service_pb2 import ListTablesRequest
from tienlen_service.stores.schema import Listing
from tienlen_service.tables.people import Presence
from tienlen_service.tables.state import TableState

# What the clients of each release can show. These lists never change.
_KNOWN_TO_1_0 = frozenset(
    "two-players three-players four-pairs-anytime chain-refund count-cards no-instant-wins".split()  # noqa: SIM905
)
_KNOWN_TO_1_1 = _KNOWN_TO_1_0.union(
    ("winner-takes-all", "no-last-two", "leftovers-to-third", "weak-quad", "one-colour-wins"),
    ("four-triples-win", "four-threes-win", "black-two", "red-two", "three-pairs", "quad"),
    ("four-pairs", "last", "third", "frozen", "instant-win", "card", "frozen-card", "coins"),
    ("out-on-three-spades", "left-with-three-spades"),
)
_ANY_RULE = "*"


def listing_of(table: TableState) -> int:
    is_deserted = table.last_id and all(one.presence != Presence.CONNECTED for one in table.seated)
    awaits_its_host = table.policy.has_host and not table.last_id
    if not table.public or is_deserted or awaits_its_host:
        return Listing.UNLISTED
    return Listing.OPEN if state_of(table) == "open" else Listing.FULL


def state_of(table: TableState) -> str:
    """As `TableSummary.state`."""
    if table.match_over:
        return "over"
    if table.options.closed or (table.started and not table.options.admits_latecomers):
        return "closed"
    if table.policy.keeps_seats and table.started:
        return "open" if len(table.people) < len(table.seats) else "full"
    return "open" if None in table.seats else "full"


def client_can_show(table: TableState, request: ListTablesRequest) -> bool:
    known = {*request.known_rules, *(_KNOWN_TO_1_1 if request.knows_newer_rules else _KNOWN_TO_1_0)}
    in_force = {name.partition("=")[0] for name in table.match.rules.names}
    if table.policy.is_rated and not request.include_rated:
        return False
    return _ANY_RULE in known or in_force <= known
