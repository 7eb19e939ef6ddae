import dataclasses
import json
import random
from fractions import Fraction

import pytest

import dudo
from dudo._cli import main
from models.rules import random_house_rules
from models.trees import random_strategy

GAME = dudo.Round(1, dudo.Rules(faces=4))


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(list(map(str, words))) == status
        output = capsys.readouterr()
        return json.loads(output.out) if "--json" in words else output.out + output.err

    return run


@pytest.fixture
def path(tmp_path):
    dudo.solve(GAME).save(tmp_path / "round.dudo")
    return tmp_path / "round.dudo"


def test_claims(run):
    listed = run("claims", "--dice", 2, 1, 1, "--rules", "perudo", "--json")
    assert listed["claims"] == list(dudo.Round(2, "perudo").claims)
    assert listed["openings"] == list(dudo.Round(2, "perudo").legal_actions())
    assert run("claims", "--rules", "perudo").splitlines()[-1].split()[:4] == [
        "11",
        "2x1",
        "6",
        "wild,",
    ]


@pytest.mark.parametrize("seed", range(5))
def test_every_rule_option_is_a_flag(run, seed):
    options = dataclasses.asdict(random_house_rules(random.Random(seed)))
    flags = []
    for name, value in options.items():
        flag = name.replace("_", "-")
        flags += [f"--{'no-' * (not value)}{flag}" if type(value) is bool else f"--{flag}={value}"]
    assert run("simulate", "basic", "belief", "--matches", 2, "--json", *flags)["rules"] == options
    openings = dudo.Round(2, dudo.Rules(**options)).legal_actions()
    assert run("claims", "--dice", 2, "--json", *flags)["openings"] == list(openings)


def test_verify_confirms_a_solution(run, path):
    result = run("verify", path, "--json")
    assert result["lower"] <= 1 / 16 <= result["upper"]
    assert (result["exact_value"], result["confirmed"]) == ("1/16", True)
    assert "exactly 1/16 (0.062499999 to 0.062500001)" in run("verify", path)


def test_verify_honours_and_prints_pins(run, path):
    solution = dudo.solve(GAME, fixed={((2,), ()): {"1x4": 0.25, "2x4": 0.75}})
    solution.save(path, force=True)
    assert "Pinned: opener, to open, with 2: 1x4 1/4, 2x4 3/4" in run("verify", path)
    result = run("verify", path, "--json")
    assert result["upper"] == pytest.approx(float(solution.exact_value), abs=1e-9)
    assert result["fixed"] == [{"hand": [2], "history": [], "mix": {"1x4": "1/4", "2x4": "3/4"}}]


@pytest.mark.parametrize(
    "change",
    [
        {"exact_value": Fraction(1, 7**9000)},
        {"strategy": dudo.Strategy.uniform(GAME), "exact_value": None, "_fractions": None},
    ],
)
def test_verify_fails_on_a_file_that_states_too_much(run, path, change):
    dataclasses.replace(dudo.load(path), **change).save(path, force=True)
    assert "does not prove" in run("verify", path, status=1)
    assert not run("verify", path, "--json", status=1)["confirmed"]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"calza": True, "calza_players": 2},
        {"calza": True, "calza_players": 2, "wild": None, "order": "strict"},
        {"order": "strict"},
        {"wild_claims": "cancel", "order": "quantity"},
        {"min_opening": 2, "penalty": "shed"},
    ],
    ids=str,
)
def test_the_printed_table_alone_is_an_equilibrium(run, tmp_path, changes):
    game, path = dudo.Round(1, dataclasses.replace(GAME.rules, **changes)), tmp_path / "round.dudo"
    dudo.solve(game).save(path)
    table, history = {}, ()
    text = run("show", path)
    for line in text.splitlines():
        if line.startswith("The "):
            history = dudo.parse_history(line.partition("after")[2])
        elif line.startswith("  roll"):
            _, hand, play = line.replace("always", "1").split(maxsplit=2)
            mix = {action: Fraction(p) for action, p, *_ in map(str.split, play.split(","))}
            table[dudo.parse_hand(hand), history] = mix
    assert text.endswith("call dudo.\n")
    played = dudo.Strategy.from_function(game, lambda *infoset: table.get(infoset, {"dudo": 1}))
    assert dudo.exploitability(played) < 1e-12


def test_show_filters_a_large_solution(run, path):
    strategy = random_strategy(dudo.Round((5, 4)), 1, floor=10)
    dudo.Solution(strategy=strategy, lower=-1, upper=1, converged=False, method="cfr").save(
        path, force=True
    )
    shown = run("show", path, "--json")
    assert not shown["complete"]
    assert 252 <= len(shown["rows"]) <= 500
    (row,) = run("show", path, "--hand", "6131", "--history", "one two", "--json")["rows"]
    assert row["actions"] == strategy.probabilities((1, 1, 3, 6), "1x2")
    rows = run("show", path, "--hand", "1,1,3,6", "--all", "--json")["rows"]
    assert {(row["player"], row["reached"], *row["hand"]) for row in rows} == {
        (1, True, 1, 1, 3, 6)
    }
    assert "never gets here" in run("show", path, "--history", "9x2 9x3", "--hand", "22222")


def test_show_reads_a_state_of_a_match(run, path):
    match = dudo.solve(dudo.Match(2, rules=dudo.Rules(faces=2)), target=0.05)
    match.save(path, force=True)
    shown = run("show", path, "--dice", 1, 2, "--json")
    assert (shown["dice"], shown["lower"]) == ([1, 2], match.round((1, 2)).lower)
    assert run("show", path, "--json")["dice"] == [2, 2]
    assert run("verify", path, "--json")["upper"] == pytest.approx(match.upper)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["verify"], "either a FILE"),
        (["verify", "FILE", "--rules", "dudo"], "either a FILE"),
        (["verify", "missing.dudo"], "missing.dudo"),
        (["verify", __file__], "not a dudo file"),
        (["show", "FILE", "--dice", 2], "is for the dice (1, 1)"),
        (["show", "FILE", "--faces", 3], "its own rules"),
        (["show", "FILE", "--hand", "12"], "2 dice"),
        (["show", "FILE", "--history", "1x4 1x3"], "not higher"),
        (["show", "FILE", "--limit", 0], "at least 1"),
        (["claims", "--dice", 11], "from 1 to 10"),
    ],
)
def test_bad_input_gets_one_line(run, path, words, message):
    printed = run(*(path if word == "FILE" else word for word in words), status=2)
    assert message in printed
    assert printed.count("\n") == 1
