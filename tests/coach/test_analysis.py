"""The core's analysis, against sums over every deal."""

import itertools
import math
import random
import statistics

import pytest

import dudo
from dudo._coach.analysis import analyse
from dudo._coach.opponents import opponents_of
from models.advice_measures import informed_odds
from models.coach import plain_ending, plain_reading
from models.table import random_match

MASTER = dudo.bot("master")


class Eager:
    """Makes each of the lowest raises, and likes those that its hand supports."""

    def probabilities(self, view):
        likings = {
            action: 0.3 + view.count(action.face) ** 2 if isinstance(action, dudo.Claim) else 2
            for action in (*view.legal_actions()[:2], *view.legal_actions()[-1:])
        }
        return {action: liking / sum(likings.values()) for action, liking in likings.items()}


def small_position(seed, players=3, dice=2):
    """Few hands, late in a round, under any rules."""
    rng = random.Random(seed)
    while True:
        match = random_match(rng, players, dice, house=True)
        if match.players < players or match.rules.faces > 3:
            continue
        table = dudo.Table(match, seed)
        while not table.results and (len(table.legal_actions()) > 6 or not table.history):
            table.apply(rng.choice(list(Eager().probabilities(table.view()))))
        if not table.results:
            return table


def deals(table, seat):
    """Each table that a seat may be at, and its chance."""
    view = table.view(seat)
    readings = [
        {view.hand: 1} if each == seat else plain_reading(view, each, Eager())
        for each in range(len(view.dice))
    ]
    for dealt in itertools.product(*(reading.items() for reading in readings)):
        hands, weights = zip(*dealt, strict=True)
        guessed = table.copy()
        guessed.deal(hands)
        yield guessed, math.prod(weights)


def check_against_every_deal(table, seat, figure, worth):
    view, guesses = table.view(seat), list(deals(table, seat))
    bots = [MASTER if each == seat else Eager() for each in range(len(view.dice))]
    known = opponents_of(Eager(), view.match, seat)
    runs = [analyse(view, None, known, seed) for seed in range(8)]
    for move in runs[0].moves:
        action = None if move.action == "wait" else move.action
        exact = sum(w * plain_ending(guess, action, seat, bots, worth) for guess, w in guesses)
        found = [getattr(m, figure) for run in runs for m in run.moves if m.action == move.action]
        is_summed = move.kind in ("challenge", "calza")
        assert statistics.fmean(found) == pytest.approx(exact, abs=0.01 if is_summed else 0.04)


def is_right(table, action):
    table = table.copy()
    if result := table.apply(action):
        return result.caller_right
    return not table.apply("dudo").caller_right


@pytest.mark.parametrize("seed", range(10))
def test_readings_odds_and_losses_agree_with_every_deal(seed):
    table = small_position(seed)
    view = table.view()
    advice = dudo.advise(view, opponents=Eager())
    for reading in advice.readings:
        if reading["seat"] != view.seat:
            plain = plain_reading(view, reading["seat"], Eager())
            for hand, chance in reading["likeliest"].items():
                assert chance == pytest.approx(plain[tuple(map(int, hand.split()))], abs=0.01)
    for action, odds in advice.odds.items():
        exact = sum(weight * is_right(guess, action) for guess, weight in deals(table, view.seat))
        assert odds == pytest.approx(exact, abs=0.01)
    check_against_every_deal(
        table, view.seat, "loss", lambda end: end.dice[view.seat] < view.dice[view.seat]
    )


@pytest.mark.parametrize("seed", range(6))
def test_the_last_round_s_values_agree_with_every_deal(seed):
    table = small_position(seed, players=2, dice=1)
    # A calza that wins no die back leaves an even match.
    check_against_every_deal(
        table, table.player, "win", lambda end: end.winner == table.player if end.over else 0.5
    )


@pytest.mark.parametrize("claim", ["1x1", "1x2"])
def test_waiting_agrees_with_every_deal(claim):
    rules = dudo.Rules.preset(
        "liars-dice", faces=3, wild=None, calza=True, calza_anyone=True, calza_prize="others"
    )
    table = dudo.Table(dudo.Match(1, 3, rules), hands=[[1], [2], [2]], history=[claim])
    check_against_every_deal(table, 2, "loss", lambda end: not end.dice[2])


def test_the_measures_take_the_odds_of_the_advice():
    table = dudo.Table(dudo.Match(3, 3, "perudo"), 4)
    while len(table.results) < 2 or not table.history:
        table.apply(dudo.bot("bluffing").act(table.view(), len(table.history)))
    view = table.view()
    assert informed_odds(view) == pytest.approx(dudo.advise(view).informed_probability, abs=1e-4)


def test_too_many_hands_are_sampled_and_read():
    rules = dudo.Rules.preset("perudo", faces=12)
    opener, *others = dudo.advise([2] * 10, (10, 10, 10), "6x7", rules).readings
    assert opener["expected"][6] > opener["usual"][6] + 0.2
    for reading in others:
        assert reading["expected"] == pytest.approx(reading["usual"], abs=0.12)
