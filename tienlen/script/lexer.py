"""The values on a line: numbers, names and free text, read and written."""

from __future__ import annotations

import json
import re

from tienlen.script.errors import Fault
from tienlen.script.limits import MAX_NAME_LENGTH, MAX_NOTE_LENGTH
from tienlen.shuffle import MAX_NUMBER, normal_seed
from tienlen.wording.language import tr
from tienlen.wording.numbers import amount

VERSION = 1
UNKNOWN = "?"  # in a `hand` line: the cards that nobody wrote down
CURLY_QUOTES = ("“", "”", "„")  # what an editor makes of "

_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\x1a"  # left by joined files, web pages and DOS
_FIRST_WORD = re.compile(rf"[\s{_INVISIBLE}]*([^\s#,;{_INVISIBLE}]*)[,;]?[\s{_INVISIBLE}]*")
_SPACING = re.compile(rf"[\s,;{_INVISIBLE}]+")
_NUMBER = re.compile(r"([-+−–]?)0*([0-9]+)")
_UNDECODED = re.compile("[\ud800-\udfff]")
_NOT_IN_NAMES = re.compile(r"[^\w.:-]")
# Controls, line separators, overrides of the writing direction, and undecoded bytes.
_NOT_IN_NOTES = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_QUOTE = 40


def first_word(line: str) -> tuple[str, str]:
    """The first word in lower case, and the rest as it stands."""
    found = _FIRST_WORD.match(line)
    assert found is not None  # every part of the pattern is optional
    return found[1].lower(), line[found.end() :]


def split_words(text: str) -> list[str]:
    """The words before any comment."""
    text = text.partition("#")[0]
    check_decoded(text)
    return _SPACING.sub(" ", text).split()


def check_decoded(text: str) -> None:
    if _UNDECODED.search(text):
        raise Fault("not_text", tr("this line is not UTF-8 text: save the script as UTF-8"))


def quoted(word: str) -> str:
    """A word of the script, for an error message."""
    return repr(word if len(word) <= _LONGEST_QUOTE else word[:_LONGEST_QUOTE] + "…")


def read_number(word: str) -> int:
    found = _NUMBER.fullmatch(word) if len(word) <= _LONGEST_QUOTE else None
    if found is None and not word.lstrip("-+").isdecimal():
        raise ValueError(tr("{word} is not a whole number", word=quoted(word)))
    if found is None or int(found[2]) > MAX_NUMBER:
        raise Fault(
            "too_large",
            tr("a number is at most {most}, in the digits 0 to 9", most=amount(MAX_NUMBER)),
        )
    return int(found[2]) if found[1] in "+" else -int(found[2])


def read_numbers(words: list[str], seats: int, what: str) -> tuple[int, ...]:
    if any(len(word) == 3 and word[0] == "0" for word in words):
        raise ValueError(tr("write numbers with no mark between the thousands, like 1000"))
    numbers = tuple(map(read_number, words))
    if len(numbers) != seats:
        raise ValueError(
            tr(
                "{line} needs {seats} numbers, one for each seat, not {given}",
                line=what,
                seats=seats,
                given=len(numbers),
            )
        )
    return numbers


def read_seat(word: str, seats: int) -> int:
    seat = read_number(word)
    if seat not in range(seats):
        raise Fault(
            "no_such_seat",
            tr("there is no seat {seat}: the seats are 0 to {last}", seat=seat, last=seats - 1),
        )
    return seat


def check_version(line: str) -> None:
    """`line` is what follows the keyword, here and in `read_seed`."""
    found = split_words(line)
    if len(found) != 1:
        raise ValueError(
            tr("tienlen needs the format's version: tienlen {version}", version=VERSION)
        )
    version = read_number(found[0])
    if version > VERSION:
        cause = tr(
            "format version {version} is newer than this release reads: upgrade tienlen",
            version=version,
        )
        raise Fault("newer_format", cause)
    if version < 1:
        raise ValueError(tr("there is no format version {version}", version=version))


def read_seed(line: str) -> str:
    text = read_text(line)
    check_decoded(text)
    if not line.startswith('"'):
        if not text:
            raise ValueError(tr("seed needs its text"))
        if text.startswith(CURLY_QUOTES):
            raise ValueError(
                tr(
                    'use straight quotes, like seed "a #1"; if the curly ones are part of the'
                    " seed, put straight ones around them"
                )
            )
        if re.match(r"#\S", line[len(text) :]):
            raise ValueError(tr("put a seed that holds # in double quotes, or a space before #"))
    return normal_seed(text)


def read_name(word: str) -> str:
    """A note's key, or who plays a seat. Only `module:attribute` keeps its capitals."""
    name = word if ":" in word else word.lower()
    if name != write_name(name):
        raise ValueError(
            tr(
                "{word} is not a name: use up to {most} letters, digits and - _ . :",
                word=quoted(word),
                most=MAX_NAME_LENGTH,
            )
        )
    return name


def write_name(name: str) -> str:
    """The name as one word that `read_name` accepts, whatever it holds."""
    word = _NOT_IN_NAMES.sub("_", name if ":" in name else name.lower())[:MAX_NAME_LENGTH]
    return word or "_"


def read_text(text: str) -> str:
    """Free text up to any comment, or a JSON string."""
    if not text.startswith('"'):
        return text.partition("#")[0].rstrip().rstrip(_INVISIBLE)
    try:
        value, end = json.JSONDecoder(strict=False).raw_decode(text)
    except ValueError:
        value, end = "", 0
    if split_words(text[end:]):
        raise ValueError(tr('text that starts with " must be one JSON string, like "a \\"b\\" #1"'))
    return str(value)


def write_text(text: str) -> str:
    """The text on one line, so that `read_text` gives it back."""
    looks_quoted = text[:1] in ("", '"', *CURLY_QUOTES)
    if text.isprintable() and text == text.strip() and "#" not in text and not looks_quoted:
        return text
    escaped = json.dumps(text, ensure_ascii=False)
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in escaped)


def plain_note(text: str) -> str:
    """A note's text, made safe to show on a terminal."""
    return _NOT_IN_NOTES.sub("\ufffd", text[:MAX_NOTE_LENGTH].replace("\t", " "))
