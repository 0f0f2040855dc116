"""The largest script. The largest seed and number are in `tienlen.shuffle`."""

MAX_SCRIPT_BYTES = 32 << 20
MAX_DEALS = 30_000  # so that a record of this many still fits the size above
MAX_NOTES = 300_000  # each takes far more memory than its line
MAX_LINE_LENGTH = 20_000  # room for the longest seed with every character escaped
MAX_NOTE_LENGTH = 1000
MAX_NAME_LENGTH = 200  # of a note's key, or of who plays a seat
