import copy
import dataclasses
import pickle
import random

import pytest

import dudo
from models.table import random_match, random_positions

MATCH = dudo.Match(3, 3, "perudo")


def after_a_round():
    table = dudo.Table(MATCH, seed=1, hands=["123", "445", "666"], history="2x4 3x6")
    table.apply("dudo")
    return table


def with_past(*results, **changes):
    past = [dataclasses.replace(result, **changes) for result in results]
    return dudo.View("123", (3, 3, 2), rules="perudo", past=past)


@pytest.mark.parametrize("seed", range(40))
def test_a_view_has_the_finished_rounds_and_keeps_them_in_every_copy(seed):
    rng = random.Random(seed)
    for table in random_positions(rng, random_match(rng, house=True)):
        view = table.view()
        assert view.past == table.results
        rebuilt = dudo.View(
            view.hand,
            view.dice,
            view.history,
            view.rules,
            opener=view.opener,
            palifico=view.palifico,
            starting_dice=view.match.dice,
            past=table.results,
        )
        unpickled = pickle.loads(pickle.dumps(table))
        for twin in (rebuilt, copy.deepcopy(view), table.copy().view(), unpickled.view()):
            assert (twin, twin.past) == (view, view.past)
            assert twin.legal_actions() == view.legal_actions()


def test_the_past_holds_what_was_shown_and_a_view_keeps_its_own():
    table = after_a_round()
    view = table.view(0)
    table.apply("1x2")
    table.apply("dudo")
    [result] = view.past
    assert result.hands == ((1, 2, 3), (4, 4, 5), (6, 6, 6))
    assert (result.history, result.claimants) == (("2x4", "3x6"), (0, 1))
    assert (result.caller, result.count, result.dice_change) == (2, 4, (0, 0, -1))
    assert table.view().past[0] is result


def test_one_position_is_one_key_whatever_came_before():
    assert len({with_past(), with_past(*after_a_round().results)}) == 1


def test_a_past_from_memory_may_lack_dice_and_the_count():
    hands = ((1, 2, 3), (4, 0, 0), (0, 0, 0))
    view = with_past(*after_a_round().results, hands=hands, count=None)
    [result] = pickle.loads(pickle.dumps(view)).past
    assert (result.hands, result.count) == (hands, None)


def test_veterans_belong_to_the_view_and_its_key():
    match = dudo.Match(5, 3, dudo.Rules.preset("perudo-boxed", palifico_change="veterans"))
    plain, veteran = (
        dudo.Table(match, hands=["3", "55", "125"], palifico=True, had_palifico=seats)
        for seats in ([], [1])
    )
    assert (plain.view().veterans, copy.copy(veteran.view()).veterans) == ((), (1,))
    assert plain.view() != veteran.view()
    assert (plain.infoset_key(), veteran.infoset_key()) == ("0 3 1,2,3 0 p", "0 3 1,2,3 0 p1")
    assert dudo.View("3", (1, 1, 1), rules=match.rules, palifico=True).veterans == (1, 2)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"hands": ((1,), (2,))}, "3 seats, not 2"),
        ({"hands": ((7,), (2,), (3,))}, "7"),
        ({"history": ("3x6", "2x4")}, "not higher"),
        ({"history": (), "claimants": ()}, "no claim"),
        ({"call": "calza"}, "no calza"),
        ({"call": "4x4"}, "ends with dudo or calza"),
        ({"caller": 0}, "seat 2's turn"),
        ({"palifico": True}, "no palifico"),
        ({"dice_change": (0,)}, "for each seat"),
    ],
)
def test_a_past_from_another_match_is_refused(changes, words):
    with pytest.raises(dudo.InputError, match=f"round 1 of the past .*{words}"):
        with_past(*after_a_round().results, **changes)


def test_a_past_is_a_list_of_results_no_longer_than_a_match():
    with pytest.raises(TypeError, match="RoundResult"):
        dudo.View("1", (1, 1), past=["1x2 dudo"])
    with pytest.raises(dudo.InputError, match="at most 1000 rounds"):
        with_past(*after_a_round().results * 1001)
