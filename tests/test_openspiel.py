import pickle
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import policy as spiel_policy
from open_spiel.python.algorithms import best_response, cfr, exploitability

import dudo
from models.trees import random_strategy


def liars_dice(dice, faces, order="quantity"):
    return dudo.Round(dice, dudo.Rules.preset("liars-dice", faces=faces, order=order))


@pytest.mark.parametrize("order", ["quantity", "face"])
@pytest.mark.parametrize(("dice", "faces"), [(1, 6), (2, 3), (5, 6)])
def test_moves_and_payoffs_agree(dice, faces, order):
    game, rng = liars_dice(dice, faces, order), random.Random(1)
    spiel_game = dudo.openspiel.to_game(game)
    assert dudo.openspiel.from_game(spiel_game) == game
    for _ in range(100):
        state, history = spiel_game.new_initial_state(), []
        rolls = [rng.randint(1, faces) for _ in range(2 * dice)]
        for die in rolls:
            state.apply_action(die - 1)
        while not state.is_terminal():
            names = {dudo.parse_action(state.action_to_string(a)): a for a in state.legal_actions()}
            assert tuple(names) == game.legal_actions(history)
            history.append(rng.choice([*list(names)[:6], list(names)[-1]]))
            state.apply_action(names[history[-1]])
        assert state.returns()[0] == game.payoff(rolls[:dice], rolls[dice:], history[:-1])


@pytest.mark.parametrize("game", [liars_dice(1, 3), liars_dice(1, 3, "face"), liars_dice(2, 2)])
def test_openspiel_scores_our_strategies_as_we_do(game):
    strategy = random_strategy(game, 1, floor=2)
    policy = dudo.openspiel.to_policy(strategy)
    theirs = exploitability.exploitability(policy.game, policy)
    assert theirs == pytest.approx(dudo.exploitability(strategy), abs=1e-12)
    back = dudo.openspiel.from_policy(policy)
    assert dudo.exploitability(back) == pytest.approx(theirs, abs=1e-12)


def test_any_agent_becomes_a_policy():
    game = liars_dice(1, 3)

    def eager(batch):
        odds = batch.action_mask * (1 + batch.hands) ** np.arange(game.num_actions)
        return odds / odds.sum(axis=1, keepdims=True)

    solution = dudo.solve(game)
    for policy, strategy in [
        (dudo.openspiel.to_policy(solution), solution.strategy),
        (dudo.openspiel.to_policy(eager, game), dudo.Strategy.from_policy(game, eager)),
        (
            dudo.openspiel.to_policy("belief", dudo.openspiel.to_game(game)),
            dudo.Strategy.from_bot(game, "belief"),
        ),
    ]:
        theirs = exploitability.exploitability(policy.game, policy)
        assert theirs == pytest.approx(dudo.exploitability(strategy), abs=1e-9)
    with pytest.raises(TypeError, match=r"call to_policy\(agent, game\)"):
        dudo.openspiel.to_policy("belief")


def test_openspiel_finds_our_solution_unexploitable():
    game = liars_dice(1, 6)
    policy = dudo.openspiel.to_policy(dudo.solve(game).strategy)
    # Its own conversion to a table takes many times as long as asking at each information set.
    table = {}
    for player in (0, 1):
        for hand, history in (game.infoset(player, i) for i in range(game.num_infosets(player))):
            state = policy.game.new_initial_state()
            for action in (hand[0] - 1, hand[0] - 1, *map(game.claims.index, history)):
                state.apply_action(action)
            table[state.information_state_string()] = list(policy(state).items())
    assert pyspiel.exploitability(policy.game, table) < 1e-8


def test_we_score_its_cfr_policies_as_it_does():
    spiel_game = dudo.openspiel.to_game(liars_dice(1, 4))
    solver = pyspiel.CFRPlusSolver(spiel_game)
    for _ in range(10):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    ours = dudo.exploitability(dudo.openspiel.from_policy(policy, spiel_game))
    assert ours == pytest.approx(pyspiel.exploitability(spiel_game, policy), abs=1e-12)
    with pytest.raises(dudo.InputError, match="does not know its game"):
        dudo.openspiel.from_policy(policy)

    spiel_game = dudo.openspiel.to_game(liars_dice(1, 3, "face"))
    solver = cfr.CFRSolver(spiel_game)
    for _ in range(3):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    ours = dudo.exploitability(dudo.openspiel.from_policy(policy))
    assert ours == pytest.approx(exploitability.exploitability(spiel_game, policy), abs=1e-12)


