"""Audits of matches and of rounds of three to six players."""

import dataclasses
import pickle
import random

import numpy as np
import pytest

import dudo
from models.audit import Seen, match_value, random_agent, round_value
from models.rules import ladder, random_house_rules, split


class AsBot:
    def __init__(self, agent):
        self.agent = agent

    def probabilities(self, view):
        known = view.match.dice, view.dice, view.opener, view.history
        return self.agent(Seen(view.seat, view.hand, *known, view.legal_actions()))


def as_model(bot, game):
    def agent(seen):
        where = {"opener": seen.opener, "starting_dice": game.dice}
        return bot.probabilities(dudo.View(seen.hand, seen.dice, seen.history, game.rules, **where))

    return agent


def small_game(seed, players, most_claims):
    rng = random.Random(seed)
    while True:
        rules = random_house_rules(rng, 3)
        dice = [rng.choice([1, 1, 2]) for _ in range(players)]
        if len(ladder(rules, sum(dice))) <= most_claims and rules.faces ** sum(dice) <= 64:
            return dice, rules


def stages(game, bot):
    """Audits that are cut short at several sizes, and one that runs to its end."""
    return [dudo.audit(game, bot, memory_limit=size) for size in (1, 6000, 20_000, 60_000, 2**30)]


def within(bounds, value):
    return bounds[0] - 1e-10 <= value <= bounds[1] + 1e-10


def assert_match_audited(match, agent):
    best = [match_value(match, seat, agent) for seat in (0, 1)]
    results = stages(match, AsBot(agent))
    for result in results:
        assert all(map(within, result.best_responses, best))
        assert within((result.lower, result.upper), sum(best) / 2)
        for seat, (lower, _) in enumerate(result.best_responses):
            earned = match_value(match, seat, agent, as_model(result.exploiter, match))
            assert earned >= lower - 1e-10
    return results


@pytest.mark.parametrize("seed", range(24))
def test_a_match_under_random_rules(seed):
    dice, rules = small_game(seed, 2, 7)
    first, *_, last = assert_match_audited(dudo.Match(dice, rules=rules), random_agent(seed))
    assert (first.exact, first.stopped_by) == (False, "memory")
    assert last.stopped_by == "target"
    # Where an exact call that wins a die back cannot fail, a match may never end.
    assert last.exact or (rules.faces, rules.calza_prize) == (2, "regain")


@pytest.mark.parametrize("seed", range(3))
def test_a_match_that_can_return_to_its_states(seed):
    rules = dudo.Rules.preset("perudo", faces=2, wild=None, calza=True, calza_players=2)
    results = assert_match_audited(dudo.Match((2, 1), rules=rules), random_agent(seed))
    assert results[-1].upper - results[-1].lower < 1e-7


@pytest.mark.parametrize("seed", range(20))
def test_a_larger_round_under_random_rules(seed):
    players = (3, 3, 3, 4, 3, 3, 4, 3, 5, 6)[seed % 10]
    game, agent = dudo.Round(*small_game(seed, players, 7)), random_agent(seed)
    seats = range(players)
    best = [round_value(game, seat, agent, out_of_turn=True) for seat in seats]
    gains = [best[seat] - round_value(game, seat, agent, agent) for seat in seats]
    *_, partial, _, last = results = stages(game, AsBot(agent))
    for result in results:
        assert all(map(within, result.best_responses, best))
        assert all(map(within, result.gains, gains))
        assert within((result.lower, result.upper), sum(gains) / players)
    for result in (partial, last):
        for seat, (lower, _) in enumerate(result.best_responses):
            earned = round_value(game, seat, agent, as_model(result.exploiter, game))
            assert earned >= lower - 1e-10
    assert last.exact or game.rules.calza_anyone


def test_calza_out_of_turn_counts_toward_the_upper_bound_only():
    def agent(seen):
        return {{(): "1x1", ("1x1",): "2x5"}.get(seen.history, "dudo"): 1}

    game = dudo.Round((1, 1, 1), dudo.Rules(calza=True, calza_anyone=True))
    result = dudo.audit(game, AsBot(agent))
    in_turn, at_any_time = (round_value(game, 2, agent, out_of_turn=free) for free in (False, True))
    assert in_turn + 0.01 < at_any_time
    assert result.best_responses[2] == pytest.approx((in_turn, at_any_time), abs=1e-9)
    assert (result.exact, result.stopped_by) == (False, "target")


