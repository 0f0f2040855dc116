"""Numbers the fields of a flat row, so that adding one renumbers nothing by hand."""


class Layout:
    """Hands out consecutive indexes. `size` is how many it has given."""

    def __init__(self, size: int = 0) -> None:
        self.size = size

    def block(self, count: int) -> int:
        """The first of `count` new indexes."""
        self.size += count
        return self.size - count

    def field(self) -> int:
        return self.block(1)
