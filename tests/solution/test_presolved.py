"""The shipped solutions, and the bot that plays them."""

import gc
import itertools
import math
import pickle
import random
import subprocess
import sys
import weakref
from fractions import Fraction
from pathlib import Path

import pytest

import dudo

SHIPPED = {"dudo": 5e-4, "perudo": 5e-4, "liars-dice": 2e-3}

# Marc Lanctot's values for Bluff, with their precision.
LANCTOT = {
    (1, 1): (Fraction(-7, 258), 0),
    (2, 1): (0.6189108, 2.2e-4),
    (1, 2): (-0.5882680, 1.4e-4),
    (2, 2): (0.0126521, 2.8e-3),
}
# From a separate, unpublished solver in 32-bit arithmetic, good to 1e-5.
INTERVALS = {
    (2, 1): {"dudo": (0.61890, 0.61895), "perudo": (0.60962, 0.60964)},
    (1, 2): {"dudo": (-0.58848, -0.58825), "perudo": (-0.59600, -0.59592)},
    (2, 2): {"dudo": (0.01310, 0.01329), "perudo": (0.02024, 0.02045)},
    (3, 3): {"dudo": (0.00487, 0.00702), "perudo": (-0.00922, -0.00682)},
    (5, 5): {"dudo": (-0.01006, 0.01092), "perudo": (-0.00907, 0.00871)},
}


@pytest.mark.parametrize("state", LANCTOT)
def test_the_bounds_meet_lanctots_values(state):
    value, allowed = LANCTOT[state]
    bounds = dudo.presolved("bluff").states[state]
    assert bounds.lower - allowed <= value <= bounds.upper + allowed


@pytest.mark.parametrize("rules", SHIPPED)
def test_the_bounds_are_tight(rules):
    solution = dudo.presolved(rules)
    assert len(solution.states) == 25
    assert solution.exploitability <= SHIPPED[rules]
    assert all(b.exploitability <= 1e-4 for dice, b in solution.states.items() if sum(dice) <= 4)


@pytest.mark.parametrize("rules", ["dudo", "perudo"])
def test_the_bounds_meet_the_known_intervals(rules):
    solution = dudo.presolved(rules)
    for state, known in INTERVALS.items():
        least, most = known[rules]
        assert solution.states[state].lower <= most + 1e-5
        assert solution.states[state].upper >= least - 1e-5


def test_the_data_is_small_and_import_reads_none_of_it():
    data = Path(dudo.__file__).parent / "data"
    assert sum(path.stat().st_size for path in data.iterdir()) <= 45e6
    watch = "import sys; sys.addaudithook(lambda event, args: event == 'open' and print(args[0]))"

    def reads_data(code):
        opened = subprocess.check_output([sys.executable, "-c", f"{watch}\n{code}"], text=True)
        return ".dudo\n" in opened

    assert not reads_data("from dudo import *")
    assert reads_data("import dudo; dudo.presolved()")


def test_relabelled_rules_share_a_solution():
    plain, bluff = (dudo.presolved(name).round((2, 2)) for name in ("dudo", "bluff"))
    assert bluff.game.rules == dudo.Rules.preset("bluff")
    assert dudo.exploitability(bluff.strategy) == pytest.approx(dudo.exploitability(plain.strategy))
    assert dudo.presolved("perudo-boxed").states == dudo.presolved("perudo").states


def test_seats_share_the_unpacked_strategies_for_as_long_as_they_need_them():
    rules = dudo.Rules.preset("liars-dice", calza=True, calza_anyone=True)  # In no other test.
    first, second = dudo.bot("equilibrium"), dudo.bot("equilibrium")
    assert first._native(rules) is second._native(rules)
    assert first._native(rules) is not first._native(dudo.Rules())
    unpacked = weakref.ref(first._native(rules))
    del first, second
    gc.collect()
    assert unpacked() is None


