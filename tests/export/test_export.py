import csv
import itertools
import json
import re
import shutil
import subprocess
from collections import defaultdict
from fractions import Fraction
from pathlib import Path

import highspy
import numpy as np
import pyspiel
import pytest
from scipy.sparse import coo_array

import dudo
from dudo._cli import main
from dudo._solvers.lp.solve import solve_lp
from models.round import RoundModel
from models.trees import random_multiway_round, random_multiway_strategy, random_strategy

FIXTURES = Path(__file__).parents[1] / "fixtures"
TINY = dudo.Round(1, dudo.Rules(faces=2))
UNEVEN = dudo.Round((2, 1), dudo.Rules(faces=3), payoffs=[[-0.25, -1], [0.1]])
HOUSE = dudo.Round(
    (2, 1),
    dudo.Rules(faces=3, order="strict", wild_claims="cancel", calza=True, calza_players=2),
    calza_payoffs=[[-0.5, 0.75], [0.25, -1.5]],
)
HIGH_OPENING = dudo.Round((2, 1), dudo.Rules(faces=3, min_opening=2, penalty="shed"))
GAMES = [UNEVEN, HOUSE, HIGH_OPENING]


def optimum(path):
    highs = highspy.Highs()
    highs.silent()
    assert highs.readModel(str(path)) == highspy.HighsStatus.kOk
    highs.run()
    assert highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return highs.getObjectiveValue()


