"""Solving rounds of three to six players, and their files."""

import dataclasses
import pickle
import signal
from pathlib import Path

import numpy as np
import pytest

import dudo
from dudo._storage import archive
from models.multiway import values_and_gains
from models.trees import random_multiway_round

FIXTURES = Path(__file__).parent.parent / "fixtures"
SMALL = dudo.Round((1, 1, 1), "perudo")
MEDIUM = dudo.Round((2, 2, 2), "perudo")
LARGE = dudo.Round((5, 5, 5), "perudo")


def assert_as_the_model_has_it(solution):
    values, gains = values_and_gains(solution.strategy)
    assert solution.values == pytest.approx(values, abs=1e-12)
    assert solution.gains == pytest.approx(gains, abs=1e-9)


@pytest.mark.parametrize("seed", range(100, 112))
def test_random_rules_converge_to_what_the_model_confirms(seed):
    game = random_multiway_round(seed)
    game = dudo.Round(game.dice, dataclasses.replace(game.rules, calza_anyone=False))
    solution = dudo.solve(game, target=2e-3, iterations=20_000)
    assert (solution.converged, solution.stopped_by) == (True, "target")
    assert_as_the_model_has_it(solution)


@pytest.mark.parametrize("seed", range(116, 128))
def test_any_floor_leaves_the_gains_true(seed):
    game = random_multiway_round(seed)
    openings = game.legal_actions()
    assert_as_the_model_has_it(
        dudo.solve(game, floor=openings[seed % len(openings)], iterations=60)
    )


def test_every_instruction_set_converges(instruction_set):
    assert dudo.solve(SMALL, target=1e-5, iterations=30_000).converged
    assert dudo.solve(dudo.Round((3, 2, 3), "dudo"), target=0.04, iterations=1000).converged


def test_a_floor_that_the_opener_keeps_passing_under_is_lowered():
    game = dudo.Round((2, 2, 2), dudo.Rules(faces=3, order="strict"))
    lowered, held = (dudo.solve(game, floor=floor, iterations=2000) for floor in ("auto", "4x1"))
    assert lowered.exploitability < 1e-3 < held.exploitability


@pytest.mark.parametrize("dice", [(1, 5, 5), (2, 3, 3), (5, 4, 1)])
def test_a_first_floor_that_is_too_high_costs_few_iterations(dice):
    assert dudo.solve(dudo.Round(dice, "perudo"), target=1e-2, iterations=600).converged


def test_threads_change_nothing():
    game = dudo.Round((5, 4, 5), "perudo")
    one, three = (dudo.solve(game, iterations=80, threads=threads) for threads in (1, 3))
    assert one == three
    assert (one.stopped_by, one.converged) == ("iterations", False)
    assert one.verify() == one


def test_progress_only_improves_and_can_stop_the_solve():
    seen = []

    def watch(progress):
        seen.append(progress)
        if progress.iterations > 50:
            raise StopIteration

    solution = dudo.solve(LARGE, progress=watch)
    assert solution.stopped_by == "interrupt"
    figures = [progress.exploitability for progress in seen]
    assert figures == sorted(figures, reverse=True)
    assert figures[0] > figures[-1] == solution.exploitability
    assert (seen[-1].values, seen[-1].gains) == (solution.values, solution.gains)


def test_ctrl_c_keeps_the_best_and_writes_the_checkpoint(tmp_path):
    def interrupt(progress):
        if progress.iterations > 20:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt) as caught:
        dudo.solve(LARGE, progress=interrupt, checkpoint=tmp_path / "work")
    assert dudo.load(tmp_path / "work").verify() == caught.value.solution


@pytest.mark.parametrize(
    ("limit", "reason"), [({"time_limit": 0.05}, "time"), ({"memory_limit": 10**6}, "memory")]
)
def test_a_limit_leaves_a_true_result(limit, reason):
    solution = dudo.solve(LARGE, **limit)
    assert (solution.stopped_by, solution.converged) == (reason, False)
    assert solution.verify() == solution


