"""Tables as CSV, with cells that a spreadsheet leaves as they are."""

import csv
import io
import re
from collections.abc import Iterable, Mapping

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# A formula; a number, a date or a time; or a truth value.
_CONVERTED = re.compile(
    rf"[-=+@]|(?=.*\d)(?:[-+\d .,:/%$€£()e]|[ap]m|{_MONTH})++$|(?:true|false)$", re.IGNORECASE
)


def csv_text(rows: Iterable[Mapping[str, object]]) -> str:
    """The first row's keys are the heading."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for number, row in enumerate(rows):
        if number == 0:
            writer.writerow(row)
        writer.writerow(map(_as_text, row.values()))
    return text.getvalue()


def listed(numbers: Iterable[int]) -> str:
    """Such as "[1 3 3]". Without the brackets a spreadsheet would see a number or a date."""
    return f"[{' '.join(map(str, numbers))}]"


def _as_text(cell: object) -> object:
    """An apostrophe leads any text that a spreadsheet would run or convert."""
    return f"'{cell}" if isinstance(cell, str) and _CONVERTED.match(cell.strip()) else cell
