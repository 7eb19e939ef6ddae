"""The installed C library, called as another language would. cpp/tests/capi has the rest."""

import ctypes
from ctypes import POINTER, byref, c_char_p, c_double, c_int, c_int64, c_uint64, c_void_p
from pathlib import Path

import numpy as np
import pytest

import dudo
from models.round import random_policy

LIBRARIES = Path(dudo.get_cmake_dir()).parents[1]
pytestmark = pytest.mark.skipif(not LIBRARIES.is_dir(), reason="only the extension was built")


class SolutionInfo(ctypes.Structure):
    _fields_ = (("lower", c_double), ("upper", c_double), ("stopped_by", c_int))


@pytest.fixture(scope="module")
def c():
    (file,) = (file for file in LIBRARIES.glob("*dudo_c.*") if file.suffix != ".a")
    library = ctypes.CDLL(str(file))
    library.dudo_last_error.restype = library.dudo_version.restype = c_char_p
    library.dudo_table_new.argtypes = (c_void_p, c_uint64, POINTER(c_void_p))
    return library


def make(c, function, *arguments):
    made = c_void_p()
    assert function(*arguments, byref(made)) == 0, c.dudo_last_error()
    return made


def ints(*numbers):
    return (c_int * len(numbers))(*numbers), len(numbers)


def bounds(c, solution):
    info = SolutionInfo()
    assert c.dudo_solution_describe(solution, byref(info)) == 0
    return info.lower, info.upper


def test_the_version_is_the_packages(c):
    assert c.dudo_version().decode() == dudo.__version__


def test_an_error_is_a_code_and_a_message(c):
    assert c.dudo_rules_new(b"poker", 6, byref(c_void_p())) == 1
    assert b"poker" in c.dudo_last_error()


def test_a_seed_rolls_the_dice_that_it_does_in_python(c):
    match = make(c, c.dudo_match_new, make(c, c.dudo_rules_new, b"dudo", 6), *ints(5, 5))
    faces, size = ints(*[0] * 5)
    assert c.dudo_table_hand(make(c, c.dudo_table_new, match, 7), 1, faces, size) == 0
    assert tuple(faces) == dudo.Table(dudo.Match(5), seed=7).view(1).hand


@pytest.mark.parametrize("preset", ["dudo", "bluff", "perudo"])
def test_the_library_finds_the_shipped_solution(c, preset):
    match = make(c, c.dudo_presolved, make(c, c.dudo_rules_new, preset.encode(), 6))
    expected = dudo.presolved(preset)
    assert bounds(c, match) == (expected.lower, expected.upper)

    strategy = expected.round((2, 2)).strategy
    row = (c_double * 25)()
    solved = make(c, c.dudo_solution_round, match, 2, 2)
    assert c.dudo_solution_probabilities(solved, *ints(5, 2), *ints(2), row, 25) == 0
    found = {strategy.game.action(at): chance for at, chance in enumerate(row) if chance}
    assert found == pytest.approx(strategy.probabilities((2, 5), ["1x3"]))


def test_c_and_python_open_each_others_files(c, tmp_path):
    solved = dudo.solve(dudo.Round(2), target=1e-2)
    solved.save(tmp_path / "é.dudo", flat=True)
    loaded = make(c, c.dudo_load, str(tmp_path / "é.dudo").encode())
    assert bounds(c, loaded) == (solved.lower, solved.upper)
    assert c.dudo_solution_save(loaded, str(tmp_path / "ñ.dudo").encode()) == 0
    assert dudo.load(tmp_path / "ñ.dudo").verify().upper == pytest.approx(solved.upper)


@pytest.mark.parametrize("dice", [(2, 1), (1, 1, 1)])
def test_pythons_dense_tables_are_measured_alike(c, dice):
    game = dudo.Round(dice, dudo.Rules.preset("perudo", faces=3))
    kind = dudo.Strategy if game.players == 2 else dudo.MultiwayStrategy
    strategy = kind.from_function(game, random_policy(game, 1))
    _, *tables = strategy.to_arrays(dense=True).values()
    rows = np.concatenate(tables)
    native = make(c, c.dudo_round_new, make(c, c.dudo_rules_new, b"perudo", 3), *ints(*dice))
    made = make(c, c.dudo_strategy_from_array, native, rows.ctypes, c_int64(rows.size))
    found = c_double()
    assert c.dudo_exploitability(made, byref(found)) == 0
    assert found.value == pytest.approx(dudo.exploitability(strategy))
    for seat in range(game.players):
        assert c.dudo_best_response(made, seat, byref(found), None) == 0
        assert found.value == pytest.approx(dudo.best_response(strategy, seat).value)

    table = make(c, c.dudo_table_resample, make(c, c.dudo_table_new, native, 7), 1, c_uint64(8))
    index = c_int64()
    assert c.dudo_table_index(table, byref(index)) == 0
    assert index.value == dudo.Table(game, 7).resample(1, 8).infoset_index()
