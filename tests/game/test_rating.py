import math
import random

import pytest

from tests.support import every_mix
from tienlen.rating import MARKS, Rating, expected_edge, rate
from tienlen.rating_scale import scale_of
from tienlen.rules import PRICES, Rules
from tienlen.wording.language import using_language
from tienlen.wording.rating import rating_text

STANDARD = Rules()


def modelled_deal(rng, skills, rules=STANDARD):
    """The coins of players who are just as the rating's model takes them to be."""
    scale, seats = scale_of(rules), len(skills)
    luck = scale.luck * math.sqrt((seats - 1) / seats)
    draws = [rng.gauss(0, luck) for _ in skills]
    edges = [sum(expected_edge(own - other) for other in skills) for own in skills]
    return [
        round((edge * scale.skill / 100 + seats * draw - sum(draws)) / (seats - 1))
        for edge, draw in zip(edges, draws, strict=True)
    ]


def season(rng, ratings, skills, deals, rules=STANDARD):
    for _ in range(deals):
        ratings = rate(ratings, modelled_deal(rng, skills, rules), rules)
    return ratings


@pytest.mark.parametrize("rules", every_mix(), ids=str)
def test_under_any_rules_a_winner_never_falls_and_a_mark_never_moves(rules):
    bots = [MARKS["medium"], MARKS["expert"], MARKS["easy"]][: rules.seats - 1]
    won, lost = (
        rate([Rating(), *bots], [coins * len(bots)] + [-coins] * len(bots), rules)
        for coins in (20, -20)
    )
    assert won[1:] == lost[1:] == bots
    assert all(map(math.isfinite, won[0])) and won[0].mean >= lost[0].mean
    assert 0 < won[0].deviation <= Rating().deviation and won[0].is_provisional


def test_the_same_coins_count_for_more_against_stronger_opponents():
    easy, hard = (
        rate([Rating(), *[MARKS[level]] * 3], [0] * 4, STANDARD)[0] for level in ("easy", "hard")
    )
    assert easy.mean < Rating().mean < hard.mean


def test_beating_a_player_who_gives_deals_away_counts_for_little():
    table = [Rating(), *[Rating(200, 50, 0)] * 3]
    winner = rate(table, [90, -30, -30, -30], STANDARD)[0]
    assert 0 < winner.mean - Rating().mean < 15


def test_beating_new_profiles_again_and_again_stays_within_the_margin():
    own = Rating()
    for _ in range(200):
        own = rate([own, *[Rating()] * 3], [21, -7, -7, -7], STANDARD)[0]
    assert Rating().mean < own.mean < Rating().mean + own.margin


def test_one_freak_deal_moves_a_rating_only_so_far():
    table = [Rating(), *[MARKS["easy"]] * 3]
    large, huge = (rate(table, [coins, -coins, 0, 0], STANDARD)[0] for coins in (100, 10**6))
    assert large == huge and huge.mean - Rating().mean < Rating().margin


def test_multiplying_every_price_changes_no_rating():
    tenfold = Rules([f"{name}={10 * price.default}" for name, price in PRICES.items()])
    table = [Rating(), Rating(1400, 80, 0.1), MARKS["easy"], MARKS["hard"]]
    usual, dear = (
        rate(table, [30, 10, -10, -30], STANDARD),
        rate(table, [300, 100, -100, -300], tenfold),
    )
    assert [pytest.approx(one) for one in usual] == dear


def test_prices_that_pay_nothing_rate_nobody():
    free = Rules([f"{name}={price.lowest}" for name, price in PRICES.items()])
    assert rate([Rating()] * 4, [0] * 4, free) == [Rating()] * 4


@pytest.mark.parametrize("names", ["standard", "two-players", "three-players northern"])
def test_the_margin_holds_the_true_skill_95_times_in_100(names):
    rng, rules, held = random.Random(names), Rules(names), 0
    bots = [MARKS["hard"]] * (rules.seats - 1)
    for _ in range(400):
        skills = [rng.gauss(Rating().mean, Rating().deviation), *(bot.mean for bot in bots)]
        found = season(rng, [Rating(), *bots], skills, 30, rules)[0]
        held += abs(found.mean - skills[0]) <= found.margin
    assert 368 <= held <= 392


def test_a_rating_settles_and_can_still_follow_a_player_who_improves():
    rng, table = random.Random(1), [Rating(), *[MARKS["medium"]] * 3]
    table = season(rng, table, [1000, 1270, 1270, 1270], 30)
    assert table[0].is_provisional
    table = season(rng, table, [1000, 1270, 1270, 1270], 3000)
    assert not table[0].is_provisional and abs(table[0].mean - 1000) < table[0].margin
    table = season(rng, table, [1500, 1270, 1270, 1270], 1000)
    assert abs(table[0].mean - 1500) < table[0].margin


def test_friends_who_never_meet_a_bot_are_ordered_but_keep_a_wide_margin():
    rng, skills = random.Random(2), [1700, 1500, 1300, 1100]
    friends = season(rng, [Rating()] * 4, skills, 400)
    assert friends == sorted(friends, reverse=True)
    assert {(one.margin, one.is_provisional) for one in friends} == {(Rating().margin, False)}
    three = season(rng, [*friends[:3], MARKS["hard"]], [*skills[:3], 1500], 2000)
    assert all(abs(three[at].mean - skills[at]) < three[at].margin < 150 for at in range(3))


@pytest.mark.parametrize(
    ("points", "text"),
    [
        (-50, "below easy"),
        (1010, "level with easy"),
        (1400, "between medium and hard"),
        (1480, "level with hard"),
        (1560, "between hard and expert"),
        (1900, "above expert"),
    ],
)
def test_a_rating_is_worded_by_the_bots(points, text):
    assert rating_text(Rating(points)) == text
    with using_language("vi"):
        assert rating_text(Rating(points)) != text
