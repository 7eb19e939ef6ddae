import os
import signal
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import dudo
from dudo._storage import archive
from models.round import RoundModel, random_round
from models.rules import solvable_house_rules

FIXTURES = Path(__file__).parent.parent / "fixtures"


def assert_confirmed(solution):
    """The bounds are those of a full-tree best response, rounded outward by a hair."""
    lower, upper = RoundModel(solution.game).bounds(solution.strategy.probabilities)
    assert 0 <= lower - solution.lower < 1e-9
    assert 0 <= solution.upper - upper < 1e-9


def stop_after(reports):
    calls = iter(range(reports))
    return lambda _: next(calls)


@pytest.mark.parametrize("target", [0.2, 1e-3])
@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("floor", ["auto", None])  # Without "auto", even a tiny tree is grown.
def test_a_plain_best_response_confirms_the_bounds(seed, target, floor):
    solution = dudo.solve(random_round(seed), method="cfr", target=target, floor=floor)
    assert solution.converged
    assert solution.exploitability <= target
    assert_confirmed(solution)


@pytest.mark.parametrize("order", ["dudo", "perudo", "quantity", "face"])
@pytest.mark.parametrize(
    ("penalty", "payoffs"), [("one", (-0.3, 0.8)), ("difference", ([-0.2, -1], [0.6]))]
)
def test_a_forced_floor_answers_lower_openings(order, penalty, payoffs, instruction_set):
    rules = dudo.Rules(faces=3, order=order, penalty=penalty, wild_claims="not-opening")
    game = dudo.Round((2, 1), rules, payoffs=payoffs)
    first, _, floor, *_ = game.legal_actions()
    solution = dudo.solve(game, method="cfr", floor=floor, time_limit=0.05)
    assert_confirmed(solution)
    allowed = set(game.claims[game.claims.index(floor) :])
    for face in (1, 2, 3):
        assert set(solution.strategy.probabilities((face,), [first])) <= allowed
        assert set(solution.strategy.probabilities((face, 2))) <= allowed


def test_most_of_the_tree_is_missing_at_a_loose_target():
    solution = dudo.solve(dudo.Round(), method="cfr", target=0.05, floor=None)
    assert len(solution.strategy.to_arrays()["opener_action"]) < 2**12 / 4
    assert_confirmed(solution)


@pytest.mark.parametrize("threads", [1, 2, 6])
def test_the_endgame_on_every_path(threads, instruction_set):
    solution = dudo.solve(dudo.Round(), method="cfr", target=1e-4, threads=threads)
    assert solution.lower <= Fraction(-7, 258) <= solution.upper
    assert solution.converged
    assert solution.exact_value is None


def test_any_number_of_threads_gives_the_same_strategy():
    one, six = (dudo.solve(dudo.Round(2), target=1e-3, threads=threads) for threads in (1, 6))
    assert one.strategy == six.strategy
    assert six.verify().exploitability == six.exploitability <= 1e-3


EXACT = {
    ((1, 1), 3): "1/9 1/9 1/9 -1/9",
    ((1, 1), 4): "1/16 0 1/16 -1/8",
    ((1, 1), 5): "1/125 -1/25 1/125 -3/25",
    ((1, 1), 6): "-7/258 -1/18 -7/258 -1/9",
    ((2, 1), 3): "4/27 1/27 7/27 1/9",
    ((1, 2), 3): "1/27 -7/27 -5/27 -1/27",
    ((2, 2), 3): "5/81 -1/27 5/81 1/81",
    ((2, 1), 4): "59/336 1/8 33/152 345/1696",
    ((1, 2), 4): "-229/1856 -43/224 -13/80 -1/8",
}
VARIANTS = [("dudo", {}), ("perudo", {}), ("liars-dice", {}), ("dudo", {"wild": None})]
NEVER = {"order": "quantity", "wild_claims": "never"}
KNOWN = [
    (dice, dudo.Rules.preset(name, faces=faces, **changes), Fraction(value), Fraction(value))
    for (dice, faces), row in EXACT.items()
    for (name, changes), value in zip(VARIANTS, row.split(), strict=True)
] + [
    ((1, 1), dudo.Rules.preset("liars-dice", order="face"), Fraction(-1, 18), Fraction(-1, 18)),
    # Published by Thomas Ahle (snyd).
    ((2, 1), dudo.Rules(wild=None), 0.2745, 0.2755),
    ((1, 2), dudo.Rules(wild=None), Fraction(-22, 81), Fraction(-22, 81)),
    ((1, 1), dudo.Rules(**NEVER), Fraction(-7, 327), Fraction(-7, 327)),
    ((2, 1), dudo.Rules(**NEVER), Fraction(7, 27), Fraction(7, 27)),
    ((1, 2), dudo.Rules(**NEVER), Fraction(-5, 54), Fraction(-5, 54)),
    # From a separate, unpublished solver in 32-bit arithmetic, widened by its 1e-5.
    ((2, 2), dudo.Rules(), 0.00848, 0.00868),
]


