import dataclasses
import pickle
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import dudo
from dudo._storage import archive
from models.round import RoundModel, random_round
from models.trees import random_strategy

GAME = dudo.Round(1, dudo.Rules(faces=3))
PINS = {((2,), ()): {"1x3": Fraction(1, 3), "2x3": Fraction(2, 3)}}


def unproved(strategy):
    return dudo.Solution(strategy=strategy, lower=0.0, upper=0.0, converged=True, method="cfr")


def saved(solution, tmp_path):
    solution.save(tmp_path / "solution.dudo")
    return dudo.load(tmp_path / "solution.dudo")


@pytest.mark.parametrize("fixed", [None, PINS])
def test_an_exact_solution_survives_files_and_pickles(fixed, tmp_path):
    solution = dudo.solve(GAME, fixed=fixed)
    assert saved(solution, tmp_path) == solution == pickle.loads(pickle.dumps(solution))
    proved = saved(solution, tmp_path).verify()
    assert proved.converged
    assert proved.lower <= proved.exact_value == solution.exact_value <= proved.upper
    assert (proved.exact_value == Fraction(1, 9)) == (fixed is None)
    assert f"exactly {proved.exact_value}" in repr(proved)


def test_exact_probabilities_are_those_that_are_played():
    solution, model = dudo.solve(GAME, fixed=PINS), RoundModel(GAME)
    assert solution.exact_probabilities((2,)) == PINS[(2,), ()]
    for history in model.histories():
        for hand in model.hands[0]:
            exact = solution.exact_probabilities(hand, history)
            assert sum(exact.values()) == 1
            assert solution.strategy.probabilities(hand, history) == pytest.approx(exact)
    assert unproved(solution.strategy).exact_probabilities((2,)) is None


def test_fractions_may_have_any_length(tmp_path):
    tiny, solution = Fraction(1, 7**9000), dudo.solve(GAME)
    fractions = tuple(tuple(p - tiny for p in row) for row in solution._fractions)
    solution = dataclasses.replace(solution, exact_value=tiny, _fractions=fractions)
    assert saved(solution, tmp_path) == solution
    assert len(repr(solution)) < 200


@pytest.mark.parametrize("seed", range(10))
def test_verify_trusts_no_stored_bound(seed, tmp_path):
    strategy = random_strategy(random_round(seed), seed)
    proved = saved(unproved(strategy), tmp_path).verify()
    lower, upper = RoundModel(strategy.game).bounds(strategy.probabilities)
    assert (proved.lower, proved.upper) == pytest.approx((lower, upper), abs=1e-9)
    assert proved.converged == (upper - lower < 1e-9)


def test_verify_trusts_no_stored_exact_value():
    solution = dudo.solve(GAME)
    assert dataclasses.replace(solution, exact_value=Fraction(1)).verify() == solution.verify()
    assert dataclasses.replace(solution, _fractions=None).verify().exact_value is None
    unpinned = dataclasses.replace(dudo.solve(GAME, fixed=PINS), fixed={})
    assert unpinned.verify().exact_value is None


def test_verify_refuses_a_strategy_that_breaks_its_pins():
    with pytest.raises(dudo.InputError, match="does not obey the pin"):
        dataclasses.replace(dudo.solve(GAME), fixed=PINS).verify()


def test_multiples_of_a_small_step_take_two_bytes(tmp_path):
    arrays = dudo.Strategy.uniform(GAME).to_arrays()
    steps = np.array([1, 2**15, 2**16 - 1])
    arrays |= {
        "opener_parent": [-1, 0, 0, 0],
        "opener_action": [-1, 1, 2, 0],
        "opener_node": [1, 1, 2, 2, 3],
        "opener_hand": [0, 1, 0, 1, 2],
        "opener_probability": np.array([*steps[:2], *(2**16 - steps[:2]), 2**16]) / 2**16,
        "opener_uniform": False,
    }
    solution = unproved(dudo.Strategy.from_arrays(GAME, arrays))
    loaded = saved(solution, tmp_path).strategy.to_arrays()
    assert np.array_equal(loaded["opener_probability"], arrays["opener_probability"])
    assert archive.Archive(tmp_path / "solution.dudo")["opener/probability"].itemsize == 2


@pytest.mark.parametrize(
    "change",
    [
        {"game": None},
        {"game": {"dice": [1, 1], "rules": {"faces": 2}, "payoffs": [-1, 1]}},
        {"lower": "high"},
        {"exact_value": "0x1/0x0"},
        {"fixed": [{"hand": [1], "history": [], "mix": {"dudo": "0x1/0x1"}}]},
        {"opener/rung": np.zeros(3)},
        {"opener/options": np.zeros(1, dtype=np.int16)},
        {"responder/fractions": np.frombuffer(b"0x1/0x2", dtype=np.uint8)},
    ],
)
def test_nonsense_with_good_checksums_is_refused_by_name(change, tmp_path):
    path = tmp_path / "forged.dudo"
    dudo.solve(GAME).save(path)
    file = archive.Archive(path)
    header = {key: change.get(key, value) for key, value in file.header.items()}
    archive.write(path, "solution", header, {name: change.get(name, file[name]) for name in file})
    with pytest.raises(dudo.FileError, match=r"forged\.dudo"):
        dudo.load(path)


def test_a_file_of_the_first_format_still_opens():
    solution = dudo.load(Path(__file__).parents[1] / "fixtures" / "solution-v1.dudo")
    assert (solution.game, solution.fixed) == (GAME, PINS)
    assert solution.verify().exact_value == dudo.solve(GAME, fixed=PINS).exact_value
