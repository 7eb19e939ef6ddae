import itertools
import random

import pytest

import dudo
from dudo._coach.advice import _rounded_up


def true_share(hand, unseen, claim, wild, faces):
    rolls = list(itertools.product(range(1, faces + 1), repeat=unseen))
    counts = (sum(die in (claim.face, wild) for die in (*hand, *roll)) for roll in rolls)
    return sum(count >= claim.quantity for count in counts) / len(rolls)


@pytest.mark.parametrize("rules", ["dudo", "perudo", "bluff", "perudo-boxed"])
def test_the_opening_is_the_shipped_strategy(rules):
    advice = dudo.advise((2, 5, 5), (3, 2), rules=rules)
    solved = dudo.presolved(rules).round((3, 2))
    assert advice.source == "equilibrium"
    assert advice.actions == solved.strategy.probabilities((2, 5, 5), ())
    assert advice.exploitability == solved.exploitability
    assert advice.claim_probability is None
    assert list(advice.actions.values()) == sorted(advice.actions.values(), reverse=True)


def test_the_certificate_ends_where_the_hand_leaves_its_own_strategy():
    strategy = dudo.presolved("dudo").round((2, 2)).strategy
    never = next(c for c in strategy.game.claims if c not in strategy.probabilities((3, 3)))
    advice = dudo.advise((3, 3), (2, 2), [never, strategy.game.legal_actions([never])[0]])
    assert (advice.source, advice.exploitability) == ("belief", None)
    assert "not certified" in advice.reason


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"hand": (1, 2), "dice": (2, 2, 2)}, "two-player"),
        ({"hand": (1, 2), "dice": (2, 6)}, "2 against 6"),
        ({"hand": (1, 2), "dice": (2, 2), "rules": "liars-dice"}, "no solution is shipped"),
    ],
)
def test_a_guess_says_why_it_is_one(position, reason):
    advice = dudo.advise(**position)
    assert (advice.source, advice.exploitability) == ("belief", None)
    assert reason in advice.reason


def test_the_last_two_of_a_larger_table_get_the_equilibrium():
    view = dudo.View((4, 6), (1, 0, 2), rules="perudo-boxed", opener=2)
    assert dudo.advise(view) == dudo.advise((4, 6), (2, 1), rules="perudo")
    assert dudo.advise(view).source == "equilibrium"


def test_every_position_of_random_matches_gets_legal_advice():
    chance = random.Random(1)
    palificos = 0
    for seed in range(20):
        rules = dudo.Rules.preset(
            chance.choice(dudo.Rules.preset_names()), palifico=True, calza=seed % 2 == 0
        )
        table = dudo.Table(dudo.Match(2, 2 + seed % 9, rules), seed)
        while not table.over:
            advice = dudo.advise(table.view())
            assert set(advice.actions) <= set(table.legal_actions())
            assert sum(advice.actions.values()) == pytest.approx(1)
            assert (advice.source == "belief") == (advice.exploitability is None)
            palificos += table.palifico
            table.apply(chance.choice(table.legal_actions()))
    assert palificos


@pytest.mark.parametrize(("claim", "palifico"), [("3x4", False), ("2x1", False), ("2x4", True)])
def test_the_odds_agree_with_counting_every_roll(claim, palifico):
    rules = dudo.Rules.preset("dudo", palifico=True)
    advice = dudo.advise((1, 4), (1, 2, 2), [claim], rules, palifico=palifico)
    expected = true_share((1, 4), 3, dudo.parse_action(claim), None if palifico else 1, 6)
    assert advice.claim_probability == pytest.approx(expected)


def test_a_solution_of_ones_own_serves_its_rules_only(tmp_path):
    rules = dudo.Rules.preset("liars-dice", faces=3)
    path = tmp_path / "match.dudo"
    solution = dudo.solve(dudo.Match(1, rules=rules), target=1e-3)
    solution.save(path)
    advice = dudo.advise([2], (1, 1), rules=rules, solution=path)
    assert advice.source == "equilibrium"
    assert advice.actions == pytest.approx(solution.round((1, 1)).strategy.probabilities([2]))
    with pytest.raises(dudo.InputError, match="this is a solution of"):
        dudo.advise([2], (1, 1), solution=path)


def test_a_solved_round_serves_unless_it_has_pins():
    game = dudo.Round((1, 1), dudo.Rules.preset("dudo", faces=3))
    advice = dudo.advise([2], (1, 1), rules=game.rules, solution=dudo.solve(game))
    assert advice.source == "equilibrium"
    assert "for the round" in advice.reason
    pinned = dudo.solve(game, method="lp", fixed={((2,), ()): {"2x3": 1}})
    with pytest.raises(dudo.InputError, match="pinned"):
        dudo.advise([2], (1, 1), rules=game.rules, solution=pinned)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (((1, 2), (3, 3)), dudo.InputError),
        (((1, 7), (2, 2)), dudo.InputError),
        (((1, 2), (2, 2), "2x3 1x3"), dudo.IllegalMoveError),
        (((1, 2), (2,) * 11), dudo.InputError),
        (((1, 2),), TypeError),
        ((dudo.View((1, 2), (2, 2)), (2, 2)), TypeError),
        ((dudo.View((1, 2), (2, 2), seat=1),), dudo.InputError),
    ],
)
def test_impossible_positions_are_refused(arguments, error):
    with pytest.raises(error):
        dudo.advise(*arguments)


def test_a_bound_is_rounded_up():
    assert _rounded_up(0.003101) == "0.0032"
