"""The record of a match, its text, and the table that keeps one."""

from dudo._records.record import Record, RecordedMove, Table
from dudo._records.transcript import RecordedRound
from dudo._storage.text import decode_text

__all__ = ["Record", "RecordedMove", "RecordedRound", "Table", "decode_text"]