def run(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return subprocess.check_output([program, *arguments], text=True)


def glpk_optimum(path):
    run("glpsol", "--freemps", path, "--write", path.with_suffix(".out"))
    # Its "f f" says that the primal and the dual solution are both feasible.
    return float(re.search(r"s bas \d+ \d+ f f (\S+)", path.with_suffix(".out").read_text())[1])


def cbc_optimum(path):
    said = run("cbc", path, "solve")
    assert "read with 0 errors" in said
    return float(re.search(r"Optimal objective (\S+)", said)[1])


def read_policy(path):
    """The policy that a CSV file describes, as the manual says to read it."""
    mixes = defaultdict(dict)
    with path.open(newline="") as file:
        for row in csv.DictReader(file):
            hand = tuple(map(int, row["hand"].strip("[]").split()))
            opening, *rest = row["history"].split() or [""]
            for each in opening.split("|"):
                mixes[hand, (each, *rest) if each else ()][row["action"]] = float(
                    row["probability"]
                )
    return lambda hand, history: mixes.get((hand, history), {"dudo": 1})


def test_highs_reads_the_endgame_from_the_command(tmp_path):
    path = tmp_path / "game.mps"
    assert main(["export", "--dice", "1", "1", "--format", "mps", "--out", str(path)]) == 0
    assert optimum(path) == pytest.approx(-7 / 258)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("player", [0, 1])
def test_either_players_mps_file_gives_our_value(tmp_path, game, player):
    dudo.export(game, tmp_path / "game.mps", player=player)
    assert optimum(tmp_path / "game.mps") == pytest.approx(solve_lp(game).value)


@pytest.mark.parametrize("solver", [optimum, glpk_optimum, cbc_optimum])
@pytest.mark.parametrize("player", [0, 1])
@pytest.mark.parametrize("game", [dudo.Round(1, dudo.Rules(faces=4)), UNEVEN, HOUSE])
def test_three_solvers_find_what_a_player_loses_in_the_minimised_file(
    tmp_path, game, player, solver
):
    dudo.export(game, tmp_path / "game.mps", format="mps-min", player=player)
    value = solve_lp(game).value
    assert solver(tmp_path / "game.mps") == pytest.approx(value if player else -value)


def in_openspiel(path, strategy):
    """The game that OpenSpiel reads from the EFG file, and the strategy as its policy."""
    dudo.export(strategy.game, path)
    theirs = pyspiel.load_efg_game(path.read_text())
    table = {}

    def visit(state, hands, history):
        player = state.current_player()
        mix = strategy.probabilities(hands[player], history)
        names = {action: state.action_to_string(action) for action in state.legal_actions()}
        table[state.information_state_string()] = [(a, mix.get(n, 0)) for a, n in names.items()]
        for action, name in names.items():
            if name not in ("dudo", "calza"):
                visit(state.child(action), hands, (*history, name))

    root = theirs.new_initial_state()
    for deal in root.legal_actions():
        visit(root.child(deal), root.action_to_string(deal).split("] ["), ())
    return theirs, pyspiel.TabularPolicy(table)


@pytest.mark.parametrize(
    "game",
    [
        dudo.Round((1, 2, 1), dudo.Rules(faces=2, calza=True)),
        dudo.Round((1, 1, 1), dudo.Rules(faces=3, order="strict", wild_claims="cancel")),
        dudo.Round((1, 1, 1, 1), dudo.Rules.preset("perudo", faces=2)),
    ],
)
def test_openspiel_finds_our_values_and_gains_for_three_or_more(tmp_path, game):
    strategy = random_multiway_strategy(game, 1)
    theirs, policy = in_openspiel(tmp_path / "game.efg", strategy)
    values = [dudo.expected_value(strategy, player=seat) for seat in range(game.players)]
    assert pyspiel.expected_returns(theirs.new_initial_state(), policy, -1, True) == pytest.approx(
        values
    )
    assert pyspiel.nash_conv(theirs, policy, True) / game.players == pytest.approx(
        dudo.exploitability(strategy)
    )


@pytest.mark.parametrize("seed", range(8))
def test_the_csv_file_of_three_or_more_plays_as_the_strategy(tmp_path, seed):
    game = random_multiway_round(seed)
    strategy = random_multiway_strategy(game, seed)
    dudo.export(strategy, tmp_path / "table.csv")
    written, arrays = read_policy(tmp_path / "table.csv"), strategy.to_arrays()

    def policy(hand, history):
        floor = int(arrays[f"seat{len(history) % game.players}_floor"])
        passed = history and game.claims.index(history[0]) < floor
        mix = written(hand, (f"<{game.claims[floor]}", *history[1:])) if passed else {"dudo": 1}
        return written(hand, history) if mix == {"dudo": 1} else mix

    for history in itertools.islice(RoundModel(game).histories(), 0, None, 5):
        for hand in map(tuple, game.hands(len(history) % game.players).tolist()):
            if strategy.reach(hand, history) > 0:
                assert policy(hand, history) == pytest.approx(strategy.probabilities(hand, history))


@pytest.mark.parametrize(
    ("rules", "name", "message"),
    [
        (dudo.Rules(faces=2), "game.npz", "npz needs a round of two players, not of 3"),
        (dudo.Rules(faces=2, calza=True, calza_anyone=True), "game.efg", "calza_anyone"),
        (dudo.Rules(), "game.efg", "too large"),
    ],
)
def test_what_three_players_cannot_export(tmp_path, rules, name, message):
    with pytest.raises(dudo.InputError, match=message):
        dudo.export(dudo.Round((1, 1, 1), rules), tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("game", [dudo.Round(1, dudo.Rules.preset("perudo", faces=3)), *GAMES])
def test_openspiel_finds_our_value_and_no_better_response_in_the_efg_file(tmp_path, game):
    solution = solve_lp(game)
    theirs, policy = in_openspiel(tmp_path / "game.efg", solution.strategy)
    root = theirs.new_initial_state()
    assert pyspiel.expected_returns(root, policy, -1, True)[0] == pytest.approx(solution.value)
    assert pyspiel.nash_conv(theirs, policy, True) < 1e-9


@pytest.mark.parametrize("game", GAMES)
def test_the_npz_file_gives_our_value(tmp_path, game):
    dudo.export(game, tmp_path / "game.npz")
    solution = solve_lp(game)
    x, y = solution.strategy.to_realization()
    with np.load(tmp_path / "game.npz") as file:
        payoff, responder = (
            coo_array(
                (file[f"{name}_value"], (file[f"{name}_row"], file[f"{name}_column"])),
                file[f"{name}_shape"],
            )
            for name in ("payoff", "responder")
        )
        assert x @ payoff @ y / file["scale"] == pytest.approx(solution.value)
        assert responder @ y == pytest.approx(file["responder_rhs"])
        assert json.loads(file["game"].item())["dice"] == [2, 1]


def test_a_csv_file_holds_a_whole_equilibrium_and_no_cell_that_a_spreadsheet_would_change(tmp_path):
    solution, path = solve_lp(UNEVEN), tmp_path / "strategy.csv"
    solution.save(tmp_path / "solution")
    assert main(["export", str(tmp_path / "solution"), "--out", str(path)]) == 0
    assert RoundModel(UNEVEN).bounds(read_policy(path)) == pytest.approx([solution.value] * 2)
    for row in csv.DictReader(path.read_text().splitlines()):
        exact = solution.exact_probabilities(row["hand"], row["history"])[row["action"]]
        assert Fraction(int(row["numerator"]), int(row["denominator"])) == exact
        assert row["hand"].startswith("[")
        assert (row.pop("rules"), row.pop("dice")) == ("dudo with faces=3", "[2 1]")
        assert not set("".join(row.values())) & set("/=+@(")


def test_a_csv_file_holds_an_equilibrium_that_calls_calza(tmp_path):
    solution, path = solve_lp(HOUSE), tmp_path / "strategy.csv"
    dudo.export(solution, path)
    assert ",calza," in path.read_text()
    assert RoundModel(HOUSE).bounds(read_policy(path)) == pytest.approx([solution.value] * 2)


def test_a_csv_file_names_the_openings_that_are_answered_alike(tmp_path):
    strategy, path = random_strategy(HOUSE, 1, floor=5), tmp_path / "strategy.csv"
    dudo.export(strategy, path)
    assert ",1x1|2x1," in path.read_text()
    policy = read_policy(path)
    for history in RoundModel(HOUSE).histories():
        for hand in map(tuple, HOUSE.hands(len(history) % 2).tolist()):
            if strategy.reach(hand, history):
                assert policy(hand, history) == pytest.approx(strategy.probabilities(hand, history))


@pytest.mark.parametrize("game", [TINY, dudo.Round(1, HOUSE.rules)])
def test_a_csv_file_of_the_uniform_strategy(tmp_path, game):
    uniform = dudo.Strategy.uniform(game)
    dudo.export(uniform, tmp_path / "uniform.txt", format="CSV")
    policy = read_policy(tmp_path / "uniform.txt")
    assert "calza,dudo" not in (tmp_path / "uniform.txt").read_text()
    for history in RoundModel(game).histories():
        assert policy((2,), history) == pytest.approx(uniform.probabilities((2,), history))


@pytest.mark.parametrize(
    ("format", "name"),
    [("mps", "export-1.mps"), ("mps-min", "export-min-1.mps"), ("efg", "export-1.efg")],
)
def test_text_formats_stay_as_they_were(tmp_path, format, name):
    dudo.export(TINY, tmp_path / name, format=format)
    assert (tmp_path / name).read_text() == (FIXTURES / name).read_text()


def test_a_csv_file_only_gains_columns_at_the_end(tmp_path):
    dudo.export(dudo.Strategy.uniform(TINY), tmp_path / "new.csv")
    heading, *rows = (FIXTURES / "export-1.csv").read_text().splitlines()
    expected = [f"{heading},rules,dice", *(f"{row},dudo with faces=2,[1 1]" for row in rows)]
    assert (tmp_path / "new.csv").read_text().splitlines() == expected


def test_the_npz_format_stays_as_it_was(tmp_path):
    dudo.export(TINY, tmp_path / "game.npz")
    with np.load(tmp_path / "game.npz") as new, np.load(FIXTURES / "export-1.npz") as old:
        assert all(np.array_equal(new[name], old[name]) for name in old)


@pytest.mark.parametrize("format", ["mps", "efg", "npz"])
def test_a_large_export_is_refused_with_its_size(tmp_path, capsys, format):
    path = tmp_path / "game"
    path.write_text("precious")
    assert main(["export", "--dice", "2", "2", "--format", format, "--out", str(path)]) == 2
    assert " MB, and the limit is" in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["precious"]


@pytest.mark.parametrize(("format", "faces"), [("mps", 5), ("efg", 5), ("npz", 6)])
def test_two_dice_against_one_fit_as_the_manual_says(tmp_path, monkeypatch, format, faces):
    monkeypatch.setattr(f"dudo._export.{format}.write", lambda *_, **__: None)
    dudo.export(dudo.Round((2, 1), dudo.Rules(faces=faces)), tmp_path / f"game.{format}")
    with pytest.raises(dudo.TooLargeError):
        dudo.export(dudo.Round((2, 1), dudo.Rules(faces=faces + 1)), tmp_path / f"game.{format}")


def test_other_refusals(tmp_path):
    uniform = dudo.Strategy.uniform(dudo.Round(5))
    for source, name, options, message in [
        (uniform, "a.csv", {}, "too large"),
        (uniform, "a.mps", {}, "holds a game"),
        (TINY, "a.csv", {}, "holds a strategy"),
        (TINY, "a.txt", {}, "give a format"),
        (TINY, "a.mps", {"format": "lp"}, "one of"),
        (TINY, "a.mps", {"player": 2}, "player"),
        (TINY, "a.efg", {"player": 0}, "every player"),
    ]:
        with pytest.raises(dudo.InputError, match=message):
            dudo.export(source, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())
