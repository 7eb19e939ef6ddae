import contextlib
import pickle
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from scipy.stats import chisquare

import dudo
from models.table import TableModel, plausible_action, random_match, random_positions

BOXED = dudo.Match(3, 4, "perudo-boxed")


def play(match, hands, moves, **position):
    table = dudo.Table(match, seed=1, hands=hands, **position)
    for move in moves.split():
        table.apply(move)
    return table


@pytest.mark.parametrize("seed", range(250))
def test_the_table_agrees_with_the_model_move_for_move(seed):
    rng = random.Random(seed)
    match = random_match(rng, 10, 10, house=True) if seed < 2 else random_match(rng, house=True)
    table, model = dudo.Table(match, seed), TableModel(match.rules, match.dice)
    while not model.over:
        assert list(table.legal_actions()) == model.legal_actions()
        assert (table.player, table.palifico) == (model.player, model.palifico)
        assert list(zip(table.claimants, table.history, strict=True)) == model.claims
        assert list(map(len, table.hands)) == model.dice
        action = plausible_action(rng, model.legal_actions())
        seat = rng.choice(model.calza_callers()) if action == "calza" else model.player
        assert table.view().wild == model.wild
        cancelled = not model.palifico and model.wild != match.rules.wild
        count = model.apply(action, table.hands, seat)
        result = table.apply(action, seat=seat)
        assert (result and result.count) == count
        assert not result or (result.caller, result.wild_cancelled) == (seat, cancelled)
        assert (list(table.dice), list(table.places)) == (model.dice, model.places)
    assert table.over
    assert table.legal_actions() == ()
    assert table.player == table.winner == model.places.index(1)
    assert table.payoffs[table.winner] == 1
    assert table.copy().places == table.places
    assert sum(table.payoffs) == pytest.approx(0)


@pytest.mark.parametrize("seed", range(20))
def test_an_illegal_move_raises_and_changes_nothing(seed):
    rng = random.Random(seed)
    match = random_match(rng, house=True)
    moves = [f"{q}x{f}" for q in range(1, sum(match.dice) + 2) for f in range(1, 13)]
    for table in random_positions(rng, match):
        before = pickle.dumps(table)
        for move in {*rng.sample(moves, 8), "dudo", "calza"} - set(table.legal_actions()):
            with pytest.raises(dudo.IllegalMoveError):
                table.apply(move)
        may_call = set()
        if "calza" in table.legal_actions() and match.rules.calza_anyone:
            may_call = {seat for seat, held in enumerate(table.dice) if held} - {
                table.claimants[-1]
            }
        for seat in set(range(match.players)) - {table.player}:
            for move in {table.legal_actions()[0], "dudo", "calza"}:
                if move != "calza" or seat not in may_call:
                    with pytest.raises(dudo.IllegalMoveError):
                        table.apply(move, seat=seat)
        assert pickle.dumps(table) == before


def test_an_exact_claim_costs_everyone_else_a_die_and_they_share_a_place():
    table = play(dudo.Match(2, 4), ["45", "4", "2", "13"], "3x4 dudo")
    assert table.dice == (2, 0, 0, 1)
    assert table.places == (None, 3, 3, None)
    assert table.player == 0
    result = table.results[0]
    assert (result.claim, result.claimant, result.caller, result.count) == ("3x4", 0, 1, 3)
    assert (result.caller_right, result.dice_change) == (False, (0, -1, -1, -1))


def test_the_difference_is_capped_by_the_dice_held_and_the_next_seat_opens():
    match = dudo.Match(3, 3, dudo.Rules(next_opener="loser"))
    table = play(match, ["22", "333", "444"], "8x6 dudo")
    assert (table.dice, table.player) == ((0, 3, 3), 1)


def test_the_top_claim_can_only_be_challenged():
    assert play(dudo.Match(2), ["12", "34"], "4x1").legal_actions() == ("dudo",)


def test_a_palifico_round_has_no_wilds_and_keeps_its_face():
    table = play(BOXED, ["22", "333", "444", "555"], "9x6 dudo")
    assert (table.palifico, table.player) == (True, 0)
    assert "1x1" in table.legal_actions()
    table.deal(["1", "112", "224", "555"])
    table.apply("4x2")
    assert table.legal_actions() == (*(f"{q}x2" for q in range(5, 11)), "dudo")
    with pytest.raises(dudo.IllegalMoveError, match="changes the face"):
        table.apply("5x3")
    with pytest.raises(dudo.IllegalMoveError, match="barred in a palifico"):
        table.apply("calza")
    assert table.apply("dudo").count == 3


