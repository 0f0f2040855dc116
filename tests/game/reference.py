"""The rules a second time, as docs/rules.md words them: slow, plain, and with no engine code.

A card is its name. `Referee` tells a deal in the form of the `--json` events.
"""

from collections import Counter
from itertools import combinations

RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
DECK = [rank + suit for rank in RANKS for suit in "scdh"]
ORDER = {card: index for index, card in enumerate(DECK)}
TWO = RANKS.index("2")
TWO_PRICES = {"2s": 10, "2c": 10, "2d": 20, "2h": 20}
BOMB_PRICES = {("pairs", 6): 30, ("quad", 4): 40, ("pairs", 8): 50}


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


def choppers(table):
    """The shapes that chop the table. One of its own shape must also be higher."""
    three_pairs, quad, four_pairs = BOMB_PRICES
    if set(by_rank(table)) == {TWO} and len(table) <= 2:
        return [three_pairs, quad, four_pairs] if len(table) == 1 else [quad, four_pairs]
    bombs = list(BOMB_PRICES)
    return bombs[bombs.index(shape(table)) :] if shape(table) in bombs else []


def beats(cards, table):
    if shape(cards) == shape(table):
        return max(map(ORDER.get, cards)) > max(map(ORDER.get, table))
    return shape(cards) in choppers(table)


def price(cards):
    return BOMB_PRICES.get(shape(cards)) or sum(TWO_PRICES[card] for card in cards)


def all_combinations(hand):
    """Every subset of the hand that is a combination."""
    sizes = range(1, len(hand) + 1)
    return [cards for size in sizes for cards in combinations(ordered(hand), size) if kind(cards)]


def leftovers(hand):
    def dearest(counts):
        bombs = [({rank: 4}, 40) for rank in range(TWO)] + [
            (dict.fromkeys(range(low, low + length), 2), coins)
            for length, coins in ((3, 30), (4, 50))
            for low in range(TWO - length + 1)
        ]
        held = [(Counter(bomb), coins) for bomb, coins in bombs if Counter(bomb) <= counts]
        return max((coins + dearest(counts - bomb) for bomb, coins in held), default=0)

    return dearest(by_rank(hand)) + sum(TWO_PRICES.get(card, 0) for card in hand)


def instant_win(hand):
    counts = by_rank(hand)
    if counts[TWO] == 4:
        return "four_twos"
    if all(counts[rank] for rank in range(TWO)):
        return "dragon"
    if sum(count // 2 for count in counts.values()) >= 6:
        return "six_pairs"
    if any(all(counts[low + step] >= 2 for step in range(5)) for low in range(TWO - 4)):
        return "five_pair_run"
    return None


class Referee:
    def __init__(self, hands, opener, rules, coins):
        self.hands = [set(hand) for hand in hands]
        self.rules, self.coins, self.seats = rules, coins, len(hands)
        self.net, self.places = [0] * self.seats, [0] * self.seats
        self.table, self.owner, self.chop = None, None, None
        self.passed, self.frozen, self.out, self.to_ask = set(), [], [], []
        self.required = None
        if opener is None:
            self.required = ordered(set().union(*self.hands))[0]
            opener = next(seat for seat, hand in enumerate(hands) if self.required in hand)
        self.turn, self.told = opener, []
        winners = [seat for seat in self.after(opener - 1) if instant_win(hands[seat])]
        if winners and "no-instant-wins" not in rules:
            winner = winners[0]
            self.tell("instant_win", seat=winner, kind=instant_win(hands[winner]))
            self.places = [1 if seat == winner else self.seats for seat in range(self.seats)]
            for seat in sorted(set(range(self.seats)) - {winner}):
                self.pay(seat, winner, 30, "instant_win")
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
        if self.turn in self.passed and shape(cards) != ("pairs", 8):
            return False
        return self.table is None or beats(cards, self.table)

    def move(self, cards):
        seat, self.told = self.turn, []
        if cards:
            self.play(seat, cards)
        else:
            self.tell("pass", seat=seat)
            self.passed.add(seat)
        if self.turn is not None and self.to_ask:
            self.turn = self.to_ask.pop(0)
        elif self.turn is not None:
            self.turn = self.still_in(self.owner)[0] if self.owner in self.out else self.owner
            self.table, self.owner, self.chop, self.passed = None, None, None, set()
            self.tell("round", leader=self.turn)

    def play(self, seat, cards):
        self.tell("play", seat=seat, cards=ordered(cards), kind=kind(cards))
        if self.table and shape(cards) in choppers(self.table):
            payer, carried = self.chop or (None, 0)
            if carried and "chain-refund" in self.rules:
                self.pay(self.owner, payer, carried, "refund")
            self.chop = (self.owner, price(self.table) + carried)
            self.pay(self.owner, seat, self.chop[1], "chop", carried)
        self.hands[seat] -= set(cards)
        self.table, self.owner, self.required = cards, seat, None
        self.passed.discard(seat)
        if not self.hands[seat]:
            self.go_out(seat)
        asks_again = "four-pairs-anytime" in self.rules and choppers(cards)
        self.to_ask = [
            other
            for other in self.still_in(seat)
            if other != seat
            and (other not in self.passed or (asks_again and len(self.hands[other]) >= 8))
        ]

    def go_out(self, seat):
        self.out.append(seat)
        self.places[seat] = len(self.out)
        self.tell("finish", seat=seat, place=len(self.out))
        if len(self.out) == 1:
            self.frozen = [other for other, hand in enumerate(self.hands) if len(hand) == 13]
            for other in self.frozen:
                self.places[other] = self.seats
                self.tell("frozen", seat=other)
        if "count-cards" in self.rules:
            self.count_cards(seat)
        elif len(self.still_in(seat)) <= 1:
            self.pay_for_places(seat)

    def count_cards(self, winner):
        sizes = list(map(len, self.hands))
        self.places = [sum(other <= size for other in sizes) for size in sizes]
        for seat, size in enumerate(sizes):
            if size:
                self.pay(seat, winner, size * (4 if seat in self.frozen else 2), "cards")
                self.pay(seat, winner, leftovers(self.hands[seat]), "leftovers")
        self.end()

    def pay_for_places(self, last_out):
        for seat in self.still_in(last_out):
            self.places[seat] = len(self.out) + 1
        for seat, place in enumerate(self.places):
            if place == self.seats:
                self.pay(seat, self.out[0], 20, "place")
                self.pay(seat, self.out[0], 20 * (seat in self.frozen), "frozen")
                self.pay(seat, self.out[0], leftovers(self.hands[seat]), "leftovers")
            elif place == 3:
                self.pay(seat, self.places.index(2), 10, "place")
        self.end()

    def end(self):
        self.turn = None
        coins = [before + net for before, net in zip(self.coins, self.net, strict=True)]
        for seat in range(self.seats):
            if coins[seat] <= 0:
                coins[seat] = 1000
                self.tell("refill", seat=seat, coins=1000)
        hands = list(map(ordered, self.hands))
        self.tell("deal_end", places=self.places, net=self.net, coins=coins, hands=hands)

    def pay(self, payer, payee, coins, reason, carried=0):
        if coins:
            self.net[payer] -= coins
            self.net[payee] += coins
            fields = {"payer": payer, "payee": payee, "coins": coins, "carried": carried}
            self.tell("payment", reason=reason, **fields)

    def tell(self, type, **fields):
        self.told.append({"type": type, **fields})
