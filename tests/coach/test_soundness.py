"""What advice and the review promise, on seeded positions. bench/advice.py has larger runs."""

import itertools
import random
import statistics

import numpy as np
import pytest

import dudo


def draw(mix, rng):
    return rng.choices(list(mix), list(mix.values()))[0]


def advised(view):
    return dudo.advise(view).actions


def play(players, dice, rules, seed):
    table, rng = dudo.Table(dudo.Match(dice, len(players), rules), seed), random.Random(seed)
    while not table.over:
        table.apply(draw(players[table.player](table.view()), rng))
    return table


def charges(table, seed=0):
    review = dudo.review(table.record, players=table.names[0], seed=seed)
    return [decision.given_up for decision in review.decisions]


def settled_positions(rules, odds):
    rng = random.Random(odds)
    while True:
        match = dudo.Match((rng.randint(1, 3), rng.randint(1, 3)), rules=rules)
        table = dudo.Table(match, rng.getrandbits(32))
        for _ in range(rng.randint(1, 4)):
            if raises := [a for a in table.legal_actions() if isinstance(a, dudo.Claim)]:
                table.apply(rng.choice(raises[: 40 if odds == 0 else 8]))
        if table.view().claim_probability() == odds:
            yield table.view()


@pytest.mark.parametrize(
    ("position", "action"),
    [
        (("66666", (2, 5), "4x6", "dudo"), "5x6"),
        (("14444", (1, 5), "1x3 4x4 5x3", "dudo"), "dudo"),
    ],
)
def test_rare_lines_get_the_plain_answer(position, action):
    assert dudo.advise(*position).actions[action] > 0.9


def test_a_proved_claim_late_in_a_rare_line_is_raised():
    assert "dudo" not in dudo.advise("11223", (1, 5), "2x3 3x3 2x1", "perudo").actions


@pytest.mark.parametrize("rules", ["dudo", "perudo", "liars-dice"])
def test_a_proved_claim_is_not_challenged(rules):
    for view in itertools.islice(settled_positions(rules, 1), 12):
        advice = dudo.advise(view)
        raises = [value for action, value in advice.expert_values.items() if action != "dudo"]
        if raises and (view.rules.penalty == "one" or max(raises) > advice.expert_values["dudo"]):
            assert advice.actions.get("dudo", 0) < 0.01, view


@pytest.mark.parametrize("rules", ["dudo", "perudo", "liars-dice"])
def test_a_disproved_claim_is_challenged(rules):
    for view in itertools.islice(settled_positions(rules, 0), 30):
        last, theirs = view.history[-1], view.dice[1 - view.seat]
        if view.rules.penalty == "one" or last.quantity - view.count(last.face) >= 2 * theirs:
            assert dudo.advise(view).actions["dudo"] > 0.99, view


@pytest.mark.parametrize(("players", "dice"), [(2, 3), (4, 2)])
def test_following_the_advice_is_not_charged(players, dice):
    seats = [advised, *[dudo.bot("bluffing").probabilities] * (players - 1)]
    tables = [play(seats, dice, rules, 1) for rules in ("dudo", "perudo")]
    assert not any(charge for table in tables for charge in charges(table))
    on_other_deals = [charge for table in tables for charge in charges(table, seed=1)]
    assert statistics.fmean(on_other_deals) < 0.002
    assert max(on_other_deals) < 0.04


def wins_given_up(table, player, seed):
    """By seat 0 from here to the end, beside a best reply to `equilibrium`.

    Its mean is the fall in the rate of wins, which counting them would take far longer to show.
    """
    table, rng, total = table.copy(), random.Random(seed), 0
    while not table.over:
        view = table.view()
        mix = (dudo.bot("equilibrium").probabilities if table.player else player)(view)
        if table.player == 0:
            state = view.dice[view.opener], view.dice[1 - view.opener]
            strategy = dudo.presolved(view.rules).round(state).strategy
            game = strategy.game
            row = game.hand_index(len(view.history) % 2, view.hand)
            values = strategy.action_values(view.history)[row] / 2
            total += np.nanmax(values) - sum(p * values[game.action_id(a)] for a, p in mix.items())
        table.apply(draw(mix, rng))
    return total


def test_the_advice_takes_over_from_basic_about_as_well_as_master():
    seats = [dudo.bot(name).probabilities for name in ("basic", "equilibrium")]
    given_up = {advised: 0, dudo.bot("master").probabilities: 0}
    for seed, rules in itertools.product(range(20), ("dudo", "perudo")):
        turns = [table for table, _ in play(seats, 3, rules, seed).record.replay()]
        start = random.Random(seed).choice([table for table in turns if table.player == 0])
        for player in given_up:
            given_up[player] += wins_given_up(start, player, seed)
    ours, masters = given_up.values()
    assert ours / 40 <= masters / 40 + 0.005
