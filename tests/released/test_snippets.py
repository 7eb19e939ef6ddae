"""Each release's quick snippets still run. scripts/run_released_manuals.py runs them all."""

import io

import pytest

from released.conftest import RELEASES
from released.manual import read_snippets
from released.running import run_page

# A snippet with any of these takes seconds or more, or needs the result of one that does.
SLOW = (
    *("dudo serve", "dudo train", "own.network", "Client(", "linear", "tournament equilibrium"),
    *("target 2e-3", "target=2e-3", "three.dudo", "five.dudo", "Round(5)", "dudo.plot"),
    *("--dice 2 2 2", "(2, 2, 2)", "table.dudo", "solve --match --dice 3", "own.dudo"),
    *("tolerance 0.01", "tolerance=0.01", "time_limit=2", "audit master", "values --faces 4"),
    *("equilibrium belief --faces 4", "exploitability(solved)", "verify --rules"),
)
PAGES = [
    pytest.param(snippets, id=f"{release.name}/{page}")
    for release in RELEASES
    for page, snippets in read_snippets(release).items()
]


@pytest.mark.usefixtures("cache")
@pytest.mark.parametrize("snippets", PAGES)
def test_a_page_runs_in_order(snippets, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    run_page(snippets, SLOW)
