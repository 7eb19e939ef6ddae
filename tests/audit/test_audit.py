import itertools
import pickle

import numpy as np
import pytest

import dudo
from models.round import random_policy, random_round
from models.trees import random_strategy


def as_policy(strategy):
    return lambda batch: strategy.probabilities(batch.hands, batch.histories)


def uniform(batch):
    return batch.action_mask / batch.action_mask.sum(axis=1, keepdims=True)


def assert_encloses(result, strategy):
    assert result.lower <= dudo.exploitability(strategy) <= result.upper
    exact = dudo.audit(strategy.game, strategy)
    for (lower, upper), bounds in zip(result.best_responses, exact.best_responses, strict=True):
        assert lower <= sum(bounds) / 2 <= upper


@pytest.mark.parametrize("seed", range(30))
def test_small_rounds_are_exact(seed):
    game = random_round(seed)
    full = dudo.Strategy.from_function(game, random_policy(game, seed)) if seed < 8 else None
    strategy = full or random_strategy(game, seed)
    result = dudo.audit(game, as_policy(strategy))
    assert result.exact
    assert result.upper - result.lower < 1e-9
    assert_encloses(result, strategy)


def test_one_die_each_matches_the_published_value():
    result = dudo.audit(dudo.Round(1, "liars-dice"), uniform)
    assert (result.lower, result.upper) == pytest.approx((0.78074432319224,) * 2, abs=1e-9)
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("rules", ["dudo", "perudo"])
def test_bounds_hold_and_close_as_the_search_grows(rules):
    game = dudo.Round((3, 2), rules)
    strategy = dudo.Strategy.uniform(game)
    results = [dudo.audit(game, as_policy(strategy), memory_limit=2**n) for n in (1, 16, 20, 23)]
    for result in results:
        assert not result.exact
        assert_encloses(result, strategy)
    gaps = [result.upper - result.lower for result in results]
    assert all(wider > narrower for wider, narrower in itertools.pairwise(gaps))


@pytest.mark.parametrize("seed", range(6))
def test_the_exploiter_earns_each_lower_bound(seed):
    game = dudo.Round((3, 2), dudo.Rules.preset("perudo", faces=4), payoffs=(-1, 2))
    strategy = random_strategy(game, seed)
    searched = [dudo.audit(game, as_policy(strategy), memory_limit=2**n) for n in (10, 14, 17)]
    for result in (*searched, dudo.audit(game, strategy)):
        exploiter = dudo.Strategy.from_bot(game, result.exploiter)
        earned = dudo.expected_value(exploiter, strategy), -dudo.expected_value(strategy, exploiter)
        for (lower, upper), value in zip(result.best_responses, earned, strict=True):
            assert lower <= value <= upper


def test_a_sparse_policy_with_five_dice_each_is_exact():
    strategy = random_strategy(dudo.Round(5), 1, floor=3, most_nodes=40)
    result = dudo.audit(strategy.game, as_policy(strategy))
    assert result.exact
    assert_encloses(result, strategy)


def test_the_time_limit_and_the_tolerance_stop_the_search():
    game, reports = dudo.Round(5), []
    result = dudo.audit(game, uniform, time_limit=0.3, progress=reports.append)
    assert not result.exact
    assert reports[-1] == result
    assert_encloses(result, dudo.Strategy.uniform(game))
    loose = dudo.audit(dudo.Round(2), uniform, tolerance=0.3)
    assert 0.01 < loose.upper - loose.lower <= 0.3


def test_a_bot_can_be_audited():
    class Lowest:
        def probabilities(self, view):
            return {view.legal_actions()[-1 if len(view.history) > view.hand[0] else 0]: 1}

    game = dudo.Round((1, 2), dudo.Rules.preset("perudo-boxed", faces=3))
    for bot in (Lowest(), "random", dudo.bot("basic"), "belief"):
        result = dudo.audit(game, bot)
        assert result.exact
        assert_encloses(result, dudo.Strategy.from_bot(game, bot))


def test_a_policy_that_samples_is_refused():
    rng = np.random.default_rng(1)

    def sample(batch):
        noise = rng.random(batch.action_mask.shape) * batch.action_mask
        return noise == noise.max(axis=1, keepdims=True)

    with pytest.raises(dudo.InputError, match="not a sample"):
        dudo.audit(dudo.Round(), sample)


@pytest.mark.parametrize(
    ("policy", "error", "words"),
    [
        (lambda batch: uniform(batch)[:, 1:], dudo.InputError, "shape"),
        (lambda batch: uniform(batch) * 2, dudo.InputError, "add up to 2"),
        (lambda batch: np.full((len(batch), 13), 1 / 13), dudo.InputError, "not legal"),
        (lambda batch: uniform(batch) * np.nan, dudo.InputError, "nan"),
        (lambda batch: None, TypeError, "array of numbers"),
        (lambda batch: 1 / 0, ZeroDivisionError, "zero"),
        (3, TypeError, "agent must be"),
        ("nobody", dudo.InputError, "random"),
        (dudo.Strategy.uniform(dudo.Round(2)), dudo.InputError, "other dice"),
    ],
)
def test_bad_policies(policy, error, words):
    with pytest.raises(error, match=words):
        dudo.audit(dudo.Round(), policy)


def test_too_many_hands_are_refused():
    with pytest.raises(dudo.TooLargeError, match="five dice"):
        dudo.audit(dudo.Round(7, dudo.Rules(faces=12)), uniform)