def test_palifico_comes_once_and_needs_three_players():
    assert not play(BOXED, ["22", "333", "444", "555"], "9x6 dudo", had_palifico=[0]).palifico
    assert not play(BOXED, ["22", "333", (), ()], "5x6 dudo").palifico


VETERANS = dudo.Match(5, 3, dudo.Rules.preset("perudo-boxed", palifico_change="veterans"))


def test_only_a_veteran_changes_the_face_and_the_others_then_keep_the_new_one():
    table = play(VETERANS, ["3", "5", "125"], "1x3", palifico=True)
    assert table.legal_actions()[:4] == ("1x4", "1x5", "1x6", "2x1")
    table.apply("2x5")
    assert table.legal_actions() == ("3x5", "4x5", "5x5", "dudo")
    with pytest.raises(dudo.IllegalMoveError, match="unless the player has had"):
        table.apply("3x6")
    assert table.copy().apply("dudo").dice_change == (0, 0, -1)
    table.apply("3x5")
    assert table.legal_actions() == ("4x5", "5x5", "dudo")  # Not in its own palifico round.


def test_a_veteran_stays_one_after_winning_a_die_back():
    table = play(VETERANS, ["3", "55", "125"], "1x3", palifico=True, had_palifico=[1])
    assert "2x5" in pickle.loads(pickle.dumps(table)).legal_actions()
    assert "2x5" not in play(VETERANS, ["3", "55", "125"], "1x3", palifico=True).legal_actions()


def test_the_chinese_game_puts_ones_on_top_and_claiming_them_ends_the_wild():
    rules = dudo.Rules.preset("perudo", order="wild-high", wild_claims="cancel")
    table = play(dudo.Match(5, 2, rules), ["12246", "11255"], "3x6 3x1 4x2 dudo")
    assert (table.results[0].count, table.dice) == (3, (4, 5))


@pytest.mark.parametrize("call", ["dudo", "calza"])
def test_the_opening_rotates_past_those_who_are_out_whatever_the_call(call):
    match = dudo.Match(3, 4, dudo.Rules.preset("perudo", calza=True, next_opener="rotate"))
    assert play(match, ["222", (), "444", "555"], f"1x2 2x2 {call}").player == 2


def test_of_several_who_drop_at_once_the_first_from_the_usual_opener_opens():
    match = dudo.Match(3, 4, dudo.Rules(palifico=True))
    table = play(match, ["22", "336", "444", "55"], "1x6 dudo", opener=1)
    assert (table.dice, table.palifico, table.player) == ((1, 3, 2, 1), True, 3)


@pytest.mark.parametrize(
    ("hand", "claim", "dice", "opener"),
    [("33", "3x4", 3, 1), ("333", "3x4", 3, 1), ("333", "2x4", 2, 1), ("3", "2x4", 0, 2)],
)
def test_calza(hand, claim, dice, opener):
    table = play(BOXED, ["222", hand, "444", "555"], f"{claim} calza")
    assert (table.dice[1], table.player) == (dice, opener)


def test_a_calza_out_of_turn_wins_its_caller_a_die_and_the_opening():
    match = dudo.Match(3, 3, dudo.Rules.preset("perudo-boxed", calza_anyone=True))
    table = play(match, ["244", "135", "46"], "4x4")
    assert table.apply("calza", seat=2).dice_change == (0, 0, 1)
    assert table.player == 2


def test_the_first_to_shed_all_dice_wins_and_fewer_dice_place_higher():
    match = dudo.Match(3, 4, dudo.Rules(penalty="shed"))
    table = play(match, ["2", "333", "44", "55"], "1x2 dudo")
    assert (table.winner, table.places, table.truncated) == (0, (1, 4, 2, 2), False)


def test_an_endless_match_is_truncated():
    table = dudo.Table(dudo.Match(1, 3, "perudo-boxed"), seed=1)
    for _ in range(1000):
        table.deal(["2", "3", "4"])
        table.apply("1x2")
        table.apply("calza")
    assert (table.over, table.truncated, table.winner) == (True, True, None)
    assert table.payoffs == (0, 0, 0)
    assert table.copy().truncated
    with pytest.raises(dudo.IllegalMoveError, match="over"):
        table.apply("1x2")


@pytest.mark.parametrize("seed", range(10))
def test_a_copy_or_a_pickle_goes_on_alike_and_apart(seed):
    rng = random.Random(seed)
    for table in random_positions(rng, random_match(rng, house=True)):
        record, action = table.record, rng.choice(table.legal_actions()[-2:])
        twins = table.copy(), pickle.loads(pickle.dumps(table))
        assert twins[0].apply(action) == twins[1].apply(action)
        assert twins[0].record == twins[1].record
        assert table.record == record


