import concurrent.futures
import copy
import functools
import pickle

import numpy as np
import pytest

import dudo

MATCHES = [
    dudo.Match((3, 2)),
    dudo.Match(2, 4, "perudo-boxed"),
    dudo.Match(2, 3, dudo.Rules(palifico=True, wild_claims="never", calza=True)),
    dudo.Match(2, 3, dudo.Rules(order="strict", penalty="shed", min_opening=2)),
    dudo.Match(2, 4, dudo.Rules.preset("perudo-boxed", faces=3, palifico_change="veterans")),
]
ROUNDS = [
    dudo.Round((2, 1), "perudo-boxed"),
    dudo.Round(2, dudo.Rules(calza=True, calza_players=2)),
]


def weights(observation, mask):
    """Depends on every column of the observation, and favours low claims and the calls."""
    code = observation.astype(int) @ np.arange(1, observation.shape[1] + 1)
    ids = np.arange(mask.shape[1])
    odds = (1 + (code[:, None] + ids) % 5) * mask / (1 + mask.cumsum(axis=1)) ** 2
    odds[:, -2:] += 0.3 * mask[:, -2:]
    return odds / odds.sum(axis=1, keepdims=True)


class Policy:
    name = "learner"

    def __init__(self):
        self.sizes = []

    def __call__(self, batch):
        self.sizes.append(len(batch))
        return weights(batch.observation, batch.action_mask)


class MoveByMove:
    """The same play as `Policy`, as a plain bot."""

    name = "learner"

    def __init__(self, game):
        self.env = dudo.VectorEnv(game)

    def probabilities(self, view):
        game = self.env.game
        mask = np.zeros((1, game.num_actions), dtype=bool)
        mask[0, [game.action_id(action) for action in view.legal_actions()]] = True
        row = weights(self.env.encode(view)[None], mask)[0]
        return {game.action(id): row[id] for id in np.flatnonzero(row)}


def simulate(agents, match, **options):
    return dudo.simulate(agents, rules=match.rules, dice=match.dice, seed=1, **options)


def steps(env, count=25):
    played = [env.reset(seed=1)]
    for _ in range(count):
        last = played[-1]
        played.append(env.step(weights(last.observation, last.action_mask).argmax(axis=1)))
    return [array.tolist() for step in played for array in vars(step).values()]


@functools.cache
def endgame():
    return dudo.presolved().round(1)


@pytest.mark.parametrize("match", MATCHES, ids=repr)
def test_a_policy_simulates_exactly_as_the_bot_with_its_play(match):
    def table(agent):
        return [agent, "basic", agent, "random"][: match.players]

    policy = Policy()
    expected = simulate(table(MoveByMove(match)), match, matches=60)
    assert simulate(table(policy), match, matches=60) == expected
    assert np.mean(policy.sizes) > 4


@pytest.mark.parametrize("game", MATCHES + ROUNDS, ids=repr)
@pytest.mark.parametrize("seat", [1, "random"])
def test_a_policy_opposes_exactly_as_the_bot_with_its_play(game, seat):
    def env(agent):
        return dudo.VectorEnv(
            game, 8, opponents=[agent, "random", agent][: len(game.dice) - 1], seat=seat
        )

    assert steps(env(Policy())) == steps(env(MoveByMove(game)))


def test_a_policy_is_called_once_for_many_tables():
    policy = Policy()
    result = dudo.tournament([policy, "random", "basic"], dice=2, matches=5000, seed=1)
    assert result.players[0].name == "learner"
    assert len(policy.sizes) < 300
    assert sum(policy.sizes) > 20_000

    policy = Policy()
    env = dudo.VectorEnv(dudo.Match(), 500, opponents=policy, seed=1)
    env.reset()
    env.step(np.full(500, 1))
    assert policy.sizes[0] == 500
    assert len(policy.sizes) <= 2


