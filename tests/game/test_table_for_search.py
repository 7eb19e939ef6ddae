import collections
import copy
import itertools
import pickle
import random

import numpy as np
import pytest

import dudo
from models.table import random_match


class Annotated(dudo.Table):
    def copy(self):
        return copy.deepcopy(self)


@pytest.mark.parametrize(
    "game",
    [
        dudo.Match(2, 4, dudo.Rules.preset("perudo-boxed", faces=2)),
        dudo.Match((2, 1), rules=dudo.Rules(faces=12, order="strict", wild_claims="cancel")),
        dudo.Round((1, 1, 2), dudo.Rules(faces=3, calza=True)),
    ],
    ids=repr,
)
def test_ids_play_as_their_actions_and_keys_tell_exactly_the_views_apart(game):
    choices, views = random.Random(1), {}
    for seed in range(30):
        by_id, by_text = dudo.Table(game, seed), dudo.Table(game, seed)
        while not by_id.over:
            for seat in range(len(game.dice)):
                view = by_id.view(seat)
                assert views.setdefault(by_id.infoset_key(seat), view) == view
            assert by_id.infoset_key() == by_id.infoset_key(by_id.player)
            ids = by_id.legal_action_ids()
            assert tuple(map(game.action, ids)) == by_id.view().legal_actions()
            chosen = choices.choice(ids)
            assert by_id.apply(np.int32(chosen)) == by_text.apply(game.action(chosen))
        assert (by_id.payoffs, by_id.legal_action_ids()) == (by_text.payoffs, ())
    assert len(set(views.values())) == len(views) > 100


def test_a_walk_of_a_rounds_copies_finds_its_information_sets_and_payoffs():
    rules = dudo.Rules(faces=2, wild_claims="cancel", calza=True, calza_players=2)
    game = dudo.Round((2, 1), rules, payoffs=((-1, -3), (2,)), calza_payoffs=((-4, 5), (6, -7)))
    keys = [set(), set()]

    def walk(table):
        keys[table.player].add(table.infoset_key())
        for action_id in table.legal_action_ids():
            child = table.copy()
            if (result := child.apply(action_id)) is None:
                walk(child)
                continue
            payoff = game.payoff(*table.hands, table.history, result.call)
            assert (child.over, child.truncated, child.payoffs) == (True, False, (payoff, -payoff))
            assert (child.hands, child.history) == (table.hands, table.history)
        assert (table.over, table.payoffs, table.results) == (False, (0, 0), ())

    for hands in itertools.product(game.hands(0).tolist(), game.hands(1).tolist()):
        walk(dudo.Table(game, hands=hands))
    assert list(map(len, keys)) == [game.num_infosets(0), game.num_infosets(1)]


def test_a_lone_round_ends_with_its_call():
    table = dudo.Table(
        dudo.Round((1, 1, 1), "perudo"), seed=1, hands=["2", "3", "4"], history="2x5"
    )
    table.apply("dudo")
    for ended in (table, table.copy(), pickle.loads(pickle.dumps(table))):
        assert (ended.over, ended.payoffs, ended.legal_actions()) == (True, (-1, 0.5, 0.5), ())
        with pytest.raises(dudo.IllegalMoveError, match="the round is over"):
            ended.apply("3x5")
    assert dudo.Record.parse(str(table.record)).results == table.results
    with pytest.raises(dudo.InputError, match="give a Match"):
        dudo.Table(dudo.Round(2), hands=["1", "23"])


def test_what_is_no_action_id_is_refused():
    table = dudo.Table(dudo.Round(1))
    for action_id in (-1, 13):
        with pytest.raises(dudo.InputError, match="from 0 to 12"):
            table.apply(action_id)
    for action in (True, 1.0, None, [1]):
        with pytest.raises(TypeError, match="must be an integer"):
            table.apply(action)


@pytest.mark.parametrize("seed", range(40))
def test_a_lone_round_pays_what_the_environment_pays(seed):
    choices = random.Random(seed)
    match = random_match(choices, most_dice=3, house=True)
    game = dudo.Round(match.dice, match.rules)
    env = dudo.VectorEnv(game, seed=seed)
    step = env.reset()
    for _ in range(5):
        table = dudo.Table(game, hands=[env.view(0, seat).hand for seat in range(game.players)])
        while not table.over:
            ids = table.legal_action_ids()
            assert (table.player, sorted(ids)) == (
                step.player[0],
                [*step.action_mask[0].nonzero()[0]],
            )
            chosen = choices.choice(ids[:4] + ids[-2:])
            table.apply(chosen)
            step = env.step([chosen])
        assert step.terminated[0]
        assert table.payoffs == pytest.approx(step.rewards[0])


def test_a_copy_shares_nothing_that_changes():
    table = dudo.Table(dudo.Match(2), seed=1, history="1x4", notes={"a": "b"})
    before = table.record
    twin = table.copy()
    twin.notes["a"] = "c"
    twin.deal(["11", "22"])
    twin.apply("2x4")
    twin.apply("dudo")
    assert (type(twin), len(twin.results), table.record) == (dudo.Table, 1, before)


def test_every_way_to_call_gives_the_same_answer():
    table = dudo.Table(dudo.Round(2), hands=["25", "13"])
    table.apply(action=3)
    table.apply("two twos", seat=1)
    assert table.infoset_key() == table.infoset_key(seat=None) == "0 2,5 2,2 0 1x4 2x2"
    assert table.infoset_key(seat=1) == "1 1,3 2,2 0 1x4 2x2"
    for illegal in (3, "1x4", "9x2"):
        with pytest.raises(dudo.IllegalMoveError):
            table.apply(illegal)
    with pytest.raises(dudo.InputError, match="seat"):
        table.infoset_key(2)
    with pytest.raises(TypeError, match="__init__ has not been called"):
        dudo.Table.__new__(dudo.Table).apply(0)


