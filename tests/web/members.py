"""Gives a visitor a profile and a past, faster than playing on the page would."""

import random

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


def finish_deals(visitor, count, **table):
    """Only cards that nobody chose enter a history, so no test may count on what they are."""
    made = call(visitor, "CreateTable", **table)
    view, at = made["view"], {"token": made["token"], "tableId": made["view"]["tableId"]}
    for number in range(1, count + 1):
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
