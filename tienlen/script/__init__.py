"""Scripts and records: one text format that people type and programs write. No I/O."""

from tienlen.script.audit import Discrepancy, discrepancies
from tienlen.script.cutting import cut_at, only_deal
from tienlen.script.encoding import decode_script
from tienlen.script.errors import Contradiction, ScriptError
from tienlen.script.reader import read_script
from tienlen.script.writer import Recorder, write_entry, write_header, write_record

__all__ = [
    "Contradiction",
    "Discrepancy",
    "Recorder",
    "ScriptError",
    "cut_at",
    "decode_script",
    "discrepancies",
    "only_deal",
    "read_script",
    "write_entry",
    "write_header",
    "write_record",
]
