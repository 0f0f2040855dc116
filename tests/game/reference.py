"""The rules a second time, as docs/rules.md words them: slow, plain, and with no engine code.

A card is its name. `Referee` gives the events of a deal in the form that `--json` prints.
"""

from collections import Counter
from functools import lru_cache
from itertools import combinations

RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
DECK = [rank + suit for rank in RANKS for suit in "scdh"]
ORDER = {card: index for index, card in enumerate(DECK)}
TWO = RANKS.index("2")
BOMBS = {("pairs", 6): "three-pairs", ("quad", 4): "quad", ("pairs", 8): "four-pairs"}
DEFAULTS = {
    "black-two": 10,
    "red-two": 20,
    "three-pairs": 30,
    "quad": 40,
    "four-pairs": 50,
    "last": 20,
    "third": 10,
    "frozen": 20,
    "instant-win": 30,
    "card": 2,
    "frozen-card": 4,
    "out-on-three-spades": 0,
    "left-with-three-spades": 0,
    "coins": 1000,
}


def prices_of(rules):
    """`rules` is a list of names, such as `weak-quad` and `red-two=40`."""
    given = (name.split("=") for name in rules if "=" in name)
    return DEFAULTS | {name: int(coins) for name, coins in given}


def ordered(cards):
    return sorted(cards, key=ORDER.get)


