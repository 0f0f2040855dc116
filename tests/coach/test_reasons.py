"""Every reason that the coach gives is true of the position, and holds in other playouts too."""

import random
from collections import Counter
from itertools import islice, permutations
from pathlib import Path

import pytest

import tienlen
from tests.coach.truth import is_true
from tests.support import random_rules
from tienlen import Card, Deal, Move, events, make_bot
from tienlen.bots import playouts
from tienlen.bots.search import Search
from tienlen.cards import mask_of
from tienlen.coach.analysis import judge
from tienlen.coach.comparison import measure_of
from tienlen.coach.reasons import explain, has_cause
from tienlen.coach.themes import THEME_OF
from tienlen.core.state import OWNER
from tienlen.findings import Explanation, Fact, FactKind, Figure, MoveValue, Verdict
from tienlen.move import PASS, move_mask
from tienlen.script import read_script
from tienlen.wording.coach import REASON_CODES, details_text, reason_text
from tienlen.wording.facts import fact_text
from tienlen.wording.language import LANGUAGES, using_language

SOUTH = ["standard", "standard", "count-cards", "three-players"]
NORTH = ["northern", "northern frozen-pays-all feeder-pays-all"]
SUIT_CODES = {"missed_short_suit", "led_wrong_suit"}
KINDS = Path(__file__).with_name("reasons")
ONE_SIDED = {"wins_later"}  # figures that need be large only after the better move
MORE_IS_BETTER = {"first", "top_two", "out_next", "round", "chop", "freeze", "played_whole"}
NEEDS = {
    "missed_sure_win": "out_next",
    "missed_chop": "chop",
    "risked_freeze": "frozen",
    "risked_liability": "liable",
    "missed_short_suit": "round",
    "missed_freeze": "freeze",
    "left_unblocked": "seat_out",
    "risked_chop": "chopped",
    "kept_leftovers": "leftovers",
    "broke_combination": "played_whole",
    "spent_two_early": "wins_later",
    "gave_up_lead": "round",
}


def ranks(cards):
    return Counter(card.rank for card in cards)


def chops(deal, move):
    paid = [event for event in deal.copy().apply(move) if isinstance(event, events.Payment)]
    return any(payment.reason == "chop" for payment in paid)


def suits(move):
    return {card.suit for card in move.cards}


def passed_on_suit(view, seat, lead):
    table = None
    for mover, move in view.history:
        table = move if move.cards else table
        is_alike = (table.kind, suits(table)) == (lead.kind, suits(lead))
        if (mover, move) == (seat, PASS) and is_alike and table.cards[0] < lead.cards[0]:
            return True
    return False


def holds_in_position(reason, deal, played, best):
    """What each sentence claims about the cards, checked without the coach's own code."""
    view, named = deal.view(deal.turn), set(reason.cards)
    after_played, after_best = (set(view.hand) - set(move.cards) for move in (played, best))
    match reason.code:
        case "missed_chop":
            if not view.table:  # a bomb was led
                return named == set(played.cards) <= after_best
            return named == set(best.cards) and chops(deal, best) and not chops(deal, played)
        case "risked_freeze":
            return len(view.hand) == 13 and not played.cards
        case "risked_liability":
            left = played.cards or view.table.cards
            singles = [move.cards[0] for move in view.legal_moves() if len(move.cards) == 1]
            feeds = len(left) == 1 and any(card > left[0] for card in singles)
            return feeds or (len(view.hand) == 13 and not played.cards)
        case "missed_short_suit":
            return named == set(best.cards) and passed_on_suit(view, reason.seat, best)
        case "led_wrong_suit":
            is_lead = view.table is None and "follow-suit" in view.rules
            return is_lead and named == set(best.cards) and suits(best) != suits(played)
        case "missed_freeze":
            return any(count == 13 for seat, count in enumerate(view.counts) if seat != view.seat)
        case "left_unblocked":
            return reason.seat != view.seat and view.counts[reason.seat] and best.cards
        case "risked_chop":
            return named <= set(view.hand) and (ranks(named).keys() == {"2"} or len(named) >= 4)
        case "kept_leftovers":
            return named and named <= after_played
        case "broke_combination":
            is_kept = named <= after_best or named == set(best.cards)
            is_lost = ranks(named) - ranks(after_played) and ranks(named) - ranks(played.cards)
            if "follow-suit" in view.rules:
                is_lost = named - after_played and named - set(played.cards)
            return len(Move(reason.cards).cards) > 1 and is_kept and is_lost
        case "spent_two_early":
            return ranks(named).keys() == {"2"} and named <= set(played.cards) & after_best
        case "needless_pass":
            return not played.cards and named == set(best.cards)
        case "should_wait":
            return not best.cards and named == set(played.cards)
        case "spent_high":
            spared = set(played.cards) - set(best.cards) if has_cause(reason) else set(best.cards)
            return named == spared and played.cards[-1] >= best.cards[-1]
        case "wrong_order":
            return named and named <= set(best.cards)
    return named == set(best.cards)


