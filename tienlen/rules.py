"""The house rules and prices that exist, and those in force at a table, as one value."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from tienlen.arguments import joined
from tienlen.core import state
from tienlen.core.prices import is_charged
from tienlen.errors import RulesError
from tienlen.wording.text import without_accents

STANDARD = "standard"
NORTHERN = "northern"
MAX_PRICE = 1_000_000
_LONGEST_QUOTE = 40
_LONGEST_NAME = 8  # words
_NEAR = 0.7  # how alike a mistake and a name must be, as `difflib` measures it


class HouseRule(NamedTuple):
    name: str
    flag: int  # its bit of `s[RULES]`
    vietnamese: str


class Preset(NamedTuple):
    """A name for a region's whole game."""

    name: str
    house_rules: tuple[str, ...]
    vietnamese: str


class Price(NamedTuple):
    name: str
    field: int  # where the state holds it
    default: int
    vietnamese: str
    lowest: int = 0


# Everything that lists rules or prices reads these tables, and keeps their order.
HOUSE_RULES = {
    rule.name: rule
    for rule in (
        HouseRule("two-players", state.TWO_PLAYERS, "Chơi tay đôi"),
        HouseRule("three-players", state.THREE_PLAYERS, "Chơi tay ba"),
        HouseRule("four-pairs-anytime", state.FOUR_PAIRS_ANYTIME, "Bốn đôi thông không cần vòng"),
        HouseRule("chain-refund", state.CHAIN_REFUND, "Chặt chồng, người cuối đền"),
        HouseRule("count-cards", state.COUNT_CARDS, "Đếm lá"),
        HouseRule("no-instant-wins", state.NO_INSTANT_WINS, "Không tới trắng"),
        HouseRule("winner-takes-all", state.WINNER_TAKES_ALL, "Nhất ăn tất"),
        HouseRule("no-last-two", state.NO_LAST_TWO, "Cấm về heo"),
        HouseRule("leftovers-to-third", state.LEFTOVERS_TO_THIRD, "Thối trả người về ba"),
        HouseRule("weak-quad", state.WEAK_QUAD, "Tứ quý không chặt đôi heo"),
        HouseRule("one-colour-wins", state.ONE_COLOUR_WINS, "Đồng màu"),
        HouseRule("four-triples-win", state.FOUR_TRIPLES_WIN, "Bốn sám cô"),
        HouseRule("four-threes-win", state.FOUR_THREES_WIN, "Tứ quý 3"),
        HouseRule("follow-suit", state.FOLLOW_SUIT, "Đồng chất, đồng màu"),
        HouseRule("bombs-anytime", state.BOMBS_ANYTIME, "Chặt ngoài vòng"),
        HouseRule("frozen-pays-all", state.FROZEN_PAYS_ALL, "Đền cóng"),
        HouseRule("feeder-pays-all", state.FEEDER_PAYS_ALL, "Đền báo"),
    )
}
_CONFLICTS = (
    ("two-players", "three-players"),
    ("count-cards", "winner-takes-all"),
    ("four-pairs-anytime", "follow-suit"),
    ("four-pairs-anytime", "bombs-anytime"),
)
PRICES = {
    price.name: price
    for price in (
        Price("black-two", state.PRICE_BLACK_TWO, 10, "Heo đen"),
        Price("red-two", state.PRICE_RED_TWO, 20, "Heo đỏ"),
        Price("three-pairs", state.PRICE_THREE_PAIRS, 30, "Ba đôi thông"),
        Price("quad", state.PRICE_QUAD, 40, "Tứ quý"),
        Price("four-pairs", state.PRICE_FOUR_PAIRS, 50, "Bốn đôi thông"),
        Price("last", state.PRICE_LAST, 20, "Về bét"),
        Price("third", state.PRICE_THIRD, 10, "Về ba"),
        Price("frozen", state.PRICE_FROZEN, 20, "Cóng"),
        Price("instant-win", state.PRICE_INSTANT_WIN, 30, "Tới trắng"),
        Price("card", state.PRICE_CARD, 2, "Mỗi lá"),
        Price("frozen-card", state.PRICE_FROZEN_CARD, 4, "Mỗi lá khi cóng"),
        Price("out-on-three-spades", state.PRICE_OUT_ON_THREE_SPADES, 0, "Đút 3 bích"),
        Price("left-with-three-spades", state.PRICE_LEFT_WITH_THREE_SPADES, 0, "Thối 3 bích"),
        Price("coins", state.STARTING_COINS, 1000, "Tiền vốn", lowest=1),
    )
}
PRESETS = {
    preset.name: preset
    for preset in (
        Preset(STANDARD, (), "Miền Nam"),
        Preset(
            NORTHERN,
            ("count-cards", "no-instant-wins", "no-last-two", "weak-quad", "follow-suit"),
            "Miền Bắc",
        ),
    )
}
NAMED: dict[str, Preset | HouseRule | Price] = {**PRESETS, **HOUSE_RULES, **PRICES}