def by_rank(cards):
    return Counter(ORDER[card] // 4 for card in cards)


def kind(cards):
    counts = by_rank(cards)
    if len(counts) == 1:
        return ("single", "pair", "triple", "quad")[len(cards) - 1]
    if len(counts) < 3 or TWO in counts or max(counts) - min(counts) + 1 != len(counts):
        return None
    return {(1,): "straight", (2,): "pairs"}.get(tuple(set(counts.values())))


def shape(cards):
    return kind(cards), len(cards)


def suits(cards):
    return {card[-1] for card in cards}


def is_combination(cards, rules):
    if "follow-suit" in rules and kind(cards) == "pair" and TWO not in by_rank(cards):
        return suits(cards) in ({"s", "c"}, {"d", "h"})
    if "follow-suit" in rules and kind(cards) in ("straight", "pairs"):
        return kind(cards) == "straight" and len(suits(cards)) == 1
    return kind(cards) is not None


def choppers(table, rules=()):
    """The shapes that chop the table. One of its own shape must also be higher."""
    three_pairs, quad, four_pairs = bombs = list(BOMBS)
    if set(by_rank(table)) == {TWO} and len(table) == 1:
        return [three_pairs, quad, four_pairs]
    if set(by_rank(table)) == {TWO} and len(table) == 2:
        return [four_pairs] if "weak-quad" in rules else [quad, four_pairs]
    return bombs[bombs.index(shape(table)) :] if shape(table) in bombs else []


def beats(cards, table, rules=()):
    if shape(cards) == shape(table):
        if "follow-suit" in rules and TWO not in by_rank(cards) and suits(cards) != suits(table):
            return False
        return max(map(ORDER.get, cards)) > max(map(ORDER.get, table))
    return shape(cards) in choppers(table, rules)


def price(cards, prices):
    if shape(cards) in BOMBS:
        return prices[BOMBS[shape(cards)]]
    return sum(prices["red-two" if card in ("2d", "2h") else "black-two"] for card in cards)


def all_combinations(hand):
    """Every subset of the hand that is a combination."""
    sizes = range(1, len(hand) + 1)
    return [cards for size in sizes for cards in combinations(ordered(hand), size) if kind(cards)]


dealt_combinations = lru_cache(maxsize=8)(all_combinations)


def leftovers(hand, rules):
    prices = prices_of(rules)

    def dearest(counts):
        bombs = [({rank: 4}, prices["quad"]) for rank in range(TWO)] + [
            (dict.fromkeys(range(low, low + length), 2), coins)
            for length, coins in ((3, prices["three-pairs"]), (4, prices["four-pairs"]))
            for low in range(TWO - length + 1)
            if "follow-suit" not in rules
        ]
        held = [(Counter(bomb), coins) for bomb, coins in bombs if Counter(bomb) <= counts]
        return max((coins + dearest(counts - bomb) for bomb, coins in held), default=0)

    return dearest(by_rank(hand)) + sum(price([card], prices) for card in hand if card[0] == "2")


def instant_win(hand, rules, lowest_opens):
    if "no-instant-wins" in rules:
        return None
    counts = by_rank(hand)
    if counts[TWO] == 4:
        return "four_twos"
    if all(counts[rank] for rank in range(TWO)):
        return "dragon"
    if sum(count // 2 for count in counts.values()) >= 6:
        return "six_pairs"
    if any(all(counts[low + step] >= 2 for step in range(5)) for low in range(TWO - 4)):
        return "five_pair_run"
    if "one-colour-wins" in rules and len({card[-1] in "dh" for card in hand}) == 1:
        return "one_colour"
    if "four-triples-win" in rules and sum(count >= 3 for count in counts.values()) >= 4:
        return "four_triples"
    if "four-threes-win" in rules and lowest_opens and counts[0] == 4:
        return "four_threes"
    return None


class Referee:
    def __init__(self, hands, opener, rules, coins):
        self.hands = [set(hand) for hand in hands]
        self.rules, self.coins, self.seats = rules, coins, len(hands)
        self.net, self.places = [0] * self.seats, [0] * self.seats
        self.table, self.owner, self.chop = None, None, None
        self.passed, self.frozen, self.out, self.to_ask = set(), [], [], []
        self.prices, self.required, self.winning_play = prices_of(rules), None, None
        self.held_back, self.could_go_higher, self.feeder = [], None, None
        wins = [instant_win(hand, rules, opener is None) for hand in hands]
        if opener is None:
            self.required = ordered(set().union(*self.hands))[0]
            opener = next(seat for seat, hand in enumerate(hands) if self.required in hand)
        self.turn, self.events = opener, []
        winners = [seat for seat in self.after(opener - 1) if wins[seat]]
        if winners:
            winner = winners[0]
            self.add_event("instant_win", seat=winner, kind=wins[winner])
            self.places = [1 if seat == winner else self.seats for seat in range(self.seats)]
            for seat in sorted(set(range(self.seats)) - {winner}):
                self.pay(seat, winner, self.prices["instant-win"], "instant_win")
            self.end()

    def after(self, seat):
        return [(seat + step) % self.seats for step in range(1, self.seats + 1)]

    def still_in(self, after):
        return [seat for seat in self.after(after) if seat not in self.out + self.frozen]

    def allows(self, cards):
        """Whether the seat to move may play this combination, or pass."""
        if not cards:
            return self.table is not None
        if not set(cards) <= self.hands[self.turn] or self.required not in (None, *cards):
            return False
        if not is_combination(cards, self.rules):
            return False
        late_chops = BOMBS if "bombs-anytime" in self.rules else [("pairs", 8)]
        if self.turn in self.passed and shape(cards) not in late_chops:
            return False
        left = self.hands[self.turn] - set(cards)
        if "no-last-two" in self.rules and set(by_rank(left)) == {TWO}:
            return False
        return self.table is None or beats(cards, self.table, self.rules)

    def move(self, cards):
        seat, self.events = self.turn, []
        if not self.out:
            self.watch(seat, cards)
        if cards:
            self.play(seat, cards)
        else:
            self.add_event("pass", seat=seat)
            self.passed.add(seat)
        if self.turn is not None and self.to_ask:
            self.turn = self.to_ask.pop(0)
        elif self.turn is not None:
            self.turn = self.still_in(self.owner)[0] if self.owner in self.out else self.owner
            self.table, self.owner, self.chop, self.passed = None, None, None, set()
            self.add_event("round", leader=self.turn)

    def watch(self, seat, cards):
        """Notes what the seat could have played in place of this move."""
        hand = self.hands[seat]
        if len(cards) == len(hand) == len(self.table or ()) == 1:
            self.feeder = self.could_go_higher
        left = cards or self.table
        higher = [card for card in hand if len(left) == 1 and ORDER[card] > ORDER[left[0]]]
        self.could_go_higher = seat if any(self.allows([card]) for card in higher) else None
        is_judged = "frozen-pays-all" in self.rules and seat not in self.held_back
        if is_judged and not cards and len(hand) == 13:
            self.held_back += [seat] * any(map(self.allows, dealt_combinations(frozenset(hand))))

    def play(self, seat, cards):
        chops = bool(self.table) and shape(cards) in choppers(self.table)
        self.add_event("play", seat=seat, cards=ordered(cards), kind=kind(cards), chops=chops)
        if chops:
            payer, carried = self.chop or (None, 0)
            if carried and "chain-refund" in self.rules:
                self.pay(self.owner, payer, carried, "refund")
            self.chop = (self.owner, price(self.table, self.prices) + carried)
            self.pay(self.owner, seat, self.chop[1], "chop", carried)
        self.hands[seat] -= set(cards)
        self.table, self.owner, self.required = cards, seat, None
        self.passed.discard(seat)
        if not self.hands[seat]:
            self.go_out(seat)
        asks_again = {"four-pairs-anytime", "bombs-anytime"} & set(self.rules) and choppers(cards)
        fewest = 4 if "bombs-anytime" in self.rules else 8
        self.to_ask = [
            other
            for other in self.still_in(seat)
            if other != seat
            and (other not in self.passed or (asks_again and len(self.hands[other]) >= fewest))
        ]

    def go_out(self, seat):
        self.out.append(seat)
        self.places[seat] = len(self.out)
        self.add_event("finish", seat=seat, place=len(self.out))
        if len(self.out) == 1:
            self.winning_play = list(self.table)
            self.frozen = [other for other, hand in enumerate(self.hands) if len(hand) == 13]
            for other in self.frozen:
                self.places[other] = self.seats
                self.add_event("frozen", seat=other)
        if "count-cards" in self.rules or "winner-takes-all" in self.rules:
            self.end_at_first_out(seat)
        elif len(self.still_in(seat)) <= 1:
            self.pay_for_places(seat)

    def end_at_first_out(self, winner):
        sizes = list(map(len, self.hands))
        self.places = [sum(other <= size for other in sizes) for size in sizes]
        for seat, size in enumerate(sizes):
            if not size:
                continue
            if "count-cards" in self.rules:
                rate = self.prices["frozen-card" if seat in self.frozen else "card"]
                self.pay(seat, winner, size * rate, "cards")
            else:
                self.pay_as_last(seat)
            self.pay_leftovers(seat, winner)
            self.pay_for_the_winning_play(seat)
        self.pay_for_the_table()
        self.end()

    def pay_for_places(self, last_out):
        for seat in self.still_in(last_out):
            self.places[seat] = len(self.out) + 1
        for seat, place in enumerate(self.places):
            if place == self.seats:
                self.pay_as_last(seat)
                to_third = "leftovers-to-third" in self.rules and seat not in self.frozen
                self.pay_leftovers(seat, self.out[-1] if to_third else self.out[0])
            elif place == 3:
                self.pay(seat, self.places.index(2), self.prices["third"], "place")
            if place != 1:
                self.pay_for_the_winning_play(seat)
        self.pay_for_the_table()
        self.end()

    def pay_as_last(self, seat):
        self.pay(seat, self.out[0], self.prices["last"], "place")
        if seat in self.frozen:
            self.pay(seat, self.out[0], self.prices["frozen"], "frozen")

    def pay_leftovers(self, seat, payee):
        self.pay(seat, payee, leftovers(self.hands[seat], self.rules), "leftovers")
        if "3s" in self.hands[seat]:
            self.pay(seat, payee, self.prices["left-with-three-spades"], "three_spades")

    def pay_for_the_winning_play(self, seat):
        if self.winning_play == ["3s"]:
            self.pay(seat, self.out[0], self.prices["out-on-three-spades"], "three_spades")

    def pay_for_the_table(self):
        liable = [seat for seat in self.held_back if seat in self.frozen]
        if "feeder-pays-all" in self.rules and self.feeder is not None:
            liable.append(self.feeder)
        # Only the closing payments carry a place.
        to_winner = [e for e in self.events if e.get("payee") == self.out[0] and e["place"]]
        for seat in range(self.seats):
            if liable and seat != liable[0]:
                paid = sum(payment["coins"] for payment in to_winner if payment["payer"] == seat)
                self.pay(liable[0], seat, paid, "liability")

    def end(self):
        self.turn = None
        coins = [before + net for before, net in zip(self.coins, self.net, strict=True)]
        for seat in range(self.seats):
            if coins[seat] <= 0:
                coins[seat] = self.prices["coins"]
                self.add_event("refill", seat=seat, coins=coins[seat])
        hands = list(map(ordered, self.hands))
        self.add_event("deal_end", places=self.places, net=self.net, coins=coins, hands=hands)

    def pay(self, payer, payee, coins, reason, carried=0):
        if coins:
            self.net[payer] -= coins
            self.net[payee] += coins
            fields = {"payer": payer, "payee": payee, "coins": coins, "carried": carried}
            place = 0 if reason in ("chop", "refund") else self.places[payer]
            self.add_event("payment", reason=reason, place=place, **fields)

    def add_event(self, type, **fields):
        self.events.append({"type": type, **fields})
