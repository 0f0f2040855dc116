"""The calls of `GameService`. Each takes a request and the caller's token, if there is one."""

from tienlen_service.calls.following import FollowingCalls
from tienlen_service.calls.lobby import LobbyCalls
from tienlen_service.calls.playing import PlayingCalls
from tienlen_service.calls.results import ResultCalls
from tienlen_service.calls.scripts import ScriptCalls


class GameService(LobbyCalls, FollowingCalls, PlayingCalls, ResultCalls, ScriptCalls):
    """Has a method for each call of the proto, by the same name."""