def positions(mixes):
    rng = random.Random(1)
    for number in range(1, 10_000):
        rules = mixes[number % len(mixes)]
        deal = Deal.from_seed("reasons", number, rules=rules)
        while not deal.is_over:
            if len(deal.legal_moves()) > 2 and rng.random() < 0.3:
                yield deal.copy()
            bot = make_bot(rng.choice(["easy", "medium", "medium", "random"]), number)
            deal.apply(bot.choose(deal.view(deal.turn)))


def searched(view, seed, moves):
    search = Search(view, seed)
    for _ in range(2):
        search.play_round(moves)
    return search


def findings(mixes):
    """For each pair of moves of which one is clearly better: the reason, and a second search."""
    rng = random.Random(2)
    for deal in positions(mixes):
        view, legal = deal.view(deal.turn), deal.legal_moves()
        moves = [*rng.sample(legal[:-1], min(len(legal) - 1, 7)), legal[-1]]
        search, second = searched(view, 1, moves), searched(view, 2, moves)
        for played, best in permutations(moves, 2):
            loss, error = search.edge(best, played)
            if loss >= max(3 * error, 1):
                yield explain(view, played, best, search), deal, played, best, second


@pytest.mark.slow
@pytest.mark.parametrize(("mixes", "total"), [(SOUTH, 2000), (NORTH, 600)], ids=["south", "north"])
def test_every_stated_reason_holds_over_thousands_of_findings(mixes, total):
    codes, quoted, repeated = Counter(), Counter(), Counter()
    for reason, deal, played, best, second in islice(findings(mixes), total):
        assert holds_in_position(reason, deal, played, best), (reason, deal, played, best)
        for fact in reason.facts:
            assert is_true(fact, deal, played, best), (fact, deal.view(deal.turn), played, best)
        codes[reason.code] += 1
        if reason.code in NEEDS:
            assert reason.figures[0].what == NEEDS[reason.code]
        for figure in reason.figures:
            happens = measure_of(
                figure.what, deal.view(deal.turn), mask_of(reason.cards), reason.seat
            )
            sign = 1 if figure.what in MORE_IS_BETTER else -1
            if figure.what in ONE_SIDED:
                assert figure.best >= 0.5
                holds = second.value(best, happens).mean >= 0.35
            else:
                assert sign * (figure.best - figure.played) > 0
                holds = sign * second.edge(best, played, happens).mean > 0
            quoted[figure.what] += 1
            repeated[figure.what] += holds
        if reason.code == "missed_sure_win":
            assert set(second.playouts(best)[:, playouts.NEXT_OUT]) == {deal.turn}
    assert codes.total() == total
    if mixes == NORTH:
        assert codes.keys() >= SUIT_CODES
    else:
        assert len(set(REASON_CODES) - SUIT_CODES - {"risked_liability"} - codes.keys()) <= 2
    # A figure comes from a sample, so now and then another sample does not bear it out.
    assert repeated.total() >= 0.98 * quoted.total()
    assert all(repeated[what] >= 0.9 * count - 1 for what, count in quoted.items())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sample", "move", "false_reason"),
    [
        ("split", 4, "broke_combination"),
        ("third", 37, "kept_leftovers"),
    ],
)
def test_reasons_that_were_once_guessed_wrongly(sample, move, false_reason):
    match = tienlen.read_record(
        (Path(__file__).with_name("samples") / f"{sample}.txt").read_bytes()
    )
    deal = match.at(match.deal.view(0).number, move).deal
    played = match.deal.history[move - 1][1]
    verdict = judge(deal.view(0), played)
    assert verdict.reason is None or verdict.reason.code != false_reason


@pytest.mark.slow
def test_a_straight_is_blamed_only_if_the_better_card_spares_it():
    match = tienlen.read_record((Path(__file__).with_name("samples") / "spare.txt").read_bytes())
    verdict = judge(match.at(9, 2).deal.view(0), Move("4c"))
    assert "4c" in verdict.reason.cards and not {*verdict.reason.cards} & {*verdict.best.move.cards}


