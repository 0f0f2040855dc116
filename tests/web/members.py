"""Gives a visitor a profile and a past, faster than playing on the page would."""

import random
import subprocess
import sys

from google.protobuf.json_format import MessageToDict

from tienlen.coach.progress import MistakeKind, Progress
from tienlen.findings import Split
from tienlen.wording.language import using_language
from tienlen_service.study.practice import progress_reply


def call(visitor, method, token="", **request):
    response = visitor.post(method, token, **request)
    assert response.ok, response.text()
    return response.json()


def with_profile(visitor, name=""):
    call(visitor, "CreateProfile", name=name)
    return visitor


def operator(server, command, *arguments):
    """Runs `tienlen db`, and returns the address in the link that it prints, if any."""
    url = ["--url", server.url] * (command in ("invite", "recover"))
    line = [sys.executable, "-m", "tienlen_cli", "db", command, *arguments, "--db", server.db, *url]
    printed = subprocess.run(line, check=True, capture_output=True, encoding="utf-8").stdout
    return printed.strip().removeprefix(server.url)


def finish_deals(visitor, count, **table):
    """Only cards that nobody chose enter a history, so no test may count on what they are.

    At the day's table, `count` includes the deals that were finished before.
    """
    made = call(visitor, "CreateTable", **table)
    view, at = made["view"], {"token": made["token"], "tableId": made["view"]["tableId"]}
    for number in range(int(view["deal"]["number"]), count + 1):
        while view["phase"] == "PHASE_PLAYING":
            move = view["deal"]["legalMoves"][0]
            view = call(visitor, "Play", **at, turnId=view.get("turnId", "0"), move=move)["view"]
        if number < count:
            view = call(visitor, "NextDeal", **at, dealNumber=number)["view"]


def pretend_a_month(visitor):
    """Has Progress get the figures of 90 deals, as reviewing so many would take minutes."""
    draw = random.Random(1)
    losses = [max(draw.gauss(15 - deal / 9, 6), 0) for deal in range(90)]
    splits = [Split(draw.gauss(1, 8), loss, draw.gauss(6, 15)) for loss in losses]
    codes = ("kept_leftovers", "missed_short_suit", "broke_combination", "should_wait")
    kinds = [MistakeKind(code, 40 - 9 * at, 211.5 - 50 * at) for at, code in enumerate(codes)]
    with using_language(visitor.language):
        progress = MessageToDict(progress_reply(Progress(losses, 3, kinds), splits))

    def with_a_past(route):
        statistics = route.fetch().json()
        statistics["total"] |= {"deals": 93, "net": -212, "places": [19, 25, 26, 23], "chops": 7}
        statistics["winnings"] = [round(sum(one.net for one in splits[:end])) for end in range(93)]
        statistics["ratings"] = [
            {"day": f"2027-01-{day:02}", "rating": {"points": 1400 + 6 * day, "margin": 80}}
            for day in range(1, 29)
        ]
        route.fulfill(json=statistics)

    visitor.page.route("**/GetProgress", lambda route: route.fulfill(json=progress))
    visitor.page.route("**/GetStatistics", with_a_past)


def pretend_a_club(visitor):
    """Fills the ranking, and gives `expert`'s results without the wait for its search."""
    names = ["Bà Ngoại", "DeepPig", "Jean-Christophe de la Fontaine", "Minh", "Zoé B.", "Tuấn"]

    def with_others(route):
        reply = route.fetch().json()
        for at, name in enumerate(names):
            rating = {"points": 1660 - 130 * at, "margin": 90 + 45 * at, "provisional": at > 3}
            profile = {"id": f"k{at}m2x{at}", "name": name, "isBot": at == 1, "rating": rating}
            figures = {"deals": 1200 // (at + 1) ** 2, "coinsPerDeal": 7.4 - 3.6 * at}
            reply["ranking"].append({"profile": profile, **figures})
        reply["ranking"].sort(key=lambda one: -one["profile"]["rating"]["points"])
        for rank, one in enumerate(reply["ranking"], 1):
            one["rank"] = rank
        route.fulfill(json=reply)

    def with_expert(route):
        expert = {"expertNets": [20, -10, 45, 10, -120], "expertPending": False}
        route.fulfill(json=route.fetch().json() | expert)

    visitor.page.route("**/GetRanking", with_others)
    visitor.page.route("**/GetDaily", with_expert)
