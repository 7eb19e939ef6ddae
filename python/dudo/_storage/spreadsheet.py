"""Tables as CSV, with cells that a spreadsheet leaves as they are."""

import csv
import io
from collections.abc import Iterable, Mapping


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
    """A spreadsheet would run a name that starts like a formula, unless an apostrophe leads."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