@pytest.mark.parametrize(("dice", "rules", "least", "most"), KNOWN, ids=str)
def test_tight_bounds_meet_the_known_value(dice, rules, least, most):
    solution = dudo.solve(dudo.Round(dice, rules), method="cfr", target=3e-4, time_limit=900)
    assert solution.converged
    assert solution.lower <= most
    assert least <= solution.upper


@pytest.mark.parametrize(
    ("dice", "target", "least", "most"), [(3, 2e-3, 0.01590, 0.01726), (5, 1e-2, -0.00266, 0.00331)]
)
def test_large_rounds_meet_the_known_intervals(dice, target, least, most, tmp_path):
    solution = dudo.solve(dudo.Round(dice), target=target)
    assert (solution.method, solution.converged) == ("cfr", True)
    assert solution.lower <= most
    assert least <= solution.upper

    solution.save(tmp_path / "solved.dudo")
    proved = dudo.load(tmp_path / "solved.dudo").verify()
    assert (proved.lower, proved.upper) == (solution.lower, solution.upper)
    assert dudo.best_response(proved.strategy, 0).value == pytest.approx(solution.upper, abs=1e-8)
    played = dudo.self_play(solution.strategy, rounds=200_000, seed=1)
    expected = dudo.expected_value(solution.strategy, solution.strategy)
    assert solution.lower <= expected <= solution.upper
    assert abs(played.mean - expected) < 4 * played.stderr


def test_a_floor_that_is_too_high_is_lowered():
    game = dudo.Round((3, 3), dudo.Rules(faces=2))
    exact = dudo.solve(game, method="lp").exact_value
    solution = dudo.solve(game, method="cfr", target=1e-4, time_limit=900)
    assert solution.converged
    assert solution.lower <= exact <= solution.upper


@pytest.mark.parametrize("faces", [7, 12])
def test_many_faces(faces, instruction_set):
    game = dudo.Round(1, dudo.Rules(faces=faces, wild=faces))
    assert dudo.solve(game, method="cfr", target=2e-2, time_limit=900).converged


def test_a_damaged_strategy_gets_a_worse_certificate():
    game = dudo.Round(2)
    solution = dudo.solve(game, target=1e-3)
    arrays = solution.strategy.to_arrays()
    chances = arrays["responder_probability"]
    # Halving the deeper raises turns the rest of them into challenges.
    deep = np.arange(len(chances)) > len(chances) // 4
    damaged = arrays | {"responder_probability": np.where(deep, chances / 2, chances)}
    assert dudo.exploitability(dudo.Strategy.from_arrays(game, damaged)) > 3e-3


@pytest.mark.parametrize(
    ("limit", "reason"),
    [
        ({"time_limit": 0.2}, "time"),
        ({"memory_limit": 1e7}, "memory"),
        ({"iterations": 20}, "iterations"),
        ({"progress": stop_after(3)}, "interrupt"),
    ],
)
def test_stopping_short_keeps_a_certified_strategy(limit, reason):
    solution = dudo.solve(dudo.Round(5), target=1e-9, **limit)
    assert (solution.converged, solution.stopped_by) == (False, reason)
    proved = solution.verify()
    assert (proved.lower, proved.upper) == (solution.lower, solution.upper)


@pytest.mark.parametrize("dice", [1, 2])
def test_iterations_end_a_solve_and_progress_counts_them(dice):
    seen = []
    solution = dudo.solve(dudo.Round(dice), iterations=500, progress=seen.append)
    assert (solution.method, solution.stopped_by) == ("cfr", "iterations")
    assert (seen[0].iterations, seen[-1].iterations) == (0, 500)
    assert dudo.solve(dudo.Round(dice), iterations=500).strategy == solution.strategy


def test_progress_only_improves():
    seen = []
    solution = dudo.solve(dudo.Round(2), target=2e-4, progress=seen.append)
    gaps = [progress.exploitability for progress in seen]
    assert gaps == sorted(gaps, reverse=True)
    assert gaps[0] > gaps[-1] == solution.exploitability


def test_a_start_is_never_made_worse():
    game = dudo.Round(2)
    first = dudo.solve(game, target=1e-3)
    again = dudo.solve(game, start=first, time_limit=1e-3)
    assert again.exploitability <= first.exploitability


def work_to_reach(game, target, **options):
    seen = []
    assert dudo.solve(game, target=target, progress=seen.append, **options).converged
    return seen[-1].work


@pytest.mark.parametrize(
    ("game", "fixed"),
    [
        (dudo.Round(3, "perudo"), None),
        (dudo.Round(3, dudo.Rules(order="strict")), None),
        (dudo.Subgame(dudo.Round(3), ["1x6"]), None),
        (dudo.Round(3), {("123", ("2x3",)): {"dudo": 0.5, "2x4": 0.5}}),
    ],
)
def test_a_start_saves_work(game, fixed):
    first = dudo.solve(game, target=1.5e-3, fixed=fixed)
    target = first.exploitability * 0.8
    saved = work_to_reach(game, target, fixed=fixed, start=first)
    assert saved < work_to_reach(game, target, fixed=fixed)


