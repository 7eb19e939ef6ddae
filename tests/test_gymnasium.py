import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector.utils import iterate

import dudo

ID = "dudo.gymnasium:Dudo-v0"
GAMES = [dudo.Round((2, 1)), dudo.Match(2), dudo.Match(2, 4, "perudo-boxed")]
GAMES += [
    dudo.Round(2, dudo.Rules(order="strict", wild_claims="cancel", calza=True, calza_players=2)),
    dudo.Match(2, 3, dudo.Rules(penalty="shed", min_opening=2, next_opener="after-loser")),
]


def sample(env, info):
    mask = info["action_mask"]
    return env.action_space.sample(mask if mask.ndim == 1 else tuple(mask))


@pytest.mark.parametrize("game", GAMES, ids=repr)
@pytest.mark.parametrize("observation", ["array", "dict"])
def test_gymnasiums_own_checks(game, observation):
    # With a spec, the checker also tests seeds, rendering and closing.
    options = {"opponents": "random", "seat": "random", "observation": observation}
    check_env(gymnasium.make(ID, game=game, **options).unwrapped)


def test_the_id_needs_no_import():
    code = f"import gymnasium; print(gymnasium.make({ID!r}).reset(seed=1)[0].shape)"
    assert subprocess.check_output([sys.executable, "-W", "error", "-c", code]).strip() == b"(73,)"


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


@pytest.mark.parametrize(
    ("game", "forfeit"),
    [
        (dudo.Round(1, payoffs=(-5, 5)), -5),
        (dudo.Round(1, payoffs=(-0.1, 0.2)), -1),
        (dudo.Round(1, dudo.Rules(calza=True, calza_players=2), calza_payoffs=[[-1, 7]] * 2), -7),
        (dudo.Round((1, 1, 1)), -1),
    ],
    ids=repr,
)
def test_an_illegal_action_never_pays_more_than_losing(game, forfeit):
    single, many = dudo.gymnasium.env(game), dudo.gymnasium.vector_env(game, 1)
    turns = dudo.pettingzoo.env(game)
    for env in (single, many, turns):
        env.reset(seed=1)
    turns.step(-1)
    assert single.step(-1)[1] == many.step([-1])[1][0] == turns.rewards["player_0"] == forfeit


def test_a_game_that_ends_before_the_learner_moves_is_an_episode():
    game = dudo.Round((1, 1, 1), dudo.Rules(wild=None, min_opening=3))
    single = dudo.gymnasium.env(game, "basic", seat=2)
    many = dudo.gymnasium.vector_env(game, 8, "basic", seat=2)
    for env in (single, many):
        _, info = env.reset(seed=1)
        _, reward, terminated, _, _ = env.step(info["action_mask"].argmax(axis=-1))
        assert np.all(terminated)
        assert np.all(reward == 0.5)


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
    with pytest.raises(dudo.InputError, match="array, dict"):
        dudo.gymnasium.env(dudo.Match(), observation="tuple")
    with pytest.raises(dudo.InputError, match="next-step, same-step, disabled"):
        dudo.gymnasium.vector_env(dudo.Match(), 2, autoreset_mode="later")
    with pytest.raises(dudo.InputError, match="seed needs one entry for each"):
        dudo.gymnasium.vector_env(dudo.Match(), 2).reset(seed=[1, 2, 3])
    with pytest.raises(dudo.InputError, match="needs opponents"):
        dudo.gymnasium.env(dudo.Match(), None)


@pytest.mark.parametrize("mode", ["same-step", "next-step"])
def test_gymnasiums_statistics_report_every_episode_as_it_was(mode):
    envs = dudo.gymnasium.vector_env(dudo.Round(1), 16, "belief", autoreset_mode=mode)
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    _, info = envs.reset(seed=1)
    envs.action_space.seed(1)
    lengths = np.zeros(16, dtype=int)
    for _ in range(30):
        _, rewards, ended, _, info = envs.step(sample(envs, info))
        lengths += 1
        if not ended.any():
            continue
        assert info["episode"]["r"][ended].tolist() == rewards[ended].tolist()
        assert info["episode"]["l"][ended].tolist() == lengths[ended].tolist()
        lengths[ended] = 0 if mode == "same-step" else -1


def test_a_gymnasium_with_wrong_statistics_is_refused(monkeypatch):
    monkeypatch.setattr(gymnasium, "__version__", "1.3.0")
    with pytest.raises(dudo.MissingExtraError, match=r"upgrade to 1\.4"):
        dudo.gymnasium.vector_env(dudo.Round(1), 2)
    assert dudo.gymnasium.vector_env(dudo.Round(1), 2, autoreset_mode="next-step").num_envs == 2


def last_legal(mask):
    """A call if one is legal, and otherwise the claim with the highest id."""
    return mask.shape[-1] - 1 - mask[..., ::-1].argmax(axis=-1)


def random_legal(batch):
    return batch.action_mask / batch.action_mask.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("game", GAMES, ids=repr)
