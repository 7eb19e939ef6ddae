"""The flat form, which C and C++ programs read."""

import re
import zlib
from pathlib import Path

import pytest

import dudo
from dudo._cli import main

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"


def assert_same(found, expected):
    assert (found.match, found.converged) == (expected.match, expected.converged)
    assert found.states == expected.states
    for state in expected.states:
        assert found.round(state).strategy == expected.round(state).strategy


def test_a_match_converts_to_it_and_back(tmp_path):
    packed = FIXTURES / "match-v1.dudo"
    assert main(["export", str(packed), "--out", str(tmp_path / "match.flat")]) == 0
    assert (tmp_path / "match.flat").read_bytes().startswith(b"dudo flat 1\n")
    assert_same(dudo.load(tmp_path / "match.flat"), dudo.load(packed))
    dudo.load(tmp_path / "match.flat").save(tmp_path / "match.dudo")
    assert (tmp_path / "match.dudo").read_bytes() == packed.read_bytes()


def test_a_file_of_its_first_version_opens():
    assert_same(dudo.load(FIXTURES / "match-v1.flat"), dudo.load(FIXTURES / "match-v1.dudo"))


@pytest.mark.parametrize("target", [0.1, 1e-5])
def test_it_holds_the_very_same_solution(tmp_path, target):
    solution = dudo.solve(dudo.Match((2, 1), rules=dudo.Rules(faces=3, wild=None)), target=target)
    solution.save(tmp_path / "match.flat", flat=True)
    assert_same(dudo.load(tmp_path / "match.flat"), solution)


@pytest.mark.parametrize("rules", ["dudo", "perudo", "liars-dice"])
def test_the_shipped_solutions_are_in_it_as_c_needs(rules):
    with (Path(dudo.__file__).parent / "data" / f"{rules}.dudo").open("rb") as file:
        assert file.readline() == b"dudo flat 1\n"


def test_a_round_keeps_its_strategy_and_bounds_but_not_its_pins(tmp_path):
    game, path = dudo.Round(1, dudo.Rules(faces=3), payoffs=(-0.1, 2)), tmp_path / "round.flat"
    solution = dudo.solve(game)
    solution.save(path, flat=True)
    loaded = dudo.load(path).verify()
    assert loaded.strategy == solution.strategy
    assert (loaded.lower, loaded.upper, loaded.converged) == (solution.lower, solution.upper, True)
    with pytest.raises(dudo.InputError, match="cannot hold pinned choices"):
        dudo.solve(game, fixed={((2,), ()): {"1x3": 1}}).save(path, flat=True)


def test_damage_is_refused_by_name(tmp_path):
    data, path = (FIXTURES / "match-v1.flat").read_bytes(), tmp_path / "match.flat"
    for damaged in (data[:-1], data[:5], data[:-9] + bytes([data[-9] ^ 1]) + data[-8:]):
        path.write_bytes(damaged)
        with pytest.raises(dudo.FileError, match=re.escape(f"{path} is damaged")):
            dudo.load(path)
    path.write_bytes(data.replace(b"flat 1", b"flat 2"))
    with pytest.raises(dudo.FileError, match="upgrade dudo"):
        dudo.load(path)


def test_a_header_that_is_not_text_is_refused_by_name(tmp_path):
    first_line, rest = (FIXTURES / "match-v1.flat").read_bytes().split(b"\n", 1)
    end = 8 + int.from_bytes(rest[:4])
    header = rest[8:end].replace(b"rule faces", b"rule f\xffces")
    checksum, path = zlib.crc32(header).to_bytes(4), tmp_path / "match.flat"
    path.write_bytes(first_line + b"\n" + rest[:4] + checksum + header + rest[end:])
    with pytest.raises(dudo.FileError, match=re.escape(f"{path} is damaged")):
        dudo.load(path)
