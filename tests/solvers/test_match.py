import itertools
import multiprocessing
import pickle
import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

import dudo
from dudo._storage import archive
from models.match import best_response_values
from models.rules import solvable_house_rules

FIXTURES = Path(__file__).parent.parent / "fixtures"
SMALL = dudo.Match(2, rules=dudo.Rules(faces=3))


def assert_confirmed(solution):
    value = best_response_values(
        solution.match.rules, lambda dice: solution.round(dice).strategy.probabilities
    )
    for (opener, responder), bounds in solution.states.items():
        assert 0 <= -value(responder, opener, False) - bounds.lower < 1e-8
        assert 0 <= bounds.upper - value(opener, responder, True) < 1e-8


@pytest.mark.parametrize("target", [0.5, 1e-4])
@pytest.mark.parametrize(("dice", "faces"), [((2, 1), 3), ((3, 2), 2)])
@pytest.mark.parametrize(
    ("penalty", "next_opener"), list(itertools.product(["one", "difference"], ["winner", "loser"]))
)
def test_a_best_response_over_the_match_confirms_the_bounds(
    dice, faces, penalty, next_opener, target
):
    rules = dudo.Rules(faces=faces, wild=None, penalty=penalty, next_opener=next_opener)
    solution = dudo.solve(dudo.Match(dice, rules=rules), target=target)
    assert solution.converged
    assert_confirmed(solution.verify())


@pytest.mark.parametrize("seed", range(20))
def test_the_bounds_hold_under_house_rules_and_the_bot_plays_what_is_stored(seed, tmp_path):
    rules = solvable_house_rules(seed)
    match = dudo.Match((2, 1) if rules.faces == 3 else (2, 2), rules=rules)
    solved = dudo.solve(match, target=[0.3, 1e-2][seed % 2])
    assert solved.converged
    solved.save(tmp_path / "match.dudo", flat=seed % 3 == 0)
    solution = dudo.load(tmp_path / "match.dudo").verify()
    assert solution.exploitability <= solved.exploitability
    assert_confirmed(solution)

    bot, rng = dudo.bot("equilibrium", solution=solution), random.Random(seed)
    for game in range(10):
        table = dudo.Table(match, seed=game)
        while not table.over:
            view = table.view()
            state = solution.round((view.dice[view.opener], view.dice[1 - view.opener]))
            assert bot.probabilities(view) == state.strategy.probabilities(view.hand, view.history)
            table.apply(rng.choice(table.legal_actions()))


@pytest.mark.parametrize(
    "changes",
    [
        {"penalty": "shed", "next_opener": "after-loser"},
        {"wild_claims": "cancel", "order": "strict", "min_opening": 2},
        {"wild_claims": "cancel", "order": "wild-high", "next_opener": "rotate"},
        {"calza": True, "calza_players": 2, "calza_prize": "others", "next_opener": "loser"},
    ],
    ids=str,
)
def test_play_at_a_table_meets_the_bounds(changes):
    match, matches = dudo.Match((3, 2), rules=dudo.Rules(faces=3, **changes)), 40_000
    solution = dudo.solve(match, target=5e-3)
    bots = [dudo.bot("equilibrium", solution=solution)] * 2
    options = {"rules": match.rules, "dice": match.dice, "seating": "fixed", "seed": 1}
    wins = dudo.simulate(bots, matches=matches, **options).players[0].wins
    noise = 4 / matches**0.5
    assert solution.lower - noise <= 2 * wins / matches - 1 <= solution.upper + noise


@pytest.mark.parametrize("threads", [1, 4])
def test_the_same_solve_gives_the_same_strategy(threads):
    match = dudo.Match(2, rules=dudo.Rules(faces=4))
    rough = dudo.solve(match, iterations=100)  # So that there are several short passes.
    options = {"target": 1e-3, "threads": threads, "start": rough}
    with ThreadPoolExecutor(3) as executor:
        first, second = (dudo.solve(match, **options, executor=on) for on in (None, executor))
    assert first.stopped_by == "target"
    assert first.states == second.states
    assert all(first.round(at).strategy == second.round(at).strategy for at in first.states)


@pytest.mark.parametrize("iterations", [1, 7, 500])
def test_iterations_are_counted_over_all_states(iterations):
    seen = []
    solution = dudo.solve(dudo.Match((3, 2)), iterations=iterations, progress=seen.append)
    assert (solution.stopped_by, seen[-1].iterations) == ("iterations", iterations)
    assert solution.verify().exploitability <= solution.exploitability


