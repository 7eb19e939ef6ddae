import csv
import io
import pickle
import statistics
from concurrent.futures import ThreadPoolExecutor

import pytest
from scipy.stats import binomtest

import dudo

MIXED = {"rules": "perudo-boxed", "dice": (3, 2, 3), "matches": 4500, "seed": 7}
TRIO = ["bluffing", "random", "foreseeing"]


class Answers:
    name = "mine"

    def __init__(self, answer):
        self.answer = answer

    def probabilities(self, view):
        if isinstance(self.answer, BaseException):
            raise self.answer
        return self.answer


class Lowest:
    name = "=lowest"

    def probabilities(self, view):
        return {"dudo" if view.history else view.legal_actions()[0]: 1}


def test_a_seed_gives_one_result_for_any_threads_or_executor():
    result = dudo.simulate(TRIO, **MIXED, threads=1)
    assert dudo.simulate(TRIO, **MIXED, threads=3) == result
    with ThreadPoolExecutor(2) as pool:
        assert dudo.simulate(TRIO, **MIXED, executor=pool) == result
    assert dudo.simulate(TRIO, **MIXED | {"seed": 8}).players != result.players
    assert pickle.loads(pickle.dumps(result)) == result


def test_an_unseeded_run_reports_the_seed_that_repeats_it():
    result = dudo.simulate(TRIO, matches=50)
    assert dudo.simulate(TRIO, matches=50, seed=result.seed) == result


def test_the_totals_add_up():
    result = dudo.simulate(TRIO, **MIXED)
    assert [player.name for player in result.players] == TRIO
    assert sum(player.wins for player in result.players) == result.matches
    assert all(sum(player.places) == result.matches for player in result.players)
    calls = ("challenges_won", "challenges_lost", "calzas_won", "calzas_lost")
    assert (
        sum(getattr(player, call) for player in result.players for call in calls) == result.rounds
    )
    assert result.players[1].calzas_lost > result.players[1].calzas_won > 0


def test_the_first_match_is_the_table_of_the_same_seed():
    for seed in range(20):
        bots = [dudo.bot(name) for name in ("basic", "extended", "foreseeing")]
        table = dudo.Table(dudo.Match(4, 3), seed)
        while not table.over:
            table.apply(bots[table.player].act(table.view()))
        result = dudo.simulate(bots, dice=4, matches=1, seating="fixed", seed=seed)
        for seat, player in enumerate(result.players):
            calls = [done.caller_right for done in table.results if done.caller == seat]
            assert player.places.index(1) + 1 == table.places[seat]
            assert (player.challenges_won, player.challenges_lost) == (
                sum(calls),
                calls.count(False),
            )


def test_a_known_win_rate_in_fixed_and_in_random_seats():
    # With one die each the opener claims 1x2, which is true unless neither die is a 1 or a 2.
    for seating, rate in (("fixed", 5 / 9), ("random", 1 / 2)):
        result = dudo.simulate([Lowest(), Lowest()], dice=1, matches=5000, seating=seating, seed=1)
        estimate = result.players[0].win_rate
        assert estimate.lower < rate < estimate.upper
        wilson = binomtest(result.players[0].wins, 5000).proportion_ci(method="wilson")
        assert (estimate.lower, estimate.upper) == pytest.approx(wilson)


@pytest.mark.parametrize("measure", ["win_rate", "mean_place", "challenge_success"])
def test_intervals_are_as_wide_as_the_spread_between_runs(measure):
    runs = [dudo.simulate(TRIO, dice=3, matches=200, seed=seed, threads=1) for seed in range(300)]
    estimates = [getattr(run.players[0], measure) for run in runs]
    margin = statistics.mean((each.upper - each.lower) / 2 for each in estimates)
    assert margin == pytest.approx(1.96 * statistics.stdev(e.value for e in estimates), rel=0.12)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (ZeroDivisionError("oops"), "ZeroDivisionError: oops$"),
        ({"dudo": 1}, "must open with a claim"),
        ({"1x2": 0.999, "99x2": 0.001}, "99x2 is not a claim here"),
        ({"1x2": 0.5}, "add up to 0.5"),
        ({"1x2": 2, "1x3": -1}, "below 0"),
        ({"1x2": float("nan")}, "finite"),
        ({}, "add up to 0"),
        ({"pass": 1}, "cannot read 'pass'"),
        ("1x2", "must return a dict"),
    ],
)
def test_a_faulty_bot_stops_the_run_with_its_name_the_position_and_the_seed(answer, cause):
    where = r"mine failed in match 0 of seed 3 \(seat 0, hand( \d){5}, dice 5 5, .*no claims yet\)"
    with pytest.raises(dudo.BotError, match=f"{where}.*{cause}") as caught:
        dudo.simulate([Answers(answer), "basic"], seating="fixed", seed=3)
    if isinstance(answer, Exception):
        assert caught.value.__cause__ is answer


