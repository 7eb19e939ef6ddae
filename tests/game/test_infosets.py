import random

import numpy as np
import pytest

import dudo
from models.round import RoundModel, random_round
from models.trees import random_multiway_round


def as_batch(game, infosets):
    histories = np.full((len(infosets), len(game.claims)), -1)
    for row, (_, history) in zip(histories, infosets, strict=True):
        row[: len(history)] = [game.action_id(claim) for claim in history]
    return np.array([hand for hand, _ in infosets]), histories


def test_the_published_sizes():
    assert [dudo.Round(1).num_infosets(player) for player in (0, 1)] == [12_288, 12_288]
    assert sum(dudo.Round(2).num_infosets(player) for player in (0, 1)) == 352_321_536
    assert dudo.Round(5).num_infosets(0) == 252 * 2**59


def test_where_every_higher_claim_is_a_raise_the_numbers_are_binary():
    game = dudo.Round(1, dudo.Rules(faces=3))
    for history in RoundModel(game).histories():
        if rungs := [game.claims.index(claim) for claim in history]:
            earlier = sum(16 >> rung for rung in range(rungs[0])) + (len(rungs) % 2 == 0)
            number = earlier + sum(16 >> rung for rung in rungs[1:])
            assert game.infoset_index((2,), history) == 3 * number + 1


def test_five_dice_under_the_strict_order_fit_a_batch():
    game = dudo.Round(5, dudo.Rules(order="strict", wild_claims="cancel"))
    indices = np.linspace(0, game.num_infosets(1) - 1, 50, dtype=np.int64)
    batch = as_batch(game, [game.infoset(1, index) for index in indices])
    assert np.array_equal(game.infoset_index(*batch), indices)


SMALL_ROUNDS = [
    *(random_round(seed, most_claims=8, house=house) for seed in range(20) for house in (0, 1)),
    *(random_multiway_round(seed) for seed in (0, 1, 2, 4, 5, 8, 9)),
]


@pytest.mark.parametrize("game", SMALL_ROUNDS)
def test_the_index_is_dense_and_has_an_inverse(game):
    model = RoundModel(game)
    for player in range(game.players):
        turns = [history for history in model.histories() if len(history) % game.players == player]
        infosets = [(hand, history) for history in turns for hand in model.hands[player]]
        indices = [game.infoset_index(*infoset) for infoset in infosets]
        assert sorted(indices) == list(range(game.num_infosets(player)))
        assert [game.infoset(player, index) for index in indices] == infosets
        if not infosets:  # A high opening may leave a seat no turn.
            continue

        hands, histories = as_batch(game, infosets)
        assert game.infoset_index(hands[:, ::-1], histories).tolist() == indices
        found_hands, found_histories = game.infoset(player, np.array(indices))
        assert np.array_equal(found_hands, hands)
        assert np.array_equal(found_histories, histories)


def test_batches_agree_with_single_values_near_the_limit_of_int64():
    game, rng = dudo.Round((5, 4), "perudo"), random.Random(1)
    for player in (0, 1):
        size = game.num_infosets(player)
        indices = [0, size - 1, *(rng.randrange(size) for _ in range(50))]
        batch = as_batch(game, [game.infoset(player, index) for index in indices])
        assert game.infoset_index(*batch).tolist() == indices
        assert np.array_equal(game.infoset(player, np.array(indices))[1], batch[1])


@pytest.mark.parametrize(
    "game", [dudo.Round(5), dudo.Round((10, 1), dudo.Rules(faces=12)), dudo.Round([5] * 6)]
)
def test_single_values_have_any_size_and_batches_are_refused(game):
    rng, seats = random.Random(2), range(game.players)
    sizes = [divmod(game.num_infosets(seat), len(game.hands(seat))) for seat in seats]
    assert tuple(map(sum, zip(*sizes, strict=True))) == (2 ** len(game.claims), 0)
    for player in seats:
        size = game.num_infosets(player)
        for index in [size - 1, *(rng.randrange(size) for _ in range(10))]:
            assert game.infoset_index(*game.infoset(player, index)) == index
    with pytest.raises(dudo.TooLargeError, match="one at a time"):
        game.infoset(0, np.arange(3))
    with pytest.raises(dudo.TooLargeError):
        game.infoset_index(game.hands(0)[:2], ())


def test_the_numbers_stay_binary_beyond_64_bits():
    game, rng = dudo.Round(10), random.Random(3)
    for claims in range(1, 40):
        rungs = sorted(rng.sample(range(120), claims))
        digit = 2**118
        earlier = sum(digit >> rung for rung in range(rungs[0])) + (claims % 2 == 0)
        number = earlier + sum(digit >> rung for rung in rungs[1:])
        history = [game.claims[rung] for rung in rungs]
        assert game.infoset_index((1,) * 10, history) == 3003 * number


def test_empty_batches():
    game = dudo.Round()
    assert game.infoset_index(*game.infoset(0, np.arange(0))).shape == (0,)
    assert game.infoset_index(game.hands(0), ()).tolist() == list(range(6))


@pytest.mark.parametrize(
    ("hands", "histories", "error", "words"),
    [
        ([[1], [7]], [[0], [0]], dudo.InputError, "row 1: a die shows 1 to 6, not 7"),
        ([[257]], [[0]], dudo.InputError, "not 257"),
        ([[1, 1]], [[0]], dudo.InputError, "2 dice"),
        ([[1]], [[3, 2]], dudo.IllegalMoveError, "not higher"),
        ([[1]], [[-1, 2]], dudo.InputError, "padding"),
        ([[1]], [[12]], dudo.InputError, "not 12"),
        ([[1]], [[2**32]], dudo.InputError, "not 4294967296"),
        ([[1]], np.array([[2**64 - 1]], np.uint64), dudo.InputError, "must lie"),
        ([[1]], [[0], [0]], dudo.InputError, "a row each"),
        ([[1]], [0], dudo.InputError, "2 dimensions"),
        ([[1.0]], [[0]], TypeError, "integers"),
    ],
)
def test_bad_batches(hands, histories, error, words):
    with pytest.raises(error, match=words):
        dudo.Round().infoset_index(np.array(hands), np.array(histories))


@pytest.mark.parametrize("index", [-1, 12_288, np.array([12_288]), np.array([-1])])
def test_an_index_out_of_range(index):
    with pytest.raises(dudo.InputError, match="from 0 to 12287"):
        dudo.Round().infoset(0, index)