def test_the_longest_round_has_a_key():
    match = dudo.Match(10, 10, dudo.Rules(faces=12, wild=None))
    claims = match.rules.claims(100)
    assert dudo.Table(match, history=claims).infoset_key().split()[4:] == list(claims)


def test_a_subclass_copies_and_pickles_whole():
    table = Annotated(dudo.Match(2), seed=1, history="1x4")
    table.visits = 3
    table.apply("dudo")
    pickled = [pickle.loads(pickle.dumps(table, protocol)) for protocol in (0, 2, 5)]
    for twin in (table.copy(), copy.copy(table), copy.deepcopy(table), *pickled):
        assert (type(twin), twin.visits, twin.record) == (Annotated, 3, table.record)


class Counting(dudo.Table):
    __slots__ = ("__moves", "unset")

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.__moves = 0

    def apply(self, action, *, seat=None):
        self.__moves += 1
        return super().apply(action, seat=seat)

    @property
    def moves(self):
        return self.__moves


class Labelled(Counting):
    __slots__ = ("label",)


@pytest.mark.parametrize("game", [dudo.Round(2), dudo.Match(2)], ids=repr)
def test_copies_keep_slots_and_make_no_move(game):
    table = Labelled(game, 1)
    table.label = ["a list"]
    table.apply("1x4")
    table.apply("dudo")
    pickled = [pickle.loads(pickle.dumps(table, protocol)) for protocol in (0, 2, 5)]
    for twin in (table.copy(), copy.copy(table), copy.deepcopy(table), *pickled):
        assert (twin.moves, twin.label, hasattr(twin, "unset")) == (2, ["a list"], False)
        assert (twin.over, twin.results, twin.payoffs) == (table.over, table.results, table.payoffs)
    assert copy.deepcopy(table).label is not table.label


@pytest.mark.parametrize(
    "game",
    [
        dudo.Round(1),
        dudo.Round(5, "perudo"),
        dudo.Round((10, 3), dudo.Rules(faces=12, order="strict", wild_claims="cancel")),
        dudo.Round((2, 1, 3), "perudo-boxed"),
        dudo.Round([5] * 6),
    ],
    ids=repr,
)
def test_a_tables_index_is_the_rounds(game):
    choices = random.Random(1)
    for seed in range(10):
        table = dudo.Table(game, seed)
        while not table.over:
            assert table.infoset_index() == game.infoset_index(table.view().hand, table.history)
            table.apply(choices.choice(table.legal_action_ids()[:8]))
    with pytest.raises(dudo.InputError, match="the round is over"):
        table.infoset_index()


def test_a_match_has_no_index():
    with pytest.raises(dudo.InputError, match="plays a match"):
        dudo.Table(dudo.Match(1)).infoset_index()


def played(game, seed, moves):
    table, choices = dudo.Table(game, seed), random.Random(seed)
    for _ in range(moves):
        table.apply(choices.choice(table.legal_action_ids()[-4:]))
    return table


def rest_of_match(table):
    while not table.over:
        table.apply("dudo" if table.history else table.legal_actions()[0])
    return table.results


def test_a_resampled_table_keeps_what_the_seat_knows_and_nothing_else():
    table = played(dudo.Match(5, 3, "perudo-boxed"), 1, 8)
    assert table.results
    hands, twin = table.hands, table.resample(1, 1)
    assert (twin.view(1), twin.results, twin.names) == (table.view(1), table.results, table.names)
    assert table.hands == hands != twin.hands
    assert table.seed == 1 != twin.seed

    # Other hidden dice, and others to come, leave no trace.
    other = table.resample(1, 2)
    assert other.hands != twin.hands
    assert str(other.resample(1, 1).record) == str(twin.record)
    future = rest_of_match(twin.copy())
    assert rest_of_match(other.resample(1, 1)) == future != rest_of_match(other)
    assert rest_of_match(pickle.loads(pickle.dumps(twin))) == future
    assert rest_of_match(dudo.Record.parse(str(twin.record)).table()) == future


def test_resampled_dice_are_fair_and_independent():
    table = dudo.Table(dudo.Round((1, 2, 1), dudo.Rules(faces=3)), 5, history="1x2")
    seen = collections.Counter(table.resample(1, seed).hands for seed in range(4500))
    assert {hands[1] for hands in seen} == {table.hands[1]}
    assert len(seen) == 9
    assert all(abs(count - 500) < 90 for count in seen.values())


def test_dice_that_were_shown_are_not_resampled():
    table = dudo.Table(dudo.Round(5), 1, history="1x2")
    table.apply("dudo")
    assert (table.resample(0).hands, table.resample(0).payoffs) == (table.hands, table.payoffs)


def test_resampling_checks_its_arguments():
    table = dudo.Table(dudo.Round(1))
    for arguments, words in [((2, 1), "seat must be from 0 to 1"), ((0, -1), "seed must be")]:
        with pytest.raises(dudo.InputError, match=words):
            table.resample(*arguments)


@pytest.mark.parametrize("game", [dudo.Match(3, 4, "perudo-boxed"), dudo.Round((2, 3))], ids=repr)
def test_a_table_at_the_start_is_the_same_if_that_is_spelt_out(game):
    plain, spelt = dudo.Table(game, 4), dudo.Table(game, 4, dice=game.dice)
    assert plain.__getstate__() == spelt.__getstate__()
