"""What is wrong with a record, line by line."""

import dataclasses
from collections.abc import Sequence

from dudo._base.errors import IllegalMoveError, InputError
from dudo._records.lines import Line

_MOST_LISTED = 50


class Unsaid(InputError):
    """The record is unclear, or leaves something open, which no change of rules would mend."""


@dataclasses.dataclass
class Fault:
    """One that `spoils` its round leaves none of the round's moves to be trusted."""

    line: Line
    error: InputError
    spoils: bool = True

    @property
    def breaks_a_rule(self) -> bool:
        return not isinstance(self.error, Unsaid)

    def __str__(self) -> str:
        return f"{self.line}: {self.error}"


def refusal(faults: Sequence[Fault], advice: str = "") -> InputError:
    """An error with a line for each fault, in the record's order, and then the advice."""
    faults = sorted(faults, key=lambda fault: fault.line.number)
    lines = list(map(str, faults[:_MOST_LISTED]))
    if len(faults) > _MOST_LISTED:
        lines.append(f"and {len(faults) - _MOST_LISTED:,} more")
    kind = IllegalMoveError if isinstance(faults[0].error, IllegalMoveError) else InputError
    return kind(("\n" if lines[1:] else ". ").join(filter(None, (*lines, advice))))
