"""Checks the requests of the calls that answer a page at a time."""

from tienlen.wording.language import tr
from tienlen_service.refusals import Refusal, bad_request


def page_size(asked: int, usual: int, most: int) -> int:
    if asked < 0:
        raise bad_request("page_size", tr("cannot be negative"))
    return min(asked or usual, most)


def bad_page_token() -> Refusal:
    return bad_request("page_token", tr("is not one that this call returned"))


def page_number(page_token: str) -> int:
    """0 for the first page."""
    if page_token and not (page_token.isascii() and page_token.isdigit() and len(page_token) < 16):
        raise bad_page_token()
    return int(page_token or 0)


def latest_first(page_token: str) -> int:
    """For a list that counts down: this page holds the items below the returned number."""
    return page_number(page_token) or 10**16
