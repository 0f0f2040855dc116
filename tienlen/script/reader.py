"""Runs a script, line by line, into a match."""

from __future__ import annotations

import re
from collections.abc import Callable

from tienlen.errors import IllegalMove, worded
from tienlen.match import MatchLog, Note
from tienlen.notation import parse_cards
from tienlen.rules import Rules, RulesLike
from tienlen.script import lexer, moves
from tienlen.script.audit import take_recorded_net
from tienlen.script.draft import Draft
from tienlen.script.encoding import numbered_lines
from tienlen.script.errors import Contradiction, Fault, ScriptError
from tienlen.wording.language import tr

_MOVE_START = re.compile(r"pass$|[-+0-9♠♣♦♥♤♧♢♡❤◇]|[tjqka](?:[scdh]|[^a-z]|$)")
_HAND = re.compile(r"([-+]?[0-9]+)(?: ?:| |$)")


def read_script(
    text: str,
    source: str = "script",
    *,
    seed: str | int | None = None,
    rules: RulesLike | None = None,
) -> MatchLog:
    """Runs the script and its checks, or raises `ScriptError`.

    `seed` and `rules` supply the lines that the script lacks, and must agree with those that it
    has. The match has no deal only when the script is a header with no seed.
    """
    reader = _Reader(source, seed, rules)
    try:
        for reader.line, line in numbered_lines(text, source):
            reader.read(line)
        reader.finish()
    except ValueError as fault:
        error = fault if isinstance(fault, ScriptError) else reader.located(fault)
        error.played = reader.match
        raise error from None
    finally:
        for entry in reader.match.entries:
            take_recorded_net(entry)
    return reader.match