@pytest.mark.parametrize(
    ("limit", "reason"), [({"time_limit": 0.3}, "time"), ({"memory_limit": 400_000}, "memory")]
)
def test_a_match_says_why_it_stopped_short(limit, reason):
    solution = dudo.solve(dudo.Match((3, 2)), target=1e-5, **limit)
    assert (solution.stopped_by, solution.converged) == (reason, False)


def test_a_solution_is_saved_resumed_and_tightened(tmp_path):
    path, match = tmp_path / "match.dudo", dudo.Match(2)
    calls = iter(range(8))
    rough = dudo.solve(match, target=1e-9, checkpoint=path, progress=lambda _: next(calls))
    assert (rough.converged, rough.stopped_by) == (False, "interrupt")
    assert dudo.load(path).states == rough.states
    assert rough.verify().exploitability <= rough.exploitability

    solved = dudo.solve(match, target=2e-3, checkpoint=path)
    assert (solved.converged, solved.stopped_by) == (True, "target")
    assert dudo.load(path).stopped_by is None
    assert solved.lower <= 0.01329
    assert solved.upper >= 0.01310
    solved.save(path)
    loaded = pickle.loads(pickle.dumps(dudo.load(path)))
    assert loaded.verify().states == solved.states
    assert loaded.round((2, 1)).strategy == solved.round((2, 1)).strategy

    larger = dudo.solve(dudo.Match((3, 2), rules="bluff"), start=loaded, time_limit=0.2)
    assert larger.states[2, 2].exploitability <= solved.exploitability + 1e-12
    with pytest.raises(dudo.FileError, match="is a checkpoint of Match"):
        dudo.solve(dudo.Match(1), checkpoint=path)
    with pytest.raises(dudo.InputError, match="a solution of dudo, not of perudo"):
        dudo.solve(dudo.Match(2, rules="perudo"), start=loaded)


def test_verify_trusts_no_stored_number(tmp_path):
    path = tmp_path / "match.dudo"
    honest = dudo.load(FIXTURES / "match-v1.dudo")
    file = archive.Archive(FIXTURES / "match-v1.dudo")
    for state in file.header["states"]:
        state["lower"] = state["upper"] = 0.25
    archive.write(path, "match", file.header, {name: file[name] for name in file})
    proved = dudo.load(path).verify()
    assert proved.exploitability == pytest.approx(honest.exploitability, abs=1e-12)
    assert not proved.converged
    state = dudo.load(path).round((2, 1)).verify()
    assert (state.lower, state.upper) == (proved.lower, proved.upper)


def test_relabelled_rules_verify_the_trees_that_they_play():
    relabelled = dudo.solve(SMALL, target=0.1).for_rules(dudo.Rules(faces=3, wild=3))
    assert_confirmed(relabelled.verify())


def test_a_match_of_the_first_format_opens():
    solution = dudo.load(FIXTURES / "match-v1.dudo")
    assert solution.match == dudo.Match((2, 1), rules=dudo.Rules(faces=3))
    assert_confirmed(solution)


def test_a_match_of_the_second_format_opens():
    solution = dudo.load(FIXTURES / "match-v2.dudo")
    changes = {"order": "strict", "calza": True, "calza_players": 2, "calza_prize": "claimant"}
    assert solution.match == dudo.Match((2, 1), rules=dudo.Rules(faces=3, **changes))
    assert_confirmed(solution)


@pytest.mark.parametrize("processes", [False, True])
def test_states_run_on_an_executor(processes):
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(2, spawn) if processes else ThreadPoolExecutor(2) as executor:
        solution = dudo.solve(SMALL, target=1e-3, executor=executor)
    assert solution.converged
    assert solution.verify().exploitability == pytest.approx(solution.exploitability)


@pytest.mark.parametrize(
    ("match", "options", "message"),
    [
        (dudo.Match(2, 3), {}, "two players can be solved, not of 3: with three or more"),
        (dudo.Match(9), {}, "at most 7 dice"),
        (dudo.Match(1, rules=dudo.Rules(calza=True, calza_players=2)), {}, "wins a die back"),
        (SMALL, {"method": "lp"}, "cannot be used with a match"),
    ],
)
def test_bad_requests_are_refused(match, options, message):
    with pytest.raises(dudo.InputError, match=message):
        dudo.solve(match, **options)
