import random
import signal
import threading
from fractions import Fraction

import highspy
import numpy as np
import pytest

import dudo
from dudo._solvers.lp import solve
from dudo._solvers.lp.highs import Simplex
from dudo._solvers.lp.solve import full_tree_is_small, solve_lp
from models.round import RoundModel, random_round

SLIDES_OPENING = {"1x4": 18 / 43, "1x5": 16 / 43, "1x6": 9 / 43}
SMALL = dudo.Round(1, dudo.Rules(faces=3))


@pytest.fixture(params=["full", "grown"])
def either_tree(request, monkeypatch):
    monkeypatch.setattr(solve, "full_tree_is_small", lambda game: request.param == "full")


def random_pins(game, seed):
    rng, model, pins = random.Random(seed), RoundModel(game), {}
    early = [history for history in model.histories() if len(history) <= 3]
    for history in [(), *rng.choices(early, k=12)]:
        legal = model.legal_actions(history)
        weights = {action: rng.randint(1, 9) for action in rng.choices(legal, k=2)}
        hand = rng.choice(list(model.hands[len(history) % 2]))
        pins[hand, history] = {a: Fraction(w, sum(weights.values())) for a, w in weights.items()}
    return pins


def assert_equilibrium(solution, fixed=None):
    bounds = RoundModel(solution.game).bounds(solution.strategy.probabilities, fixed)
    assert bounds == pytest.approx([float(solution.exact_value)] * 2, abs=1e-9)
    assert solution.lower <= solution.exact_value <= solution.upper
    assert solution.verify().exact_value == solution.exact_value


@pytest.mark.parametrize("house", [False, True])
@pytest.mark.parametrize("seed", range(15))
def test_the_model_finds_no_better_response(either_tree, seed, house):
    assert_equilibrium(solve_lp(random_round(seed, most_claims=8, house=house)))


@pytest.mark.parametrize("house", [False, True])
@pytest.mark.parametrize("seed", range(15))
def test_random_pins_are_played_and_are_part_of_the_game(either_tree, seed, house):
    game = random_round(seed, most_claims=8, house=house)
    fixed = random_pins(game, seed)
    solution = solve_lp(game, fixed=fixed)
    assert_equilibrium(solution, fixed)
    assert solution.fixed == fixed
    for (hand, history), mix in fixed.items():
        assert solution.exact_probabilities(hand, history) == mix


@pytest.mark.parametrize(
    "payoffs",
    [
        [[-0.123456789123, -0.987654321987], [2**0.5, 3**0.5]],
        [[-1, -1 - 1e-13], [1, 1 + 1e-11]],
        [[-1e-9, -1e12], [3**0.5, 2**0.5]],
        [[1e12, 1e12 - 2], [1e12, 1e12 - 1]],
        [[1, 1], [-1, -1]],
        [[0.1, 0.1], [0.1, 0.1]],
    ],
    ids=str,
)
def test_any_payoffs_get_an_exact_value(payoffs):
    game = dudo.Round(2, dudo.Rules(faces=3, wild_claims="never"), payoffs=payoffs)
    solution = solve_lp(game)
    assert solution.verify().exact_value == solution.exact_value
    assert solution.lower <= solution.exact_value <= solution.upper
    assert solution.exploitability <= 1e-10 * np.abs(payoffs).max()


def test_the_smallest_and_largest_payoffs_together():
    game = dudo.Round((2, 1), dudo.Rules(faces=2), payoffs=[[-1e-300, -1e12], [5e-324]])
    solution = solve_lp(game)
    assert solution.lower <= solution.verify().exact_value <= solution.upper


def test_payoffs_stand_for_simple_fractions():
    game = dudo.Round(1, dudo.Rules(faces=3), payoffs=(0.1, 1 / 3))
    assert solve_lp(game).exact_value == Fraction(4, 9) / 10 + Fraction(5, 9) / 3


def test_a_pin_too_small_for_highs_still_counts():
    rare = Fraction(1, 10**15)
    best = solve_lp(SMALL).exact_probabilities((2,))
    mix = {claim: chance * (1 - rare) for claim, chance in best.items()} | {"2x1": rare}
    assert 0 < Fraction(1, 9) - solve_lp(SMALL, fixed={((2,), ()): mix}).exact_value < 2 * rare


def test_the_value_is_proved_even_if_highs_finds_nothing(monkeypatch):
    monkeypatch.setattr(Simplex, "_run", lambda *arguments: None)
    assert solve_lp(SMALL).exact_value == Fraction(1, 9)


@pytest.mark.parametrize("roll", range(1, 7))
def test_the_slides_opening_is_optimal_only_with_a_two_or_a_three(roll):
    solution = solve_lp(dudo.Round(1), fixed={((roll,), ()): SLIDES_OPENING})
    assert solution.exact_value <= Fraction(-7, 258)
    assert (solution.exact_value == Fraction(-7, 258)) == (roll in (2, 3))
    assert solution.exact_probabilities((roll,))["1x4"] == Fraction(18, 43)


def test_pins_are_read_as_people_type_them():
    solution = solve_lp(SMALL, fixed={("2", "one two"): {"Liar!": 0.1, "2 x 2": 0.9, "1x3": 0}})
    assert solution.fixed == {((2,), ("1x2",)): {"2x2": Fraction(9, 10), "dudo": Fraction(1, 10)}}


