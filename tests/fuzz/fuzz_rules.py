"""Fuzzes the rules' parser: `python -m tests.fuzz.fuzz_rules -max_total_time=60`."""

from tests.fuzz.harness import fuzz, instrument
from tienlen import Deal, Rules
from tienlen.errors import RulesError
from tienlen.rules import HOUSE_RULES, MAX_PRICE, NAMED, PRICES
from tienlen.script import read_script

SAMPLES = [
    text.encode()
    for text in (
        "standard",
        "Count-Cards; card = 5,red-two=040",
        "coins=1 last=1000000 third=0 weak-quad",
        "last=1,000",
        "quad=٣ = =\x1b",
    )
]
WORDS = [
    *HOUSE_RULES,
    "northern",
    *(each.vietnamese for each in NAMED.values()),
    *(f"{name}=" for name in PRICES),
    "1000000",
    *"=,;\xa0İ\u212a²٣",
]


def check(data):
    """Any text is rules that mean the same everywhere, or is refused in one printable line."""
    try:
        rules = Rules(data.decode(errors="surrogateescape"))
    except RulesError as error:
        assert str(error).isprintable() and len(str(error)) < 500
        return
    assert Rules(str(rules)) == Rules(rules.names) == read_script(f"rules {rules}").rules == rules
    assert all(PRICES[name].lowest <= coins <= MAX_PRICE for name, coins in rules.prices.items())
    deal = Deal.from_seed(1, rules=rules)
    while not deal.is_over:
        deal.apply(deal.legal_moves()[0])
    assert sum(deal.net) == 0


if __name__ == "__main__":
    instrument("tienlen.")
    fuzz(check, SAMPLES, WORDS)