@pytest.mark.parametrize("observation", ["array", "dict"])
@pytest.mark.parametrize("mode", list(gymnasium.vector.AutoresetMode))
def test_with_a_list_of_seeds_first_episodes_are_those_of_gymnasiums_batching(
    game, observation, mode
):
    options = {"game": game, "opponents": random_legal, "observation": observation}
    ours = gymnasium.make_vec(ID, 4, autoreset_mode=mode, seat="random", **options)
    theirs = gymnasium.make_vec(ID, 4, "sync", {"autoreset_mode": mode}, seat="random", **options)
    assert ours.observation_space == theirs.observation_space

    def first_episodes(envs):
        seen, info = envs.reset(seed=[5, 9, 5, 2**70])
        episodes = [[row] for row in iterate(envs.observation_space, seen)]
        playing = np.ones(4, dtype=bool)
        while playing.any():
            seen, rewards, ended, _, info = envs.step(last_legal(info["action_mask"]))
            rows = list(iterate(envs.observation_space, seen))
            for index in np.flatnonzero(playing):
                same_step = ended[index] and "final_obs" in info
                episodes[index] += [
                    (info["final_obs"] if same_step else rows)[index],
                    rewards[index],
                ]
            playing &= ~ended
            if mode is mode.DISABLED and ended.any():
                mask = envs.reset(options={"reset_mask": ended})[1]["action_mask"]
                info["action_mask"][ended] = mask[ended]
        return episodes

    episodes = first_episodes(ours)
    assert data_equivalence(episodes, first_episodes(theirs), exact=True)
    assert data_equivalence(episodes[0], episodes[2], exact=True)


@pytest.mark.parametrize("on_illegal", ["forfeit", "raise"])
def test_next_step_plays_the_same_episodes_with_a_step_between_them(on_illegal):
    def history(mode, steps):
        envs = dudo.gymnasium.vector_env(
            dudo.Match(2), 5, "random", autoreset_mode=mode, on_illegal=on_illegal
        )
        seen, info = envs.reset(seed=1)
        resting, decisions = np.zeros(5, dtype=bool), [[] for _ in range(5)]
        for _ in range(steps):
            assert info["action_mask"].any(axis=1).all()
            before, actions = seen, np.where(resting, -1, last_legal(info["action_mask"]))
            seen, rewards, ended, _, info = envs.step(actions)
            assert not rewards[resting].any()
            assert not ended[resting].any()
            for index in np.flatnonzero(~resting):
                decisions[index].append((before[index].tolist(), rewards[index], ended[index]))
            if mode == "next-step":
                assert "final_obs" not in info
                assert (seen[ended] == before[ended]).all()
                resting = ended
            envs = pickle.loads(pickle.dumps(envs))
        return [each[:15] for each in decisions]

    assert history("next-step", 30) == history("same-step", 15)


def test_without_autoreset_a_finished_game_waits_for_its_reset():
    envs = dudo.gymnasium.vector_env(dudo.Match(), 3, "random", autoreset_mode="disabled")
    envs.reset(seed=1)
    final = envs.step([-1, 1, -1])[0]
    seen, _ = envs.reset(options={"reset_mask": np.array([True, False, False])})
    assert (seen == final).all(axis=1).tolist() == [False, True, True]
    with pytest.raises(gymnasium.error.ResetNeeded, match="environment 2"):
        envs.step([1, 1, 1])


def test_seeds_go_with_a_reset_mask_and_make_later_resets_repeat():
    def observations():
        envs = dudo.gymnasium.vector_env(dudo.Match(), 2, "random")
        first = envs.reset(seed=np.array([7, 8]))[0]
        later = [envs.reset(seed=seed)[0] for seed in (None, [None, 3])]
        again = envs.reset(seed=7, options={"reset_mask": np.array([False, True])})[0]
        assert again.tolist() == [later[-1][0].tolist(), first[1].tolist()]
        return later

    assert data_equivalence(observations(), observations(), exact=True)


vector = gymnasium.wrappers.vector
VECTOR_WRAPPERS = [
    ("array", vector.NormalizeObservation),
    ("array", lambda envs: vector.DtypeObservation(envs, np.float32)),
    ("array", lambda envs: vector.ReshapeObservation(envs, (1, 37))),
    ("array", lambda envs: vector.TransformObservation(envs, np.zeros_like)),
    ("array", vector.NormalizeReward),
    ("array", lambda envs: vector.ClipReward(envs, 0, 1)),
    ("dict", vector.FlattenObservation),
    ("dict", lambda envs: vector.FilterObservation(envs, ["observation"])),
    ("dict", vector.RecordEpisodeStatistics),
]


@pytest.mark.parametrize(("observation", "wrap"), VECTOR_WRAPPERS)
def test_gymnasiums_vector_wrappers_take_what_make_vec_gives(observation, wrap):
    envs = wrap(gymnasium.make_vec(ID, 4, game=dudo.Match(2), observation=observation))
    _, info = envs.reset(seed=1)
    episodes = 0
    for _ in range(12):
        seen, _, ended, _, info = envs.step(last_legal(info["action_mask"]))
        assert seen in envs.observation_space
        assert not info["illegal_action"].any()
        episodes += ended.sum()
    assert episodes >= 8


def test_make_vec_takes_a_trainers_idle_render_mode():
    assert gymnasium.make_vec("dudo.gymnasium:Dudo-v0", 2, render_mode=None).num_envs == 2
    with pytest.raises(dudo.InputError, match="does not render"):
        gymnasium.make_vec("dudo.gymnasium:Dudo-v0", 2, render_mode="ansi")


def test_gymnasiums_single_wrappers_stack_up():
    wrappers = gymnasium.wrappers
    game = dudo.Match(2, rules="perudo")
    env = gymnasium.make(ID, game=game, observation="dict", max_episode_steps=2)
    env = wrappers.NormalizeObservation(wrappers.FlattenObservation(env))
    env = wrappers.Autoreset(
        wrappers.RecordEpisodeStatistics(wrappers.FrameStackObservation(env, 3))
    )
    env.reset(seed=1)
    lengths = []
    for _ in range(12):
        seen, _, _, _, info = env.step(last_legal(env.get_wrapper_attr("action_masks")()))
        assert seen.shape == (3, 37 + 25)
        lengths += [info["episode"]["l"]] if "episode" in info else []
    assert lengths == [2] * 4
