import csv

import pytest

from dudo._storage.spreadsheet import csv_text


def cell(value):
    return list(csv.reader(csv_text([{"name": value}]).splitlines()))[1][0]


@pytest.mark.parametrize("text", ["=1+1", " @Ann", "007", "3-4", "1 3/4", "1e5", "May 5", "TRUE"])
def test_text_that_a_spreadsheet_would_change_is_marked_as_text(text):
    assert cell(text) == f"'{text}"


@pytest.mark.parametrize("value", ["Ann", "May", "basic 2", "3x4", "[1 3]", -0.5, 7])
def test_other_cells_are_left_alone(value):
    assert cell(value) == str(value)
