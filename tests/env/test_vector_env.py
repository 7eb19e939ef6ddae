import copy
import dataclasses
import pickle
import random

import numpy as np
import pytest

import dudo
from models.round import random_round
from models.table import random_match

GAMES = [
    dudo.Round((2, 1), payoffs=[[-1, -3], [0.5]]),
    dudo.Round((5, 5), "perudo-boxed"),
    dudo.Match(2, rules="perudo"),
    dudo.Match((3, 2, 2, 1), rules="perudo-boxed"),
    dudo.Match(2, 10, dudo.Rules(faces=7, wild=3, order="face", wild_claims="never", calza=True)),
    dudo.Match(2, 3, dudo.Rules(faces=2, wild=None, palifico=True)),
    dudo.Round((10, 6), dudo.Rules(faces=12)),  # Its ladder is three whole bands.
    dudo.Match((1, 2), rules=dudo.Rules(faces=5)),  # Its mask is just one vector.
    *(random_round(seed, 16, house=True) for seed in range(12)),
    *(random_match(random.Random(seed), 3, 2, house=True) for seed in range(12)),
]


def random_actions(step, generator):
    return (generator.uniform(1, 2, step.action_mask.shape) * step.action_mask).argmax(axis=1)


def play(env, steps, step=None):
    generator = np.random.default_rng(0)
    played = [step or env.reset()]
    for _ in range(steps):
        played.append(env.step(random_actions(played[-1], generator)))
    return played


def as_lists(*steps):
    return [[array.tolist() for array in dataclasses.astuple(step)] for step in steps]


def plain_observation(game, view):
    """The layout as docs/library/environments.md gives it."""
    players = len(game.dice)
    claims = [0] * (sum(game.dice) * game.rules.faces)
    for maker, claim in zip(view.claimants, view.history, strict=True):
        claims[game.action_id(claim)] = 1 + (maker - view.seat) % players
    last = (view.history[-1].quantity, view.history[-1].face) if view.history else (0, 0)
    return [
        *(view.hand.count(face + 1) for face in range(game.rules.faces)),
        *(view.dice[(view.seat + offset) % players] for offset in range(players)),
        view.seat,
        (view.opener - view.seat) % players,
        view.palifico,
        *last,
        *claims,
    ]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_games_follow_a_table_move_for_move(game):
    env, generator = dudo.VectorEnv(game, 3, seed=1), np.random.default_rng(1)
    match = dudo.Match(game.dice, rules=game.rules)
    tables = [dudo.Table(match) for _ in range(3)]
    step, finished = env.reset(), 0
    for _ in range(150):
        actions = random_actions(step, generator)
        expected = []
        for index, table in enumerate(tables):
            if not table.history:
                table.deal([env.view(index, seat).hand for seat in range(env.players)])
            assert step.player[index] == table.player
            assert step.observation[index].tolist() == plain_observation(game, table.view())
            legal = sorted(map(game.action_id, table.legal_actions()))
            assert np.flatnonzero(step.action_mask[index]).tolist() == legal
            hands, history = table.hands, table.history
            if table.apply(game.action(actions[index])) and isinstance(game, dudo.Round):
                payoff = game.payoff(*hands, history, table.results[-1].call)
                expected.append([payoff, -payoff])
            else:
                expected.append(list(table.payoffs) if table.over else None)
            if expected[-1]:
                tables[index] = dudo.Table(match)
        step = env.step(actions)
        assert step.terminated.tolist() == [row is not None for row in expected]
        assert step.rewards.tolist() == [row or [0] * env.players for row in expected]
        assert not step.truncated.any()
        finished += step.terminated.sum()
    assert finished >= 3


def test_the_layout_of_version_one():
    env = dudo.VectorEnv(dudo.Match((2, 1, 1), rules=dudo.Rules(faces=3)))
    view = dudo.View([3], (2, 1, 1), "1x2 2x3", env.game.rules)
    parts = {part: env.encode(view)[columns].tolist() for part, columns in env.layout.items()}
    assert env.OBSERVATION_VERSION == 1
    assert env.observation_size == 23
    assert list(parts.items()) == [
        ("hand", [0, 0, 1]),
        ("dice", [1, 2, 1]),
        ("seat", [2]),
        ("opener", [1]),
        ("palifico", [0]),
        ("last_claim", [2, 3]),
        ("claims", [0, 2, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0]),
    ]