@pytest.mark.parametrize(
    ("fixed", "error", "message"),
    [
        ([1], TypeError, "must be a mapping"),
        ({(2,): {"1x2": 1}}, TypeError, "hand, history"),
        ({((2,), ()): {"1x2": "all"}}, TypeError, "must be a number"),
        ({((4,), ()): {"1x2": 1}}, dudo.InputError, "from 1 to 3"),
        ({((2, 2), ()): {"1x2": 1}}, dudo.InputError, "holds 1"),
        ({((2,), "1x3 1x2"): {"dudo": 1}}, dudo.IllegalMoveError, "not higher"),
        ({((2,), ()): {"dudo": 1}}, dudo.IllegalMoveError, "not legal"),
        ({((2,), ()): {}}, dudo.InputError, "add up to 1, not 0"),
        ({((2,), ()): {"1x2": 0.33, "1x3": 0.66}}, dudo.InputError, "not 0.99"),
        ({((2,), ()): {"1x2": -1, "1x3": 2}}, dudo.InputError, "from 0 to 1"),
        ({((2,), ()): {"1x2": np.nan}}, dudo.InputError, "finite"),
        ({((2,), ()): {"1x2": 0.5, "1X2": 0.5}}, dudo.InputError, "given twice"),
        ({((2,), ()): {"1x2": 1}, ("2", ""): {"1x2": 1}}, dudo.InputError, "pinned twice"),
    ],
)
def test_bad_pins_are_refused(fixed, error, message):
    with pytest.raises(error, match=message):
        solve_lp(SMALL, fixed=fixed)


@pytest.mark.parametrize("game", [dudo.Round(5), dudo.Round(10, dudo.Rules(faces=12))], ids=repr)
def test_a_large_round_is_refused_with_its_size_and_a_remedy(game):
    assert not full_tree_is_small(game)
    with pytest.raises(dudo.TooLargeError, match=r"about 10\^\d+ sequences.*cfr"):
        solve_lp(game)


def test_a_short_round_with_many_hands_is_refused():
    with pytest.raises(dudo.TooLargeError, match=r"63,504 pairs of hands.*cfr"):
        solve_lp(dudo.Round(5, dudo.Rules(wild=None, min_opening=10)))


def test_more_dice_than_cfr_takes_need_no_seed(monkeypatch):
    game = dudo.Round((8, 1), dudo.Rules(faces=2, wild_claims="never"))
    whole = solve_lp(game).exact_value
    monkeypatch.setattr(solve, "full_tree_is_small", lambda game: False)
    assert solve_lp(game).exact_value == whole is not None


def test_grown_trees_give_the_same_solution_every_time():
    first, second = (solve_lp(dudo.Round((1, 2), dudo.Rules(faces=5))) for _ in range(2))
    assert first.strategy == second.strategy


def test_too_little_memory_is_refused():
    with pytest.raises(dudo.TooLargeError, match="MiB"):
        dudo.solve(dudo.Round(1), memory_limit=2**20)


def test_running_out_of_memory_ends_the_growth():
    solution = dudo.solve(dudo.Round((1, 2), "perudo"), method="lp", memory_limit=51 * 2**20)
    assert solution.stopped_by == "memory"
    assert (solution.converged, solution.exact_value) == (False, None)
    assert solution.lower < -481 / 2052 < solution.upper


@pytest.mark.parametrize("dice", [(1, 1), (2, 1)])
def test_running_out_of_time_leaves_true_bounds_and_no_guess(dice):
    solution = dudo.solve(dudo.Round(dice), method="lp", time_limit=1e-6)
    assert solution.stopped_by == "time"
    assert (solution.converged, solution.exact_value) == (False, None)
    assert solution.exploitability == pytest.approx(dudo.exploitability(solution.strategy))


def test_a_target_ends_the_growth_and_progress_sees_the_bounds_close():
    seen = []
    solution = dudo.solve(dudo.Round((2, 1)), method="lp", target=0.3, progress=seen.append)
    seen = [(progress.lower, progress.upper) for progress in seen]
    assert solution.stopped_by == "target"
    assert solution.converged
    assert solution.exploitability <= 0.3
    assert seen[-1] == (solution.lower, solution.upper)
    assert np.all(np.diff(seen, axis=0) * [1, -1] >= 0)


def test_a_missed_target_is_not_converged():
    assert not dudo.solve(SMALL, target=1e-30).converged


def test_ctrl_c_stops_highs_and_keeps_the_best_result(monkeypatch):
    run, statuses = highspy.Highs.run, []

    def press_and_run(highs):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        run(highs)
        statuses.append(highs.getModelStatus().name)

    monkeypatch.setattr(highspy.Highs, "run", press_and_run)
    solution = dudo.solve(dudo.Round(1))
    assert (solution.stopped_by, solution.converged) == ("interrupt", False)
    assert solution.verify().lower == solution.lower < -7 / 258 < solution.upper
    assert statuses == ["kInterrupt"]


def test_other_users_of_highs_may_choose_their_own_threads():
    for _ in range(2):
        highspy.Highs.resetGlobalScheduler(True)
        highs = highspy.Highs()
        highs.silent()
        highs.setOptionValue("threads", 2)
        highs.passModel(dudo.sequence_form(SMALL).lp(0).to_highs())
        assert highs.run() == highspy.HighsStatus.kOk
        assert solve_lp(SMALL).exact_value == Fraction(1, 9)
    highspy.Highs.resetGlobalScheduler(True)
