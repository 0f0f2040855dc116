"""The coach, on a table's finished deals."""

import asyncio
import time

import pytest

from tests.service.players import move, refused, text_of
from tests.service.servers import EXPERT_PATIENCE
from tests.support import ROOT
from tienlen import Move
from tienlen.deal import rewound
from tienlen.script import read_script
from tienlen.v1.game_service_pb2 import ReviewDealRequest
from tienlen_service.fairness import Quota, current_quota
from tienlen_service.refusals import Refusal
from tienlen_service.settings import Limits
from tienlen_service.workers import Workers

# Seat 0 passes while holding a last play that beats the table, and is caught with a 2.
BLUNDER = """
rules two-players no-instant-wins
opener 0
hand 0: 3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks 3c 2h
hand 1: 3d 4d 5d 6d 7d 8d 9d 10d Jd Qd 4c Ac Ad
0: 3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks
1: pass
0: 3c
1: 4c
0: pass
1: 3d 4d 5d 6d 7d 8d 9d 10d Jd Qd
0: pass
1: Ac Ad
"""


def test_only_a_finished_deal_is_reviewed(api):
    me = api.create(seed="42")
    for number in (0, 1):
        with refused("NOT_FOUND", "no_such_deal"):
            me.call("ReviewDeal", deal_number=number)
    me.redeal()
    me.finish_deal()
    for number in (1, 3, -1, 2**62):
        with refused("NOT_FOUND", "no_such_deal"):
            me.call("ReviewDeal", deal_number=number)
    with refused("INVALID_ARGUMENT", "no_such_seat"):
        me.call("ReviewDeal", seat=4)
    with refused("UNAUTHENTICATED", "token_needed"):
        api.spectate(me.table_id).call("ReviewDeal")


@pytest.mark.slow
def test_a_review_is_the_coachs_own_under_the_tables_rules(api, expert):
    from tienlen.coach.analysis import review_deal

    me = api.create(script=BLUNDER)
    me.next_deal()
    request = ReviewDealRequest(table_id=me.table_id, deal_number=1, seat=0)
    reply = api.stub.ReviewDeal(request, timeout=EXPERT_PATIENCE)
    expected = review_deal(read_script(BLUNDER).deal, 0)
    assert [(v.move_number, v.loss) for v in reply.verdicts] == [
        (verdict.number, verdict.loss) for verdict in expected.choices
    ]
    assert (reply.coins_lost, reply.net) == (expected.coins_lost, -40)
    worst = max(reply.verdicts, key=lambda verdict: verdict.loss)
    assert (worst.move_number, text_of(worst.played.move), worst.position.hand) == (
        5,
        "pass",
        ["2h"],
    )
    assert text_of(worst.best.move) == "2h" and "2♥" in worst.mistake.message
    assert worst.mistake.figures[0].what == "out_next" and worst.mistake.figures[0].best == 1
    assert reply.coins_from_cards - reply.coins_lost + reply.luck == pytest.approx(-40)
    in_french = api.call("ReviewDeal", table_id=me.table_id, deal_number=1, seat=0, language="fr")
    assert "chance" in in_french.summary and "luck" in reply.summary


@pytest.mark.slow
def test_a_hint_is_the_coachs_move_only_when_asked(api, expert):
    from tienlen.bots.hints import hints
    from tienlen.coach.analysis import advise_on

    views = (read_script(f"seed {seed}\nopener 0").deal.view(0) for seed in range(99))
    seed, view = next(
        (seed, view)
        for seed, view in enumerate(views)
        if view.turn == 0 and advise_on(view)[0].best != hints(view)[0]
    )
    me = api.create(script=f"seed {seed}\nopener 0")
    assert text_of(me.call("GetHints").moves[0]) == str(hints(view)[0])
    moves = [text_of(move) for move in me.call("GetHints", search=True).moves]
    assert moves[:2] == [str(advise_on(view)[0].best), str(hints(view)[0])]


def test_reviews_leave_room_for_the_experts_at_tables():
    async def check():
        workers = Workers(2, 4)
        current_quota.set(Quota("a client", Limits()))
        try:
            reviews = [asyncio.create_task(workers.run_long(time.sleep, 600)) for _ in range(2)]
            await asyncio.sleep(0)
            with pytest.raises(Refusal, match="too much"):
                workers.admit(0.5)
            workers.admit()
            assert await workers.run(abs, -1) == 1
            for review in reviews:
                review.cancel()
            await asyncio.wait(reviews)
            assert workers.queued == 1  # the one that has begun still takes up its worker
        finally:
            workers.close()

    asyncio.run(check())


@pytest.mark.slow
def test_advice_is_the_coachs_own_with_a_history_or_without(api, expert):
    from tienlen.coach.analysis import judge

    script = (ROOT / "tests/coach/samples/early-two.txt").read_text(encoding="utf-8")
    position = {"script": script, "at_deal": 1, "at_move": 15}
    reply = api.call("GetAdvice", position=position, move=move("2h"), language="fr")
    verdict = judge(rewound(read_script(script).deal, 14).view(0), Move("2h"))
    assert (reply.asked.loss, reply.asked.mistake.code) == (verdict.loss, verdict.reason.code)
    assert reply.asked in reply.verdicts and reply.asked.mistake.message in reply.message
    assert "perd" in reply.message and "%" in reply.asked.mistake.details

    remembered = {"hand": ["3s", "9s", "9c", "Kd"], "counts": [1, 0, 0]}
    assert text_of(api.call("GetAdvice", remembered=remembered).verdicts[0].played.move) == "9s 9c"
    with refused("INVALID_ARGUMENT", "impossible_position"):
        api.call("GetAdvice", remembered=remembered | {"gone": ["Kd"]})
    with refused("FAILED_PRECONDITION", "card_not_held"):
        api.call("GetAdvice", remembered=remembered, move=move("2h"))