def test_no_observation_leaks_another_players_dice():
    env = dudo.VectorEnv(dudo.Match(1, 3), 2000, seed=1)
    env.reset()
    for claim in ("1x2", "1x5", "2x3"):
        step = env.step(np.full(2000, env.game.action_id(claim)))
        # The claims are the same everywhere, so only the viewer's own die may make a difference.
        own = [env.view(index).hand[0] for index in range(2000)]
        assert len(np.unique(np.c_[own, step.observation, step.action_mask], axis=0)) == 6


def test_uniform_play_earns_the_exact_expected_value():
    game = dudo.Round((1, 1))
    env = dudo.VectorEnv(game, 20_000, seed=1)
    steps = play(env, 13)
    first_end = np.argmax([step.terminated for step in steps], axis=0)
    payoffs = np.array([step.rewards[:, 0] for step in steps])[first_end, np.arange(20_000)]
    uniform = dudo.Strategy.uniform(game)
    assert payoffs.mean() == pytest.approx(dudo.expected_value(uniform, uniform), abs=0.025)


def challenge_or_open(batch):
    """Opens with the lowest claim, and challenges any."""
    mask = batch.action_mask
    chosen = np.where(mask[:, batch.game.action_id("dudo")], batch.game.action_id("dudo"), -1)
    return np.eye(mask.shape[1])[np.where(chosen < 0, mask.argmax(axis=1), chosen)]


def first_returns(env, act):
    """The learner's return in each environment's first episode. The env is pickled as it goes."""
    step, returns = env.reset(), np.full(env.num_envs, np.nan)
    while (playing := np.isnan(returns)).any():
        env, seats = pickle.loads(pickle.dumps(env)), step.player
        actions = [act(env.view(row)) if playing[row] else 0 for row in range(env.num_envs)]
        step = env.step(actions, where=playing)
        returns[step.terminated] = step.rewards[step.terminated, seats[step.terminated]]
    return returns


@pytest.mark.parametrize(
    ("game", "agent", "seat"),
    [
        (dudo.Round((1,) * 6, "perudo"), "belief", 5),
        (dudo.Round((1,) * 4, dudo.Rules(order="strict")), challenge_or_open, 3),
        (dudo.Match(1, 4, dudo.Rules(penalty="shed")), "random", 3),
        (dudo.Match(1, 4), challenge_or_open, 3),
    ],
    ids=str,
)
def test_the_mean_return_is_that_of_a_real_table(game, agent, seat):
    player, seeds = dudo.bot_for(agent, game), iter(range(10**9))

    def act(view):
        return game.action_id(player.act(view, next(seeds)))

    def at_a_table(seed):
        table = dudo.Table(game, seed)
        while not table.over:
            table.apply(act(table.view()))
        return table.payoffs[seat]

    returns = first_returns(dudo.VectorEnv(game, 1000, seed=1, opponents=agent, seat=seat), act)
    real = np.array([at_a_table(seed) for seed in range(1000)])
    assert abs(returns.mean() - real.mean()) <= 4 * np.hypot(returns.std(), real.std()) / 1000**0.5


@pytest.mark.parametrize("faces", [2, 6])
def test_a_game_that_ends_before_the_learner_moves_takes_one_step(faces):
    # With two faces the ladder has too few claims to reach the last seat at all.
    game = dudo.Round((1,) * 4, dudo.Rules(faces=faces, wild=None, min_opening=4))
    env = dudo.VectorEnv(game, 50, seed=1, opponents=challenge_or_open, seat=3)
    step = env.reset()
    for _ in range(3):
        assert (step.player == 3).all()
        assert (step.action_mask == (np.arange(env.num_actions) == game.action_id("dudo"))).all()
        assert step.observation[0].tolist() == env.encode(env.view(0)).tolist()
        step = env.step(step.action_mask.argmax(axis=1))
        assert step.terminated.all()
        assert (step.rewards[:, 2:] == 1 / 3).all()
        assert (step.rewards[:, :2].min(axis=1) == -1).all()


