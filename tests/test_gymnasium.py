import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import dudo

GAMES = [dudo.Round((2, 1)), dudo.Match(2), dudo.Match(2, 4, "perudo-boxed")]
GAMES += [
    dudo.Round(2, dudo.Rules(order="strict", wild_claims="cancel", calza=True, calza_players=2)),
    dudo.Match(2, 3, dudo.Rules(penalty="shed", min_opening=2, next_opener="after-loser")),
]


def sample(env, info):
    mask = info["action_mask"]
    return env.action_space.sample(mask if mask.ndim == 1 else tuple(mask))


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_gymnasiums_own_checks(game):
    # With a spec, the checker also tests seeds, rendering and closing.
    spec = gymnasium.envs.registration.EnvSpec("Dudo-v1", Maker(game))
    check_env(gymnasium.make(spec, disable_env_checker=True).unwrapped)


class Maker:
    def __init__(self, game):
        self.game = game

    def __call__(self, **options):
        return dudo.gymnasium.env(self.game, "random", seat="random", **options)


@pytest.mark.parametrize("seat", [0, 1, "random"])
def test_the_reward_is_the_learners(seat):
    game = dudo.Round((2, 2))
    single = dudo.gymnasium.env(game, [Bold()], seat=seat)
    many = dudo.gymnasium.vector_env(game, 8, [Bold()], seat=seat)

    def challenge_or_open(mask):
        return np.where(mask[..., -1], game.action_id("dudo"), game.action_id("1x2"))

    rewards = []
    for env, steps in ((single, 60), (many, 10)):
        _, info = env.reset(seed=1)
        for _ in range(steps):
            _, reward, ended, _, info = env.step(challenge_or_open(info["action_mask"]))
            rewards += np.atleast_1d(reward)[np.atleast_1d(ended)].tolist()
            if ended is True:
                _, info = env.reset()
    assert len(rewards) >= 70
    assert np.mean(rewards) > 0.9


class Bold:
    """Makes the highest claim, which is nearly always false."""

    def probabilities(self, view):
        return {"4x1": 1.0}


def test_an_illegal_action_forfeits_or_raises():
    env = dudo.gymnasium.env(dudo.Match(), "random")
    env.reset(seed=1)
    _, reward, terminated, truncated, info = env.step(60)
    assert (reward, terminated, truncated, info["illegal_action"]) == (-1, True, False, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(1)

    env = dudo.gymnasium.env(dudo.Match(), "random", on_illegal="raise")
    env.reset(seed=1)
    with pytest.raises(dudo.IllegalMoveError, match="must open with a claim"):
        env.step(60)
    assert not env.step(1)[4]["illegal_action"]


def test_only_the_offending_environments_forfeit():
    env = dudo.gymnasium.vector_env(dudo.Match(5, rules="perudo"), 3, "random")
    before, _ = env.reset(seed=1)
    after, rewards, terminated, _, info = env.step(np.array([60, 1, 99]))
    assert rewards.tolist() == [-1, 0, -1]
    assert terminated.tolist() == info["illegal_action"].tolist() == [True, False, True]
    assert (info["final_obs"][2] == before[2]).all()
    assert info["final_obs"][1] is None
    assert (after[[0, 2], 6:] == before[[0, 2], 6:]).all()  # new games: all but the hand agrees

    env = dudo.gymnasium.vector_env(dudo.Match(), 2, "random", on_illegal="raise")
    env.reset(seed=1)
    with pytest.raises(dudo.IllegalMoveError, match="environment 1"):
        env.step([1, 60])


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_the_vector_environment_keeps_gymnasiums_promises(game):
    def run(env, steps):
        env.action_space.seed(1)
        results = [env.reset(seed=1)]
        for _ in range(steps):
            results.append(env.step(sample(env, results[-1][-1])))
            assert results[-1][0] in env.observation_space
        return results

    env = dudo.gymnasium.vector_env(game, 4, "random", seat="random")
    ours = run(env, 40)
    assert data_equivalence(run(pickle.loads(pickle.dumps(env)), 40), ours, exact=True)

    # Gymnasium's own batching of the single environment gives results of the same form.
    mode = env.metadata["autoreset_mode"]
    batched = gymnasium.vector.SyncVectorEnv([Maker(game)] * 4, autoreset_mode=mode)
    assert env.observation_space == batched.observation_space
    assert env.action_space == batched.action_space

    def form(results):
        *arrays, info = next(result for result in results[1:] if result[2].any())
        named = dict(enumerate(arrays)) | info | {"final_info": info["_final_info"]}
        return {key: (value.shape, value.dtype) for key, value in named.items()}

    assert form(ours) == form(run(batched, 40))

    listed = gymnasium.wrappers.vector.DictInfoToList(env)
    listed.reset(seed=1)
    infos = listed.step(np.full(4, -1))[4]
    assert all(info["final_info"]["illegal_action"] for info in infos)


def test_a_reset_mask_restarts_only_some():
    env = dudo.gymnasium.vector_env(dudo.Match(), 2, "random")
    env.reset(seed=1)
    before = env.step([1, 1])[0]
    after, _ = env.reset(options={"reset_mask": np.array([True, False])})
    assert (after == before).all(axis=1).tolist() == [False, True]


def test_bad_options_are_refused():
    with pytest.raises(dudo.InputError, match="forfeit, raise"):
        dudo.gymnasium.env(dudo.Match(), "random", on_illegal="ignore")
    with pytest.raises(dudo.InputError, match="needs opponents"):
        dudo.gymnasium.env(dudo.Match(), None)


def test_gymnasiums_statistics_report_every_episode_as_it_was():
    envs = dudo.gymnasium.vector_env(dudo.Round(1), 16, "belief")
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    _, info = envs.reset(seed=1)
    envs.action_space.seed(1)
    lengths = np.zeros(16, dtype=int)
    for _ in range(30):
        _, rewards, ended, _, info = envs.step(sample(envs, info))
        lengths += 1
        assert info["episode"]["r"][ended].tolist() == rewards[ended].tolist()
        assert info["episode"]["l"][ended].tolist() == lengths[ended].tolist()
        lengths[ended] = 0


def test_a_gymnasium_with_wrong_statistics_is_warned_of(monkeypatch):
    monkeypatch.setattr(gymnasium, "__version__", "1.3.0")
    with pytest.warns(UserWarning, match="upgrade to 1.4"):
        dudo.gymnasium.vector_env(dudo.Round(1), 2)
