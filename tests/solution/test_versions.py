"""A file has the lowest format version that can hold it."""

import json
import zipfile
from fractions import Fraction
from pathlib import Path

import pytest

import dudo
from models.round import RoundModel

FIXTURES = Path(__file__).parent.parent / "fixtures"


def version_of(path):
    with zipfile.ZipFile(path) as file:
        return json.loads(file.read("header.json"))["version"]


@pytest.mark.parametrize(
    ("changes", "version"),
    [
        ({}, 1),
        ({"calza": True, "palifico": True, "order": "face", "wild": None}, 1),
        ({"order": "strict"}, 2),
        ({"wild_claims": "cancel"}, 2),
        ({"penalty": "shed"}, 2),
        ({"next_opener": "after-loser"}, 2),
        ({"min_opening": 2}, 2),
        ({"calza": True, "calza_anyone": True}, 2),
        ({"calza": True, "calza_players": 2, "calza_prize": "others"}, 2),
    ],
    ids=str,
)
def test_only_new_rules_need_the_second(changes, version, tmp_path):
    rules, path = dudo.Rules(faces=2, **changes), tmp_path / "saved.dudo"
    for game in (dudo.Round(1, rules), dudo.Match(1, rules=rules)):
        dudo.solve(game, method="cfr", target=0.1).save(path, force=True)
        assert (version_of(path), dudo.load(path).game) == (version, game)


@pytest.mark.parametrize("kind", ["solution", "match", "checkpoint"])
@pytest.mark.parametrize("version", [1, 2])
def test_each_has_a_fixture(kind, version):
    assert version_of(FIXTURES / f"{kind}-v{version}.dudo") == version


def test_a_round_with_exact_calls_opens():
    solution = dudo.load(FIXTURES / "solution-v2.dudo")
    assert solution.game.calza_payoffs == ((-1, Fraction(3, 2)), (1, -2))
    assert any("calza" in solution.strategy.probabilities([face], ["1x2"]) for face in (1, 2, 3))
    bounds = RoundModel(solution.game).bounds(solution.strategy.probabilities)
    assert bounds == pytest.approx((solution.lower, solution.upper), abs=1e-9)
