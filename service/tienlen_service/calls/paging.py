"""Checks the requests of the calls that answer a page at a time."""

from tienlen.wording.language import tr
from tienlen_service.refusals import Refusal, bad_request


def page_size(asked: int, usual: int, most: int) -> int:
    if asked < 0:
        raise bad_request("page_size", tr("cannot be negative"))
    return min(asked or usual, most)


def bad_page_token() -> Refusal:
    return bad_request("page_token", tr("is not one that this call returned"))