def test_a_playouts_row_agrees_with_the_deals_own_events():
    from tests.bench.opponents import whole_position
    from tienlen.bots.kernel.playout import step

    rng, seen = random.Random(3), Counter()
    for number in range(1, 300):
        deal = Deal.from_seed("rows", number, rules=random_rules(rng) if number % 2 else "standard")
        s, row, told = whole_position(deal), [0] * playouts.PLAYOUT_SIZE, []
        playouts.start_playout(row)
        while not deal.is_over:
            mover, legal = deal.turn, deal.legal_moves()
            move = legal[-1] if mover == 0 and number % 3 == 0 else rng.choice(legal)  # a pass
            owner = mover if move.cards else s[OWNER]
            told += deal.apply(move)
            step(s, move_mask(move))
            playouts.record_move(row, 0, s, mover, move_mask(move), owner)
        if not told:
            continue
        paid = [event for event in told if isinstance(event, events.Payment)]
        plays = [event for event in told if isinstance(event, events.Play | events.Round)]
        ends = [not isinstance(after, events.Play) for after in [*plays[1:], None]]
        expected = {
            playouts.COINS: deal.net[0],
            playouts.PLACE: deal.places[0],
            playouts.FROZEN: sum(
                is_frozen << at for at, is_frozen in enumerate(deal.view(0).frozen)
            ),
            playouts.ROUND_WINNER: plays[ends.index(True)].seat,
            playouts.NEXT_OUT: deal.places.index(1),
            playouts.CHOP_INCOME: sum(p.coins for p in paid if (p.reason, p.payee) == ("chop", 0)),
            playouts.CHOP_COST: sum(p.coins for p in paid if (p.reason, p.payer) == ("chop", 0)),
            playouts.LEFTOVERS_COST: sum(
                p.coins for p in paid if (p.reason, p.payer) == ("leftovers", 0)
            ),
            playouts.LIABILITY_COST: sum(
                p.coins for p in paid if (p.reason, p.payer) == ("liability", 0)
            ),
        }
        assert {field: row[field] for field in expected} == expected
        assert row[playouts.PLAYS :][: row[playouts.PLAY_COUNT]] == [
            mask_of(play.cards) | playouts.WON_ROUND * is_last
            for play, is_last in zip(plays, ends, strict=True)
            if isinstance(play, events.Play) and play.seat == 0
        ]
        seen.update(field for field, value in expected.items() if value)
    assert seen[playouts.CHOP_COST] and seen[playouts.LEFTOVERS_COST]
    assert seen[playouts.LIABILITY_COST]


@pytest.mark.slow
@pytest.mark.parametrize("code", REASON_CODES)
def test_each_kind_of_reason_has_a_position_that_produces_it(code):
    entry = read_script((KINDS / f"{code}.txt").read_text(encoding="utf-8")).entry
    played = Move(entry.notes[-1].text)
    verdict = judge(entry.deal.view(entry.deal.turn), played)
    assert verdict.reason.code == code
    assert has_cause(verdict.reason) == (code != "led_wrong_suit")
    assert all(is_true(one, entry.deal, played, verdict.best.move) for one in verdict.reason.facts)
    assert not {"%", "±"} & set(reason_text(verdict.reason, "ABCD"))


def test_the_themes_cover_every_kind_of_mistake():
    assert set(THEME_OF) == set(REASON_CODES)


@pytest.mark.parametrize("kind", FactKind)
def test_every_fact_has_words_in_every_language(kind):
    fact, texts = Fact(kind, (Card("As"),), 1, Move("Ks Kh").cards, 3), set()
    for language in LANGUAGES:
        with using_language(language):
            texts.add(fact_text(fact, ["You", "Lan"]))
    assert len(texts) == len(LANGUAGES) and not any({"{", "%"} & set(text) for text in texts)


def test_a_whole_rank_is_named_as_one():
    gone = tuple(map(Card, "Ah 2s 2c 2d 2h".split()))  # noqa: SIM905
    fact = Fact(FactKind.HIGHER_ARE_GONE, (Card("Ad"),), others=gone)
    assert fact_text(fact, []) == "with A♥ and every 2 gone, nothing can beat A♦"


def test_the_details_name_each_figures_move():
    figures = Figure("round", 0.0, 0.19), Figure("last", 0.29, 0.17)
    reason = Explanation("needless_pass", (Card("Ks"),), None, figures)
    played, best = MoveValue(PASS, 0, 0), MoveValue(Move("Ks"), 3, 0)
    assert details_text(Verdict(1, None, played, best, 3, 0, reason), []) == (
        "You win this round in 19% of simulations after K♠, against 0% after a pass."
        " You come last in 29% of simulations after a pass, against 17% after K♠."
    )
