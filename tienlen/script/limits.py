"""The largest script. The largest seed and number are in `tienlen.shuffle`."""

MAX_SCRIPT_BYTES = 32 << 20
MAX_DEALS = 30_000  # so that a record of this many still fits the size above
MAX_NOTES = 300_000  # each takes far more memory than its line
MAX_LINE_LENGTH = 20_000  # room for the longest seed with every character escaped
MAX_NOTE_LENGTH = 1000
MAX_NAME_LENGTH = 200  # of a note's key, or of who plays a seat

_DEAL_START = "\ndeal "  # in a record


def within_limits(record: str) -> str:
    """A record's header, and as many of its first deals as a script may hold."""
    deals, notes, size = record.count(_DEAL_START), record.count("\nnote "), len(record.encode())
    end = len(record)
    while deals and (deals > MAX_DEALS or notes > MAX_NOTES or size > MAX_SCRIPT_BYTES):
        start = record.rindex(_DEAL_START, 0, end)
        last, end = record[start:end], start
        deals, notes, size = deals - 1, notes - last.count("\nnote "), size - len(last.encode())
    return record[:end]
