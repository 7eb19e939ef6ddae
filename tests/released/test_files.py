"""What users stored with a release opens whole, and what their programs read keeps its form."""

import csv
import re
import subprocess
import sys

import httpx
import numpy as np
import pytest

import dudo
from released import outputs
from released.facts import differences, facts

COMMAND = [sys.executable, "-m", "dudo"]


def rows(text):
    return list(csv.reader(text.splitlines()))


def test_checkpoints_open_and_resume_no_worse(release, saved):
    for name, released in saved("checkpoints").items():
        before = dudo.load(release / name)
        assert not list(differences(released, facts(before), name))
        target = before.exploitability / 2
        after = dudo.solve(before.game, target=target, threads=1, checkpoint=release / name)
        assert before.lower - 1e-9 <= after.lower <= after.upper <= before.upper + 1e-9
        assert after.exploitability <= target


def test_seeded_tables_only_gain_columns_at_the_end(release):
    for name, text in outputs.tables().items():
        for was, now in zip(rows((release / name).read_text()), rows(text), strict=True):
            assert now[: len(was)] == was, name


def test_a_review_only_gains_columns_at_the_end(release):
    was = rows((release / "review.csv").read_text())
    now = rows(dudo.review(release / "reviewed.txt").to_csv())
    assert (len(now), now[0][: len(was[0])]) == (len(was), was[0])


def test_a_trained_policy_sees_the_same_observations(release):
    today = outputs.observations()
    with np.load(release / "observations.npz") as released:
        for name in released:
            np.testing.assert_array_equal(today[name], released[name], name, strict=True)


@pytest.mark.parametrize("layout", ["sparse", "dense"])
def test_a_strategy_comes_back_from_its_arrays(release, layout):
    with np.load(release / f"strategy-{layout}.npz") as arrays:
        strategy = dudo.Strategy.from_arrays(dudo.Round(1, dudo.Rules(faces=2)), arrays)
    assert dudo.exploitability(strategy) < 1e-12


def test_a_match_in_the_terminal_resumes(release):
    path = release / "terminal-match.txt"
    before = dudo.Record.load(path).table()
    move = f"{before.legal_actions()[-1]}\n".encode()
    command = [*COMMAND, "play", "--save", path]
    subprocess.run(command, input=move, cwd=release, check=True, capture_output=True)
    after = dudo.Record.load(path).table()
    assert after.results[:-1][: len(before.results)] == before.results


def test_a_server_takes_up_its_folder(release, saved):
    command = [*COMMAND, "serve", "--port", "0", "--folder", release / "server"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            with httpx.Client(base_url=f"{address}api", trust_env=False, timeout=60) as client:
                for path, released in saved("server").items():
                    today = client.get(path).json()
                    assert not list(differences(released, today, path))
                move = {"turn": today["turn"], "action": next(iter(today["legal"]), None)}
                assert client.post(f"{path}/moves", json=move).json()["turn"] > today["turn"]
        finally:
            server.terminate()
