import itertools
import math
import pickle
import random

import pytest

import dudo
from models.round import RoundModel, random_round
from models.rules import ladder, random_house_rules

SPOT_ON = dudo.Rules(calza=True, calza_players=2)


def spelled_out(text):
    claims = []
    for word in text.split():
        quantity, faces = word.split("x")
        claims += [f"{quantity}x{face}" for face in faces]
    return tuple(claims)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("dudo", "1x23456 1x1 2x23456 3x23456 2x1 4x23456 3x1 4x1"),
        ("perudo", "1x23456 2x23456 1x1 3x23456 4x23456 2x1 3x1 4x1"),
        ("bluff", "1x12345 1x6 2x12345 3x12345 2x6 4x12345 3x6 4x6"),
        ("liars-dice", "1x123456 2x123456 3x123456 4x123456"),
    ],
)
def test_the_presets_ladders(rules, expected):
    assert dudo.Round(2, rules).claims == spelled_out(expected)


def test_ladders_agree_with_the_model_at_any_size():
    rng = random.Random(1)
    for _ in range(200):
        rules, dice = random_house_rules(rng, most_faces=12), rng.randint(1, 100)
        assert list(rules.claims(dice)) == ladder(rules, dice)


@pytest.mark.parametrize("seed", range(60))
def test_moves_hands_and_payoffs_agree_with_the_model(seed):
    game, rng = random_round(seed, house=True), random.Random(seed)
    model = RoundModel(game)
    for player, hands in enumerate(model.hands):
        assert list(map(tuple, game.hands(player).tolist())) == list(hands)
        assert game.hand_probabilities(player) == pytest.approx(list(hands.values()))
        assert [game.hand_index(player, hand[::-1]) for hand in hands] == list(range(len(hands)))
    deals = list(itertools.product(*model.hands))
    for history in model.histories():
        assert list(game.legal_actions(history)) == model.legal_actions(history)
        for deal in rng.sample(deals, 2) if history else ():
            for call in model.calls:
                assert game.payoff(*deal, history, call) == model.payoff(*deal, history, call)
    assert game == pickle.loads(pickle.dumps(game)) == eval(repr(game), vars(dudo))


def test_the_largest_round():
    game = dudo.Round(10, dudo.Rules(faces=12))
    hands = game.hands(0)
    assert len(hands) == math.comb(21, 10)
    assert game.hand_probabilities(0).sum() == pytest.approx(1)
    assert all(game.hand_index(0, hands[row]) == row for row in range(0, len(hands), 9973))


def test_action_ids_do_not_depend_on_the_order():
    for rules in dudo.Rules.preset_names():
        game = dudo.Round((2, 1), rules)
        assert (game.action_id("2x4"), game.action_id("dudo"), game.action(9)) == (9, 18, "2x4")


def test_calza_is_an_action_of_a_round_only_if_two_may_call_it():
    game = dudo.Round(1, SPOT_ON)
    assert (game.num_actions, game.action_id("calza"), game.action(13)) == (14, 13, "calza")
    assert game.calza_payoffs == ((-1, 1), (1, -1))
    assert [game.payoff([2], [die], "1x2", "calza") for die in (2, 3)] == [1, -1]
    boxed = dudo.Round(1, "perudo-boxed")
    assert (boxed.num_actions, boxed.calza_payoffs) == (13, None)


def test_games_are_hashable_and_survive_pickling_and_repr():
    game = dudo.Round((2, 1), dudo.Rules.preset("bluff", faces=4), payoffs=[[-0.5, -1], 1])
    assert {game} == {pickle.loads(pickle.dumps(game)), eval(repr(game), vars(dudo))}
    assert game.rules.wild == 4


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: dudo.Round(11), dudo.InputError, "from 1 to 10, not 11"),
        (lambda: dudo.Round((1,) * 7), dudo.InputError, "2 to 6 players"),
        (lambda: dudo.Round((1, 1, 1), payoffs=(-1, 1)), dudo.InputError, "two players"),
        (
            lambda: dudo.Round((1, 1, 1)).payoff("1", "1", "1x2"),
            dudo.InputError,
            "two players, not of 3",
        ),
        (lambda: dudo.Round(1.5), TypeError, "integer"),
        (lambda: dudo.Round(1, "poker"), dudo.InputError, "perudo"),
        (lambda: dudo.Round(2, payoffs=[[1], [1, 1]]), dudo.InputError, "needs 2"),
        (lambda: dudo.Round(1, payoffs=[math.nan, 1]), dudo.InputError, "finite"),
        (lambda: dudo.Rules(faces=13), dudo.InputError, "from 2 to 12"),
        (lambda: dudo.Rules(faces=4, wild=5), dudo.InputError, "wild"),
        (lambda: dudo.Round().legal_actions("1x5 1x4"), dudo.IllegalMoveError, "not higher"),
        (lambda: dudo.Round().legal_actions("3x4"), dudo.IllegalMoveError, "1 to 2"),
        (lambda: dudo.Round(1, "perudo").legal_actions("1x1"), dudo.IllegalMoveError, "open"),
        (lambda: dudo.Round().payoff([1], [1], ""), dudo.IllegalMoveError, "no claim"),
        (lambda: dudo.Round().hand_index(0, [1, 2]), dudo.InputError, "2 dice"),
        (lambda: dudo.Round().payoff([1], [1], "1x2", "calza"), dudo.IllegalMoveError, "no calza"),
        (lambda: dudo.Round(calza_payoffs=[[0, 1]] * 2), dudo.InputError, "no calza"),
        (lambda: dudo.Round(1, SPOT_ON, calza_payoffs=[[0, 1]]), dudo.InputError, "each caller"),
        (lambda: dudo.Round(1, SPOT_ON, calza_payoffs=(0, 1)), TypeError, "each caller"),
        (lambda: dudo.Round().action_id("calza"), dudo.InputError, "not an action"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