def test_an_endless_match_is_truncated():
    match = dudo.Match(1, 3, dudo.Rules(wild=None, calza=True))
    env = dudo.VectorEnv(match, seed=1)
    env.reset()
    for _ in range(1000):
        dice = [env.view(0, seat).hand[0] for seat in range(3)]
        env.step([match.action_id(f"{dice.count(dice[0])}x{dice[0]}")])
        step = env.step([match.action_id("calza")])
    assert (step.truncated[0], step.terminated[0]) == (True, False)
    assert not step.rewards.any()


@pytest.mark.parametrize("opponents", [None, "random"])
def test_a_seed_gives_the_same_games_for_any_threads_and_batch(opponents):
    def first_games(num_envs, threads):
        env = dudo.VectorEnv(GAMES[3], num_envs, seed=7, opponents=opponents, threads=threads)
        step, seen = env.reset(), []
        for turn in range(40):
            mask = step.action_mask
            highest = env.num_actions - 1 - mask[:, ::-1].argmax(axis=1)
            step = env.step(highest if turn % 2 else mask.argmax(axis=1))
            seen.append(step.observation[:150].tolist())
        return seen

    assert first_games(150, 1) == first_games(300, 3)


def test_reset_moves_on_unless_it_has_a_seed():
    env = dudo.VectorEnv(dudo.Match(), 8, seed=1)
    first = as_lists(*play(env, 30))
    assert as_lists(env.reset()) != first[:1]
    assert as_lists(*play(env, 30, env.reset(seed=1))) == first
    assert as_lists(env.reset(seed=2)) != first[:1]


def test_reset_can_choose_environments():
    env = dudo.VectorEnv(dudo.Match(), 2, seed=1)
    env.reset()
    before = env.step([1, 1])
    after = env.reset(where=[True, False])
    assert after.player.tolist() == [0, 1]
    assert after.observation[1].tolist() == before.observation[1].tolist()


def test_a_step_is_never_changed_by_a_later_one_and_changes_no_game():
    env = dudo.VectorEnv(dudo.Match(), 5, seed=1)
    first = env.reset()
    kept = as_lists(first)
    first_copy = copy.deepcopy(first)
    env.observe().action_mask[:] = False
    play(env, 5, first_copy)
    assert as_lists(first) == kept


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ([20, 20, 1], "environment 2 cannot play action 1: 1x2 is not higher than 2x2"),
        ([20, -1, 20], "environment 1 cannot play action -1: ids run from 0 to 60"),
        ([60, 61, 60], "environment 1 cannot play action 61: ids run"),
        ([60, 60, 2**32 + 20], "environment 2 cannot play action 4294967316"),
        (np.array([2**63, 60, 60], np.uint64), "environment 0 cannot play action 92233"),
    ],
)
def test_an_illegal_action_changes_no_environment(actions, reason):
    env = dudo.VectorEnv(dudo.Match(), 3, seed=1)
    env.reset()
    env.step([7, 7, 7])
    before = pickle.dumps(env)
    with pytest.raises(dudo.IllegalMoveError, match=reason):
        env.step(actions)
    assert pickle.dumps(env) == before


@pytest.mark.parametrize("opponents", [None, "random"])
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_pickle_resumes_mid_game(game, opponents):
    env = dudo.VectorEnv(game, 6, opponents=opponents, seat="random" if opponents else 0)
    unstarted = pickle.loads(pickle.dumps(env))
    played = play(env, 9)
    assert as_lists(*play(unstarted, 9)) == as_lists(*played)
    twin = pickle.loads(pickle.dumps(env))
    assert as_lists(*play(twin, 30, twin.observe())[1:]) == as_lists(*play(env, 30, played[-1])[1:])


