import random

import pytest

import dudo
from models.table import plausible_action, random_match

SHED = dudo.Rules.preset("liars-dice", faces=3, wild=None, penalty="shed")


@pytest.mark.parametrize(
    ("hands", "claim", "chance"),
    [
        ([[1], [2]], "2x3", 1),
        ([[1], [2]], "1x2", 0),
        ([[1], [2], [3]], "3x3", 1),
    ],
)
def test_shedding_a_die_is_a_gain(hands, claim, chance):
    table = dudo.Table(dudo.Match(map(len, hands), rules=SHED), hands=hands, history=[claim])
    table.apply("dudo")
    challenge = dudo.review(table.record).decisions[-1]
    assert challenge.win_probability == pytest.approx(chance, abs=1e-3)


def test_a_call_out_of_turn_is_weighed_against_waiting():
    rules = dudo.Rules.preset(
        "liars-dice", faces=3, wild=None, calza=True, calza_anyone=True, calza_prize="others"
    )
    table = dudo.Table(dudo.Match(1, 3, rules), hands=[[1], [3], [2]], history=["3x3"])
    table.apply("calza", seat=2)
    (call,) = dudo.review(table.record, players="Seat 2").decisions
    assert (call.action, call.best, call.grade) == ("calza", "wait", "blunder")
    assert call.given_up == pytest.approx(call.advice.values["wait"])
    assert dudo.advise(call.view) == call.advice


@pytest.mark.parametrize(
    ("hand", "seat", "history", "anyone"),
    [([2], 0, "1x3", True), ([], 3, "1x3", True), ([2], 2, "", True), ([2], 2, "1x3", False)],
)
def test_a_seat_with_no_call_to_make_gets_no_advice(hand, seat, history, anyone):
    rules = dudo.Rules.preset("perudo", calza=True, calza_anyone=anyone)
    with pytest.raises(dudo.InputError, match=f"this is seat {seat}'s view"):
        dudo.advise(dudo.View(hand, (1, 1, 1, 0), history, rules, seat=seat))


def test_the_odds_leave_out_a_cancelled_wild():
    rules = dudo.Rules.preset("liars-dice", wild=1, wild_claims="cancel")
    assert dudo.advise([1], (1, 1), "1x2 1x4", rules).claim_probability == 1
    assert dudo.advise([1], (1, 1), "1x1 1x4", rules).claim_probability == pytest.approx(1 / 6)


@pytest.mark.parametrize("seed", range(12))
def test_any_rules_are_advised_and_graded(seed):
    rng = random.Random(seed)
    table = dudo.Table(random_match(rng, 3, 2, house=True), seed)
    while not table.results:
        table.apply(plausible_action(rng, table.legal_actions()))
    for decision in dudo.review(table.record).decisions:
        assert {decision.best, *decision.advice.actions} <= set(decision.view.legal_actions())
        assert 0 <= decision.given_up <= 1 - decision.win_probability + 1e-9


@pytest.mark.parametrize(
    "changes",
    [
        {"calza": True, "calza_players": 2, "calza_prize": "claimant"},
        {"penalty": "shed"},
        {"order": "strict", "min_opening": 2},
        {"wild_claims": "cancel", "next_opener": "after-loser"},
    ],
    ids=str,
)
def test_a_call_is_valued_as_the_table_settles_it(changes):
    rules = dudo.Rules.preset("liars-dice", faces=3, **changes)
    solution = dudo.solve(dudo.Match(2, rules=rules), target=1e-2)
    strategy = solution.round((2, 2)).strategy
    game, compared = strategy.game, 0
    hands = list(zip(game.hands(0).tolist(), game.hand_probabilities(0), strict=True))

    def chance(hand, claim, call):
        table = dudo.Table(solution.match, hands=[hand, (1, 3)], history=[claim])
        table.apply(call)
        opener = table.opener
        value = solution.states[table.dice[opener], table.dice[1 - opener]].value
        return table.record, (1 + (value if opener == 1 else -value)) / 2

    for claim in game.legal_actions():
        weights = [odds * strategy.probabilities(hand).get(claim, 0) for hand, odds in hands]
        for call in {"dudo", "calza"} & set(game.legal_actions([claim])) if sum(weights) else ():
            records, chances = zip(*(chance(hand, claim, call) for hand, _ in hands), strict=True)
            graded = dudo.review(records[0], solution=solution, opponents="perfect").decisions[1]
            expected = sum(w * c for w, c in zip(weights, chances, strict=True)) / sum(weights)
            if graded.method != "solution":
                continue
            assert graded.win_probability == pytest.approx(expected, abs=0.02)
            compared += 1
    assert compared


def test_calza_wins_a_die_back_up_to_five_by_default():
    advice = dudo.advise((1, 4), (2, 1, 2), "2x4 3x4", "perudo-boxed")
    full = dudo.View((1, 4), (2, 1, 2), "2x4 3x4", "perudo-boxed", starting_dice=2)
    assert advice.values["calza"] > dudo.advise(full).values["calza"] + 0.02
    assert dudo.View("1" * 7, (7, 2), rules="perudo-boxed").match.dice == (7, 7)
