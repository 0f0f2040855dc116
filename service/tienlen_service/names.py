"""People's names, which are plain text wherever they go."""

import unicodedata

from tienlen_service.refusals import Refusal

LONGEST_NAME = 32

# Controls, formats (such as overrides of the writing direction), surrogates and line separators.
_NOT_PLAIN = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_JOINERS = "\u200c\u200d"  # formats too, but Persian and emoji need them


def checked_name(name: str) -> str:
    """The name in NFC with its outer spaces gone, or a `Refusal`."""
    if len(name) <= 8 * LONGEST_NAME:  # normalising takes quadratic time at worst
        name = unicodedata.normalize("NFC", name).strip(" ")
    if len(name) > LONGEST_NAME:
        raise Refusal("bad_name", f"a name has at most {LONGEST_NAME} characters")
    if name != plain_text(name):
        raise Refusal("bad_name", "a name is plain text, with no control character")
    return name


def plain_text(text: str) -> str:
    """The text with nothing left in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(
        "\ufffd" if unicodedata.category(char) in _NOT_PLAIN and char not in _JOINERS else char
        for char in text
    )
