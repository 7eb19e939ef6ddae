import pytest
from pettingzoo.test import api_test, render_test, seed_test

import dudo

GAMES = [dudo.Round((2, 1)), dudo.Match(2), dudo.Match((3, 2, 2, 1), rules="perudo-boxed")]
GAMES += [
    dudo.Round(2, dudo.Rules(order="strict", wild_claims="cancel", calza=True, calza_players=2)),
    dudo.Match(2, 3, dudo.Rules(penalty="shed", min_opening=2, next_opener="after-loser")),
]


# PettingZoo 1.25 says this of the dict of observation and mask that its own games use.
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_pettingzoos_own_checks(game):
    api_test(dudo.pettingzoo.env(game))
    seed_test(lambda: dudo.pettingzoo.env(game))
    render_test(lambda render_mode=None: dudo.pettingzoo.env(game, render_mode=render_mode))


def final_rewards(env):
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], terminated, _, _ = env.last()
        assert terminated
        env.step(None)
    return rewards


def test_each_agent_sees_its_own_hand_and_gets_its_own_payoff():
    game = dudo.Round((1, 1))
    env = dudo.pettingzoo.env(game)
    for seed in range(20):
        env.reset(seed=seed)
        env.step(game.action_id("1x4"))
        seen = [env.observe(agent) for agent in env.agents]
        assert [view["action_mask"].any() for view in seen] == [False, True]
        hands = [[1 + view["observation"][:6].argmax()] for view in seen]
        env.step(game.action_id("dudo"))
        assert (env.observe("player_0")["observation"] == seen[0]["observation"]).all()
        payoff = game.payoff(*hands, ["1x4"])
        assert final_rewards(env) == {"player_0": payoff, "player_1": -payoff}


def test_an_illegal_action_forfeits_or_raises():
    env = dudo.pettingzoo.env(dudo.Match(2, 3))
    env.reset(seed=1)
    env.step(5)
    env.step(5)
    assert env.infos["player_1"]["illegal_action"]
    assert final_rewards(env) == {"player_0": 0, "player_1": -1, "player_2": 0}

    env = dudo.pettingzoo.env(dudo.Match(2, 3), on_illegal="raise")
    env.reset(seed=1)
    env.step(5)
    with pytest.raises(dudo.IllegalMoveError, match="not higher"):
        env.step(5)
    assert env.agent_selection == "player_1"
