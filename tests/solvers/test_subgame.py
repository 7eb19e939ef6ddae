import dataclasses
import json
import pickle
import random

import numpy as np
import pytest

import dudo
from dudo._cli import main
from models.subgame import late_subgame, lp_value, pinned_to, random_pins, random_subgame

GAME = dudo.Round((2, 1), dudo.Rules(faces=4), payoffs=(-0.25, 0.75))
SPOT = dudo.Subgame(GAME, ["1x3"], ([0, 1, 2, 3, 4, 0, 1, 2, 3, 4], [1, 0, 2, 5]))
PINS = {(None, ("1x3", "2x2")): {"dudo": 0.7, "2x4": 0.3}, ((3,), ("1x3",)): {"2x2": 1}}
QUICKLY = {"target": 1e-3, "iterations": 5000, "threads": 1}


@pytest.fixture(scope="module")
def solved():
    return dudo.solve(SPOT, fixed=PINS, **QUICKLY)


def assert_obeys(strategy, fixed):
    for (hand, history), mix in fixed.items():
        everyone = map(tuple, strategy.game.hands(len(history) % 2).tolist())
        for each in [hand] if hand else [h for h in everyone if (h, history) not in fixed]:
            if strategy.reach(each, history) > 0:
                expected = {action: float(chance) for action, chance in mix.items()}
                assert strategy.probabilities(each, history) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("pinned", [False, True])
@pytest.mark.parametrize("seed", range(24))
def test_the_bounds_hold_the_value_of_a_plain_lp(seed, pinned):
    spot = random_subgame(seed)
    fixed = random_pins(spot.game, spot.history, seed) if pinned else {}
    solution = dudo.solve(spot, fixed=fixed, **QUICKLY)
    value = lp_value(spot.game, spot.history, spot.ranges, fixed)
    assert solution.lower - 1e-7 <= value <= solution.upper + 1e-7
    assert solution.converged
    assert solution.lower <= dudo.expected_value(solution.strategy) <= solution.upper
    assert_obeys(solution.strategy, fixed)
    assert solution.verify() == solution


@pytest.mark.parametrize("seed", range(4))
def test_so_do_those_of_the_last_claims_in_a_state_of_the_match(seed):
    spot = late_subgame(dudo.presolved(("dudo", "perudo")[seed % 2]).round((3, 2)).game, seed)
    fixed = random_pins(spot.game, spot.history, seed)
    solution = dudo.solve(spot, fixed=fixed, **QUICKLY)
    value = lp_value(spot.game, spot.history, spot.ranges, fixed)
    assert solution.lower - 1e-7 <= value <= solution.upper + 1e-7
    assert solution.converged


def has_room_for_a_floor(seed):
    spot = random_subgame(seed)
    return len(spot.game.claims) - len(spot.history) >= 5


