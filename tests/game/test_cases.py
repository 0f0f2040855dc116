"""The scripts of tests/cases, as they stand and as people save them."""

import re

import pytest

from tests.game.games import CASES
from tienlen.script import ScriptError, decode_script, read_script, write_record

each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
SHORT = [case for case in CASES if case.stat().st_size < 5000]
NUMBERED = re.compile(r"expect (turn|net|coins|places) ([-\d ]*\d)")


@each_case
def test_it_passes_and_so_does_its_record(case):
    match = read_script(case.read_text("utf-8"))
    again = read_script(write_record(match))
    assert [entry.events() for entry in again.entries] == [e.events() for e in match.entries]


def check_every_expected_number(case):
    lines, changed = case.read_text("utf-8").split("\n"), 0
    for index, line in enumerate(lines):
        if found := NUMBERED.match(line):
            what, actual = found[1], found[2].split()
            for at in range(len(actual)):
                wrong = " ".join([*actual[:at], str(int(actual[at]) + 1), *actual[at + 1 :]])
                with pytest.raises(ScriptError) as failure:
                    read_script("\n".join([*lines[:index], f"expect {what} {wrong}"]), case.name)
                assert str(failure.value) == (
                    f"{case.name}:{index + 1}: expected {what} {wrong}, actual: {' '.join(actual)}"
                )
                changed += 1
    assert changed


@pytest.mark.parametrize(
    "case",
    [
        case if case in SHORT else pytest.param(case, marks=pytest.mark.slow)
        for case in CASES
        if any(map(NUMBERED.match, case.read_text("utf-8").split("\n")))
    ],
    ids=lambda case: case.stem,
)
def test_changing_any_expected_number_fails(case):
    check_every_expected_number(case)


def outside_seeds(change):
    def changed(text):
        lines = text.split("\n")
        return "\n".join(line if line.startswith("seed") else change(line) for line in lines)

    return changed


def between_cards(separator):
    return lambda text: re.sub(r"(?<=[0-9JQKA][scdh]) (?=\w)", separator, text)


def suit_symbols(text):
    return re.sub(r"(?<=[0-9JQKA])[scdh]\b", lambda suit: "♠♣♦♥"["scdh".index(suit[0])], text)


RETYPED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "crlf-twice-converted": lambda text: text.replace("\n", "\r\r\n"),
    "capitals": outside_seeds(str.upper),
    "lower-case": outside_seeds(str.lower),
    "tabs": lambda text: text.replace(" ", "\t"),
    "non-breaking-spaces": lambda text: text.replace(" ", "\xa0"),
    "space-before-colon": lambda text: text.replace(":", "\u202f:"),
    "no-space-after-colon": lambda text: text.replace(": ", ":"),
    "commas": between_cards(", "),
    "semicolons": between_cards(";"),
    "commas-for-spaces": lambda text: text.replace(" ", ","),
    "cards-run-together": between_cards(""),
    "suit-symbols": suit_symbols,
    "minus-signs": lambda text: text.replace(" -", " −"),
    "blank-lines": lambda text: "\n \n" + text.replace("\n", "\n\n\t\n"),
    "outer-spaces": lambda text: text.replace("\n", "  \n\t "),
    "no-last-newline": str.rstrip,
    "dos-end-of-file": lambda text: text + "\x1a",
    "joined-files": lambda text: text.replace("\ndeal", "\n\ufeffdeal"),
    "no-seats-on-moves": lambda text: re.sub(r"(?m)^\d: ", "", text),
    "comments": lambda text: text.replace("\n", " # chặt, cœur\u2028 3s\n"),
}
ENCODED = {
    **{
        name: lambda text, name=name: text.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-32")
    },
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16-le-without-mark": lambda text: text.encode("utf-16-le"),
    "utf-16-be-without-mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: (text + "# cœur gelé").replace(" ", "\xa0").encode("cp1252"),
}
SAVED = ENCODED | {name: lambda text, f=f: f(text).encode() for name, f in RETYPED.items()}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_however_it_is_saved_the_result_is_the_same(save):
    for case in SHORT:
        text = case.read_text("utf-8")
        saved = read_script(decode_script(save(text)))
        assert write_record(saved) == write_record(read_script(text))