def test_ctrl_c_in_a_bot_is_not_its_fault():
    with pytest.raises(KeyboardInterrupt):
        dudo.simulate([Answers(KeyboardInterrupt()), "basic"])


def test_a_bot_may_keep_its_views():
    class Keeper(Lowest):
        def probabilities(self, view):
            kept.append((view, repr(view)))
            return super().probabilities(view)

    kept = []
    dudo.simulate([Keeper(), "random", "random"], rules="perudo-boxed", matches=3, seed=1)
    assert kept
    assert all(repr(view) == text for view, text in kept)


def test_progress_ends_at_the_total_and_can_stop_a_run():
    def stop(done, total):
        raise TimeoutError

    calls = []
    dudo.tournament(TRIO, matches=10, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[-1] == (30, 30)
    with pytest.raises(TimeoutError):
        dudo.simulate(TRIO, matches=10**12, progress=stop)


def test_until_sees_each_result_so_far_and_can_end_the_run():
    seen, bots = [], ["basic", "random"]

    def twice(result):
        seen.append(result)
        return len(seen) == 2

    ended = dudo.simulate(bots, matches=10**9, seed=5, until=twice)
    assert seen == [dudo.simulate(bots, matches=each.matches, seed=5) for each in seen]
    assert seen[0].matches < seen[1].matches == ended.matches
    whole = dudo.simulate(bots, matches=4321, seed=5, until=lambda _: False)
    assert whole == dudo.simulate(bots, matches=4321, seed=5)
    with ThreadPoolExecutor() as pool, pytest.raises(dudo.InputError, match="no executor"):
        dudo.simulate(bots, until=twice, executor=pool)


def test_a_tournament_is_a_simulation_for_each_pair():
    result = dudo.tournament(TRIO, rules="perudo", matches=300, seed=1)
    for (i, j), duel in result.duels.items():
        assert duel == dudo.simulate(
            [TRIO[i], TRIO[j]], rules="perudo", matches=300, seed=duel.seed
        )
        assert result.win_rate(i, j).value + result.win_rate(j, i).value == pytest.approx(1)
    assert list(result.duels) == [(0, 1), (0, 2), (1, 2)]
    wins = result.duels[0, 2].players[1].wins + result.duels[1, 2].players[1].wins
    assert (result.players[2].wins, result.players[2].matches) == (wins, 600)


@pytest.mark.parametrize(
    ("run", "seating", "seats"),
    [
        (dudo.simulate, "fixed", ["0", "1"]),
        (dudo.simulate, "random", ["", ""]),
        (dudo.tournament, "fixed", ["0", "1"]),
    ],
)
def test_each_csv_row_ends_with_what_it_takes_to_run_it_again(run, seating, seats):
    rules = dudo.Rules.preset("perudo", faces=4)
    result = run(["basic", "random"], rules=rules, dice=(3, 2), matches=5, seating=seating)
    heading, *rows = (row[-5:] for row in csv.reader(io.StringIO(result.to_csv())))
    assert heading == ["rules", "dice", "seating", "seat", "seed"]
    assert rows == [["perudo with faces=4", "[3 2]", seating, s, str(result.seed)] for s in seats]


def test_a_name_stays_text_in_csv():
    result = dudo.tournament([Lowest(), "basic:tolerance=1,jump=0"], matches=5, seed=1)
    rows = list(csv.DictReader(io.StringIO(result.to_csv())))
    assert (rows[0]["name"], rows[0]["opponent"]) == ("'=lowest", "basic:tolerance=1,jump=0")
    assert int(rows[1]["wins"]) == result.players[1].wins


@pytest.mark.parametrize(
    ("bots", "options", "error"),
    [
        (["basic"], {}, dudo.InputError),
        (["basic"] * 11, {}, dudo.InputError),
        (TRIO, {"dice": (5, 5)}, dudo.InputError),
        (TRIO, {"matches": 0}, dudo.InputError),
        (TRIO, {"seating": "round"}, dudo.InputError),
        (TRIO, {"threads": 0}, dudo.InputError),
        (TRIO, {"executor": 4}, TypeError),
        ("basic", {}, TypeError),
        ([Lowest, "basic"], {}, TypeError),
        ([None, "basic"], {}, TypeError),
    ],
)
def test_bad_arguments(bots, options, error):
    with pytest.raises(error):
        dudo.simulate(bots, **options)


def test_a_spreadsheet_keeps_every_digit_of_a_fresh_seed():
    seeds = {dudo.simulate(["basic", "basic"], dice=1, matches=1).seed for _ in range(10)}
    seeds |= {dudo.Table(dudo.Match()).seed for _ in range(10)}
    assert len(seeds) == 20
    assert all(float(f"{seed:.15g}") == seed for seed in seeds)