@pytest.mark.parametrize("seed", range(12))
def test_any_start_leads_to_true_bounds_on_any_floor(seed):
    game = dudo.Round((3, 2), solvable_house_rules(seed))
    floors = ["auto", None, str(game.legal_actions()[1])]
    first = dudo.solve(game, method="cfr", iterations=200, floor=floors[seed % 2])
    again = dudo.solve(game, method="cfr", iterations=600, floor=floors[seed % 3], start=first)
    assert first.lower <= again.lower <= again.upper <= first.upper
    assert again.verify().exploitability == pytest.approx(again.exploitability, abs=1e-9)


def iterations_in(path):
    return archive.Archive(path)["opener/state"][5:7].copy().view(np.float64)[0]


def test_a_checkpoint_resumes(tmp_path):
    game, path = dudo.Round(2), tmp_path / "work.dudo"
    first = dudo.solve(game, target=1e-2, floor="1x3", checkpoint=path)
    assert dudo.load(path).lower == first.lower
    done, seen = iterations_in(path), []
    dudo.solve(game, target=1e-2, floor="1x3", checkpoint=path, progress=seen.append)
    assert seen[0].exploitability == first.exploitability
    assert iterations_in(path) == done > 0
    assert dudo.solve(game, target=1e-3, floor="1x3", checkpoint=path).converged

    with pytest.raises(dudo.FileError, match=r"work\.dudo is a checkpoint of Round\(dice=\(2, 2"):
        dudo.solve(dudo.Round(3), checkpoint=path)
    with pytest.raises(dudo.FileError, match="another floor"):
        dudo.solve(game, checkpoint=path)


KILLED_WHILE_WRITING = """
import os, signal, sys, zipfile, dudo
zipfile.ZipFile.writestr = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
dudo.solve(dudo.Round(2), target=1e-3, checkpoint=sys.argv[1])
"""


def test_a_solve_killed_while_writing_resumes_from_the_checkpoint_before(tmp_path):
    game, path = dudo.Round(2), tmp_path / "work.dudo"
    first = dudo.solve(game, target=2e-2, checkpoint=path)
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, path], check=False)
    assert killed.returncode == -signal.SIGKILL
    assert len(list(tmp_path.glob(".*.tmp"))) == 1  # The half-written one is beside it.
    seen = []
    assert dudo.solve(game, target=1e-3, checkpoint=path, progress=seen.append).converged
    assert seen[0].exploitability == first.exploitability
    assert os.listdir(tmp_path) == [path.name]


def test_nonsense_in_a_checkpoint_is_refused_or_harmless(tmp_path):
    game, path = dudo.Round(1, dudo.Rules(faces=4)), tmp_path / "work.dudo"
    dudo.solve(game, target=1e-2, floor=None, checkpoint=path)
    file = archive.Archive(path, snapshot=True)
    rng, refused = np.random.default_rng(1), 0
    for _ in range(150):
        arrays = {name: file[name] for name in file}
        state = arrays["responder/state"]
        state[rng.integers(len(state))] = rng.choice([0, 1, 7, 200, 2**31, 2**32 - 1])
        archive.write(path, "checkpoint", file.header, arrays)
        try:
            solution = dudo.solve(game, time_limit=0.003, floor=None, checkpoint=path)
        except dudo.InputError:
            refused += 1
        else:
            assert solution.lower <= Fraction(1, 16) <= solution.upper
    assert 0 < refused < 150


@pytest.mark.parametrize("version", [1, 2])
def test_a_checkpoint_of_each_format_resumes(version, tmp_path):
    path = tmp_path / "work.dudo"
    path.write_bytes((FIXTURES / f"checkpoint-v{version}.dudo").read_bytes())
    stored = dudo.load(path)
    assert stored.verify().lower == pytest.approx(stored.lower, abs=1e-12)
    assert stored.exploitability > 1e-4
    assert dudo.solve(stored.game, target=1e-4, checkpoint=path).converged


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (dudo.Round(8), {}, "at most 7 dice"),
        (dudo.Round(6, dudo.Rules(faces=12)), {}, "12376 hands"),
        (dudo.Round(5), {"method": "lp"}, "cfr"),
        (dudo.Round(2), {"method": "best"}, "auto, lp, cfr"),
        (dudo.Round(5), {"memory_limit": 1000}, "needs about 4233600 to start"),
        (dudo.Round(2), {"target": 0}, "target must be above 0"),
        (dudo.Round(2), {"time_limit": float("nan")}, "time_limit must be finite"),
        (dudo.Round(2), {"floor": "9x9"}, "floor must be auto, none or an opening"),
        (dudo.Round(2, "perudo"), {"floor": "1x1"}, "not '1x1'"),
        (dudo.Round(1), {"method": "lp", "floor": "1x3"}, "floor cannot be used"),
    ],
)
def test_bad_requests_are_refused(game, options, message):
    with pytest.raises(dudo.InputError, match=message):
        dudo.solve(game, **options)


def test_auto_takes_the_lp_where_the_tree_is_small():
    assert dudo.solve(dudo.Round(1, dudo.Rules(faces=4))).exact_value == Fraction(1, 16)
