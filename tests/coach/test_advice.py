import dataclasses
import itertools
import random
import re

import pytest

import dudo
from dudo._coach.analysis import analyse
from dudo._coach.words import _rounded_up, remarks
from dudo._front import advice_wording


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
    assert (advice.source, advice.exploitability) == ("search", None)
    assert "not certified" in advice.basis


@pytest.mark.parametrize(
    ("position", "source", "why"),
    [
        ({"hand": (1, 2), "dice": (2, 2, 2)}, "master", "two-player"),
        ({"hand": (1, 2), "dice": (2, 6)}, "search", "2 against 6"),
        ({"hand": [1] * 8, "dice": (8, 8)}, "master", "8 against 8"),
        (
            {"hand": (1, 2), "dice": (2, 2), "rules": dudo.Rules(faces=4)},
            "search",
            "no solution is shipped",
        ),
    ],
)
def test_an_estimate_says_why_it_is_one(position, source, why):
    advice = dudo.advise(**position)
    assert (advice.source, advice.exploitability) == (source, None)
    assert why in advice.basis


def test_the_last_two_of_a_larger_table_get_the_equilibrium():
    view = dudo.View((4, 6), (1, 0, 2), rules="perudo-boxed", opener=2)
    assert dudo.advise(view) == dudo.advise((4, 6), (2, 1), rules="perudo")
    assert dudo.advise(view).source == "equilibrium"


@pytest.mark.parametrize("players", [2, 3, 5, 10])
def test_every_position_of_a_random_match_gets_whole_advice(players):
    chance = random.Random(players)
    rules = dudo.Rules.preset("perudo", palifico=True, calza=True)
    table = dudo.Table(dudo.Match(2, players, rules), players)
    while not table.over and len(table.results) < 4:
        advice = dudo.advise(table.view())
        assert set(advice.actions) <= set(advice.values) <= set(table.legal_actions())
        assert advice.values.keys() == advice.odds.keys() == advice.kinds.keys()
        assert advice.values.keys() == advice.loss_probability.keys() == advice.expert_values.keys()
        assert all(0 <= figure <= 1 for figure in (*advice.values.values(), *advice.odds.values()))
        assert sum(advice.actions.values()) == pytest.approx(1)
        mixed = sum(share * advice.values[action] for action, share in advice.actions.items())
        assert advice.win_probability == pytest.approx(mixed)
        assert (advice.source == "equilibrium") == (advice.exploitability is not None)
        assert (advice.informed_probability is None) == (not table.history)
        assert re.fullmatch(r"[^.]+\.", advice.reason)
        assert "exploitab" not in advice.reason + advice.basis
        table.apply(chance.choice(table.legal_actions()))


@pytest.mark.parametrize("dice", [(3, 3), (3, 3, 3, 3)])
def test_the_same_question_gets_the_same_answer(dice):
    first, second = (dudo.advise((2, 2, 5), dice, "1x3 1x4") for _ in range(2))
    assert first.source != "equilibrium"
    assert vars(first) == vars(second)


def test_the_numbers_of_the_seats_make_no_difference():
    view = dudo.View((4, 6), (3, 2, 0, 1), "1x2 2x2", "perudo", opener=3)
    moved, plain = dudo.advise(view), dudo.advise((4, 6), (1, 3, 2), "1x2 2x2", "perudo")
    assert moved.values == pytest.approx(plain.values, abs=1e-4)
    assert [reading["claims"] for reading in moved.readings] == [["2x2"], [], ["1x2"]]


def test_against_a_perfect_player_every_figure_is_the_solutions():
    strategy = dudo.presolved("perudo").round((2, 2)).strategy
    game, (opening, *_) = strategy.game, dudo.advise((5, 5), (2, 2), rules="perudo").actions
    advice = dudo.advise((2, 6), (2, 2), [opening], "perudo", opponents="perfect")
    assert advice.source == "equilibrium"
    values = strategy.action_values([opening])[game.hand_index(1, (2, 6))]
    assert advice.values == pytest.approx(advice.expert_values, abs=1e-3)
    assert advice.expert_values == pytest.approx(
        {a: (1 + values[game.action_id(a)]) / 2 for a in advice.values}
    )
    counts = ((game.hands(0) == opening.face) | (game.hands(0) == 1)).sum(axis=1)
    odds, needed = strategy.range(0, [opening]), opening.quantity - (opening.face in (2, 6))
    assert advice.informed_probability == pytest.approx(odds @ (counts >= needed), abs=0.01)
    opener, responder = advice.readings
    assert opener["expected"][opening.face - 1] == pytest.approx(odds @ counts, abs=0.01)
    assert max(opener["likeliest"].values()) == pytest.approx(odds.max(), abs=0.01)
    assert responder["expected"] == pytest.approx(responder["usual"], abs=1e-5)