def test_neither_threads_nor_an_executor_change_a_policys_results():
    match, policies = dudo.Match(2), [Policy(), Policy(), Policy()]
    one, two = (
        simulate([policies[t], "basic"], match, matches=2500, threads=t + 1) for t in range(2)
    )
    assert one == two
    assert policies[0].sizes == policies[1].sizes
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        assert simulate([policies[2], "basic"], match, matches=2500, executor=pool) == one
    one, two = (dudo.VectorEnv(match, 200, opponents=Policy(), threads=t) for t in (1, 2))
    assert steps(one, 5) == steps(two, 5)


@pytest.mark.parametrize("game", MATCHES + ROUNDS, ids=repr)
def test_a_batch_has_the_hands_and_histories_of_its_tables(game):
    seen = {"bot": set(), "policy": set()}

    class Watching(MoveByMove):
        def probabilities(self, view):
            seen["bot"].add((view.seat, view.hand, tuple(map(game.action_id, view.history))))
            return super().probabilities(view)

    def watching(batch):
        assert isinstance(batch, dudo.InfosetBatch)
        assert batch.game == game
        assert batch.hands.shape == (len(batch), game.dice[batch.player])
        for hand, history in zip(batch.hands, batch.histories, strict=True):
            hand, history = np.trim_zeros(hand, "b"), history[history >= 0]
            seen["policy"].add((batch.player, tuple(hand.tolist()), tuple(history.tolist())))
        if isinstance(game, dudo.Round):
            plain = dudo.InfosetBatch(game, batch.player, batch.hands, batch.histories)
            assert (plain.observation == batch.observation).all()
            assert (plain.action_mask == batch.action_mask).all()
        return weights(batch.observation, batch.action_mask)

    for agent in (Watching(game), watching):
        steps(dudo.VectorEnv(game, 6, opponents=agent, seat="random"))
    assert seen["policy"] == seen["bot"]


def uniform(batch):
    return batch.action_mask / batch.action_mask.sum(axis=1, keepdims=True)


BAD_POLICIES = {
    "a row for each information set": lambda batch: batch.action_mask.argmax(axis=1),
    "array of numbers, not NoneType": lambda batch: None,
    r"seat \d.*add up to 2": lambda batch: 2 * uniform(batch),
    "add up to 0": lambda batch: 0 * uniform(batch),
    "add up to -?nan": lambda batch: np.where(batch.action_mask, np.nan, 0),
    "below 0": lambda batch: -uniform(batch),
    "is not legal but has the probability 0.04.*seat": lambda batch: np.full(
        (len(batch), 25), 0.04
    ),
    "no legal_actions: to be given a View": lambda view: {view.legal_actions()[0]: 1},
    "AttributeError.*observations": lambda batch: batch.observations,
    "ZeroDivisionError": lambda batch: 1 / 0,
}


@pytest.mark.parametrize("message", BAD_POLICIES)
def test_a_bad_answer_is_named(message):
    policy = BAD_POLICIES[message]
    with pytest.raises(dudo.BotError, match=f"<lambda> failed.*seed 1.*{message}"):
        dudo.simulate([policy, "random"], dice=2, matches=10, seed=1)
    with pytest.raises(dudo.BotError, match=message):
        dudo.VectorEnv(dudo.Match(2), 4, opponents=policy, seat=1).reset()


def test_a_step_in_which_a_policy_fails_changes_nothing():
    calls = []

    def flaky(batch):
        calls.append(len(batch))
        if len(calls) == 2:
            raise KeyboardInterrupt
        return uniform(batch)

    env = dudo.VectorEnv(dudo.Match(2, rules="perudo"), 50, opponents=flaky, seed=1)
    env.reset()
    twin, actions = copy.deepcopy(env), np.full(50, env.game.action_id("3x6"))
    with pytest.raises(KeyboardInterrupt):
        env.step(actions)
    assert (env.step(actions).observation == twin.step(actions).observation).all()


def test_single_precision_and_a_changed_batch_do_no_harm():
    def softmax(batch):
        odds = np.exp(np.where(batch.action_mask, 0, -50).astype(np.float32))
        batch.action_mask[:] = True
        return odds / odds.sum(axis=1, keepdims=True)

    rounded, exact = (
        simulate([p, "random"], dudo.Match(2), matches=200) for p in (softmax, uniform)
    )
    assert (rounded.decisions, rounded.players[1]) == (exact.decisions, exact.players[1])


