"""What users stored with a release opens whole, and what their programs read keeps its form."""

import subprocess
import sys

import numpy as np
import pytest

import dudo
from released import outputs, server
from released.conftest import RELEASES
from released.facts import differences, facts

# The first had no cache or networks. Its record and exports are in tests/fixtures itself.
after_the_first = pytest.mark.parametrize(
    "release",
    [folder for folder in RELEASES if folder.name != "release-f6a6906"],
    indirect=True,
    ids=lambda folder: folder.name,
)


def test_solutions_and_checkpoints_open(release, saved):
    for name, released in saved("solutions").items():
        assert not list(differences(released, facts(dudo.load(release / name)), name))


def test_checkpoints_resume_no_worse(release):
    for path in release.glob("*-checkpoint.dudo"):
        before = dudo.load(path)
        game, target = getattr(before, "subgame", None) or before.game, before.exploitability / 2
        after = dudo.solve(game, target=target, threads=1, checkpoint=path)
        assert after.exploitability <= target
        if not isinstance(before, dudo.MultiwaySolution):
            assert before.lower - 1e-9 <= after.lower <= after.upper <= before.upper + 1e-9


@after_the_first
def test_the_cache_is_found(release, saved, monkeypatch):
    released = saved("cache")["solution"]
    monkeypatch.setenv("DUDO_CACHE", str(release / "cache"))
    rules = dudo.load(release / "match.dudo").match.rules
    assert not list(differences(released, facts(dudo.presolved(rules))))


@after_the_first
def test_a_network_plays_as_it_did(release, saved):
    released = saved("training")["answers"]
    assert outputs.network_answers(release / "trained.network") == [
        pytest.approx(answer, abs=1e-6) for answer in released
    ]


@after_the_first
def test_a_training_resumes(release, saved):
    released = saved("training")
    arguments = released["arguments"] | {"iterations": released["iterations"] + 2}
    training = dudo.train(
        dudo.Match(2, 3, "perudo"), checkpoint=release / "training.work", **arguments
    )
    done = [report.iterations for report in training.history]
    assert done[-1] == released["iterations"] + 2
    assert released["iterations"] in done


@after_the_first
def test_records_open(release, saved):
    for name, released in saved("records").items():
        assert not list(differences(released, facts(dudo.Record.load(release / name)), name))


def test_tables_only_gain_columns_at_the_end(release, saved):
    today = outputs.columns(release / "reviewed.txt")
    for name, released in saved("columns").items():
        assert today[name][: len(released)] == released, name


@after_the_first
def test_exports_keep_their_form(release, tmp_path):
    outputs.export(dudo.load(release / "exported.dudo"), tmp_path / "today")
    for was in (release / "exports").iterdir():
        now = tmp_path / "today" / was.name
        if was.suffix == ".npz":
            with np.load(was) as old, np.load(now) as new:
                np.testing.assert_equal({name: new[name] for name in old}, dict(old))
        else:
            lines = zip(was.read_text().splitlines(), now.read_text().splitlines(), strict=True)
            assert all(new == old or new.startswith(f"{old},") for old, new in lines), was.name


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
    command = [sys.executable, "-m", "dudo", "play", "--save", path]
    subprocess.run(command, input=move, cwd=release, check=True, capture_output=True)
    after = dudo.Record.load(path).table()
    assert after.results[:-1][: len(before.results)] == before.results


def test_a_server_takes_up_its_folder(release, saved):
    released = saved("server")
    with server.serving(release / "server") as client:
        assert not list(differences(released, server.contents(client)))
        path = next(
            f"/matches/{key}" for key, was in released["matches"].items() if not was["over"]
        )
        state = client.get(path).json()
        assert server.move(client, path, state)["turn"] > state["turn"]