class Rules:
    """`Rules("standard")`, `Rules("count-cards, red-two=40")`, or the same from a list."""

    __slots__ = ("_names", "_row")

    def __init__(self, names: Rules | str | Iterable[str] = STANDARD) -> None:
        if isinstance(names, Rules):
            self._row: tuple[int, ...] = names._row
            self._names: tuple[str, ...] = names._names
        else:
            text = joined(names, 'rules are text like "standard" or a list of names')
            self._row, self._names = _parse(text)

    @property
    def names(self) -> tuple[str, ...]:
        """The house rules, then `name=coins` for each price that is not the default."""
        return self._names

    @property
    def prices(self) -> dict[str, int]:
        """Every price in force, by name."""
        return {name: self._row[price.field] for name, price in PRICES.items()}

    @property
    def seats(self) -> int:
        return state.seat_count(self._row[state.RULES])

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def __eq__(self, other: object) -> bool:
        return self._row == other._row if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._row)

    def __str__(self) -> str:
        return " ".join(self._names) or STANDARD

    def __repr__(self) -> str:
        return f"Rules({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, (str(self),)


RulesLike = Rules | str | Iterable[str]


def rules_row(rules: Rules) -> tuple[int, ...]:
    """The rules as `tienlen.core` reads them, which is the first `RULES_SIZE` fields of a state."""
    return rules._row


def rule_flags(rules: Rules) -> int:
    """The house rules alone, as in `s[RULES]`."""
    return rules._row[state.RULES]


def charged_prices(rules: Rules) -> list[str]:
    """The prices that can ever fall due under these house rules."""
    return [name for name, price in PRICES.items() if is_charged(price.field, rule_flags(rules))]


def excluded_by(name: str) -> list[str]:
    """The house rules that cannot be in force with this one."""
    return [other for pair in _CONFLICTS if name in pair for other in pair if other != name]


@lru_cache(maxsize=256)
def _parse(text: str) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """The row and the names of the rules that a text gives."""
    switched_on: set[str] = set()
    given: dict[str, int] = {}
    for word in _words(text):
        name, equals, digits = word.partition("=")
        if name in PRICES:
            coins = _read_price(PRICES[name], digits)
            if given.setdefault(name, coins) != coins:
                raise RulesError("two_prices", name=name, first=given[name], second=coins)
        elif name not in NAMED:
            raise _unknown(name or word)
        elif equals:
            raise RulesError("not_a_price", name=name)
        else:
            switched_on.update(PRESETS[name].house_rules if name in PRESETS else [name])
    for name, other in _CONFLICTS:
        if name in switched_on and other in switched_on:
            raise RulesError("rules_conflict", name=name, other=other)
    row, names = [0] * state.RULES_SIZE, []
    for name, rule in HOUSE_RULES.items():
        if name in switched_on:
            row[state.RULES] |= rule.flag
            names.append(name)
    for name, price in PRICES.items():
        row[price.field] = given.get(name, price.default)
        if row[price.field] != price.default:
            names.append(f"{name}={row[price.field]}")
    return tuple(row), tuple(names)


def _words(text: str) -> Iterator[str]:
    """Each `name` or `name=coins`, with the longest Vietnamese name that fits put into English."""
    text = "=".join(part.strip() for part in text.lower().split("="))
    # Digits stay in one word, so that `last=1,000` and `last=1 000` are refused as bad prices.
    words, at = re.findall(r"(?:[^\s,;]|(?<=\d)[\s,](?=\d))+", text), 0
    while at < len(words):
        word, used = words[at], 1
        for count in range(1, min(_LONGEST_NAME, len(words) - at) + 1):
            phrase = " ".join(words[at : at + count])
            name, equals, digits = phrase.partition("=")
            if english := _ENGLISH_NAMES.get(_as_one_word(name)):
                word, used = english + equals + digits, count
            if equals:
                break
        yield word
        at += used


def _as_one_word(name: str) -> str:
    return "-".join(re.split(r"[\s,-]+", without_accents(name.lower())))


def _read_price(price: Price, digits: str) -> int:
    if re.fullmatch("[0-9]{1,20}", digits) and price.lowest <= int(digits) <= MAX_PRICE:
        return int(digits)
    limits = {"lowest": price.lowest, "highest": MAX_PRICE}
    raise RulesError("bad_price", name=price.name, default=price.default, **limits)


def _unknown(name: str) -> RulesError:
    from difflib import get_close_matches  # only a mistake pays for loading it

    name = name[:_LONGEST_QUOTE]
    typed, names = _as_one_word(name), {known: known for known in NAMED} | _ENGLISH_NAMES
    near = get_close_matches(typed, names, n=1, cutoff=_NEAR)
    near += [known for known in names if known.startswith(typed.rstrip("0123456789") + "-")]
    nearest = {"nearest": names[near[0]]} if near else {}
    return RulesError("unknown_rule", text=name, **nearest)


# A name in two parts, such as "Đồng chất, đồng màu", also goes by the first.
_ENGLISH_NAMES = {
    _as_one_word(vietnamese): name
    for name, each in NAMED.items()
    for vietnamese in (each.vietnamese, each.vietnamese.partition(",")[0])
}
STANDARD_ROW = rules_row(Rules())
