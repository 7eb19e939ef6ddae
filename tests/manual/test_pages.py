"""The manual's quick snippets run, and its records read."""

import io
import re
from pathlib import Path

import pytest

import dudo
from released.manual import snippets_in
from released.running import run_page

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*/*.md"))]
# A snippet with any of these takes a second or more, or needs the result of one that does.
SLOW = (
    *("dudo serve", "dudo train", "dudo.train(", ".network", "Client(", "dudo.plot"),
    *("target 2e-3", "target=2e-3", "three.dudo", "five.dudo", "Round(5)", "verify --rules"),
    *("--dice 2 2 2", "(2, 2, 2)", "table.dudo", "solve --match --dice 3", "own.dudo"),
    *("tolerance 0.01", "tolerance=0.01", "audit master", "values --faces 4"),
    *("equilibrium belief --faces 4", "exploitability(solved)", "linear"),
)


@pytest.mark.usefixtures("cache")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_a_page_runs_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    run_page(snippets_in(page.read_text(encoding="utf-8")), SLOW)


def test_the_sample_records_read_without_a_fault():
    snippets = snippets_in((ROOT / "docs/playing/records.md").read_text(encoding="utf-8"))
    records = [dudo.Record.parse(code) for language, code in snippets if language == "text"]
    whole = [record.results for record in records if not record.from_memory]
    assert len(whole) >= 3
    assert all(results == whole[0] for results in whole)


def test_the_readmes_links_lead_somewhere():
    """MkDocs checks those of the other pages."""
    for path in re.findall(r"\]\(([^)#]+)", (ROOT / "README.md").read_text(encoding="utf-8")):
        assert (ROOT / path).exists(), path