def test_a_damaged_snapshot_is_refused_or_is_a_table_that_plays_out():
    rng, refused = random.Random(0), 0
    for table in random_positions(rng, BOXED):
        for _ in range(40):
            state, damaged = table.__getstate__(), dudo.Table.__new__(dudo.Table)
            word = rng.choice([1, 1, 2, 3, 4, 5, 6, 12, 12, 13, 30])
            state["_native"][word] ^= 1 << rng.randrange(64)
            try:
                damaged.__setstate__(state)
            except dudo.InputError:
                refused += 1
                continue
            while not damaged.over:
                damaged.apply(damaged.legal_actions()[-1])
    assert refused > 100


def test_dice_are_fair_and_independent():
    match = dudo.Match(2, rules=dudo.Rules(faces=3))
    deals = Counter(dudo.Table(match, seed).hands for seed in range(4000))
    orders = [len(set(first)) * len(set(second)) for first, second in deals]
    assert chisquare(list(deals.values()), [4000 * ways / 81 for ways in orders]).pvalue > 1e-3


def test_a_view_does_not_depend_on_the_other_hands():
    views = [
        play(BOXED, ["12", other, (), "666"], "2x3 2x5", opener=1).view() for other in ("33", "45")
    ]
    built = dudo.View("21", (2, 2, 0, 3), "2x3 2x5", "perudo-boxed", opener=1, starting_dice=3)
    assert views[0] == views[1] == built == pickle.loads(pickle.dumps(built))
    assert (built.seat, built.claimants, built.count(2)) == (0, (1, 3), 2)
    assert built.claim_probability() == pytest.approx(1 - (2 / 3) ** 5)
    assert built.claim_probability("6x1") == pytest.approx(6**-5)


def test_a_match_is_a_value():
    match = dudo.Match((3, 3, 3, 3), rules="Perudo-Boxed")
    assert {match, pickle.loads(pickle.dumps(match))} == {BOXED}
    assert [match.action_id(action) for action in ("2x4", "dudo", "calza")] == [9, 72, 73]
    assert all(match.action_id(match.action(i)) == i for i in range(match.num_actions))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: dudo.Match(5, 11), "players must be from 2 to 10"),
        (lambda: dudo.Match((5,)), "players must be from 2 to 10"),
        (lambda: dudo.Match((5, 5), 3), "3 players need 3"),
        (lambda: dudo.Match(0), "dice must be from 1 to 10"),
        (lambda: dudo.Table(BOXED, hands=["1", "2"]), "4 hands"),
        (lambda: dudo.Table(BOXED, hands=["1111", "2", "3", "4"]), "cannot hold 4"),
        (lambda: dudo.Table(BOXED, hands=["7", "2", "3", "4"]), "from 1 to 6"),
        (lambda: dudo.Table(BOXED, dice=(0, 1, 1, 1)), "opener must be a seat with dice"),
        (lambda: dudo.Table(BOXED, dice=(1, 0, 0, 0)), "two players"),
        (lambda: dudo.Table(BOXED, palifico=True), "opener with one die"),
        (lambda: dudo.Table(BOXED, history="2x3 2x2"), "2x2 is not higher than 2x3"),
        (lambda: dudo.Table(BOXED, names=["a", "b", "c", ""]), "a name must be"),
        (lambda: dudo.Table(BOXED).view(4), "seat must be from 0 to 3"),
        (lambda: dudo.View("12", (2, 3), "1x2"), "whose turn it is, has 3"),
        (lambda: dudo.View("1", (1, 3, 3), palifico=True), "no palifico"),
        (lambda: dudo.View("1", (1, 1)).claim_probability("1x7"), "faces run from 1 to 6"),
    ],
)
def test_bad_input_is_refused_with_its_cause(make, message):
    with pytest.raises(dudo.InputError, match=message):
        make()


def test_threads_that_share_a_table_make_whole_moves():
    def move_and_look(table):
        made = 0
        while not table.over:
            for action in ("1x2", "2x2", "dudo"):
                with contextlib.suppress(dudo.IllegalMoveError):
                    table.apply(action)
                    made += 1
            for seen in (table.record.table(), table.copy()):
                assert sum(seen.dice) + len(seen.results) == sum(table.match.dice)
        return made

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        for seed in range(30):
            table = dudo.Table(dudo.Match(4, 3, "perudo"), seed)
            with ThreadPoolExecutor(4) as pool:
                made = sum(pool.map(move_and_look, [table] * 4))
            assert sum(len(played.actions) for played in table.record.rounds) == made
            assert table.record.table().results == table.results
    finally:
        sys.setswitchinterval(interval)
