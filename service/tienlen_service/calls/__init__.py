"""The calls of `GameService`, in groups.

A group has a method for each of its calls, by the same name. It takes the request and the caller's
token, if there is one. The caller's profile is in `callers.current_caller`.
"""

from tienlen_service.calls.checking import Checking
from tienlen_service.calls.club import ClubCalls
from tienlen_service.calls.finding import DealFinder
from tienlen_service.calls.following import Following
from tienlen_service.calls.guide import Guide
from tienlen_service.calls.history import History
from tienlen_service.calls.hosting import Hosting
from tienlen_service.calls.lobby import Lobby
from tienlen_service.calls.playing import Playing
from tienlen_service.calls.practice import Practice
from tienlen_service.calls.profiles import Profiles
from tienlen_service.calls.replies import Replies
from tienlen_service.calls.results import Results
from tienlen_service.calls.scripts import ScriptRunner, Scripts
from tienlen_service.calls.seats import ProfileSeats
from tienlen_service.calls.study import Study
from tienlen_service.invitations import Pages
from tienlen_service.profiles.gate import Gate
from tienlen_service.settings import Limits
from tienlen_service.stores.store import Store
from tienlen_service.study.reviewer import Reviewer
from tienlen_service.tables.hub import Hub
from tienlen_service.tables.maintenance import Maintenance
from tienlen_service.workers import Workers


def call_groups(
    hub: Hub,
    store: Store,
    maintenance: Maintenance,
    workers: Workers,
    gate: Gate,
    reviewer: Reviewer,
    pages: Pages,
    limits: Limits,
) -> list[object]:
    replies, runner = Replies(hub), ScriptRunner(workers, limits)
    results = Results(hub, store)
    finder = DealFinder(hub, store, results, runner)
    seats = ProfileSeats(hub, store)
    return [
        Lobby(hub, store, maintenance, replies, runner, seats),
        Hosting(replies),
        Following(hub, store, maintenance.lease_keeper, gate, replies, limits),
        Playing(hub, workers, replies),
        results,
        Scripts(runner),
        Checking(hub, finder),
        Guide(hub, pages),
        Study(hub, store, workers, runner, finder, reviewer),
        Practice(hub, store, workers, reviewer),
        Profiles(hub, store, gate, pages, limits),
        seats,
        History(store, pages),
        ClubCalls(hub, store, workers, pages, limits),
    ]
