"""The textbook solvers."""

import pyspiel
import pytest

import dudo
from dudo._cli import main
from models.cfr import average_policy
from models.round import RoundModel, random_round

SMALL = dudo.Round(1, dudo.Rules.preset("liars-dice", faces=4, order="quantity"))
METHODS = ["vanilla-cfr", "cfr+", "dcfr", "mccfr"]


@pytest.mark.parametrize(
    ("method", "theirs"), [("vanilla-cfr", pyspiel.CFRSolver), ("cfr+", pyspiel.CFRPlusSolver)]
)
def test_the_curve_is_openspiels(method, theirs):
    seen, game = [], dudo.openspiel.to_game(SMALL)
    dudo.solve(SMALL, method=method, iterations=50, progress=seen.append)
    ours, solver = {at.iterations: at.exploitability for at in seen}, theirs(game)
    assert list(ours) == list(range(51))
    for iteration in range(1, 51):
        solver.evaluate_and_update_policy()
        if iteration in (1, 2, 5, 20, 50):
            expected = pyspiel.exploitability(game, solver.average_policy())
            assert ours[iteration] == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("method", METHODS[:3])
@pytest.mark.parametrize(
    "game",
    [
        dudo.Round((2, 1), dudo.Rules(faces=2), payoffs=[[-0.731, -0.977], [1.13]]),
        dudo.Round(
            1,
            dudo.Rules(faces=3, calza=True, calza_players=2),
            payoffs=[[-0.731], [1.13]],
            calza_payoffs=[[-0.81, 1.37], [0.93, -1.19]],
        ),
    ],
)
def test_the_walk_is_the_papers(method, game):
    """The payoffs are uneven, since rounding decides what follows an exact tie of regrets."""
    solution = dudo.solve(game, method=method, iterations=6)
    expected = RoundModel(game).bounds(average_policy(game, method, 6))
    assert (solution.lower, solution.upper) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("seed", range(12))
def test_each_closes_in_on_the_value_under_any_rules(seed):
    game = random_round(seed, 6, house=True)
    solution = dudo.solve(game, method=METHODS[seed % 4], target=0.02)
    assert (solution.stopped_by, solution.converged) == ("target", True)
    assert solution.lower <= dudo.solve(game).exact_value <= solution.upper
    assert dudo.exploitability(solution.strategy) == pytest.approx(
        solution.exploitability, abs=1e-9
    )


def test_work_counts_each_history_by_hand():
    solution = dudo.solve(SMALL, method="dcfr", iterations=7)
    assert (solution.method, solution.stopped_by) == ("dcfr", "iterations")
    assert (solution.iterations, solution.work) == (7, 7 * 2 * len(SMALL.tree()) * 4)
    seen = []
    grown = dudo.solve(dudo.Round(2), iterations=40, progress=seen.append)
    assert (grown.iterations, grown.work) == (40, seen[-1].work)
    assert grown.work > 40 * 21


def test_sampling_repeats_with_its_seed_however_it_is_watched():
    def sampled(**options):
        return dudo.solve(SMALL, method="mccfr", iterations=300, **options).strategy

    assert sampled(seed=1) == sampled(seed=1, progress=lambda _: None) != sampled(seed=2)


def test_it_stops_when_asked_and_saves(tmp_path):
    def stop(progress):
        if progress.iterations == 3:
            raise StopIteration

    solution = dudo.solve(SMALL, method="cfr+", progress=stop, out=tmp_path / "s.dudo")
    assert (solution.stopped_by, solution.iterations) == ("interrupt", 3)
    assert dudo.load(tmp_path / "s.dudo").verify() == solution
    assert dudo.solve(SMALL, method="mccfr", time_limit=0.05).stopped_by == "time"


@pytest.mark.parametrize("method", METHODS)
def test_a_large_round_is_refused(method):
    for dice in (2, 5):
        with pytest.raises(dudo.TooLargeError, match="too large for a baseline"):
            dudo.solve(dudo.Round(dice), method=method)
    with pytest.raises(dudo.TooLargeError, match="memory limit"):
        dudo.solve(dudo.Round((2, 1)), method=method, memory_limit=10**7)


@pytest.mark.parametrize(
    ("game", "options", "named"),
    [
        (dudo.Match(1), {}, "a match"),
        (dudo.Round((1, 1, 1)), {}, "three or more"),
        (dudo.Subgame(SMALL, ["1x2"]), {}, "a subgame"),
        (SMALL, {"fixed": {(None, ("1x2",)): {"dudo": 1}}}, "fixed"),
        (SMALL, {"floor": "1x3"}, "floor"),
        (SMALL, {"checkpoint": "work.dudo"}, "checkpoint"),
        (SMALL, {"seed": 1}, "seed"),
    ],
)
def test_what_a_baseline_cannot_do_is_refused_by_name(game, options, named):
    with pytest.raises(dudo.InputError, match=named):
        dudo.solve(game, method="cfr+", **options)


def test_the_command(capsys):
    line = "solve --faces 3 --method mccfr --iterations 50 --seed 4 --json"
    assert main(line.split()) == 0
    game = dudo.Round(1, dudo.Rules(faces=3))
    assert (
        str(dudo.solve(game, method="mccfr", iterations=50, seed=4).lower)
        in capsys.readouterr().out
    )
