"""A match as Python's users see it: `tienlen.Match` and `tienlen.read_record`.

The commands and the service use `tienlen.match`, which has much more that is not public.
"""

from __future__ import annotations

from tienlen.arguments import whole_number, wrong_type
from tienlen.deal import Deal, coins_of
from tienlen.match import MatchLog
from tienlen.rules import STANDARD, Rules, RulesLike
from tienlen.script import cut_at, decode_script, read_script, write_record


class Match:
    """Deals one after another, with the coins and the opening carried over.

    The first deal is dealt at once. Make its moves on `match.deal`.
    """

    __slots__ = ("_log",)

    def __init__(self, seed: str | int | None = None, rules: RulesLike = STANDARD) -> None:
        """With no `seed`, one is drawn at random."""
        self._log = MatchLog(seed, Rules(rules))
        self._log.next_deal()

    @property
    def seed(self) -> str | None:
        """None for a record that gives no seed, until one is drawn for a further deal."""
        return self._log.seed

    @property
    def rules(self) -> Rules:
        return self._log.rules

    @property
    def deal(self) -> Deal:
        """The latest deal."""
        return self._log.deal

    @property
    def deals(self) -> tuple[Deal, ...]:
        """Every deal so far, abandoned ones included."""
        return tuple(entry.deal for entry in self._log.entries)

    @property
    def coins(self) -> tuple[int, ...]:
        """Each seat's balance now."""
        return coins_of(self.deal)

    def next_deal(self) -> Deal:
        """Deals again, once the latest deal is over. Its winner opens."""
        self._log.next_deal()
        return self.deal

    def redeal(self) -> Deal:
        """Deals again, and abandons the latest deal if it is not over."""
        self._log.redeal()
        return self.deal

    def at(self, deal: int, move: int = 1) -> Match:
        """A match that stands just before that move of that deal. This one is left as it is."""
        place = whole_number(deal, "a deal's number"), whole_number(move, "a move's number")
        return _wrapping(cut_at(self._log, *place))

    def record(self) -> str:
        """The text that `read_record` and the commands read."""
        return write_record(self._log)

    def __repr__(self) -> str:
        place = f"{self._log.entry.setup.number}:{len(self.deal.history) + 1}"
        return f"<Match({self.seed!r}, rules={str(self.rules)!r}) at {place}>"


def read_record(text: str | bytes) -> Match:
    """Runs a record or a script. A fault is a `ValueError` with a `line` and a `code`."""
    if not isinstance(text, str | bytes):
        raise wrong_type(text, "a record is a file's text or its bytes")
    log = read_script(text if isinstance(text, str) else decode_script(text))
    if not log.entries:
        log.next_deal()
    return _wrapping(log)


def _wrapping(log: MatchLog) -> Match:
    wrapper = object.__new__(Match)
    wrapper._log = log
    return wrapper
