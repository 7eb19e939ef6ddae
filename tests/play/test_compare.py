"""`dudo.compare` and `dudo compare`."""

import csv
import io
import json
import statistics
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import dudo
from dudo._cli import main

RULES = dudo.Rules.preset("perudo", faces=3)


def exact_chance(first, second, match, dice=None, opener=0):
    """That `first`, in seat 0, wins a match of two: by induction over its rounds."""
    dice = dice or match.dice
    if 0 in dice:
        return float(dice[1] == 0)
    game = dudo.Round(dice[::-1] if opener else dice, match.rules)
    halves = [
        dudo.Strategy.from_bot(game, bot, match=match, opener=opener) for bot in (first, second)
    ]
    wins_round = (1 + dudo.expected_value(halves[opener], halves[1 - opener], player=opener)) / 2
    won = exact_chance(first, second, match, (dice[0], dice[1] - 1), 1)
    lost = exact_chance(first, second, match, (dice[0] - 1, dice[1]), 0)
    return wins_round * won + (1 - wins_round) * lost


@pytest.mark.parametrize("second", ["basic", "bluffing:rarest_rate=0.25"])
def test_it_is_unbiased_and_its_interval_covers(second):
    assert RULES.next_opener == "loser"
    match = dudo.Match(2, rules=RULES)
    truth = exact_chance("bluffing", "belief", match) - exact_chance(second, "belief", match)
    options = {"among": ["belief"], "rules": RULES, "dice": 2, "seating": "fixed", "threads": 1}
    runs = [
        dudo.compare("bluffing", second, matches=200, seed=seed, **options).difference
        for seed in range(300)
    ]
    values = [run.value for run in runs]
    assert abs(statistics.fmean(values) - truth) < 3 * statistics.stdev(values) / 300**0.5
    assert statistics.fmean(run.lower <= truth <= run.upper for run in runs) > 0.93


def test_similar_bots_get_under_half_the_interval_of_two_simulations():
    options = {"among": ["belief"] * 3, "rules": "perudo", "matches": 600, "seed": 27}
    result = dudo.compare("belief", "belief:doubt=0.48", **options)
    separate = np.hypot(*(rate.upper - rate.lower for rate in result.win_rates))
    assert result.difference.upper - result.difference.lower < separate / 2


def test_an_agent_equals_itself_and_the_order_only_turns_the_sign():
    options = {"among": ["random", "bluffing"], "dice": (1, 3, 2), "matches": 100, "seed": 1}
    same = dudo.compare("bluffing", "bluffing", **options).difference
    assert same.value == 0
    assert 0 < same.upper == -same.lower < 0.04  # Rare differences may not have come up.
    one, other = (
        dudo.compare(*two, **options) for two in (["basic", "belief"], ["belief", "basic"])
    )
    assert one.difference.value == -other.difference.value != 0
    assert one.win_rates == other.win_rates[::-1]


def test_a_seed_gives_one_result_however_the_work_is_shared():
    options = {"dice": 2, "matches": 4100, "seed": 5}
    alone = dudo.compare("basic", "bluffing", threads=1, **options)
    assert alone.among == ("bluffing",)
    assert alone == dudo.compare("basic", "bluffing", threads=3, **options)
    with ThreadPoolExecutor(2) as executor:
        assert alone == dudo.compare("basic", "bluffing", executor=executor, **options)


class Grudging:
    """It plays at random once it has lost a die."""

    def __init__(self):
        self.bots = dudo.bot("basic"), dudo.bot("random")

    def probabilities(self, view):
        lost = -sum(result.dice_change[view.seat] for result in view.past)
        assert lost == 2 - view.dice[view.seat]
        return self.bots[lost].probabilities(view)


def test_a_bot_that_reads_the_past_sees_that_of_its_own_match():
    options = {"rules": RULES, "dice": 2, "seed": 2}
    result = dudo.compare(Grudging(), "basic", among=["belief"], matches=400, **options)
    first = dudo.simulate([Grudging(), "belief"], matches=1500, **options).players[0].win_rate
    second = dudo.simulate(["basic", "belief"], **options).players[0].win_rate
    assert result.difference.value == pytest.approx(first.value - second.value, abs=0.07)


def test_a_batched_policy_draws_as_the_bot_with_its_mix_does():
    def uniform(batch):
        return batch.action_mask / batch.action_mask.sum(axis=1, keepdims=True)

    class Uniform:
        def probabilities(self, view):
            return dict.fromkeys(view.legal_actions(), 1 / len(view.legal_actions()))

    options = {"among": ["basic", "random"], "dice": 2, "matches": 60, "seed": 3}
    assert dudo.compare(uniform, Uniform(), **options).difference.value == 0
    one, other = (dudo.compare(agent, "belief", **options) for agent in (uniform, Uniform()))
    assert one.difference == other.difference


@pytest.mark.parametrize(
    "rules",
    ["perudo-boxed", "bluff", dudo.Rules(penalty="shed"), dudo.Rules(calza=True, order="strict")],
)
def test_it_agrees_with_simulations_under_other_rules(rules):
    options = {"rules": rules, "dice": 2, "seed": 4}
    among = ["bluffing", "basic"]
    result = dudo.compare("belief", "random", among=among, matches=1500, **options)
    rates = [dudo.simulate([bot, *among], **options).players[0].win_rate for bot in result.names]
    assert result.difference.value == pytest.approx(rates[0].value - rates[1].value, abs=0.04)


def test_bad_requests_and_bad_bots_are_refused_by_name():
    class Short:
        def probabilities(self, view):
            return {view.legal_actions()[0]: 0.7}

    with pytest.raises(dudo.BotError, match=r"Short failed in match 0 of seed 1 .*add up to 0\.7"):
        dudo.compare(Short(), "basic", seed=1)
    with pytest.raises(dudo.BotError, match="shape"):
        dudo.compare(lambda batch: 1.0 * batch.action_mask[:, 1:], "basic")
    with pytest.raises(dudo.InputError, match="among needs 1 to 9"):
        dudo.compare("basic", "belief", among=[])
    with pytest.raises(TypeError, match="among must be a list"):
        dudo.compare("basic", "belief", among="basic")
    with pytest.raises(dudo.InputError, match="matches must be"):
        dudo.compare("basic", "belief", matches=0)


def test_the_command(capsys):
    line = "compare belief random --among basic basic --dice 2 --matches 300 --seed 3"
    result = dudo.compare("belief", "random", among=["basic"] * 2, dice=2, matches=300, seed=3)
    assert main(f"{line} --json".split()) == 0
    assert json.loads(capsys.readouterr().out) == result.to_dict()
    assert main(f"{line} --csv".split()) == 0
    (row,) = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert float(row["difference_lower"]) == result.difference.lower
    assert main(line.split()) == 0
    assert "So belief is better at this table." in capsys.readouterr().out