def test_a_damaged_pickle_is_refused():
    env = dudo.VectorEnv(dudo.Match(), 2, seed=1)
    env.reset()
    state = env.__getstate__()
    for games in (state["games"][:-1], ~state["games"]):
        with pytest.raises(dudo.InputError, match=r"saved state|a hand"):
            env.__setstate__(state | {"games": games})


class Scripted:
    """Makes the lowest raise, and notes the seats that it has played."""

    def __init__(self):
        self.seats, self.failure = set(), None

    def probabilities(self, view):
        if self.failure:
            self.failure(view)
        self.seats.add(view.seat)
        return {view.legal_actions()[0]: 1.0}


def test_opponents_sit_in_order_after_the_learner():
    bots = [Scripted(), Scripted()]
    steps = play(dudo.VectorEnv(dudo.Match(1, 3), 20, seed=1, opponents=bots, seat=1), 20)
    assert all((step.player == 1).all() for step in steps)
    assert [bot.seats for bot in bots] == [{2}, {0}]
    rewards = np.concatenate([step.rewards[step.terminated] for step in steps])
    assert set(map(tuple, np.sort(rewards).tolist())) == {(-0.5, -0.5, 1.0)}


def test_a_random_seat_is_fair():
    env = dudo.VectorEnv(
        dudo.Match(3, 4, "perudo"), 4000, seed=1, opponents="random", seat="random"
    )
    assert np.bincount(env.reset().player) == pytest.approx([1000] * 4, abs=120)


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(ZeroDivisionError, dudo.BotError), (KeyboardInterrupt, KeyboardInterrupt)],
)
def test_a_failing_bot_changes_no_environment(failure, raised):
    def fail_on_sixes(view):
        if view.history[-1].face == 6:
            raise failure

    bot = Scripted()
    env = dudo.VectorEnv(dudo.Match(), 3, seed=1, opponents=[bot])
    before = as_lists(env.reset())
    bot.failure = fail_on_sixes
    with pytest.raises(raised) as caught:
        env.step([1, 1, 5])
    if raised is dudo.BotError:
        assert "Scripted failed in environment 2 of seed 1" in str(caught.value)
        assert isinstance(caught.value.__cause__, failure)
    assert as_lists(env.observe()) == before


def test_a_call_from_inside_another_is_refused():
    bot = Scripted()
    env = dudo.VectorEnv(dudo.Match(), opponents=bot)
    env.reset()
    bot.failure = lambda view: env.reset()
    with pytest.raises(dudo.BotError, match="in the middle of another call"):
        env.step([1])


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"game": "dudo"}, TypeError, "a Round or a Match"),
        ({"num_envs": 0}, dudo.InputError, "num_envs must be from 1"),
        ({"num_envs": 10**12}, dudo.InputError, "num_envs must be from 1"),
        ({"opponents": []}, dudo.InputError, "a bot for each other seat: 1, not 0"),
        ({"opponents": "nobody"}, dudo.InputError, "random"),
        ({"opponents": "random", "seat": 2}, dudo.InputError, "seat must be from 0 to 1"),
        ({"opponents": "random", "seat": "any"}, dudo.InputError, "or 'random'"),
        ({"seat": 1}, dudo.InputError, "seat needs opponents"),
    ],
)
def test_bad_options_are_refused(options, error, message):
    with pytest.raises(error, match=message):
        dudo.VectorEnv(**{"game": dudo.Match()} | options)


def test_bad_calls_are_refused():
    env = dudo.VectorEnv(dudo.Round(), 2)
    for early in (lambda: env.step([0, 0]), env.observe, lambda: env.view(0)):
        with pytest.raises(dudo.InputError, match="call reset"):
            early()
    env.reset()
    for actions in ([0], [[0], [0]], [[0], 0], 0, None):
        with pytest.raises(dudo.InputError, match="actions"):
            env.step(actions)
    for actions in ([0.0, 1.0], [True, True], ["1x2", "1x2"]):
        with pytest.raises(TypeError, match="integer action ids"):
            env.step(actions)
    with pytest.raises(dudo.InputError, match="not from the environment's game"):
        env.encode(dudo.View([1, 2], (2, 2), "4x6 4x1"))
    with pytest.raises(dudo.InputError, match="rules are perudo"):
        env.encode(dudo.View([1], (1, 1), rules="perudo"))