def test_other_rules_say_how_to_get_a_solution(tmp_path):
    rules = dudo.Rules.preset("liars-dice", faces=3)
    with pytest.raises(dudo.InputError, match="--match --dice 5 --rules liars-dice --faces 3"):
        dudo.simulate(["equilibrium", "random"], rules=rules, matches=1)
    dudo.solve(dudo.Match(2, rules=rules), target=1e-2).save(tmp_path / "own.dudo")
    bot = dudo.bot("equilibrium", solution=tmp_path / "own.dudo")
    result = dudo.simulate([bot, "random"], rules=rules, dice=3, matches=500, seed=1)
    assert result.players[0].wins > 350
    with pytest.raises(dudo.InputError, match="not of dudo"):
        dudo.simulate([bot, "random"], matches=1)

    in_memory = dudo.bot("equilibrium", solution=dudo.load(tmp_path / "own.dudo"))
    for given in (in_memory, pickle.loads(pickle.dumps(in_memory))):
        again = dudo.simulate([given, "random"], rules=rules, dice=3, matches=500, seed=1)
        assert again.players[0].wins == result.players[0].wins
    with pytest.raises(TypeError, match="a path or a MatchSolution, not Solution"):
        dudo.bot("equilibrium", solution=dudo.presolved().round(1))


def test_verifying_a_state_keeps_the_bounds_of_the_match(tmp_path):
    state = dudo.presolved().round((3, 3))
    state.save(tmp_path / "state.dudo")
    alone = (dudo.load(tmp_path / "state.dudo"), pickle.loads(pickle.dumps(state)))
    for proved in (solution.verify() for solution in (state, *alone)):
        assert proved.lower == pytest.approx(0.006003, abs=1e-6)
        assert (proved.lower, proved.upper) == pytest.approx((state.lower, state.upper), abs=1e-9)


@pytest.mark.parametrize("rules", ["bluff", "perudo-boxed", "liars-dice"])
def test_the_bot_plays_the_certified_strategy_and_master_before_that(rules):
    bot, master, rng = dudo.bot("equilibrium"), dudo.bot("master"), random.Random(1)
    certified = 0
    for seed in range(50):
        table = dudo.Table(dudo.Match(rng.choice([(6, 3, 2), (5, 5)]), rules=rules), seed=seed)
        while not table.over:
            view = table.view()
            seats = (view.dice * 2)[view.opener : view.opener + len(view.dice)]
            dice = tuple(count for count in seats if count)
            if len(dice) == 2 and max(dice) <= 5:
                strategy = dudo.presolved(rules).round(dice).strategy
                assert bot.probabilities(view) == strategy.probabilities(view.hand, view.history)
                certified += 1
            else:
                assert bot.probabilities(view) == master.probabilities(view)
            low = rng.choice(table.legal_actions()[:8])
            table.apply(low if rng.random() < 0.3 else bot.act(view, rng.getrandbits(60)))
    assert certified > 300


def test_the_bot_draws_from_its_probabilities():
    bot, draws = dudo.bot("equilibrium"), 4000
    views = (dudo.Table(dudo.Match(3), seed=seed).view() for seed in itertools.count())
    view = next(view for view in views if max(bot.probabilities(view).values()) < 0.7)
    drawn = [bot.act(view, seed) for seed in range(draws)]
    for action, probability in bot.probabilities(view).items():
        assert abs(drawn.count(action) / draws - probability) < 2 / math.sqrt(draws)


@pytest.mark.parametrize("rules", SHIPPED)
@pytest.mark.parametrize("opponent", dudo.bot_names())
def test_no_bot_beats_it_beyond_the_bounds(rules, opponent):
    solution = dudo.presolved(rules)
    matches = 200_000 if opponent == "equilibrium" else 5_000
    noise = 4 / math.sqrt(matches)

    def openers_value(*bots):
        result = dudo.simulate(bots, rules=rules, matches=matches, seating="fixed", seed=1)
        return 2 * result.players[0].wins / matches - 1

    assert openers_value("equilibrium", opponent) >= solution.lower - noise
    assert openers_value(opponent, "equilibrium") <= solution.upper + noise