@pytest.mark.parametrize("seed", list(filter(has_room_for_a_floor, range(80))))
def test_each_bound_is_a_best_response_under_a_floor_with_pins_below_it(seed, tmp_path):
    spot, rng = random_subgame(seed), random.Random(seed)
    floor = rng.choice(spot.game.legal_actions()[-2:])
    fixed = random_pins(spot.game, spot.history, seed, count=rng.randint(1, 3), below=floor)
    for iterations in (20, 40):  # The second solve resumes.
        options = {"iterations": iterations, "threads": 1, "checkpoint": tmp_path / "work.dudo"}
        solution = dudo.solve(spot, fixed=fixed, floor=floor, **options)
    assert_obeys(solution.strategy, fixed)
    for owner, bound in enumerate((solution.lower, solution.upper)):
        played = fixed | pinned_to(solution.strategy, owner, spot.history)
        value = lp_value(spot.game, spot.history, spot.ranges, played)
        assert bound == pytest.approx(value, abs=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_cfr_and_the_lp_agree_on_a_pinned_round(seed):
    game = random_subgame(seed, most_claims=9).game
    fixed = random_pins(game, (), seed)
    exact, rough = (dudo.solve(game, fixed=fixed, **options) for options in ({}, QUICKLY))
    assert (exact.method, rough.method) == ("lp", "cfr")
    assert rough.converged
    assert rough.lower <= exact.exact_value <= rough.upper
    assert exact.verify().exact_value == exact.exact_value
    assert_obeys(rough.strategy, fixed)


@pytest.mark.parametrize("opening", ["1x2", "2x6"])
def test_pins_work_past_the_lp_on_either_side_of_the_floor(opening):
    # The opener holds a true claim, and is then sure to be challenged, most of the time.
    game, fixed = dudo.Round(3), {(None, (opening,)): {"dudo": 1}}
    solution = dudo.solve(game, fixed=fixed, target=1e-2, threads=1)
    assert (solution.method, solution.converged) == ("cfr", True)
    assert solution.lower > 0.3
    assert_obeys(solution.strategy, fixed)


def test_a_pin_after_a_low_claim_leaves_the_other_low_claims_one_answer():
    fixed = {("2356", ("1x3",)): {"dudo": 1}}
    strategy = dudo.solve(dudo.Round(4), fixed=fixed, floor="2x4", iterations=60).strategy
    answers = {low: strategy.probabilities("2356", [low]) for low in ("1x2", "1x3", "2x3")}
    assert answers.pop("1x3") == {"dudo": 1}
    assert answers["1x2"] == answers["2x3"]
    assert "dudo" not in answers["1x2"]


def test_the_floor_falls_past_worthless_claims_to_one_that_the_ranges_favour():
    # These openers gain by 2x1, which cancels the wild face.
    options = {"order": "strict", "wild_claims": "cancel", "min_opening": 2}
    ranges = {"112": 11, "113": 85, "233": 4}, {"123": 38, "222": 34, "333": 28}
    spot = dudo.Subgame(dudo.Round(3, dudo.Rules(faces=3, **options)), (), ranges)
    solution = dudo.solve(spot, target=1e-3, iterations=100_000, threads=1)
    assert solution.converged
    assert solution.strategy.reach("233", ["2x1"], player=0) > 0.5


def test_known_hands_leave_the_highest_true_claim_to_whoever_moves():
    hands = {"22266": 1}, {"12345": 1}
    for history, winner in (([], 1), (["1x2"], -1), (["1x2", "5x2"], -1), (["1x2", "5x6"], 1)):
        solution = dudo.solve(dudo.Subgame(dudo.Round(5), history, hands), **QUICKLY)
        assert solution.converged
        assert solution.value == pytest.approx(winner, abs=2e-3)


@pytest.mark.parametrize(
    "options",
    [{}, {"order": "strict"}, {"wild_claims": "cancel", "calza": True, "calza_players": 2}],
)
def test_low_raises_get_one_answer_which_proves_and_resumes_like_any(options, tmp_path):
    spot = dudo.Subgame(dudo.Round(4, dudo.Rules(**options)), ["1x2"])
    limits = {"threads": 1, "floor": "2x4", "checkpoint": tmp_path / "work.dudo"}
    first = dudo.solve(spot, iterations=30, **limits)
    solution = dudo.solve(spot, iterations=40, **limits)
    assert solution.exploitability < first.exploitability
    strategy, hand = solution.strategy, (2, 3, 5, 6)
    answers = [strategy.probabilities(hand, ["1x2", claim]) for claim in ("1x3", "2x3")]
    assert answers[0] == answers[1]
    assert "dudo" not in answers[0]
    # Unlike the certificate, this walks every copy.
    assert dudo.best_response(strategy, 1).value == pytest.approx(-solution.lower, abs=1e-9)


@pytest.mark.parametrize("history", [["1x3"], ["2x5"], ["2x2", "3x4"]])
def test_a_short_solve_leaves_no_claim_that_pays_only_because_it_is_unanswered(history):
    game = dudo.Round(4, "perudo")
    strategy = dudo.solve(dudo.Subgame(game, history), iterations=200, threads=1).strategy

    def mixes(*claims):
        ids = np.tile([game.action_id(claim) for claim in claims], (len(game.hands(0)), 1))
        return strategy.probabilities(game.hands(0), ids)

    values = strategy.action_values(history)
    played = np.nansum(mixes(*history) * values, axis=1)
    for claim in game.legal_actions(history)[:-1]:
        if mixes(*history, claim)[:, game.action_id("dudo")].min() == 1:
            assert (values[:, game.action_id(claim)] < played + 0.02).all(), claim


def test_a_subgame_of_the_round_alone_is_the_round():
    assert dudo.solve(dudo.Subgame(GAME), **QUICKLY) == dudo.solve(GAME, **QUICKLY)


def test_measures_are_taken_in_the_subgame():
    solution = dudo.solve(SPOT, **QUICKLY)
    strategy = solution.strategy
    assert (solution.game, solution.subgame, strategy.subgame) == (GAME, SPOT, SPOT)
    assert dudo.exploitability(strategy) == pytest.approx(solution.exploitability, abs=1e-9)
    for player, bound in enumerate((solution.upper, -solution.lower)):
        response = dudo.best_response(strategy, player)
        assert response.value == pytest.approx(bound, abs=1e-9)
        earned = dudo.expected_value(response.strategy) * (1 - 2 * player)
        assert earned == pytest.approx(response.value)
    assert strategy.range(1, ["1x3"]) == pytest.approx([1 / 8, 0, 2 / 8, 5 / 8])
    assert strategy.reach(None, ["1x3"]).tolist() == [1, 0, 1, 1]
    best = np.nanmax(strategy.action_values(["1x3"]), axis=1)
    assert best @ SPOT.ranges[1] == pytest.approx(-solution.lower, abs=1e-9)


def test_it_survives_files_and_pickles(solved, tmp_path):
    solved.save(tmp_path / "spot.dudo")
    for copy in (dudo.load(tmp_path / "spot.dudo"), pickle.loads(pickle.dumps(solved))):
        assert copy == solved == copy.verify()
        assert (copy.subgame, copy.fixed) == (SPOT, solved.fixed)


def test_verify_notices_other_ranges_and_a_broken_pin(solved):
    moved = solved.strategy.for_game(dudo.Subgame(GAME, ["1x3"], ({"33": 1}, None)))
    assert not dataclasses.replace(solved, strategy=moved).verify().converged
    with pytest.raises(dudo.InputError, match="does not obey the pin on the hand 3 after 1x3"):
        dataclasses.replace(solved, fixed={((3,), ("1x3",)): {"dudo": 1}}).verify()


def test_show_and_verify_begin_at_the_subgame(solved, tmp_path, capsys):
    solved.save(path := tmp_path / "spot.dudo")
    assert main(["verify", str(path)]) == 0
    printed = capsys.readouterr().out
    assert "Subgame: the responder, after 1x3, with ranges of 8 and 3 hands" in printed
    assert "Pinned: opener, after 1x3 2x2, with any hand" in printed
    assert main(["show", str(path), "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert shown["subgame"]["history"] == shown["rows"][0]["history"] == ["1x3"]
    assert all(row["reached"] for row in shown["rows"])
    assert main(["show", str(path), "--history", "1x4"]) == 2
    assert "must begin with 1x3" in capsys.readouterr().err


def test_a_checkpoint_serves_only_the_same_ranges_and_pins(tmp_path):
    options = {"checkpoint": tmp_path / "work.dudo", "threads": 1}
    first = dudo.solve(SPOT, fixed=PINS, iterations=20, **options)
    assert dudo.load(options["checkpoint"]).verify().strategy == first.strategy
    later = dudo.solve(SPOT, fixed=PINS, target=1e-4, **options)
    assert later.exploitability < first.exploitability
    assert_obeys(later.strategy, PINS)
    with pytest.raises(dudo.FileError, match="other pins"):
        dudo.solve(SPOT, **options)
    with pytest.raises(dudo.FileError, match="other ranges"):
        dudo.solve(dudo.Subgame(GAME, ["1x3"], (SPOT.ranges[0], [1, 0, 1, 1])), **options)


def test_a_start_is_measured_in_the_subgame_and_must_obey_the_pins(solved):
    again = dudo.solve(SPOT, fixed=PINS, start=solved, iterations=1)
    assert (again.lower, again.upper) == (solved.lower, solved.upper)
    with pytest.raises(dudo.InputError, match=r"start cannot be used: .* does not obey"):
        dudo.solve(SPOT, fixed={(None, ("1x3",)): {"dudo": 1}}, start=solved)


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda solved, path: solved.strategy.probabilities((1, 2)), "must begin with 1x3"),
        (lambda solved, path: solved.strategy.probabilities(GAME.hands(0), ()), "must begin"),
        (lambda solved, path: solved.strategy.range(0, ["1x4"]), "must begin with 1x3"),
        (lambda solved, path: dudo.self_play(solved.strategy), "for a whole round"),
        (lambda solved, path: dudo.VectorEnv(GAME, 1, opponents=solved), "for a whole round"),
        (lambda solved, path: dudo.export(solved, path / "a.csv"), "for a whole round"),
        (
            lambda solved, path: dataclasses.replace(solved, fixed={}).save(path / "a", flat=True),
            "for a whole round",
        ),
        (
            lambda solved, path: dudo.expected_value(solved.strategy, dudo.Strategy.uniform(GAME)),
            "different histories or ranges",
        ),
        (lambda solved, path: dudo.solve(SPOT, method="lp"), "cannot be used with a subgame"),
        (lambda solved, path: dudo.solve(SPOT, fixed={(None, ()): {"1x3": 1}}), "must begin"),
    ],
)
def test_what_needs_the_whole_round_is_refused(solved, tmp_path, use, message):
    with pytest.raises(dudo.InputError, match=message):
        use(solved, tmp_path)
