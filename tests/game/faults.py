"""Faults that other programs have shipped, as positions to try at each entrance."""

from typing import NamedTuple

from tests.game.games import SUITED, filled, run

RULES = "no-instant-wins"


class Trial(NamedTuple):
    """After `moves`, `tried` is refused with `code`, or is legal if there is none."""

    hands: list[str]
    moves: list[str]
    tried: str
    code: str | None
    opener: int | None = 0

    def script(self):
        opener = "lowest" if self.opener is None else self.opener
        hands = [f"hand {seat}: {hand}" for seat, hand in enumerate(self.hands)]
        return "\n".join(
            [f"rules {RULES}", f"opener {opener}", *hands, *self.moves, self.tried, ""]
        )


_ALL_PLAY = ["3s", "3c", "3d", "3h", "2s", "pass", "pass", "pass"]
_REST = run("s").removeprefix("3s ")
_OUT = [*_ALL_PLAY, _REST]
# Seat 3 goes out on seat 2's 2♦, when seats 0 and 1 have already passed.
_ALL_PASSED = ["3s", "3c", "3d", "3h", "pass", "pass", "pass"]
_ALL_PASSED += ["4h 5h 6h 7h 8h 9h 10h Jh Qh Kh", "pass", "pass", "pass"]
_ALL_PASSED += ["Ah", "pass", "pass", "2d", "2h"]
_JQK = filled("Jd Qd Kd", "Js Qs Ks Kh")

TRIALS = {
    "next-seat-leads-after-a-finisher": Trial(SUITED, [*_OUT, *["pass"] * 3], "1: 4c", None),
    "last-to-pass-does-not-lead": Trial(SUITED, [*_OUT, *["pass"] * 3], "3: 4h", "not_your_turn"),
    "finisher-does-not-lead": Trial(SUITED, [*_OUT, *["pass"] * 3], "0: pass", "not_your_turn"),
    "finishers-play-must-be-beaten": Trial(SUITED, _OUT, "1: 4c", "wrong_kind"),
    "passes-are-cleared": Trial(SUITED, [*_OUT, *["pass"] * 3, "4c", "4d"], "3: 4h", None),
    "out-after-others-passed": Trial(SUITED, [*_ALL_PASSED, "pass"], "0: 4s", None),
    "no-stale-pass-after-that": Trial(SUITED, [*_ALL_PASSED, "pass", "4s"], "1: 4c", None),
    "new-leader-cannot-pass": Trial(SUITED, [*_ALL_PASSED, "pass"], "pass", "leader_cannot_pass"),
    "longer-straight": Trial(SUITED, ["3s 4s 5s"], "3c 4c 5c 6c", "wrong_length"),
    "shorter-straight": Trial(SUITED, ["3s 4s 5s 6s"], "Qc Kc Ac", "wrong_length"),
    "higher-suit": Trial(_JQK, ["Jd Qd Kd"], "Js Qs Kh", None),
    "lower-suit": Trial(_JQK, ["Jd Qd Kd"], "Js Qs Ks", "too_low"),
    "opening-without-3s": Trial(SUITED, [], "4s", "must_include_lowest", None),
    "3s-binds-only-the-first-play": Trial(SUITED, ["3s", *["pass"] * 3], "9s", None, None),
    "3s-does-not-bind-a-named-opener": Trial(SUITED, [], "9s", None),
    "card-named-twice": Trial(SUITED, [], "3s 3♠", "duplicate_card"),
    "card-out-of-range": Trial(SUITED, [], "11s", "unknown_card"),
    "card-not-held": Trial(SUITED, [], "9h", "card_not_held"),
    "seat-out-of-range": Trial(SUITED, ["3s"], "4: pass", "no_such_seat"),
    "negative-seat": Trial(SUITED, ["3s", "pass", "pass"], "-1: pass", "no_such_seat"),
    "pass-for-another-seat": Trial(SUITED, ["3s"], "2: pass", "not_your_turn"),
    "no-cards-is-no-pass": Trial(SUITED, ["3s"], "1:", "empty_move"),
}
