"""People's names, which are plain text wherever they go."""

import unicodedata

from tienlen.wording.text import plain_text
from tienlen_service.refusals import Refusal

LONGEST_NAME = 32


def checked_name(name: str) -> str:
    """The name in NFC with its outer spaces gone, or a `Refusal`."""
    if len(name) <= 8 * LONGEST_NAME:  # normalising takes quadratic time at worst
        name = unicodedata.normalize("NFC", name).strip(" ")
    if len(name) > LONGEST_NAME:
        raise Refusal("bad_name", f"a name has at most {LONGEST_NAME} characters")
    if name != plain_text(name):
        raise Refusal("bad_name", "a name is plain text, with no control character")
    return name