def test_a_bluff_is_called_one():
    # Both dice count toward the claim, and the only raise is on a face that neither shows.
    rules = dudo.Rules.preset("liars-dice", wild=None)
    advice = dudo.advise([5, 5], (1, 2), "2x5", dataclasses.replace(rules, order="face"))
    assert advice.kinds["dudo"] == "challenge"
    assert advice.kinds["1x6"] == "bluff"
    forced = dudo.advise([2], (1, 1), "1x2", dataclasses.replace(rules, faces=3))
    assert {"1x3": "bluff", "2x2": "claim"}.items() <= forced.kinds.items()


def test_the_reason_names_a_bluff():
    advice = dudo.advise([2], (1, 1), rules="dudo")
    assert advice.kinds[next(iter(advice.actions))] == "bluff"
    assert "is a bluff, true 33% of the time" in advice.reason


def test_a_claim_that_every_hand_makes_is_said_to_be():
    strategy = dudo.presolved("perudo").round((3, 3)).strategy
    assert all(strategy.probabilities(hand)["1x6"] > 0.9 for hand in strategy.game.hands(0))
    advice = dudo.advise((2, 3, 4), (3, 3), rules="perudo")
    assert advice.kinds["1x6"] == "blind"
    assert advice.reason.startswith("1x6 is claimed with every hand, to give nothing away")
    assert "2x6 is claimed with almost every hand" in dudo.advise("23345", (5, 5)).reason
    assert "blind" not in dudo.advise([5], (1, 1)).kinds.values()


def test_a_claim_that_cannot_be_true_is_a_bluff_whatever_the_hand():
    advice = dudo.advise("11223", (1, 5), "2x3 3x3 2x1", "perudo")
    hopeless = [claim for claim in advice.odds if claim != "dudo" and not advice.odds[claim]]
    assert {advice.kinds[claim] for claim in hopeless} == {"bluff"}


def test_the_reason_weighs_an_opening_against_the_safest_one():
    assert re.search(r"\b(1x2|1x3|1x4)\b", dudo.advise((2, 3, 4), (3, 3), rules="perudo").reason)


def test_the_words_cite_only_moves_that_are_shown():
    table = dudo.Table(dudo.Match(3, 3, "perudo"), 2)
    while len(table.results) < 4:
        advice = dudo.advise(view := table.view())
        cited = set(re.findall(r"\d+x\d", " ".join((advice.reason, *advice.remarks))))
        assert cited <= {*advice_wording.listed(advice, most=1), *view.history[-1:]}
        table.apply(dudo.bot("basic").act(view, 1))


@pytest.mark.parametrize(
    ("advised", "other", "said"),
    [
        ({"kind": "bluff", "odds": 0.3, "challenged": 0.4}, {"odds": 0.3}, "pass about 60%"),
        ({"loss": 0.7}, {"loss": 0.8}, "You will probably lose a die whatever you do."),
        ({}, {"odds": 0.9, "comes_back": 0.5}, "comes back to you 50% of the time, against 10%"),
        ({}, {"odds": 0.9}, "2x4 is likelier to be true, but it wins the match no more often."),
        ({}, {"odds": 0.9, "win": 0.4}, "always makes the safest claim is easy to read"),
    ],
)
def test_a_puzzling_move_is_explained(advised, other, said):
    found = analyse(dudo.View("24", (2, 2, 2), rules="perudo"), None)
    plain = found.moves[0]._replace(kind="claim", odds=0.6, win=0.3, loss=0.3, comes_back=0.1)
    moves = [
        plain._replace(action=dudo.parse_action(claim), **changes)
        for claim, changes in (("3x5", advised), ("2x4", other))
    ]
    (remark,) = remarks(dataclasses.replace(found, moves=moves))
    assert said in remark


def test_what_is_left_of_a_small_match_is_solved():
    rules = dudo.Rules.preset("liars-dice", faces=4)
    position = "24", (2, 2), (), rules
    solved = dudo.advise(*position, solution=dudo.solve(dudo.Match(2, rules=rules), target=1e-3))
    best = max(solved.expert_values.values())
    assert max(dudo.advise(*position).expert_values.values()) == pytest.approx(best, abs=0.015)


def test_the_reason_tells_of_a_sure_win():
    advice = dudo.advise("14444", (1, 5), "1x3 4x4 5x3")
    assert advice.reason == "5x3 cannot be true, so a challenge wins the match."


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
    assert "for the round" in advice.basis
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
    assert _rounded_up(0.003101) == "0.01"
    assert _rounded_up(0.1201) == "0.13"
