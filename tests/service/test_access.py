"""Who may make each call. A new call fails here until it is given a row."""

import pytest

from tests.service.offline import OfflineClub
from tests.service.players import SERVICE
from tienlen.errors import CodedError
from tienlen_service.settings import Club
from tienlen_service.stores import profiles

# What each call takes:
# "open": nothing, even on a members-only server;
# "public": nothing, or on a members-only server a profile or its seat's token;
# "seat": the token of a seat at that table;
# "profile": a device's secret, and it then reaches only that profile's own things.
NEEDS = {
    "open": "GetClub CreateProfile CheckCode AdoptProfile",
    "public": "CreateTable ListTables JoinTable GetView WatchEvents GetStandings GetRecord"
    " GetInvitation GetRules ReplayScript SuggestMove GetRanking GetDaily",
    "seat": "LeaveTable Play CheckMove GetHints Redeal NextDeal SetLevel Rematch Say StartMatch"
    " UpdateTable RemovePlayer RecognisePlayer AskTutor GetAdvice ReviewDeal GetDeal",
    "profile": "GetProfile RenameProfile CreateCode SignOut ExportProfile DeleteProfile ListSeats"
    " ClaimSeat ListDeals GetStatistics ShareDeal WithdrawShare GetDrills NextDrill AnswerDrill"
    " GetProgress",
}
NEED_OF = {call: need for need, calls in NEEDS.items() for call in calls.split()}
LEFT_TO_THE_BANNED = {"GetClub", "ExportProfile", "DeleteProfile"}
SHUT_OUT = {"profile_needed", "bad_profile", "banned", "token_needed", "bad_token"}


def test_every_call_has_a_row():
    assert sorted(" ".join(NEEDS.values()).split()) == sorted(one.name for one in SERVICE.methods)


@pytest.fixture(scope="module", params=[False, True], ids=["anyone's", "members-only"])
def world(request, tmp_path_factory):
    """Lan's table, and the token and secret of each kind of caller."""
    with OfflineClub(str(tmp_path_factory.mktemp("access") / "service.db")) as club:
        lan, other, banned, deleted = (club.member() for _ in range(4))
        seat, signed_out = lan.create(hosted=True, humans=4), lan.another()
        callers = {"nobody": (None, ""), "another": (None, other.secret)}
        callers["token alone"] = seat.token, ""
        callers["another's token"] = other.create().token, ""
        for name, device in (("banned", banned), ("deleted", deleted), ("signed out", signed_out)):
            callers[name] = None, device.secret
            callers[f"{name}, by token"] = device.join(seat.table_id).token, ""
        club.run(club.store.transact(profiles.set_banned, banned.id, True))
        deleted.call("DeleteProfile", profile_id=deleted.id)
        signed_out.call("SignOut")
        club.hub.club = Club(members_only=request.param)
        yield club, seat.table_id, callers


def expected(call, caller, members_only):
    need = NEED_OF[call]
    if caller.startswith("banned"):
        if call not in LEFT_TO_THE_BANNED:
            return "banned"
        return "profile_needed" if need == "profile" and caller.endswith("token") else None
    if need == "open":
        return None
    if caller in ("deleted", "signed out"):
        return "bad_profile"
    is_member = caller in ("another", "token alone", "another's token")
    if (members_only and not is_member) or (need == "profile" and caller != "another"):
        return "profile_needed"
    if caller in ("nobody", "another"):
        return (
            "token_needed" if need == "seat" or (call, caller) == ("ClaimSeat", "another") else None
        )
    shows_a_seat = need == "seat" or call in ("JoinTable", "GetView", "WatchEvents")
    return "bad_token" if shows_a_seat and caller != "token alone" else None


# For those that are let in: a field that is refused, so that the call changes and searches nothing.
FIELDS = {
    "JoinTable": {"seat": 9},
    "SignOut": {"device_id": "none"},
    "NextDrill": {"theme": "none"},
    "Play": {"move": {"pass": {}}},
    "CheckMove": {"move": {"pass": {}}},
    "AskTutor": {"move": {"pass": {}}},
}


@pytest.mark.parametrize("call", sorted(NEED_OF, key="LeaveTable".__eq__))
def test_who_may_call(world, call):
    club, table_id, callers = world
    fields = dict(FIELDS.get(call, {}))
    if call == "GetDeal":
        fields["deal"] = {"table_id": table_id}
    elif "table_id" in SERVICE.methods_by_name[call].input_type.fields_by_name:
        fields["table_id"] = table_id
    for caller, (token, secret) in callers.items():
        try:
            club.call(call, token, secret=secret, **fields)
            refusal = None
        except CodedError as error:
            refusal = error.code if error.code in SHUT_OUT else None
        assert refusal == expected(call, caller, club.hub.club.members_only), caller