@pytest.mark.parametrize(("name", "rules"), [("bluffing", "perudo"), ("master", "dudo")])
def test_the_exploiter_earns_its_bounds_at_the_table(name, rules):
    match = dudo.Match((3, 2), rules=rules)
    result = dudo.audit(match, name, tolerance=0.3)
    exploiter = pickle.loads(pickle.dumps(result)).exploiter
    for seat, (lower, upper) in enumerate(result.best_responses):
        seated = [exploiter, name] if seat == 0 else [name, exploiter]
        settings = {"dice": match.dice, "seating": "fixed", "matches": 6000, "seed": 1}
        earned = 2 * dudo.simulate(seated, rules=rules, **settings).players[seat].win_rate.value - 1
        assert lower - 0.05 <= earned <= upper + 0.05  # Four standard errors.
        assert lower > -0.5
    with pytest.raises(dudo.InputError, match="cannot play"):
        dudo.simulate([exploiter, name], rules=rules, dice=5)


def test_a_policy_sees_the_observations_of_its_match():
    match = dudo.Match((2, 1), rules=dudo.Rules.preset("perudo", faces=3))
    env = dudo.VectorEnv(match, num_envs=1)
    weights = np.random.default_rng(1).normal(size=(env.observation_size, match.num_actions))

    def softmax(observation, mask):
        odds = np.exp(observation @ weights) * mask
        return odds / odds.sum(axis=-1, keepdims=True)

    def plain_agent(seen):
        """It lays out the observation as docs/library/environments.md does."""
        turn = (seen.opener - seen.seat) % 2
        claims = [0] * (match.num_actions - 1)
        for made, claim in enumerate(seen.history):
            claims[match.action_id(claim)] = 1 + (turn + made) % 2
        hand = [seen.hand.count(face) for face in (1, 2, 3)]
        table = [seen.dice[seen.seat], seen.dice[1 - seen.seat], seen.seat, turn, 0]
        last = split(seen.history[-1]) if seen.history else (0, 0)
        ids = list(map(match.action_id, seen.legal))
        mask = np.isin(range(match.num_actions), ids)
        odds = softmax(np.array([*hand, *table, *last, *claims]), mask)
        return dict(zip(seen.legal, odds[ids], strict=True))

    result = dudo.audit(match, lambda batch: softmax(batch.observation, batch.action_mask))
    assert result.exact
    plain = [match_value(match, seat, plain_agent) for seat in (0, 1)]
    assert all(map(within, result.best_responses, plain))


def test_a_solved_match_is_measured_exactly():
    rules = dudo.Rules.preset("dudo", faces=3)
    match = dudo.Match((2, 1), rules=rules)
    solved = dudo.solve(match)
    rough = dudo.solve(match, method="cfr", iterations=3)
    assert dudo.exploitability(solved) < 1e-3 < dudo.exploitability(rough)
    bot = dudo.bot("equilibrium", solution=rough)
    agent, result = as_model(bot, match), dudo.audit(match, rough)
    for seat in (0, 1):
        response, best = dudo.best_response(rough, seat), match_value(match, seat, agent)
        assert response.value == pytest.approx(best, abs=1e-9)
        assert within(result.best_responses[seat], best)
        earned = match_value(match, seat, agent, as_model(response.strategy, match))
        assert earned == pytest.approx(best, abs=1e-9)
    assert (result.exact, result.queries) == (True, 0)
    assert result.lower == pytest.approx(dudo.exploitability(rough), abs=1e-8)
    assert dudo.audit(match, bot).best_responses == result.best_responses


def test_the_search_agrees_with_the_exact_response_to_a_solved_match():
    match, bot = dudo.Match((2, 1), rules="perudo"), dudo.bot("equilibrium")
    searched = dudo.audit(match, AsBot(as_model(bot, match)))
    assert searched.queries > 0
    assert np.allclose(searched.best_responses, dudo.audit(match, bot).best_responses, atol=1e-8)


@pytest.mark.parametrize("calza", [False, True])
def test_the_search_agrees_with_the_exact_gains_of_a_solved_table(calza):
    game = dudo.Round((1, 2, 1), dudo.Rules(faces=3, calza=calza, calza_anyone=calza))
    solved = dudo.solve(game, iterations=20)
    stored = dudo.audit(game, solved)
    searched = dudo.audit(game, AsBot(as_model(dudo.bot_for(solved, game), game)))
    assert stored.queries == 0 < searched.queries
    assert np.allclose(searched.gains, stored.gains, rtol=0, atol=1e-8)
    assert np.allclose(searched.best_responses, stored.best_responses, rtol=0, atol=1e-8)


