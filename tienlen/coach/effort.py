"""How long the search for a fresh drill goes on."""

from typing import NamedTuple

# A drill ends once this many positions in a row are not found, as when every price is 0.
MOST_FAILURES = 3
_MOST_DEALS, _MOST_SEARCHES = 200, 25


class Tried(NamedTuple):
    """What has gone into the search for one position."""

    deals: int = 0
    searches: int = 0

    @property
    def is_over(self) -> bool:
        return self.deals >= _MOST_DEALS or self.searches >= _MOST_SEARCHES
