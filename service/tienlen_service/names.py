"""What people write, their names and their talk, which is plain text wherever it goes."""

import unicodedata

from tienlen.wording.language import tr
from tienlen.wording.text import plain_text
from tienlen_service.refusals import Refusal

LONGEST_NAME = 32
LONGEST_TALK = 200


def checked_name(name: str) -> str:
    """The name in NFC with its outer spaces gone, or a `Refusal`."""
    name = _normalized(name, LONGEST_NAME)
    if len(name) > LONGEST_NAME:
        raise Refusal("bad_name", tr("a name has at most {limit} characters", limit=LONGEST_NAME))
    if name != plain_text(name):
        raise Refusal("bad_name", tr("a name is plain text, with no control character"))
    return name


def checked_talk(text: str) -> str:
    """As `checked_name`, for a line of talk."""
    text = _normalized(text, LONGEST_TALK)
    if len(text) > LONGEST_TALK or not text.strip():
        message = tr("a message has from 1 to {limit} characters", limit=LONGEST_TALK)
        raise Refusal("bad_text", message, limit=LONGEST_TALK)
    if text != plain_text(text):
        raise Refusal("bad_text", tr("a message is plain text, with no control character"))
    return text


def _normalized(text: str, longest: int) -> str:
    """Text that is far too long is left as it is, since normalising may take quadratic time."""
    return unicodedata.normalize("NFC", text).strip(" ") if len(text) <= 8 * longest else text