def test_equilibrium_plays_for_the_match_and_not_for_the_round():
    assert dudo.audit(dudo.Round(2), "equilibrium").lower > 0.05
    assert dudo.audit(dudo.presolved().round((2, 2)).game, "equilibrium").upper < 1e-4
    assert dudo.audit(dudo.Match(2), "equilibrium").upper < 1e-4


@pytest.mark.parametrize("game", [dudo.Match((2, 1)), dudo.Round((1, 1, 1), "perudo")])
def test_the_estimate_comes_closer_than_the_lower_bound(game):
    truth = dudo.audit(game, "bluffing", tolerance=0.005)
    loose = dudo.audit(game, "bluffing", tolerance=1.2)
    sampled = dudo.audit(game, "bluffing", tolerance=1.2, sample_time=0.3, seed=1)
    assert loose.estimate is None
    assert sampled.samples >= 2
    assert loose.lower < sampled.lower <= sampled.estimate.value <= sampled.upper
    assert sampled.lower <= truth.upper
    assert sampled.estimate.lower <= truth.upper + 0.02


def test_a_few_samples_do_not_narrow_the_interval():
    result = dudo.audit(dudo.Round(3), "bluffing", tolerance=0.5, sample_time=1e-9, seed=1)
    assert result.samples == 2
    assert (result.estimate.lower, result.estimate.upper) == (result.lower, result.upper)


def test_threads_change_nothing():
    one, two = (dudo.audit(dudo.Match(3), "bluffing", tolerance=0.2, threads=n) for n in (1, 2))
    assert dataclasses.replace(one, seconds=two.seconds) == two


def test_progress_may_stop_the_search():
    def stop(_):
        raise StopIteration

    result = dudo.audit(dudo.Match(5), "master", progress=stop, sample_time=60)
    assert (result.stopped_by, result.exact, result.estimate) == ("interrupt", False, None)


def test_a_policy_for_a_match_is_audited_in_one_of_its_rounds():
    match = dudo.Match(2, rules=dudo.Rules(faces=3))
    size = dudo.VectorEnv(match, num_envs=1).observation_size
    weights = np.random.default_rng(1).normal(size=(size, match.num_actions))

    def softmax(batch):
        odds = np.exp(batch.observation @ weights) * batch.action_mask
        return odds / odds.sum(axis=1, keepdims=True)

    game, where = dudo.Round(1, match.rules), {"match": match, "opener": 1}
    result = dudo.audit(game, softmax, **where)
    written_out = dudo.Strategy.from_bot(game, dudo.bot_for(softmax, match), **where)
    assert result.exact
    assert within((result.lower, result.upper), dudo.exploitability(written_out))


def test_a_round_can_be_placed_in_a_match_of_three():
    seen = set()

    def witness(seen_now):
        seen.add((seen_now.starting_dice, seen_now.dice, seen_now.opener))
        return {seen_now.legal[-1]: 1}

    game = dudo.Round((1, 2, 1), dudo.Rules(faces=2))
    placed = dudo.audit(
        game, AsBot(witness), match=dudo.Match((3, 3, 3), rules=game.rules), opener=1
    )
    assert seen == {((3, 3, 3), (1, 1, 2), 1)}
    assert np.allclose(placed.gains, dudo.audit(game, AsBot(witness)).gains)


@pytest.mark.parametrize(
    ("game", "agent", "options", "error", "words"),
    [
        (dudo.Match((1, 1, 1)), "basic", {}, dudo.InputError, "one round of three to six"),
        (dudo.Match(2), dudo.Strategy.uniform(dudo.Round(2)), {}, dudo.InputError, "later rounds"),
        (dudo.Match(2), "basic", {"opener": 1}, dudo.InputError, "need a Round"),
        (dudo.Round((1, 1, 1)), "basic", {"match": dudo.Match(2)}, dudo.InputError, "match has 2"),
        (dudo.Match(2), "basic", {"sample_time": -1}, dudo.InputError, "sample_time"),
        (5, "basic", {}, TypeError, "a Round or a Match"),
    ],
)
def test_bad_requests(game, agent, options, error, words):
    with pytest.raises(error, match=words):
        dudo.audit(game, agent, **options)