def test_strategies_and_solutions_play_as_the_equilibrium_bot():
    def wins(agent, dice):
        return dudo.simulate([agent, "belief"], dice=dice, matches=300, seed=1).players[0].wins

    assert wins(endgame(), 1) == wins(endgame().strategy, 1) == wins("equilibrium", 1)
    assert wins(dudo.presolved(), (2, 1)) == wins("equilibrium", (2, 1))
    game = dudo.Round((1, 2))
    expected = steps(dudo.VectorEnv(game, 8, opponents="equilibrium"))
    for agent in (dudo.presolved(), dudo.presolved().round((1, 2))):
        env = dudo.VectorEnv(game, 8, opponents=agent)
        assert steps(env) == expected
    assert steps(pickle.loads(pickle.dumps(env))) == expected


def test_a_uniform_strategy_plays_at_any_size():
    game = dudo.Round(5)
    envs = (dudo.VectorEnv(game, 8, opponents=a) for a in (dudo.Strategy.uniform(game), "random"))
    assert steps(next(envs)) == steps(next(envs))


def test_what_cannot_play_the_match_is_refused_before_any_play():
    policy, two_dice = Policy(), dudo.Strategy.uniform(dudo.Round(2))
    refusals = [
        (two_dice, {"dice": 2}, "later rounds have fewer dice"),
        (endgame(), {"dice": 5}, "other dice"),
        (endgame(), {"dice": 1, "rules": "liars-dice"}, "other rules"),
        (dudo.presolved(), {"dice": 6}, "starts with other dice"),
        (dudo.presolved(), {"rules": "perudo"}, "a solution of dudo"),
    ]
    for agent, options, message in refusals:
        with pytest.raises(dudo.InputError, match=message):
            dudo.tournament([policy, "random", agent], **options)
        with pytest.raises(dudo.InputError, match=message):
            dudo.VectorEnv(dudo.Match(**options), opponents=agent)
    with pytest.raises(dudo.InputError, match="leaves such rounds to the bot master"):
        dudo.simulate([dudo.presolved(), policy, "random"])
    assert policy.sizes == []


@pytest.mark.parametrize("game", MATCHES + ROUNDS, ids=repr)
def test_a_policy_plays_at_a_table_as_the_bot_with_its_play(game):
    seated = pickle.loads(pickle.dumps(dudo.bot_for(Policy(), game)))
    table, plain = dudo.Table(game, seed=1), MoveByMove(game)
    while not table.over:
        view = table.view()
        assert seated.probabilities(view) == pytest.approx(plain.probabilities(view))
        table.apply(seated.act(view, seed=len(view.history) + len(table.results)))
    assert seated.name == "learner"


def test_a_seated_agent_refuses_the_views_of_other_games():
    seated, view = dudo.bot_for(endgame(), dudo.Round(1)), dudo.View("3", (1, 1), "1x4")
    assert seated.probabilities(view) == pytest.approx(endgame().strategy.probabilities("3", "1x4"))
    in_match = dudo.bot_for(uniform, dudo.Match((2, 1)))
    for bot, view, message in [
        (seated, dudo.View("3", (1, 1), rules="perudo"), "the view's rules"),
        (seated, dudo.View("33", (2, 1)), "is not from Round"),
        (seated, dudo.View("3", (1, 1), opener=1), "is not from Round"),
        (in_match, dudo.View("3", (1, 2)), "is not from Match"),
        (in_match, dudo.View("3", (1, 1, 0)), "is not from Match"),
    ]:
        for ask in (bot.probabilities, bot.act):
            with pytest.raises(dudo.InputError, match=message):
                ask(view)


@pytest.mark.parametrize("given", [3, None, dudo.Round(1), {"1x2": 1}], ids=repr)
def test_what_is_no_agent_is_told_what_is(given):
    with pytest.raises(TypeError, match="a Strategy, a solution or a batched function"):
        dudo.simulate([given, "random"])