def test_a_checkpoint_saves_the_work(tmp_path):
    path, counts = tmp_path / "work", []
    first = dudo.solve(MEDIUM, iterations=100, checkpoint=path)
    assert dudo.solve(MEDIUM, checkpoint=path, memory_limit=1000) == first
    resumed = dudo.solve(
        MEDIUM, iterations=250, checkpoint=path, progress=lambda at: counts.append(at.iterations)
    )
    assert (counts[0], counts[-1]) == (100, 250)
    assert resumed.exploitability < 0.8 * first.exploitability
    with pytest.raises(dudo.FileError, match=r"is a checkpoint of Round\(dice=\(2, 2, 2\)"):
        dudo.solve(SMALL, checkpoint=path)
    with pytest.raises(dudo.FileError, match="another floor"):
        dudo.solve(MEDIUM, checkpoint=path, floor="2x2")


def test_a_state_with_any_word_changed_is_refused_or_harmless(tmp_path):
    game, path = dudo.Round((1, 1, 1), dudo.Rules(faces=2)), tmp_path / "work"
    dudo.solve(game, iterations=8, floor="2x2", checkpoint=path)
    file = archive.Archive(path)
    arrays, refusals = {name: file[name] for name in file}, 0
    for place in [*range(16), *range(16, len(arrays["state"]), 37)]:
        state = arrays["state"].copy()
        state[place] = (0xFFC00000, 5)[place % 2]
        archive.write(path, file.kind, file.header, arrays | {"state": state}, version=2)
        try:
            solution = dudo.solve(game, iterations=16, floor="2x2", checkpoint=path)
        except dudo.FileError:
            refusals += 1
            with pytest.raises(dudo.FileError, match="not a state"):
                dudo.load(path).verify()
        else:
            assert np.isfinite(solution.gains).all()
    assert refusals >= 5


def test_a_start_is_never_lost():
    good = dudo.solve(SMALL, target=1e-4)
    assert dudo.solve(SMALL, iterations=1, start=good).strategy == good.strategy


@pytest.mark.parametrize("flat", [False, True])
def test_a_file_and_a_pickle_lose_nothing(flat, tmp_path):
    game = dudo.Round((2, 1, 2, 1), dudo.Rules(faces=4, wild_claims="cancel", calza=True))
    solution = dudo.solve(game, iterations=40, floor="2x2")
    solution.save(tmp_path / "saved", flat=flat)
    loaded = dudo.load(tmp_path / "saved")
    assert loaded == loaded.verify() == solution == pickle.loads(pickle.dumps(solution))
    assert loaded.stopped_by is None


@pytest.mark.parametrize(
    "name", ["multiway-v2.dudo", "multiway-v1.flat", "multiway-checkpoint-v2.dudo"]
)
def test_each_format_has_a_fixture(name):
    solution = dudo.load(FIXTURES / name)
    assert solution.game == dudo.Round((2, 1, 1), dudo.Rules(faces=3, calza=True))
    proved = solution.verify()
    assert proved.values + proved.gains == pytest.approx(
        solution.values + solution.gains, abs=1e-12
    )
    assert 1e-3 < proved.exploitability < 0.5


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (SMALL, {"method": "lp"}, "method='lp' cannot be used with three or more players"),
        (SMALL, {"fixed": {(None, ()): {"1x2": 1}}}, "fixed cannot be used"),
        (SMALL, {"floor": "9x9"}, "floor must be"),
        (SMALL, {"start": dudo.load(FIXTURES / "multiway-v2.dudo")}, "start cannot be used"),
        (dudo.Round((8, 1, 1)), {}, "a player has 8 dice"),
    ],
)
def test_bad_requests(game, options, message):
    with pytest.raises(dudo.InputError, match=message):
        dudo.solve(game, **options)