@pytest.mark.parametrize("player", [0, 1])
def test_one_players_policy_leaves_the_other_uniform(player):
    game = liars_dice(1, 3)
    spiel_game, uniform = dudo.openspiel.to_game(game), dudo.Strategy.uniform(game)
    others = spiel_policy.UniformRandomPolicy(spiel_game)
    response = best_response.BestResponsePolicy(spiel_game, player, others)
    table = spiel_policy.tabular_policy_from_callable(spiel_game, response, players=[player])
    rows = {key: table.action_probability_array[at] for key, at in table.state_lookup.items()}
    native = pyspiel.TabularPolicy({key: list(enumerate(row)) for key, row in rows.items()})
    pair = (others, response) if player else (response, others)
    for policy in (response, table, native, pair):
        value = dudo.expected_value(dudo.openspiel.from_policy(policy, game))
        assert (-value if player else value) == pytest.approx(
            dudo.best_response(uniform, player).value
        )


@pytest.mark.parametrize("player", [0, 1])
def test_one_players_policy_has_no_exploitability(player):
    game = liars_dice(1, 2)
    solution = dudo.solve(game)
    whole = dudo.openspiel.to_policy(solution)
    table = spiel_policy.tabular_policy_from_callable(whole.game, whole, players=[player])
    half = pickle.loads(pickle.dumps(dudo.openspiel.from_policy(table)))
    conceded = solution.value if player else -solution.value
    assert dudo.best_response(half, 1 - player).value == pytest.approx(conceded, abs=1e-9)
    for measure in (
        dudo.exploitability,
        dudo.openspiel.to_policy,
        lambda half: dudo.exploitability(half.for_game(dudo.Subgame(game, ["1x1"]))),
        lambda half: dudo.best_response(half, player),
        lambda half: dudo.audit(game, half),
        lambda half: dudo.simulate([half, "basic"], rules=game.rules, dice=1),
    ):
        with pytest.raises(dudo.InputError, match=f"for player {player} alone"):
            measure(half)


def test_a_round_of_three_is_refused():
    game = liars_dice((1, 1, 1), 2)
    two = spiel_policy.UniformRandomPolicy(dudo.openspiel.to_game(liars_dice(1, 2)))
    for convert in (
        lambda: dudo.openspiel.to_game(game),
        lambda: dudo.openspiel.to_policy("basic", game),
        lambda: dudo.openspiel.to_policy(dudo.solve(game, iterations=1)),
        lambda: dudo.openspiel.from_policy(two, game),
    ):
        with pytest.raises(dudo.InputError, match="two players, not 3"):
            convert()


def test_a_policy_with_a_gap_is_refused():
    spiel_game = dudo.openspiel.to_game(liars_dice(1, 2))
    opener, gapped = (spiel_policy.TabularPolicy(spiel_game, players=p) for p in ([0], [0, 1]))
    del gapped.state_lookup["2 1-1"]
    for policy, words in [
        (gapped, r"player 1 with the hand \(2,\) after 1x1"),
        ([opener, opener], "no answer for player 1"),
        (pyspiel.TabularPolicy({}), "no answer for player"),
        ([opener], "one policy or two"),
    ]:
        with pytest.raises(dudo.InputError, match=words):
            dudo.openspiel.from_policy(policy, spiel_game)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (dudo.Round(1, "dudo"), "highest face wild"),
        (dudo.Round(2, "bluff"), "ordered by"),
        (dudo.Round((2, 1), "liars-dice"), "equal dice"),
        (dudo.Round(1, "liars-dice", payoffs=(-1, 2)), "payoffs of"),
        (dudo.Round(1, dudo.Rules.preset("liars-dice", wild_claims="never")), "always allowed"),
        *(
            (dudo.Round(1, dudo.Rules.preset("liars-dice", **changes)), words)
            for changes, words in [
                ({"wild_claims": "cancel"}, "always allowed"),
                ({"order": "strict"}, "ordered by"),
                ({"min_opening": 2}, "min_opening=1"),
                ({"calza": True, "calza_players": 2}, "no calza"),
            ]
        ),
    ],
)
def test_rules_that_openspiel_lacks_are_refused(game, words):
    with pytest.raises(dudo.InputError, match=words):
        dudo.openspiel.to_policy(dudo.Strategy.uniform(game))


def test_policies_of_other_games_are_refused():
    poker = spiel_policy.UniformRandomPolicy(pyspiel.load_game("kuhn_poker"))
    with pytest.raises(dudo.InputError, match="only liars_dice"):
        dudo.openspiel.from_policy(poker)
    ours = dudo.openspiel.to_policy(dudo.Strategy.uniform(liars_dice(1, 3)))
    with pytest.raises(dudo.InputError, match="the policy is for"):
        dudo.openspiel.from_policy(ours, liars_dice(1, 4))
    with pytest.raises(dudo.InputError, match="the policy is for"):
        ours(pyspiel.load_game("liars_dice").new_initial_state())
