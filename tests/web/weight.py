"""What the page weighs: the bodies of its files, as the server compresses them."""

import re

from tests.service.http_api import fetch
from tienlen.wording.catalogues import PARTS
from tienlen_service.transports.http.page import FOLDER

MOST_KB = 100
ON_DEMAND = (
    "chart",
    "invitation",
    "join",
    "link",
    "new-table",
    "players",
    "public-tables",
    "rule-edits",
    "rule-fields",
    "rule-sets",
    "rules",
    "running-deal",
    "standings",
    "table-fields",
    "table-summary",
    "text-fields",
)


def all_files():
    return {path.relative_to(FOLDER).as_posix() for path in FOLDER.rglob("*") if path.is_file()}


def first_game_files():
    """In Vietnamese, which is the heaviest, and with every icon, as some browsers fetch them."""
    later = {"messages/fr.json", "js/page.js", "css/page.css"}
    later |= {f"js/dialogs/{name}.js" for name in ON_DEMAND}
    # A part is js/NAME/, css/NAME.css and messages/NAME.LANGUAGE.json.
    return {path for path in all_files() - later if not set(re.split("[/.]", path)[1:2]) & {*PARTS}}


def kilobytes(port, paths):
    responses = [fetch(port, f"/{path}", accept_encoding="gzip") for path in paths]
    assert responses and all(response.status == 200 for response in responses)
    return sum(len(response.data) for response in responses) / 1000
