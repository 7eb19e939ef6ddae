"""A rough solution displaces no better play, and a larger one adds to the shipped."""

import pytest

import dudo
from dudo._cli import main
from dudo._front.strongest import strongest_bot
from dudo._storage import cache as stored
from dudo._storage import presolved
from dudo._storage.flat import write_flat

RULES = dudo.Rules.preset("perudo", faces=5)
WILD_BLUFF = """rules: perudo
faces: 5
players: Ann, Bob
Ann: rolls 2 2 3 4 4
Bob: rolls 1 3 3 5 5
Ann: 9x5
Bob: dudo
"""

pytestmark = pytest.mark.usefixtures("cache")


def plant(solution):
    """As an earlier release would have cached it."""
    path = stored.cache_file(solution.match.rules)
    path.parent.mkdir(exist_ok=True)
    write_flat(path, dudo._core.match_to_flat(solution._native))


def rough(dice, rules=RULES, start=None):
    return dudo.solve(dudo.Match(dice, rules=rules), method="cfr", iterations=1, start=start)


def test_a_rough_state_is_neither_advised_nor_played():
    record, view = dudo.Record.parse(WILD_BLUFF), dudo.View("22344", (5, 5), (), RULES)
    endgame = dudo.solve(dudo.Match(1, rules=RULES), target=1e-3)
    solution = rough(5, start=endgame)
    plant(solution)
    assert dudo.presolved(RULES).playable_states == {(1, 1)}

    for given in (None, solution):
        bluff = dudo.review(record, solution=given).decisions[0]
        assert bluff.grade == "blunder"
    assert "too rough" in dudo.advise(view).basis
    bot = dudo.bot("equilibrium")
    assert bot.probabilities(view) == dudo.bot("master").probabilities(view)
    last = dudo.View("2", (1, 1), (), RULES)
    assert bot.probabilities(last) == pytest.approx(endgame.round(1).strategy.probabilities("2"))
    assert strongest_bot(RULES, solution) == "master"


def test_an_audit_is_of_the_play_and_not_of_the_unused_solution():
    rules = dudo.Rules.preset("perudo", faces=3)
    plant(rough(1, rules))
    assert strongest_bot(rules) == "master"
    game = dudo.Match(1, rules=rules)
    audited, master = (dudo.audit(game, bot, tolerance=0.02) for bot in ("equilibrium", "master"))
    assert (audited.lower, audited.upper) == (master.lower, master.upper)


@pytest.mark.parametrize("limit", ["--time-limit 0.1", "--iterations 3"])
def test_no_limit_caches_a_state_that_was_never_tried(limit):
    assert main(f"solve --match --dice 5 --faces 5 --rules perudo {limit} --cache".split()) == 0
    cached = stored.cached(RULES)
    assert cached is None or all(seconds for _, _, _, seconds, _ in cached.states())


def test_a_larger_cached_match_adds_to_the_shipped_one(monkeypatch):
    rules = dudo.Rules.preset("perudo", faces=3)
    shipped = dudo.solve(dudo.Match(2, rules=rules), target=1e-2)
    monkeypatch.setattr(presolved, "_shipped", lambda _: shipped._native)
    plant(dudo.solve(dudo.Match(3, rules=rules), method="cfr", iterations=150))

    both = dudo.presolved(rules)
    proved = both.verify()
    assert both.match.dice == (3, 3)
    for state, bounds in both.states.items():
        assert bounds.lower - 1e-9 <= proved.states[state].lower
        assert bounds.upper + 1e-9 >= proved.states[state].upper
        assert bounds.exploitability <= shipped.states.get(state, bounds).exploitability

    dudo.solve(dudo.Match(3, rules=rules), target=0.02, cache=True)
    assert dudo.advise("123", (3, 3), rules=rules).source == "equilibrium"
    with pytest.raises(dudo.InputError, match="solve from 4 dice each"):
        dudo.solve(dudo.Match((4, 1), rules=rules), cache=True, progress=pytest.fail)


def test_a_damaged_cache_leaves_the_shipped_solution_in_use(cache):
    cache.mkdir()
    stored.cache_file(dudo.Rules()).write_bytes(b"dudo flat 1")
    with pytest.warns(UserWarning, match="cannot be used"):
        assert dudo.presolved().match.dice == (5, 5)
