"""The core's part of the analysis, against sums over every deal."""

import itertools
import math
import random

import pytest

import dudo
from dudo import _core
from dudo._bots import native_bot
from dudo._coach import analysis
from dudo._coach.advice import analyse
from dudo._coach.solved import outlook_of
from models.coach import chance_from_dice, plain_reading
from models.table import plausible_action, random_match

MASTER = dudo.bot("master")


def small_position(seed):
    """Three players with few hands, late in a round, under any rules."""
    rng = random.Random(seed)
    while True:
        match = random_match(rng, 3, 2, house=True)
        if match.players < 3 or match.rules.faces > 3:
            continue
        table = dudo.Table(match, seed)
        while not table.results and (len(table.legal_actions()) > 6 or not table.history):
            table.apply(plausible_action(rng, table.legal_actions()))
        if not table.results:
            return table


def deals(table):
    """Each table that the player to move may be at, and its chance."""
    view = table.view()
    readings = [
        {view.hand: 1} if seat == view.seat else plain_reading(view, seat, MASTER)
        for seat in range(len(view.dice))
    ]
    for dealt in itertools.product(*(reading.items() for reading in readings)):
        hands, weights = zip(*dealt, strict=True)
        guessed = table.copy()
        guessed.deal(hands)
        yield guessed, math.prod(weights)


def plain_chance(table, action, seat):
    table = table.copy()
    if not table.apply(action):
        mix = MASTER.probabilities(table.view())
        return sum(share * plain_chance(table, reply, seat) for reply, share in mix.items())
    if table.over:
        return table.winner == seat
    return chance_from_dice(table.dice, seat, table.match.rules.penalty == "shed")


def is_right(table, action):
    table = table.copy()
    if result := table.apply(action):
        return result.caller_right
    return not table.apply("dudo").caller_right


@pytest.mark.parametrize("seed", range(12))
def test_readings_odds_and_values_agree_with_every_deal(seed):
    table = small_position(seed)
    view, guesses = table.view(), list(deals(table))
    found = analyse(view, None)
    for seat, reading in enumerate(found.readings):
        weights = {tuple(reading.hand(at)): weight for at, weight in enumerate(reading.weights)}
        assert weights == pytest.approx(plain_reading(view, seat, MASTER))
    for action in found.candidates:
        odds = sum(weight * is_right(guess, action) for guess, weight in guesses)
        assert analysis.chance_right(view, found.readings, action) == pytest.approx(odds)
        exact = sum(weight * plain_chance(guess, action, view.seat) for guess, weight in guesses)
        error = 2 * analysis.sampling_error(found.estimates[action])
        assert found.chance(action) == pytest.approx(exact, abs=error + 1e-3)
        assert error < 0.04 if isinstance(action, dudo.Claim) else error < 1e-12


def test_a_strategy_is_read_as_its_bot_is():
    strategy = dudo.presolved("perudo").round((2, 2)).strategy
    view = dudo.View((3, 6), (2, 2), "1x5 2x5 3x2", "perudo")
    for seat, reading in enumerate(analysis.read_claims(view, strategy._native)):
        plain = plain_reading(view, seat, dudo.bot("equilibrium"), doubt=0.1)
        assert reading.weights == pytest.approx(
            [plain[tuple(h)] for h in strategy.game.hands(seat)]
        )


def test_with_thousands_of_hands_a_seats_last_three_claims_are_read():
    rules = dudo.Rules.preset("liars-dice", faces=12, wild=None)

    def twos(*history):
        view = dudo.View([1], (5, 1), history, rules, seat=1)
        reading = _core.read_claims(view._native, 0, native_bot("basic", view.match), 1)
        return reading.counts(view._native, 2)

    later = ["2x3", "2x4", "2x5", "2x6", "2x7", "2x8"]
    assert twos("1x2", *later) == twos("1x3", *later)
    assert twos("1x2", *later[:4]) != twos("1x3", *later[:4])


def test_too_many_hands_are_sampled():
    view = dudo.View([1] * 10, (10, 10, 10), rules=dudo.Rules.preset("perudo", faces=12))
    for reading in dudo.advise(view).readings:
        assert reading["expected"] == pytest.approx(reading["usual"], abs=0.08)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"penalty": "shed"},
        {"next_opener": "after-loser"},
        {"calza": True, "calza_players": 2, "calza_prize": "others"},
    ],
    ids=str,
)
def test_a_searched_round_pays_what_a_solved_one_does(changes):
    solution = dudo.solve(dudo.Match(2, rules=dudo.Rules(faces=2, **changes)), target=1e-3)
    for dice in solution.states:
        view = dudo.View([1] * dice[0], dice, rules=solution.match.rules)
        payoffs, calza = outlook_of(solution).payoffs(view._native)
        game = solution.round(dice).game
        expected = [*game.payoffs, *(game.calza_payoffs or ())]
        assert [*payoffs, *(calza or ())] == [pytest.approx(row, abs=2e-3) for row in expected]


@pytest.mark.parametrize("rules", ["dudo", "perudo"])
def test_the_chance_from_the_dice_is_near_the_solved_one(rules):
    for dice, bounds in dudo.presolved(rules).states.items():
        view = dudo.View([1] * dice[0], dice, rules=rules)
        estimate = _core.Outlook({}).before(view._native)
        assert estimate == pytest.approx((1 + bounds.value) / 2, abs=0.03)