class _Reader:
    def __init__(self, source: str, seed: str | int | None, rules: RulesLike | None) -> None:
        self.match = MatchLog(seed, Rules() if rules is None else Rules(rules))
        self.line = 0
        self._source = source
        self._rules_are_fixed = rules is not None
        self._draft: Draft | None = None
        self._given: set[str] = set()  # the lines that this header or set-up has had
        self._redealt = False
        # The header's `seats` and `coins` wait for its end, since `rules` may come after them.
        self._waiting: list[tuple[int, Callable[[str], None], str]] = []

    def located(self, fault: ValueError) -> ScriptError:
        code = fault.code if isinstance(fault, Fault | IllegalMove) else "bad_script"
        return ScriptError(self._source, max(self.line, 1), worded(fault), code)

    def read(self, line: str) -> None:
        keyword, rest = lexer.first_word(line)
        if keyword in _KEYWORDS:
            _KEYWORDS[keyword](self, rest)
        elif found := lexer.split_words(line):
            self._move(found)

    def finish(self) -> None:
        if not self._in_header or self.match.seed is not None:
            self._start()
        elif self._given:
            self._begin(None)  # only to check the header: there is nothing to deal
        else:
            raise ValueError(tr("the script is empty: it needs a seed, or a deal's hands"))

    @property
    def _in_header(self) -> bool:
        return self._draft is None and not self.match.entries

    def _once(self, what: str) -> None:
        if what in self._given:
            raise ValueError(tr("{line} is given twice", line=what))
        self._given.add(what)

    def _header_line(self, keyword: str) -> None:
        if not self._in_header:
            raise ValueError(
                tr("a {keyword} line belongs in the header, before the first deal", keyword=keyword)
            )
        self._once(keyword)

    def _version(self, rest: str) -> None:
        lexer.check_version(rest)
        self._header_line("tienlen")

    def _seed(self, rest: str) -> None:
        self._header_line("seed")
        seed = lexer.read_seed(rest)
        if self.match.seed not in (None, seed):
            self._contradict(
                tr(
                    "the script's seed is {found}, not {wanted}",
                    found=lexer.quoted(seed),
                    wanted=lexer.quoted(self.match.seed),
                )
            )
        self.match.seed = seed

    def _rules(self, rest: str) -> None:
        self._header_line("rules")
        names = lexer.split_words(rest)
        if not names:
            raise ValueError(tr("rules needs standard, or the names of house rules"))
        rules = Rules(names)
        if self._rules_are_fixed and rules != self.match.rules:
            self._contradict(
                tr(
                    "the script's rules are '{found}', not '{wanted}'",
                    found=rules,
                    wanted=self.match.rules,
                )
            )
        self.match.rules = rules

    def _contradict(self, cause: str) -> None:
        raise Contradiction(self._source, self.line, cause, "contradiction")

    def _deal(self, rest: str) -> None:
        found = lexer.split_words(rest)
        if len(found) > 1:
            raise ValueError(tr("deal takes only the deal's number"))
        number = lexer.read_number(found[0]) if found else None
        if number is not None and number < 1:
            raise ValueError(tr("deals are numbered from 1"))
        if not self._in_header:
            self._start()
        if self.match.in_mid_deal:
            raise ValueError(
                tr(
                    "deal {number} is not over: finish it, or put a redeal line before this one",
                    number=self.match.entry.setup.number,
                )
            )
        self._begin(number)

    def _begin(self, number: int | None) -> None:
        following, opener, coins = self.match.following()
        line = self.line
        self._draft = Draft(line, number or following, opener, coins)
        self._redealt = False
        self._given.clear()
        while self._waiting:
            self.line, read, rest = self._waiting.pop(0)
            read(rest)
        self._given.clear()
        self.line = line

    def _setting_up(self, keyword: str) -> Draft:
        if self._in_header:
            self._begin(None)
        if self._draft is None:
            raise ValueError(
                tr(
                    "{keyword} belongs after a deal line, before any move or expect",
                    keyword=keyword,
                )
            )
        return self._draft

    def _start(self, first_move: moves.WrittenMove | None = None) -> None:
        """Deals the cards, unless that is done."""
        if self._in_header:
            self._begin(None)
        if self._draft is not None:
            line, self.line = self.line, self._draft.line
            self._draft.start(self.match, first_move)
            self._draft, self.line = None, line

    def _seats(self, rest: str) -> None:
        if self._in_header:
            self._once("seats")
            self._waiting.append((self.line, self._seats, rest))
            return
        names, seats = tuple(map(lexer.read_name, lexer.split_words(rest))), self.match.rules.seats
        if len(names) != seats:
            raise ValueError(
                tr(
                    "seats needs {seats} names, one for each seat, not {given}",
                    seats=seats,
                    given=len(names),
                )
            )
        self.match.reseat(names)

    def _coins(self, rest: str) -> None:
        if self._in_header:
            self._once("coins")
            self._waiting.append((self.line, self._coins, rest))
            return
        draft = self._setting_up("coins")
        self._once("coins")
        draft.coins = lexer.read_numbers(lexer.split_words(rest), self.match.rules.seats, "coins")

    def _opener(self, rest: str) -> None:
        draft = self._setting_up("opener")
        self._once("opener")
        found = lexer.split_words(rest.lower())
        if len(found) != 1:
            raise ValueError(tr("opener needs one seat, or lowest"))
        seats = self.match.rules.seats
        draft.opener = None if found[0] == "lowest" else lexer.read_seat(found[0], seats)

    def _hand(self, rest: str) -> None:
        draft = self._setting_up("hand")
        text = " ".join(lexer.split_words(rest))
        found = _HAND.match(text)
        if found is None:
            raise ValueError(tr("hand needs a seat and its cards, like hand 0: 3s 4h"))
        seat = lexer.read_seat(found[1], self.match.rules.seats)
        self._once(f"hand {seat}")
        cards = text[found.end() :]
        seen = parse_cards(cards.replace(lexer.UNKNOWN, " "))
        draft.give(seat, seen, is_unknown=lexer.UNKNOWN in cards)

    def _note(self, rest: str) -> None:
        key, text = lexer.first_word(rest)
        if not key:
            raise ValueError(tr("note needs a key, like note name-0 Lan"))
        note = Note(lexer.read_name(key), lexer.plain_note(lexer.read_text(text)))
        if self._in_header:
            self.match.notes.append(note)
        elif self._draft is not None:
            self._draft.notes.append(note)
        else:
            self.match.note(note.key, note.text)

    def _expect(self, rest: str) -> None:
        self._start()
        moves.check(self.match, lexer.split_words(rest))

    def _redeal(self, rest: str) -> None:
        if lexer.split_words(rest):
            raise ValueError(tr("redeal stands alone on its line"))
        self._playing()
        self.match.abandon()
        self._redealt = True

    def _move(self, found: list[str]) -> None:
        if not _MOVE_START.match(found[0].lower()):
            known = ", ".join(_KEYWORDS)
            raise ValueError(
                tr(
                    "{word} is not a move, nor one of {keywords}",
                    word=lexer.quoted(found[0]),
                    keywords=known,
                )
            )
        move = moves.read_move(found)
        self._playing(move)
        moves.make_move(self.match.deal, move)

    def _playing(self, move: moves.WrittenMove | None = None) -> None:
        self._start(move)
        if self._redealt:
            raise ValueError(tr("after redeal, a deal line must start the next deal"))


_KEYWORDS: dict[str, Callable[[_Reader, str], None]] = {
    "tienlen": _Reader._version,
    "seed": _Reader._seed,
    "rules": _Reader._rules,
    "deal": _Reader._deal,
    "seats": _Reader._seats,
    "coins": _Reader._coins,
    "opener": _Reader._opener,
    "hand": _Reader._hand,
    "note": _Reader._note,
    "expect": _Reader._expect,
    "redeal": _Reader._redeal,
}
