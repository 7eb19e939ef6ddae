"""Bots that read `view.past`, wherever they are seated."""

import copy
import pickle
import zlib

import numpy as np
import pytest

import dudo

MATCH = dudo.Match(3, 3, "perudo-boxed")


class Remembering:
    """Each move hangs on all of the past, which must account for every die."""

    fails = False

    def probabilities(self, view):
        if self.fails and len(view.past) % 3 == 2:
            raise ValueError("it failed")
        check_past(view)
        legal = view.legal_actions()
        choices = [*legal[:2], legal[-1]] if view.history else legal[:3]
        return {choices[zlib.crc32(repr((view, view.past)).encode()) % len(choices)]: 1.0}


def check_past(view):
    dice = np.array(view.match.dice)
    for result in view.past:
        assert list(map(len, result.hands)) == list(dice)
        wild = None if result.palifico else 1
        counted = [die for hand in result.hands for die in hand if die in (result.claim.face, wild)]
        assert len(counted) == result.count
        dice += result.dice_change
    assert tuple(dice) == view.dice


def advance(env, steps):
    """Every view on the way. The learner calls when it can."""
    seen = []
    for _ in range(steps):
        mask = env.observe().action_mask
        env.step(np.where(mask[:, -2], mask.shape[1] - 2, mask.argmax(axis=1)))
        seen.append(env.observe().observation.tolist())
    return seen


def pasts(env):
    views = [env.view(index) for index in range(env.num_envs)]
    for view in views:
        check_past(view)
    return [view.past for view in views]


def test_a_simulation_gives_each_match_its_own_past_for_any_threads():
    one, two = (
        dudo.simulate(
            [Remembering(), "basic", "belief"],
            matches=40,
            dice=3,
            rules=MATCH.rules,
            seed=1,
            threads=threads,
        )
        for threads in (1, 2)
    )
    assert one.players == two.players


@pytest.mark.parametrize("opponents", [None, "basic", Remembering()], ids=["none", "basic", "own"])
def test_an_environment_and_its_copies_have_the_same_past_and_future(opponents):
    env, watched = (dudo.VectorEnv(MATCH, 6, seed=1, opponents=opponents) for _ in range(2))
    watched.reset()
    pasts(watched)  # From here on it keeps what the other has to play again.
    env.reset()
    assert advance(env, 23) == advance(watched, 23)
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(watched)), watched]
    assert any(pasts(env))
    assert all(pasts(twin) == pasts(env) for twin in twins)
    future = advance(env, 15)
    assert all(advance(twin, 15) == future and pasts(twin) == pasts(env) for twin in twins)


def test_a_step_that_fails_leaves_the_past_as_it_was():
    bot = Remembering()
    env = dudo.VectorEnv(MATCH, 8, seed=2, opponents=bot, threads=1)
    env.reset()
    failures = 0
    for _ in range(20):
        before, bot.fails = pasts(env), True
        try:
            advance(env, 1)
        except dudo.BotError:
            failures, bot.fails = failures + 1, False
            assert pasts(env) == pasts(copy.deepcopy(env)) == before
            advance(env, 1)
    assert failures > 5


def test_damaged_moves_are_refused():
    env = dudo.VectorEnv(MATCH, 2, seed=1)
    env.reset()
    advance(env, 4)
    state = env.__getstate__()
    state["past_moves"][0] = 999
    with pytest.raises(dudo.InputError, match="damaged"):
        object.__new__(dudo.VectorEnv).__setstate__(state)


def test_a_resumed_record_has_the_same_past():
    table, bot = dudo.Table(MATCH, seed=3), Remembering()
    while len(table.results) < 3:
        table.apply(*bot.probabilities(table.view()))
    record = dudo.Record.parse(str(table.record))
    assert record.table().view().past == table.results
    for move in record.moves():
        assert move.view.past == table.results[: move.round - 1]
