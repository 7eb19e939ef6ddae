"""Each release's quick snippets still run. scripts/run_released_manuals.py runs them all."""

import io
import shlex
import subprocess

import numpy as np
import pytest

import dudo
from dudo._cli import main
from released import surface
from released.conftest import RELEASES
from released.manual import needs_a_clone, read_snippets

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
    namespace = {"dudo": dudo, "np": np}  # A slow snippet may have been the one to import them.
    for snippet in snippets:
        is_slow = any(words in snippet.code for words in SLOW)
        if snippet.language == "python" and not is_slow:
            exec(snippet.code, namespace)
        elif snippet.language == "sh" and not needs_a_clone(snippet):
            run_shell(snippet.code, only_parse=is_slow)


def run_shell(code, only_parse):
    """The command runs in this process, which saves starting Python for each line."""
    others, _, _ = code.partition("\ndudo ")
    if not code.startswith("dudo "):
        subprocess.run(["sh", "-c", others], check=True)
        code = code.removeprefix(others)
    for command in code.split("&&"):
        _, *words = shlex.split(command, comments=True)
        if only_parse:
            surface.parser_for(words[0]).parse_args(words)
        else:
            assert main(words) == 0, command
