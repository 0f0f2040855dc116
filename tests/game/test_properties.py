"""What holds in every position of whole matches, under random house rules and prices."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.game import reference
from tests.game.games import lumpy_hands, plain, random_match
from tests.support import every_mix, random_rules
from tienlen import IllegalMove, Rules
from tienlen.cards import cards_of, mask_of
from tienlen.core.prices import leftovers
from tienlen.core.state import HAND, LEDGER, NOBODY, RULES_SIZE, STATE_SIZE
from tienlen.core.turns import open_deal
from tienlen.deal import coins_of, events_of, start_deal
from tienlen.deal_setup import Setup
from tienlen.events import Reason, WinningHand
from tienlen.notation import parse_cards
from tienlen.rules import rules_row
from tienlen.script import read_script, write_entry, write_header, write_record
from tienlen.shuffle import deal_hands

SEEDS = st.integers(0, 2**32)


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def positions(entry):
    """The deal before each move, with that move. It is the same object each time."""
    deal = start_deal(entry.setup)
    for _, move in entry.deal.history:
        yield deal, move
        deal.apply(move)


def referee_of(entry):
    setup = entry.setup
    hands = [list(map(str, cards_of(hand))) for hand in setup.hands]
    return reference.Referee(hands, setup.opener, setup.rules.names, setup.coins)


def without_priced_cards(events):
    """The reference leaves them out: two splits of a hand may cost the same."""
    left_out = {("payment", "cards"), ("payment", "items")}
    return [
        {key: value for key, value in event.items() if (event["type"], key) not in left_out}
        for event in plain(events)
    ]


def cards_and_coins_are_conserved(match, rng):
    for entry in match.entries:
        dealt = sorted(card for hand in entry.setup.hands for card in cards_of(hand))
        played = [card for _, move in entry.deal.history for card in move.cards]
        assert sorted(played + [card for hand in entry.deal.hands for card in hand]) == dealt
        coins = list(entry.setup.coins)
        for event in entry.events():
            if event.type == "payment":
                assert event.coins > 0 and event.payer != event.payee
                priced = ("chop", "leftovers", "cards", "three_spades")
                assert bool(event.cards) == (event.reason in priced)
                if event.reason == "cards":
                    assert event.cards == entry.deal.hands[event.payer]
                coins[event.payer] -= event.coins
                coins[event.payee] += event.coins
            elif event.type == "refill":
                assert coins[event.seat] <= 0
                coins[event.seat] = event.coins
        assert sum(entry.deal.net) == 0
        assert tuple(coins) == coins_of(entry.deal)


def a_bill_adds_up(match, rng):
    prices = reference.prices_of(match.rules.names)
    for payment in (e for entry in match.entries for e in entry.events() if e.type == "payment"):
        if payment.reason == "three_spades":
            continue
        assert bool(payment.items) == (payment.reason in ("chop", "leftovers"))
        if payment.items:
            assert sorted(card for item in payment.items for card in item.cards) == [*payment.cards]
            assert sum(item.coins for item in payment.items) + payment.carried == payment.coins
        for item in payment.items:
            assert item.coins == reference.price(item.cards, prices)
            assert len(item.cards) == 1 or reference.shape(item.cards) in reference.BOMBS


def events_are_those_of_the_reference(match, rng):
    for entry in match.entries:
        referee, deal = referee_of(entry), start_deal(entry.setup)
        assert without_priced_cards(events_of(deal)[1:]) == referee.events
        for _, move in entry.deal.history:
            referee.move(list(map(str, move.cards)))
            assert without_priced_cards(deal.apply(move)) == referee.events
            view = deal.view(None)
            passed = referee.passed - set(referee.frozen) if view.turn is not None else set()
            assert (view.turn, view.owner) == (referee.turn, referee.owner)
            assert view.chain == (referee.chop[1] if referee.chop else 0)
            assert [seat for seat, is_so in enumerate(view.frozen) if is_so] == referee.frozen
            assert {seat for seat, has in enumerate(view.passed) if has} == passed


def legal_moves_are_the_allowed_subsets(match, rng):
    entry = rng.choice([match.entries[0], match.entry])  # only the first opens with 3♠
    referee = referee_of(entry)
    subsets = [[(), *reference.all_combinations(hand)] for hand in referee.hands]
    for deal, move in positions(entry):
        allowed = [cards for cards in subsets[deal.turn] if referee.allows(cards)]
        assert Counter(move.cards for move in deal.legal_moves()) == Counter(allowed)
        assert deal.view(deal.turn).legal_moves() == deal.legal_moves()
        hand = deal.hands[deal.turn]
        stray = tuple(sorted(rng.sample(hand, rng.randint(1, len(hand)))))
        for cards in [stray, (), *rng.choices(subsets[deal.turn], k=6)]:
            if cards in allowed:
                deal.copy().apply(cards or "pass")
            else:
                with pytest.raises(IllegalMove):
                    deal.apply(cards or "pass")
        referee.move(list(map(str, move.cards)))


def a_record_replays_to_the_same_events(match, rng):
    again = read_script(write_record(match, with_checks=True))
    assert [e.events() for e in again.entries] == [e.events() for e in match.entries]
    assert write_record(again) == write_record(match)
    for entry in match.entries:
        alone = read_script(write_header(match, with_seed=False) + write_entry(entry))
        assert alone.entry.events() == entry.events()


def a_view_does_not_depend_on_hidden_cards(match, rng):
    for entry in match.entries:
        for deal, _ in positions(entry):
            if rng.random() < 0.15:
                seat = rng.choice([None, *range(match.rules.seats)])
                view = deal.view(seat)
                other = view.sample(rng)
                assert other.view(seat) == view
                assert tuple(map(len, other.hands)) == view.counts


PROPERTIES = [
    cards_and_coins_are_conserved,
    a_bill_adds_up,
    events_are_those_of_the_reference,
    legal_moves_are_the_allowed_subsets,
    a_record_replays_to_the_same_events,
    a_view_does_not_depend_on_hidden_cards,
]


@pytest.mark.parametrize("holds", PROPERTIES)
def test_under_random_rules(holds):
    @seeded(12 if holds is legal_moves_are_the_allowed_subsets else 50)
    @given(SEEDS)
    def check(seed):
        rng = random.Random(seed)
        holds(random_match(rng, random_rules(rng)), rng)

    check()


@pytest.mark.slow
@pytest.mark.parametrize("rules", every_mix(), ids=str)
def test_under_every_mix(rules):
    @seeded(8)
    @given(SEEDS)
    def check(seed):
        rng = random.Random(f"{seed} {rules}")
        match = random_match(rng, rules, deals=5)
        for holds in PROPERTIES:
            holds(match, rng)

    check()


def test_the_drawn_matches_reach_the_rare_events():
    rng, seen = random.Random(0), set()
    for rules in every_mix():
        for entry in random_match(rng, rules, deals=5).entries:
            for event in entry.events():
                seen |= {event.type, getattr(event, "reason", "")}
                seen |= {"chain"} if getattr(event, "carried", 0) else set()
    assert seen >= {"frozen", "instant_win", "refill", "redeal", "chain", *Reason}


def test_a_used_state_opens_like_a_new_one():
    """The kernel deals into the same row again and again."""
    for rules in every_mix():
        hands = deal_hands("again", 1, [0] * rules.seats)
        rows = [[0] * STATE_SIZE, [1] * STATE_SIZE]
        for row in rows:
            row[HAND : HAND + rules.seats] = hands
            row[:RULES_SIZE] = rules_row(rules)
            open_deal(row, NOBODY)
        assert rows[0][:LEDGER] == rows[1][:LEDGER]


def test_leftovers_are_split_in_the_dearest_way():
    rng = random.Random(0)
    for _ in range(150):
        rules = random_rules(rng)
        for hand in lumpy_hands(rng, 4):
            hand = rng.sample(hand, rng.choice([13, 13, 12, 8]))
            coins, priced = leftovers(rules_row(rules), parse_cards(hand))
            assert coins == reference.leftovers(hand, rules.names)
            assert coins == reference.leftovers(cards_of(priced), rules.names)
            assert set(cards_of(priced)) <= set(hand)


def test_instant_wins_are_those_of_the_reference():
    rng, kinds = random.Random(0), set()
    extras = ["one-colour-wins", "four-triples-win", "four-threes-win"]
    for _ in range(600):
        rules = Rules(rng.sample([*extras, "no-instant-wins"], rng.choice([0, 1, 2, 3, 3])))
        opener = rng.choice([None, rng.randrange(4)])
        hands = rng.choice([lumpy_hands, lumpy_hands, one_odd_hand])(rng, 4)
        deal = start_deal(Setup(rules, tuple(map(mask_of, hands)), opener, (1000,) * 4, 1))
        expected = [reference.instant_win(hand, rules.names, opener is None) for hand in hands]
        wins = [event for event in events_of(deal) if event.type == "instant_win"]
        assert bool(wins) == any(expected)
        for win in wins:
            assert win.kind == expected[win.seat]
            kinds.add(win.kind)
    assert kinds == set(WinningHand)


def one_odd_hand(rng, seats):
    """One hand comes from a small part of the deck, so that it is often a rare kind of winner."""
    ranks = rng.sample(reference.RANKS, 13)
    pool = rng.choice(
        [
            [card for card in reference.DECK if card[-1] in "dh" or card == "3s"],
            [card for card in reference.DECK if card[-1] in "sc"],
            [rank + suit for rank in ranks[:5] for suit in "sch"],
            [rank + suit for rank in "3456789" for suit in "sh"],
            [rank + rng.choice("scdh") for rank in ranks],
        ]
    )
    odd = rng.sample(pool, 13)
    deck = odd + rng.sample([card for card in reference.DECK if card not in odd], 39)
    return rng.sample([deck[13 * seat : 13 * seat + 13] for seat in range(seats)], seats)