def test_with_a_seed_each_an_environment_plays_as_it_would_alone():
    def games(env, seed):
        step, seen = env.reset(seed), []
        for _ in range(40):
            step = env.step(
                step.action_mask.shape[1] - 1 - step.action_mask[:, ::-1].argmax(axis=1)
            )
            seen.append(step.observation)
            env = pickle.loads(pickle.dumps(env))
        return np.stack(seen, axis=1).tolist()

    def make(num_envs):
        return dudo.VectorEnv(dudo.Match(2, 3), num_envs, opponents="random", seat="random")

    seeds = [4, 2**64 - 1, 4]
    assert games(make(3), seeds) == [games(make(1), seed)[0] for seed in seeds]
    with pytest.raises(dudo.InputError, match="call reset"):
        make(2).reset([1, 2], where=[True, False])
    with pytest.raises(TypeError, match="a seed must be an integer, not None"):
        make(2).reset([1, None])


@pytest.mark.parametrize("game", GAMES[:4], ids=repr)
def test_a_large_batch_plays_as_each_of_its_environments_would_alone(game):
    batch, generator = dudo.VectorEnv(game, 1100, threads=2), np.random.default_rng(1)
    alone = {index: dudo.VectorEnv(game) for index in (*range(0, 1100, 73), 511, 512, 1099)}
    step = batch.reset(range(1100))
    for index, env in alone.items():
        env.reset(index)
    for _ in range(60):
        # Low claims make the rounds long.
        lowest = generator.random(1100) < 0.8
        actions = np.where(lowest, step.action_mask.argmax(axis=1), random_actions(step, generator))
        chosen = generator.random(1100) < 0.9
        step = batch.step(actions, where=chosen)
        for index, env in alone.items():
            own = env.step(actions[[index]], where=chosen[[index]])
            for part, rows in vars(own).items():
                assert rows[0].tolist() == getattr(step, part)[index].tolist()


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_every_action_outside_the_mask_is_refused(game):
    env, generator = dudo.VectorEnv(game, seed=1), np.random.default_rng(1)
    step = env.reset()
    for _ in range(30):
        for action in np.flatnonzero(~step.action_mask[0]):
            with pytest.raises(dudo.IllegalMoveError, match="environment 0 cannot play"):
                env.step([action])
        step = env.step(random_actions(step, generator))


@pytest.mark.parametrize("dtype", [np.int64, np.uint64])
def test_a_step_leaves_alone_the_environments_that_are_not_chosen(dtype):
    env = dudo.VectorEnv(dudo.Match(), 2, seed=1)
    before = env.reset()
    after = env.step(np.array([999, 1], dtype=dtype), where=[False, True])
    assert after.player.tolist() == [0, 1]
    assert (after.observation[0] == before.observation[0]).all()


@pytest.mark.parametrize("rules", ["dudo", "perudo-boxed"])
def test_a_round_of_three_ends_with_its_call_and_charges_the_loser(rules):
    game = dudo.Round((2, 1, 2), rules)
    env, generator = dudo.VectorEnv(game, seed=1), np.random.default_rng(1)
    step, calls = env.reset(), 0
    assert step.action_mask.shape == (1, game.num_actions)
    while calls < 150:
        views = [env.view(0, seat) for seat in range(3)]
        caller, action = step.player[0], generator.choice(np.flatnonzero(step.action_mask[0]))
        step, call = env.step([action]), game.action(int(action))
        assert views[0].dice == game.dice
        assert step.terminated[0] == (call in ("dudo", "calza"))
        if step.terminated[0]:
            claim = views[0].history[-1]
            count = sum(view.count(claim.face) for view in views)
            right = count < claim.quantity if call == "dudo" else count == claim.quantity
            loser = views[0].claimants[-1] if right else caller
            assert step.rewards[0].tolist() == [-1 if seat == loser else 0.5 for seat in range(3)]
            calls += 1
