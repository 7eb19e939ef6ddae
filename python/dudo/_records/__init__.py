"""The record of a match, and its text."""

from dudo._records.record import Record, RecordedRound

__all__ = ["Record", "RecordedRound"]
